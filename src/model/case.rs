//! One input with its answer, and what a submission gave for it.

use std::borrow::Cow;
use std::sync::Arc;

use super::value::Value;

/// An input or an answer, as its file held it.
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    /// Text in UTF-8, unless outputs are compared as bytes.
    Text(Arc<[u8]>),
    /// From JSON: a function's arguments, or the one value of an answer.
    Values(Arc<[Value]>),
}

impl Data {
    pub fn of_text(text: &str) -> Self {
        Self::Text(text.as_bytes().into())
    }

    /// What a program reads. A lone string is given without its quotes.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Text(bytes) => Cow::Borrowed(bytes),
            Self::Values(values) => match &values[..] {
                [Value::Text(text)] => Cow::Borrowed(text.as_bytes()),
                values => values.iter().map(Value::to_string).collect::<Vec<_>>().join(", ").into_bytes().into(),
            },
        }
    }

    /// About as many bytes as it takes to write.
    pub fn size(&self) -> usize {
        match self {
            Self::Text(bytes) => bytes.len(),
            Self::Values(values) => values.iter().map(Value::size).sum(),
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        match self.bytes() {
            Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
            Cow::Owned(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: Data,
    /// The known right answer, where a challenge has them.
    pub answer: Option<Data>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Test,
    /// It counts toward the score.
    Scored,
    /// It only shows that the scored answers were not stored, so it may run out of time or memory.
    Control,
}

impl Case {
    pub fn new(name: impl Into<String>, input: &str) -> Self {
        Self { name: name.into(), input: Data::of_text(input), answer: None, role: Role::Test }
    }

    pub fn size(&self) -> usize {
        self.input.size() + self.answer.as_ref().map_or(0, Data::size)
    }
}

/// A submission's answer to one case.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// The very bytes that were printed or saved.
    Printed(Vec<u8>),
    /// A function's result, and whether its own language takes that for true.
    Returned { value: Value, is_truthy: bool },
}

impl Output {
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Printed(bytes) => Cow::Borrowed(bytes),
            Self::Returned { value, .. } => value.printed().into(),
        }
    }
}

/// An output as a report shows it.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// The text that the places of faults point into.
    pub output: String,
    pub comparison: Option<Comparison>,
}

/// What an output is shown beside.
#[derive(Clone, Debug, PartialEq)]
pub enum Comparison {
    /// For a diff of lines. The title names `wanted`, as in "the expected output".
    Lines { found: String, wanted: String, title: &'static str },
    /// Rows of cells to draw side by side, each cell with whether it differs.
    Grids { found: Vec<Vec<(String, bool)>>, wanted: Vec<Vec<(String, bool)>> },
    /// One right answer among several, to be shown whole.
    Example(String),
}
