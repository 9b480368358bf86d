//! A tiling's figures, and the score: `(1000 - bytes) * (M / 10 + 1)`.

use serde_json::{Value, json};

use super::cells::Cells;
use super::piece::{Piece, Tiling};
use super::solver::{self, Best};
use super::{Tangram, controls, holes_of};
use crate::challenges::Scoring;
use crate::model::case::Case;
use crate::model::judgement::Figures;
use crate::model::score::{Quality, Score, Scorecard, ScoredCase};

/// How often an accepted tiling uses each piece.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Each piece's letter and count.
    pub counts: Vec<(char, usize)>,
}

impl Tally {
    /// The count of the least-used piece.
    pub fn minimum(&self) -> usize {
        self.counts.iter().map(|&(_, count)| count).min().unwrap_or(0)
    }

    pub(crate) fn among(figures: &Figures) -> Option<Self> {
        let counts = figures.get("counts")?;
        let count = |letter: char| Some((letter, counts[letter.to_string()].as_u64()? as usize));
        Some(Self { counts: Piece::ALL.map(Piece::letter).into_iter().map(count).collect::<Option<_>>()? })
    }
}

/// The range in which a board's best minimum is proved to lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BestMinimum {
    /// A tiling reaches this.
    pub at_least: usize,
    /// No tiling passes this.
    pub at_most: usize,
}

impl BestMinimum {
    /// The best minimum, unless its proof ran out of time.
    pub fn exact(self) -> Option<usize> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }

    pub(crate) fn among(figures: &Figures) -> Option<Self> {
        let [at_least, at_most] = serde_json::from_value(figures.get("best_minimum_range")?.clone()).ok()?;
        Some(Self { at_least, at_most })
    }

    fn of(best: &Best) -> Self {
        Self { at_least: best.tiling.minimum(), at_most: best.upper_bound }
    }

    fn figures(best: Option<Self>) -> [(&'static str, Value); 2] {
        let range = best.map(|best| [best.at_least, best.at_most]);
        [("best_minimum", json!(best.and_then(Self::exact))), ("best_minimum_range", json!(range))]
    }

    fn shown(self) -> String {
        let unproved = || format!("{} to {} (the proof ran out of time)", self.at_least, self.at_most);
        self.exact().map_or_else(unproved, |exact| exact.to_string())
    }
}

pub fn of_tiling(tiling: &Tiling) -> Figures {
    let counts = Piece::ALL.map(Piece::letter).into_iter().zip(tiling.counts());
    let listed: Vec<String> = counts.clone().map(|(letter, count)| format!("{letter} {count}")).collect();
    let counts: Value = counts.map(|(letter, count)| (letter.to_string(), count)).collect();
    let text = format!("{}; minimum {}", listed.join(", "), tiling.minimum());
    Figures::new(text, [("counts", counts), ("minimum", json!(tiling.minimum()))]).with("", BestMinimum::figures(None))
}

fn without_tiling(text: &str) -> Figures {
    Figures::new(text.into(), [("counts", Value::Null), ("minimum", Value::Null)]).with("", BestMinimum::figures(None))
}

pub fn of_best_tiling(best: &Best) -> Figures {
    let range = BestMinimum::of(best);
    let figures =
        of_tiling(&best.tiling).with(&format!(", best possible {}", range.shown()), BestMinimum::figures(Some(range)));
    figures.with("", [("tileable", json!(true)), ("note", Value::Null)])
}

pub fn of_no_tiling(reason: String) -> Figures {
    without_tiling(&reason).with("", [("tileable", json!(false)), ("note", json!(reason))])
}

fn best_minimum(case: &Case) -> Option<BestMinimum> {
    solver::best(Cells::BOARD - holes_of(case).ok()?).ok().as_ref().map(BestMinimum::of)
}

fn mean_rounded_down(values: impl Iterator<Item = usize>) -> Option<usize> {
    let (sum, count) = values.fold((0, 0), |(sum, count), value| (sum + value, count + 1));
    usize::checked_div(sum, count)
}

/// The range in which the best M is proved to lie.
fn best_m(bests: &[BestMinimum]) -> Option<BestMinimum> {
    Some(BestMinimum {
        at_least: mean_rounded_down(bests.iter().map(|best| best.at_least))?,
        at_most: mean_rounded_down(bests.iter().map(|best| best.at_most))?,
    })
}

