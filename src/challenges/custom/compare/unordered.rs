//! Compares a list's items, or else lines or words, in any order. Repeats count.

use super::pairing::{self, Key, Stray};
use super::{different, lines, meaning, number, values, words};
use crate::model::case::{Comparison, Data, Output};
use crate::model::fault::Fault;
use crate::model::value::Value;

pub fn fault(output: &Output, answer: &Data, tolerance: Option<f64>) -> Option<Fault> {
    if values::spells_answer(output, answer, tolerance) {
        return None;
    }
    let wanted = match values::read_answer(answer) {
        Some(wanted) => {
            let fault = values::fault_against(output, &wanted, |found, wanted| {
                match meaning::members(found).zip(meaning::members(wanted)) {
                    Some((found, wanted)) => meaning::in_any_order(found, wanted, tolerance),
                    None => meaning::difference(found, wanted, tolerance),
                }
            })?;
            let Some(text) = meaning::string(&wanted) else { return Some(fault) };
            text.to_vec().into()
        }
        None => answer.bytes(),
    };
    let found = output.bytes();
    let (noun, [found, wanted]) = pieces(&found, &wanted);
    let is_same = |a: usize, b: usize| number::first_difference(found[a], wanted[b], tolerance).is_none();
    let stray = if tolerance.is_some() {
        let [found, wanted] = [&found, &wanted].map(|pieces| pieces.iter().copied().map(Key::of_text));
        pairing::first_stray(found, wanted, true, is_same)
    } else {
        pairing::first_stray(&found, &wanted, false, is_same)
    };
    let name = |piece: &[u8]| {
        if piece.is_empty() { "a blank line".into() } else { format!("the {noun} {}", words::quote(piece)) }
    };
    Some(match stray? {
        _ if found.is_empty() => Fault::empty_output(),
        Stray::Extra(index) => different(None, format!("{} is one too many", name(found[index]))),
        Stray::Missing(index) => different(None, format!("{} is missing", name(wanted[index]))),
    })
}

/// Lines, or words if the answer has only one line.
fn pieces<'a>(found: &'a [u8], wanted: &'a [u8]) -> (&'static str, [Vec<&'a [u8]>; 2]) {
    match lines::split(wanted).nth(1) {
        Some(_) => ("line", [found, wanted].map(|text| lines::split(text).collect())),
        None => ("word", [found, wanted].map(|text| words::split(text).collect())),
    }
}

/// Both sides sorted, with one item on each line.
pub fn comparison(output: &Output, answer: &Data) -> Option<Comparison> {
    let literal = values::read_answer(answer);
    let [found, wanted] = if let Some(wanted) = literal.as_deref().filter(|wanted| meaning::string(wanted).is_none()) {
        let found = values::read_output(output, wanted)?;
        let sorted = |items: &[Value]| {
            let order = pairing::sorted(items.iter().map(|item| Key::of(item, None)));
            lines::joined(order.iter().map(|(_, index)| items[*index].to_string()))
        };
        [meaning::members(&found)?, meaning::members(wanted)?].map(sorted)
    } else {
        let wanted = literal.map_or_else(|| answer.bytes(), |text| text.printed().into());
        pieces(&output.bytes(), &wanted).1.map(|mut pieces| {
            pieces.sort_unstable();
            lines::joined(pieces)
        })
    };
    Some(Comparison::Lines { found, wanted, title: "the expected output, both sorted" })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::tests::{json, message, printed, returned};
    use super::*;

    #[test]
    fn only_the_outer_order_is_free() {
        for (output, answer, said) in [
            (returned("{2, 1.0}"), "[1, 2]", "right"),
            (printed("2\n1\n"), "[1, 2]", "right"),
            (returned("[[2, 1]]"), "[[1, 2]]", "the item `[1, 2]` is missing"),
            (printed("c\na b\n"), "a b\nc", "right"),
            (printed("b a\nc\n"), "a b\nc", "the line `a b` is missing"),
            (returned("['b', 'a']"), "a b", "right"),
            (printed("b a a"), "a b", "the word `a` is one too many"),
            (returned(r"[b'\xff', b'\xfe']"), r"[b'\xfe', b'\xff']", "right"),
            (returned("[{'b': 2, 'a': 1}, {'a': 2}]"), "[{'a': 2}, {'a': 1, 'b': 2}]", "right"),
            (returned("[{'a': [2, 1]}, {'a': [1, 3]}]"), "[{'a': {1, 2}}, {'a': {1, 3}}]", "right"),
            (returned("[[], [[2, 1]], [[1, 3]]]"), "[[], [{1, 2}], [{1, 3}]]", "right"),
            (returned("[(1, 2), {1, 2}]"), "[{1, 2}, (1, 2)]", "right"),
            (printed("\n"), "a b", "the output is empty"),
        ] {
            assert_eq!(message(fault(&output, &Data::of_text(answer), None)), said);
        }
    }

    #[test]
    fn a_partner_is_found_however_far_it_has_moved() {
        let reversed: Vec<_> = (1..200).rev().map(|n| format!("[{n}, -{n}]")).collect();
        for spell in [|n| format!("({n}, -{n})"), |n| format!("{{-{n}, {n}}}")] {
            let answer = (1..200).map(spell).collect::<Vec<_>>().join(",");
            assert_eq!(fault(&returned(&format!("[{}]", reversed.join(","))), &Data::of_text(&answer), None), None);
        }
    }

    #[test]
    fn nearly_equal_items_are_paired() {
        assert_eq!(fault(&returned("[[1.001, 3], [1, 5]]"), &json("[[1, 3], [1, 5]]"), Some(0.01)), None);
        assert_eq!(fault(&printed("9.999 2"), &Data::of_text("2 10"), Some(0.01)), None);
    }

    #[test]
    fn both_sides_are_shown_sorted() {
        let Some(Comparison::Lines { found, wanted, .. }) = comparison(&returned("[10, 9]"), &json("[2, 1]")) else {
            panic!("there are no lines to show");
        };
        assert_eq!([found, wanted], ["9\n10\n", "1\n2\n"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_agrees_with_sorting(mut lists in prop::array::uniform2(prop::collection::vec(-1..2, 0..4))) {
            let found = fault(&returned(&format!("{:?}", lists[0])), &json(&format!("{:?}", lists[1])), None);
            lists.iter_mut().for_each(|list| list.sort_unstable());
            prop_assert_eq!(found.is_none(), lists[0] == lists[1]);
        }
    }
}
