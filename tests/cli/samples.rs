//! The model-written programs in tests/data/submissions get the verdict in their names.

use std::fs;

use crate::user::{User, in_repository, is_installed};

/// The fixed cases alone must settle each verdict, so that no seed can change it.
fn assert_verdicts(kind: &str, flags: &str, wanted: &str) {
    let user = User::new();
    let mut tried = 0;
    for entry in fs::read_dir(in_repository("tests/data/submissions")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        let Some((challenge, _)) = name.split_once(kind) else { continue };
        let tools = [(".py", "python3"), (".js", "node"), (".pl", "perl"), (".c", "cc")];
        if tools.iter().all(|(extension, tool)| !name.ends_with(extension) || is_installed(tool)) {
            let run = user.types(&format!("golfcheck run {challenge} {} --json {flags}", path.display())).json();
            assert_eq!(run["verdict"], wanted, "{name}: {}", run["failure"]);
            tried += 1;
        }
    }
    assert!(tried > 0 || !is_installed("python3"));
}

#[test]
fn right_programs_are_accepted() {
    assert_verdicts("-ok-", "--seed 5 --timeout 60", "accepted");
}

#[test]
fn wrong_programs_are_wrong_on_the_fixed_cases() {
    assert_verdicts("-bad-", "--random 0", "wrong");
}

#[test]
fn the_exponential_program_times_out_on_the_fixed_cases() {
    assert_verdicts("-slow-", "--random 0 --timeout 2", "timeout");
}
