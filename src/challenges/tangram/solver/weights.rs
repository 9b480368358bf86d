//! Rules placements out by weighing the cells: a tiling's pieces weigh just what their area does.
//!
//! The argument holds for any weights, and is made in whole numbers.

use super::colouring;
use super::needs::Needs;
use crate::challenges::tangram::cells::{Cells, INDICES};
use crate::challenges::tangram::piece::{Piece, Placement};

/// A weight for each cell, by its index.
pub struct Weights(pub [i32; INDICES]);

impl Weights {
    /// A test that each piece passes, in every tiling of `free` by `candidates` that meets `needs`.
    pub fn sieve(self, free: Cells, needs: Needs, candidates: impl Iterator<Item = Placement>) -> Sieve {
        let mut lightest = Lightest([None; 7]);
        for placement in candidates {
            let (weight, least) = (self.of(placement.cells), &mut lightest.0[placement.piece as usize]);
            *least = Some(least.map_or(weight, |least| least.min(weight)));
        }
        let limits = Piece::ALL.map(|piece| {
            let odd_ts = (colouring::fewest_ts(free) % 2 == 1) != (piece == Piece::T);
            let others = lightest.total((free.len() / 4).checked_sub(1)?, needs.after(piece), odd_ts)?;
            Some(self.of(free) - others)
        });
        Sieve { weights: self, limits }
    }

    fn of(&self, cells: Cells) -> i64 {
        cells.indices().map(|cell| i64::from(self.0[cell])).sum()
    }
}

pub struct Sieve {
    weights: Weights,
    /// The most that a piece of each kind can weigh, with all other pieces as light as can be.
    limits: [Option<i64>; 7],
}

impl Sieve {
    pub fn passes(&self, placement: Placement) -> bool {
        self.limits[placement.piece as usize].is_some_and(|limit| self.weights.of(placement.cells) <= limit)
    }
}

/// The least weight of a piece of each kind, or none for a kind that fits nowhere.
struct Lightest([Option<i64>; 7]);

impl Lightest {
    /// The least weight of `pieces` pieces that meet `needs`, or none if there are no such pieces.
    fn total(&self, pieces: usize, needs: Needs, odd_ts: bool) -> Option<i64> {
        let times = |count: usize, weight: Option<i64>| if count == 0 { Some(0) } else { Some(count as i64 * weight?) };
        let weight = |piece: Piece| self.0[piece as usize];
        let needed = Piece::ALL.into_iter().map(|piece| times(needs.of(piece), weight(piece))).sum::<Option<i64>>()?;
        let lightest_but_t = Piece::ALL.into_iter().filter(|&piece| piece != Piece::T).filter_map(weight).min();
        let spare = pieces.checked_sub(needs.total())?;
        let spare_ts = (0..=spare).filter(|ts| ((needs.of(Piece::T) + ts) % 2 == 1) == odd_ts);
        spare_ts.filter_map(|ts| Some(needed + times(ts, weight(Piece::T))? + times(spare - ts, lightest_but_t)?)).min()
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples;
    use super::*;
    use crate::challenges::random::Random;

    fn any_weights(random: &mut Random) -> Weights {
        Weights(std::array::from_fn(|_| random.below(200) as i32 - 100))
    }

    #[test]
    fn no_weights_rule_out_a_piece_of_a_tiling_that_meets_the_needs() {
        for stream in 0..2000 {
            let mut random = Random::new(1, stream);
            let tiling = samples::scattered(stream, random.within(1..=9), None);
            let needs = Needs(tiling.counts().map(|count| random.within(0..=count) as u8));
            // With no other candidates, the limits are as low as they get.
            let sieve = any_weights(&mut random).sieve(samples::area(&tiling), needs, tiling.0.iter().copied());
            assert!(tiling.0.iter().all(|&placement| sieve.passes(placement)), "{tiling:?} {needs:?}");
        }
    }

    #[test]
    fn a_piece_may_weigh_what_the_lightest_others_leave() {
        let bar = |y| Placement { piece: Piece::I, cells: (0..4).map(|x| (x, y)).collect() };
        let mut weights = Weights([-1; INDICES]);
        weights.0[0] = 0;
        let sieve = weights.sieve(bar(0).cells | bar(1).cells, Needs([0; 7]), [bar(0), bar(1)].into_iter());
        assert_eq!(sieve.limits[Piece::I as usize], Some(-3));
        // One T would need a second, and there is none.
        assert!(!sieve.passes(Placement { piece: Piece::T, ..bar(1) }));
    }

    #[test]
    fn spare_pieces_are_the_lightest_that_the_parity_of_ts_allows() {
        let lightest = Lightest([Some(5), Some(7), None, None, Some(1), None, None]);
        let one_o = Needs([0, 1, 0, 0, 0, 0, 0]);
        assert_eq!(lightest.total(4, one_o, true), Some(7 + 3));
        assert_eq!(lightest.total(4, one_o, false), Some(7 + 2 + 5));
        assert_eq!(lightest.total(1, one_o, true), None);
        assert_eq!(lightest.total(4, Needs([0, 0, 1, 0, 0, 0, 0]), true), None);
    }
}
