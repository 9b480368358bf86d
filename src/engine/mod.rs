//! A plan goes in, and one outcome for each submission comes out, with events on the way.

mod call;
mod collector;
pub mod discover;
mod hints;
mod layout;
mod luck;
pub mod outcome;
mod parallel;
mod patience;
pub mod plan;
pub mod records;
pub mod regress;
pub mod replay;
mod runner;
pub mod sample;
pub mod saved;
mod schedule;
mod shrink;
pub mod trial;
pub mod watch;

use std::path::PathBuf;
use std::time::Instant;

use crate::cache::{self, Cache};
use crate::challenges::cases::{self, Cases};
use crate::challenges::custom::{Workshop, manifest};
use crate::error::{Error, Result};
use crate::files;
use crate::model::verdict::Verdict;
use crate::submission::build::CompileError;
use crate::submission::permissions::Trust;
use collector::Collector;
use outcome::{Failure, Outcome};
use parallel::Jobs;
use plan::{Plan, Task};
use runner::Runner;

pub enum Event {
    /// A submission is about to run on so many cases.
    Started {
        cases: usize,
    },
    /// So many more cases have a verdict.
    Judged {
        cases: usize,
    },
    Finished,
}

pub type Listener<'a> = &'a (dyn Fn(Event) + Sync);

/// The outcomes are in the order of the plan's entries. One submission's trouble is its own outcome.
pub fn run(plan: &Plan, listener: Listener) -> Result<Vec<Outcome>> {
    let jobs = Jobs::new(plan.context.setup.jobs());
    jobs.map(&plan.entries, &|entry| {
        let mut outcome = Outcome::of(entry);
        let task = entry.task.as_ref().map_err(|cause| Error::Refused(cause.clone()));
        match task.and_then(|task| judge(plan, task, &jobs, listener, &mut outcome)) {
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => {
                outcome = Outcome { verdict: Verdict::Error, error: Some(error.to_string()), ..Outcome::of(entry) }
            }
            Ok(()) => {}
        }
        listener(Event::Finished);
        Ok(outcome)
    })
}

fn judge(plan: &Plan, task: &Task, jobs: &Jobs, listener: Listener, outcome: &mut Outcome) -> Result<()> {
    let (challenge, submission) = (&*task.challenge, &task.submission);
    let cases = Cases::select(challenge, &plan.selection)?;
    outcome.seed = cases.is_random.then_some(plan.selection.seed);
    outcome.notes.extend(cases.notes.iter().cloned());

    let builder = plan.context.builder()?;
    let hidden = if submission.source().is_some() { files_of_challenge(plan, task) } else { Vec::new() };
    let program = match builder.build(submission, &Trust::Submission { hidden: hidden.clone() })? {
        Ok(program) => program,
        Err(CompileError { said, profile }) => {
            outcome.notes.extend(hints::for_build(submission, &said, &profile, &hidden));
            (outcome.verdict, outcome.compile_error) = (Verdict::CompileError, Some(said));
            return Ok(());
        }
    };
    let runner = Runner::new(plan, task, &builder.sandbox, &program, &cases)?;

    listener(Event::Started { cases: cases.count() });
    let (started, mut collector) = (Instant::now(), Collector::default());
    schedule::run_all(&runner, &cases, jobs, listener, &mut collector)?;
    luck::repeat(&runner, &cases, jobs, started, &mut collector)?;
    let Some(mut failed) = collector.finish(challenge, cases.count(), plan.seeks_best, outcome) else { return Ok(()) };

    luck::diagnose(&runner, &mut failed, cases.count(), jobs)?;
    outcome.update(failed.index, &failed.trial);
    let is_steady = failed.trial.first_fault().is_some_and(|fault| fault.rule != luck::FLAKY);
    let smaller = if plan.shrinks && failed.stands_alone && is_steady {
        shrink::shrink(&runner, &failed.trial, jobs)?
    } else {
        None
    };
    let (is_shrunk, trial) = (smaller.is_some(), smaller.unwrap_or(failed.trial));
    let mut failure = Failure {
        index: failed.index,
        is_shrunk,
        ..Failure::of(challenge, trial, submission.strict, submission.source())
    };
    failure.hints = hints::for_trial(submission, runner.feeder.takes, &failure.trial, &program.profile, &hidden);
    failure.input_file =
        cases.path(failed.index).filter(|_| !is_shrunk).map(Into::into).or_else(|| keep_input(&failure));
    let is_one_of_many = cases.count() > 1;
    failure.replay_case = failed.stands_alone.then(|| replay::of_case(plan, task, &failure, cases.is_random));
    failure.replay_run = (is_one_of_many && (cases.is_random || !failed.stands_alone))
        .then(|| replay::of_run(plan, task, cases.is_random));
    outcome.failure = Some(failure.into());
    Ok(())
}

/// The real paths of all that holds the challenge's inputs, answers and programs.
fn files_of_challenge(plan: &Plan, task: &Task) -> Vec<PathBuf> {
    let about = task.challenge.about();
    let below = |root: &PathBuf| {
        let is_secret = |path: &PathBuf| {
            path == root || cases::is_input(path) || cases::is_answer(path) || path.ends_with(manifest::FILE_NAME)
        };
        let answers = if root.is_file() { cases::answer_paths(root) } else { Vec::new() };
        files::walk(root).flatten().filter(is_secret).chain(answers).collect::<Vec<_>>()
    };
    about
        .files
        .iter()
        .chain(&plan.selection.files)
        .flat_map(below)
        .filter_map(|path| path.canonicalize().ok())
        .collect()
}

/// Gives an input that can be judged on its own a file in the cache, so that a command can replay it.
fn keep_input(failure: &Failure) -> Option<PathBuf> {
    let case = &failure.trial.case;
    let input =
        Some(case.input.bytes()).filter(|input| case.answer.is_none() && (failure.is_shrunk || !input.is_empty()))?;
    Cache("failures").put_file(&format!("{}.in", &cache::key(&input)[..12]), &input)
}
