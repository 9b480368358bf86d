//! Runs one program on many cases, in parallel.

use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::cases::Cases;
use super::parallel::side_by_side;
use super::patience::Patience;
use super::shrink::shrink;
use super::summary::{Collector, Summary};
use super::trial::Trial;
use crate::challenge::{Case, Challenge};
use crate::error::{Error, Result};
use crate::submission::build::Program;
use crate::submission::process::{Limits, Sandbox};

/// How an input is cut into command-line arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Split {
    Lines,
    Words,
    Whole,
}

#[derive(Clone)]
pub struct Options {
    pub limits: Limits,
    pub jobs: usize,
    pub strict: bool,
    pub coords: Option<String>,
    pub arguments: Option<Split>,
}

pub struct Runner<'a> {
    pub challenge: &'a dyn Challenge,
    pub program: &'a Program,
    pub sandbox: &'a Sandbox,
    pub options: &'a Options,
}

struct Progress {
    collector: Collector,
    patience: Patience,
    /// Cases from here on have not been started.
    next: usize,
    /// Cases that outlasted a short look.
    cut_short: Vec<usize>,
    error: Option<Error>,
}

impl Runner<'_> {
    pub fn try_case(&self, case: Case, time: Duration) -> Result<Trial> {
        let restyled =
            self.options.coords.as_ref().map(|style| self.challenge.restyle(&case.input, style)).transpose()?;
        let input = restyled.as_ref().unwrap_or(&case.input);
        let (arguments, stdin): (Vec<OsString>, &str) = match self.options.arguments {
            None => (Vec::new(), input),
            Some(Split::Lines) => (input.lines().map(OsString::from).collect(), ""),
            Some(Split::Words) => (input.split_whitespace().map(OsString::from).collect(), ""),
            Some(Split::Whole) => (vec![input.strip_suffix('\n').unwrap_or(input).into()], ""),
        };
        let limits = Limits { time, ..self.options.limits };
        let outcome = self.sandbox.execute(&self.program.invocation(arguments, stdin.as_bytes(), limits))?;
        let was_outlived = outcome.was_outlived;
        let trial = Trial::of_process(self.challenge, case, outcome, limits, self.options.strict)?;
        let was_denied =
            ["Permission denied", "not permitted", "EACCES"].iter().any(|sign| trial.stderr.contains(sign));
        let hint = if was_denied && self.sandbox.is_confined() {
            Some("the sandbox may be the cause; --no-sandbox runs code that you trust without it")
        } else {
            was_outlived.then_some("a child outlived the program and was killed: wait for it, if it prints")
        };
        Ok(Trial { stderr: self.program.with_plain_paths(&trial.stderr), hint, ..trial })
    }

    /// `on_case` is told how many cases have a verdict, after each one.
    pub fn run(&self, cases: &Cases, on_case: &(dyn Fn(usize) + Sync)) -> Result<Summary> {
        let count = cases.count();
        let patience = Patience::new(self.options.limits.time);
        let shared = Mutex::new(Progress {
            collector: Collector::default(),
            patience,
            next: 0,
            cut_short: Vec::new(),
            error: None,
        });
        let take_new = |progress: &mut Progress| {
            (progress.next < count).then(|| {
                progress.next += 1;
                progress.next - 1
            })
        };
        self.round(cases, &shared, on_case, &take_new)?;

        let mut progress = lock(&shared);
        let left = count - progress.collector.count();
        if left > 0 && !progress.collector.has_wrong_answer() {
            progress.patience.start_second_round(left);
            drop(progress);
            self.round(cases, &shared, on_case, &|progress| take_new(progress).or_else(|| progress.cut_short.pop()))?;
        } else {
            drop(progress);
        }

        let progress = shared.into_inner().expect("no job panicked");
        if let Some(error) = progress.error {
            return Err(error);
        }
        let mut summary = progress.collector.finish(count);
        if let Some(failure) = &mut summary.failure {
            failure.path = cases.path(failure.index).map(Into::into);
        }
        Ok(summary)
    }

    fn round(
        &self,
        cases: &Cases,
        shared: &Mutex<Progress>,
        on_case: &(dyn Fn(usize) + Sync),
        take: &(dyn Fn(&mut Progress) -> Option<usize> + Sync),
    ) -> Result<()> {
        let next_case = || {
            let mut progress = lock(shared);
            let time = progress.patience.next_limit().filter(|_| progress.error.is_none())?;
            Some((take(&mut progress)?, time))
        };
        let job = |_| {
            while let Some((index, time)) = next_case() {
                let trial = cases.get(self.challenge, index).and_then(|case| self.try_case(case, time));
                let mut progress = lock(shared);
                match trial {
                    Ok(trial) if progress.patience.note(&trial, time) => {
                        progress.collector.add(index, trial);
                        on_case(progress.collector.count());
                    }
                    Ok(_) => progress.cut_short.push(index),
                    Err(error) => progress.error = progress.error.take().or(Some(error)),
                }
            }
        };
        side_by_side(self.options.jobs.min(cases.count()), job).map(drop)
    }

    /// Replaces the summary's failure with a smaller one, where there is one.
    pub fn shrink_failure(&self, summary: &mut Summary) -> Result<()> {
        if let Some(failure) = summary.failure.as_mut().filter(|failure| failure.stands_alone())
            && let Some(smaller) = shrink(self, &failure.trial)?
        {
            (failure.trial, failure.is_shrunk, failure.path) = (smaller, true, None);
        }
        Ok(())
    }
}

fn lock(shared: &Mutex<Progress>) -> MutexGuard<'_, Progress> {
    shared.lock().expect("no job panicked")
}
