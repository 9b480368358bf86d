//! Reads an answer and an output as values, to compare them by meaning.

use std::borrow::Cow;

use super::meaning::{self, Difference};
use super::{EXPECTED, different, exact, grid, lines, words};
use crate::model::case::{Comparison, Data, Output};
use crate::model::fault::Fault;
use crate::model::literal;
use crate::model::value::Value;

/// One literal, or a tuple of several with commas between them.
pub fn read_literal(text: &[u8]) -> Option<Value> {
    let mut values = literal::parse_arguments(str::from_utf8(text).ok()?).ok()?;
    if values.len() > 1 { Some(Value::Tuple(values.into())) } else { values.pop() }
}

/// None for bare text.
pub fn read_answer(answer: &Data) -> Option<Cow<'_, Value>> {
    match answer {
        Data::Text(text) => read_literal(text).map(Cow::Owned),
        Data::Values(values) => Some(match &values[..] {
            [value] => Cow::Borrowed(value),
            values => Cow::Owned(Value::Tuple(values.into())),
        }),
    }
}

/// What an output means, given what was wanted. None for print that is only text.
pub fn read_output<'a>(output: &'a Output, wanted: &Value) -> Option<Cow<'a, Value>> {
    let printed = match output {
        Output::Returned { value, .. } => return Some(Cow::Borrowed(value)),
        Output::Printed(printed) => printed,
    };
    let is_text = |value: &Value| meaning::string(value).is_some();
    let value = match read_literal(printed) {
        literal if is_text(wanted) => literal.filter(is_text),
        // A list of one string may be printed bare, whatever that string spells.
        _ if matches!(meaning::members(wanted), Some([item]) if meaning::string(item) == Some(words::trim_end(printed))) => {
            grid::read(printed, wanted)
        }
        Some(literal) if !meaning::is_scalar(&literal) => Some(literal),
        literal => grid::read(printed, wanted).or(literal),
    };
    value.map(Cow::Owned)
}

pub fn fault(output: &Output, answer: &Data, tolerance: Option<f64>) -> Option<Fault> {
    if spells_answer(output, answer, tolerance) {
        return None;
    }
    match (read_answer(answer), output) {
        (Some(wanted), _) => {
            fault_against(output, &wanted, |found, wanted| meaning::difference(found, wanted, tolerance))
        }
        (None, Output::Printed(printed)) => {
            let fault = lines::fault(printed, &answer.bytes(), tolerance)?;
            let wanted = bare_text(answer);
            (read_literal(printed).as_ref() != Some(&wanted)).then_some(fault)
        }
        (None, Output::Returned { .. }) => {
            fault_against(output, &bare_text(answer), |found, wanted| meaning::difference(found, wanted, tolerance))
        }
    }
}

pub fn fault_against(
    output: &Output,
    wanted: &Value,
    compare: impl for<'a> Fn(&'a Value, &'a Value) -> Option<Difference<'a>>,
) -> Option<Fault> {
    let printed = if let Output::Printed(printed) = output { Some(&printed[..]) } else { None };
    let texts = printed.zip(meaning::string(wanted));
    if texts.and_then(|(printed, text)| printed.strip_prefix(text)).is_some_and(|rest| rest.iter().all(words::is_blank))
    {
        return None;
    }
    let body = words::trim_end(printed.unwrap_or_default());
    let fault = match (read_output(output, wanted), texts) {
        (Some(found), _) => different(None, compare(&found, wanted)?.message()),
        (None, Some((_, text))) => exact::fault(body, text)?,
        (None, None) => {
            different(None, format!("expected {}, but found {}", meaning::quote(wanted), words::quote(body)))
        }
    };
    Some(if printed.is_some() && body.is_empty() { Fault::empty_output() } else { fault })
}

