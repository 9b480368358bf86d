//! Faults, each with its line and a caret.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{COLUMNS, diff};
use crate::challenge::Challenge;
use crate::challenge::fault::{Fault, Place};
use crate::suite::trial::Trial;
use crate::text;

const SHOWN_FAULTS: usize = 5;
/// How much of a long line is shown on each side of a fault.
const REACH: usize = 34;

/// The first few faults, a count of the rest, and a diff where one helps.
pub fn explain(challenge: &dyn Challenge, trial: &Trial, file: &str) -> String {
    let faults = &trial.judgement.faults;
    let mut report: String =
        faults.iter().take(SHOWN_FAULTS).map(|fault| render(fault, &trial.output, file) + "\n").collect();
    if faults.len() > SHOWN_FAULTS {
        report += &format!("… and {}\n", text::count(faults.len() - SHOWN_FAULTS, "more fault"));
    }
    if let Some(comparison) = challenge.compare(&trial.case, &trial.output).filter(|_| !trial.output.is_empty()) {
        report += &diff::render(&comparison);
    }
    report
}

fn render(fault: &Fault, output: &str, file: &str) -> String {
    let title = Level::ERROR.with_name("fault").primary_title(&fault.message).id(fault.rule);
    let Some(place) = fault.place else { return Renderer::styled().render(&[Group::with_title(title)]) };

    // The renderer would count columns in the escaped line, so the place is given in the name.
    let heading = format!("{}:{}:{}", text::visible(file), place.line, place.column);
    let first_line = place.line.saturating_sub(1).max(1);
    let mut source = String::new();
    let mut span = 0..0;
    let mut lines = output.lines().skip(first_line - 1);
    for number in first_line..=place.line + 1 {
        let line = lines.next();
        if number == place.line {
            let [before, at, after] = cut_around(line.unwrap_or_default(), place);
            span = source.len() + before.len()..source.len() + before.len() + at.len();
            source += &[before, at, after, "\n".into()].concat();
        } else if let Some(line) = line {
            source += &(text::excerpt(line, 2 * REACH) + "\n");
        }
    }
    let snippet = Snippet::source(source.trim_end_matches('\n'))
        .line_start(first_line)
        .fold(false)
        .annotation(AnnotationKind::Primary.span(span));
    let group = title.element(annotate_snippets::Origin::path(heading)).element(snippet);
    Renderer::styled().term_width(4 * COLUMNS).render(&[group])
}

/// What comes before a place, the place itself, and what follows, each made visible.
fn cut_around(line: &str, place: Place) -> [String; 3] {
    let start = place.column - 1;
    let first = if start > 2 * REACH { start - REACH } else { 0 };
    // A fault may lie past the end of the line, where something is missing.
    let part = |from: usize, length: usize| {
        line.chars().chain(std::iter::repeat(' ')).skip(from).take(length).collect::<String>()
    };
    let width = place.width.min(2 * REACH);
    let before = if first > 0 { "…" } else { "" }.to_owned() + &text::visible(&part(first, start - first));
    [before, text::visible(&part(start, width)), text::excerpt(part(start + width, REACH + 1).trim_end(), REACH)]
}
