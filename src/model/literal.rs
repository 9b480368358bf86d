//! Reads values as JSON, Python and their like spell them.

use super::value::{DEEPEST, Value};
use crate::text;

#[derive(Debug, PartialEq, Eq)]
pub struct LiteralError {
    /// In bytes from the start of the text.
    pub offset: usize,
    pub cause: String,
}

type Result<T> = std::result::Result<T, LiteralError>;

pub fn parse(text: &str) -> Result<Value> {
    let mut parser = Parser::new(text);
    let value = parser.value()?;
    if parser.peek().is_none() { Ok(value) } else { Err(parser.expected("nothing more")) }
}

/// Reads literals with commas between them. A blank text holds none.
pub fn parse_arguments(text: &str) -> Result<Vec<Value>> {
    let mut parser = Parser::new(text);
    let mut values = Vec::new();
    while parser.peek().is_some() {
        if !values.is_empty() {
            parser.expect(b',')?;
        }
        values.push(parser.value()?);
    }
    Ok(values)
}

/// A place in a text, for readers that find literals among other things.
pub struct Parser<'a> {
    text: &'a str,
    offset: usize,
    depth: usize,
    /// Reused by every row of integers, so that each allocates once.
    row: Vec<i64>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, depth: 0, row: Vec::new() }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Skips whitespace, and gives the byte after it.
    pub fn peek(&mut self) -> Option<u8> {
        let next = |parser: &Self| parser.text.as_bytes().get(parser.offset).copied();
        if !next(self)?.is_ascii_graphic() {
            self.offset = self.text.len() - self.rest().trim_ascii_start().trim_start().len();
        }
        next(self)
    }

    pub fn skip_line(&mut self) {
        self.offset += self.rest().find('\n').unwrap_or(self.rest().len());
    }

    pub fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.offset += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, byte: u8) -> Result<()> {
        if self.eat(byte) { Ok(()) } else { Err(self.expected(&text::quote_char(byte.into()))) }
    }

    /// Steps over the opening bracket that `peek` gave, and calls `item` at each item up to `close`.
    pub fn each_item(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.depth == DEEPEST {
            return Err(self.error(format!("values may nest only {DEEPEST} deep")));
        }
        self.offset += 1;
        self.depth += 1;
        while !self.eat(close) {
            item(self)?;
            if !self.eat(b',') && self.peek() != Some(close) {
                return Err(self.expected(&format!("`,` or `{}`", char::from(close))));
            }
        }
        self.depth -= 1;
        Ok(())
    }

    pub fn value(&mut self) -> Result<Value> {
        match self.peek() {
            Some(b'[') => self.integer_row().map_or_else(|| self.items(b']'), Ok).map(Value::List),
            Some(b'(') => self.items(b')').map(Value::Tuple),
            Some(b'{') => self.set_or_map(),
            Some(b'"' | b'\'') => self.string(false),
            Some(b'b') if self.rest()[1..].starts_with(['"', '\'']) => self.string(true),
            Some(b's') if self.rest().starts_with("set()") => {
                self.offset += "set()".len();
                Ok(Value::Set([].into()))
            }
            _ => {
                let word = self.word();
                let value = scalar(word).ok_or_else(|| self.expected("a value"))?;
                self.offset += word.len();
                Ok(value)
            }
        }
    }

    /// A value, or a bare name before a colon, as JavaScript writes a key.
    pub fn key(&mut self) -> Result<Value> {
        let starts_with_letter = self.peek().is_some_and(|byte| byte.is_ascii_alphabetic());
        let word = self.word();
        if starts_with_letter && self.rest()[word.len()..].starts_with(':') && scalar(word).is_none() {
            self.offset += word.len();
            return Ok(Value::Text(word.into()));
        }
        self.value()
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// What may be a number or a name. It has a sign only at its start, or that of an exponent.
    fn word(&self) -> &'a str {
        let bytes = self.rest().as_bytes();
        let is_inside = |index: usize| match bytes[index] {
            b'-' | b'+' => index == 0 || matches!(bytes[index - 1..], [b'e' | b'E', _, b'0'..=b'9', ..]),
            byte => byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_',
        };
        &self.rest()[..(0..bytes.len()).take_while(|&index| is_inside(index)).count()]
    }

    fn error(&self, cause: String) -> LiteralError {
        LiteralError { offset: self.offset, cause }
    }

    fn expected(&self, wanted: &str) -> LiteralError {
        let found = match (self.word(), self.rest().chars().next()) {
            (_, None) => "the end of the text".into(),
            ("", Some(next)) => text::quote_char(next),
            (word, _) => text::quote(word),
        };
        self.error(format!("expected {wanted}, but found {found}"))
    }

    /// A shortcut for a list of short unsigned integers, which is most of a contest's data.
    fn integer_row(&mut self) -> Option<Box<[Value]>> {
        let mut rest = self.text.as_bytes().get(self.offset + 1..).filter(|_| self.depth < DEEPEST)?;
        if let Some((row, length)) = digit_row::<2>(rest).or_else(|| digit_row::<3>(rest)) {
            self.offset += 1 + length;
            return Some(row);
        }
        self.row.clear();
        loop {
            rest = rest.trim_ascii_start();
            let (digits, tail) = rest.split_at(rest.iter().take(18).take_while(|byte| byte.is_ascii_digit()).count());
            if let [] | [b'0', _, ..] = digits {
                return None;
            }
            self.row.push(digits.iter().fold(0, |number, digit| number * 10 + i64::from(digit - b'0')));
            match tail.trim_ascii_start() {
                [b',', tail @ ..] => rest = tail,
                [b']', tail @ ..] => {
                    self.offset = self.text.len() - tail.len();
                    return Some(self.row.iter().copied().map(Value::Int).collect());
                }
                _ => return None,
            }
        }
    }

    fn items(&mut self, close: u8) -> Result<Box<[Value]>> {
        let mut items = Vec::new();
        self.each_item(close, |parser| parser.value().map(|item| items.push(item)))?;
        Ok(items.into())
    }

    fn set_or_map(&mut self) -> Result<Value> {
        let (mut items, mut pairs) = (Vec::new(), Vec::new());
        self.each_item(b'}', |parser| {
            let key = parser.key()?;
            if items.is_empty() && (!pairs.is_empty() || parser.peek() == Some(b':')) {
                parser.expect(b':')?;
                pairs.push((key, parser.value()?));
            } else {
                items.push(key);
            }
            Ok(())
        })?;
        Ok(if items.is_empty() { Value::Map(pairs.into()) } else { Value::Set(items.into()) })
    }

    fn string(&mut self, is_binary: bool) -> Result<Value> {
        let opening = self.offset + usize::from(is_binary);
        let quote = self.text.as_bytes()[opening];
        let mut rest = &self.text.as_bytes()[opening + 1..];
        let mut bytes = Vec::new();
        loop {
            let Some(stop) = memchr::memchr3(quote, b'\\', b'\n', rest).filter(|&stop| rest[stop] != b'\n') else {
                return Err(self.error("this string has no closing quote on its line".into()));
            };
            bytes.extend_from_slice(&rest[..stop]);
            if rest[stop] == quote {
                self.offset = self.text.len() - rest.len() + stop + 1;
                return Ok(Value::string(&bytes));
            }
            let offset = self.text.len() - rest.len() + stop;
            let malformed = || LiteralError { offset, cause: "this escape does not name a character".into() };
            let (code, tail) = escape(&rest[stop + 1..], quote).ok_or_else(malformed)?;
            rest = tail;
            match (u8::try_from(code), char::from_u32(code)) {
                (Ok(byte), _) if is_binary => bytes.push(byte),
                (_, Some(c)) => bytes.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
                // Half a surrogate pair is kept in the form that UTF-8 would give it.
                _ => bytes.extend([0xed, 0x80 | ((code >> 6) & 0x3f) as u8, 0x80 | (code & 0x3f) as u8]),
            }
        }
    }
}

