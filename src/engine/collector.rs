//! Gathers trials that arrive in any order into an outcome that does not depend on it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::outcome::{CaseResult, Outcome};
use super::trial::Trial;
use crate::challenges::Challenge;
use crate::model::case::Role;
use crate::model::fault::Fault;
use crate::model::judgement::Choice;
use crate::model::score::ScoredCase;
use crate::model::verdict::Verdict;
use crate::text;

/// The failure that will be shown in full.
pub struct Failed {
    pub index: usize,
    pub trial: Trial,
    /// Whether the same case has also passed.
    pub has_passed: bool,
    /// Whether the input alone shows the fault, with no other case beside it.
    pub stands_alone: bool,
}

/// Only a few trials are kept whole.
#[derive(Default)]
pub struct Collector {
    cases: Vec<CaseResult>,
    /// The scored cases of each round, of which all but the first are repeats.
    rounds: BTreeMap<usize, BTreeMap<usize, ScoredCase>>,
    gravest: Option<Failed>,
    choices: Vec<(usize, Choice)>,
    first_with_choice: BTreeMap<Choice, (usize, Trial)>,
    unanswered_controls: usize,
}

impl Collector {
    pub fn add(&mut self, index: usize, trial: Trial) {
        if trial.case.role == Role::Control && trial.verdict.is_unanswered() {
            self.unanswered_controls += 1;
        } else {
            self.cases.push(CaseResult::of(index, &trial));
            self.add_repeat(0, index, trial);
        }
    }

    /// Any round but 0 follows one that passed.
    pub fn add_repeat(&mut self, round: usize, index: usize, mut trial: Trial) {
        if trial.case.role == Role::Scored {
            let scored = ScoredCase {
                case: trial.case.clone(),
                verdict: trial.verdict,
                figures: trial.judgement.figures.clone(),
            };
            self.rounds.entry(round).or_default().insert(index, scored);
        }
        if let Some(choice) = trial.judgement.choice.take() {
            self.choices.push((index, choice.clone()));
            if self.first_with_choice.get(&choice).is_none_or(|(first, _)| index < *first) {
                self.first_with_choice.insert(choice, (index, trial));
            }
        } else if !trial.verdict.is_accepted() {
            self.keep_if_gravest(Failed { index, trial, has_passed: round > 0, stands_alone: true });
        }
    }

    /// Among equally grave failures, the smallest input is the easiest to follow.
    fn keep_if_gravest(&mut self, failed: Failed) {
        let rank = |failed: &Failed| {
            (failed.trial.verdict, failed.stands_alone, Reverse((failed.trial.case.input.size(), failed.index)))
        };
        if self.gravest.as_ref().is_none_or(|kept| rank(&failed) > rank(kept)) {
            self.gravest = Some(failed);
        }
    }

    pub fn count(&self) -> usize {
        self.cases.len() + self.unanswered_controls
    }

    pub fn has_failed(&self) -> bool {
        self.gravest.is_some()
    }

    pub fn has_wrong_answer(&mut self, challenge: &dyn Challenge) -> bool {
        self.gravest.as_ref().is_some_and(|failed| failed.trial.verdict == Verdict::Wrong)
            || !self.misfits(challenge).is_empty()
    }

    pub fn scored_indices(&self) -> Vec<usize> {
        self.rounds.get(&0).into_iter().flat_map(|round| round.keys().copied()).collect()
    }

    /// The cases that have an answer, in order.
    pub fn indices(&self) -> Vec<usize> {
        std::collections::BTreeSet::from_iter(self.cases.iter().map(|case| case.index)).into_iter().collect()
    }

    /// The positions in `choices` of those that do not fit the others.
    fn misfits(&mut self, challenge: &dyn Challenge) -> Vec<(usize, Fault)> {
        self.cases.sort_unstable_by_key(|case| case.index);
        self.choices.sort();
        let name = |index: &usize| &*self.cases[self.cases.partition_point(|case| case.index < *index)].name;
        challenge.reconcile(&self.choices.iter().map(|(index, choice)| (name(index), choice)).collect::<Vec<_>>())
    }

