//! Settles whether some tiling meets given needs, by branch and bound on the linear relaxation.
//!
//! Each step is dear, but it sees the whole board at once, so open areas do not slow it down.

use rustc_hash::FxHashSet;

use super::budget::{Budget, Unfinished};
use super::needs::Needs;
use super::relaxation::{self, Candidate};
use super::{search, shapes};
use crate::challenges::tangram::cells::{Cells, INDICES};
use crate::challenges::tangram::piece::{Placement, Tiling};

const STEPS_A_NODE: usize = 1000;
const STEPS_A_CANDIDATE: usize = 33;

pub struct Dive {
    /// If any tiling meets the needs, one that does extends one of these.
    open: Vec<Node>,
    seen: FxHashSet<(Cells, Needs)>,
}

struct Node {
    placed: Vec<Placement>,
    free: Cells,
    needs: Needs,
    /// No tiling of `free` that meets `needs` has any other placement.
    candidates: Vec<Candidate>,
}

impl Dive {
    pub fn new(free: Cells, needs: Needs) -> Self {
        let candidates = shapes::placements(free).map(|placement| Candidate { placement, share: 0.0 }).collect();
        let root = Node { placed: Vec::new(), free, needs: needs.tightened(free), candidates };
        Self { open: vec![root], seen: FxHashSet::default() }
    }

    /// A tiling that meets the needs, or none if it is proved that there is none.
    pub fn settle(&mut self, mut budget: Budget) -> Result<Option<Tiling>, Unfinished> {
        loop {
            budget.spend(STEPS_A_NODE)?;
            let Some(mut node) = self.open.pop() else { return Ok(None) };
            if !node.needs.fit(node.free) || !self.seen.insert((node.free, node.needs)) {
                continue;
            }
            // Fractions of pieces fit where whole ones do not, so the relaxation misses most dead ends.
            let Ok(rest) = search::run(node.free, None, None) else { continue };
            if node.needs.after_all(&rest).total() == 0 {
                return Ok(Some(Tiling([node.placed, rest.0].concat())));
            }
            if node.options().len() > 1 {
                budget.charge(STEPS_A_CANDIDATE * node.candidates.len());
                node.sieve();
            }
            self.open.extend(node.options().into_iter().map(|option| node.after(option.placement)));
        }
    }
}

impl Node {
    fn sieve(&mut self) {
        let weights = relaxation::solve(self.free, self.needs, &mut self.candidates);
        let sieve = weights.sieve(self.free, self.needs, self.candidates.iter().map(|each| each.placement));
        self.candidates.retain(|candidate| sieve.passes(candidate.placement));
    }

    /// The candidates on the cell that has fewest, with the most promising last.
    fn options(&self) -> Vec<Candidate> {
        let mut counts = [0; INDICES];
        self.candidates.iter().flat_map(|each| each.placement.cells.indices()).for_each(|cell| counts[cell] += 1);
        let cell = self.free.indices().min_by_key(|&cell| counts[cell]).unwrap_or_default();
        let covering = self.candidates.iter().filter(|each| each.placement.cells.has_index(cell));
        let mut options: Vec<Candidate> = covering.copied().collect();
        options.sort_by(|a, b| a.share.total_cmp(&b.share));
        options
    }

    fn after(&self, placement: Placement) -> Self {
        let free = self.free - placement.cells;
        let clear = self.candidates.iter().filter(|each| !each.placement.cells.meets(placement.cells));
        Self {
            placed: [&self.placed[..], &[placement]].concat(),
            free,
            needs: self.needs.after(placement.piece).tightened(free),
            candidates: clear.copied().collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples;
    use super::*;

    #[test]
    fn it_agrees_with_a_list_of_all_tilings_however_often_it_is_stopped() {
        samples::check_exact(|free, needs| {
            let mut dive = Dive::new(free, needs);
            std::iter::repeat_with(|| dive.settle(Budget(1))).find_map(Result::ok).unwrap()
        });
    }
}
