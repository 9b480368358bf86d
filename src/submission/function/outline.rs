//! A source's top level, in which patterns can find definitions without a parser for the language.

use regex::bytes::{Regex, RegexBuilder};

/// Compiles one of our own patterns, which match bytes.
pub fn pattern(text: &str) -> Regex {
    RegexBuilder::new(text).unicode(false).build().expect("the built-in patterns are valid")
}

/// The code, byte for byte, with spaces for comments and for what is inside brackets, and quotes for strings.
/// `comment` and `string` are patterns.
pub fn outline(code: &[u8], comment: &str, string: &str) -> Vec<u8> {
    let mut outline = code.to_vec();
    for found in pattern(&format!("(?<comment>{comment})|{string}")).captures_iter(code) {
        outline[found.get_match().range()].fill(if found.name("comment").is_some() { b' ' } else { b'"' });
    }
    let mut depth = 0_usize;
    for byte in &mut outline {
        depth = depth.saturating_sub(b")]}".contains(byte).into());
        let is_nested = depth > 0;
        depth += usize::from(b"([{".contains(byte));
        if is_nested {
            *byte = b' ';
        }
    }
    outline
}

/// The function that is meant when none is named: `f`, or else the only one.
pub fn default_name<'a>(defined: &[&'a [u8]]) -> Option<&'a [u8]> {
    let only = defined.first().filter(|first| defined.iter().all(|name| name == *first));
    defined.iter().find(|name| **name == b"f").or(only).copied()
}
