//! Reads an answer and an output as values, to compare them by meaning.

use std::borrow::Cow;

use super::meaning::{self, Difference};
use super::{EXPECTED, dialect, different, exact, grid, lines, words};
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
    match output {
        Output::Returned { value, .. } => Some(joined(value, wanted).map_or(Cow::Borrowed(value), Cow::Owned)),
        Output::Printed(printed) => read_print(printed, wanted, dialect::read).map(Cow::Owned),
    }
}

/// The text that a list of characters, a list of lines or a grid of characters spells, if text is wanted.
fn joined(value: &Value, wanted: &Value) -> Option<Value> {
    let (items, wanted) = (value.items()?, meaning::string(wanted)?);
    let characters = |items: &[Value]| {
        let is_one = |text: &&[u8]| text.len() == 1 || str::from_utf8(text).is_ok_and(|text| text.chars().count() == 1);
        items
            .iter()
            .map(|item| meaning::string(item).filter(is_one))
            .collect::<Option<Vec<_>>>()
            .map(|all| all.concat())
    };
    // Characters with no line break among them are a column where several lines are wanted.
    if let Some(text) = characters(items).filter(|text| text.contains(&b'\n') || !wanted.contains(&b'\n')) {
        return Some(Value::string(&text));
    }
    let line = |(index, item): (usize, &Value)| {
        let mut line = meaning::string(item).map(Vec::from).or_else(|| characters(item.items()?))?;
        let has_end = line.pop_if(|last| *last == b'\n').is_some();
        let is_one_line = !line.contains(&b'\n');
        line.extend((index + 1 < items.len() || has_end && wanted.ends_with(b"\n")).then_some(b'\n'));
        is_one_line.then_some(line)
    };
    Some(Value::string(&items.iter().enumerate().map(line).collect::<Option<Vec<_>>>()?.concat()))
}

/// `read_other` has the first try at print that is no literal.
fn read_print(printed: &[u8], wanted: &Value, read_other: fn(&[u8], &Value) -> Option<Value>) -> Option<Value> {
    let is_text = |value: &Value| meaning::string(value).is_some();
    let literal = read_literal(printed);
    if literal.is_none()
        && let Some(value) = read_other(printed, wanted)
    {
        return Some(value);
    }
    match literal {
        literal if is_text(wanted) => literal.filter(is_text),
        // A list of one string may be printed bare, whatever that string spells.
        _ if matches!(meaning::members(wanted), Some([item]) if meaning::string(item) == Some(words::trim_end(printed))) => {
            grid::read(printed, wanted)
        }
        Some(literal) if !meaning::is_scalar(&literal) => Some(literal),
        literal => grid::read(printed, wanted).or(literal),
    }
}

pub fn fault(output: &Output, answer: &Data, tolerance: Option<f64>) -> Option<Fault> {
    if spells_answer(output, answer, tolerance) {
        return None;
    }
    let against =
        |wanted: &Value| fault_against(output, wanted, |found, wanted| meaning::difference(found, wanted, tolerance));
    if let Some(wanted) = read_answer(answer) {
        return against(&wanted);
    }
    let text = bare_text(answer);
    let fault = match output {
        Output::Printed(printed) => lines::fault(printed, &answer.bytes(), tolerance)
            .filter(|_| read_output(output, &text).as_deref() != Some(&text)),
        Output::Returned { .. } => against(&text),
    }?;
    bare_numbers(output, answer).map_or(Some(fault), |list| against(&list))
}

