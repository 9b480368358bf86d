//! How many of each piece a tiling still needs, and what counting says of that.

use super::colouring;
use crate::challenge::tangram::cells::Cells;
use crate::challenge::tangram::piece::Piece;

/// A least count for each of [`Piece::ALL`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Needs(pub [u8; 7]);

impl Needs {
    /// What a tiling of `free` needs to reach `minimum`.
    pub fn to_reach(minimum: usize, free: Cells) -> Self {
        let mut needs = [minimum as u8; 7];
        let fewest_ts = colouring::fewest_ts(free);
        // Further Ts must cancel out, so they come in pairs.
        let further_ts = minimum.saturating_sub(fewest_ts).next_multiple_of(2);
        needs[Piece::T as usize] = (fewest_ts + further_ts) as u8;
        Self(needs)
    }

    pub fn total(self) -> usize {
        self.0.iter().map(|&need| usize::from(need)).sum()
    }

    /// What is left to find once `piece` is placed.
    pub fn after(mut self, piece: Piece) -> Self {
        self.0[piece as usize] = self.0[piece as usize].saturating_sub(1);
        self
    }
}

/// The highest minimum for which `free` has room.
pub fn counting_bound(free: Cells) -> usize {
    let pieces = free.len() / 4;
    (0..=pieces / 7).rfind(|&minimum| Needs::to_reach(minimum, free).total() <= pieces).unwrap_or(0)
}