/// Single digits at even steps, as in `1,2]` or `1, 2]`, and the length of that text.
fn digit_row<const STEP: usize>(text: &[u8]) -> Option<(Box<[Value]>, usize)> {
    let is_cell = |cell: &&[u8; STEP]| cell[0].is_ascii_digit() && cell[1..] == b", "[..STEP - 1];
    let last = text.as_chunks().0.iter().take_while(is_cell).count();
    let [b'0'..=b'9', b']', ..] = text[last * STEP..] else { return None };
    Some(((0..last + 1).map(|index| Value::Int((text[index * STEP] - b'0').into())).collect(), last * STEP + 2))
}

fn scalar(word: &str) -> Option<Value> {
    match (word, word.strip_prefix('-').unwrap_or(word).as_bytes()) {
        ("true" | "True", _) => Some(Value::Bool(true)),
        ("false" | "False", _) => Some(Value::Bool(false)),
        ("null" | "None" | "nil", _) => Some(Value::Null),
        (_, [b'0', b'0'..=b'9', ..]) => None,
        (_, [b'0'..=b'9' | b'.', ..] | b"nan" | b"NaN" | b"inf" | b"Inf" | b"Infinity") => {
            Value::integer(word).or_else(|| word.parse().ok().map(Value::Float))
        }
        _ => None,
    }
}

