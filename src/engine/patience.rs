//! How long to wait for each case once a run has already failed on time or memory.
//!
//! From then on the only news would be a wrong answer. So after a time-out the other cases
//! first get a shorter limit, and only a few that outlast it get the full limit again.

use std::time::Duration;

use super::trial::Trial;
use crate::model::verdict::Verdict;

const SHORTEST_LOOK: Duration = Duration::from_millis(200);
const MOST_STOPPED_IN_A_ROW: usize = 20;
const MOST_STOPPED: usize = 100;
/// This many cases left over all get the full limit.
const FEW: usize = 8;

#[derive(Default)]
pub struct Patience {
    limit: Duration,
    slowest_finished: Option<Duration>,
    has_timed_out: bool,
    /// Cases stopped on time or memory, or that took a function's process down with them.
    stopped: usize,
    stopped_in_a_row: usize,
    /// Set for the second round, which ends at this many stopped cases.
    last_stop: Option<usize>,
}

impl Patience {
    pub fn new(limit: Duration) -> Self {
        Self { limit, ..Self::default() }
    }

    /// The next case's time limit, or `None` to end the round.
    pub fn next_limit(&self) -> Option<Duration> {
        if let Some(last) = self.last_stop {
            return (self.stopped < last).then_some(self.limit);
        }
        let look = SHORTEST_LOOK.max(self.limit / 20).max(self.slowest_finished.unwrap_or_default() * 3);
        let goes_on = self.stopped_in_a_row < MOST_STOPPED_IN_A_ROW && self.stopped < MOST_STOPPED;
        goes_on.then_some(if self.has_timed_out { look.min(self.limit) } else { self.limit })
    }

    /// Notes a trial that had `given` to run in. False if that was too short for a verdict.
    pub fn note(&mut self, trial: &Trial, given: Duration) -> bool {
        let is_timeout = trial.verdict == Verdict::Timeout;
        if trial.verdict.is_unanswered() || trial.response.ended_calls {
            self.stopped += 1;
            self.stopped_in_a_row += 1;
        } else {
            self.stopped_in_a_row = 0;
            self.slowest_finished = self.slowest_finished.max(Some(trial.response.time));
        }
        self.has_timed_out |= is_timeout;
        !is_timeout || given == self.limit
    }

    /// `left` cases have no verdict yet.
    pub fn start_second_round(&mut self, left: usize, has_failed: bool) {
        let allowed = match self.slowest_finished {
            _ if !has_failed => left,
            None => 1,
            Some(_) if left <= FEW => left,
            Some(_) => 2,
        };
        self.last_stop = Some(self.stopped + allowed);
    }
}
