//! One round of `--watch`.

use super::{DIM, run, verdict};
use crate::engine::outcome::Outcome;
use crate::text;

/// On a terminal of this many columns and rows, the report is cut so that its first line and its last stay in view.
pub fn frame(outcome: &Outcome, screen: Option<(usize, usize)>) -> String {
    let change =
        (!outcome.changes.is_empty()).then(|| format!("since the last accepted version: {}\n", outcome.changes));
    let report = run::in_full(outcome) + &change.unwrap_or_default();
    let size = outcome.bytes().map_or(String::new(), |bytes| format!(", {}", text::count(bytes, "byte")));
    let status = format!(
        "── {}{size}; watching {}; Ctrl-C ends ──",
        verdict(outcome.verdict.name()),
        text::excerpt(&outcome.name, 20)
    );
    let Some((columns, rows)) = screen else { return format!("{report}{status}\n") };

    let height =
        |line: &str| anstream::adapter::strip_str(line).to_string().chars().count().div_ceil(columns.max(1)).max(1);
    let mut room = rows.saturating_sub(height(&status) + 1);
    let fitting: Vec<&str> =
        report.lines().take_while(|line| room.checked_sub(height(line)).map(|left| room = left).is_some()).collect();
    let hidden = report.lines().count() - fitting.len();
    let more = if hidden > 0 {
        format!("{DIM}… {}; run without --watch to see all{DIM:#}\n", text::count(hidden, "more line"))
    } else {
        String::new()
    };
    format!("{}\n{more}{status}", fitting.join("\n"))
}
