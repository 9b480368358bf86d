//! The bytes that pass between golfcheck and a driver. docs/drivers.md describes them.

use std::fmt::Display;
use std::io::Write;

use crate::model::value::{DEEPEST, Value};

/// Everything that one process of a driver reads.
#[derive(Debug)]
pub struct Batch(Vec<u8>);

impl Batch {
    pub fn new(marker: &[u8], name: Option<&str>, wants_argument: bool) -> Self {
        let wanted = if wants_argument { "argument" } else { "result" };
        Self([marker, format!("\n{}\n{wanted}\n", name.unwrap_or_default()).as_bytes()].concat())
    }

    /// Adds one call.
    pub fn add(&mut self, arguments: &[Value]) {
        self.items('l', arguments);
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Null => self.line('N', ""),
            Value::Bool(truth) => self.line(if *truth { 'T' } else { 'F' }, ""),
            Value::Int(number) => self.line('i', number),
            Value::BigInt(digits) => self.line('i', digits),
            Value::Float(number) if number.is_nan() => self.line('d', "nan"),
            Value::Float(number) => self.line('d', format_args!("{number:?}")),
            Value::Text(text) => self.string(text.as_bytes()),
            Value::Bytes(bytes) => self.string(bytes),
            Value::List(items) => {
                let start = self.0.len();
                if self.grid(items).is_none() {
                    self.0.truncate(start);
                    self.items('l', items);
                }
            }
            Value::Tuple(items) => self.items('t', items),
            Value::Set(items) => self.items('e', items),
            Value::Map(pairs) => {
                self.line('m', pairs.len());
                for (key, item) in pairs {
                    self.value(key);
                    self.value(item);
                }
            }
        }
    }

    /// Gives up part of the way through if the rows turn out not to be a grid.
    fn grid(&mut self, rows: &[Value]) -> Option<()> {
        let width = rows.first()?.items().filter(|cells| !cells.is_empty())?.len();
        self.line('g', format_args!("{} {width}", rows.len()));
        rows.iter().try_for_each(|row| {
            let Value::List(cells) = row else { return None };
            let mut bits = 0;
            self.0.extend(cells.iter().map(|cell| {
                let number = if let Value::Int(number) = cell { *number } else { -1 };
                bits |= number;
                number as u8
            }));
            (cells.len() == width && u8::try_from(bits).is_ok()).then_some(())
        })
    }

    fn items(&mut self, tag: char, items: &[Value]) {
        self.line(tag, items.len());
        items.iter().for_each(|item| self.value(item));
    }

    fn string(&mut self, bytes: &[u8]) {
        self.line('s', bytes.len());
        self.0.extend_from_slice(bytes);
    }

    fn line(&mut self, tag: char, detail: impl Display) {
        writeln!(self.0, "{tag}{detail}").expect("a vector takes every write");
    }
}

/// How one call ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Value {
        value: Value,
        is_truthy: bool,
    },
    /// The result is, or holds, something of the type `kind`, such as a function.
    NotData {
        kind: String,
        is_truthy: bool,
    },
    /// The language's own message and trace.
    Raised(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    /// More bytes could make it whole.
    #[error("the driver's reply is cut short")]
    CutShort,
    #[error("the driver's reply nests more than {DEEPEST} deep")]
    TooDeep,
    #[error("the driver's reply has a bad {0}")]
    Bad(&'static str),
}

/// Reads the reply at the start of `bytes`, and gives its length too.
pub fn read_reply(bytes: &[u8]) -> Result<(Reply, usize), Malformed> {
    let mut reader = Reader { rest: bytes, foreign_kind: None };
    let reply = match reader.line()? {
        b"true" => reader.result(true)?,
        b"false" => reader.result(false)?,
        b"error" => match reader.line()? {
            [b's', length @ ..] => Reply::Raised(String::from_utf8_lossy(reader.string(length)?).into()),
            _ => return Err(Malformed::Bad("error text")),
        },
        _ => return Err(Malformed::Bad("first line")),
    };
    Ok((reply, bytes.len() - reader.rest.len()))
}

struct Reader<'a> {
    rest: &'a [u8],
    /// The type of the first thing met that is not data.
    foreign_kind: Option<&'a [u8]>,
}

impl<'a> Reader<'a> {
    fn result(&mut self, is_truthy: bool) -> Result<Reply, Malformed> {
        let value = self.value(0)?;
        Ok(match self.foreign_kind {
            Some(kind) => Reply::NotData { kind: String::from_utf8_lossy(kind).into(), is_truthy },
            None => Reply::Value { value, is_truthy },
        })
    }

