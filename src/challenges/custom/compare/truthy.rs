//! Judges answers that are only true or false.
//!
//! A function's language says what is true. A program's outputs can only be judged together.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{different, meaning, number, values, words};
use crate::model::case::{Data, Output};
use crate::model::fault::Fault;
use crate::model::judgement::{Choice, Judgement};
use crate::model::literal;
use crate::model::value::Value;
use crate::text;

/// Only a shortened output is longer than this many bytes.
const LONGEST_KEPT: usize = 200;
const TRUE_WORDS: [&str; 6] = ["true", "truthy", "yes", "t", "y", "#t"];
const FALSE_WORDS: [&str; 7] = ["false", "falsy", "falsey", "no", "f", "n", "#f"];

pub fn judge(output: &Output, answer: &Data) -> Judgement {
    let wanted = match values::read_answer(answer) {
        Some(value) => truth_of(&value).unwrap_or(true),
        None => {
            // A post may give a reason after the word, as in `false (it is even)`.
            let text = answer.text();
            let word = text.split_whitespace().next();
            word.is_some_and(|word| reading(word.trim_end_matches(['.', ',', ';', ':'])).unwrap_or(true))
        }
    };
    match output {
        Output::Returned { is_truthy, .. } if *is_truthy == wanted => Judgement::default(),
        Output::Returned { value, .. } => {
            let (found, wanted, other) = (meaning::quote(value), class(wanted), class(!wanted));
            vec![different(None, format!("expected a {wanted} value, but found {found}, which is {other}"))].into()
        }
        Output::Printed(printed) => {
            let choice = Choice { topic: class(wanted), value: shortened(words::shown(printed).trim()) };
            Judgement { choice: Some(choice), ..Judgement::default() }
        }
    }
}

fn class(truth: bool) -> &'static str {
    if truth { "truthy" } else { "falsy" }
}

fn truth_of_word(word: &str) -> Option<bool> {
    let is_among = |words: &[&str]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
    (is_among(&TRUE_WORDS) || is_among(&FALSE_WORDS)).then(|| is_among(&TRUE_WORDS))
}

fn truth_of(value: &Value) -> Option<bool> {
    match value {
        Value::Null => Some(false),
        Value::Text(text) if text.is_empty() => Some(false),
        Value::Text(text) => truth_of_word(text),
        Value::List(items) | Value::Tuple(items) | Value::Set(items) => Some(!items.is_empty()),
        Value::Map(pairs) => Some(!pairs.is_empty()),
        _ => number::approximate(value).filter(|number| !number.is_nan()).map(|number| number != 0.0),
    }
}

/// How an output reads by convention. Silence reads as neither true nor false.
fn reading(output: &str) -> Option<bool> {
    truth_of_word(output).or_else(|| truth_of(&literal::parse(output).ok()?))
}

/// A long output gives way to its start, its hash and its reading.
fn shortened(output: &str) -> Box<str> {
    if output.len() <= LONGEST_KEPT {
        return output.into();
    }
    let mut hasher = DefaultHasher::new();
    output.hash(&mut hasher);
    let start = &output[..output.ceil_char_boundary(LONGEST_KEPT)];
    format!("{start} {:x} {}", hasher.finish(), reading(output).map_or("neither", class)).into()
}

fn reading_of(choice: &Choice) -> Option<&'static str> {
    let is_shortened = choice.value.len() > LONGEST_KEPT;
    reading(if is_shortened { choice.value.rsplit(' ').next()? } else { &choice.value }).map(class)
}

/// Takes each case's name and choice, and gives the positions of the fewest cases that must be wrong.
pub fn reconcile(choices: &[(&str, &Choice)]) -> Vec<(usize, Fault)> {
    let by_convention: Vec<_> = choices.iter().map(|(_, choice)| reading_of(choice) == Some(choice.topic)).collect();
    let count = |rights: &[bool]| rights.iter().filter(|is_right| **is_right).count();
    let by_consistency = by_consistency(choices).filter(|rights| count(rights) > count(&by_convention));
    let rights = by_consistency.as_ref().unwrap_or(&by_convention);

    // The first right case of each class, and with each output.
    let witnesses = || choices.iter().zip(rights).filter(|(_, is_right)| **is_right).map(|(case, _)| case).rev();
    let of_class: HashMap<_, _> = witnesses().map(|case| (case.1.topic, case)).collect();
    let with_output: HashMap<_, _> = witnesses().map(|(name, choice)| (&choice.value, *name)).collect();
    let quote = |choice: &Choice| if choice.value.is_empty() { "nothing".into() } else { text::quote(&choice.value) };
    let fault = |choice: &Choice| {
        let (wanted, other) = (choice.topic, class(choice.topic != class(true)));
        let start = format!("expected a {wanted} output, but found {}", quote(choice));
        match (with_output.get(&choice.value), of_class.get(wanted), reading_of(choice)) {
            (Some(name), ..) => different(None, format!("{start}, which {} gave for {other}", text::visible(name))),
            (_, Some((name, model)), reading) => {
                let message = format!("{start}, whereas {} gave {} for {wanted}", text::visible(name), quote(model));
                if reading == Some(other) {
                    different(None, message)
                } else {
                    Fault::new("inconsistent-output", None, message)
                }
            }
            (.., Some(reading)) => different(None, format!("{start}, which is {reading}")),
            (.., None) => different(None, format!("{start}, which reads as neither true nor false")),
        }
    };
    (0..choices.len()).filter(|&index| !rights[index]).map(|index| (index, fault(choices[index].1))).collect()
}

