use rustix::process::{Pid, Signal, kill_process};

use crate::user::{User, wait_until, works};

#[test]
fn every_save_reruns_and_shows_the_change() {
    let user = User::with_echo();
    user.write("echo/b.in", "bye\n").write("echo/b.out", "bye\n").write("mine.sh", "cat - -").write("log", "");
    let mut golfcheck =
        user.shell("exec golfcheck run echo mine.sh --watch --timeout 900 >> log 2>&1").spawn().unwrap();
    let after = |save: &str| {
        let seen = user.read("log").len();
        user.types(save).exits(0);
        wait_until("the run ends", || user.read("log")[seen..].contains("watching"));
        user.read("log").split_off(seen)
    };
    wait_until("the first run ends", || user.read("log").contains("watching"));

    assert!(after("printf 'echo hello' > new; mv new mine.sh").contains("1 of 2 cases passed"));
    let retried = after("printf 'echo  hello' > mine.sh");
    assert!(retried.contains("case b") && retried.contains("1 case skipped"), "{retried}");
    // A save ends the run of the version before it.
    user.write("mine.sh", "sleep 900");
    user.wait_until_asleep();
    assert!(after("printf cat > new; mv new mine.sh").contains("since the last accepted version: bytes 7 -> 3 (-4)"));

    kill_process(Pid::from_child(&golfcheck), Signal::INT).unwrap();
    assert_eq!(golfcheck.wait().unwrap().code(), Some(130));
    user.assert_nothing_left();
}

#[test]
fn on_a_small_terminal_the_verdict_and_size_stay_in_view() {
    if works("script -qc true /dev/null") {
        let user = User::new();
        user.write("mine.sh", "cat").write("log", "");
        let watch = "stty rows 24 cols 80; echo $$ > pid; exec golfcheck run falcon mine.sh --watch";
        let mut terminal = user
            .shell(&format!("exec script -qfc '{watch}' log > /dev/null"))
            .stdin(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        wait_until("the first run ends", || user.read("log").contains("Ctrl-C ends"));
        let screen = user.read("log").rsplit_once("\x1b[2J").unwrap().1.to_owned();
        user.types("kill -INT $(cat pid)").exits(0);
        terminal.wait().unwrap();
        let lines: Vec<&str> = screen.lines().collect();
        assert!(
            lines.len() <= 24
                && [lines[0], lines[lines.len() - 1]]
                    .iter()
                    .all(|line| line.contains("wrong") && line.contains("3 bytes")),
            "{screen}"
        );
    }
}
