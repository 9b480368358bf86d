//! Fuzzes the input parser, the solver and the judge of the challenge named in `CHALLENGE`.
//! A test case is an input, a form feed, and an output.
#![no_main]

use std::sync::LazyLock;

static CHALLENGE: LazyLock<String> = LazyLock::new(|| std::env::var("CHALLENGE").expect("CHALLENGE is set"));

libfuzzer_sys::fuzz_target!(|case: &[u8]| {
    let mut parts = case.splitn(2, |&byte| byte == b'\x0c');
    let (input, output) = (parts.next().unwrap_or_default(), parts.next());
    let check = |output, strict| golfcheck::check(&CHALLENGE, input, output, strict);
    match output {
        None => {
            if let Ok(solution) = golfcheck::solve(&CHALLENGE, input) {
                assert!(golfcheck::check(&CHALLENGE, input, solution.output.as_bytes(), true).unwrap().is_accepted());
            }
        }
        Some(output) => {
            let Ok(strict) = check(output, true) else { return };
            assert!(strict.faults.iter().all(|fault| !fault.message.contains(char::is_control)));
            if strict.faults.iter().all(|fault| fault.rule == "strict-format") {
                assert!(check(output, false).unwrap().is_accepted());
            }
        }
    }
});