/// The code that the text after a backslash stands for, and what follows it.
fn escape(text: &[u8], quote: u8) -> Option<(u32, &[u8])> {
    fn number(text: &[u8], length: usize, radix: u32) -> Option<(u32, &[u8])> {
        let (digits, rest) = text.split_at_checked(length)?;
        let code = digits.iter().try_fold(0, |code, &digit| Some(code * radix + char::from(digit).to_digit(radix)?))?;
        (code <= char::MAX.into()).then_some((code, rest))
    }
    match text {
        [b'x', rest @ ..] => number(rest, 2, 16),
        [b'U', rest @ ..] => number(rest, 8, 16),
        [b'u', rest @ ..] => {
            let (code, rest) = number(rest, 4, 16)?;
            match (code, rest.strip_prefix(b"\\u").and_then(|rest| number(rest, 4, 16))) {
                (0xd800..0xdc00, Some((low @ 0xdc00..0xe000, rest))) => {
                    Some((0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00), rest))
                }
                _ => Some((code, rest)),
            }
        }
        [b'0'..=b'7', ..] => (1..=3).rev().find_map(|length| number(text, length, 8)),
        [b'/', rest @ ..] if quote == b'"' => Some((b'/'.into(), rest)),
        _ => match b"abfnrtv\\\"'".iter().position(|name| Some(name) == text.first()) {
            Some(index) => Some((b"\x07\x08\x0c\n\r\t\x0b\\\"'"[index].into(), &text[1..])),
            // As in Python, an unknown escape keeps its backslash.
            None => Some((b'\\'.into(), text)),
        },
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_usual_spellings_are_read() {
        for (text, json) in [
            ("[[1,2],[3, 4],[5],[6,7, 8]]", "[[1, 2], [3, 4], [5], [6, 7, 8]]"),
            (" [1,2, 30 ,\n4,]", "[1, 2, 30, 4]"),
            ("(True,\u{a0}nil, -0, .5, 1e-3, -inf, NaN)", "[true, null, 0, 0.5, 0.001, -inf, NaN]"),
            ("[1, 999999999999999999, -99999999999999999999]", "[1, 999999999999999999, -99999999999999999999]"),
            ("{a: (), 1: {2}, 'c': set(), true: {}}", r#"{"a": [], 1: [2], "c": [], true: {}}"#),
            (r#"['\'\x41\101\d\n', "\/\ud83d\ude00", b'\xff']"#, r#"["'AA\\d\n", "/😀", b"\xff"]"#),
        ] {
            assert_eq!(parse(text).unwrap().to_string(), json);
        }
        assert_eq!(parse_arguments(" "), Ok(vec![]));
        assert_eq!(parse_arguments("1, (2)"), Ok(vec![Value::Int(1), Value::Tuple([Value::Int(2)].into())]));
    }

    #[test]
    fn other_text_is_refused_at_its_fault() {
        for (text, offset) in
            [("007", 0), ("[1,02]", 3), ("[1 2]", 3), ("1,", 2), ("'a", 0), ("{1:2,3}", 6), ("1.2.3", 0)]
        {
            assert_eq!(parse_arguments(text).unwrap_err().offset, offset, "{text}");
        }
        let nested = |depth| parse(&format!("{}1{}", "[".repeat(depth), "]".repeat(depth)));
        assert!(nested(DEEPEST).is_ok() && nested(DEEPEST + 1).is_err());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_value_is_read_back(row: Vec<u16>, number: i64, float in prop::num::f64::NORMAL, text: String, bytes: Vec<u8>) {
            let row = Value::List(row.into_iter().map(|cell| Value::Int(cell.into())).collect());
            let items = [row, Value::Int(number), Value::Float(float), Value::Text(text.into()), Value::string(&bytes)];
            let value = Value::List(items.into());
            prop_assert_eq!(parse(&value.to_string()), Ok(value));
        }

        #[test]
        fn an_error_points_into_the_text(text in r#"[-\[\](){}'"\\,:.01beuxé \n]{0,12}"#) {
            prop_assert!(parse(&text).err().is_none_or(|error| text.is_char_boundary(error.offset)));
        }
    }
}
