//! Why there is no verdict. A submission's own failures are faults, never errors.

use std::io;
use std::path::{Path, PathBuf};

use crate::model::fault::Place;

/// Anything that stops golfcheck from giving a verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input, settings or records file is malformed.
    #[error("{file}{}: {cause}", place.map(|at| format!(":{}:{}", at.line, at.column)).unwrap_or_default())]
    BadFile {
        /// The file's name, or `input`.
        file: String,
        /// Where in the file, if the cause has a place.
        place: Option<Place>,
        /// What is wrong with it.
        cause: String,
    },
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The request cannot be carried out; the text says why.
    #[error("{0}")]
    Refused(String),
    /// A signal, such as Ctrl-C, ended the work.
    #[error("interrupted")]
    Interrupted,
}

const UNNAMED: &str = "input";

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn bad_input(place: Option<Place>, cause: impl Into<String>) -> Self {
        Self::BadFile { file: UNNAMED.into(), place, cause: cause.into() }
    }

    /// Names the file that a parser, which sees only text, complained of.
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        if let Self::BadFile { file, .. } = &mut self
            && file == UNNAMED
        {
            *file = path.display().to_string();
        }
        self
    }
}

/// Attaches a path to an I/O error.
pub trait At<T> {
    fn at(self, path: impl AsRef<Path>) -> Result<T>;
}

impl<T, E: Into<io::Error>> At<T> for Result<T, E> {
    fn at(self, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|cause| Error::Io { path: path.as_ref().into(), cause: cause.into() })
    }
}

/// Returns an [`Error::Refused`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::error::Error::Refused(format!($($message)*))) };
}
pub(crate) use refuse;
