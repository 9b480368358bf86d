//! The one word that sums up a case or a run.

use serde::{Serialize, Serializer};

/// In rising order of gravity: a run's verdict is the gravest of its cases'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    #[default]
    Accepted,
    Timeout,
    MemoryLimit,
    OutputLimit,
    Wrong,
    CompileError,
    /// The submission could not be judged, through no fault of its own.
    Error,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Timeout => "timeout",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::Wrong => "wrong",
            Self::CompileError => "compile-error",
            Self::Error => "error",
        }
    }

    pub fn is_accepted(self) -> bool {
        self == Self::Accepted
    }

    /// Whether the program was stopped before it had answered.
    pub fn is_unanswered(self) -> bool {
        matches!(self, Self::Timeout | Self::MemoryLimit)
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
