//! Generators of hole sets, each for a kind of board that troubles some kind of solver.

use std::ops::RangeInclusive;

use super::cells::{Cells, HEIGHT, WIDTH};
use super::solver;
use crate::challenges::random::Random;

pub struct Family {
    pub name: &'static str,
    pub holes: fn(&mut Random) -> Cells,
}

pub const FAMILIES: [Family; 12] = [
    Family { name: "sparse", holes: sparse },
    Family { name: "dense", holes: dense },
    Family { name: "dense-stuck", holes: dense_stuck },
    Family { name: "clumps", holes: clumps },
    Family { name: "pocket", holes: pocket },
    Family { name: "walls", holes: walls },
    Family { name: "lattice", holes: lattice },
    Family { name: "neck", holes: neck },
    Family { name: "cramped", holes: cramped },
    Family { name: "corridors", holes: corridors },
    Family { name: "comb", holes: comb },
    Family { name: "scatter", holes: scatter },
];

fn sparse(random: &mut Random) -> Cells {
    some_fours(random, 1..=5)
}

/// Many scattered holes, and a tiling.
fn dense(random: &mut Random) -> Cells {
    redraw(random, tileable, |random| some_fours(random, 7..=10))
}

/// Many scattered holes, and no tiling, though counting cells does not show it.
fn dense_stuck(random: &mut Random) -> Cells {
    redraw(random, stuck, |random| some_fours(random, 7..=10))
}

/// Holes in short random walks.
fn clumps(random: &mut Random) -> Cells {
    redraw(random, regions_count_up, |random| {
        let count = 4 * random.within(4..=9);
        let mut holes = Cells::EMPTY;
        while holes.len() < count {
            let mut cell = some(random, Cells::BOARD, 1);
            for _ in 0..random.within(3..=9).min(count - holes.len()) {
                holes |= cell;
                cell = some(random, cell.grown() - cell, 1);
            }
        }
        holes
    })
}

/// An open board spoilt in one corner, which a search from elsewhere finds last.
fn pocket(random: &mut Random) -> Cells {
    redraw(random, stuck, |random| {
        let (left, top) = (*random.pick(&[0, WIDTH - 5]), *random.pick(&[0, HEIGHT - 6]));
        let count = 4 * random.within(2..=3);
        some(random, block(left..=left + 4, top..=top + 5), count)
    })
}

/// Up to three walls across the board, each with one gap or none.
fn walls(random: &mut Random) -> Cells {
    let mut holes = Cells::EMPTY;
    for _ in 0..random.within(1..=3) {
        let y = 2 + 3 * random.below(6);
        let gaps = usize::from(random.percent(60));
        holes = (holes - rows(y..=y)) | wall(random, y, gaps);
    }
    padded(random, holes, Cells::BOARD)
}

/// Evenly spaced holes on slanting lines.
fn lattice(random: &mut Random) -> Cells {
    redraw(random, regions_count_up, |random| {
        let period = random.within(5..=9);
        let (slant, remainder) = (random.within(2..=period - 2), random.below(period));
        let mut holes = Cells::striped(1, slant, period, remainder);
        let missing = random.below(5);
        holes = holes - some(random, holes, missing);
        padded(random, holes, Cells::BOARD)
    })
}

/// Two rooms joined by one cell, where no piece leaves both rooms tileable.
fn neck(random: &mut Random) -> Cells {
    redraw(random, stuck, |random| {
        let y = random.within(5..=14);
        let wall = wall(random, y, 1);
        let doorway = (0..3).fold(rows(y..=y) - wall, |near, _| near.grown()) - rows(y..=y);
        let count = random.within(2..=5);
        let holes = wall | some(random, doorway, count);
        padded(random, holes, Cells::BOARD - rows(y..=y))
    })
}

