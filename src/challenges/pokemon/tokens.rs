//! Splits a table into names and numbers, whatever its punctuation.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::chart::Type;
use crate::model::fault::{Fault, Place};
use crate::text;

/// Several times what a right table holds, which bounds the work on junk.
const MOST_TOKENS: usize = 5_000;
const MOST_STRAY_WORDS: usize = 1_000;

/// A word, a number, a run of dots (not a decimal point), or a character outside printable ASCII.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    RegexBuilder::new(
        r"[A-Za-z]+|(?:[0-9]+\.?[0-9]*|\.[0-9]+)[eE][-+]?[0-9]+|[0-9]*\.?[0-9]+|\.\.+|[^\t\n -~][\x80-\xbf]*",
    )
    .unicode(false)
    .build()
    .expect("the pattern is valid")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `None` is a misspelt name, which keeps its row in shape.
    Name(Option<Type>),
    Number,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
    pub place: Place,
    /// Stray text touches it, so any fault of its row may be an echo.
    pub doubtful: bool,
}

impl Token {
    pub fn is_name(&self) -> bool {
        self.kind != Kind::Number
    }
}

pub struct Tokens {
    pub tokens: Vec<Token>,
    pub stray: Vec<Fault>,
}

pub fn scan(output: &str) -> Tokens {
    let mut scanned = Tokens { tokens: Vec::with_capacity(MOST_TOKENS + 2), stray: Vec::new() };
    let mut cursor = Cursor { output, offset: 0, place: Place::at(1, 1) };
    let mut stray_words = 0;
    let mut last_stray_line = 0;
    for found in TOKEN.find_iter(output.as_bytes()) {
        let (span, word) = (found.range(), &output[found.range()]);
        let Some(parts) = classify(word) else {
            let place = cursor.place_of(&span);
            if let Some(before) = scanned.tokens.last_mut().filter(|token| token.place.line == place.line) {
                before.doubtful = true;
            }
            if std::mem::replace(&mut last_stray_line, place.line) != place.line {
                let whole_word =
                    output[span.start..].split(|c: char| c.is_ascii_punctuation() || " \n".contains(c)).next();
                let message =
                    format!("{} is neither a type name nor a number", text::quote(whole_word.unwrap_or(word)));
                scanned.stray.push(Fault::new("stray-text", place, message));
            }
            stray_words += 1;
            if stray_words == MOST_STRAY_WORDS {
                break;
            }
            continue;
        };
        for (kind, part) in parts {
            let span = span.start + part.start..span.start + part.end;
            let place = cursor.place_of(&span);
            if kind == Kind::Name(None) {
                let message = format!(
                    "{} names no type: write a name in full, or its first three letters or more",
                    text::quote(word)
                );
                scanned.stray.push(Fault::new("unknown-type", place, message));
            }
            scanned.tokens.push(Token { kind, span, place, doubtful: last_stray_line == place.line });
        }
        if let Some(cut_short) = scanned.tokens.get_mut(MOST_TOKENS) {
            cut_short.doubtful = true;
            let message = "the output goes on far past the 171 rows of a table, and is not read beyond here";
            scanned.stray.push(Fault::new("too-long", cursor.place, message));
            break;
        }
    }
    scanned
}

/// The tokens in a match (none for punctuation), or `None` for stray text.
fn classify(word: &str) -> Option<Vec<(Kind, Range<usize>)>> {
    let whole = |kind| Some(vec![(kind, 0..word.len())]);
    let first = word.chars().next()?;
    if !first.is_ascii_graphic() {
        let is_visible = first != '\u{fffd}' && (first == '\u{a0}' || !text::is_invisible(first));
        // Arrows and box lines are punctuation, but emoji are not.
        let is_emoji = matches!(first, '\u{2600}'..='\u{2767}' | '\u{1f000}'..);
        return (is_visible && !is_emoji && !first.is_alphanumeric()).then(Vec::new);
    }
    if word.starts_with("..") {
        return Some(Vec::new());
    }
    if !first.is_ascii_alphabetic() || ["nan", "inf", "infinity"].iter().any(|odd| word.eq_ignore_ascii_case(odd)) {
        return whole(Kind::Number);
    }
    if let Some(kind) = Type::named(word) {
        return whole(Kind::Name(Some(kind)));
    }
    let glued = |cut| {
        let (left, right) = (Type::named(&word[..cut])?, Type::named(&word[cut..])?);
        Some(vec![(Kind::Name(Some(left)), 0..cut), (Kind::Name(Some(right)), cut..word.len())])
    };
    let is_misspelt = || word.get(..2).is_some_and(|start| Type::all().any(|kind| kind.starts_with(start)));
    (3..word.len().min(9)).find_map(glued).or_else(|| if is_misspelt() { whole(Kind::Name(None)) } else { None })
}

/// The tokens with each comma read as a decimal point, if every comma can be one.
pub fn with_decimal_commas(output: &str, tokens: &[Token]) -> Option<Vec<Token>> {
    output.find(',')?;
    let mut merged: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut commas = 0;
    for token in tokens {
        let mut token = token.clone();
        if token.kind == Kind::Number && output[..token.span.start].ends_with(',') {
            commas += 1;
            token.span.start -= 1;
            if let Some(whole) =
                merged.pop_if(|before| before.kind == Kind::Number && before.span.end == token.span.start)
            {
                token.span.start = whole.span.start;
                token.place = whole.place.wide(token.span.len());
            }
        }
        merged.push(token);
    }
    (commas == output.matches(',').count()).then_some(merged)
}

/// Turns rising offsets into places without counting from the start each time.
struct Cursor<'a> {
    output: &'a str,
    offset: usize,
    place: Place,
}

impl Cursor<'_> {
    fn place_of(&mut self, span: &Range<usize>) -> Place {
        for c in self.output[self.offset..span.start].chars() {
            let Place { line, column, .. } = self.place;
            self.place = if c == '\n' { Place::at(line + 1, 1) } else { Place::at(line, column + 1) };
        }
        self.offset = span.start;
        self.place.wide(self.output[span.clone()].chars().count())
    }
}
