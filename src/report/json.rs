//! The objects that `--json` prints. docs/commands.md lists their fields.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{Report, note};
use crate::engine::outcome::{self, CaseResult, Outcome};
use crate::engine::records::Status;
use crate::engine::trial::Trial;
use crate::model::judgement::{Figures, Solution};
use crate::model::verdict::Verdict;
use crate::submission::encoding::Counted;
use crate::text;

const LISTED_FAULTS: usize = 20;
/// Figures that every run's object has, as null where its challenge gives none.
const STABLE_FIGURES: [&str; 2] = ["m", "best_m"];

/// Escapes what JSON allows raw but a terminal or a CI log would act on.
struct LogSafe;

impl serde_json::ser::Formatter for LogSafe {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        let has_command = text::log_command(fragment).is_some();
        fragment.chars().try_for_each(|c| match text::is_invisible(c) || (has_command && c == '[') {
            true => c.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(out, "\\u{unit:04x}")),
            false => out.write_all(c.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }
}

pub fn write(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, LogSafe))?;
    writeln!(out)?;
    out.flush()
}

type Labelled = BTreeMap<&'static str, Value>;

/// A later figure replaces an earlier one of the same name.
fn labelled<'a>(figures: impl IntoIterator<Item = &'a Figures>) -> Labelled {
    figures.into_iter().flat_map(|figures| &figures.list).map(|figure| (figure.key, figure.value.clone())).collect()
}

#[derive(Serialize)]
struct Fault<'a> {
    rule: &'a str,
    message: &'a str,
    line: Option<usize>,
    column: Option<usize>,
}

#[derive(Serialize)]
pub struct Check<'a> {
    verdict: Verdict,
    faults: Vec<Fault<'a>>,
    more_faults: usize,
    note: Option<&'a str>,
    #[serde(flatten)]
    figures: Labelled,
}

pub fn check<'a>(trial: &'a Trial, more: &Figures) -> Check<'a> {
    let faults = trial.judgement.faults.iter().take(LISTED_FAULTS).map(|fault| {
        let (line, column) = fault.place.map(|place| (place.line, place.column)).unzip();
        Fault { rule: fault.rule, message: &fault.message, line, column }
    });
    Check {
        verdict: trial.verdict,
        faults: faults.collect(),
        more_faults: trial.judgement.faults.len().saturating_sub(LISTED_FAULTS),
        note: trial.judgement.note.as_deref(),
        figures: labelled([&trial.judgement.figures, more]),
    }
}

#[derive(Serialize)]
pub struct Solve<'a> {
    output: Cow<'a, str>,
    #[serde(flatten)]
    figures: Labelled,
}

pub fn solve(solution: &Solution) -> Solve<'_> {
    Solve { output: String::from_utf8_lossy(&solution.output), figures: labelled([&solution.figures]) }
}

#[derive(Serialize)]
struct Failure<'a> {
    #[serde(flatten)]
    check: Check<'a>,
    case: &'a str,
    input: Cow<'a, str>,
    input_file: Option<Cow<'a, str>>,
    shrunk: bool,
    output: &'a str,
    stderr: &'a str,
    ending: Option<String>,
    hints: &'a [String],
    replay: Option<&'a str>,
}

fn failure(failure: &outcome::Failure) -> Failure<'_> {
    let trial = &failure.trial;
    Failure {
        check: check(trial, &Figures::default()),
        case: &trial.case.name,
        input: trial.case.input.text(),
        input_file: failure.input_file.as_ref().map(|path| path.to_string_lossy()),
        shrunk: failure.is_shrunk,
        output: &failure.explanation.output,
        stderr: &trial.response.stderr,
        ending: trial.response.ending.map(|ending| ending.to_string()),
        hints: &failure.hints,
        replay: failure.replay_case.as_deref().or(failure.replay_run.as_deref()),
    }
}

#[derive(Serialize)]
struct Case<'a> {
    name: &'a str,
    verdict: Verdict,
    rule: Option<&'a str>,
    seconds: f64,
}