/// A bare answer as a list of numbers, unless a function has given it as text.
fn bare_numbers(output: &Output, answer: &Data) -> Option<Value> {
    let is_text = matches!(output, Output::Returned { value, .. } if value.is_text());
    if is_text { None } else { grid::of_numbers(&answer.bytes()) }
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
    // Brackets that look like a language's own may belong to the strings that were wanted.
    if printed
        .and_then(|printed| read_print(printed, wanted, |_, _| None))
        .is_some_and(|plain| compare(&plain, wanted).is_none())
    {
        return None;
    }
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
    let wanted = read_answer(answer)
        .unwrap_or_else(|| Cow::Owned(bare_numbers(output, answer).unwrap_or_else(|| bare_text(answer))));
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

    fn sorts(output: fn(&str) -> Output, rows: &[(&str, &[&str], &[&str])]) {
        for (answer, right, wrong) in rows {
            for text in right.iter().chain(*wrong) {
                assert_eq!(passes(output(text), answer), right.contains(text), "{text} for {answer}");
            }
        }
    }

    #[test]
    fn a_returned_list_may_spell_text() {
        sorts(
            returned,
            &[
                (
                    r"'a\nb'",
                    &["['a', 'b']", "[['a'], ['b']]", r"['a', '\n', 'b']", r"['a\n', 'b\n']"],
                    &["['ab']", "['b', 'a']", "['a', 'b', '']", "{'a', 'b'}", r"['a\nb']"],
                ),
                ("'cbé'", &["['c', 'b', 'é']", "['cbé']"], &["['cb', 'é']", "['c', 'b', 'é', '']", "[['cb', 'é']]"]),
                ("ab\ncd\n", &["['ab', 'cd']", "[['a', 'b'], ['c', 'd']]"], &["['a', 'b', 'c', 'd']"]),
                ("'12'", &["['1', '2']"], &["[1, 2]"]),
                ("''", &["[]", "['']"], &["['', '']"]),
                ("['a', 'b']", &[], &["'ab'", "[['a'], ['b']]"]),
            ],
        );
    }

    #[test]
    fn a_languages_own_print_is_read() {
        sorts(
            printed,
            &[
                ("9", &["[1] 9\n"], &["[1] 9 9", "[2] 9", "[1] \"9\"", "[1] 9\n[1] 9", "(9)", "⟨ 9 ⟩", "_9"]),
                ("[9]", &["[1] 9", "⟨ 9 ⟩"], &["[1] 1 9"]),
                ("true", &["[1] TRUE", "TRUE"], &["[1] FALSE", "[1] NA"]),
                ("'a c'", &["[1] \"a c\""], &["[1] \"a\" \"c\"", "(a c)"]),
                ("abc", &["[1] \"abc\""], &["[1] \"abd\"", "(abc)", "`abc`"]),
                ("[]", &["integer(0)", "⟨  ⟩"], &["[1] 0", "[1]"]),
                (
                    "[1,2,3]",
                    &[
                        "[1] 1 2 3",
                        " [1] 1 2\n [3] 3\n",
                        "[1] 1\n[1] 2\n[1] 3",
                        "⟨ 1 | 2 | 3 ⟩",
                        "(1 2 3)",
                        "[1. 2. 3.]",
                    ],
                    &["[1] 2 3", "[1] 1 2\n[4] 3", "(1 2 3", "(1 2 3) 4", "(1 (2 3))", "[1 2 3)", "[1 2 03]"],
                ),
                (
                    "[[1,2],[3,4]]",
                    &[
                        "[[1 2]\n [3 4]]",
                        "((1 2) (3 4))",
                        "⟨⟨1|2⟩|⟨3|4⟩⟩",
                        "[[1]]\n[1] 1 2\n\n[[2]]\n[1] 3 4\n",
                        "     [,1] [,2]\n[1,]    1    2\n[2,]    3    4",
                    ],
                    &["[1] 1 2 3 4", "[1 2 3 4]"],
                ),
                ("[1,[2]]", &["[[1]]\n[1] 1\n\n[[2]]\n[[2]][[1]]\n[1] 2\n"], &["(1 2)"]),
                ("['a','07']", &["(a 07)", "['a' '07']", "⟨ `a` | `07` ⟩"], &["(a 7)"]),
                ("['(a','b)']", &["(a b)"], &["a b"]),
                ("-1", &["_1", "¯1\n", "_10e_1"], &["1", "__1", "1_"]),
                ("[[-1,2]]", &["_1 2", "¯1 2"], &["1 2"]),
                ("'-1'", &[], &["_1"]),
            ],
        );
        assert!(!passes(printed(&"⟨".repeat(100_000)), "[1]"));
    }

    #[test]
    fn a_bare_answer_of_numbers_is_a_list() {
        sorts(
            printed,
            &[
                ("1.0 2.5", &["1 2.5\n", "1.0 2.5", "[1, 2.5]", "'1.0 2.5'"], &["1 2.6", "1", "01 2.5"]),
                ("007 1", &["007 1"], &["7 1"]),
                ("1.10 2", &[], &["1.1 2"]),
                (" 1\n1 1", &[], &["1\n1 1"]),
            ],
        );
        sorts(
            returned,
            &[
                ("1 2 3", &["[1, 2, 3]", "'1 2 3'", "['1', ' ', '2', ' ', '3']"], &["[1, 2]", "'123'", "{1, 2, 3}"]),
                ("1\n-2\n", &["[1, -2]", "['1', '-2']"], &["[1, 2]"]),
                ("1 2\n3 4\n", &["[[1, 2], [3, 4]]"], &["[1, 2, 3, 4]"]),
                ("007 1", &["'007 1'"], &["[7, 1]"]),
            ],
        );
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
