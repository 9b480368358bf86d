//! `golfcheck score`

use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::destinations::{self, Destinations};
use super::flags::{CaseFlags, ChallengeArg, RunFlags, Seeding, Submissions};
use crate::challenges::cases::Selection;
use crate::engine::plan::Plan;
use crate::engine::saved;
use crate::error::{Result, refuse};
use crate::report::terminal::run;

#[derive(Args)]
#[command(after_help = "\
The built-in sets are stand-ins for the contest's, which are lost.
`golfcheck gen tangram --scoring --out sets` writes them.

Examples:
  golfcheck score tangram mine.rs
  golfcheck score tangram --bytes 879 --outputs outputs")]
pub struct Score {
    #[command(flatten)]
    challenge: ChallengeArg,
    #[command(flatten)]
    submissions: Submissions,
    /// Judge saved outputs: NAME.out in DIR for each set NAME.in
    #[arg(long, value_name = "DIR", requires = "bytes", conflicts_with_all = ["sources", "command"])]
    outputs: Option<PathBuf>,
    /// The size of the program that wrote the saved outputs
    #[arg(long, value_name = "N", requires = "outputs", conflicts_with_all = ["sources", "command"])]
    bytes: Option<u32>,
    /// Score on every *.in below DIR in place of the built-in sets
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Fix the seed of the fresh boards, to replay a run
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    destinations: Destinations,
}

impl Score {
    pub fn execute(self) -> Result<Exit> {
        let cases = CaseFlags { cases: self.cases, case: None, seeding: Seeding { random: None, seed: self.seed } };
        let (challenge, selection) = (&self.challenge.challenge, Selection { only_scored: true, ..cases.selection()? });
        self.destinations.check()?;
        let outcomes = match &self.outputs {
            Some(folder) => {
                let plan = self.running.plan(selection)?;
                let (opened, bytes) =
                    (plan.context.open(challenge, plan.overrides)?, self.bytes.map(|bytes| bytes as usize));
                vec![saved::score(&*opened, &plan.selection, folder, bytes, plan.flags.strict == Some(true))?]
            }
            None => {
                let Ok(given) = self.submissions.given() else {
                    refuse!("give a source file, a command after `--`, or saved outputs with --outputs")
                };
                destinations::run(&Plan { seeks_best: true, ..self.running.plan_for(challenge, given, selection)? })?
            }
        };
        self.destinations.present(challenge, outcomes, |outcome| run::in_full(outcome) + &run::scorecard(outcome))
    }
}
