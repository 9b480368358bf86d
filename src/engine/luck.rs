//! Runs cases again, so that an answer that is right only by chance, or only on a first call, shows as such.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::collector::{Collector, Failed};
use super::parallel::Jobs;
use super::runner::{Runner, Start};
use super::trial::{NOT_REUSABLE, Trial};
use crate::challenges::cases::Cases;
use crate::error::Result;
use crate::model::case::Role;
use crate::model::fault::Fault;
use crate::model::verdict::Verdict;
use crate::sync::lock;

pub const FLAKY: &str = "flaky";
const WANTED_RUNS: usize = 20;
const BUDGET: Duration = Duration::from_secs(2);
/// A function's cases share one hash seed, so up to this many are all repeated in fresh processes.
const FEW_CALLS: usize = 100;
/// How often a failure among many cases is tried again.
const RETRIES: usize = 4;
const RETRIES_OF_A_LATER_CALL: usize = 10;

/// Repeats a run that passed: all of its cases if they are few, or else those that make its score.
pub fn repeat(runner: &Runner, cases: &Cases, jobs: &Jobs, started: Instant, collector: &mut Collector) -> Result<()> {
    let is_function = runner.submission.function().is_some();
    let is_few = cases.count() < if is_function { FEW_CALLS } else { WANTED_RUNS };
    let indices = if is_few { collector.indices() } else { collector.scored_indices() };
    if collector.has_failed() || indices.is_empty() {
        return Ok(());
    }
    let groups: Vec<&[usize]> = indices.chunks(if is_function { indices.len() } else { 1 }).collect();
    let wanted_rounds = WANTED_RUNS.div_ceil(if is_few { groups.len() } else { indices.len() });
    let waiting = Mutex::new((1..wanted_rounds).flat_map(|round| groups.iter().map(move |&group| (round, group))));
    let collector = Mutex::new(collector);
    let next = || lock(&waiting).next().filter(|_| started.elapsed() < BUDGET && !lock(&collector).has_failed());
    jobs.in_parallel(&next, &|(round, group): (usize, &[usize])| {
        // What one call leaves behind may harm only the cases that usually come before it.
        let group: Vec<usize> = if round % 2 == 1 { group.iter().rev().copied().collect() } else { group.into() };
        let loaded = group.iter().map(|&index| cases.get(index)).collect::<Result<_>>()?;
        let trials = runner.try_together(loaded, runner.submission.timeout, Start::Cold)?;
        let counts = |(_, trial): &(&usize, Trial)| trial.case.role != Role::Control || !trial.verdict.is_unanswered();
        group
            .iter()
            .zip(trials)
            .filter(counts)
            .for_each(|(&index, trial)| lock(&collector).add_repeat(round, index, trial));
        Ok(())
    })
}

/// Tries a failed case alone and cold, to tell a plain fault from luck and from an earlier call's leftovers.
pub fn diagnose(runner: &Runner, failed: &mut Failed, case_count: usize, jobs: &Jobs) -> Result<()> {
    let follows_a_call = failed.trial.response.follows_a_call;
    if !failed.stands_alone || (failed.trial.verdict != Verdict::Wrong && !follows_a_call) {
        return Ok(());
    }
    let retries = match case_count {
        ..WANTED_RUNS => WANTED_RUNS - 1,
        _ if follows_a_call => RETRIES_OF_A_LATER_CALL,
        _ => RETRIES,
    };
    let time = (failed.trial.response.time * 3).max(BUDGET).min(runner.submission.timeout);
    let time = if failed.trial.verdict == Verdict::Timeout { time.min(BUDGET) } else { time };
    let must_retry = follows_a_call || failed.trial.response.was_warm;
    let (started, waiting, trials) = (Instant::now(), Mutex::new(0..retries), Mutex::new(Vec::new()));
    let next = || {
        lock(&waiting)
            .next()
            .filter(|&retry| (retry == 0 && must_retry) || started.elapsed() + failed.trial.response.time < BUDGET)
    };
    jobs.in_parallel(&next, &|_| {
        runner.try_alone(failed.trial.case.clone(), time).map(|trial| lock(&trials).push(trial))
    })?;

    let (passes, failures): (Vec<Trial>, Vec<Trial>) =
        lock(&trials).drain(..).partition(|trial| trial.verdict.is_accepted());
    let is_wrong = failed.trial.verdict == Verdict::Wrong;
    if follows_a_call && failures.is_empty() && !passes.is_empty() {
        let message =
            "the function answers this case on its first call, but not after an earlier call in the same process";
        failed.trial.blame(Fault::new(NOT_REUSABLE, None, message));
        failed.stands_alone = false;
    } else if is_wrong && (failed.has_passed || !passes.is_empty()) {
        let message =
            "this case passes in some runs and fails in others, so the answer depends on chance or on hash order";
        failed.trial.blame(Fault::new(FLAKY, None, message));
    } else if let Some(alone) = failures.into_iter().find(|trial| trial.verdict == failed.trial.verdict && is_wrong) {
        // Its stderr is this case's alone.
        failed.trial = alone;
    }
    Ok(())
}
