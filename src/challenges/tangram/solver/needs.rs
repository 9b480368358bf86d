//! How many of each piece a tiling still needs, and what counting says of that.

use super::colouring;
use crate::challenges::tangram::cells::Cells;
use crate::challenges::tangram::piece::{Piece, Tiling};

/// A least count for each of [`Piece::ALL`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Needs(pub [u8; 7]);

impl Needs {
    /// What a tiling of `free` needs to reach `minimum`.
    pub fn to_reach(minimum: usize, free: Cells) -> Self {
        Self([minimum as u8; 7]).tightened(free)
    }

    /// Raises the need for Ts to a count that the colours of `free` allow.
    pub fn tightened(mut self, free: Cells) -> Self {
        let (fewest_ts, ts) = (colouring::fewest_ts(free), &mut self.0[Piece::T as usize]);
        // Further Ts must cancel out, so they come in pairs.
        let further_ts = usize::from(*ts).saturating_sub(fewest_ts).next_multiple_of(2);
        *ts = (fewest_ts + further_ts) as u8;
        self
    }

    pub fn of(self, piece: Piece) -> usize {
        self.0[piece as usize].into()
    }

    pub fn total(self) -> usize {
        self.0.iter().map(|&need| usize::from(need)).sum()
    }

    /// False only if no tiling of `free` meets these needs.
    pub fn fit(self, free: Cells) -> bool {
        let ls_and_js = self.of(Piece::L) + self.of(Piece::J);
        match (free.len() / 4).checked_sub(self.total()) {
            // With no piece to spare, the needs are the very counts.
            Some(0) => self.of(Piece::T) > 0 || ls_and_js % 2 == colouring::parity_of_ls_and_js(free),
            spare => spare.is_some(),
        }
    }

    /// What is left to find once `piece` is placed.
    pub fn after(mut self, piece: Piece) -> Self {
        self.0[piece as usize] = self.0[piece as usize].saturating_sub(1);
        self
    }

    /// What `tiling` lacks.
    pub fn after_all(self, tiling: &Tiling) -> Self {
        tiling.0.iter().fold(self, |needs, placement| needs.after(placement.piece))
    }
}

/// The highest minimum for which `free` has room.
pub fn counting_bound(free: Cells) -> usize {
    let pieces = free.len() / 4;
    (0..=pieces / 7).rfind(|&minimum| Needs::to_reach(minimum, free).total() <= pieces).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::super::samples;
    use super::*;

    fn first_cells(count: usize) -> Cells {
        Cells::BOARD.iter().take(count).collect()
    }

    #[test]
    fn a_tiling_meets_the_needs_of_its_own_minimum() {
        for stream in 0..500 {
            let tiling = samples::scattered(stream, stream as usize % 40, None);
            let free = samples::area(&tiling);
            assert_eq!(Needs::to_reach(tiling.minimum(), free).after_all(&tiling), Needs([0; 7]), "{free:?}");
            let exact = Needs(tiling.counts().map(|count| count as u8));
            assert_eq!((exact.tightened(free), exact.total()), (exact, tiling.0.len()));
            assert!(tiling.minimum() <= counting_bound(free), "{free:?}");
        }
    }

    #[test]
    fn without_ts_or_a_piece_to_spare_the_ls_and_js_must_suit_the_columns() {
        for stream in 0..500 {
            let tiling = samples::scattered(stream, stream as usize % 12, None);
            let (free, exact) = (samples::area(&tiling), Needs(tiling.counts().map(|count| count as u8)));
            assert!(exact.fit(free) && exact.after(Piece::L).fit(free), "{tiling:?}");
            let mut one_more = exact;
            one_more.0[Piece::J as usize] += 1;
            assert!(!one_more.fit(free));
            if exact.of(Piece::O) > 0 {
                assert_eq!(one_more.after(Piece::O).fit(free), exact.of(Piece::T) > 0, "{tiling:?}");
            }
        }
    }

    #[test]
    fn balanced_colours_need_an_even_number_of_ts() {
        assert_eq!(Needs::to_reach(5, Cells::BOARD), Needs([5, 5, 5, 5, 6, 5, 5]));
        let bounds = [0, 28, 32, 56, 140, 144, 168, 196, 200].map(|cells| counting_bound(first_cells(cells)));
        assert_eq!(bounds, [0, 0, 1, 2, 4, 5, 6, 6, 7]);
    }

    #[test]
    fn unbalanced_colours_need_ts_that_leave_less_room() {
        let holes = |count| Cells::striped(1, 1, 2, 0).iter().take(count).collect();
        assert_eq!(counting_bound(Cells::BOARD - holes(40)), 3);
        assert_eq!(Needs::to_reach(3, Cells::BOARD - holes(40)).of(Piece::T), 20);
    }
}
