//! Several submissions, side by side.

use super::super::{Column, Entry, columns};
use super::{HEADING, verdict};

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

pub fn plain(entries: &[Entry]) -> String {
    render(&columns(&entries.iter().collect::<Vec<_>>()))
}

/// `entries` are in rank order. Equal results share a rank, and failures stand apart.
pub fn ranked(entries: &[Entry]) -> String {
    let (passed, failed): (Vec<&Entry>, Vec<&Entry>) = entries.iter().partition(|entry| entry.passes());
    let mut report = String::new();
    if !passed.is_empty() {
        let merit = |entry: &Entry| entry.summary.as_ref().map(|summary| summary.merit());
        let rank =
            |entry: &&Entry| (1 + passed.iter().take_while(|other| merit(other) != merit(entry)).count()).to_string();
        let mut table = columns(&passed);
        table.insert(0, Column { heading: "rank", is_numeric: true, cells: passed.iter().map(rank).collect() });
        report += &render(&table);
    }
    if !failed.is_empty() {
        report += &format!("{}not ranked:\n{}", if passed.is_empty() { "" } else { "\n" }, render(&columns(&failed)));
    }
    report
}
