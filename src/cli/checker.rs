//! `golfcheck checker`

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use super::flags::{ChallengeArg, CompareFlags, SetupFlags};
use super::{Exit, print};
use crate::challenges::cases::read_case;
use crate::engine::saved;
use crate::error::Result;
use crate::report::terminal;
use crate::text;

/// testlib's exit status for a checker that cannot judge.
pub const OWN_FAILURE: u8 = 3;

#[derive(Args)]
#[command(after_help = "\
Exit status: 0 accepted, 1 wrong, 3 no verdict. The message goes to stderr.

Example:
  golfcheck gen falcon --count 20 --out test --answers
  oj test -c 'python3 mine.py' --judge-command 'golfcheck checker falcon'")]
pub struct Checker {
    #[command(flatten)]
    challenge: ChallengeArg,
    /// The case's input
    input: PathBuf,
    /// The contestant's output
    output: PathBuf,
    /// The jury's answer, which is not needed and not read
    answer: Option<OsString>,
    /// Accept only the output format that the challenge's statement shows
    #[arg(long)]
    strict: bool,
}

impl Checker {
    pub fn execute(self) -> Result<Exit> {
        let challenge = &*self.challenge.open(&SetupFlags::default(), &CompareFlags::default(), self.strict)?;
        let trial = saved::check(challenge, read_case(challenge, &self.input, "input")?, &self.output, self.strict)?;
        print::aside(&match &trial.judgement.faults[..] {
            [] => format!("ok {}", terminal::remark(&trial.judgement).unwrap_or_else(|| "accepted".into())),
            [first, others @ ..] => {
                let place = first.place.map(|place| format!("line {}, column {}: ", place.line, place.column));
                let more = (!others.is_empty()).then(|| format!(" (and {})", text::count(others.len(), "more fault")));
                format!(
                    "wrong answer {}{}: {}{}",
                    place.unwrap_or_default(),
                    first.rule,
                    first.message,
                    more.unwrap_or_default()
                )
            }
        });
        Ok(if trial.verdict.is_accepted() { Exit::Done } else { Exit::Failed })
    }
}
