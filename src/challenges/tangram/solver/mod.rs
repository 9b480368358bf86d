//! Decides exactly whether cells can be tiled, and finds the best minimum. See `docs/solver.md`.

mod budget;
mod cholesky;
mod colouring;
mod dive;
mod groups;
mod necks;
mod needs;
mod optimise;
mod relaxation;
mod retile;
#[cfg(test)]
mod samples;
mod search;
mod shapes;
mod survey;
mod sweep;
mod weights;

use super::cells::Cells;
use super::piece::{Piece, Tiling};
use shapes::Options;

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
    decide(free, None)
}

/// Tiles `patch` with one kind of piece.
pub fn split(patch: Cells, piece: Piece) -> Result<Tiling, Obstacle> {
    decide(patch, Some(piece))
}

/// Tiles `free` so that the least-used piece is used as often as can be.
pub fn best(free: Cells) -> Result<Best, Obstacle> {
    Ok(optimise::improve(free, tile(free)?, optimise::STEPS))
}

fn decide(free: Cells, only: Option<Piece>) -> Result<Tiling, Obstacle> {
    if !free.len().is_multiple_of(4) {
        return Err(Obstacle::CellCount(free.len()));
    }
    let miscounted = free.regions().filter(|region| !region.len().is_multiple_of(4));
    if let Some(region) = miscounted.min_by_key(|region| region.len()) {
        return Err(Obstacle::Region(region));
    }
    let options = Options::count(shapes::allowed(only), free);
    let tightest = options.fewest();
    if let (Some(cell), Some((x, y))) = (tightest.first_index(), tightest.first())
        && options.at(cell) == 0
    {
        return Err(Obstacle::Uncoverable(x, y));
    }
    search::run(free, only, None).map_err(Obstacle::Exhausted)
}
