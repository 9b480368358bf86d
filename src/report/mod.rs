//! Reports, one file a format. None of them knows a challenge's rules.

pub mod json;
pub mod junit;
pub mod markdown;
pub mod post;
pub mod svg;
pub mod terminal;

use crate::suite::records::{self, Record, Standing};
use crate::suite::summary::Summary;
use crate::text;

/// One line of a table of submissions.
pub struct Entry {
    pub name: String,
    /// `None` for a recorded file that is gone.
    pub summary: Option<Summary>,
    /// Against the records, in `regress`.
    pub standing: Option<Standing>,
    pub remark: String,
}

impl Entry {
    pub fn of(summary: Summary) -> Self {
        Self { name: summary.label.clone(), remark: cause_of_failure(&summary), summary: Some(summary), standing: None }
    }

    pub fn missing(name: &str) -> Self {
        let remark = format!("restore it, or delete its entry in {}", records::FILE_NAME);
        Self { name: name.into(), summary: None, standing: Some(Standing::Missing), remark }
    }

    /// What `--bless` would record.
    pub fn new_record(&self) -> Option<Record> {
        Record::of(self.summary.as_ref()?).filter(|_| self.standing.is_some_and(Standing::is_news))
    }

    pub fn passes(&self) -> bool {
        self.standing.is_none_or(Standing::passes)
            && self.summary.as_ref().is_some_and(|summary| summary.verdict.is_accepted())
    }

    pub fn verdict(&self) -> &'static str {
        match (&self.summary, self.standing) {
            (None, _) => "missing",
            (_, Some(Standing::Regressed)) => "regressed",
            (Some(summary), _) => summary.verdict.name(),
        }
    }
}

fn cause_of_failure(summary: &Summary) -> String {
    let Some(trial) = summary.failure.as_ref().map(|failure| &failure.trial) else { return String::new() };
    trial.first_fault().map_or(String::new(), |fault| format!("{} on {}", fault.rule, trial.case.name))
}

/// How a file of some report is known.
#[derive(Clone, Copy)]
pub struct Format {
    pub extension: &'static str,
    pub opening: &'static str,
}

/// A report for CI, written to a file.
pub trait Exporter {
    fn format(&self) -> Format;

    fn export(&self, title: &str, entries: &[Entry]) -> String;
}

/// A heading, whether the column holds numbers, and its cells.
struct Column {
    heading: &'static str,
    is_numeric: bool,
    cells: Vec<String>,
}

/// The table that the terminal and Markdown share, without its empty columns.
fn columns(entries: &[&Entry]) -> Vec<Column> {
    let column = |heading, is_numeric, cell: &dyn Fn(&Entry) -> Option<String>| Column {
        heading,
        is_numeric,
        cells: entries.iter().map(|entry| text::visible(&cell(entry).unwrap_or_default())).collect(),
    };
    let score = |entry: &Entry| entry.summary.as_ref()?.score();
    let all = [
        column("solution", false, &|entry| Some(entry.name.clone())),
        column("verdict", false, &|entry| Some(entry.verdict().into())),
        column("bytes", true, &|entry| Some(entry.summary.as_ref()?.bytes()?.to_string())),
        column("M", true, &|entry| Some(score(entry)?.m.to_string())),
        column("score", true, &|entry| Some(score(entry)?.to_string())),
        column("cases", true, &|entry| {
            entry
                .summary
                .as_ref()
                .map(|summary| format!("{}/{}", summary.passed(), summary.cases.len() + summary.skipped))
        }),
        column("note", false, &|entry| Some(entry.remark.clone())),
    ];
    all.into_iter().filter(|column| column.cells.iter().any(|cell| !cell.is_empty())).collect()
}

/// Each piece's colour, as an index into a terminal's 256 and for SVG.
const PIECE_COLOURS: [(u8, &str); 7] = [
    (87, "#6fdcec"),
    (227, "#f7e05e"),
    (215, "#f7ab57"),
    (111, "#84a9f7"),
    (177, "#cb92ee"),
    (210, "#f58585"),
    (120, "#86db84"),
];
