//! Evens out a tiling's counts by laying a few neighbouring pieces afresh, again and again.
//!
//! This only finds tilings. It proves nothing, so its guesses cannot make an answer wrong.

use std::ops::RangeInclusive;

use super::budget::{Budget, Unfinished};
use super::needs::Needs;
use super::search;
use super::shapes::SHAPES;
use crate::challenges::random::Random;
use crate::challenges::tangram::cells::Cells;
use crate::challenges::tangram::piece::{Placement, Tiling};

const PIECES_LIFTED: RangeInclusive<usize> = 3..=7;
const STEPS_TO_LIFT: usize = 30;
const STEPS_TO_START_AFRESH: usize = 1000;
/// Small changes cannot alter how a tiling passes through narrow places. After this many steps
/// with no gain, another tiling is likelier to do.
const PATIENCE: usize = 10_000;

pub struct Retiler {
    free: Cells,
    tiling: Tiling,
    needs: Needs,
    random: Random,
    steps_without_gain: usize,
}

impl Retiler {
    pub fn new(free: Cells, tiling: Tiling, needs: Needs) -> Self {
        Self { free, tiling, needs, random: Random::new(0, 0), steps_without_gain: 0 }
    }

    /// A tiling that meets the needs.
    pub fn pursue(&mut self, mut budget: Budget) -> Result<Tiling, Unfinished> {
        while self.lacking().total() > 0 {
            budget.spend(STEPS_TO_LIFT)?;
            if self.steps_without_gain < PATIENCE {
                budget.charge(self.retile_somewhere());
            } else if let Ok(tiling) = search::run(self.free, None, Some(&mut self.random)) {
                (self.tiling, self.steps_without_gain) = (tiling, 0);
                budget.charge(STEPS_TO_START_AFRESH);
            }
        }
        Ok(self.tiling.clone())
    }

    fn lacking(&self) -> Needs {
        self.needs.after_all(&self.tiling)
    }

    /// Returns the steps spent.
    fn retile_somewhere(&mut self) -> usize {
        let lacking_before = self.lacking().total();
        let (area, lifted) = self.lift();
        let needs = self.lacking();
        let mut window = Window {
            random: &mut self.random,
            placed: Vec::with_capacity(lifted.len()),
            pieces: lifted.len(),
            best: lifted,
            tolerated: lacking_before,
            ties: 0,
            steps: 0,
        };
        window.fill(area, needs, needs.total());
        self.tiling.0.append(&mut window.best);
        let gained = window.tolerated < lacking_before;
        self.steps_without_gain = if gained { 0 } else { self.steps_without_gain + STEPS_TO_LIFT + window.steps };
        window.steps
    }

    /// Takes some touching pieces off the board, starting if it can from one that is not needed.
    fn lift(&mut self) -> (Cells, Vec<Placement>) {
        let size = self.random.within(PIECES_LIFTED);
        let counts = self.tiling.counts();
        let pieces = &mut self.tiling.0;
        let spare = |placement: &Placement| counts[placement.piece as usize] > self.needs.of(placement.piece);
        let candidates = [(); 3].map(|()| self.random.below(pieces.len()));
        let first = candidates.into_iter().find(|&index| spare(&pieces[index])).unwrap_or(candidates[0]);
        let mut lifted = vec![pieces.swap_remove(first)];
        let mut area = lifted[0].cells;
        let mut touching = Vec::new();
        while lifted.len() < size {
            let around = area.grown();
            touching.clear();
            touching.extend((0..pieces.len()).filter(|&index| pieces[index].cells.meets(around)));
            if touching.is_empty() {
                break;
            }
            let next = pieces.swap_remove(*self.random.pick(&touching));
            area |= next.cells;
            lifted.push(next);
        }
        (area, lifted)
    }
}

/// A search of all tilings of a small area for a random one of those that lack the fewest pieces.
struct Window<'a> {
    random: &'a mut Random,
    pieces: usize,
    placed: Vec<Placement>,
    best: Vec<Placement>,
    /// How many pieces the best tiling so far lacks.
    tolerated: usize,
    ties: usize,
    steps: usize,
}

impl Window<'_> {
    fn fill(&mut self, free: Cells, needs: Needs, lacking: usize) {
        self.steps += 1;
        let Some(start) = free.first_index() else {
            self.ties = if lacking < self.tolerated { 1 } else { self.ties + 1 };
            self.tolerated = lacking;
            if self.random.below(self.ties) == 0 {
                self.best.clone_from(&self.placed);
            }
            return;
        };
        let taken = !free.bits_from(start);
        let pieces_after = self.pieces - self.placed.len() - 1;
        for shape in SHAPES.iter().filter(|shape| shape.bits & taken == 0) {
            let lacking = lacking - usize::from(needs.0[shape.piece as usize] > 0);
            if lacking <= self.tolerated + pieces_after {
                let placement = shape.placed(start);
                self.placed.push(placement);
                self.fill(free - placement.cells, needs.after(shape.piece), lacking);
                self.placed.pop();
            }
        }
    }
}
