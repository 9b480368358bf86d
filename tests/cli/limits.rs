//! Programs that misbehave, as they have for other harnesses.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::user::{User, WITHOUT_NAMESPACES, has_namespaces, is_installed};

fn verdict(user: &User, script: &str, flags: &str) -> String {
    let verdict = user.submits(script, &format!("--json {flags}")).json()["verdict"].as_str().unwrap().to_owned();
    user.assert_nothing_left();
    verdict
}

#[test]
fn a_time_out_is_by_the_wall_and_ends_every_child() {
    let user = User::with_echo();
    assert_eq!(verdict(&user, "cat; setsid sleep 900 & (sleep 900 &); sleep 900", "--timeout 0.3"), "timeout");
    assert_eq!(verdict(&user, "mkfifo pipe; read < pipe", "--timeout 0.3"), "timeout");
}

#[test]
fn a_child_that_holds_the_pipe_does_not_hold_the_run() {
    let user = User::with_echo();
    assert_eq!(verdict(&user, "cat; setsid sleep 900 &", "--timeout 900"), "accepted");
}

#[test]
fn floods_end_and_only_stdout_counts() {
    let user = User::with_echo();
    assert_eq!(verdict(&user, "yes", "--timeout 900"), "output-limit");
    assert_eq!(verdict(&user, "cat", "--output-limit 0.000001"), "output-limit");
    assert_eq!(verdict(&user, "yes >&2", "--timeout 0.3"), "timeout");
    assert_eq!(verdict(&user, "head -c 20000000 /dev/zero >&2; cat", ""), "accepted");
}

#[test]
fn input_and_output_may_pass_a_pipes_buffer_and_stdin_may_go_unread() {
    let user = User::new();
    let large = "0123456789\n".repeat(90_000);
    user.write("echo/a.in", &large).write("echo/a.out", &large);
    assert_eq!(verdict(&user, "cat", ""), "accepted");
    assert_eq!(verdict(&user, "yes 0123456789 | head -n 90000", ""), "accepted");
}

#[test]
fn memory_is_limited_by_what_is_resident() {
    let user = User::with_echo();
    assert_eq!(verdict(&user, "tail /dev/zero", "--memory-limit 50 --timeout 900"), "memory-limit");
    if is_installed("python3") {
        let reserves = "python3 -c 'import mmap; held = mmap.mmap(-1, 4 << 30, mmap.MAP_PRIVATE); print(input())'";
        assert_eq!(verdict(&user, reserves, "--memory-limit 200"), "accepted");
    }
}

#[test]
fn a_program_that_always_hangs_skips_most_cases() {
    let run =
        User::new().types("golfcheck run falcon --random 500 --timeout 0.3 -j 4 --json -- sleep 900").exits(1).json();
    assert_eq!(run["verdict"], "timeout");
    assert!(run["skipped"].as_u64().unwrap() > 450);
}

#[test]
fn a_few_slow_cases_do_not_hide_a_wrong_one() {
    let user = User::new();
    for case in 10..30 {
        user.write(format!("echo/{case}.in"), format!("{case}\n"))
            .write(format!("echo/{case}.out"), format!("{case}\n"));
    }
    assert_eq!(verdict(&user, "read n; ((n < 15)) && sleep 900; echo ${n/29/0}", "--timeout 1"), "wrong");
    let slowly_wrong = "read n; ((n < 12 || n > 26)) && sleep 900; ((n == 15)) && sleep 0.5; echo ${n/15/0}";
    assert_eq!(verdict(&user, slowly_wrong, "--timeout 3 -j 2"), "wrong");
    assert_eq!(verdict(&user, "read n; ((n < 20)) && tail /dev/zero; echo ${n/29/0}", "--memory-limit 30"), "wrong");
}

#[test]
fn an_interrupt_leaves_no_process_and_no_file() {
    for (signal, system) in [(Signal::INT, ""), (Signal::TERM, WITHOUT_NAMESPACES)] {
        let user = User::with_echo().on(system);
        user.write("slow.sh", "setsid sleep 900 & sleep 900");
        let mut golfcheck =
            user.shell("exec golfcheck run echo slow.sh --timeout 900").stdout(Stdio::null()).spawn().unwrap();
        user.wait_until_asleep();
        kill_process(Pid::from_child(&golfcheck), signal).unwrap();
        assert_eq!(golfcheck.wait().unwrap().code(), Some(130));
        user.assert_nothing_left();
    }
}

#[test]
fn the_next_run_sweeps_what_a_killed_golfcheck_left() {
    let user = User::with_echo().on(WITHOUT_NAMESPACES);
    user.write("slow.sh", "touch left; sleep 900");
    let mut golfcheck = user.shell("exec golfcheck run echo slow.sh --timeout 900").spawn().unwrap();
    user.wait_until_asleep();
    user.types("golfcheck run echo -- cat && ls .tmp/*/scratch/left").exits(0);
    golfcheck.kill().and_then(|()| golfcheck.wait()).unwrap();
    user.wait_until_idle();
    user.write(".tmp/golfcheck-notes/mine", "")
        .types("golfcheck run echo -- cat && rm -r .tmp/golfcheck-notes")
        .exits(0);
    user.assert_nothing_left();
}

#[test]
fn one_large_output_does_not_count_against_later_cases() {
    let user = User::new();
    user.write("echo/a.in", "large")
        .write("echo/a.out", "large")
        .write("echo/b.in", "small")
        .write("echo/b.out", "small");
    let pads = "read w; echo $w; [ $w = small ] || yes '' | head -c 50000000";
    assert_eq!(verdict(&user, pads, "--jobs 1 --output-limit 200 --memory-limit 30"), "accepted");
}

#[test]
fn limits_do_not_come_from_the_callers_shell() {
    let user = User::with_echo();
    user.write("deep.c", "f(n){return n?f(n-1)+1:0;}main(){f(2000000)-2000000||puts(\"hello\");}");
    user.types("ulimit -Ss 1024; golfcheck run echo deep.c").exits(0);
    user.write("a.sh", "echo $(ulimit -s) $(ulimit -n) $(umask) $LANG $(trap -p INT)");
    let said = user.types("ulimit -Sn 99; umask 077; trap '' INT; LANG=C golfcheck try a.sh").exits(0);
    assert_eq!(said.stdout, "262144 1024 0022 C.UTF-8\n");
}

#[test]
fn processes_and_temporary_files_are_capped() {
    let forks = "main(n){for(;n<1500;n++){int p=fork();if(!p)pause();if(p<0)break;}usleep(300000);printf(\"%d\",n);}";
    let user = User::new().on(WITHOUT_NAMESPACES);
    user.write("a.c", forks).types("golfcheck try a.c").exits(1).warns("over 1,000 processes");
    user.assert_nothing_left();
    if has_namespaces() {
        let user = user.on("");
        let said = user.types("golfcheck try a.c");
        assert!(
            said.stdout.parse::<u32>().is_ok_and(|count| count <= 1000) || said.stderr.contains("over 1,000"),
            "{said:?}"
        );
        user.write("a.sh", "fallocate -l 600M /tmp/large").types("golfcheck try a.sh").exits(1).warns("No space left");
    }
}
