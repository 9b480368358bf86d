//! Sets of board cells, as bits.

use std::fmt;
use std::iter;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

pub const WIDTH: usize = 10;
pub const HEIGHT: usize = 20;

/// Bits a row. The spare bit stays clear, so no connected shape wraps round the board's edge.
pub(super) const STRIDE: usize = WIDTH + 1;
/// Cell (x, y) has the index `y * STRIDE + x`, which is below this.
pub(super) const INDICES: usize = STRIDE * HEIGHT;

/// A set of cells of the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Cells([u64; 4]);

impl Cells {
    pub const EMPTY: Self = Self([0; 4]);
    pub const BOARD: Self = Self::striped(0, 0, 1, 0);

    /// The board's cells where `across * x + down * y` leaves `remainder` modulo `period`.
    pub(super) const fn striped(across: usize, down: usize, period: usize, remainder: usize) -> Self {
        let mut words = [0; 4];
        let mut index = 0;
        while index < INDICES {
            let (x, y) = (index % STRIDE, index / STRIDE);
            if x < WIDTH && (across * x + down * y) % period == remainder {
                words[index / 64] |= 1 << (index % 64);
            }
            index += 1;
        }
        Self(words)
    }

    /// That one cell, or none if it is off the board.
    pub fn at(x: usize, y: usize) -> Self {
        if x < WIDTH && y < HEIGHT { Self::from_bits(1, y * STRIDE + x) } else { Self::EMPTY }
    }

    pub fn contains(self, x: usize, y: usize) -> bool {
        self.meets(Self::at(x, y))
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// Whether the two sets share a cell.
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Each `(x, y)`, in reading order.
    pub fn iter(self) -> impl Iterator<Item = (usize, usize)> {
        self.indices().map(|index| (index % STRIDE, index / STRIDE))
    }

    pub fn first(self) -> Option<(usize, usize)> {
        self.iter().next()
    }

    /// Turned over from top to bottom.
    pub fn flipped(self) -> Self {
        self.iter().map(|(x, y)| (x, HEIGHT - 1 - y)).collect()
    }

    /// These cells and those that share an edge with one.
    #[inline]
    pub fn grown(self) -> Self {
        const DOWN: isize = STRIDE as isize;
        (self | self.shifted(1) | self.shifted(-1) | self.shifted(DOWN) | self.shifted(-DOWN)) & Self::BOARD
    }

    /// The edge-connected parts, in reading order of their first cells.
    pub fn regions(self) -> impl Iterator<Item = Self> {
        let mut rest = self;
        iter::from_fn(move || {
            let mut region = Self::from_bits(1, rest.first_index()?);
            loop {
                let wider = region.grown() & rest;
                if (wider - region).is_empty() {
                    rest = rest - region;
                    return Some(region);
                }
                region = wider;
            }
        })
    }

    pub(super) fn first_index(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    pub(super) fn indices(mut self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(word * 64 + bit)
        })
    }

    pub(super) fn has_index(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// The cells whose indices are `start` plus the positions of the ones in `bits`.
    #[inline]
    pub(super) fn from_bits(bits: u64, start: usize) -> Self {
        let wide = u128::from(bits) << (start % 64);
        Self(std::array::from_fn(|word| match word.wrapping_sub(start / 64) {
            0 => wide as u64,
            1 => (wide >> 64) as u64,
            _ => 0,
        }))
    }

    /// The 64 bits from the index `start` on.
    #[inline]
    pub(super) fn bits_from(&self, start: usize) -> u64 {
        let next = self.0.get(start / 64 + 1).copied().unwrap_or(0);
        ((u128::from(next) << 64 | u128::from(self.0[start / 64])) >> (start % 64)) as u64
    }

    /// Adds `by`, of size 1 to 63, to every index. The result may stray off the board.
    #[inline]
    pub(super) fn shifted(self, by: isize) -> Self {
        let [a, b, c, d] = self.0;
        let n = by.unsigned_abs();
        let m = 64 - n;
        Self(if by > 0 {
            [a << n, b << n | a >> m, c << n | b >> m, d << n | c >> m]
        } else {
            [a >> n | b << m, b >> n | c << m, c >> n | d << m, d >> n]
        })
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }
}

impl BitAnd for Cells {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Cells {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl BitXor for Cells {
    type Output = Self;
    #[inline]
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }
}

impl Sub for Cells {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl BitOrAssign for Cells {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl FromIterator<(usize, usize)> for Cells {
    fn from_iter<I: IntoIterator<Item = (usize, usize)>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |all, (x, y)| all | Self::at(x, y))
    }
}

/// Draws the board, with `#` on the cells of the set.
impl fmt::Debug for Cells {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..HEIGHT).try_for_each(|y| {
            let row: String = (0..WIDTH).map(|x| if self.contains(x, y) { '#' } else { '.' }).collect();
            write!(formatter, "\n{row}")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_board_lists_its_cells_in_reading_order() {
        let expected = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
        assert!(Cells::BOARD.iter().eq(expected));
        assert_eq!(Cells::BOARD.len(), WIDTH * HEIGHT);
        assert_eq!(Cells::EMPTY.first(), None);
    }

    #[test]
    fn cells_off_the_board_are_in_no_set() {
        assert!(!Cells::BOARD.contains(WIDTH + 1, 0));
        assert!(!Cells::BOARD.contains(0, 1000));
    }

    #[test]
    fn growing_adds_exactly_the_edge_neighbours() {
        for (x, y) in Cells::BOARD.iter() {
            let near = Cells::BOARD.iter().filter(|&(a, b)| a.abs_diff(x) + b.abs_diff(y) <= 1);
            assert_eq!(Cells::at(x, y).grown(), near.collect());
        }
    }

    #[test]
    fn regions_join_neither_at_corners_nor_round_the_edge() {
        let cells: Cells = [(9, 0), (0, 1), (1, 2), (1, 3)].into_iter().collect();
        assert_eq!(cells.regions().map(Cells::len).collect::<Vec<_>>(), [1, 1, 2]);
    }

    #[test]
    fn flipping_swaps_top_and_bottom() {
        assert_eq!(Cells::at(3, 1).flipped(), Cells::at(3, 18));
    }
}