    /// Fills in the outcome, and gives the failure to show.
    pub fn finish(
        mut self,
        challenge: &dyn Challenge,
        planned: usize,
        seeks_best: bool,
        outcome: &mut Outcome,
    ) -> Option<Failed> {
        let misfits = self.misfits(challenge);
        outcome.skipped = planned - self.count();
        outcome.cases = std::mem::take(&mut self.cases);
        for (position, fault) in misfits {
            let (index, choice) = self.choices[position].clone();
            outcome.fail(index, Verdict::Wrong, &fault);
            if let Some((index, mut trial)) = self.first_with_choice.remove(&choice) {
                trial.blame(fault);
                self.keep_if_gravest(Failed { index, trial, has_passed: false, stands_alone: false });
            }
        }
        if let Some(failed) = &self.gravest {
            outcome.update(failed.index, &failed.trial);
        }
        if self.unanswered_controls > 0 {
            let count = text::count(self.unanswered_controls, "fresh case");
            outcome.notes.push(format!(
                "{count} ran out of time or memory, so the run may not show that the answers are not stored"
            ));
        }
        self.score(challenge, seeks_best, outcome);
        self.gravest
    }

    /// The worst of the whole rounds counts.
    fn score(&mut self, challenge: &dyn Challenge, seeks_best: bool, outcome: &mut Outcome) {
        let (Some(scoring), Some(whole)) = (challenge.scoring(), self.rounds.get(&0).map(BTreeMap::len)) else {
            return;
        };
        let is_accepted = outcome.verdict.is_accepted();
        let rounds = std::mem::take(&mut self.rounds).into_values().filter(|round| round.len() == whole);
        let with_verdict =
            |(index, scored): (usize, ScoredCase)| ScoredCase { verdict: outcome.verdict_of(index), ..scored };
        let rounds = rounds.map(|round| round.into_iter().map(with_verdict).collect::<Vec<_>>());
        let mut rounds: Vec<_> =
            rounds.map(|round| (scoring.score(round.clone(), is_accepted, None, false).quality, round)).collect();
        rounds.sort_by_key(|&(quality, _)| quality);
        if let [(Some(lowest), _), .., (Some(highest), _)] = rounds[..]
            && lowest != highest
        {
            outcome.notes.push(format!(
                "{} varied from {} to {} between repeats, and the lowest counts",
                lowest.label, lowest.value, highest.value
            ));
        }
        outcome.scorecard = Some(scoring.score(rounds.swap_remove(0).1, is_accepted, outcome.bytes(), seeks_best));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::case::Case;

    #[test]
    fn the_smallest_of_the_gravest_failures_decides_in_whatever_order_they_arrive() {
        use Verdict::{Accepted, OutputLimit, Timeout, Wrong};
        let mut trials = [
            (0, Accepted, ""),
            (1, Timeout, ""),
            (2, Wrong, "long"),
            (3, OutputLimit, ""),
            (4, Wrong, "a"),
            (5, Wrong, "b"),
        ];
        for _ in 0..trials.len() {
            trials.rotate_left(1);
            let (mut collector, mut outcome) = (Collector::default(), Outcome::default());
            for (index, verdict, input) in trials {
                let judgement =
                    Vec::from_iter((verdict != Accepted).then(|| Fault::new(verdict.name(), None, "why"))).into();
                collector.add(
                    index,
                    Trial {
                        case: Case::new(index.to_string(), input),
                        response: Default::default(),
                        verdict,
                        judgement,
                    },
                );
            }
            let failed =
                collector.finish(&*crate::challenges::built_in("falcon").unwrap(), 7, false, &mut outcome).unwrap();
            assert_eq!((outcome.verdict, outcome.passed(), outcome.skipped, failed.index), (Wrong, 1, 1, 4));
            assert_eq!(outcome.cases[2].message.as_deref(), Some("why"));
        }
    }
}
