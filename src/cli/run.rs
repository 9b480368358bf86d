//! `golfcheck run`

use std::io::{self, IsTerminal};

use clap::Args;

use super::destinations::{self, Destinations};
use super::flags::{CaseFlags, ChallengeArg, RunFlags, Submissions};
use super::{Exit, print};
use crate::engine::outcome::Outcome;
use crate::engine::watch;
use crate::error::{Result, refuse};
use crate::report::terminal::{run, screen};

#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck run falcon mine.py
  golfcheck run cases.txt mine.js --function --watch
  golfcheck run pokemon -- jq -nrf mine.jq")]
pub struct Run {
    #[command(flatten)]
    challenge: ChallengeArg,
    #[command(flatten)]
    submissions: Submissions,
    /// Run again on every save
    #[arg(short, long, conflicts_with_all = ["command", "json", "junit", "markdown"])]
    watch: bool,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    cases: CaseFlags,
    #[command(flatten)]
    destinations: Destinations,
}

impl Run {
    pub fn execute(self) -> Result<Exit> {
        let (challenge, selection) = (&self.challenge.challenge, self.cases.selection()?);
        if self.watch {
            let [source] = &self.submissions.sources[..] else { refuse!("--watch takes one source file") };
            return watch::watch(self.running.plan(selection)?, challenge, source, &show_frame).map(|()| Exit::Done);
        }
        let plan = self.running.plan_for(challenge, self.submissions.given()?, selection)?;
        self.destinations.check()?;
        self.destinations.present(challenge, destinations::run(&plan)?, run::in_full)
    }
}

fn show_frame(outcome: &Outcome) -> Result<()> {
    const CLEAR: &str = "\x1b[H\x1b[2J";
    let size = terminal_size::terminal_size().filter(|_| io::stdout().is_terminal());
    size.map_or(Ok(()), |_| print::data(CLEAR))?;
    print::report(&screen::frame(outcome, size.map(|(columns, rows)| (columns.0.into(), rows.0.into()))))
}
