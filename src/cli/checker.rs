//! `golfcheck checker`

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use super::print;
use super::setup::{Named, Setup};
use crate::error::{Result, refuse};
use crate::report::terminal;
use crate::suite::cases::read_case;
use crate::suite::trial::Trial;
use crate::{files, text};

/// testlib's exit status for a checker that cannot judge.
pub const OWN_FAILURE: u8 = 3;

#[derive(Args)]
#[command(after_help = "\
Exit status: 0 accepted, 1 wrong, 3 no verdict. The message goes to stderr.

Example:
  golfcheck gen falcon --count 20 --out test --answers
  oj test -c 'python3 mine.py' --judge-command 'golfcheck checker falcon'")]
#[command(mut_args(Named::described_as("pokemon, tangram or falcon")))]
pub struct Checker {
    #[command(flatten)]
    named: Named,
    /// The case's input
    input: PathBuf,
    /// The contestant's output
    output: PathBuf,
    /// The jury's answer, which is not needed and not read
    answer: Option<OsString>,
    /// Accept only the statement's own look
    #[arg(long)]
    strict: bool,
}

impl Checker {
    pub fn execute(self) -> Result<bool> {
        let opened = self.named.open(&Setup::default())?;
        let challenge = opened.challenge();
        if challenge.case_folder().is_some() {
            refuse!("`checker` offers the built-in challenges only; `golfcheck check` judges a folder's");
        }
        let case = read_case(challenge, &self.input, "input".into())?;
        let output = files::read_within_limit(&self.output)?;
        let trial = Trial::of_saved(challenge, case, output.as_deref(), self.strict)?;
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
        Ok(trial.verdict.is_accepted())
    }
}
