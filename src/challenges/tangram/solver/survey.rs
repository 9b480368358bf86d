//! Settles whether some tiling meets given needs, by a search under proved ceilings.
//!
//! The ceilings come from a survey of every area that laying pieces can leave. That is quick on a
//! narrow board, which leaves few.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::{Budget, Unfinished};
use super::groups::Ceilings;
use super::needs::Needs;
use super::shapes::{self, Options, SHAPES};
use super::sweep;
use crate::challenges::tangram::cells::Cells;
use crate::challenges::tangram::piece::{Placement, Tiling};

/// Just short of a size at which the tables double. Full, they take about 50 MB.
const CAPACITY: usize = 229_000;
const STEPS_TO_SURVEY: usize = 50;
/// Less than its true cost: once the survey is done, this is the likeliest method to answer.
const STEPS_TO_SEARCH: usize = 12;

pub struct Survey {
    board: Cells,
    order: Vec<u8>,
    /// Where each region's ceilings are in `ceilings`, or none if it has no tiling.
    surveyed: FxHashMap<Cells, Option<u32>>,
    ceilings: Vec<Ceilings>,
    refuted: FxHashSet<(Cells, Needs)>,
    budget: Budget,
}

impl Survey {
    pub fn new(board: Cells) -> Self {
        Self {
            board,
            order: sweep::order(board),
            surveyed: FxHashMap::default(),
            ceilings: Vec::new(),
            refuted: FxHashSet::default(),
            budget: Budget(0),
        }
    }

    /// A tiling that meets `needs`, or none if it is proved that there is none.
    pub fn settle(&mut self, needs: Needs, budget: Budget) -> Result<Option<Tiling>, Unfinished> {
        self.budget = budget;
        self.meet(self.board, needs)
    }

    fn meet(&mut self, free: Cells, needs: Needs) -> Result<Option<Tiling>, Unfinished> {
        let needs = needs.tightened(free);
        if !needs.fit(free)
            || self.refuted.contains(&(free, needs))
            || !self.survey(free)?.is_some_and(|ceilings| ceilings.allow(needs))
        {
            return Ok(None);
        }
        let Some(region) = free.regions().min_by_key(|region| region.len()) else {
            // The ceilings of no cells are zero, so nothing is needed any more.
            return Ok(Some(Tiling::default()));
        };
        self.budget.spend(STEPS_TO_SEARCH)?;
        let mut options = self.options(region);
        options.sort_by_key(|placement| Reverse(needs.of(placement.piece)));
        for placement in options {
            if let Some(mut tiling) = self.meet(free - placement.cells, needs.after(placement.piece))? {
                tiling.0.push(placement);
                return Ok(Some(tiling));
            }
        }
        if self.refuted.len() == CAPACITY {
            self.refuted.clear();
        }
        self.refuted.insert((free, needs));
        Ok(None)
    }

    /// The ceilings of `free`, or none if it turns out to have no tiling.
    fn survey(&mut self, free: Cells) -> Result<Option<Ceilings>, Unfinished> {
        if let Some(known) = self.recall(free) {
            return Ok(known);
        }
        let mut sum = Ceilings::ZERO;
        for region in free.regions() {
            // No piece spans two regions, so each needs a whole number of pieces.
            if !region.len().is_multiple_of(4) {
                return Ok(None);
            }
            let Some(ceilings) = self.survey_region(region)? else { return Ok(None) };
            sum = sum.plus(&ceilings);
        }
        Ok(Some(sum))
    }

    fn survey_region(&mut self, region: Cells) -> Result<Option<Ceilings>, Unfinished> {
        if let Some(known) = self.recall(region) {
            return Ok(known);
        }
        if self.surveyed.len() >= CAPACITY {
            return Err(Unfinished);
        }
        self.budget.spend(STEPS_TO_SURVEY)?;
        let mut highest: Option<Ceilings> = None;
        for placement in self.options(region) {
            if let Some(rest) = self.survey(region - placement.cells)? {
                let ceilings = rest.plus_piece(placement.piece);
                highest = Some(highest.map_or(ceilings, |highest| highest.either(&ceilings)));
            }
        }
        self.surveyed.insert(region, highest.map(|_| self.ceilings.len() as u32));
        self.ceilings.extend(highest);
        Ok(highest)
    }

    fn recall(&self, region: Cells) -> Option<Option<Ceilings>> {
        Some(self.surveyed.get(&region)?.map(|index| self.ceilings[index as usize]))
    }

    /// The placements on one cell. Every tiling has one of them.
    fn options(&self, region: Cells) -> Vec<Placement> {
        let options = Options::count(&SHAPES, region);
        let mut cell = options.fewest().first_index().unwrap_or_default();
        if options.at(cell) > 1 {
            let mut order = self.order.iter().map(|&cell| usize::from(cell));
            cell = order.find(|&cell| region.has_index(cell)).unwrap_or(cell);
        }
        let mut placements = Vec::with_capacity(options.at(cell));
        shapes::covering(&SHAPES, region, cell, |placement| placements.push(placement));
        placements
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples;
    use super::*;

    #[test]
    fn it_agrees_with_a_list_of_all_tilings_however_often_it_is_stopped() {
        samples::check_exact(|free, needs| {
            let mut survey = Survey::new(free);
            (1..).find_map(|turn| survey.settle(needs, Budget(500 * turn)).ok()).unwrap()
        });
    }
}
