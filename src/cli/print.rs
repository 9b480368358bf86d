//! The two standard streams. A closed pipe ends output quietly and leaves the exit status alone.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::error::{At, Error, Result};
use crate::report::terminal::BAD;
use crate::{report, text};

fn unless_closed(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.at("stdout"),
    }
}

/// Styled text, which loses its styles in a pipe or under `NO_COLOR`.
pub fn report(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    unless_closed(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

/// Exactly these bytes.
pub fn data(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    unless_closed(stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()))
}

pub fn json(value: &impl Serialize) -> Result<()> {
    unless_closed(report::json::write(BufWriter::new(io::stdout().lock()), value))
}

pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Styled text for the person watching, apart from the report.
pub fn aside(text: &str) {
    let _ = writeln!(anstream::stderr(), "{}", text.trim_end());
}

pub fn error(error: &Error) {
    aside(&format!("{BAD}error{BAD:#}: {}", text::visible_lines(&error.to_string())));
}
