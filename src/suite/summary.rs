//! What the trials of one submission add up to. Only a few trials are kept whole.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::score::{self, Score, ScoredSet};
use super::trial::{Trial, Verdict};
use crate::cache::{self, Shelf};
use crate::challenge::Case;
use crate::challenge::fault::Fault;
use crate::submission::source::Size;

/// Cases past this many keep their rule but not their message.
const CASES_WITH_MESSAGES: usize = 1_000;
const MIXED_ORIGIN: &str = "mixed-origin";

pub struct CaseResult {
    index: usize,
    pub name: Box<str>,
    pub verdict: Verdict,
    pub time: Duration,
    pub rule: Option<&'static str>,
    pub message: Option<Box<str>>,
    origin: Option<&'static str>,
}

/// The one failure that is shown in full.
pub struct Failure {
    pub index: usize,
    pub trial: Trial,
    pub is_shrunk: bool,
    /// The file that holds the input, if one does.
    pub path: Option<PathBuf>,
}

impl Failure {
    /// Gives the input a file in the cache, unless it has one, so that a command can replay it.
    pub fn keep_input(&mut self) {
        const FILE: &str = "failure.in";
        let Case { input, answer: None, .. } = &self.trial.case else { return };
        let keep = || {
            let key = &cache::key([input.as_bytes()])[..12];
            Some(Shelf::open("failures")?.store(key, |folder| fs::write(folder.join(FILE), input))?.join(FILE))
        };
        self.path = self.path.take().or_else(keep);
    }

    /// Whether the input alone shows the fault, with no other case beside it.
    pub fn stands_alone(&self) -> bool {
        self.trial.first_fault().is_some_and(|fault| fault.rule != MIXED_ORIGIN)
    }
}

#[derive(Default)]
pub struct Summary {
    /// The source's path, or the command.
    pub label: String,
    pub size: Option<Size>,
    pub seed: Option<u64>,
    pub verdict: Verdict,
    pub compile_error: Option<String>,
    pub cases: Vec<CaseResult>,
    /// Cases left without a verdict, once the run had failed on time or memory.
    pub skipped: usize,
    pub failure: Option<Failure>,
    pub sets: Vec<ScoredSet>,
}

impl Summary {
    pub fn bytes(&self) -> Option<usize> {
        self.size.map(|size| size.bytes)
    }

    pub fn score(&self) -> Option<Score> {
        Some(Score { bytes: self.bytes()?, m: self.m()? })
    }

    pub fn m(&self) -> Option<usize> {
        score::m(&self.sets).filter(|_| self.verdict.is_accepted())
    }

    /// Higher is better: the score where there is one, and else the fewer bytes.
    pub fn merit(&self) -> i128 {
        self.score().map_or(-(self.bytes().unwrap_or(0) as i128), Score::tenths)
    }

    pub fn slowest(&self) -> Option<&CaseResult> {
        self.cases.iter().max_by_key(|case| case.time)
    }

    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.verdict.is_accepted()).count()
    }

    /// Each rule with the cases that it failed, apart from the failure shown in full.
    pub fn other_failures(&self) -> BTreeMap<&'static str, Vec<&str>> {
        let shown = self.failure.as_ref().map(|failure| failure.index);
        let mut by_rule: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        for case in self.cases.iter().filter(|case| Some(case.index) != shown) {
            if let Some(rule) = case.rule {
                by_rule.entry(rule).or_default().push(&case.name);
            }
        }
        by_rule
    }
}

/// Gathers trials that arrive in any order into a summary that does not depend on it.
#[derive(Default)]
pub struct Collector {
    cases: Vec<CaseResult>,
    sets: BTreeMap<usize, ScoredSet>,
    gravest: Option<(usize, Trial)>,
    first_with_origin: BTreeMap<&'static str, (usize, Trial)>,
}

impl Collector {
    pub fn add(&mut self, index: usize, trial: Trial) {
        let fault = trial.first_fault();
        self.cases.push(CaseResult {
            index,
            name: trial.case.name.as_str().into(),
            verdict: trial.verdict,
            time: trial.time,
            rule: fault.map(|fault| fault.rule),
            message: fault.filter(|_| index < CASES_WITH_MESSAGES).map(|fault| fault.message.as_str().into()),
            origin: trial.judgement.origin,
        });
        if trial.case.scored {
            self.sets.insert(
                index,
                ScoredSet {
                    case: trial.case.clone(),
                    verdict: trial.verdict,
                    tally: trial.judgement.tally.clone(),
                    best: None,
                },
            );
        }
        match trial.judgement.origin {
            Some(origin) if self.first_with_origin.get(origin).is_none_or(|(first, _)| index < *first) => {
                self.first_with_origin.insert(origin, (index, trial));
            }
            _ => self.keep_if_gravest(index, trial),
        }
    }

