//! Ceilings on how many pieces of each group of kinds a tiling can have.

use super::needs::Needs;
use crate::challenges::tangram::piece::Piece;

/// A group is a set of kinds, with bit `piece as usize` for each member.
const GROUPS: usize = 1 << Piece::ALL.len();

/// For each piece, 1 at the groups that it is in.
const MEMBERSHIP: [Ceilings; 7] = {
    let mut table = [Ceilings::ZERO; 7];
    let mut entry = 0;
    while entry < 7 * GROUPS {
        let (piece, group) = (entry / GROUPS, entry % GROUPS);
        table[piece].0[group] = (group >> piece & 1) as u8;
        entry += 1;
    }
    table
};

/// For each group, a count of its pieces that no tiling of some area exceeds.
///
/// A board holds 50 pieces, so no sum overflows. Wrapping lets the loops vectorise in any build.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ceilings([u8; GROUPS]);

impl Ceilings {
    pub const ZERO: Self = Self([0; GROUPS]);

    /// The ceilings of two separate areas together.
    pub fn plus(self, other: &Self) -> Self {
        self.zip(other, u8::wrapping_add)
    }

    pub fn plus_piece(self, piece: Piece) -> Self {
        self.plus(&MEMBERSHIP[piece as usize])
    }

    /// The ceilings of an area that is tiled in one of two ways.
    pub fn either(self, other: &Self) -> Self {
        self.zip(other, u8::max)
    }

    /// Whether every group has room for what its members need.
    pub fn allow(&self, needs: Needs) -> bool {
        let mut needed = Self::ZERO;
        for (membership, need) in MEMBERSHIP.iter().zip(needs.0) {
            needed = needed.zip(membership, |sum, member| sum.wrapping_add(member.wrapping_neg() & need));
        }
        needed.either(self) == *self
    }

    fn zip(mut self, other: &Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        for (ours, &theirs) in self.0.iter_mut().zip(&other.0) {
            *ours = combine(*ours, theirs);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Piece::{I, O, S, T};

    fn of(pieces: &[Piece]) -> Ceilings {
        pieces.iter().fold(Ceilings::ZERO, |ceilings, &piece| ceilings.plus_piece(piece))
    }

    fn needing(pieces: &[Piece]) -> Needs {
        Needs(Piece::ALL.map(|kind| pieces.iter().filter(|&&piece| piece == kind).count() as u8))
    }

    #[test]
    fn one_piece_meets_the_need_for_itself_and_no_other() {
        for have in Piece::ALL {
            assert_eq!(Piece::ALL.map(|need| of(&[have]).allow(needing(&[need]))), Piece::ALL.map(|need| need == have));
            assert!(!of(&[have]).allow(needing(&[have, have])));
        }
    }

    #[test]
    fn separate_areas_add_up() {
        assert!(of(&[I, S]).plus(&of(&[S, T])).allow(needing(&[I, S, S, T])));
    }

    #[test]
    fn two_ways_to_tile_an_area_do_not_add_up() {
        let either = of(&[I, I, T]).either(&of(&[O, O, T]));
        assert!(either.allow(needing(&[I, I, T])) && either.allow(needing(&[O, O, T])));
        assert!(!either.allow(needing(&[I, I, O])));
    }
}
