//! Areas with known tilings, for the solver's unit tests.

use super::needs::Needs;
use super::shapes::{self, SHAPES};
use crate::challenges::random::Random;
use crate::challenges::tangram::cells::Cells;
use crate::challenges::tangram::piece::{Piece, Placement, Tiling};

pub fn area(tiling: &Tiling) -> Cells {
    tiling.0.iter().fold(Cells::EMPTY, |all, placement| all | placement.cells)
}

/// Up to `pieces` pieces anywhere on the board, of all kinds or of `only` one.
pub fn scattered(stream: u64, pieces: usize, only: Option<Piece>) -> Tiling {
    let mut placements: Vec<_> = shapes::placements(Cells::BOARD).collect();
    placements.retain(|placement| only.is_none_or(|piece| placement.piece == piece));
    dropped(&mut Random::new(0, stream), placements, pieces)
}

fn dropped(random: &mut Random, mut placements: Vec<Placement>, pieces: usize) -> Tiling {
    let mut tiling = Tiling::default();
    while tiling.0.len() < pieces && !placements.is_empty() {
        let next = *random.pick(&placements);
        placements.retain(|other| !other.cells.meets(next.cells));
        tiling.0.push(next);
    }
    tiling
}

/// Checks `settle` on small areas, with needs that some tiling only just meets or misses.
pub fn check_exact(settle: impl Fn(Cells, Needs) -> Option<Tiling>) {
    let corner: Cells = Cells::BOARD.iter().filter(|&(x, y)| x < 6 && y < 7).collect();
    let mut met = [0; 2];
    for stream in 0..60 {
        let mut random = Random::new(1, stream);
        let free = area(&dropped(&mut random, shapes::placements(corner).collect(), 8));
        let all = counts_of_all_tilings(free);
        for _ in 0..15 {
            let mut needs = Needs(*random.pick(&all));
            for _ in 0..random.below(3) {
                needs = needs.after(*random.pick(&Piece::ALL));
            }
            needs.0[random.below(7)] += u8::from(random.percent(80));
            let possible = all.iter().any(|counts| counts.iter().zip(&needs.0).all(|(count, need)| count >= need));
            let found = settle(free, needs);
            assert_eq!(found.is_some(), possible, "{needs:?}{free:?}");
            if let Some(tiling) = found {
                assert_eq!(
                    (area(&tiling), 4 * tiling.0.len(), needs.after_all(&tiling).total()),
                    (free, free.len(), 0)
                );
            }
            met[usize::from(possible)] += 1;
        }
    }
    assert!(met.iter().all(|&count| count > 200), "too one-sided a test: {met:?}");
}

fn counts_of_all_tilings(free: Cells) -> Vec<[u8; 7]> {
    let Some(cell) = free.first_index() else { return vec![[0; 7]] };
    let mut all = Vec::new();
    shapes::covering(&SHAPES, free, cell, |placement| {
        for mut counts in counts_of_all_tilings(free - placement.cells) {
            counts[placement.piece as usize] += 1;
            all.push(counts);
        }
    });
    all
}
