//! The 19 ways a piece can lie, and where they fit.

use crate::challenges::tangram::cells::{Cells, STRIDE};
use crate::challenges::tangram::piece::{Piece, Placement};

/// A piece in one rotation.
#[derive(Clone, Copy)]
pub struct Shape {
    pub piece: Piece,
    /// The indices of its cells, less that of the first.
    pub offsets: [usize; 4],
    /// A one at each of those offsets.
    pub bits: u64,
}

pub const SHAPES: [Shape; 19] = [
    Shape::drawn(Piece::I, "####"),
    Shape::drawn(Piece::I, "#/#/#/#"),
    Shape::drawn(Piece::O, "##/##"),
    Shape::drawn(Piece::L, "#./#./##"),
    Shape::drawn(Piece::L, "###/#.."),
    Shape::drawn(Piece::L, "##/.#/.#"),
    Shape::drawn(Piece::L, "..#/###"),
    Shape::drawn(Piece::J, ".#/.#/##"),
    Shape::drawn(Piece::J, "#../###"),
    Shape::drawn(Piece::J, "##/#./#."),
    Shape::drawn(Piece::J, "###/..#"),
    Shape::drawn(Piece::T, "###/.#."),
    Shape::drawn(Piece::T, ".#/##/.#"),
    Shape::drawn(Piece::T, ".#./###"),
    Shape::drawn(Piece::T, "#./##/#."),
    Shape::drawn(Piece::Z, "##./.##"),
    Shape::drawn(Piece::Z, ".#/##/#."),
    Shape::drawn(Piece::S, ".##/##."),
    Shape::drawn(Piece::S, "#./##/.#"),
];

impl Shape {
    /// Reads rows from the top, with `/` between them.
    const fn drawn(piece: Piece, drawing: &str) -> Self {
        let (mut bits, mut index, mut read) = (0u64, 0, 0);
        while read < drawing.len() {
            match drawing.as_bytes()[read] {
                b'/' => index += STRIDE - index % STRIDE,
                mark => {
                    bits |= ((mark == b'#') as u64) << index;
                    index += 1;
                }
            }
            read += 1;
        }
        bits >>= bits.trailing_zeros();
        let (mut offsets, mut rest, mut cell) = ([0; 4], bits, 0);
        while rest != 0 {
            offsets[cell] = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            cell += 1;
        }
        Self { piece, offsets, bits }
    }

    /// Where its first cell can be, with all four on `free`.
    #[inline]
    fn starts(&self, free: Cells) -> Cells {
        self.offsets[1..].iter().fold(free, |starts, &offset| starts & free.shifted(-(offset as isize)))
    }

    /// The shape with its first cell at the index `start`.
    pub fn placed(&self, start: usize) -> Placement {
        Placement { piece: self.piece, cells: Cells::from_bits(self.bits, start) }
    }
}

/// All shapes, or the rotations of `only` one piece.
pub fn allowed(only: Option<Piece>) -> &'static [Shape] {
    let all: &[Shape] = &SHAPES;
    only.and_then(|piece| all.chunk_by(|a, b| a.piece == b.piece).nth(piece as usize)).unwrap_or(all)
}

/// Every placement on `free`.
pub fn placements(free: Cells) -> impl Iterator<Item = Placement> {
    SHAPES.iter().flat_map(move |shape| shape.starts(free).indices().map(|start| shape.placed(start)))
}

/// Every placement of `shapes` on `free` that covers the cell with the index `cell`.
pub fn covering(shapes: &[Shape], free: Cells, cell: usize, mut found: impl FnMut(Placement)) {
    for shape in shapes {
        for start in shape.offsets.iter().filter_map(|&offset| cell.checked_sub(offset)) {
            if shape.bits & !free.bits_from(start) == 0 {
                found(shape.placed(start));
            }
        }
    }
}

/// How many placements cover each cell, counted for all cells at once.
pub struct Options {
    free: Cells,
    /// The counts' binary digits, lowest first. The last one sticks, to mean "many".
    digits: [Cells; 5],
}

impl Options {
    pub fn count(shapes: &[Shape], free: Cells) -> Self {
        let mut digits = [Cells::EMPTY; 5];
        for shape in shapes {
            let [_, b, c, d] = shape.offsets.map(|offset| offset as isize);
            let starts = shape.starts(free);
            for mut carry in [starts, starts.shifted(b), starts.shifted(c), starts.shifted(d)] {
                for digit in &mut digits[..4] {
                    (*digit, carry) = (*digit ^ carry, *digit & carry);
                }
                digits[4] |= carry;
            }
        }
        Self { free, digits }
    }

    /// The count at one cell, or 16 if it is higher.
    pub fn at(&self, cell: usize) -> usize {
        let digits = self.digits.iter().rev();
        digits.fold(0, |count, digit| 2 * count + usize::from(digit.has_index(cell))).min(16)
    }

    /// The cells with the lowest count.
    pub fn fewest(&self) -> Cells {
        self.digits.iter().rev().fold(
            self.free,
            |cells, &digit| {
                if (cells - digit).is_empty() { cells } else { cells - digit }
            },
        )
    }
}