/// Which cases are right if each class has one output of its own. It takes cases of both classes.
fn by_consistency(choices: &[(&str, &Choice)]) -> Option<Vec<bool>> {
    let [truthy, falsy] = [true, false].map(|truth| commonest(choices, class(truth)));
    let pairs = truthy.iter().flat_map(|a| falsy.iter().map(move |b| [a, b]));
    let distinct = pairs.filter(|[a, b]| a.0.value != b.0.value).min_by_key(|[a, b]| Reverse(a.1 + b.1));
    let kept = match distinct {
        Some([a, b]) => vec![a.0, b.0],
        // Every case has the same output. If it reads as true or false, the other class is the wrong one.
        None => {
            let larger = [truthy.first()?, falsy.first()?].into_iter().min_by_key(|(_, count)| Reverse(*count))?.0;
            reading_of(larger).is_none().then(|| vec![larger])?
        }
    };
    Some(choices.iter().map(|(_, choice)| kept.contains(choice)).collect())
}

/// The two commonest choices in a class, with their counts. The earlier one wins a tie.
fn commonest<'a>(choices: &[(&str, &'a Choice)], class: &str) -> Vec<(&'a Choice, usize)> {
    let mut tally = HashMap::new();
    for (index, (_, choice)) in choices.iter().enumerate().filter(|(_, (_, choice))| choice.topic == class) {
        tally.entry(&choice.value).or_insert((0, index)).0 += 1;
    }
    let mut ranked: Vec<_> = tally.into_values().collect();
    ranked.sort_unstable_by_key(|&(count, first)| (Reverse(count), first));
    ranked.into_iter().take(2).map(|(count, first)| (choices[first].1, count)).collect()
}

#[cfg(test)]
mod tests {
    use super::super::tests::{printed, returned};
    use super::*;

    /// The answers alternate, starting with true.
    fn faults(outputs: &[&str]) -> Vec<(usize, Fault)> {
        let choice = |(output, answer): (&&str, _)| judge(&printed(output), &Data::of_text(answer)).choice.unwrap();
        let choices: Vec<_> = outputs.iter().zip(["Truthy", "0", "[1]", "no, it is even"]).map(choice).collect();
        reconcile(&["a", "b", "c", "d"].into_iter().zip(&choices).collect::<Vec<_>>())
    }

    #[test]
    fn outputs_are_conventional_or_consistent() {
        let [long, longer] = [300, 301].map(|length| "9".repeat(length));
        // It is just short enough to be kept whole, so its last word is not its reading.
        let spaced = format!("{:x<1$} true", "", LONGEST_KEPT - " true".len());
        for (outputs, blamed) in [
            (&["5\n", "0", &long, "False"][..], &[][..]),
            (&["odd", "", "odd\n", "\n"], &[]),
            (&[&long, &longer, &long, &longer], &[]),
            (&["1"], &[]),
            (&[&spaced], &[0]),
            (&["odd"], &[0]),
            (&["1", "1", "1", "1"], &[1, 3]),
            (&["", "", ""], &[1]),
            (&["odd", "odd"], &[1]),
            (&["1", "2", "3", "4"], &[1, 3]),
            (&["odd", "even", "odd", "other"], &[3]),
        ] {
            assert_eq!(faults(outputs).iter().map(|(index, _)| *index).collect::<Vec<_>>(), blamed, "{outputs:?}");
        }
    }

    #[test]
    fn an_answer_is_read_by_convention() {
        let topic = |answer: &&str| judge(&printed(""), &Data::of_text(answer)).choice.unwrap().topic;
        assert_eq!(["[0]", "{1: 2}", "'yes'", "'odd'", "-1"].each_ref().map(topic), ["truthy"; 5]);
        assert_eq!(["[]", "{}", "set()", "'no'", "''", "None", "0.0"].each_ref().map(topic), ["falsy"; 7]);
    }

    #[test]
    fn the_fewest_cases_are_blamed() {
        // Each letter is one case's output.
        for (truthy, falsy, blamed) in [
            ("qpp", "srr", &[0, 3][..]),
            // `p` is the commonest output in both classes, so one of them must give it up.
            ("pppppqq", "pppr", &[5, 6, 7, 8, 9]),
            ("pppqq", "pppppr", &[0, 1, 2, 10]),
        ] {
            let choices: Vec<_> = [("truthy", truthy), ("falsy", falsy)]
                .into_iter()
                .flat_map(|(topic, outputs)| {
                    outputs.chars().map(move |c| Choice { topic, value: c.to_string().into() })
                })
                .collect();
            let faults = reconcile(&choices.iter().map(|choice| ("a", choice)).collect::<Vec<_>>());
            assert_eq!(faults.iter().map(|(index, _)| *index).collect::<Vec<_>>(), blamed, "{truthy} {falsy}");
        }
    }

    #[test]
    fn a_fault_names_another_case() {
        assert_eq!(
            faults(&["1", "1"])[0].1,
            different(None, "expected a falsy output, but found `1`, which a gave for truthy")
        );
        let message = "expected a truthy output, but found `r`, whereas a gave `p` for truthy";
        assert_eq!(faults(&["p", "q", "r"])[0].1, Fault::new("inconsistent-output", None, message));
    }

    #[test]
    fn a_function_is_judged_by_its_language() {
        assert!(judge(&returned("[]"), &Data::of_text("true")).is_accepted());
        assert!(!judge(&returned("[]"), &Data::of_text("falsey")).is_accepted());
    }
}
