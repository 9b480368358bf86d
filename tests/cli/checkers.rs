//! A challenge's own checker.

use crate::user::{SYSTEMS, User, is_installed};

fn with_checker(name: &str, code: &str) -> User {
    let user = User::with_echo();
    user.write("echo/challenge.toml", format!("checker = '{name}'")).write(format!("echo/{name}"), code);
    user
}

#[test]
fn it_gets_clean_files_and_its_exits_1_and_2_mean_wrong() {
    let user = with_checker(
        "check.sh",
        r#"cmp -s $1 $3 || exit 3; cmp -s $2 $3 && exit; printf 'no\xff\e\nsorry' >&2; exit $(<$2)"#,
    );
    user.write("echo/a.out", "hello\r\n").submits(r"printf 'hello\r\n'", "").exits(0);
    let said = user.submits("echo 1", "").exits(1).prints("fault[checker]: no\u{fffd}\\u{1b}\n");
    said.prints(" sorry\n").prints("the stored answer:\n  hello");
    user.submits("echo 2", "").exits(1);
    user.submits("echo 3", "").refuses("exited with status 3 on case a");
}

#[test]
fn one_that_rejects_the_right_answer_crashes_or_hangs_is_not_the_submissions_fault() {
    with_checker("check.sh", "kill -SEGV $$").submits("cat", "").refuses("killed by signal 11");
    with_checker("check.sh", "if").submits("cat", "").warns("rejects the right answer").refuses("syntax error");
    with_checker("check.pl", r#"open F, "notices.txt" or die "cannot open notices.txt\n""#)
        .submits("cat", "")
        .refuses("cannot open");
    with_checker("check.rs", "oops").submits("cat", "").refuses("does not compile");
    with_checker("check.sh", "sleep 900").submits("cat", "").refuses("ran out of time");
}

#[test]
fn what_it_says_never_decides() {
    if is_installed("python3") {
        let user = with_checker("check.py", "import sys\nassert int(open(sys.argv[2]).read()) == 7");
        user.write("echo/a.out", "7").submits("", "").exits(1).prints("ValueError");
    }
    let quoting = with_checker("check.sh", "cmp -s $2 $3 || { cat $2 >&2; exit 1; }");
    quoting.submits("echo 'Traceback (most recent call last):'", "").exits(1);
}

#[test]
fn it_reads_the_files_beside_it_but_is_confined() {
    for system in SYSTEMS {
        let user = with_checker("check.sh", "").on(system);
        user.write("echo/words.txt", "hello\nhi\n").write("secret", "");
        let (made, secret) = (user.path("echo/made"), user.path("secret"));
        let check = format!(
            "! touch {made:?} && ! cat {secret:?} && grep -qxf $2 \"$(dirname \"$0\")/words.txt\" && test -s words.txt"
        );
        user.write("echo/check.sh", &check).submits("echo hi", "").exits(0);
        user.submits("echo no", "").exits(1);
        user.write("echo/challenge.toml", "checker = 'é(check'").write("echo/é(check", format!("#!/bin/sh\n{check}"));
        user.types("chmod +x echo/*check; golfcheck run echo -- echo hi").exits(0);
        user.assert_nothing_left();
    }
}

#[test]
fn a_missing_answer_never_passes_for_an_empty_one() {
    let user = with_checker("check.sh", "cmp -s $2 $3");
    user.types("mv echo/a.{out,ans}; golfcheck run echo -- cat").exits(0);
    user.submits("", "").exits(1);
    user.types("rm echo/a.ans; golfcheck run echo -- true").refuses("which has no answer file");
    user.submits("cat", "").refuses("which has no answer file");
    user.write("echo/check.sh", "cmp -s $1 $2").submits("cat", "").exits(0);
    user.submits("", "").exits(1);
}

#[test]
fn a_partial_result_is_not_accepted() {
    let user =
        with_checker("check.sh", "echo 'points match' >&2; cmp -s $2 $3 || echo 'partially correct (0) close' >&2");
    user.submits("cat", "").exits(0);
    user.submits("echo hell", "").exits(1).prints("partially correct (0)");
}

#[test]
fn it_is_rebuilt_when_a_header_beside_it_changes() {
    let user = with_checker("check.c", "#include \"lib/status.h\"\nmain(){return STATUS;}");
    user.write("echo/lib/status.h", "#define STATUS 0").submits("", "").exits(0);
    user.write("echo/lib/status.h", "#define STATUS 3").submits("", "").refuses("status 3");
}

#[test]
fn its_neighbours_may_be_hidden_or_be_called_main() {
    let user = with_checker("check.sh", ". $(dirname $0)/main.sh");
    user.write("echo/main.sh", "! grep -qxf .banned $2").write("echo/.banned", "no\n").submits("cat", "").exits(0);
    user.submits("echo no", "").exits(1);
}
