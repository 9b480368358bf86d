//! Decides exactly whether cells can be tiled, and finds the best minimum. See `docs/solver.md`.

mod ceilings;
mod needs;
mod retile;
mod search;
mod shapes;

use super::cells::Cells;
use super::piece::{Piece, Tiling};
use ceilings::Prover;
use needs::Needs;
use retile::Retiler;
use shapes::{Options, SHAPES, Shape};

/// Why there is no tiling.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Obstacle {
    /// The number of cells, which is no multiple of 4.
    CellCount(usize),
    /// A cut-off region whose size is no multiple of 4.
    Region(Cells),
    /// The x and y of a cell that no piece covers.
    Uncoverable(usize, usize),
    /// There is no shorter reason than a search, which found the fault in this area.
    Exhausted(Cells),
}

/// The best tiling found. It is proved best when its minimum equals `upper_bound`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Best {
    pub tiling: Tiling,
    /// No tiling has a higher minimum than this.
    pub upper_bound: usize,
}

/// Tiles `free` with any pieces.
pub fn tile(free: Cells) -> Result<Tiling, Obstacle> {
    decide(&SHAPES, free)
}

/// Tiles `patch` with one kind of piece.
pub fn split(patch: Cells, piece: Piece) -> Result<Tiling, Obstacle> {
    decide(shapes::rotations(piece), patch)
}

/// Tiles `free` so that the least-used piece is used as often as can be.
pub fn best(free: Cells) -> Result<Best, Obstacle> {
    let mut retiler = Retiler::new(tile(free)?);
    let mut upper_bound = needs::counting_bound(free);
    let mut prover = Prover::new(free);
    let mut steps = 1000;
    while retiler.tiling.minimum() < upper_bound && steps < 1_000_000 {
        let needs = Needs::to_reach(retiler.tiling.minimum() + 1, free);
        if retiler.pursue(needs, 20 * steps) {
            continue;
        }
        match prover.settle(free, needs, steps) {
            Ok(Some(tiling)) => retiler.tiling = tiling,
            Ok(None) => upper_bound = retiler.tiling.minimum(),
            Err(_) => steps *= 2,
        }
    }
    Ok(Best { tiling: retiler.tiling, upper_bound })
}

fn decide(shapes: &[Shape], free: Cells) -> Result<Tiling, Obstacle> {
    if !free.len().is_multiple_of(4) {
        return Err(Obstacle::CellCount(free.len()));
    }
    let miscounted = free.regions().filter(|region| !region.len().is_multiple_of(4));
    if let Some(region) = miscounted.min_by_key(|region| region.len()) {
        return Err(Obstacle::Region(region));
    }
    let options = Options::count(shapes, free);
    let tightest = options.fewest();
    if let (Some(cell), Some((x, y))) = (tightest.first_index(), tightest.first())
        && options.at(cell) == 0
    {
        return Err(Obstacle::Uncoverable(x, y));
    }
    search::run(shapes, free).map_err(Obstacle::Exhausted)
}
