//! Ceilings on how many pieces of each group of kinds a tiling can have.

use super::colouring;
use super::needs::Needs;
use crate::challenge::tangram::cells::Cells;
use crate::challenge::tangram::piece::Piece;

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

    /// What is known of `area` without a search: its number of pieces, some of which must be Ts.
    pub fn unsearched(area: Cells) -> Self {
        let pieces = area.len() / 4;
        let without_ts = pieces.saturating_sub(colouring::fewest_ts(area));
        Self(MEMBERSHIP[Piece::T as usize].0.map(|has_t| if has_t == 1 { pieces } else { without_ts } as u8))
    }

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
