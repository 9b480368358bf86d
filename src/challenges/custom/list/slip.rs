//! Finds a side that was meant as a literal but is none, so that it is not silently taken for text.

use std::borrow::Cow;

use super::arrow;
use crate::model::literal::Parser;
use crate::model::value::Value;
use crate::text;

const MINUS_SIGNS: [char; 2] = ['−', '–'];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Number,
    Constant,
    Text,
    Collection,
}

struct Slip {
    /// What the side starts with, once it is mended.
    kind: Kind,
    /// The literal, where only one can have been meant.
    mended: Option<String>,
    cure: &'static str,
}

/// Reads all the inputs, or all the answers. Each comes with the other side of its line.
/// An error holds the index of the side that is refused.
pub fn mend<'a>(sides: &[(&'a str, &str)], are_answers: bool) -> Result<Vec<Cow<'a, str>>, (usize, String)> {
    let (mut literals, mut slips, mut texts) = (Vec::new(), Vec::new(), 0);
    for (index, &(side, other)) in sides.iter().enumerate().filter(|(_, (side, _))| !side.is_empty()) {
        if arrow::is_literal(side) {
            literals.push(side);
        } else if let Some(slip) = slip(side, other, are_answers) {
            slips.push((index, slip));
        } else {
            texts += 1;
        }
    }
    let mut read: Vec<_> = sides.iter().map(|&(side, _)| Cow::Borrowed(side)).collect();
    // Where free text is as common as literals, those are likely to be text too.
    if slips.is_empty() || texts >= literals.len() {
        return Ok(read);
    }
    let mut kinds: Vec<Kind> = literals.into_iter().filter_map(kind).collect();
    kinds.sort_unstable_by_key(|&kind| kind as u8);
    kinds.dedup();
    for (index, Slip { mended, cure, .. }) in slips.into_iter().filter(|(_, slip)| kinds.contains(&slip.kind)) {
        let Some(mended) = mended.filter(|_| texts == 0) else {
            let side = text::quote(sides[index].0);
            let cause = format!(
                "{side} is almost a literal like those on other lines; {cure}, or put quotes round it if it is text"
            );
            return Err((index, cause));
        };
        read[index] = mended.into();
    }
    Ok(read)
}

fn kind(side: &str) -> Option<Kind> {
    Some(match Parser::new(side).value().ok()? {
        Value::Int(_) | Value::BigInt(_) | Value::Float(_) => Kind::Number,
        Value::Null | Value::Bool(_) => Kind::Constant,
        Value::Text(_) | Value::Bytes(_) => Kind::Text,
        Value::List(_) | Value::Tuple(_) | Value::Set(_) | Value::Map(_) => Kind::Collection,
    })
}

fn slip(side: &str, other: &str, is_answer: bool) -> Option<Slip> {
    let refused = |kind, cure| Some(Slip { kind, mended: None, cure });
    let signed = with_plain_minus(side);
    let (literals, rest) = signed.split_at(arrow::literals_end(&signed));
    // Brackets with nothing in them are the stuff of challenges about brackets.
    let has_content = literals.contains(char::is_alphanumeric);
    let is_remark = rest.starts_with(char::is_whitespace);
    match (kind(literals), rest.trim()) {
        // Beside a plain minus sign, the typeset one may be the point of the challenge.
        (Some(kind), "") => {
            let mended = (!other.contains('-')).then(|| literals.into());
            Some(Slip { kind, mended, cure: "write its minus sign as `-`" })
        }
        // A program gets its input as it is written, so a comma there may be meant.
        (Some(kind), ",") if has_content || is_answer => {
            let mended = (is_answer && signed == side && !other.ends_with(',')).then(|| literals.into());
            Some(Slip { kind, mended, cure: "remove the comma at its end" })
        }
        (Some(kind), ";" | ".") if has_content => refused(kind, "remove the mark at its end"),
        (Some(kind), rest) if is_remark && (has_content || is_answer) && rest.contains(char::is_alphanumeric) => {
            let is_aside = rest.starts_with('(') && rest.ends_with(')');
            let cure = if is_answer {
                "start a remark with `#`"
            } else {
                "part arguments with commas and move a remark to the line's end after `#`"
            };
            refused(kind, cure).filter(|_| is_aside || matches!(kind, Kind::Text | Kind::Collection))
        }
        _ if is_curly_quoted(side) => refused(Kind::Text, "use straight quotes"),
        _ if is_broken_list(&signed, other) => {
            refused(Kind::Collection, "put one comma between its items and match its brackets")
        }
        _ => None,
    }
}

/// Leaves alone what is in quotes, and a dash that follows a number.
fn with_plain_minus(side: &str) -> String {
    let (mut quote, mut is_escaped, mut last) = (None, false, ' ');
    let plain = |c: char| {
        let is_sign = quote.is_none() && MINUS_SIGNS.contains(&c) && !last.is_ascii_digit();
        match quote {
            None if matches!(c, '"' | '\'') => quote = Some(c),
            Some(open) if c == open && !is_escaped => quote = None,
            _ => {}
        }
        (is_escaped, last) = (c == '\\' && !is_escaped, c);
        if is_sign { '-' } else { c }
    };
    side.chars().map(plain).collect()
}

fn is_curly_quoted(side: &str) -> bool {
    side.starts_with(['“', '‘']) && side.ends_with(['”', '’'])
}

/// Brackets round nothing but scalars, with wrong marks between those or with one bracket too few or too many.
fn is_broken_list(side: &str, other: &str) -> bool {
    let is_mark = |c: char| c.is_whitespace() || "[](){},;…".contains(c);
    let is_scalar = |word: &str| arrow::is_literal(word) || word.chars().all(|c| c.is_ascii_digit() || c == '.');
    let is_balanced = side.matches(['[', '(', '{']).count() == side.matches([']', ')', '}']).count();
    // A challenge that asks whether brackets match has such inputs on purpose.
    let is_denied = ["false", "falsy", "falsey", "no", "0"].iter().any(|word| other.eq_ignore_ascii_case(word));
    side.starts_with(['[', '(', '{'])
        && side.contains(char::is_alphanumeric)
        && side.split(is_mark).all(is_scalar)
        && if is_balanced {
            side.contains(|c: char| c.is_whitespace() || c == ',' || c == ';')
        } else {
            side.contains(',') && !is_denied
        }
}