/// Cases are written one by one, as there may be very many.
fn cases<S: Serializer>(cases: &[CaseResult], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cases.iter().map(|case| Case {
        name: &case.name,
        verdict: case.verdict,
        rule: case.rule,
        seconds: case.time.as_secs_f64(),
    }))
}

#[derive(Serialize)]
struct Set<'a> {
    name: &'a str,
    verdict: Verdict,
    #[serde(flatten)]
    figures: Labelled,
}

#[derive(Serialize)]
pub struct Run<'a> {
    source: &'a str,
    verdict: Verdict,
    language: Option<&'a str>,
    flags: &'a [String],
    bytes: Option<usize>,
    characters: Option<usize>,
    code_page: Option<&'a str>,
    seed: Option<u64>,
    skipped: usize,
    warm_starts: usize,
    score: Option<f64>,
    #[serde(flatten)]
    figures: Labelled,
    sets: Vec<Set<'a>>,
    error: Option<&'a str>,
    compile_error: Option<&'a str>,
    notes: &'a [String],
    failure: Option<Failure<'a>>,
    #[serde(serialize_with = "cases")]
    cases: &'a [CaseResult],
}

pub fn run(outcome: &Outcome) -> Run<'_> {
    let mut figures = Labelled::from(STABLE_FIGURES.map(|key| (key, Value::Null)));
    figures.extend(labelled(outcome.scorecard.iter().map(|card| &card.working)));
    figures.extend(outcome.quality().map(|quality| (quality.key, quality.value.into())));
    let sets = outcome.scorecard.iter().flat_map(|card| &card.cases);
    Run {
        source: &outcome.label,
        verdict: outcome.verdict,
        language: outcome.language.as_ref().map(|language| &*language.name),
        flags: outcome.language.as_ref().map_or(&[], |language| &language.flags),
        bytes: outcome.bytes(),
        characters: outcome.size.as_ref().and_then(|size| size.characters),
        code_page: outcome
            .size
            .as_ref()
            .and_then(|size| if let Counted::InPage(page) = &size.counted { Some(&**page) } else { None }),
        seed: outcome.seed,
        skipped: outcome.skipped,
        warm_starts: outcome.cases.iter().filter(|case| case.was_warm).count(),
        score: outcome.score().map(|score| score.value()),
        figures,
        sets: sets
            .map(|set| Set { name: &set.case.name, verdict: set.verdict, figures: labelled([&set.figures]) })
            .collect(),
        error: outcome.error.as_deref(),
        compile_error: outcome.compile_error.as_deref(),
        notes: &outcome.notes,
        failure: outcome.failure.as_deref().map(failure),
        cases: &outcome.cases,
    }
}

#[derive(Serialize)]
pub struct Table<'a> {
    verdict: Verdict,
    total_bytes: usize,
    solutions: Vec<Row<'a>>,
    left_out: Vec<LeftOut<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    standing: Option<Status>,
    note: String,
    #[serde(flatten)]
    run: Option<Run<'a>>,
}

#[derive(Serialize)]
struct LeftOut<'a> {
    name: &'a str,
    cause: &'a str,
}

pub fn table<'a>(report: &Report<'a>) -> Table<'a> {
    let verdict = |outcome: &Outcome| {
        if outcome.passes() {
            Verdict::Accepted
        } else if outcome.verdict.is_accepted() {
            Verdict::Wrong
        } else {
            outcome.verdict
        }
    };
    let row = |outcome| Row {
        run: Some(outcome).filter(|outcome: &&Outcome| outcome.has_run()).map(run),
        name: &outcome.name,
        standing: outcome.status,
        note: note(outcome),
    };
    Table {
        verdict: report.outcomes.iter().map(verdict).max().unwrap_or_default(),
        total_bytes: report.total_bytes(),
        solutions: report.outcomes.iter().map(row).collect(),
        left_out: report.left_out.iter().map(|file| LeftOut { name: &file.name, cause: &file.cause }).collect(),
    }
}
