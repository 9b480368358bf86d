//! A warm start gives what a cold one does. A memory limit under 512 MiB makes every start cold.

use std::fs;

use crate::user::{User, WITHOUT_NAMESPACES, in_repository, is_installed};

const COLD: &str = "--memory-limit 500";

fn with_cases(input: &str, answer: &str) -> User {
    let user = User::new();
    for case in 0..104 {
        user.write(format!("same/{case}.in"), input).write(format!("same/{case}.out"), answer);
    }
    user
}

/// One difference would send the rest of a run cold, so the count of warm starts shows that there was none.
#[test]
fn programs_written_to_tell_the_two_apart_print_the_same() {
    const INPUT: &str = "one two\nthree\n";
    for entry in fs::read_dir(in_repository("tests/data/warm")).unwrap() {
        let path = entry.unwrap().path();
        if !is_installed(if path.extension().unwrap() == "py" { "python3" } else { "ruby" }) {
            continue;
        }
        let user = User::new();
        let cold = user.write("in", INPUT).types(&format!("golfcheck try {} --input in", path.display())).stdout;
        let user = with_cases(INPUT, &cold);
        let run = user.types(&format!("golfcheck run same {} --compare exact --json", path.display())).exits(0).json();
        assert_eq!(run["warm_starts"], 96, "{}", path.display());
    }
}

#[test]
fn a_failure_is_confirmed_cold_and_a_sample_always_starts_cold() {
    let user = with_cases("", "cold");
    user.write("a.py", "import gc;print(['cold','warm'][gc.get_freeze_count()>0])");
    assert_eq!(user.types("golfcheck run same a.py --json").exits(0).json()["warm_starts"], 0);
    let user = with_cases("", "warm");
    user.write("a.py", "import gc;print(['cold','warm'][gc.get_freeze_count()>0])")
        .types("golfcheck run same a.py")
        .exits(1);
}

#[test]
fn a_program_that_kills_the_server_changes_no_verdict() {
    for system in ["", WITHOUT_NAMESPACES] {
        let user = with_cases("", "ok").on(system);
        user.write("a.py", "import gc,os;gc.get_freeze_count()and os.kill(os.getppid(),9);print('ok')")
            .write("b.py", "print('ok')");
        user.types("golfcheck run same a.py b.py --jobs 1").exits(0);
        user.assert_nothing_left();
    }
}

#[test]
fn every_python_sample_gets_the_same_verdicts_both_ways() {
    let user = User::new();
    for entry in fs::read_dir(in_repository("tests/data/submissions")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        // Which cases a slow program gets to depends on the clock.
        if name.ends_with(".py") && name.starts_with("falcon") && !name.contains("slow") && is_installed("python3") {
            let rules = |flags| {
                let run =
                    user.types(&format!("golfcheck run falcon {} --random 0 --json {flags}", path.display())).json();
                run["cases"].as_array().unwrap().iter().map(|case| case["rule"].clone()).collect::<Vec<_>>()
            };
            assert_eq!(rules(""), rules(COLD), "{name}");
        }
    }
}
