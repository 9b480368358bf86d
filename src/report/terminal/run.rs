//! The report of one submission's run.

use std::time::Duration;

use textwrap::{Options, WordSplitter};

use super::{HEADING, best, block, counts, faults, verdict};
use crate::challenge::Challenge;
use crate::submission::process::Ending;
use crate::submission::source::Size;
use crate::suite::score::best_m;
use crate::suite::summary::{Failure, Summary};
use crate::text;

const NAMED_CASES: usize = 3;

pub fn size(size: Size) -> String {
    let mut shown = text::count(size.bytes, "byte");
    match size.characters {
        Some(characters) if characters != size.bytes => {
            shown += &format!(" ({})", text::count(characters, "character"))
        }
        Some(_) => {}
        None => shown += " (not UTF-8)",
    }
    shown
}

fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..1.0 => format!("{:.1} ms", seconds * 1000.0),
        seconds => format!("{seconds:.2} s"),
    }
}

/// The verdict, with the figures that a golfer watches.
pub fn headline(summary: &Summary) -> String {
    let mut line = format!("{}: {}", verdict(summary.verdict.name()), text::excerpt(&summary.label, 200));
    if let Some(bytes) = summary.size {
        line += &format!(", {}", size(bytes));
    }
    if let Some(score) = summary.score() {
        line += &format!(", M = {}, score {score}", score.m);
    }
    line += "\n";
    if let Some(slowest) = summary.slowest().filter(|case| !case.time.is_zero()) {
        let total = text::count(summary.cases.len() + summary.skipped, "case");
        let seed = summary.seed.map_or(String::new(), |seed| format!("; seed {seed}"));
        let (name, time) = (text::visible(&slowest.name), time(slowest.time));
        line += &format!("{} of {total} passed{seed}\nslowest: {name}, {time}\n", summary.passed());
    }
    if summary.skipped > 0 {
        line += &format!("{} skipped, as the run had already failed\n", text::count(summary.skipped, "case"));
    }
    if summary.size.is_some_and(|size| size.ends_in_newline) {
        line += "note: the source ends in a newline, which counts and can usually go\n";
    }
    line
}

/// One failure in full, and the rest by rule.
pub fn failures(challenge: &dyn Challenge, summary: &Summary) -> String {
    let mut report = String::new();
    if let Some(said) = &summary.compile_error {
        report += &format!("{HEADING}the compiler says:{HEADING:#}\n{}", block(said, 40));
    }
    if let Some(failure) = &summary.failure {
        report += &in_full(challenge, failure);
    }
    for (rule, names) in summary.other_failures() {
        let named: Vec<String> = names.iter().take(NAMED_CASES).map(|name| text::visible(name)).collect();
        let more = if names.len() > NAMED_CASES { ", …" } else { "" };
        let line = format!("also {rule} on {}: {}{more}", text::count(names.len(), "case"), named.join(", "));
        report += &(textwrap::fill(
            &line,
            Options::new(80).subsequent_indent("  ").word_splitter(WordSplitter::NoHyphenation),
        ) + "\n");
    }
    report
}

fn in_full(challenge: &dyn Challenge, failure: &Failure) -> String {
    let trial = &failure.trial;
    let shrunk = if failure.is_shrunk { ", shrunk" } else { "" };
    let mut report = format!("{HEADING}case {}{shrunk}{HEADING:#}\n", text::visible(&trial.case.name));
    if !trial.case.input.trim().is_empty() {
        report += &format!("input:\n{}", block(&trial.case.input, 10));
    } else if challenge.takes_input() {
        report += "input: empty\n";
    }
    // Faults with a place show their own lines.
    if !trial.output.is_empty() && trial.judgement.faults.iter().all(|fault| fault.place.is_none()) {
        report += &format!("output:\n{}", block(&trial.output, 20));
    }
    report +=
        &faults::explain(challenge, trial, &trial.file.as_ref().map_or("output".into(), |file| file.to_string_lossy()));
    // A limit has its fault already.
    if let Some(ending @ (Ending::Exited(_) | Ending::Signalled(_))) = trial.ending {
        report += &format!("the program {ending}\n");
    }
    if !trial.stderr.is_empty() {
        report += &format!("its stderr:\n{}", block(&trial.stderr, 16));
    }
    report + &trial.hint.map_or(String::new(), |hint| format!("note: {hint}\n"))
}

/// Each scoring set's counts, then M and the score.
pub fn scoring(summary: &Summary) -> String {
    let width = summary.sets.iter().map(|set| text::visible(&set.case.name).chars().count()).max().unwrap_or(0);
    let mut report = String::new();
    for set in &summary.sets {
        let result = match (&set.tally, set.best) {
            _ if !set.verdict.is_accepted() => verdict(set.verdict.name()),
            (Some(tally), Some(range)) => format!("{}, best {}", counts(tally), best(range)),
            (Some(tally), None) => counts(tally),
            (None, _) => "cannot be tiled, so it does not count".into(),
        };
        report += &format!("{:width$}  {result}\n", text::visible(&set.case.name));
    }
    let Some(m) = summary.m() else {
        let cause = if summary.verdict.is_accepted() { "no set can be tiled" } else { "every set must be right" };
        return report + &format!("no score: {cause}\n");
    };
    let minimums: Vec<String> =
        summary.sets.iter().filter_map(|set| Some(set.tally.as_ref()?.minimum().to_string())).collect();
    report += &format!("M = floor(({}) / {}) = {m}", minimums.join(" + "), minimums.len());
    report += &best_m(&summary.sets).map_or("\n".into(), |range| format!("; the best M is {}\n", best(range)));
    report
        + &summary.score().map_or("no score: give the size with --bytes\n".into(), |score| {
            format!("{HEADING}score = {}{HEADING:#}\n", score.arithmetic())
        })
}
