use serde_json::json;

use crate::user::{FIELD, FLIGHT, User, in_repository};

fn user() -> User {
    let user = User::new();
    user.write("field", FIELD).write("flight", FLIGHT).write("empty", "");
    user.write("turn", FLIGHT.replace("#-- ##", "#\\/ ##"));
    user
}

#[test]
fn a_fault_shows_its_line_a_caret_and_the_nearest_right_answer() {
    let user = user();
    user.write("wrong", FLIGHT.replace("#-- ##", "#\\- ##"));
    user.types("golfcheck check falcon flight --input field").exits(0).prints("accepted");
    let report = user.types("golfcheck check falcon --input field < turn").exits(1).stdout;
    let wanted = r"wrong: 1 fault
fault[sharp-turn]: column 25 turns `\` straight into `/`: put a `-` between
 --> stdin:7:25
  |
6 | |##      ##      #### \ #/ #   |
7 | |####           ##### #\/ ##   |
  |                         ^
diff from yours (-) to the nearest right answer (+):
@@ line 6
  |##      ##      #### \ #/ #   |
- |####           ##### #\/ ##   |
+ |####           ##### #-- ##   |
";
    assert_eq!(report, wanted);
}

#[test]
fn a_tables_diff_keeps_the_order_of_its_ties() {
    let line = "golfcheck solve pokemon | sed '3{h;d};4G;$d' | golfcheck check pokemon";
    let report = User::new().types(line).exits(1).prints("+ Ice -> 1/4 = 0.25").stdout;
    assert!(!report.contains("Steel"), "{report}");
}

#[test]
fn json_has_the_promised_fields() {
    let user = user();
    let fault = &user.types("golfcheck check falcon turn --input field --json").exits(1).json()["faults"][0];
    assert_eq!((&fault["rule"], &fault["line"], &fault["column"]), (&json!("sharp-turn"), &json!(7), &json!(25)));
    let empty = user.types("golfcheck check pokemon empty --json").exits(1).json();
    assert_eq!((&empty["verdict"], &empty["faults"][0]["line"]), (&json!("wrong"), &json!(null)));

    let example = in_repository("cases/tangram/statement/no-holes.out");
    let tiling = user.types(&format!("golfcheck check tangram {example} --input empty --json")).exits(0).json();
    assert_eq!(
        (&tiling["minimum"], &tiling["best_minimum"], &tiling["counts"]["I"]),
        (&json!(6), &json!(7), &json!(11))
    );
    let untileable = user.types("echo 1 2 | golfcheck solve tangram --json").exits(0).json();
    assert_eq!((&untileable["tileable"], &untileable["best_minimum"]), (&json!(false), &json!(null)));
}

#[test]
fn bad_input_gives_no_verdict() {
    let user = user();
    user.types("golfcheck check falcon flight").refuses("--input");
    user.types("golfcheck check tangram flight").refuses("--input");
    user.types("golfcheck check falcon field --input flight").refuses("flight:2:12: found `-`");
    user.types("golfcheck check falcon gone --input field").refuses("gone: No such file");
    user.types("golfcheck check falcon --input -").refuses("both");
    user.types("golfcheck check falkon").refuses("pokemon, tangram, falcon");
    user.types("echo 1 20 | golfcheck solve tangram").refuses("stdin:1:3: y = 20 is off the board");
}

#[test]
fn reading_stops_at_the_limit() {
    let user = user();
    user.types("golfcheck check pokemon /dev/zero").exits(1).prints("output-limit");
    user.types("golfcheck solve tangram /dev/zero").refuses("/dev/zero: this is over the limit of 1 MiB");
}

#[test]
fn colour_is_for_terminals_and_an_outputs_own_escapes_never_pass() {
    let user = user();
    user.write("evil", FLIGHT.replace('@', "\x1b]0;x\x07\u{9b}"));
    let piped = user.types("golfcheck check falcon evil --input field").exits(1).prints("\\u{1b}]0;x");
    assert!(!piped.stdout.contains(['\x1b', '\x07', '\u{9b}']));
    let forced = user.types("CLICOLOR_FORCE=1 golfcheck check falcon evil --input field").prints("\x1b[1m\x1b[36m-");
    assert!(!forced.stdout.contains("\x1b]") && !forced.stdout.contains(['\x07', '\u{9b}']));
    let plain = user.types("NO_COLOR=1 CLICOLOR_FORCE=1 golfcheck check falcon flight --input field");
    assert_eq!(plain.stdout, "accepted\n");
}

#[test]
fn a_closed_pipe_ends_quietly_and_a_full_disk_does_not() {
    let user = user();
    assert_eq!(user.types("{ sleep 0.2; golfcheck solve pokemon; } | true").exits(0).stderr, "");
    user.types("golfcheck solve pokemon > /dev/full").refuses("stdout: No space");
}

#[test]
fn svg_is_well_formed_and_marks_faults() {
    let user = user();
    user.write("odd", FLIGHT.replace('@', "<"));
    user.types("golfcheck check falcon odd --input field --svg odd.svg").exits(1);
    user.types("golfcheck solve tangram empty --svg board.svg").exits(0);
    let count = |file, tag| {
        let text = user.read(file);
        roxmltree::Document::parse(&text).unwrap().descendants().filter(|node| node.has_tag_name(tag)).count()
    };
    assert_eq!((count("odd.svg", "circle"), count("board.svg", "circle"), count("board.svg", "text")), (2, 0, 200));
    user.types("golfcheck check falcon flight --input field --svg ./flight").refuses("would replace");
    assert_eq!(user.read("flight"), FLIGHT);
    user.types("golfcheck solve pokemon --svg table.svg").refuses("no picture");
}
