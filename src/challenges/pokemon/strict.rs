//! The statement's exact format: `Steel/Fairy -> 11/2 = 5.5`, one row a line.

use super::chart::Type;
use crate::model::fault::{Fault, Place};
use crate::text;

/// The fault of the first line that departs from that format.
pub fn fault(output: &str) -> Option<Fault> {
    output.lines().enumerate().find_map(|(index, line)| {
        let cause = departure(line)?;
        let message = format!("with --strict, {cause}, as in `Steel/Fairy -> 11/2 = 5.5`; found {}", text::quote(line));
        Some(Fault::new("strict-format", Place::at(index + 1, 1).wide(line.chars().count()), message))
    })
}

fn departure(line: &str) -> Option<&'static str> {
    let parts = line.split_once(" -> ").and_then(|(names, rest)| Some((names, rest.split_once(" = ")?)));
    let Some((names, (counts, ratio))) = parts else {
        return Some("each line is one row with ` -> ` and ` = `");
    };
    let is_full = |name: &str| name == "Fly" || Type::all().any(|kind| kind.name() == name);
    let is_digits = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_whole = |digits: &str| is_digits(digits) && (digits == "0" || !digits.starts_with('0'));
    let (whole, decimals) = ratio.split_once('.').unwrap_or((ratio, "0"));
    if !names.splitn(2, '/').all(is_full) {
        Some("names are capitalised, in full and joined by `/`")
    } else if names.split_once('/').is_some_and(|(first, second)| Type::named(first) == Type::named(second)) {
        Some("a single type is named once")
    } else if !counts.split_once('/').is_some_and(|(r, w)| is_whole(r) && is_whole(w)) {
        Some("the counts are whole numbers joined by `/`")
    } else if !is_whole(whole) || !is_digits(decimals) {
        Some("the ratio is a plain decimal, with a digit before any point, that ends the line")
    } else {
        None
    }
}
