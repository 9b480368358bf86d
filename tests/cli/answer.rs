use crate::user::{User, solver};

#[test]
fn a_post_has_a_heading_and_a_fence_that_survives_backticks() {
    let user = User::with_echo();
    let post = user.write("a.sh", "cat #```").types("golfcheck answer echo a.sh").exits(0).stdout;
    assert_eq!(post, "# Bash, 8 bytes\n\n````lang-bash\ncat #```\n````\n");
    user.write("a.sh", "rev").types("golfcheck answer echo a.sh").exits(1).prints("wrong: a.sh");
}

#[test]
fn a_score_is_the_last_number_of_the_heading() {
    let user = User::new();
    user.write("a.sh", format!("{:<299}", solver("tangram")));
    user.write("empty.in", "")
        .types("golfcheck answer tangram a.sh --cases empty.in")
        .exits(0)
        .prints("# Bash, 299 bytes, M = 6, score 1121.6\n");
}

#[test]
fn unprintable_bytes_get_a_hex_dump() {
    let user = User::with_echo();
    let said = user.write("a.sh", b"cat #\x1b\xff").types("golfcheck answer echo a.sh").exits(0);
    assert!(!said.prints("00000000: 6361 7420 231b ff").stdout.contains('\x1b'));
}
