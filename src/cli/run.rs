//! `golfcheck run`

use clap::Args;

use super::destinations::{Destinations, describe_run};
use super::flags::{CaseFlags, RunFlags, SourceFlags, Submissions};
use super::referee::Referee;
use super::replay::Replay;
use super::setup::{Named, Setup};
use super::watch;
use crate::error::{Result, refuse};

#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck run falcon mine.py
  golfcheck run tangram mine.rs --watch
  golfcheck run pokemon -- jq -nrf mine.jq")]
pub struct Run {
    #[command(flatten)]
    named: Named,
    #[command(flatten)]
    submissions: Submissions,
    /// Run again on every save
    #[arg(short, long, conflicts_with_all = ["command", "json", "junit", "markdown"])]
    watch: bool,
    #[command(flatten)]
    cases: CaseFlags,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    destinations: Destinations,
    #[command(flatten)]
    setup: Setup,
}

impl Run {
    pub fn execute(self) -> Result<bool> {
        let opened = self.named.open(&self.setup)?;
        let referee = Referee::new(&self.setup, &self.running)?;
        self.destinations.check()?;
        let cases = self.cases.load(opened.challenge())?;
        if self.watch {
            let [path] = &self.submissions.sources[..] else { refuse!("--watch takes one source file") };
            return watch::watch(&referee, &opened, path, &self.source, &cases);
        }
        let summaries = referee.try_all(opened.challenge(), &self.submissions, &self.source, &cases)?;
        self.destinations
            .present(&opened, summaries, |summary| describe_run(&opened, summary, &Replay::first_of(&self.submissions)))
    }
}