/// Only the cells of pieces dropped at random are free, so there is a tiling but little choice.
fn cramped(random: &mut Random) -> Cells {
    let pieces = random.within(16..=30);
    let mut holes = Cells::BOARD;
    for _ in 0..pieces {
        let roomy = holes.regions().filter(|region| region.len() >= 4);
        let room = roomy.fold(Cells::EMPTY, |all, region| all | region);
        let mut piece = some(random, room, 1);
        for _ in 1..4 {
            piece |= some(random, (piece.grown() & room) - piece, 1);
        }
        holes = holes - piece;
    }
    holes
}

/// Corridors two cells high, joined by gaps.
fn corridors(random: &mut Random) -> Cells {
    redraw(random, tileable, |random| {
        let mut holes = Cells::EMPTY;
        for y in (2..HEIGHT).step_by(3) {
            holes |= rows(y..=y).iter().filter(|_| random.percent(77)).collect();
        }
        padded(random, holes, Cells::BOARD)
    })
}

/// An open area above teeth one cell wide, which use up many I pieces.
fn comb(random: &mut Random) -> Cells {
    redraw(random, tileable, |random| {
        let top = random.within(5..=12);
        let between_teeth = Cells::striped(1, 0, 2, 1) & rows(top..=HEIGHT - 1);
        let tips: Cells = [(2, 18), (8, 18), (2, 19), (4, 19), (8, 19)].into_iter().collect();
        padded(random, between_teeth | tips, Cells::BOARD)
    })
}

/// Any number of holes from 0 to 200, usually a multiple of 4.
fn scatter(random: &mut Random) -> Cells {
    let count = random.within(0..=WIDTH * HEIGHT);
    let spare = if random.percent(90) { count % 4 } else { 0 };
    some(random, Cells::BOARD, count - spare)
}

fn redraw(random: &mut Random, wanted: fn(Cells) -> bool, draw: fn(&mut Random) -> Cells) -> Cells {
    loop {
        let holes = draw(random);
        if wanted(Cells::BOARD - holes) {
            return holes;
        }
    }
}

fn regions_count_up(free: Cells) -> bool {
    free.regions().all(|region| region.len().is_multiple_of(4))
}

fn tileable(free: Cells) -> bool {
    solver::tile(free).is_ok()
}

fn stuck(free: Cells) -> bool {
    regions_count_up(free) && !tileable(free)
}

/// `count` cells of `area`, or all of them if it has fewer.
fn some(random: &mut Random, area: Cells, count: usize) -> Cells {
    let mut left: Vec<_> = area.iter().collect();
    (0..count.min(left.len())).map(|_| left.swap_remove(random.below(left.len()))).collect()
}

fn some_fours(random: &mut Random, fours: RangeInclusive<usize>) -> Cells {
    let count = 4 * random.within(fours);
    some(random, Cells::BOARD, count)
}

/// Adds holes in `area` until their number is a multiple of 4.
fn padded(random: &mut Random, holes: Cells, area: Cells) -> Cells {
    holes | some(random, area - holes, (Cells::BOARD - holes).len() % 4)
}

fn wall(random: &mut Random, y: usize, gaps: usize) -> Cells {
    some(random, rows(y..=y), WIDTH - gaps)
}

fn rows(ys: RangeInclusive<usize>) -> Cells {
    block(0..=WIDTH - 1, ys)
}

fn block(xs: RangeInclusive<usize>, ys: RangeInclusive<usize>) -> Cells {
    ys.flat_map(|y| xs.clone().map(move |x| (x, y))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_replay_and_leave_whole_pieces() {
        for family in &FAMILIES {
            for stream in 0..10 {
                let holes = (family.holes)(&mut Random::new(1, stream));
                assert_eq!(holes, (family.holes)(&mut Random::new(1, stream)));
                assert!(holes.len().is_multiple_of(4) || family.name == "scatter", "{}", family.name);
            }
        }
    }

    #[test]
    fn cramped_boards_have_a_tiling() {
        assert!((0..50).all(|stream| tileable(Cells::BOARD - cramped(&mut Random::new(1, stream)))));
    }
}
