//! The tangram score: `(1000 - bytes) * (M / 10 + 1)`.

use std::fmt;

use super::trial::Verdict;
use crate::challenge::fault::Tally;
use crate::challenge::{BestMinimum, Case};

pub struct ScoredSet {
    pub case: Case,
    pub verdict: Verdict,
    /// `None` unless the output is an accepted tiling.
    pub tally: Option<Tally>,
    /// `None` until sought, and for a board that cannot be tiled.
    pub best: Option<BestMinimum>,
}

fn mean_rounded_down(values: impl Iterator<Item = usize>) -> Option<usize> {
    let (sum, count) = values.fold((0, 0), |(sum, count), value| (sum + value, count + 1));
    usize::checked_div(sum, count)
}

/// `None` if no set was tiled.
pub fn m(sets: &[ScoredSet]) -> Option<usize> {
    mean_rounded_down(sets.iter().filter_map(|set| set.tally.as_ref()).map(Tally::minimum))
}

/// The range in which the best M is proved to lie.
pub fn best_m(sets: &[ScoredSet]) -> Option<BestMinimum> {
    let bests = || sets.iter().filter_map(|set| set.best);
    Some(BestMinimum {
        at_least: mean_rounded_down(bests().map(|best| best.at_least))?,
        at_most: mean_rounded_down(bests().map(|best| best.at_most))?,
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub bytes: usize,
    pub m: usize,
}

impl Score {
    /// Whole tenths, so that scores compare exactly.
    pub fn tenths(self) -> i128 {
        (1000 - self.bytes as i128) * (self.m as i128 + 10)
    }

    pub fn value(self) -> f64 {
        self.tenths() as f64 / 10.0
    }

    pub fn arithmetic(self) -> String {
        format!("(1000 - {}) * ({} / 10 + 1) = {self}", self.bytes, self.m)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.value().fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(minimum: Option<usize>, best: Option<(usize, usize)>) -> ScoredSet {
        ScoredSet {
            case: Case::default(),
            verdict: Verdict::Accepted,
            tally: minimum.map(|minimum| Tally { counts: vec![('I', 9), ('O', minimum)] }),
            best: best.map(|(at_least, at_most)| BestMinimum { at_least, at_most }),
        }
    }

    #[test]
    fn m_is_the_mean_of_the_tiled_sets_rounded_down() {
        let sets = [Some(5), Some(4), None, Some(5), Some(6), Some(3)].map(|minimum| set(minimum, None));
        assert_eq!(m(&sets), Some(4));
        assert_eq!(m(&[set(None, None)]), None);
    }

    #[test]
    fn the_score_is_exact_to_a_tenth_and_may_be_negative() {
        assert_eq!(Score { bytes: 879, m: 5 }.arithmetic(), "(1000 - 879) * (5 / 10 + 1) = 181.5");
        assert_eq!(Score { bytes: 1003, m: 1 }.to_string(), "-3.3");
        assert_eq!(Score { bytes: 700, m: 6 }.to_string(), "480");
    }

    #[test]
    fn the_best_m_is_exact_only_when_its_range_closes() {
        let best = |sets: &[ScoredSet]| best_m(sets).unwrap().exact();
        assert_eq!(best(&[set(None, Some((7, 7))), set(None, None), set(None, Some((5, 6)))]), Some(6));
        assert_eq!(best(&[set(None, Some((6, 6))), set(None, Some((5, 6)))]), None);
    }
}
