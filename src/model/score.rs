//! What a challenge with a score makes of a run.

use std::fmt;

use super::case::Case;
use super::judgement::Figures;
use super::verdict::Verdict;

/// Higher is better. It is held in whole tenths, so that scores compare exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub tenths: i128,
}

impl Score {
    pub fn value(self) -> f64 {
        self.tenths as f64 / 10.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.value().fmt(out)
    }
}

/// The measure of the answers' quality that a score rests on, beside the size. Higher is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Quality {
    pub value: usize,
    /// Its name in JSON and in records.
    pub key: &'static str,
    pub label: &'static str,
}

impl fmt::Display for Quality {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} = {}", self.label, self.value)
    }
}

/// One case that counts toward the score.
#[derive(Clone, Debug)]
pub struct ScoredCase {
    pub case: Case,
    pub verdict: Verdict,
    pub figures: Figures,
}

#[derive(Clone, Debug, Default)]
pub struct Scorecard {
    pub score: Option<Score>,
    pub quality: Option<Quality>,
    pub cases: Vec<ScoredCase>,
    /// Further figures, with the arithmetic as their text.
    pub working: Figures,
}
