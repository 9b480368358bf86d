//! `golfcheck answer`

use std::path::PathBuf;

use clap::Args;

use super::destinations::{self, judged};
use super::flags::{CaseFlags, ChallengeArg, RunFlags};
use super::{Exit, print};
use crate::challenges::cases::Selection;
use crate::engine::plan::Given;
use crate::engine::sample;
use crate::error::Result;
use crate::report::post::{self, Scored};
use crate::report::terminal::run;

#[derive(Args)]
#[command(after_help = "Example:\n  golfcheck answer falcon mine.py --function > post.md")]
pub struct Answer {
    #[command(flatten)]
    challenge: ChallengeArg,
    /// A source file, a link, or a posted answer saved as .md
    source: PathBuf,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    cases: CaseFlags,
}

impl Answer {
    pub fn execute(self) -> Result<Exit> {
        let mut plan = self.running.plan_for(
            &self.challenge.challenge,
            vec![Given::Source(self.source)],
            self.cases.selection()?,
        )?;
        let (selection, mut outcome) = (plan.selection.clone(), destinations::run(&plan)?.swap_remove(0));
        let (Ok(task), true) = (&plan.entries[0].task, judged(&outcome)?.passes()) else {
            return print::report(&run::in_full(&outcome)).map(|()| Exit::Failed);
        };
        // Without all the scored cases, a heading would show a score that is not the challenge's, or none.
        if task.challenge.scoring().is_some() && (selection.files.is_some() || selection.name.is_some()) {
            plan.selection = Selection { seed: selection.seed, only_scored: true, ..Selection::default() };
            outcome = destinations::run(&plan)?.swap_remove(0);
        }
        let (Some(source), true) = (task.submission.source(), judged(&outcome)?.passes()) else {
            return print::report(&run::in_full(&outcome)).map(|()| Exit::Failed);
        };

        print::aside(&run::headline(&outcome));
        let call: Vec<String> = task
            .submission
            .declaration
            .clone()
            .call()
            .words()
            .iter()
            .map(|word| word.to_string_lossy().into())
            .collect();
        let figures = outcome.quality().map(|quality| quality.to_string()).unwrap_or_default();
        print::data(post::post(&post::Answer {
            title: &source.language.title,
            tag: &source.language.name,
            flags: &source.flags,
            code: &source.code,
            size: &source.size,
            header: &source.wrapper.header,
            footer: &source.wrapper.footer,
            score: outcome.score().map(|score| Scored { figures: &figures, tenths: score.tenths }),
            call: &call,
            link: sample::link(task, &selection)?,
        }))?;
        Ok(Exit::Done)
    }
}
