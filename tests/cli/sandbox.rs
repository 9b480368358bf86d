//! Each guard is tried on a file or a server of the test's own, and again without the sandbox
//! to show that the attempt itself works.

use std::net::TcpListener;

use crate::user::{User, works};

/// `attempt` succeeds only without the sandbox.
#[track_caller]
fn assert_stopped(user: &User, attempt: &str) {
    let script = format!("{attempt} || cat");
    user.submits(&script, "").exits(0);
    user.submits(&script, "--no-sandbox").exits(1).prints("empty-output");
}

#[test]
fn only_the_scratch_folder_can_be_written() {
    let user = User::with_echo();
    let kept = user.write("kept", "mine").path("kept");
    let kept = kept.display();
    for attempt in [
        format!("touch {kept}2"),
        format!("mv {kept}2 {kept}3"),
        format!("rm {kept}3"),
        format!("truncate -s 1 {kept}"),
        "echo >> $0".into(),
    ] {
        assert_stopped(&user, &attempt);
    }
    user.submits("mkdir -p a/b; cat > a/b/c; mv a/b/c $TMPDIR/d; cat d 2> /dev/null", "").exits(0);
    user.types("golfcheck run echo -- sh -c 'echo > made || cat'").exits(0);
    user.assert_nothing_left();
}

#[test]
fn no_connection_can_be_opened() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    assert_stopped(&User::with_echo(), &format!("(: > /dev/tcp/127.0.0.1/{})", server.local_addr().unwrap().port()));
}

#[test]
fn the_environment_is_passed_only_as_asked() {
    let user = User::with_echo();
    // $PPID is the worker, whose own parent is golfcheck.
    user.write(
        "peek.sh",
        "read -r _ _ _ main _ < /proc/$PPID/stat; grep -qa TOKEN= /proc/{$$,$PPID,$main}/environ || cat",
    );
    user.types("TOKEN=1 golfcheck run echo peek.sh").exits(0);
    user.types("TOKEN=1 golfcheck run echo peek.sh --env TOKEN").exits(1);
    user.submits("echo $WORD", "--env WORD=hello").exits(0);
}

#[test]
fn a_case_leaves_nothing_for_the_next() {
    let user = User::with_echo();
    user.write("echo/b.in", "hi\n").write("echo/b.out", "hi\n");
    user.submits("ls -A; cat; mkdir -m 0 locked; echo > .left; chmod 0 $0", "--jobs 1").exits(0);
    user.assert_nothing_left();
}

#[test]
fn a_compiler_is_confined_and_a_program_cannot_alter_its_build() {
    let user = User::with_echo();
    let outside = user.path("outside");
    let settings = format!(
        "[languages.x]\nextensions = ['x']\nbuild = 'sh -c \"touch {}; cp main.x built\"'\nrun = 'sh {{dir}}/built'",
        outside.display()
    );
    user.write("golfcheck.toml", settings).write("mine.x", "cat; echo 'echo spoilt' > $0");
    user.types("golfcheck run echo mine.x && golfcheck run echo mine.x").exits(0);
    assert!(!outside.exists());
}

#[test]
fn a_descriptor_that_golfcheck_inherits_is_not_passed_on() {
    let user = User::with_echo();
    user.submits("echo leak >&7; cat", "7> log").exits(0);
    assert_eq!(user.read("log"), "");
}

#[test]
fn a_system_that_cannot_confine_stops_and_names_the_flag() {
    if works("strace -o /dev/null true") {
        let without_landlock = "strace -f -o /dev/null -e inject=landlock_create_ruleset:error=ENOSYS";
        User::with_echo().types(&format!("{without_landlock} golfcheck run echo -- cat")).refuses("--no-sandbox");
    }
}