impl Scoring for Tangram {
    fn controls(&self, seed: u64) -> Vec<Case> {
        controls::boards(seed)
    }

    fn best(&self, case: &Case, judged: &Figures) -> Figures {
        let Some(best) = Tally::among(judged).and_then(|_| best_minimum(case)) else { return Figures::default() };
        Figures::new(format!("best possible minimum: {}", best.shown()), BestMinimum::figures(Some(best)))
    }

    fn score(
        &self,
        mut cases: Vec<ScoredCase>,
        is_accepted: bool,
        bytes: Option<usize>,
        seeks_best: bool,
    ) -> Scorecard {
        let (mut minimums, mut bests) = (Vec::new(), Vec::new());
        for set in &mut cases {
            match Tally::among(&set.figures) {
                Some(tally) => minimums.push(tally.minimum()),
                None => set.figures = without_tiling("cannot be tiled, so it does not count"),
            }
            if let Some(best) = seeks_best.then(|| best_minimum(&set.case)).flatten() {
                let remark = format!(", best {}", best.shown());
                set.figures = std::mem::take(&mut set.figures).with(&remark, BestMinimum::figures(Some(best)));
                bests.push(best);
            }
        }
        let m = mean_rounded_down(minimums.iter().copied()).filter(|_| is_accepted);
        let score = m.zip(bytes).map(|(m, bytes)| Score { tenths: (1000 - bytes as i128) * (m as i128 + 10) });
        let best = best_m(&bests);
        let working = match m {
            None if is_accepted => "no score: no set can be tiled".into(),
            None => "no score: every answer must be right".into(),
            Some(m) => {
                let terms: Vec<String> = minimums.iter().map(usize::to_string).collect();
                let best = best.map_or(String::new(), |best| format!("; the best M is {}", best.shown()));
                let result = match score.zip(bytes) {
                    Some((score, bytes)) => format!("score = (1000 - {bytes}) * ({m} / 10 + 1) = {score}"),
                    None => "no score: a command has no size".into(),
                };
                format!("M = floor(({}) / {}) = {m}{best}\n{result}", terms.join(" + "), terms.len())
            }
        };
        Scorecard {
            score,
            quality: m.map(|value| Quality { value, key: "m", label: "M" }),
            cases,
            working: Figures::new(working, [("best_m", json!(best.and_then(BestMinimum::exact)))]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::verdict::Verdict;

    fn card(minimums: &[Option<usize>], bytes: usize) -> Scorecard {
        let counts = |minimum: usize| json!({"I": 9, "O": minimum, "L": 9, "J": 9, "T": 9, "Z": 9, "S": 9});
        let set = |minimum: &Option<usize>| ScoredCase {
            case: Case::new("", ""),
            verdict: Verdict::Accepted,
            figures: Figures::new(String::new(), minimum.map(|minimum| ("counts", counts(minimum)))),
        };
        Tangram.score(minimums.iter().map(set).collect(), true, Some(bytes), false)
    }

    #[test]
    fn m_is_the_mean_of_the_tiled_sets_rounded_down() {
        assert_eq!(card(&[Some(5), Some(4), None, Some(5), Some(6), Some(3)], 1).quality.unwrap().value, 4);
        assert_eq!(card(&[None], 1).quality, None);
    }

    #[test]
    fn the_score_is_exact_to_a_tenth_and_may_be_negative() {
        assert!(card(&[Some(5)], 879).working.text.ends_with("(1000 - 879) * (5 / 10 + 1) = 181.5"));
        assert_eq!(card(&[Some(1)], 1003).score.unwrap().to_string(), "-3.3");
        assert_eq!(card(&[Some(6)], 700).score.unwrap().to_string(), "480");
    }

    #[test]
    fn the_best_m_is_exact_only_when_its_range_closes() {
        let best =
            |ranges: [(usize, usize); 2]| best_m(&ranges.map(|(at_least, at_most)| BestMinimum { at_least, at_most }));
        assert_eq!(best([(7, 7), (5, 6)]).unwrap().exact(), Some(6));
        assert_eq!(best([(6, 6), (5, 6)]).unwrap().exact(), None);
    }
}
