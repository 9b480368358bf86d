//! The ways to compare an output with its answer.

mod dialect;
mod exact;
mod grid;
mod lines;
mod meaning;
mod number;
mod pairing;
mod truthy;
mod unordered;
mod values;
mod words;

use std::borrow::Cow;

use crate::model::case::{Comparison, Data, Explanation, Output};
use crate::model::fault::{Fault, Place};
use crate::model::judgement::Judgement;
pub use truthy::reconcile;

const EXPECTED: &str = "the expected output";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// The same lines, apart from blanks that end a line or the output
    Lines,
    /// The same bytes
    Exact,
    /// The same words, however they are spaced
    Tokens,
    /// The same value, however it is spelled
    Values,
    /// The same items in any order
    Unordered,
    /// True where the answer is true, and false where it is false
    Truthy,
    /// The program's own source, byte for byte
    Quine,
}

#[derive(Clone, Copy, Debug)]
pub struct Comparer {
    pub mode: Mode,
    /// How far numbers may differ, absolutely or relatively.
    pub tolerance: Option<f64>,
}

impl Comparer {
    /// A quine's answer is its source.
    pub fn judge(&self, output: &Output, answer: &Data) -> Judgement {
        let tolerance = self.tolerance;
        let fault = match self.mode {
            Mode::Truthy => return truthy::judge(output, answer),
            Mode::Values => values::fault(output, answer, tolerance),
            Mode::Unordered => unordered::fault(output, answer, tolerance),
            Mode::Quine => exact::quine_fault(&output.bytes(), &answer.bytes()),
            _ if self.returns_json_answer(output, answer) => None,
            Mode::Exact => exact::fault(&output.bytes(), &answer.bytes()),
            Mode::Lines | Mode::Tokens => {
                let found = output.bytes();
                let compare = if self.mode == Mode::Lines { lines::fault } else { words::fault };
                compare(&found, &answer_text(&found, answer), tolerance)
            }
        };
        Vec::from_iter(fault).into()
    }

    /// How to show an output that `judge` did not accept.
    pub fn explain(&self, output: &Output, answer: &Data) -> Explanation {
        let as_text = |compare: &dyn Fn(&[u8]) -> Comparison| {
            let found = output.bytes();
            Explanation { output: words::shown(&found), comparison: Some(compare(&found)) }
        };
        match self.mode {
            Mode::Lines | Mode::Tokens => as_text(&|found| lines::comparison(found, &answer_text(found, answer))),
            Mode::Exact => as_text(&|found| exact::comparison(found, &answer.bytes(), EXPECTED)),
            Mode::Quine => as_text(&|found| exact::comparison(found, &answer.bytes(), "the source")),
            Mode::Values => {
                Explanation { output: spelled(output), comparison: values::comparison(output, answer, self.tolerance) }
            }
            Mode::Unordered => {
                Explanation { output: spelled(output), comparison: unordered::comparison(output, answer) }
            }
            Mode::Truthy => Explanation { output: spelled(output), comparison: None },
        }
    }

    /// Neither a returned value nor JSON has a spelling of its own to get wrong.
    fn returns_json_answer(&self, output: &Output, answer: &Data) -> bool {
        let tolerance = self.tolerance.filter(|_| self.mode != Mode::Exact);
        matches!((output, answer), (Output::Returned { .. }, Data::Values(_)))
            && values::fault(output, answer, tolerance).is_none()
    }
}

/// A JSON list means one item on each line, unless the output spells it in brackets.
fn answer_text<'a>(found: &[u8], answer: &'a Data) -> Cow<'a, [u8]> {
    let is_bracketed = |text: &[u8]| text.trim_ascii_start().starts_with(b"[");
    if let Data::Values(values) = answer
        && let [value] = &values[..]
        && let printed = value.printed()
        && (is_bracketed(&printed) || !is_bracketed(found))
    {
        return printed.into();
    }
    answer.bytes()
}

fn spelled(output: &Output) -> String {
    match output {
        Output::Printed(bytes) => words::shown(bytes),
        Output::Returned { value, .. } => value.to_string(),
    }
}

fn different(place: impl Into<Option<Place>>, message: impl Into<String>) -> Fault {
    Fault::new("different-output", place, message)
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;
    use proptest::prelude::*;

    use super::*;
    use crate::model::literal;
    use crate::text;

    pub fn printed(text: &str) -> Output {
        Output::Printed(text.into())
    }

    pub fn returned(literal: &str) -> Output {
        Output::Returned { value: literal::parse(literal).unwrap(), is_truthy: true }
    }

    pub fn json(literal: &str) -> Data {
        Data::Values([literal::parse(literal).unwrap()].into())
    }

    pub fn message(fault: Option<Fault>) -> String {
        fault.map_or("right".into(), |fault| fault.message)
    }

    #[test]
    fn a_json_answer_has_no_spelling_of_its_own() {
        for mode in [Mode::Lines, Mode::Tokens] {
            let passes =
                |output, answer| Comparer { mode, tolerance: None }.judge(&output, &json(answer)).is_accepted();
            assert!(passes(printed("a\nb c\n"), r#"["a", "b c"]"#));
            assert!(passes(printed("[1, 2]\n"), "[1,2]"));
            assert!(passes(returned("(True, 2.0)"), "[1,2]"));
            assert!(!passes(returned("(2, 1)"), "[1,2]"));
        }
    }

    #[test]
    fn each_mode_has_its_own_rule() {
        let passes =
            |mode, output, answer| Comparer { mode, tolerance: Some(0.1) }.judge(&output, &answer).is_accepted();
        assert!(passes(Mode::Tokens, printed("a\nb"), Data::of_text("a b")));
        assert!(!passes(Mode::Lines, printed("a\nb"), Data::of_text("a b")));
        assert!(passes(Mode::Lines, returned("[True, 2.01]"), json("[1, 2]")));
        assert!(passes(Mode::Exact, returned("[True, 2.0]"), json("[1, 2]")));
        assert!(!passes(Mode::Exact, returned("[True, 2.01]"), json("[1, 2]")));
    }

    fn junk() -> impl Strategy<Value = Vec<u8>> {
        let text = r#"([-\[\](){}'",:.01eé \n]|\[1\]|a{31}){0,10}"#;
        prop_oneof![text.prop_map(String::into_bytes), prop::collection::vec(any::<u8>(), 0..9)]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn an_answer_passes_and_a_fault_is_safe_to_show(start in junk(), ends in [junk(), junk()], is_tolerant: bool) {
            let [found, wanted] = ends.map(|end| [&start[..], &end].concat());
            let (output, answer) = (Output::Printed(found), Data::Text(wanted[..].into()));
            for &mode in Mode::value_variants() {
                let comparer = Comparer { mode, tolerance: is_tolerant.then_some(0.1) };
                prop_assert!(wanted.is_empty() || comparer.judge(&Output::Printed(wanted.clone()), &answer).is_accepted());
                for fault in comparer.judge(&output, &answer).faults {
                    let lines = comparer.explain(&output, &answer).output.split('\n').count();
                    prop_assert!(fault.place.is_none_or(|place| place.line <= lines));
                    prop_assert!(!fault.message.contains(text::is_invisible));
                }
            }
        }
    }
}
