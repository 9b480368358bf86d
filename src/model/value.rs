//! Plain data: a function's arguments and result, or a literal in a list of cases.

use std::fmt;

/// Values nest no deeper than this, so that no walk over one can overflow the stack.
pub const DEEPEST: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i64),
    /// An integer too large for `Int`: an optional `-`, then digits with no leading zero.
    BigInt(Box<str>),
    Float(f64),
    Text(Box<str>),
    /// A string that is not UTF-8.
    Bytes(Box<[u8]>),
    List(Box<[Value]>),
    Tuple(Box<[Value]>),
    Set(Box<[Value]>),
    Map(Box<[(Value, Value)]>),
}

impl Value {
    /// Reads an optional `-` and decimal digits.
    pub fn integer(digits: &str) -> Option<Self> {
        let (sign, magnitude) = digits.strip_prefix('-').map_or(("", digits), |rest| ("-", rest));
        let is_whole = !magnitude.is_empty() && magnitude.bytes().all(|byte| byte.is_ascii_digit());
        let large = |_| Self::BigInt(format!("{sign}{}", magnitude.trim_start_matches('0')).into());
        is_whole.then(|| digits.parse().map_or_else(large, Self::Int))
    }

    pub fn string(bytes: &[u8]) -> Self {
        str::from_utf8(bytes).map_or_else(|_| Self::Bytes(bytes.into()), |text| Self::Text(text.into()))
    }

    /// The items of a list or a tuple.
    pub fn items(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) | Self::Tuple(items) => Some(items),
            _ => None,
        }
    }

    /// Whether it is a string, or lines or a grid of them.
    pub fn is_text(&self) -> bool {
        let is_drawn = |items: &[Self]| !items.is_empty() && items.iter().all(Self::is_text);
        matches!(self, Self::Text(_) | Self::Bytes(_)) || self.items().is_some_and(is_drawn)
    }

    /// About as many bytes as it takes to write.
    pub fn size(&self) -> usize {
        let of_item = |item: &Self| if let Self::Int(0..10) = item { 3 } else { item.size() };
        2 + match self {
            Self::Null | Self::Bool(_) | Self::Int(_) | Self::Float(_) => 16,
            Self::BigInt(text) | Self::Text(text) => text.len(),
            Self::Bytes(bytes) => bytes.len(),
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => items.iter().map(of_item).sum(),
            Self::Map(pairs) => pairs.iter().map(|(key, item)| key.size() + item.size()).sum(),
        }
    }

    /// What printing it would plainly give: a string as it is, and a list with one item on each line.
    /// Within a line, characters are joined and anything else is set apart by spaces.
    pub fn printed(&self) -> Vec<u8> {
        let is_character = |item: &Self| matches!(item, Self::Text(text) if text.chars().nth(1).is_none());
        let line = |value: &Self| match value.items() {
            Some(items) if items.iter().all(is_character) => items.iter().flat_map(Self::word).collect(),
            Some(items) => items.iter().map(Self::word).collect::<Vec<_>>().join(&b' '),
            None => value.word(),
        };
        let is_line_break = |item: &Self| matches!(item, Self::Text(text) if &**text == "\n");
        match self.items() {
            Some(items) if items.iter().all(is_character) && items.iter().any(is_line_break) => line(self),
            Some(items) => {
                let mut lines: Vec<Vec<u8>> = items.iter().map(line).collect();
                for line in lines.iter_mut().rev().skip(1) {
                    line.pop_if(|last| *last == b'\n');
                }
                lines.join(&b'\n')
            }
            None => self.word(),
        }
    }

    fn word(&self) -> Vec<u8> {
        match self {
            Self::Text(text) => text.as_bytes().into(),
            Self::Bytes(bytes) => bytes.to_vec(),
            other => other.to_string().into(),
        }
    }
}

/// JSON, wherever JSON can say it. A tuple or a set is written as an array.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let comma = |index: usize| if index > 0 { ", " } else { "" };
        match self {
            Self::Null => out.write_str("null"),
            Self::Bool(truth) => write!(out, "{truth}"),
            Self::Int(number) => write!(out, "{number}"),
            Self::BigInt(digits) => out.write_str(digits),
            Self::Float(number) => write!(out, "{number:?}"),
            Self::Text(text) => out.write_str(&serde_json::to_string(text).map_err(|_| fmt::Error)?),
            Self::Bytes(bytes) => write!(out, "b\"{}\"", bytes.escape_ascii()),
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => {
                out.write_str("[")?;
                items.iter().enumerate().try_for_each(|(index, item)| write!(out, "{}{item}", comma(index)))?;
                out.write_str("]")
            }
            Self::Map(pairs) => {
                out.write_str("{")?;
                for (index, (key, item)) in pairs.iter().enumerate() {
                    write!(out, "{}{key}: {item}", comma(index))?;
                }
                out.write_str("}")
            }
        }
    }
}
