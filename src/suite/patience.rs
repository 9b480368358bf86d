//! How long to wait for each case once a run has already failed on time or memory.
//!
//! From then on the only news would be a wrong answer. So the other cases first get a
//! short look, and only a few that outlast it get the full limit again.

use std::time::Duration;

use super::trial::{Trial, Verdict};

const SHORTEST_LOOK: Duration = Duration::from_millis(200);
const MOST_CUT_IN_A_ROW: usize = 20;
const MOST_CUT: usize = 100;

pub struct Patience {
    limit: Duration,
    slowest_finished: Option<Duration>,
    /// Cases that ran into the full time limit, and those that ran into the memory limit.
    timeouts: usize,
    memory_failures: usize,
    cut: usize,
    cut_in_a_row: usize,
    /// Set for the second round, which ends at this many time-outs.
    last_timeout: Option<usize>,
}

impl Patience {
    pub fn new(limit: Duration) -> Self {
        Self {
            limit,
            slowest_finished: None,
            timeouts: 0,
            memory_failures: 0,
            cut: 0,
            cut_in_a_row: 0,
            last_timeout: None,
        }
    }

    /// The next case's time limit, or `None` to end the round.
    pub fn next_limit(&self) -> Option<Duration> {
        if self.memory_failures >= MOST_CUT_IN_A_ROW / 4 {
            return None;
        }
        if let Some(last) = self.last_timeout {
            return (self.timeouts < last).then_some(self.limit);
        }
        let look =
            SHORTEST_LOOK.max(self.limit / 20).max(self.slowest_finished.unwrap_or_default() * 3).min(self.limit);
        (self.cut_in_a_row < MOST_CUT_IN_A_ROW && self.cut < MOST_CUT).then_some(if self.timeouts == 0 {
            self.limit
        } else {
            look
        })
    }

    /// Notes a trial that had `given` to run in. False if that was too short for a verdict.
    pub fn note(&mut self, trial: &Trial, given: Duration) -> bool {
        match trial.verdict {
            Verdict::Timeout => {
                self.cut += 1;
                self.cut_in_a_row += 1;
                self.timeouts += usize::from(given == self.limit);
                return given == self.limit;
            }
            Verdict::MemoryLimit => self.memory_failures += 1,
            _ => {
                self.cut_in_a_row = 0;
                self.slowest_finished = self.slowest_finished.max(Some(trial.time));
            }
        }
        true
    }

    pub fn start_second_round(&mut self) {
        self.last_timeout = Some(self.timeouts + if self.slowest_finished.is_some() { 2 } else { 1 });
    }
}
