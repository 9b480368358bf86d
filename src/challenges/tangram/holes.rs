//! Reads a list of holes in any usual syntax.

use std::cell::LazyCell;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::cells::{HEIGHT, WIDTH};
use super::lookalikes;
use crate::error::{Error, Result};
use crate::model::fault::Place;
use crate::text;

/// Holes in the order given, each once.
pub type Holes = Vec<(usize, usize)>;

/// A comment, a word (which may hold digits, as `i32` does), a number, or a closing bracket.
pub(super) static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    RegexBuilder::new(r"(?m)(?:#|//).*|_*[A-Za-z]\w*|\.?\d(?:[eE][-+]|[\w.])*|[\])}]")
        .unicode(false)
        .build()
        .expect("the pattern is valid")
});

pub fn parse(input: &str) -> Result<Holes> {
    let error_at = |offset, cause: String| Error::bad_input(Some(Place::of_offset(input, offset)), cause);
    if let Some((offset, c)) = input.char_indices().find(|&(_, c)| c.is_control() && !c.is_whitespace()) {
        let cause =
            format!("found {}: a list of holes is text, in UTF-8 or with a byte-order mark", text::quote_char(c));
        return Err(error_at(offset, cause));
    }
    if let Some((offset, c)) = input.char_indices().find(|&(_, c)| c.is_numeric() && !c.is_ascii()) {
        return Err(error_at(
            offset,
            format!("found {}: write coordinates with the digits 0 to 9", text::quote_char(c)),
        ));
    }
    if let Some((offset, cause)) = lookalikes::find(input) {
        return Err(error_at(offset, cause));
    }

    let is_a_hole_a_line = LazyCell::new(|| input.lines().map(count_numbers).max() == Some(2));
    let mut holes = Holes::new();
    let mut pending_x: Option<(usize, usize)> = None;
    let mut x_was_named = false;
    for token in TOKEN.find_iter(input.as_bytes()) {
        let (offset, word) = (token.start(), &input[token.range()]);
        match word {
            "x" | "X" => x_was_named = true,
            "y" | "Y" if !std::mem::take(&mut x_was_named) => {
                return Err(error_at(offset, "y is named before x, but each hole is x and then y".into()));
            }
            ")" | "]" | "}" if pending_x.is_some() => break,
            _ if is_number(word.as_bytes()) => {
                let (axis, size) = if pending_x.is_some() { ("y", HEIGHT) } else { ("x", WIDTH) };
                let value = coordinate(&input[..offset], word, axis, size).map_err(|cause| error_at(offset, cause))?;
                if let Some((_, x_offset)) = pending_x {
                    // In a list of a hole a line, a lost number would shift every hole after it.
                    if input[x_offset..offset].contains('\n') && *is_a_hole_a_line {
                        break;
                    }
                }
                match pending_x.take() {
                    Some((x, _)) if holes.contains(&(x, value)) => {}
                    Some((x, _)) => holes.push((x, value)),
                    None => pending_x = Some((value, offset)),
                }
            }
            _ if word.contains(|c: char| c.is_ascii_digit()) && word.starts_with(['x', 'X', 'y', 'Y']) => {
                return Err(error_at(offset, format!("{} is unclear: set each number apart", text::quote(word))));
            }
            _ if is_lost_value(word) && input.contains(|c: char| c.is_ascii_digit()) => {
                return Err(error_at(offset, format!("{} is not a number", text::quote(word))));
            }
            _ => {}
        }
    }
    match pending_x {
        Some((x, offset)) => {
            Err(error_at(offset, format!("x = {x} has no y: each hole takes two numbers, but here their count is odd")))
        }
        None => Ok(holes),
    }
}

pub(super) fn is_number(token: &[u8]) -> bool {
    matches!(token[0], b'0'..=b'9' | b'.')
}

fn count_numbers(line: &str) -> usize {
    TOKEN.find_iter(line.as_bytes()).filter(|token| is_number(token.as_bytes())).count()
}

pub(super) fn is_lost_value(word: &str) -> bool {
    ["nan", "inf", "infinity", "null", "none", "na"].iter().any(|lost| word.eq_ignore_ascii_case(lost))
}

fn coordinate(before: &str, word: &str, axis: &str, size: usize) -> Result<usize, String> {
    let shown = text::excerpt(word, 20);
    let is_negative = before
        .strip_suffix(['-', '−', '–', '¯', '_'])
        .is_some_and(|rest| !rest.ends_with(|c: char| c.is_ascii_digit()));
    let value: f64 = word.parse().map_err(|_| format!("{} is not a number", text::quote(word)))?;
    if is_negative {
        Err(format!("{axis} = -{shown} is negative: {axis} goes from 0 to {}", size - 1))
    } else if value >= size as f64 {
        Err(format!("{axis} = {shown} is off the board: each hole is x then y, and {axis} goes from 0 to {}", size - 1))
    } else if value.fract() != 0.0 {
        Err(format!("{axis} = {shown} is fractional: coordinates are whole numbers"))
    } else {
        Ok(value as usize)
    }
}
