//! Nothing panics, and no junk passes.

use proptest::collection::vec;
use proptest::prelude::*;

use crate::{faults, seeded};

const FIELD: &[u8] = include_bytes!("../../cases/falcon/statement/normal.in");
const CASES: [(&str, &[u8]); 4] = [("pokemon", b""), ("falcon", FIELD), ("tangram", b""), ("tangram", b"1 2")];

#[test]
fn an_output_is_read_up_to_one_mebibyte() {
    let mut output = golfcheck::solve("pokemon", b"").unwrap().output.into_bytes();
    output.resize(1 << 20, b'\n');
    assert_eq!(faults(&golfcheck::check("pokemon", b"", &output, true).unwrap()), "");
    output.push(b'\n');
    assert_eq!(faults(&golfcheck::check("pokemon", b"", &output, true).unwrap()), "output-limit");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn junk_is_wrong_and_its_message_is_safe_to_show(
        junk in prop_oneof![vec(any::<u8>(), 0..400), "[-/\\\\|@# \n.XIOLé0-9,e\u{1b}]{0,400}".prop_map(String::into_bytes)],
    ) {
        for (challenge, input) in CASES {
            let judgement = golfcheck::check(challenge, input, &junk, false).unwrap();
            prop_assert!(!judgement.is_accepted());
            prop_assert!(judgement.faults.iter().all(|fault| !fault.message.contains(char::is_control)));
            if let Ok(solution) = golfcheck::solve(challenge, &junk) {
                prop_assert!(golfcheck::check(challenge, &junk, solution.output.as_bytes(), true).unwrap().is_accepted());
            }
        }
    }

    #[test]
    fn a_word_put_anywhere_in_a_right_answer_spoils_it(word in "[q-z]{3}", at: prop::sample::Index) {
        for (challenge, input) in CASES {
            let mut output = golfcheck::solve(challenge, input).unwrap().output;
            output.insert_str(at.index(output.len() + 1), &word);
            prop_assert!(!golfcheck::check(challenge, input, output.as_bytes(), false).unwrap().is_accepted());
        }
    }
}
