//! The complete search that decides whether cells can be tiled.

use rustc_hash::FxHashMap;

use super::colouring;
use super::shapes::{self, Options, Shape};
use crate::challenge::tangram::cells::{Cells, INDICES};
use crate::challenge::tangram::piece::{Piece, Placement, Tiling};

const FIRST_RUN_STEPS: usize = 150;
/// Keeps the memo near 20 MB. Forgetting costs only time.
const MEMO_CAPACITY: usize = 110_000;

/// A proved fact: no set of cells that has all of `needed` and none of `blocked` can be tiled.
#[derive(Clone, Copy)]
struct Conflict {
    needed: Cells,
    blocked: Cells,
}

enum Stop {
    Conflict(Conflict),
    Restart,
}

struct Search {
    only: Option<Piece>,
    shapes: &'static [Shape],
    placed: Vec<Placement>,
    /// The untried placements of every open branch, innermost last.
    untried: Vec<Placement>,
    refuted: FxHashMap<Cells, Conflict>,
    blame: [f32; INDICES],
    blamed: Cells,
    steps_left: usize,
    sweeping: bool,
}

/// A tiling of `free` by all pieces or by `only` one, or else the cells that cannot all be covered.
pub fn run(free: Cells, only: Option<Piece>) -> Result<Tiling, Cells> {
    let mut search = Search {
        only,
        shapes: shapes::allowed(only),
        placed: Vec::new(),
        untried: Vec::new(),
        refuted: FxHashMap::default(),
        blame: [0.0; INDICES],
        blamed: Cells::EMPTY,
        steps_left: 0,
        sweeping: false,
    };
    // Runs grow without limit, so one of them ends.
    let mut steps = FIRST_RUN_STEPS;
    loop {
        search.steps_left = steps;
        match search.cover(free) {
            Ok(()) => return Ok(Tiling(search.placed)),
            Err(Stop::Conflict(conflict)) => return Err(conflict.needed),
            Err(Stop::Restart) => {}
        }
        search.placed.clear();
        search.untried.clear();
        search.blame.iter_mut().for_each(|blame| *blame /= 2.0);
        search.sweeping = only.is_some() && !search.sweeping;
        steps += steps / 4;
    }
}

impl Search {
    fn cover(&mut self, free: Cells) -> Result<(), Stop> {
        let mut largest = Cells::EMPTY;
        for region in free.regions() {
            // No piece spans two regions, so each must have the size and colours of whole pieces.
            if !region.len().is_multiple_of(4) || self.only.is_some_and(|piece| !colouring::suits(piece, region)) {
                return Err(Stop::Conflict(Conflict { needed: region, blocked: region.grown() - region }));
            }
            let smaller = if region.len() > largest.len() { std::mem::replace(&mut largest, region) } else { region };
            self.cover_region(smaller)?;
        }
        self.cover_region(largest)
    }

    fn cover_region(&mut self, region: Cells) -> Result<(), Stop> {
        if region.is_empty() {
            return Ok(());
        }
        if let Some(&conflict) = self.refuted.get(&region) {
            return Err(Stop::Conflict(conflict));
        }
        self.steps_left = self.steps_left.checked_sub(1).ok_or(Stop::Restart)?;
        let base = self.untried.len();
        let outcome = self.branch(region, self.choose_cell(region));
        self.untried.truncate(base);
        if let Err(Stop::Conflict(conflict)) = outcome {
            if self.refuted.len() == MEMO_CAPACITY {
                self.refuted.clear();
            }
            self.refuted.insert(region, conflict);
        }
        outcome
    }

    /// Tries every placement that covers `cell`.
    fn branch(&mut self, region: Cells, cell: usize) -> Result<(), Stop> {
        let (base, depth) = (self.untried.len(), self.placed.len());
        shapes::covering(self.shapes, region, cell, |placement| self.untried.push(placement));
        // Least-used pieces go first, so the tiling found is often a best one already.
        let mut counts = [0u8; 7];
        self.placed.iter().for_each(|placement| counts[placement.piece as usize] += 1);
        self.untried[base..].sort_by_key(|placement| counts[placement.piece as usize]);
        // A piece reaches three steps from the cell, so only these cells rule placements out.
        let needed = Cells::from_bits(1, cell);
        let reach = (needed.grown() & region).grown() & region;
        let mut all = Conflict { needed, blocked: reach.grown() - region };
        for option in base..self.untried.len() {
            let placement = self.untried[option];
            self.placed.push(placement);
            let conflict = match self.cover(region - placement.cells) {
                Err(Stop::Conflict(conflict)) => conflict,
                outcome => return outcome,
            };
            self.placed.truncate(depth);
            // A conflict that does not rest on this piece holds without it.
            if !conflict.blocked.meets(placement.cells) {
                return Err(Stop::Conflict(conflict));
            }
            all.needed |= conflict.needed;
            all.blocked |= conflict.blocked - placement.cells;
        }
        self.blame[cell] += 1.0;
        self.blamed |= needed;
        Err(Stop::Conflict(all))
    }

    /// Any cell gives the same answer; one with few options and many past failures gives it sooner.
    fn choose_cell(&self, region: Cells) -> usize {
        let options = Options::count(self.shapes, region);
        let tightest = options.fewest().first_index().unwrap_or_default();
        if options.at(tightest) <= 1 {
            return tightest;
        }
        if self.sweeping {
            return region.first_index().unwrap_or_default();
        }
        let urgency = |cell: usize| (1.0 + self.blame[cell]) / options.at(cell) as f32;
        let mut chosen = (urgency(tightest), tightest);
        for cell in (self.blamed & region).indices() {
            if urgency(cell) > chosen.0 {
                chosen = (urgency(cell), cell);
            }
        }
        chosen.1
    }
}
