//! An answer passes in every mode, and the modes of text agree with plain readings of their rules.
//! A test case is a digit for the mode, an output, a form feed, and an answer.

use golfcheck::internals::case::{Data, Output};
use golfcheck::internals::compare::{Comparer, Mode, reconcile};
use golfcheck::internals::literal;

use crate::assert_safe_to_show;

const MODES: [Mode; 7] =
    [Mode::Lines, Mode::Exact, Mode::Tokens, Mode::Values, Mode::Unordered, Mode::Truthy, Mode::Quine];

pub fn check(case: &[u8]) {
    let [digit, case @ ..] = case else { return };
    let mut parts = case.splitn(2, |&byte| byte == b'\x0c');
    let (found, wanted) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let mode = MODES[usize::from(digit.wrapping_sub(b'0')) % MODES.len()];
    let (outputs, answers) = (outputs(found), answers(wanted));
    // No tolerance accepts `nan`, on purpose.
    let has_nan = wanted.to_ascii_lowercase().windows(3).any(|word| word == b"nan");

    for tolerance in [None, Some(0.1)] {
        let comparer = Comparer { mode, tolerance };
        for output in &outputs {
            for answer in &answers {
                passes(comparer, output, answer);
            }
        }
        if !(mode == Mode::Truthy || mode == Mode::Quine && wanted.is_empty() || has_nan && tolerance.is_some()) {
            // Printed for the text, and returned for the value.
            for (output, answer) in self::outputs(wanted).iter().zip(&answers) {
                let is_text = matches!(answer, Data::Text(_));
                assert!(mode == Mode::Quine && !is_text || passes(comparer, output, answer), "{comparer:?}");
            }
        }
    }

    let is_right = match mode {
        Mode::Exact => found == wanted,
        Mode::Quine => found == wanted && !wanted.is_empty(),
        Mode::Lines => lines(found) == lines(wanted),
        Mode::Tokens => words(found) == words(wanted),
        Mode::Unordered => return check_reversed(wanted),
        Mode::Truthy => return check_together(found),
        Mode::Values => return,
    };
    assert_eq!(passes(Comparer { mode, tolerance: None }, &outputs[0], &answers[0]), is_right, "{mode:?}");
    assert!(!is_right || passes(Comparer { mode, tolerance: Some(0.1) }, &outputs[0], &answers[0]), "{mode:?}");
}

fn outputs(bytes: &[u8]) -> Vec<Output> {
    let value = str::from_utf8(bytes).ok().and_then(|text| literal::parse(text).ok());
    let returned = value.map(|value| Output::Returned { value, is_truthy: true });
    [Output::Printed(bytes.into())].into_iter().chain(returned).collect()
}

fn answers(bytes: &[u8]) -> Vec<Data> {
    let answer = |output| match output {
        Output::Printed(bytes) => Data::Text(bytes.into()),
        Output::Returned { value, .. } => Data::Values([value].into()),
    };
    outputs(bytes).into_iter().map(answer).collect()
}

fn passes(comparer: Comparer, output: &Output, answer: &Data) -> bool {
    let faults = comparer.judge(output, answer).faults;
    for fault in &faults {
        let lines = comparer.explain(output, answer).output.split('\n').count();
        assert!(fault.place.is_none_or(|place| place.line <= lines));
        assert_safe_to_show(&fault.message);
    }
    faults.is_empty()
}

/// The items of a list pass in reverse.
fn check_reversed(wanted: &[u8]) {
    let Ok(value) = literal::parse(&String::from_utf8_lossy(wanted)) else { return };
    let Some(items @ [_, _, ..]) = value.items() else { return };
    // Several values in an answer stand for a tuple.
    let answer = Data::Values(items.iter().rev().cloned().collect());
    let output = Output::Returned { value, is_truthy: true };
    assert!(passes(Comparer { mode: Mode::Unordered, tolerance: None }, &output, &answer));
}

/// Each line is one case's output. No output may pass for both true and false.
fn check_together(found: &[u8]) {
    let comparer = Comparer { mode: Mode::Truthy, tolerance: None };
    let choice = |(line, answer): (&[u8], &str)| {
        comparer.judge(&Output::Printed(line.into()), &Data::of_text(answer)).choice.unwrap()
    };
    let choices: Vec<_> = found.split(|&byte| byte == b'\n').zip(["1", "0"].repeat(5)).map(choice).collect();
    let faults = reconcile(&choices.iter().map(|choice| ("case", choice)).collect::<Vec<_>>());
    faults.iter().for_each(|(_, fault)| assert_safe_to_show(&fault.message));
    let rights = || (0..).zip(&choices).filter(|(index, _)| faults.iter().all(|(blamed, _)| blamed != index));
    assert!(rights().all(|(_, a)| rights().all(|(_, b)| a.value != b.value || a.topic == b.topic)));
}

fn is_blank(byte: &u8) -> bool {
    b" \t\n\x0b\x0c\r".contains(byte)
}

fn words(text: &[u8]) -> Vec<&[u8]> {
    text.split(is_blank).filter(|word| !word.is_empty()).collect()
}

fn lines(text: &[u8]) -> Vec<Vec<u8>> {
    let mut lines: Vec<_> = text.split(|&byte| byte == b'\n').map(Vec::from).collect();
    lines.iter_mut().for_each(|line| while line.pop_if(|last| is_blank(last)).is_some() {});
    while lines.pop_if(|last| last.is_empty()).is_some() {}
    lines
}
