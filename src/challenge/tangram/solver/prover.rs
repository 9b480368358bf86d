//! Settles whether some tiling meets given needs, by a search under proved ceilings.
//!
//! The ceilings come from a survey of every way to cover the *core*, a chosen part of the board.
//! A wider core gives lower ceilings and a longer survey, but any core gives the right answer.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::groups::Ceilings;
use super::needs::Needs;
use super::shapes::{self, Options, SHAPES};
use super::sweep;
use crate::challenge::tangram::cells::Cells;
use crate::challenge::tangram::piece::{Placement, Tiling};

const CAPACITY: usize = 229_000;

/// The work or the memory allowed ran out. What was learnt is kept for the next attempt.
#[derive(Debug)]
pub struct Unfinished;

pub struct Prover {
    core: Cells,
    order: Vec<u8>,
    /// Where each region's ceilings are in `ceilings`, or none if it has no tiling.
    surveyed: FxHashMap<Cells, Option<u32>>,
    ceilings: Vec<Ceilings>,
    refuted: FxHashSet<(Cells, Needs)>,
    placed: Vec<Placement>,
    steps_left: usize,
}

impl Prover {
    pub fn new(core: Cells, free: Cells) -> Self {
        Self {
            core,
            order: sweep::order(core, free),
            surveyed: FxHashMap::default(),
            ceilings: Vec::new(),
            refuted: FxHashSet::default(),
            placed: Vec::new(),
            steps_left: 0,
        }
    }

    pub fn core(&self) -> Cells {
        self.core
    }
    pub fn size(&self) -> (usize, usize) { (self.surveyed.len(), self.ceilings.len()) }

    /// Whether the survey of `free` is complete.
    pub fn has_surveyed(&mut self, free: Cells) -> bool {
        self.steps_left = 0;
        self.survey(free).is_ok()
    }

    /// A tiling of `free` that meets `needs`, or none if it is proved that there is none.
    pub fn settle(&mut self, free: Cells, needs: Needs, steps: usize) -> Result<Option<Tiling>, Unfinished> {
        self.steps_left = steps;
        self.placed.clear();
        Ok(self.meet(free, needs)?.then(|| Tiling(self.placed.clone())))
    }

    fn meet(&mut self, free: Cells, needs: Needs) -> Result<bool, Unfinished> {
        if self.refuted.contains(&(free, needs)) || !self.survey(free)?.is_some_and(|ceilings| ceilings.allow(needs)) {
            return Ok(false);
        }
        let Some(region) = free.regions().min_by_key(|region| (!region.meets(self.core), region.len())) else {
            // The ceilings of no cells are zero, so nothing is needed any more.
            return Ok(true);
        };
        let mut options = self.branch(region)?;
        options.sort_by_key(|placement| Reverse(needs.0[placement.piece as usize]));
        for placement in options {
            self.placed.push(placement);
            if self.meet(free - placement.cells, needs.after(placement.piece))? {
                return Ok(true);
            }
            self.placed.pop();
        }
        if self.refuted.len() == CAPACITY {
            self.refuted.clear();
        }
        self.refuted.insert((free, needs));
        Ok(false)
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
        if !region.meets(self.core) {
            return Ok(Some(Ceilings::unsearched(region)));
        }
        if let Some(known) = self.recall(region) {
            return Ok(known);
        }
        if self.surveyed.len() >= CAPACITY {
            return Err(Unfinished);
        }
        let mut highest: Option<Ceilings> = None;
        for placement in self.branch(region)? {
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

    /// Spends a step to list the placements on one cell. Every tiling has one of them.
    fn branch(&mut self, region: Cells) -> Result<Vec<Placement>, Unfinished> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(Unfinished)?;
        let options = Options::count(&SHAPES, region);
        let mut cell = options.fewest().first_index().unwrap_or_default();
        if options.at(cell) > 1 {
            let mut order = self.order.iter().map(|&cell| usize::from(cell));
            cell = order.find(|&cell| region.has_index(cell)).unwrap_or(cell);
        }
        let mut placements = Vec::with_capacity(options.at(cell));
        shapes::covering(&SHAPES, region, cell, |placement| placements.push(placement));
        Ok(placements)
    }
}
