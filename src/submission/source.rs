//! A source file: the bytes that count, and the bytes that run.

use std::path::Path;

use super::language::Language;
use crate::error::Result;
use crate::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub bytes: usize,
    /// `None` if the source is not UTF-8.
    pub characters: Option<usize>,
    pub ends_in_newline: bool,
}

impl Size {
    /// The size that a user gives for a source that golfcheck does not see.
    pub fn declared(bytes: usize) -> Self {
        Self { bytes, characters: Some(bytes), ends_in_newline: false }
    }
}

/// Uncounted text around a source.
#[derive(Clone, Default)]
pub struct Wrapper {
    pub header: String,
    pub footer: String,
}

impl Wrapper {
    pub fn read(header: Option<&Path>, footer: Option<&Path>) -> Result<Self> {
        let read = |path: Option<&Path>| path.map_or(Ok(String::new()), files::read_exact_text);
        Ok(Self { header: read(header)?, footer: read(footer)? })
    }
}

pub struct Source {
    pub code: Vec<u8>,
    pub wrapper: Wrapper,
    pub language: Language,
}

impl Source {
    pub fn size(&self) -> Size {
        Size {
            bytes: self.code.len(),
            characters: str::from_utf8(&self.code).ok().map(|text| text.chars().count()),
            ends_in_newline: self.code.ends_with(b"\n"),
        }
    }

    /// Header, code and footer, each starting on a line of its own.
    pub fn whole_program(&self) -> Vec<u8> {
        let mut program = Vec::new();
        for part in [self.wrapper.header.as_bytes(), &self.code, self.wrapper.footer.as_bytes()] {
            if !part.is_empty() && !program.is_empty() && !program.ends_with(b"\n") {
                program.push(b'\n');
            }
            program.extend(part);
        }
        program
    }
}
