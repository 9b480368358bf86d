//! Evens out a tiling's counts by laying a few neighbouring pieces afresh, again and again.
//!
//! This only finds tilings. It proves nothing, so its guesses cannot make an answer wrong.

use super::needs::Needs;
use super::shapes::SHAPES;
use crate::challenge::random::Random;
use crate::challenge::tangram::cells::Cells;
use crate::challenge::tangram::piece::{Placement, Tiling};

pub struct Retiler {
    pub tiling: Tiling,
    random: Random,
}

impl Retiler {
    pub fn new(tiling: Tiling) -> Self {
        Self { tiling, random: Random::new(0, 0) }
    }

    /// Whether the tiling came to meet `needs` within about `steps` placements.
    pub fn pursue(&mut self, needs: Needs, steps: usize) -> bool {
        let mut spent = 0;
        while self.lacking(needs).total() > 0 {
            if spent >= steps {
                return false;
            }
            spent += self.retile_somewhere(needs);
        }
        true
    }

    fn lacking(&self, needs: Needs) -> Needs {
        self.tiling.0.iter().fold(needs, |needs, placement| needs.after(placement.piece))
    }

    /// Returns the steps spent.
    fn retile_somewhere(&mut self, needs: Needs) -> usize {
        let lacking_before = self.lacking(needs).total();
        let size = self.random.within(3..=7);
        let (area, lifted) = self.lift(size, needs);
        let needs = self.lacking(needs);
        let mut window = Window {
            random: &mut self.random,
            placed: Vec::with_capacity(size),
            pieces: lifted.len(),
            best: lifted,
            tolerated: lacking_before,
            ties: 0,
            steps: 0,
        };
        window.fill(area, needs, needs.total());
        self.tiling.0.append(&mut window.best);
        window.steps + 30
    }

    /// Takes up to `size` touching pieces off the board.
    fn lift(&mut self, size: usize, needs: Needs) -> (Cells, Vec<Placement>) {
        let counts = self.tiling.counts();
        let pieces = &mut self.tiling.0;
        let spare = |placement: &Placement| counts[placement.piece as usize] > usize::from(needs.0[placement.piece as usize]);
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
