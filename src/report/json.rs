//! The objects that `--json` prints. docs/commands.md lists their fields.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Entry;
use crate::challenge::fault::Tally;
use crate::challenge::{BestMinimum, Solution};
use crate::suite::records::Standing;
use crate::suite::score::best_m;
use crate::suite::summary::{CaseResult, Summary};
use crate::suite::trial::{Trial, Verdict};

const LISTED_FAULTS: usize = 20;

/// Escapes what JSON allows raw but a terminal would act on.
struct TerminalSafe;

impl serde_json::ser::Formatter for TerminalSafe {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        fragment.chars().try_for_each(|c| match crate::text::is_invisible(c) {
            true => c.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(out, "\\u{unit:04x}")),
            false => out.write_all(c.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }
}

pub fn write(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, TerminalSafe))?;
    writeln!(out)?;
    out.flush()
}

fn merged(mut base: Value, more: Value) -> Value {
    if let (Some(base), Value::Object(more)) = (base.as_object_mut(), more) {
        base.extend(more);
    }
    base
}

fn tiling(tally: Option<&Tally>, best: Option<BestMinimum>) -> Value {
    json!({
        "counts": tally.map(|tally| tally.counts.iter().map(|&(letter, count)| (letter.to_string(), count)).collect::<Value>()),
        "minimum": tally.map(Tally::minimum),
        "best_minimum": best.and_then(BestMinimum::exact),
        "best_minimum_range": best.map(|best| [best.at_least, best.at_most]),
    })
}

pub fn check(trial: &Trial, best: Option<BestMinimum>) -> Value {
    let faults = &trial.judgement.faults;
    let listed = faults.iter().take(LISTED_FAULTS).map(|fault| {
        let (line, column) = fault.place.map(|place| (place.line, place.column)).unzip();
        json!({ "rule": fault.rule, "message": fault.message, "line": line, "column": column })
    });
    let report = json!({
        "verdict": trial.verdict,
        "faults": listed.collect::<Value>(),
        "more_faults": faults.len().saturating_sub(LISTED_FAULTS),
        "note": trial.judgement.note,
    });
    match &trial.judgement.tally {
        Some(tally) => merged(report, tiling(Some(tally), best)),
        None => report,
    }
}

pub fn solve(solution: &Solution) -> Value {
    let report = json!({ "output": solution.output });
    match solution.tileable {
        Some(tileable) => merged(
            merged(report, json!({ "tileable": tileable, "note": solution.note })),
            tiling(solution.tally.as_ref(), solution.best),
        ),
        None => report,
    }
}

/// Cases are written one by one, as there may be very many.
#[derive(Serialize)]
pub struct Run<'a> {
    #[serde(flatten)]
    fields: Value,
    #[serde(serialize_with = "cases")]
    cases: &'a [CaseResult],
}

fn cases<S: Serializer>(cases: &[CaseResult], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cases.iter().map(|case| json!({ "name": case.name, "verdict": case.verdict, "rule": case.rule, "seconds": case.time.as_secs_f64() })))
}

pub fn run(summary: &Summary) -> Run<'_> {
    let failure = summary.failure.as_ref().map(|failure| {
        let trial = &failure.trial;
        let fields = json!({
            "case": trial.case.name,
            "input": trial.case.input,
            "input_file": failure.path.as_ref().map(|path| path.to_string_lossy()),
            "shrunk": failure.is_shrunk,
            "output": trial.output,
            "stderr": trial.stderr,
            "ending": trial.ending.map(|ending| ending.to_string()),
        });
        merged(check(trial, None), fields)
    });
    let sets = summary.sets.iter().map(|set| {
        merged(json!({ "name": set.case.name, "verdict": set.verdict }), tiling(set.tally.as_ref(), set.best))
    });
    let fields = json!({
        "source": summary.label,
        "verdict": summary.verdict,
        "bytes": summary.bytes(),
        "characters": summary.size.and_then(|size| size.characters),
        "seed": summary.seed,
        "skipped": summary.skipped,
        "m": summary.m(),
        "best_m": best_m(&summary.sets).and_then(BestMinimum::exact),
        "score": summary.score().map(|score| score.value()),
        "sets": sets.collect::<Value>(),
        "compile_error": summary.compile_error,
        "failure": failure,
    });
    Run { fields, cases: &summary.cases }
}

#[derive(Serialize)]
pub struct Table<'a> {
    verdict: Verdict,
    solutions: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    standing: Option<Standing>,
    note: &'a str,
    #[serde(flatten)]
    run: Option<Run<'a>>,
}

pub fn table(entries: &[Entry]) -> Table<'_> {
    let verdict = |entry: &Entry| match entry.summary.as_ref().map(|summary| summary.verdict) {
        Some(Verdict::Accepted) | None if !entry.passes() => Verdict::Wrong,
        verdict => verdict.unwrap_or_default(),
    };
    let rows = entries.iter().map(|entry| Row {
        name: &entry.name,
        standing: entry.standing,
        note: &entry.remark,
        run: entry.summary.as_ref().map(run),
    });
    Table { verdict: entries.iter().map(verdict).max().unwrap_or_default(), solutions: rows.collect() }
}
