//! `golfcheck answer`

use std::path::PathBuf;

use clap::Args;

use super::destinations::describe_run;
use super::flags::{CaseFlags, RunFlags, SourceFlags};
use super::print;
use super::referee::{Referee, Shown};
use super::replay::Replay;
use super::setup::{Named, Setup};
use crate::error::Result;
use crate::report::post::post;
use crate::report::terminal::run;
use crate::suite::cases::Cases;

#[derive(Args)]
#[command(after_help = "Example:\n  golfcheck answer falcon mine.py > post.md")]
pub struct Answer {
    #[command(flatten)]
    named: Named,
    /// The source file
    #[arg(value_name = "SOURCE")]
    path: PathBuf,
    #[command(flatten)]
    cases: CaseFlags,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    setup: Setup,
}

impl Answer {
    pub fn execute(self) -> Result<bool> {
        let opened = self.named.open(&self.setup)?;
        let referee = Referee::new(&self.setup, &self.running)?;
        let source = referee.read(&self.path, &self.source)?;
        let try_on = |cases: &Cases| referee.try_source(opened.challenge(), &self.path, &source, cases, Shown::InFull);
        let mut summary = try_on(&self.cases.load(opened.challenge())?)?;
        // Under --cases, a heading without the score would have its size taken for it.
        if summary.verdict.is_accepted()
            && summary.score().is_none()
            && let Ok(sets) = Cases::scoring(opened.challenge(), None)
        {
            summary = try_on(&sets)?;
        }
        if summary.verdict.is_accepted() {
            print::aside(&run::headline(&summary));
            print::data(post(&source, summary.score()))?;
        } else {
            print::report(&describe_run(&opened, &summary, &Replay::Source(self.path.as_os_str())))?;
        }
        Ok(summary.verdict.is_accepted())
    }
}
