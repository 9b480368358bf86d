//! One case, one output, one verdict.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::challenge::fault::{Fault, Judgement, Place};
use crate::challenge::{Case, Challenge};
use crate::error::Result;
use crate::submission::process::{Ending, Limits, Outcome};
use crate::text;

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
        }
    }

    pub fn is_accepted(self) -> bool {
        self == Self::Accepted
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[derive(Clone, Default)]
pub struct Trial {
    pub case: Case,
    pub verdict: Verdict,
    /// Decoded and tidied: the text that faults point into.
    pub output: String,
    pub judgement: Judgement,
    /// The file of a saved output, where a report needs it.
    pub file: Option<PathBuf>,
    /// `None` for a saved output.
    pub ending: Option<Ending>,
    pub stderr: String,
    pub time: Duration,
    /// How golfcheck itself may have got in the program's way.
    pub hint: Option<&'static str>,
}

impl Trial {
    /// `output` is `None` if it was too large to read.
    pub fn of_saved(challenge: &dyn Challenge, case: Case, output: Option<&[u8]>, strict: bool) -> Result<Self> {
        let Some(output) = output else {
            return Ok(Self::stopped(case, Verdict::OutputLimit, "the output is over the limit of 1 MiB".into()));
        };
        let output = text::tidy(&text::decode(output));
        let mut judgement = challenge.judge(&case, &output, strict)?;
        // Whatever the judge found in what it took for one line is an echo of this.
        if !judgement.is_accepted()
            && output.lines().nth(1).is_none()
            && let Some(offset) = output.find('\r')
        {
            let message = "lines end in a bare CR (`\\r`): end them with LF or CRLF";
            judgement.faults = vec![Fault::new("stray-text", Place::of_offset(&output, offset), message)];
        }
        let verdict = if judgement.is_accepted() { Verdict::Accepted } else { Verdict::Wrong };
        Ok(Self { case, verdict, output, judgement, ..Self::default() })
    }

    pub fn of_process(
        challenge: &dyn Challenge,
        case: Case,
        outcome: Outcome,
        limits: Limits,
        strict: bool,
    ) -> Result<Self> {
        let mebibytes = |bytes: u64| bytes as f64 / f64::from(1 << 20);
        let trial = match outcome.ending {
            Ending::Exited(_) | Ending::Signalled(_) => Self::of_saved(challenge, case, Some(&outcome.stdout), strict)?,
            Ending::TimedOut => Self::stopped(
                case,
                Verdict::Timeout,
                format!("no answer within {} s (--timeout sets the limit)", limits.time.as_secs_f64()),
            ),
            Ending::OutputLimit => {
                let (limit, start) = (mebibytes(limits.output as u64), text::quote(&text::decode(&outcome.stdout)));
                Self::stopped(
                    case,
                    Verdict::OutputLimit,
                    format!("the output passed {limit} MiB (--output-limit sets the limit); it starts {start}"),
                )
            }
            Ending::MemoryLimit => Self::stopped(
                case,
                Verdict::MemoryLimit,
                format!("the program held over {} MiB (--memory-limit sets the limit)", mebibytes(limits.memory)),
            ),
            Ending::LostSupervisor => {
                let fault = Fault::new(
                    "lost-output",
                    None,
                    "the process that collects the output was killed or stopped while the program ran",
                );
                Self { case, verdict: Verdict::Wrong, judgement: vec![fault].into(), ..Self::default() }
            }
        };
        Ok(Self {
            ending: Some(outcome.ending),
            stderr: text::decode(&outcome.stderr).into(),
            time: outcome.time,
            ..trial
        })
    }

    fn stopped(case: Case, verdict: Verdict, message: String) -> Self {
        Self { case, verdict, judgement: vec![Fault::new(verdict.name(), None, message)].into(), ..Self::default() }
    }

    pub fn first_fault(&self) -> Option<&Fault> {
        self.judgement.faults.first()
    }
}
