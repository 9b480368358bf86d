//! The report of one submission's run.

use std::time::Duration;

use textwrap::{Options, WordSplitter};

use super::super::language;
use super::{HEADING, block, faults, verdict};
use crate::engine::outcome::{Failure, Outcome};
use crate::engine::sample::Tried;
use crate::engine::trial::Response;
use crate::model::case::Comparison;
use crate::sandbox::Ending;
use crate::submission::encoding::{Counted, Size};
use crate::text;

fn size(size: &Size) -> String {
    let bytes = text::count(size.bytes, "byte");
    match (&size.counted, size.characters) {
        (Counted::InPage(page), _) => format!("{bytes} in {page}"),
        (Counted::OffPage { page, character }, _) => {
            format!("{bytes} in UTF-8, as {} is not in {page}", text::quote_char(*character))
        }
        (Counted::Plain, Some(characters)) if characters != size.bytes => {
            format!("{bytes} ({})", text::count(characters, "character"))
        }
        (Counted::Plain, Some(_)) => bytes,
        (Counted::Plain, None) => bytes + " (not UTF-8)",
    }
}

fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..1.0 => format!("{:.1} ms", seconds * 1000.0),
        seconds => format!("{seconds:.2} s"),
    }
}

pub fn notes<'a>(notes: impl IntoIterator<Item = &'a String>) -> String {
    notes.into_iter().map(|note| format!("note: {}\n", text::visible(note))).collect()
}

/// What a submission is, with the figures that a golfer watches.
fn identity(outcome: &Outcome) -> String {
    let mut parts = vec![text::excerpt(&outcome.label, 200)];
    parts.extend(outcome.size.as_ref().map(size));
    parts.extend(outcome.quality().map(|quality| quality.to_string()));
    parts.extend(outcome.score().map(|score| format!("score {score}")));
    parts.extend(language(outcome).map(|language| language + if outcome.is_function { " function" } else { "" }));
    parts.join(", ")
}

/// What `try` says beside the program's own output.
pub fn tried(tried: &Tried) -> String {
    let response = &tried.response;
    let how = match response.ending {
        Some(ending) => format!("; it {ending} after {}", time(response.time)),
        None if tried.problem.is_some() => "; it did not compile".into(),
        None if response.has_crashed => format!("; it raised an error after {}", time(response.time)),
        None => format!("; it returned after {}", time(response.time)),
    };
    let said = block(&response.stderr, 200) + &block(tried.problem.as_deref().unwrap_or_default(), 200);
    format!("{said}{}{how}\n{}", identity(&tried.submission), notes(tried.submission.notes.iter().chain(&tried.hints)))
}

pub fn headline(outcome: &Outcome) -> String {
    let mut line = format!("{}: {}\n", verdict(outcome.verdict.name()), identity(outcome));
    if let Some(slowest) = outcome.cases.iter().max_by_key(|case| case.time).filter(|case| !case.time.is_zero()) {
        let total = text::count(outcome.cases.len() + outcome.skipped, "case");
        let seed = outcome.seed.map_or(String::new(), |seed| format!("; seed {seed}"));
        let (name, time) = (text::visible(&slowest.name), time(slowest.time));
        line += &format!("{} of {total} passed{seed}; slowest: {name}, {time}\n", outcome.passed());
    }
    if outcome.skipped > 0 {
        line += &format!("{} skipped, as the run had already failed\n", text::count(outcome.skipped, "case"));
    }
    if outcome.verdict.is_accepted() && outcome.size.as_ref().is_some_and(|size| size.ends_in_newline) {
        line += "note: the source ends in a newline, which counts and can usually go\n";
    }
    line + &notes(&outcome.notes)
}

/// The headline, one failure in full with the commands that replay it, and the other failures by their cause.
pub fn in_full(outcome: &Outcome) -> String {
    let mut report = headline(outcome);
    report.extend(outcome.error.as_ref().map(|cause| block(cause, 20)));
    report.extend(
        outcome
            .compile_error
            .as_ref()
            .map(|said| format!("{HEADING}the compiler says:{HEADING:#}\n{}", block(said, 40))),
    );
    let Some(failure) = &outcome.failure else { return report };
    report += &failed_case(failure);
    for (cause, names) in outcome.other_failures() {
        let line = format!("also {cause} on {}: {}", text::count(names.len(), "case"), text::first_few(&names));
        report += &(textwrap::fill(
            &line,
            Options::new(80).subsequent_indent("  ").word_splitter(WordSplitter::NoHyphenation),
        ) + "\n");
    }
    for (what, command) in [("this case", &failure.replay_case), ("the run", &failure.replay_run)] {
        report.extend(command.as_ref().map(|command| format!("replay {what}:\n  {command}\n")));
    }
    report
}

/// How the program ended, and what it said. A limit has a fault of its own.
fn ending(response: &Response) -> String {
    let how = match response.ending {
        Some(ending @ (Ending::Exited(_) | Ending::Signalled(_))) if ending.is_crash() || response.ended_calls => {
            format!("the program {ending}")
        }
        None if response.has_crashed => "the function raised an error".into(),
        _ if response.stderr.is_empty() => return String::new(),
        _ => "its stderr".into(),
    };
    let colon = if response.stderr.is_empty() { "" } else { ":" };
    format!("{HEADING}{how}{colon}{HEADING:#}\n{}", block(&response.stderr, 16))
}

fn failed_case(failure: &Failure) -> String {
    let (trial, explanation) = (&failure.trial, &failure.explanation);
    let shrunk = if failure.is_shrunk { ", shrunk" } else { "" };
    let mut report = format!("{HEADING}case {}{shrunk}{HEADING:#}\n", text::visible(&trial.case.name));
    // A crash is the cause of whatever else is wrong, so it comes first.
    let (first, last) = if trial.response.has_crashed {
        (ending(&trial.response), String::new())
    } else {
        (String::new(), ending(&trial.response))
    };
    report += &first;
    let input = trial.case.input.text();
    if !input.trim().is_empty() {
        report += &format!("input:\n{}", block(&input, 10));
    } else if !input.is_empty() {
        report += "input: an empty line\n";
    }
    let faults: Vec<_> = trial
        .judgement
        .faults
        .iter()
        .filter(|fault| !trial.is_crash() || fault.rule != "empty-output")
        .cloned()
        .collect();
    // Faults with a place show their own lines, and grids are drawn.
    let is_drawn = matches!(explanation.comparison, Some(Comparison::Grids { .. }));
    if !explanation.output.is_empty() && !is_drawn && faults.iter().all(|fault| fault.place.is_none()) {
        report += &format!("output:\n{}", block(&explanation.output, 20));
    }
    let file = failure.output_file.as_ref().map_or("output".into(), |file| file.to_string_lossy());
    report + &faults::explain(&faults, explanation, &file) + &last + &notes(&failure.hints)
}

/// Each scored case's figures, and then the arithmetic.
pub fn scorecard(outcome: &Outcome) -> String {
    let Some(card) = &outcome.scorecard else { return String::new() };
    let width = card.cases.iter().map(|set| text::visible(&set.case.name).chars().count()).max().unwrap_or(0);
    let mut report = String::new();
    for set in &card.cases {
        let result = if set.verdict.is_accepted() { set.figures.text.clone() } else { verdict(set.verdict.name()) };
        report += &format!("{:width$}  {result}\n", text::visible(&set.case.name));
    }
    report + &card.working.text + "\n"
}
