//! Compares lines as code.golf does: blanks that end a line or the output do not count.

use super::words::{self, Contrast, END_OF_OUTPUT};
use super::{EXPECTED, number};
use crate::model::case::Comparison;
use crate::model::fault::Fault;

pub fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    words::trim_end(text).split_inclusive(|&byte| byte == b'\n').map(words::trim_end)
}

pub fn fault(found: &[u8], wanted: &[u8], tolerance: Option<f64>) -> Option<Fault> {
    let body = words::trim_end(found);
    if body == words::trim_end(wanted) {
        return None;
    }
    if body.is_empty() {
        return Some(Fault::empty_output());
    }
    let after_last_line = memchr::memchr(b'\n', &found[body.len()..]).map_or(0, |newline| newline + 1);
    let end = &found[body.len() + after_last_line..][..0];
    let (mut found_lines, mut wanted_lines) = (split(found), split(wanted));
    loop {
        let contrast = match (found_lines.next(), wanted_lines.next()) {
            (None, None) => return None,
            (None, Some(line)) => Contrast::new([end, line], [0, 0], [END_OF_OUTPUT, "a blank line"]),
            (Some(line), None) => Contrast::new([line, &[]], [0, 0], ["a blank line", END_OF_OUTPUT]),
            (Some(found), Some(wanted)) => match number::first_difference(found, wanted, tolerance) {
                Some(offsets) => Contrast::new([found, wanted], offsets, ["the end of the line"; 2]),
                None => continue,
            },
        };
        return Some(contrast.fault(found));
    }
}

pub fn comparison(found: &[u8], wanted: &[u8]) -> Comparison {
    Comparison::Lines { found: joined(split(found)), wanted: joined(split(wanted)), title: EXPECTED }
}

pub fn joined(lines: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    lines.into_iter().map(|line| words::shown(line.as_ref()) + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::super::tests::message;
    use super::*;
    use crate::model::fault::Place;

    #[test]
    fn only_blanks_at_the_ends_of_lines_are_ignored() {
        assert_eq!(fault(b"a \r\n\nb\t\x0b\n\n", b"a\n\nb", None), None);
        for (found, wanted, said) in [
            (&b" a"[..], &b"a"[..], "expected `a`, but found ` a`"),
            (b"\xef\xbb\xbfa", b"a", r"expected `a`, but found `\u{feff}a`"),
            (b"\xff", b"\xfe", r"expected `\xfe`, but found `\xff`"),
            (b"a\n", b"a\nb", "expected `b`, but found the end of the output"),
            (b"a\n\nb", b"a", "expected the end of the output, but found a blank line"),
            (b"a", b"a b", "expected ` b`, but found the end of the line"),
            (b" \n", b"a", "the output is empty"),
        ] {
            assert_eq!(message(fault(found, wanted, None)), said);
        }
    }

    #[test]
    fn a_difference_is_a_whole_word() {
        let found = fault(b"a  \nx 1.0\n", b"a\nx 1.000000\n", None).unwrap();
        assert_eq!(found.message, "expected `1.000000`, but found `1.0`");
        assert_eq!(found.place, Some(Place::at(2, 3).wide(3)));
    }

    #[test]
    fn a_missing_line_is_placed_after_the_last() {
        assert_eq!(fault(b"ab\n", b"ab\nc", None).unwrap().place, Some(Place::at(2, 1)));
    }
}
