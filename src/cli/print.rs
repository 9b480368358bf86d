//! The two standard streams. A closed pipe ends output quietly and leaves the exit status alone.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use serde::Serialize;

use crate::error::{At, Error, Result};
use crate::report::terminal::{BAD, run};
use crate::{files, report, text};

fn unless_closed(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.at("stdout"),
    }
}

/// Styled text, which loses its styles in a pipe or under `NO_COLOR`.
pub fn report(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    unless_closed(stdout.write_all(defused(text).as_bytes()).and_then(|()| stdout.flush()))
}

/// Exactly these bytes.
pub fn data(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    unless_closed(stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()))
}

/// A program's bytes, which are changed only where a terminal or a CI service would act on them.
pub fn output(bytes: &[u8]) -> Result<()> {
    let text = String::from_utf8_lossy(bytes);
    if io::stdout().is_terminal() {
        data(text::visible_lines(&text))
    } else if std::env::var_os("CI").is_some() && !is_redirected_to_a_file() && defused(&text) != text {
        data(defused(&text))
    } else {
        data(bytes)
    }
}

pub fn is_stdin_a_pipe() -> bool {
    std::fs::read_link("/proc/self/fd/0").is_ok_and(|target| target.to_string_lossy().starts_with("pipe:"))
}

fn is_redirected_to_a_file() -> bool {
    Path::new("/dev/stdout").is_file()
}

/// Puts a backslash in whatever a CI service would read as a command in its log.
fn defused(text: &str) -> String {
    let defuse = |line: &str| {
        // Styles could split a command that a service, or the stream, then puts together.
        let mut plain = anstream::adapter::strip_str(line).to_string();
        let mut is_safe = true;
        while let Some(offset) = text::log_command(&plain) {
            plain.insert(offset, '\\');
            is_safe = false;
        }
        if is_safe { line.to_owned() } else { plain }
    };
    text.split_inclusive(['\n', '\r']).map(defuse).collect()
}

pub fn json(value: &impl Serialize) -> Result<()> {
    unless_closed(report::json::write(BufWriter::new(io::stdout().lock()), value))
}

pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Styled text for the person watching, apart from the report.
pub fn aside(text: &str) {
    if !text.is_empty() {
        let _ = writeln!(anstream::stderr(), "{}", defused(text.trim_end()));
    }
}

pub fn notes(notes: &[String]) {
    aside(&run::notes(notes));
}

/// Waiting on a terminal would look like a hang.
pub fn announce_stdin(path: &Path, what: &str) {
    if path == Path::new(files::STDIN) && io::stdin().is_terminal() {
        aside(&format!("paste the {what}, then press Ctrl-D"));
    }
}

pub fn error(error: &Error) {
    aside(&format!("{BAD}error{BAD:#}: {}", text::visible_lines(&error.to_string())));
}
