//! Challenges of the user's own.

use crate::user::{User, is_installed};

fn with_checker(name: &str, code: &str) -> User {
    let user = User::with_echo();
    user.write("echo/challenge.toml", format!("checker = '{name}'")).write(format!("echo/{name}"), code);
    user
}

#[test]
fn outputs_compare_as_on_code_golf() {
    let user = User::with_echo();
    user.types(r"printf 'hello \t\r\n\n' | golfcheck check echo").exits(0);
    user.write("old/a.in", "a\rb\r").write("old/a.out", "a\r\nb").types("golfcheck run old -- cat").exits(0);
    user.types(r"printf '\nhello' | golfcheck check echo --input echo/a.in").exits(1).prints("- (a blank line)");
    user.types(r"printf ' hello' | golfcheck check echo").exits(1).prints("- ·hello");
    user.types(r"printf 'hel\xe2\x80\x8blo' | golfcheck check echo")
        .exits(1)
        .prints(r"- hel\u{200b}lo")
        .prints("stdin:1:4");
    user.types(r"printf 'hello\nagain' | golfcheck check echo").exits(1).prints("expected the end of the output");
}

#[test]
fn a_broken_folder_gives_no_verdict() {
    let user = User::with_echo();
    user.write("echo/b.in", "").submits("cat", "").refuses("b.out: this answer is missing");
    user.write("echo/b.out", b"caf\xe9").submits("cat", "").refuses("b.out:1:4: this is not UTF-8");
    user.write("echo/b.out", "").write("echo/c.out", "").submits("cat", "").refuses("c.out: this answer has no .in");
    user.write("echo/challenge.toml", "checker = 'gone.py'").submits("cat", "").refuses("gone.py does not exist");
}

#[test]
fn a_checker_gets_clean_files_and_its_exits_1_and_2_mean_wrong() {
    let user =
        with_checker("check.sh", r#"cmp -s $1 $3 || exit 3; cmp -s $2 $3 && exit; printf 'no\xff\e' >&2; exit $(<$2)"#);
    user.write("echo/a.out", "hello\r\n").submits(r"printf 'hello\r\n'", "").exits(0);
    user.submits("echo 1", "").exits(1).prints("fault[checker]: no\u{fffd}\\u{1b}");
    user.submits("echo 2", "").exits(1);
    user.submits("echo 3", "").refuses("exited with status 3 on case a");
}

#[test]
fn a_checker_that_crashes_or_hangs_is_not_the_submissions_fault() {
    with_checker("check.sh", "kill -SEGV $$").submits("cat", "").refuses("killed by signal 11");
    with_checker("check.sh", "if").submits("cat", "").warns("status 2 and a crash report").refuses("syntax error");
    with_checker("check.rs", "oops").submits("cat", "").refuses("does not compile");
    with_checker("check.sh", "sleep 900").submits("cat", "").refuses("ran out of time");
    for (tool, name, code) in [
        ("python3", "check.py", "1/0"),
        ("node", "check.js", "oops"),
        ("python3", "check.py", "("),
        ("python3", "check.sh", "python3 -c oops"),
        ("node", "check.js", "Promise.reject('bad')"),
        ("node", "check.js", "require('fs').promises.readFile('gone')"),
        ("perl", "check.pl", "open F, 'gone' or die"),
        ("ruby", "check.rb", "1/0"),
        ("lua", "check.lua", "oops()"),
        ("javac", "check.java", "class A{}"),
    ] {
        if is_installed(tool) {
            let under_long_path = "TMPDIR+=/$(seq -s _ 30); mkdir $TMPDIR; golfcheck run echo -- cat";
            with_checker(name, code).types(under_long_path).refuses("no verdict");
        }
    }
}

#[test]
fn a_checker_is_confined() {
    let user = with_checker("check.sh", "");
    user.write("echo/check.sh", format!("! touch {}", user.path("made").display()));
    user.submits("cat", "").exits(0);
    user.assert_nothing_left();
    assert!(!user.path("made").exists());
}

#[test]
fn a_crash_is_told_from_a_warning_in_scripts_and_executables_alike() {
    let user = with_checker("é(check", "#!/bin/bash\nif");
    user.types("chmod +x echo/*check; golfcheck run echo -- cat").refuses("no verdict");
    for said in ["$0:1: warning: old syntax", "$0: differs", "$0: 3 is not 4", "$0: line 3 differs"] {
        with_checker("check.sh", &format!("echo {said} >&2; exit 1")).submits("cat", "").exits(1);
    }
}
