//! Compares an output with a stored answer, as code.golf does.

use crate::challenge::fault::{Fault, Place};
use crate::text;

/// Without the whitespace that ends each line, or the blank lines at the end.
pub fn trimmed(text: &str) -> String {
    text::trim_line_ends(text, |c| c.is_ascii_whitespace() || c == '\x0b')
}

pub fn first_difference(output: &str, answer: &str) -> Option<Fault> {
    let (found, wanted) = (trimmed(output), trimmed(answer));
    if found == wanted {
        return None;
    }
    if found.is_empty() {
        return Some(Fault::empty_output());
    }
    let offset = found.floor_char_boundary(found.bytes().zip(wanted.bytes()).take_while(|(a, b)| a == b).count());
    let describe = |text: &str| match text[offset..].split_terminator('\n').next() {
        None => "the end of the output".into(),
        Some("") => "the end of the line".into(),
        Some(rest) => text::quote(rest),
    };
    let message = format!("expected {}, but found {}", describe(&wanted), describe(&found));
    Some(Fault::new("different-output", Place::of_offset(&found, offset), message))
}
