//! The complete search that decides whether cells can be tiled.

use rustc_hash::FxHashMap;

use super::shapes::{self, Options, Shape};
use super::{colouring, necks};
use crate::challenges::random::Random;
use crate::challenges::tangram::cells::{Cells, INDICES};
use crate::challenges::tangram::piece::{Piece, Placement, Tiling};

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

/// Where a run looks for the next cell to cover, when no move is forced. Runs take turns at these.
#[derive(Clone, Copy)]
enum Focus {
    Anywhere,
    /// These cells, for as long as any is left.
    Necks(Cells),
    /// The first cell in reading order. One kind of piece leaves so few frontiers that the memo holds them all.
    First,
    /// The last, for a flaw at that end.
    Last,
}

struct Search<'a> {
    random: Option<&'a mut Random>,
    only: Option<Piece>,
    shapes: &'static [Shape],
    placed: Vec<Placement>,
    /// The untried placements of every open branch, innermost last.
    untried: Vec<Placement>,
    /// Likewise, the separate regions still to cover.
    regions: Vec<Cells>,
    refuted: FxHashMap<Cells, Conflict>,
    /// How often covering each cell has failed, with earlier runs counting for less.
    blame: [f32; INDICES],
    blamed: Cells,
    steps_left: usize,
    focus: Focus,
}

/// A tiling of `free` by all pieces or by `only` one, or else the cells that cannot all be covered.
/// With `random`, it is another tiling each time.
pub fn run(free: Cells, only: Option<Piece>, random: Option<&mut Random>) -> Result<Tiling, Cells> {
    let mut search = Search {
        random,
        only,
        shapes: shapes::allowed(only),
        placed: Vec::new(),
        untried: Vec::new(),
        regions: Vec::new(),
        refuted: FxHashMap::default(),
        blame: [0.0; INDICES],
        blamed: Cells::EMPTY,
        steps_left: 0,
        focus: Focus::Anywhere,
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
        search.focus = match (search.focus, only) {
            (Focus::Anywhere, None) => Focus::Necks(necks::of(free)),
            (Focus::Anywhere, Some(_)) => Focus::First,
            (Focus::First | Focus::Necks(_), _) => Focus::Last,
            _ => Focus::Anywhere,
        };
        steps += steps / 4;
    }
}

impl Search<'_> {
    fn cover(&mut self, free: Cells) -> Result<(), Stop> {
        let base = self.regions.len();
        self.regions.extend(free.regions());
        // A small region fails sooner, and its failure rests on fewer of the pieces placed.
        self.regions[base..].sort_by_key(|region| region.len());
        let misfit = self.regions[base..].iter().find(|&&region| !colouring::suits(self.only, region));
        let outcome = match misfit {
            Some(&region) => Err(Stop::Conflict(Conflict { needed: region, blocked: region.grown() - region })),
            None => (base..self.regions.len()).try_for_each(|index| self.cover_region(self.regions[index])),
        };
        self.regions.truncate(base);
        outcome
    }

    fn cover_region(&mut self, region: Cells) -> Result<(), Stop> {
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
        if let Some(random) = &mut self.random {
            random.shuffle(&mut self.untried[base..]);
        }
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
        let urgency = |cell: usize| (1.0 + self.blame[cell]) / options.at(cell) as f32;
        let more_urgent = |chosen: usize, cell: usize| if urgency(cell) > urgency(chosen) { cell } else { chosen };
        let focused = match self.focus {
            Focus::Anywhere => None,
            Focus::Necks(necks) => (necks & region).indices().reduce(more_urgent),
            Focus::First => region.first_index(),
            Focus::Last => region.indices().last(),
        };
        focused.unwrap_or_else(|| (self.blamed & region).indices().fold(tightest, more_urgent))
    }
}