/// Whether the output is the answer's very text, which saves reading either.
pub fn spells_answer(output: &Output, answer: &Data, tolerance: Option<f64>) -> bool {
    let Data::Text(text) = answer else { return false };
    match output {
        // Under a tolerance, `nan` must not pass by its spelling.
        Output::Printed(printed) => tolerance.is_none() && words::trim_end(printed) == words::trim_end(text),
        Output::Returned { value, .. } => {
            meaning::string(value).is_some_and(|string| string == &text[..] || string == words::trim_end(text))
        }
    }
}

fn bare_text(answer: &Data) -> Value {
    Value::string(words::trim_end(&answer.bytes()))
}

pub fn comparison(output: &Output, answer: &Data, tolerance: Option<f64>) -> Option<Comparison> {
    let wanted = read_answer(answer).unwrap_or_else(|| Cow::Owned(bare_text(answer)));
    let found = read_output(output, &wanted).unwrap_or_else(|| Cow::Owned(Value::string(&output.bytes())));
    if let Some((found, wanted)) = meaning::string(&found).zip(meaning::string(&wanted)) {
        let has_lines = [found, wanted].iter().any(|text| lines::split(text).nth(1).is_some());
        return has_lines.then(|| lines::comparison(found, wanted));
    }
    grid::comparison(&found, &wanted, tolerance).or_else(|| {
        let (found, wanted) = (found.items()?, wanted.items()?);
        // An item that is right is spelled as in the answer, so that the diff leaves it alone.
        let spelling = |(index, item)| {
            wanted
                .get::<usize>(index)
                .filter(|model| meaning::difference(item, model, tolerance).is_none())
                .unwrap_or(item)
        };
        let found = lines::joined(found.iter().enumerate().map(spelling).map(Value::to_string));
        Some(Comparison::Lines { found, wanted: lines::joined(wanted.iter().map(Value::to_string)), title: EXPECTED })
    })
}

#[cfg(test)]
mod tests {
    use super::super::tests::{json, printed, returned};
    use super::*;

    fn passes(output: Output, answer: &str) -> bool {
        fault(&output, &Data::of_text(answer), None).is_none()
    }

    #[test]
    fn print_is_read_as_the_answer_suggests() {
        for (answer, right, wrong) in [
            ("[3,2,1]", &["(3, 2, 1)\n", "3, 2, 1", "3 2 1\n", "3\n2\n1"][..], &["321", "3 2\n1", "[3,2]", ""][..]),
            ("1", &["True", "1.0\n"], &["01", "'1'", "[1]"]),
            ("007", &["007\n", "'007'"], &["7"]),
            ("'7'", &["7\n", "\"7\""], &["007", "7.0", " 7"]),
            ("'1 2'", &["1 2\n", "'1 2'"], &["[1, 2]"]),
            ("[7]", &["7\n"], &["8"]),
            ("'a '", &["a \n"], &["a\n"]),
            ("['a b']", &["a b"], &["a\nb"]),
            ("['[]']", &["[]"], &[""]),
            ("[]", &["", "()"], &["0"]),
            ("", &["\n", "''"], &["0"]),
        ] {
            assert!(right.iter().all(|text| passes(printed(text), answer)), "{answer}");
            assert!(!wrong.iter().any(|text| passes(printed(text), answer)), "{answer}");
        }
    }

    #[test]
    fn a_returned_string_must_spell_the_answer() {
        assert!(
            passes(returned("[1, 2]"), "1, 2") && passes(returned("'12'"), "12") && passes(returned("'a b'"), "a b")
        );
        assert!(
            !passes(returned("'[1, 2]'"), "[1,2]") && !passes(returned("7"), "007") && !passes(returned("'a '"), "a")
        );
        assert!(passes(returned("'12'"), "12\n") && passes(returned(r"'12\n'"), "12\n"));
        assert!(fault(&returned("'12'"), &json("12"), None).is_some());
    }

    #[test]
    fn a_diff_shows_only_the_wrong_items() {
        let lines = Comparison::Lines { found: "1\n3\n".into(), wanted: "1\n2\n".into(), title: EXPECTED };
        assert_eq!(comparison(&returned("[True, 3]"), &json("[1, 2]"), None), Some(lines));
    }
}
