//! Each guard is tried on a file or a server of the test's own, and again without the sandbox
//! to show that the attempt itself works.

use std::net::TcpListener;

use crate::user::{SYSTEMS, User, WITHOUT_NAMESPACES, has_namespaces, is_installed, works};

/// `attempt` succeeds only without the sandbox.
#[track_caller]
fn assert_stopped(user: &User, attempt: &str) {
    let tried = |flags| user.write("a.sh", attempt).types(&format!("golfcheck try a.sh {flags}"));
    // Being allowed to read a folder is not being allowed to change it.
    tried("--allow-read .").exits(1).warns("exited with status");
    tried("--no-sandbox").exits(0);
}

#[test]
fn only_the_scratch_folder_can_be_written() {
    for system in SYSTEMS {
        let user = User::with_echo().on(system);
        let kept = user.write("kept", "mine").path("kept");
        let kept = kept.display();
        for attempt in [
            format!("touch {kept}2"),
            format!("mv {kept}2 {kept}3"),
            format!("chmod 600 {kept}3"),
            format!("touch -d @5 {kept}3"),
            format!("ln {kept}3 link"),
            format!("rm {kept}3"),
            format!("perl -e 'truncate \"{kept}\", 1 or die'"),
            format!("perl -MFcntl -e 'sysopen F, \"{kept}\", O_RDONLY | O_TRUNC or die'"),
            "echo >> $0".into(),
        ] {
            assert_stopped(&user, &attempt);
        }
        user.submits("mkdir -p a/b; cat > a/b/c; mv a/b/c $TMPDIR/d; cat d 2> /dev/null", "").exits(0);
        user.types("golfcheck run echo -- sh -c 'echo > made || cat'").exits(0);
        user.assert_nothing_left();
    }
}

#[test]
fn no_connection_can_be_opened_and_no_other_process_signalled() {
    for system in SYSTEMS {
        let (user, server) = (User::new().on(system), TcpListener::bind("127.0.0.1:0").unwrap());
        assert_stopped(&user, &format!(": > /dev/tcp/127.0.0.1/{}", server.local_addr().unwrap().port()));
        let _daemon = std::os::unix::net::UnixListener::bind(user.path("socket")).unwrap();
        assert_stopped(
            &user,
            &format!(
                "perl -MIO::Socket::UNIX -e 'IO::Socket::UNIX->new(\"{}\") or die'",
                user.path("socket").display()
            ),
        );
        // This asks whether the test's own process could be signalled, and sends nothing.
        assert_stopped(&user, &format!("kill -0 {}", std::process::id()));
        user.write("a.sh", "sleep 900 & kill $! && wait").types("golfcheck try a.sh").exits(0);
    }
}

#[test]
fn a_program_has_room_to_work_on_every_system() {
    for system in SYSTEMS {
        let user = User::with_echo().on(system);
        user.submits("echo cat > ~/own; chmod +x ~/own; ~/own", "").exits(0);
        user.submits("touch -d @5 a; [ $(stat -c %Y a) = 5 ] && cat", "").exits(0);
        user.write("a.rs", "fn main(){print!(\"hello\")}").types("golfcheck run echo a.rs").exits(0);
    }
}

#[test]
fn namespaces_give_a_private_tmp_and_their_lack_a_hint() {
    let tmpfile = "#include<stdio.h>\nmain(){FILE*f=tmpfile();fputs(\"hello\",f);puts(\"hello\");}";
    let user = User::with_echo().on(WITHOUT_NAMESPACES);
    user.write("a.c", tmpfile).types("golfcheck run echo a.c").exits(1).prints("no /tmp or /dev/shm");
    if has_namespaces() && is_installed("python3") {
        let user = user.on("");
        user.write("a.py", "from multiprocessing import*\nif __name__=='__main__':print(*Pool(2).map(str,[input()]))");
        user.write("a.sh", "[ -e /tmp/mine -o -e /dev/shm/mine ] || tee /tmp/mine /dev/shm/mine");
        user.types("golfcheck run echo a.c a.py a.sh --jobs 1").exits(0);
    }
}

#[test]
fn the_environment_is_passed_only_as_asked() {
    for system in SYSTEMS {
        let user = User::with_echo().on(system);
        user.write("peek.sh", "[[ $TOKEN$(cat /proc/[0-9]*/environ | tr -d '\\0') == *secret* ]] || cat");
        user.types("TOKEN=secret golfcheck run echo peek.sh").exits(0);
        user.types("TOKEN=secret golfcheck run echo peek.sh --env TOKEN").exits(1);
        user.submits("echo $WORD", "--env WORD=hello").exits(0);
    }
}

#[test]
fn a_case_leaves_nothing_for_the_next() {
    for system in SYSTEMS {
        let user = User::with_echo().on(system);
        user.submits("ls -A; cat; mkdir -m 0 locked; echo > .left; chmod 0 $0 .", "--jobs 1").exits(0);
        user.assert_nothing_left();
    }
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
        let user = User::with_echo();
        user.types(&format!("{without_landlock} golfcheck run echo -- cat")).refuses("--no-sandbox");
        user.write(".config/golfcheck/settings.toml", "sandbox = false");
        user.types(&format!("{without_landlock} golfcheck run echo -- cat")).exits(0);
    }
}

#[test]
fn a_system_that_refuses_namespaces_at_any_step_still_confines() {
    if works("strace -o /dev/null true") {
        let user = User::with_echo();
        user.write("a.sh", format!("cat {} || cat", user.path("a.sh").display()));
        for call in ["unshare", "mount", "mount_setattr"] {
            user.types(&format!("strace -f -o /dev/null -e inject={call}:error=EPERM golfcheck run echo a.sh"))
                .exits(0);
        }
    }
}
