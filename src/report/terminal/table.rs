//! Several submissions, side by side.

use super::super::{Column, Report, columns};
use super::{HEADING, run, verdict};
use crate::engine::outcome::Outcome;
use crate::text;

fn render(columns: &[Column]) -> String {
    let rows = columns.first().map_or(0, |column| column.cells.len());
    let line = |row: Option<usize>| {
        let cell = |column: &Column| {
            let width = column.cells.iter().map(|cell| cell.chars().count()).fold(column.heading.len(), usize::max);
            let text = row.map_or(column.heading, |row| &column.cells[row]);
            let padding = " ".repeat(width - text.chars().count());
            match (column.is_numeric, column.heading) {
                (true, _) => padding + text,
                (false, "verdict") if row.is_some() => verdict(text) + &padding,
                (false, _) => text.to_owned() + &padding,
            }
        };
        columns.iter().map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    format!("{HEADING}{}{HEADING:#}\n", line(None)) + &(0..rows).map(|row| line(Some(row)) + "\n").collect::<String>()
}

/// What a table has no room for.
fn notes(report: &Report) -> String {
    let remarks =
        report.outcomes.iter().flat_map(|outcome| outcome.notes.iter().map(|note| format!("{}: {note}", outcome.name)));
    let left_out = report.left_out.iter().map(|file| format!("{} is left out, as {}", file.name, file.cause));
    remarks.chain(left_out).map(|note| format!("note: {}\n", text::visible(&note))).collect()
}

/// The first few failures in full, and then every solution against its record.
pub fn regression(report: &Report) -> String {
    const SHOWN_IN_FULL: usize = 5;
    let failed = report.outcomes.iter().filter(|outcome| !outcome.verdict.is_accepted());
    let mut text: String = failed.clone().take(SHOWN_IN_FULL).map(|outcome| run::in_full(outcome) + "\n").collect();
    text += &(render(&columns(&report.outcomes.iter().collect::<Vec<_>>())) + &notes(report));
    let more = (failed.count() > SHOWN_IN_FULL).then(|| "to see another failure in full, add --only NAME".to_owned());
    text + &report.total().iter().chain(&more).chain(report.advice).map(|line| format!("{line}\n")).collect::<String>()
}

/// The outcomes are in rank order. Equal results share a rank, and failures stand apart.
pub fn ranked(report: &Report) -> String {
    let (passed, failed): (Vec<&Outcome>, Vec<&Outcome>) = report.outcomes.iter().partition(|outcome| outcome.passes());
    let mut text = String::new();
    if !passed.is_empty() {
        let rank = |outcome: &&Outcome| {
            (1 + passed.iter().take_while(|other| other.merit() != outcome.merit()).count()).to_string()
        };
        let mut table = columns(&passed);
        table.insert(0, Column { heading: "rank", is_numeric: true, cells: passed.iter().map(rank).collect() });
        text += &render(&table);
    }
    if !failed.is_empty() {
        text += &format!("{}not ranked:\n{}", if passed.is_empty() { "" } else { "\n" }, render(&columns(&failed)));
    }
    text += &notes(report);
    text.extend(report.outcomes.iter().find_map(|outcome| outcome.seed).map(|seed| format!("seed {seed}\n")));
    text + if failed.is_empty() { "" } else { "run a failed source alone to see why\n" }
}
