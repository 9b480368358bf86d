//! Fresh boards for `score`, which no program can have stored.

use super::cells::{Cells, HEIGHT, WIDTH};
use super::notation::Notation;
use super::solver;
use crate::challenges::random::Random;
use crate::model::case::{Case, Role};

/// The tileable scoring sets have 4, 12, 20 and 28 holes, some of them crowded together.
const HOLE_COUNTS: [usize; 3] = [4, 8, 12];
/// Neither the seeded cases nor the fresh ones use this stream.
const STREAM: u64 = u64::MAX - 1;

pub fn boards(seed: u64) -> Vec<Case> {
    let random = &mut Random::new(seed, STREAM);
    let board = |(count, number): (usize, usize)| {
        let holes =
            std::iter::repeat_with(|| spread(random, count)).find(|&holes| solver::tile(Cells::BOARD - holes).is_ok());
        let input = Notation::standard().write(holes.unwrap_or(Cells::EMPTY).iter());
        Case { role: Role::Control, ..Case::new(format!("fresh/{number}"), &input) }
    };
    HOLE_COUNTS.into_iter().zip(1..).map(board).collect()
}

/// Holes that keep clear of each other and of the edges, so that they form no pocket to trap a search.
fn spread(random: &mut Random, count: usize) -> Cells {
    let mut holes = Cells::EMPTY;
    while holes.len() < count {
        let cell = Cells::at(random.within(1..=WIDTH - 2), random.within(1..=HEIGHT - 2));
        if !cell.grown().grown().meets(holes) {
            holes |= cell;
        }
    }
    holes
}
