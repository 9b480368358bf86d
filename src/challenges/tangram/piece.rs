//! The seven pieces, and tilings made of them.

use super::cells::Cells;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Piece {
    I,
    O,
    L,
    J,
    T,
    Z,
    S,
}

impl Piece {
    /// In the statement's order; `piece as usize` indexes it.
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::L, Self::J, Self::T, Self::Z, Self::S];

    pub fn letter(self) -> char {
        ['I', 'O', 'L', 'J', 'T', 'Z', 'S'][self as usize]
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter)
    }

    /// The piece that this one becomes when flipped over.
    pub fn mirrored(self) -> Self {
        match self {
            Self::L => Self::J,
            Self::J => Self::L,
            Self::Z => Self::S,
            Self::S => Self::Z,
            Self::I | Self::O | Self::T => self,
        }
    }
}

/// One piece on the board.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Placement {
    pub piece: Piece,
    pub cells: Cells,
}

/// Pieces that do not overlap.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Tiling(pub Vec<Placement>);

impl Tiling {
    /// How often each of [`Piece::ALL`] is used.
    pub fn counts(&self) -> [usize; 7] {
        let mut counts = [0; 7];
        for placement in &self.0 {
            counts[placement.piece as usize] += 1;
        }
        counts
    }

    /// The count of the least-used piece.
    pub fn minimum(&self) -> usize {
        self.counts().into_iter().min().unwrap_or(0)
    }
}