    /// `depth` counts the collections around the value.
    fn value(&mut self, depth: usize) -> Result<Value, Malformed> {
        Ok(match self.line()? {
            b"N" => Value::Null,
            b"T" => Value::Bool(true),
            b"F" => Value::Bool(false),
            [b'i', digits @ ..] => {
                str::from_utf8(digits).ok().and_then(Value::integer).ok_or(Malformed::Bad("integer"))?
            }
            [b'd', digits @ ..] => Value::Float(parse(digits, "float")?),
            [b's', length @ ..] => Value::string(self.string(length)?),
            [b'x', length @ ..] => {
                let kind = self.string(length)?;
                self.foreign_kind.get_or_insert(kind);
                Value::Null
            }
            [b'l' | b't' | b'e' | b'm', ..] if depth >= DEEPEST => return Err(Malformed::TooDeep),
            [b'g', ..] if depth + 1 >= DEEPEST => return Err(Malformed::TooDeep),
            [b'l', count @ ..] => Value::List(repeat(count, || self.value(depth + 1))?),
            [b't', count @ ..] => Value::Tuple(repeat(count, || self.value(depth + 1))?),
            [b'e', count @ ..] => Value::Set(repeat(count, || self.value(depth + 1))?),
            [b'm', count @ ..] => Value::Map(repeat(count, || Ok((self.value(depth + 1)?, self.value(depth + 1)?)))?),
            [b'g', size @ ..] => self.grid(size)?,
            _ => return Err(Malformed::Bad("tag")),
        })
    }

    fn grid(&mut self, size: &[u8]) -> Result<Value, Malformed> {
        let bad_size = Malformed::Bad("grid size");
        let space = memchr::memchr(b' ', size).ok_or(bad_size)?;
        let (height, width): (usize, usize) = (parse(&size[..space], "count")?, parse(&size[space + 1..], "count")?);
        let cells = self.take(height.checked_mul(width).filter(|&area| area > 0).ok_or(bad_size)?)?;
        let row = |cells: &[u8]| Value::List(cells.iter().map(|&cell| Value::Int(cell.into())).collect());
        Ok(Value::List(cells.chunks_exact(width).map(row).collect()))
    }

    fn string(&mut self, length: &[u8]) -> Result<&'a [u8], Malformed> {
        self.take(parse(length, "length")?)
    }

    fn line(&mut self) -> Result<&'a [u8], Malformed> {
        let length = self.rest.iter().position(|&byte| byte == b'\n').ok_or(Malformed::CutShort)?;
        Ok(&self.take(length + 1)?[..length])
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8], Malformed> {
        self.rest.split_off(..length).ok_or(Malformed::CutShort)
    }
}

/// The count is only a claim, so room is made as the items arrive.
fn repeat<T>(count: &[u8], mut read: impl FnMut() -> Result<T, Malformed>) -> Result<Box<[T]>, Malformed> {
    (0..parse::<usize>(count, "count")?).map(|_| read()).collect()
}

fn parse<T: std::str::FromStr>(text: &[u8], what: &'static str) -> Result<T, Malformed> {
    str::from_utf8(text).ok().and_then(|text| text.parse().ok()).ok_or(Malformed::Bad(what))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list<const N: usize>(items: [Value; N]) -> Value {
        Value::List(items.into())
    }

    fn written(value: &Value) -> Vec<u8> {
        let mut batch = Batch(b"true\n".into());
        batch.value(value);
        batch.into_bytes()
    }

    #[test]
    fn a_value_survives_the_trip_and_no_part_of_it_is_whole() {
        let row = |last| list([Value::Int(0), Value::Int(last)]);
        let value = list([
            list([row(10), row(255)]),
            list([row(1), row(256)]),
            list([row(1), row(-1)]),
            list([row(1), list([Value::Int(1)])]),
            list([list([])]),
            Value::Tuple([Value::Null, Value::Bool(true), Value::Float(1e300), Value::string(b"\xff\n")].into()),
            Value::Map(
                [(Value::string("é".as_bytes()), Value::Set([Value::BigInt("9".repeat(30).into())].into()))].into(),
            ),
        ]);
        let bytes = written(&value);
        let followed = [&bytes[..], b"next"].concat();
        assert_eq!(read_reply(&followed), Ok((Reply::Value { value, is_truthy: true }, bytes.len())));
        (0..bytes.len()).for_each(|end| assert_eq!(read_reply(&bytes[..end]), Err(Malformed::CutShort)));
    }

    #[test]
    fn a_grid_is_packed() {
        assert_eq!(written(&list([list([Value::Int(65), Value::Int(66)])])), b"true\ng1 2\nAB");
    }

    #[test]
    fn one_foreign_item_spoils_a_result() {
        let reply = Reply::NotData { kind: "Proc".into(), is_truthy: false };
        assert_eq!(read_reply(b"false\nl2\ni1\nx4\nProc"), Ok((reply, 19)));
    }

    #[test]
    fn claims_of_size_are_not_believed() {
        for value in ["l99999999999999\n", "g99999999999 0\n", "g9999999999 9999999999\n", "s-1\n", "i\n", "\n"] {
            assert!(read_reply(format!("true\n{value}").as_bytes()).is_err(), "{value}");
        }
        let nested = |depth| read_reply(format!("true\n{}N\n", "l1\n".repeat(depth)).as_bytes()).err();
        assert_eq!((nested(DEEPEST), nested(DEEPEST + 1)), (None, Some(Malformed::TooDeep)));
    }
}
