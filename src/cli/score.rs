//! `golfcheck score`

use std::collections::hash_map::{Entry, HashMap};
use std::path::{Path, PathBuf};

use clap::Args;

use super::destinations::Destinations;
use super::flags::{RunFlags, SourceFlags, Submissions};
use super::referee::Referee;
use super::replay::Replay;
use super::setup::{Named, Setup};
use crate::challenge::Challenge;
use crate::error::{Result, refuse};
use crate::files;
use crate::report::terminal::run;
use crate::submission::source::Size;
use crate::suite::cases::Cases;
use crate::suite::summary::{Collector, Summary};
use crate::suite::trial::Trial;

#[derive(Args)]
#[command(after_help = "\
The built-in sets are stand-ins for the contest's, which are lost.
`golfcheck gen tangram --scoring --out sets` writes them.

Examples:
  golfcheck score tangram mine.rs
  golfcheck score tangram --bytes 879 --outputs outputs")]
#[command(mut_args(Named::described_as("tangram, the one challenge with a score")))]
pub struct Score {
    #[command(flatten)]
    named: Named,
    #[command(flatten)]
    submissions: Submissions,
    /// Judge saved outputs: NAME.out in DIR for each set NAME.in
    #[arg(long, value_name = "DIR", requires = "bytes", conflicts_with_all = ["sources", "command"])]
    outputs: Option<PathBuf>,
    /// The program's size, for saved outputs or a command
    #[arg(long, value_name = "N", conflicts_with = "sources")]
    bytes: Option<u32>,
    /// Score on every *.in below DIR in place of the built-in sets
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    destinations: Destinations,
    #[command(flatten)]
    setup: Setup,
}

impl Score {
    pub fn execute(self) -> Result<bool> {
        let opened = self.named.open(&self.setup)?;
        let challenge = opened.challenge();
        let referee = Referee::new(&self.setup, &self.running)?;
        self.destinations.check()?;
        let cases = Cases::scoring(challenge, self.cases.as_deref())?;
        let mut summaries = match &self.outputs {
            Some(folder) => vec![judge_saved(challenge, &cases, folder, self.running.strict)?],
            None if self.submissions.sources.is_empty() && self.submissions.command.is_empty() => {
                refuse!("give a source file, a command after `--`, or saved outputs with --outputs")
            }
            None => referee.try_all(challenge, &self.submissions, &self.source, &cases)?,
        };
        let mut bests = HashMap::new();
        for summary in &mut summaries {
            summary.size = summary.size.or(self.bytes.map(|bytes| Size::declared(bytes as usize)));
            for set in &mut summary.sets {
                set.best = match bests.entry(set.case.input.clone()) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(unknown) => *unknown.insert(challenge.solve(&set.case)?.best),
                };
            }
        }
        self.destinations.present(&opened, summaries, |summary| {
            let replay = self.outputs.is_none().then(|| Replay::first_of(&self.submissions).advice(&opened, summary));
            run::headline(summary)
                + &run::failures(challenge, summary)
                + &replay.unwrap_or_default()
                + &run::scoring(summary)
        })
    }
}

fn judge_saved(challenge: &dyn Challenge, cases: &Cases, folder: &Path, strict: bool) -> Result<Summary> {
    let mut collector = Collector::default();
    for index in 0..cases.count() {
        let case = cases.get(challenge, index)?;
        let path = folder.join(format!("{}.out", case.name));
        let output = files::read_within_limit(&path)?;
        collector
            .add(index, Trial { file: Some(path), ..Trial::of_saved(challenge, case, output.as_deref(), strict)? });
    }
    Ok(Summary { label: folder.display().to_string(), ..collector.finish(cases.count()) })
}