    fn keep_if_gravest(&mut self, index: usize, trial: Trial) {
        let is_graver = |(kept_index, kept): &(usize, Trial)| {
            (trial.verdict, Reverse(index)) > (kept.verdict, Reverse(*kept_index))
        };
        if !trial.verdict.is_accepted() && self.gravest.as_ref().is_none_or(is_graver) {
            self.gravest = Some((index, trial));
        }
    }

    pub fn count(&self) -> usize {
        self.cases.len()
    }

    pub fn has_wrong_answer(&self) -> bool {
        self.first_with_origin.len() > 1
            || self.gravest.as_ref().is_some_and(|(_, trial)| trial.verdict == Verdict::Wrong)
    }

    /// Fails the outputs whose origin differs from that of most.
    fn settle_origin(&mut self) {
        let uses = |origin| self.cases.iter().filter(|case| case.origin == Some(origin)).count();
        let mut origins: Vec<_> = std::mem::take(&mut self.first_with_origin).into_iter().collect();
        origins.sort_by_key(|&(origin, (index, _))| (Reverse(uses(origin)), index));
        let Ok([(usual, (_, example)), (odd, (index, mut trial))]) = <[_; 2]>::try_from(origins) else { return };
        let message = format!(
            "here (0,0) is the {odd} cell, but in {} it is the {usual}: keep one origin on every board",
            crate::text::visible(&example.case.name)
        );
        for case in self.cases.iter_mut().filter(|case| case.origin == Some(odd)) {
            (case.verdict, case.rule) = (Verdict::Wrong, Some(MIXED_ORIGIN));
            case.message = (case.index < CASES_WITH_MESSAGES).then(|| message.as_str().into());
            self.sets.entry(case.index).and_modify(|set| (set.verdict, set.tally) = (Verdict::Wrong, None));
        }
        (trial.verdict, trial.judgement) = (Verdict::Wrong, vec![Fault::new(MIXED_ORIGIN, None, message)].into());
        self.keep_if_gravest(index, trial);
    }

    pub fn finish(mut self, planned: usize) -> Summary {
        self.settle_origin();
        self.cases.sort_unstable_by_key(|case| case.index);
        Summary {
            verdict: self.gravest.as_ref().map_or(Verdict::Accepted, |(_, trial)| trial.verdict),
            skipped: planned - self.cases.len(),
            cases: self.cases,
            failure: self.gravest.map(|(index, trial)| Failure { index, trial, is_shrunk: false, path: None }),
            sets: self.sets.into_values().collect(),
            ..Summary::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::challenge::fault::Judgement;

    fn collect(trials: &[(usize, Verdict, Option<&'static str>)]) -> Collector {
        let mut collector = Collector::default();
        for &(index, verdict, origin) in trials {
            let faults = Vec::from_iter((!verdict.is_accepted()).then(|| Fault::new(verdict.name(), None, "why")));
            let judgement = Judgement { origin, ..faults.into() };
            collector
                .add(index, Trial { case: Case::new(index.to_string(), ""), verdict, judgement, ..Trial::default() });
        }
        collector
    }

    #[test]
    fn the_first_of_the_gravest_failures_decides_in_whatever_order_they_arrive() {
        let verdicts = [Verdict::Accepted, Verdict::Timeout, Verdict::Wrong, Verdict::OutputLimit, Verdict::Wrong];
        let mut trials: Vec<_> = (0..).zip(verdicts).map(|(index, verdict)| (index, verdict, None)).collect();
        for _ in 0..trials.len() {
            trials.rotate_left(1);
            let summary = collect(&trials).finish(6);
            assert_eq!((summary.verdict, summary.passed(), summary.skipped), (Verdict::Wrong, 1, 1));
            assert_eq!(summary.other_failures()["wrong"], ["4"]);
            assert_eq!(summary.cases[2].message.as_deref(), Some("why"));
        }
    }

    #[test]
    fn only_a_wrong_case_or_a_second_origin_is_a_wrong_answer() {
        let (top, bottom) = ((0, Verdict::Accepted, Some("top")), (1, Verdict::Accepted, Some("bottom")));
        assert!(!collect(&[top, (1, Verdict::Timeout, None)]).has_wrong_answer());
        assert!(collect(&[(1, Verdict::Wrong, None)]).has_wrong_answer());
        assert!(collect(&[top, bottom]).has_wrong_answer());
    }

    #[test]
    fn the_rarer_origin_is_the_wrong_one() {
        let origins = [(3, "bottom"), (0, "bottom"), (4, "top"), (1, "top"), (2, "top")];
        let summary = collect(&origins.map(|(index, origin)| (index, Verdict::Accepted, Some(origin)))).finish(5);
        assert_eq!((summary.verdict, summary.passed()), (Verdict::Wrong, 3));
        assert!(summary.cases[3].message.as_ref().unwrap().contains("in 1 it is the top"));
        let failure = summary.failure.unwrap();
        assert_eq!((failure.index, failure.stands_alone()), (0, false));
    }
}
