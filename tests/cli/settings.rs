//! Entries under `[solutions]`, and languages that clash.

use crate::user::User;

#[test]
fn every_command_reads_a_solutions_entry_and_a_flag_overrides_it() {
    let user = User::with_echo();
    user.write("echo/wrapped.txt", "echo $w").write("echo/head.sh", "w=$1").write("echo/plain.sh", "cat");
    user.write("golfcheck.toml", "[solutions.'echo/*.txt']\nlang = 'python'\nargs = true\n[solutions.'echo/wrapped.txt']\nlang = 'bash'\nheader = 'echo/head.sh'");
    user.types("golfcheck regress echo").exits(0).prints("2 of 2 solutions").prints("head.sh is left out");
    user.types("cd echo; golfcheck run . wrapped.txt && golfcheck answer . wrapped.txt").exits(0);
    assert_eq!(user.types("golfcheck try echo/wrapped.txt --input echo/a.in").stdout, "hello\n");
    user.types("golfcheck run echo echo/wrapped.txt --header /dev/null").exits(1);
}

#[test]
fn a_bad_entry_is_refused_with_its_place() {
    let user = User::with_echo();
    for (key, cause) in [
        ("takes = 'rows'", "golfcheck.toml:2:9"),
        ("timeout = 0", "above 0"),
        ("fucntion = true", "unknown field"),
        ("takes = 'lines'", "add --function"),
    ] {
        user.write("golfcheck.toml", format!("[solutions.'*']\n{key}")).submits("cat", "").refuses(cause);
    }
}

#[test]
fn two_languages_that_claim_an_extension_must_be_told_apart() {
    let user = User::with_echo();
    user.write(
        "golfcheck.toml",
        "[languages.one]\nextensions = ['x']\nrun = 'sh {source}'\n[languages.two]\nextensions = ['x']\nrun = 'false'",
    );
    user.write("a.x", "cat")
        .types("golfcheck run echo a.x")
        .refuses("golfcheck.toml: one and two both claim the extension .x");
    user.types("golfcheck run echo a.x --lang one").exits(0);
}
