//! Raises a tiling's minimum one at a time, until the next is proved out of reach.

use super::Best;
use super::needs::{self, Needs};
use super::prover::{Prover, Unfinished};
use super::retile::Retiler;
use crate::challenge::tangram::cells::{Cells, STRIDE};
use crate::challenge::tangram::piece::Tiling;

const FIRST_ROUND_STEPS: usize = 200;
const LAST_ROUND_STEPS: usize = 300_000;
/// How many steps of re-tiling take about as long as one of a prover.
const RETILING_RATIO: usize = 50;

pub fn improve(free: Cells, tiling: Tiling) -> Best {
    let mut best = Best { tiling, upper_bound: needs::counting_bound(free) };
    let mut retiler = Retiler::new(best.tiling.clone());
    let mut provers = None;
    let mut steps = FIRST_ROUND_STEPS;
    while best.tiling.minimum() < best.upper_bound && steps <= LAST_ROUND_STEPS {
        let needs = Needs::to_reach(best.tiling.minimum() + 1, free);
        if retiler.pursue(needs, RETILING_RATIO * steps) {
            best.tiling = retiler.tiling.clone();
            continue;
        }
        match provers.get_or_insert_with(|| Provers::new(free)).settle(needs, steps) {
            Ok(Some(tiling)) => {
                retiler.tiling = tiling.clone();
                best.tiling = tiling;
            }
            Ok(None) => best.upper_bound = best.tiling.minimum(),
            Err(Unfinished) => steps *= 2,
        }
    }
    best
}

/// A board with little room is surveyed whole. One with an open area cannot be, but then what
/// holds its minimum down is in the narrow parts.
struct Provers {
    free: Cells,
    whole: Prover,
    narrow: Prover,
}

impl Provers {
    fn new(free: Cells) -> Self {
        Self { free, whole: Prover::new(free, free), narrow: Prover::new(narrow_cells(free), free) }
    }

    fn settle(&mut self, needs: Needs, steps: usize) -> Result<Option<Tiling>, Unfinished> {
        let free = self.free;
        let outcome = self.narrow.settle(free, needs, steps / 2).or_else(|_| self.whole.settle(free, needs, steps));
        if std::env::var("V").is_ok() { eprintln!("steps {steps} {needs:?} core {} surveyed {} {:?} {} {:?} {:?}", self.narrow.core().len(), self.narrow.has_surveyed(free), self.narrow.size(), self.whole.has_surveyed(free), self.whole.size(), outcome.as_ref().map(|x| x.is_some())); }
        if outcome.is_err() && self.narrow.has_surveyed(free) {
            self.narrow = Prover::new(self.narrow.core().grown() & free, free);
        }
        outcome
    }
}

/// The cells that are in no free square of two by two.
fn narrow_cells(free: Cells) -> Cells {
    const DOWN: isize = STRIDE as isize;
    let dominoes = free & free.shifted(-1);
    let corners = dominoes & dominoes.shifted(-DOWN);
    let tops = corners | corners.shifted(1);
    free - tops - tops.shifted(DOWN)
}
