//! golfcheck as containers, daemons and `nohup` start it, which a terminal never shows.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::user::{User, works};

/// There its first process is number 1, and has the session 0.
const IN_NAMESPACE: &str = "unshare --map-root-user --pid --kill-child";

#[test]
fn a_dead_workers_orphans_are_ended_in_a_container() {
    if works(&format!("{IN_NAMESPACE} --mount-proc true")) {
        let user = User::with_echo();
        user.write("try.sh", "setsid sleep 900 & kill -KILL $PPID");
        let run_and_look = "golfcheck run echo try.sh --no-sandbox; echo exit $?; cat /proc/[0-9]*/comm";
        let said = user.types(&format!("{IN_NAMESPACE} --mount-proc bash -c '{run_and_look}'"));
        assert!(!said.prints("lost-output").prints("exit 1\n").stdout.contains("sleep"));
    }
}

#[test]
fn another_namespaces_list_of_processes_is_refused() {
    if works(&format!("{IN_NAMESPACE} true")) {
        User::with_echo()
            .types(&format!("{IN_NAMESPACE} golfcheck run echo -- cat"))
            .refuses("/proc: it is not mounted");
    }
}

#[test]
fn a_parent_may_leave_sigchld_ignored() {
    let user = User::with_echo();
    user.types("trap '' CHLD; exec golfcheck run echo -- sh -c 'exit 3'").exits(1).prints("status 3");
}

#[test]
fn a_hang_up_ends_a_run_unless_nohup_started_it() {
    for (launcher, status) in [("nohup", 0), ("env --default-signal=HUP", 130)] {
        let user = User::with_echo();
        user.write("try.sh", format!("until [ -e {} ]; do sleep 0.01; done; cat", user.path("signs/go").display()));
        user.write("signs/wait", "");
        let line = format!("exec {launcher} golfcheck run echo try.sh --timeout 900 --allow-read signs");
        let mut golfcheck = user.shell(&line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        user.wait_until_asleep();
        kill_process(Pid::from_child(&golfcheck), Signal::HUP).unwrap();
        if status == 0 {
            user.write("signs/go", "");
        }
        assert_eq!(golfcheck.wait().unwrap().code(), Some(status));
        user.assert_nothing_left();
    }
}

#[test]
fn a_thread_that_cannot_start_is_an_error() {
    let user = User::new();
    // No system has room for a stack this large.
    user.types(&format!("RUST_MIN_STACK={} golfcheck run falcon --jobs 2 -- cat", 1_u64 << 60)).refuses("--jobs");
}
