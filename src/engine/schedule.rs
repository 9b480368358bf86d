//! Shares a submission's cases out among the jobs.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use super::collector::Collector;
use super::parallel::Jobs;
use super::patience::Patience;
use super::runner::{Runner, Start};
use super::{Event, Listener};
use crate::challenges::cases::Cases;
use crate::error::Result;
use crate::sync::lock;

const MOST_CALLS: usize = 5_000;
const MOST_BYTES_AT_ONCE: usize = 4 << 20;
/// So that hash seeds vary, at least so many cases start cold: in a run of a usual size, and in a longer one.
const COLD_STARTS: [usize; 2] = [20, 8];
const LONGEST_WARM_STREAK: usize = 100;

struct Progress<'a> {
    collector: &'a mut Collector,
    patience: Patience,
    unstarted: Range<usize>,
    /// Cases that a function's process did not get to.
    returned: BTreeSet<usize>,
    /// Cases that outlasted a shortened time limit.
    cut_short: Vec<usize>,
    /// How many cases one process is given.
    most_at_once: usize,
}

impl Progress<'_> {
    fn take(&mut self, jobs: &Jobs) -> Option<(Vec<usize>, Duration)> {
        let time = self.patience.next_limit()?;
        let share = (self.unstarted.len() + self.returned.len()).div_ceil(jobs.spare() + 1).clamp(1, self.most_at_once);
        let indices: Vec<usize> =
            std::iter::from_fn(|| self.returned.pop_first().or_else(|| self.unstarted.next())).take(share).collect();
        (!indices.is_empty()).then_some((indices, time))
    }
}

pub fn run_all(
    runner: &Runner,
    cases: &Cases,
    jobs: &Jobs,
    listener: Listener,
    collector: &mut Collector,
) -> Result<()> {
    let is_function = runner.submission.function().is_some();
    let shared = Mutex::new(Progress {
        collector,
        patience: Patience::new(runner.submission.timeout),
        unstarted: 0..cases.count(),
        returned: BTreeSet::new(),
        cut_short: Vec::new(),
        most_at_once: if is_function { MOST_CALLS } else { 1 },
    });
    let cold_stride =
        (cases.count() / COLD_STARTS[usize::from(cases.count() >= LONGEST_WARM_STREAK)]).clamp(1, LONGEST_WARM_STREAK);
    let work = |(indices, time): (Vec<usize>, Duration)| {
        let (mut loaded, mut bytes) = (Vec::new(), 0);
        while loaded.len() < indices.len() && bytes < MOST_BYTES_AT_ONCE {
            loaded.push(cases.get(indices[loaded.len()])?);
            bytes += loaded[loaded.len() - 1].size();
        }
        let start = if is_function || indices[0] % cold_stride > 0 { Start::Warm } else { Start::Cold };
        let trials = runner.try_together(loaded, time, start)?;

        let progress = &mut *lock(&shared);
        progress.returned.extend(&indices[trials.len()..]);
        if is_function {
            // Encoding many calls is wasted on a process that dies after a few.
            let has_died = trials.last().is_some_and(|trial| trial.response.ended_calls);
            progress.most_at_once = (8 * if has_died { trials.len() } else { progress.most_at_once }).min(MOST_CALLS);
        }
        let judged_before = progress.collector.count();
        for (index, trial) in indices.into_iter().zip(trials) {
            match progress.patience.note(&trial, time) {
                true => progress.collector.add(index, trial),
                false => progress.cut_short.push(index),
            }
        }
        listener(Event::Judged { cases: progress.collector.count() - judged_before });
        Ok(())
    };
    jobs.in_parallel(&|| lock(&shared).take(jobs), &work)?;

    let mut progress = lock(&shared);
    let left = cases.count() - progress.collector.count();
    if left == 0 || progress.collector.has_wrong_answer(runner.challenge) {
        return Ok(());
    }
    // Unless something has failed, as when only controls ran out of time, every case must have its verdict.
    let has_failed = progress.collector.has_failed();
    progress.patience.start_second_round(left, has_failed);
    drop(progress);
    let take_any = || {
        let mut progress = lock(&shared);
        progress.take(jobs).or_else(|| {
            Some((progress.patience.next_limit()?, progress.cut_short.pop()?)).map(|(time, index)| (vec![index], time))
        })
    };
    jobs.in_parallel(&take_any, &work)
}
