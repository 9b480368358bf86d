//! All that there is to say about one submission. Reports read nothing else.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use super::plan::Entry;
use super::records::Status;
use super::trial::Trial;
use crate::challenges::{Attempt, Challenge};
use crate::model::case::Explanation;
use crate::model::fault::Fault;
use crate::model::score::{Quality, Score, Scorecard};
use crate::model::verdict::Verdict;
use crate::submission::encoding::Size;
use crate::submission::{Source, Submission};

/// Cases past this many keep their rule but not their message.
const CASES_WITH_MESSAGES: usize = 1_000;

pub struct CaseResult {
    pub(super) index: usize,
    pub name: Box<str>,
    pub verdict: Verdict,
    pub time: Duration,
    pub rule: Option<&'static str>,
    pub message: Option<Box<str>>,
    pub was_warm: bool,
    is_crash: bool,
}

impl CaseResult {
    pub(super) fn of(index: usize, trial: &Trial) -> Self {
        let fault = trial.first_fault();
        Self {
            index,
            name: trial.case.name.as_str().into(),
            verdict: trial.verdict,
            time: trial.response.time,
            rule: fault.map(|fault| fault.rule),
            message: fault.filter(|_| index < CASES_WITH_MESSAGES).map(|fault| fault.message.as_str().into()),
            was_warm: trial.response.was_warm,
            is_crash: fault.is_some() && trial.is_crash(),
        }
    }

    /// Why it failed, in a word. A crash says more than the empty output that follows from it.
    pub fn cause(&self) -> Option<&'static str> {
        self.rule.map(|rule| if self.is_crash && !["flaky", "not-reusable"].contains(&rule) { "crashed" } else { rule })
    }
}

/// The one failure that is shown in full.
pub struct Failure {
    pub(super) index: usize,
    pub trial: Trial,
    pub explanation: Explanation,
    pub is_shrunk: bool,
    pub input_file: Option<PathBuf>,
    /// The file of a saved output.
    pub output_file: Option<PathBuf>,
    /// What may have caused it, besides the answer itself.
    pub hints: Vec<String>,
    pub replay_case: Option<String>,
    pub replay_run: Option<String>,
}

impl Failure {
    pub fn explain(challenge: &dyn Challenge, trial: &Trial, strict: bool, source: Option<&Source>) -> Explanation {
        let source = source.map(|source| &source.code[..]);
        let explain = |output| challenge.explain(Attempt { case: &trial.case, output, strict, source });
        trial.response.output.as_ref().map(explain).unwrap_or_default()
    }

    pub(super) fn of(challenge: &dyn Challenge, trial: Trial, strict: bool, source: Option<&Source>) -> Self {
        Self {
            index: 0,
            explanation: Self::explain(challenge, &trial, strict, source),
            trial,
            is_shrunk: false,
            input_file: None,
            output_file: None,
            hints: Vec::new(),
            replay_case: None,
            replay_run: None,
        }
    }
}

pub struct Language {
    pub name: String,
    pub title: String,
    pub flags: Vec<String>,
}

#[derive(Default)]
pub struct Outcome {
    /// What a table calls it.
    pub name: String,
    /// The source's path, the link, or the command.
    pub label: String,
    pub language: Option<Language>,
    pub is_function: bool,
    pub size: Option<Size>,
    /// `None` where no case was random.
    pub seed: Option<u64>,
    pub verdict: Verdict,
    /// Why there is no verdict.
    pub error: Option<String>,
    pub compile_error: Option<String>,
    pub cases: Vec<CaseResult>,
    /// Cases left without a verdict, once the run had already failed.
    pub skipped: usize,
    pub failure: Option<Box<Failure>>,
    pub scorecard: Option<Scorecard>,
    pub notes: Vec<String>,
    /// Against the records, in `regress`.
    pub status: Option<Status>,
    /// What differs from the record.
    pub changes: String,
}

impl Outcome {
    pub(super) fn of(entry: &Entry) -> Self {
        let outcome = entry.task.as_ref().map(|task| Self::describing(task.given.name(), &task.submission));
        Self {
            name: entry.name.clone(),
            ..outcome.unwrap_or_else(|_| Self { label: entry.name.clone(), ..Self::default() })
        }
    }

    pub(super) fn describing(label: String, submission: &Submission) -> Self {
        let source = submission.source();
        let language = |source: &Source| Language {
            name: source.language.name.clone(),
            title: source.language.title.clone(),
            flags: source.flags.clone(),
        };
        Self {
            label,
            language: source.map(language),
            is_function: submission.function().is_some(),
            size: source.map(|source| source.size.clone()),
            notes: source.map(|source| source.notes.clone()).unwrap_or_default(),
            ..Self::default()
        }
    }

    fn position(&self, index: usize) -> usize {
        self.cases.partition_point(|case| case.index < index)
    }

    pub(super) fn verdict_of(&self, index: usize) -> Verdict {
        self.cases[self.position(index)].verdict
    }

    pub(super) fn fail(&mut self, index: usize, verdict: Verdict, fault: &Fault) {
        let position = self.position(index);
        let case = &mut self.cases[position];
        (case.verdict, case.rule) = (verdict, Some(fault.rule));
        case.message = (index < CASES_WITH_MESSAGES).then(|| fault.message.as_str().into());
    }

    /// Takes this trial for the case's result and for the run's.
    pub(super) fn update(&mut self, index: usize, trial: &Trial) {
        let position = self.position(index);
        self.cases[position] = CaseResult::of(index, trial);
        self.verdict = trial.verdict;
    }

    /// False for a recorded solution whose file is gone.
    pub fn has_run(&self) -> bool {
        !self.label.is_empty()
    }

    pub fn bytes(&self) -> Option<usize> {
        self.size.as_ref().map(|size| size.bytes)
    }

    pub fn score(&self) -> Option<Score> {
        self.scorecard.as_ref()?.score
    }

    pub fn quality(&self) -> Option<Quality> {
        self.scorecard.as_ref()?.quality
    }

    /// Higher is better: the score where there is one, and else the fewer bytes.
    pub fn merit(&self) -> i128 {
        self.score().map_or(-(self.bytes().unwrap_or(0) as i128), |score| score.tenths)
    }

    pub fn passes(&self) -> bool {
        self.verdict.is_accepted() && self.status.is_none_or(Status::passes)
    }

    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.verdict.is_accepted()).count()
    }

    /// The case whose failure is shown in full.
    pub fn failed_case(&self) -> Option<&CaseResult> {
        self.cases.get(self.position(self.failure.as_ref()?.index))
    }

    /// Each cause with the cases that it failed, apart from the failure shown in full.
    pub fn other_failures(&self) -> BTreeMap<&'static str, Vec<&str>> {
        let shown = self.failure.as_ref().map(|failure| failure.index);
        let mut by_cause: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        for case in self.cases.iter().filter(|case| Some(case.index) != shown) {
            if let Some(cause) = case.cause() {
                by_cause.entry(cause).or_default().push(&case.name);
            }
        }
        by_cause
    }
}
