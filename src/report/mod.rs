//! Reports, one file a format. None of them knows a challenge's rules.

pub mod file;
pub mod json;
pub mod junit;
pub mod markdown;
pub mod post;
pub mod progress;
pub mod svg;
pub mod terminal;

use crate::engine::discover::LeftOut;
use crate::engine::outcome::Outcome;
use crate::engine::records::Status;
use crate::model::verdict::Verdict;
use crate::text;

/// Several submissions' outcomes, in the order to show them.
pub struct Report<'a> {
    pub title: String,
    pub outcomes: &'a [Outcome],
    pub left_out: &'a [LeftOut],
    /// What was recorded, or the commands to run next.
    pub advice: &'a [String],
}

impl Report<'_> {
    /// Of the accepted solutions.
    fn total_bytes(&self) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.verdict.is_accepted()).filter_map(Outcome::bytes).sum()
    }

    /// A line that sums up a folder of solutions.
    fn total(&self) -> Option<String> {
        let run = self.outcomes.iter().filter(|outcome| outcome.status.is_some() && outcome.has_run());
        let (count, accepted) = (run.clone().count(), run.filter(|outcome| outcome.verdict.is_accepted()).count());
        (count > 1).then(|| {
            format!("{accepted} of {count} solutions accepted, {} in total", text::count(self.total_bytes(), "byte"))
        })
    }
}

fn verdict_name(outcome: &Outcome) -> &'static str {
    match outcome.status {
        _ if !outcome.has_run() && outcome.passes() => "removed",
        Some(Status::Missing) => "missing",
        Some(Status::Regressed) => "regressed",
        _ => outcome.verdict.name(),
    }
}

/// A few words on why an outcome failed, or on how it stands against its record.
fn note(outcome: &Outcome) -> String {
    match outcome.status {
        _ if outcome.verdict == Verdict::Error => {
            text::excerpt(outcome.error.iter().flat_map(|cause| cause.lines()).next().unwrap_or_default(), 200)
        }
        Some(Status::Improved) => format!("improved: {}", outcome.changes),
        Some(Status::Regressed | Status::Replaced | Status::Unchanged) => outcome.changes.clone(),
        Some(Status::New) => "new".into(),
        Some(Status::Unrecorded) => "ungolfed, so its size is not recorded".into(),
        Some(Status::Missing) => "it has a record, but was not found".into(),
        Some(Status::Failed) | None => outcome
            .failed_case()
            .and_then(|case| Some(format!("{} on {}", case.cause()?, case.name)))
            .unwrap_or_default(),
    }
}

/// The language with its flags, as in ``Perl `-p` ``.
fn language(outcome: &Outcome) -> Option<String> {
    let language = outcome.language.as_ref()?;
    let flags = (!language.flags.is_empty()).then(|| format!(" `{}`", text::excerpt(&language.flags.join(" "), 200)));
    Some(text::visible(&language.title) + &flags.unwrap_or_default())
}

/// A heading, whether the column holds numbers, and its cells.
struct Column {
    heading: &'static str,
    is_numeric: bool,
    cells: Vec<String>,
}

/// The table that the terminal and Markdown share, without its empty columns.
fn columns(outcomes: &[&Outcome]) -> Vec<Column> {
    let column = |heading, is_numeric, cell: &dyn Fn(&Outcome) -> Option<String>| Column {
        heading,
        is_numeric,
        cells: outcomes.iter().map(|outcome| text::visible(&cell(outcome).unwrap_or_default())).collect(),
    };
    let quality = |outcome: &Outcome| outcome.score().and(outcome.quality());
    let all = [
        column("solution", false, &|outcome| Some(outcome.name.clone())),
        column("verdict", false, &|outcome| Some(verdict_name(outcome).into())),
        column("bytes", true, &|outcome| Some(outcome.bytes()?.to_string())),
        column(
            outcomes.iter().find_map(|outcome| quality(outcome)).map_or("", |quality| quality.label),
            true,
            &|outcome| Some(quality(outcome)?.value.to_string()),
        ),
        column("score", true, &|outcome| Some(outcome.score()?.to_string())),
        column("cases", true, &|outcome| {
            (!outcome.cases.is_empty())
                .then(|| format!("{}/{}", outcome.passed(), outcome.cases.len() + outcome.skipped))
        }),
        column("language", false, &language),
        column("note", false, &|outcome| Some(note(outcome))),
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
