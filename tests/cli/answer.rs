use crate::user::{TANGRAM_RS, User};

#[test]
fn a_post_has_a_heading_and_a_fence_that_survives_backticks() {
    let user = User::with_echo();
    let post = user.write("a.sh", "cat #```").types("golfcheck answer echo a.sh").exits(0).stdout;
    assert!(post.starts_with("# Bash, 8 bytes\n\n````lang-bash\ncat #```\n````\n\n[Attempt This Online!]("), "{post}");
    user.write("a.sh", "rev").types("golfcheck answer echo a.sh").exits(1).prints("wrong: a.sh");
}

#[test]
fn a_score_is_the_last_number_of_the_heading() {
    let user = User::new();
    user.write("a.rs", format!("{TANGRAM_RS:<699}"));
    user.write("empty.in", "")
        .types("golfcheck answer tangram a.rs --cases empty.in")
        .exits(0)
        .prints("# Rust, 699 bytes, M = 6, score 481.6 (ranks as 481)\n");
}

#[test]
fn unprintable_bytes_get_a_hex_dump() {
    let user = User::with_echo();
    let said = user.write("a.sh", b"cat #\x1b\xff").types("golfcheck answer echo a.sh").exits(0);
    assert!(!said.prints("00000000: 6361 7420 231b ff").stdout.contains('\x1b'));
}
