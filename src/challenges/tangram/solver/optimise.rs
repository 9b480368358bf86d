//! Raises a tiling's minimum one at a time, until the next is proved out of reach.

use super::Best;
use super::budget::{Budget, Unfinished};
use super::dive::Dive;
use super::needs::{self, Needs};
use super::retile::Retiler;
use super::survey::Survey;
use crate::challenges::tangram::cells::Cells;
use crate::challenges::tangram::piece::Tiling;

const FIRST_TURN_STEPS: usize = 20_000;
/// The survey is undercharged for its search, which in the long turns would cost most of a minute.
const LONGEST_SURVEY_STEPS: usize = 1_500_000;
/// What each of the other methods gets in all. Together the three take about ten seconds.
pub const STEPS: usize = 100_000_000;

/// The best tiling that can be found from `tiling`, and the bound that can be proved, in `steps`.
pub fn improve(free: Cells, tiling: Tiling, steps: usize) -> Best {
    let mut best = Best { tiling, upper_bound: needs::counting_bound(free) };
    let mut turns = Turns { free, budget: Budget(steps), survey: None };
    while best.tiling.minimum() < best.upper_bound {
        match turns.beat(&best.tiling) {
            Ok(Some(tiling)) => best.tiling = tiling,
            Ok(None) => best.upper_bound = best.tiling.minimum(),
            Err(Unfinished) => break,
        }
    }
    best
}

/// Each of three methods is slow on some boards, so they take ever longer turns until one answers.
struct Turns {
    free: Cells,
    budget: Budget,
    /// What it learns holds for any needs, so it outlives them.
    survey: Option<Survey>,
}

impl Turns {
    /// A tiling with a higher minimum, or none if it is proved that there is none.
    fn beat(&mut self, tiling: &Tiling) -> Result<Option<Tiling>, Unfinished> {
        let free = self.free;
        let needs = Needs::to_reach(tiling.minimum() + 1, free);
        let (mut retiler, mut dive) = (Retiler::new(free, tiling.clone(), needs), None);
        let mut steps = FIRST_TURN_STEPS;
        loop {
            self.budget.spend(steps)?;
            let survey_budget = Budget(steps.min(LONGEST_SURVEY_STEPS));
            let outcome = retiler
                .pursue(Budget(steps))
                .map(Some)
                .or_else(|_| self.survey.get_or_insert_with(|| Survey::new(free)).settle(needs, survey_budget))
                .or_else(|_| dive.get_or_insert_with(|| Dive::new(free, needs)).settle(Budget(steps)));
            if outcome.is_ok() {
                return outcome;
            }
            steps += steps / 2;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{samples, search};
    use super::*;

    #[test]
    fn running_out_of_steps_leaves_a_true_range() {
        let mut unproved = 0;
        for stream in 0..50 {
            let known = samples::scattered(stream, 1000, None);
            let free = samples::area(&known);
            let best = improve(free, search::run(free, None, None).unwrap(), 0);
            assert!(known.minimum() <= best.upper_bound, "{free:?}");
            unproved += usize::from(best.tiling.minimum() < best.upper_bound);
        }
        assert!(unproved > 0);
    }
}
