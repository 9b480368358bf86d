use crate::user::{FIELD, FLIGHT, User};

#[test]
fn it_speaks_testlibs_protocol() {
    let user = User::new();
    user.write("in", FIELD).write("out", FLIGHT.replace('\n', "\r\n")).write("crash", FLIGHT.replace('@', " "));
    assert_eq!(user.types("golfcheck checker falcon in out ''").exits(0).warns("ok").stdout, "");
    user.types("golfcheck checker falcon in crash out").exits(1).warns("wrong answer line 4, column 32: ship-missing");
    user.types("golfcheck checker pokemon /dev/null /dev/zero out").exits(1).warns("output-limit");
    user.types("golfcheck checker falcon out out out").exits(3).warns("out:2:12");
    user.types("golfcheck checker falcon in gone out").exits(3).warns("gone");
    user.types("golfcheck checker falcon in").exits(3).warns("<OUTPUT>");
}
