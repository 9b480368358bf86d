//! A submission may put (0,0) in either left corner, but in the same one on every board.

use super::marks::Origin;
use crate::model::fault::Fault;
use crate::model::judgement::Choice;
use crate::text;

pub fn choice(origin: Origin) -> Choice {
    Choice { topic: "origin", value: origin.name().into() }
}

pub fn origin_of(choice: &Choice) -> Option<&'static str> {
    [Origin::TopLeft, Origin::BottomLeft].map(Origin::name).into_iter().find(|name| **name == *choice.value)
}

/// The outputs whose origin differs from that of most, or on a tie from that of the first.
pub fn odd_ones(choices: &[(&str, &Choice)]) -> Vec<(usize, Fault)> {
    let Some(&first) = choices.first() else { return Vec::new() };
    let others: Vec<_> = choices.iter().filter(|(_, choice)| *choice != first.1).collect();
    let (example, usual) = if others.len() * 2 > choices.len() { *others[0] } else { first };
    let fault = |odd: &Choice| {
        let (odd, example, usual) = (&odd.value, text::visible(example), &usual.value);
        let message =
            format!("here (0,0) is the {odd} cell, but in {example} it is the {usual}: keep one origin on every board");
        Fault::new("mixed-origin", None, message)
    };
    let odd = choices.iter().enumerate().filter(|(_, (_, choice))| *choice != usual);
    odd.map(|(position, (_, choice))| (position, fault(choice))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rarer_origin_is_the_wrong_one_and_on_a_tie_the_later() {
        let (top, bottom) = (choice(Origin::TopLeft), choice(Origin::BottomLeft));
        let choices = [("a", &bottom), ("b", &top), ("c", &top), ("d", &bottom), ("e", &top)];
        let positions = |choices| odd_ones(choices).into_iter().map(|(position, _)| position).collect::<Vec<_>>();
        assert_eq!(
            (positions(&choices), positions(&choices[..4]), positions(&choices[1..3])),
            (vec![0, 3], vec![1, 2], vec![])
        );
        assert!(odd_ones(&choices)[0].1.message.contains("in b it is the top-left"));
    }
}
