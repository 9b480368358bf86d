//! Words: how they are compared, and how a difference is quoted in whole ones.

use super::{different, number};
use crate::model::fault::{Fault, Place};
use crate::text;

pub const END_OF_OUTPUT: &str = "the end of the output";
/// A quotation starts at most this many bytes before the difference, so that it is not cut off.
const LONGEST_LEAD: usize = 30;

pub fn is_blank(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b'\x0b'
}

pub fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|byte| !is_blank(byte)).map_or(0, |last| last + 1)]
}

pub fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// Text with each malformed byte spelled out, as `\xff`.
pub fn shown(bytes: &[u8]) -> String {
    let mut shown = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        shown.push_str(chunk.valid());
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

pub fn quote(bytes: &[u8]) -> String {
    text::quote(&shown(bytes))
}

/// The rule of `tokens`.
pub fn fault(found: &[u8], wanted: &[u8], tolerance: Option<f64>) -> Option<Fault> {
    let end = &found[trim_end(found).len()..][..0];
    let (mut found_words, mut wanted_words) = (split(found), split(wanted));
    loop {
        let words = match (found_words.next(), wanted_words.next()) {
            (None, None) => return None,
            (None, _) if trim_end(found).is_empty() => return Some(Fault::empty_output()),
            (found_word, wanted_word) => [found_word.unwrap_or(end), wanted_word.unwrap_or_default()],
        };
        if let Some(offsets) = number::first_difference(words[0], words[1], tolerance) {
            return Some(Contrast::new(words, offsets, [END_OF_OUTPUT; 2]).fault(found));
        }
    }
}

/// What two texts hold where they first differ.
pub struct Contrast<'a> {
    /// The part of the found text that is quoted.
    found: &'a [u8],
    pub message: String,
}

impl<'a> Contrast<'a> {
    /// Each pair has the found side first. `ends` says what to call the end of each text.
    pub fn new(texts: [&'a [u8]; 2], offsets: [usize; 2], ends: [&str; 2]) -> Self {
        let is_in_word = (0..2).any(|side| texts[side].get(offsets[side]).is_some_and(|byte| !is_blank(byte)));
        let [(found, found_name), (_, wanted_name)] = [0, 1].map(|side| {
            let (text, offset) = (texts[side], offsets[side]);
            let lead = text[..offset].iter().rev().take_while(|byte| is_in_word && !is_blank(byte)).count();
            let is_cut = lead > LONGEST_LEAD;
            let mut start = offset - if is_cut { LONGEST_LEAD / 2 } else { lead };
            while is_cut && start > offset - LONGEST_LEAD && text[start] & 0xc0 == 0x80 {
                start -= 1;
            }
            let gap = text[start..].iter().take_while(|byte| is_blank(byte)).count();
            let length = gap + text[start + gap..].iter().take_while(|byte| !is_blank(byte)).count();
            let word = &text[start..start + length];
            let name = match word {
                [] => ends[side].into(),
                b"\n" => "a line break".into(),
                _ if is_cut => text::quote(&format!("…{}", shown(word))),
                _ => quote(word),
            };
            (word, name)
        });
        Self { found, message: format!("expected {wanted_name}, but found {found_name}") }
    }

    /// The found text must be a slice of `output`.
    pub fn fault(self, output: &[u8]) -> Fault {
        let before = shown(&output[..self.found.as_ptr().addr() - output.as_ptr().addr()]);
        let width = shown(self.found).chars().take_while(|&c| c != '\n').count();
        different(Place::of_offset(&before, before.len()).wide(width), self.message)
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::message;
    use super::*;

    #[test]
    fn only_the_words_count() {
        assert_eq!(fault(b" 1\t2\n\n3", b"1 2 3\n", None), None);
        assert_eq!(fault(b"1\n2 4", b"1 2 3", None).unwrap().place, Some(Place::at(2, 3)));
        assert_eq!(message(fault(b"\n", b"1", None)), "the output is empty");
        assert_eq!(message(fault(b"1", b"1 2", None)), "expected `2`, but found the end of the output");
        assert_eq!(message(fault(b"1 2", b"1", None)), "expected the end of the output, but found `2`");
    }

    #[test]
    fn a_long_word_is_quoted_where_it_differs() {
        let [found, wanted] = ["1", "2"].map(|last| "é".repeat(50) + last);
        assert_eq!(
            message(fault(found.as_bytes(), wanted.as_bytes(), None)),
            "expected `…éééééééé2`, but found `…éééééééé1`"
        );
    }
}
