//! Texts that are no list of holes, though their numbers could be read in pairs as one.

use super::cells::{HEIGHT, WIDTH};
use super::holes::{TOKEN, is_lost_value, is_number};
use crate::text;

const EXAMPLE: &str = "`(1,2), (3,4)`";
/// Words that may stand in a list without being code.
const LABELS: [&str; 7] = ["x", "y", "xs", "ys", "hole", "holes", "and"];

/// Where such a text gives itself away, and what to tell its author.
pub fn find(input: &str) -> Option<(usize, String)> {
    let swapped = |offset| {
        (
            offset,
            format!("this is a drawing, not a list of holes such as {EXAMPLE}: are the input and the output swapped?"),
        )
    };
    find_drawing(input)
        .map(swapped)
        .or_else(|| find_named_columns(input))
        .or_else(|| find_prose(input))
        .or_else(|| find_columns(input))
}

/// Each token but the comments, with its offset.
fn tokens(input: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = TOKEN.find_iter(input.as_bytes()).map(|token| (token.start(), &input[token.range()]));
    all.filter(|(_, word)| !word.starts_with(['#', '/']))
}

/// As in `x = [4,0]` and then `y = [0,1]`.
fn find_named_columns(input: &str) -> Option<(usize, String)> {
    let mut numbers_since_x = None;
    for (offset, word) in tokens(input) {
        match word {
            "x" | "X" | "xs" | "Xs" => numbers_since_x = Some(0),
            "y" | "Y" | "ys" | "Ys" if numbers_since_x.take() > Some(1) => {
                return Some((
                    offset,
                    format!(
                        "this is a list of ys beside a list of xs: write each hole as x and then y, as in {EXAMPLE}"
                    ),
                ));
            }
            _ => numbers_since_x = numbers_since_x.map(|count| count + usize::from(is_number(word.as_bytes()))),
        }
    }
    None
}

/// Just two equal runs of numbers, in brackets or on lines, that are too long to be holes.
fn find_columns(input: &str) -> Option<(usize, String)> {
    // Each run's start and length.
    let (mut runs, mut end, mut separator) = (Vec::<(usize, usize)>::new(), 0, None);
    for (offset, word) in tokens(input).filter(|(_, word)| is_number(word.as_bytes())) {
        let gap = &input[std::mem::replace(&mut end, offset + word.len())..offset];
        match runs.last_mut().filter(|_| !gap.contains(['\n', ')', ']', '}'])) {
            // Unlike separators, as in `1,2 3,4`, show the pairs.
            Some(_) if *separator.get_or_insert(gap.trim()) != gap.trim() => return None,
            Some((_, length)) => *length += 1,
            None => runs.push((offset, 1)),
        }
    }
    let [(offset, length), (_, other)] = runs[..] else { return None };
    let cause = format!(
        "two lists of {length} numbers may be the xs and the ys: write each hole as x and then y, as in {EXAMPLE}"
    );
    (length == other && length > 2 && length % 2 == 0).then_some((offset, cause))
}

/// A word that is neither a label nor part of the code around a list.
fn find_prose(input: &str) -> Option<(usize, String)> {
    let has_list = tokens(input).any(|(_, word)| !word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_'));
    let mut suspect = None;
    for (offset, word) in tokens(input) {
        let (before, after) =
            (input[..offset].trim_end_matches(' '), input[offset + word.len()..].trim_start_matches(' '));
        let is_label = LABELS.iter().any(|label| word.eq_ignore_ascii_case(label)) || is_lost_value(word);
        let is_type = word
            .strip_prefix(['i', 'u'])
            .is_some_and(|rest| rest == "size" || rest == "nt" || rest.parse::<u8>().is_ok());
        let is_numbered_axis = word.starts_with(['x', 'X', 'y', 'Y']) && word.contains(|c: char| c.is_ascii_digit());
        if is_number(word.as_bytes()) && suspect.is_some() {
            break;
        } else if is_number(word.as_bytes()) || word.starts_with([')', ']', '}']) || is_numbered_axis {
        } else if has_list && after.starts_with(['=', ':', '(', '[', '{', '!', '<', '>', '.', '"', '\'']) {
            // It ends a declaration, such as `let holes =`, and so accounts for the words before it.
            suspect = None;
        } else if !(is_label || is_type || has_list && before.ends_with(['<', ':', '.'])) {
            suspect = suspect.or(Some((offset, word)));
        }
    }
    let (offset, word) = suspect?;
    Some((
        offset,
        format!("{} is no part of a list of holes such as {EXAMPLE}: put `#` before a comment", text::quote(word)),
    ))
}

/// A grid has no numbers, so it would otherwise pass for a board without holes.
fn find_drawing(input: &str) -> Option<usize> {
    let is_grid_row = |line: &str| {
        let is_cell = |c: char| !c.is_whitespace() && !c.is_ascii_lowercase() && !"()[]{},;".contains(c);
        line.chars().count() == WIDTH && line.chars().all(is_cell)
    };
    let has_numbers = input.contains(|c: char| c.is_ascii_digit());
    let is_prose = |line: &str| line.contains(|c: char| c.is_ascii_lowercase());
    let is_drawn = |line: &&str| {
        let line = line.trim_end();
        is_grid_row(line)
            || (!has_numbers && !is_prose(line) && line.contains(['X', '#', '@', '*']) && !line.contains('Y'))
    };
    let first = input.lines().find(is_drawn)?;
    let is_drawing = !has_numbers || input.lines().filter(is_drawn).count() >= HEIGHT / 2;
    is_drawing.then(|| first.as_ptr().addr() - input.as_ptr().addr())
}
