//! A short diff in which invisible differences show.

use std::time::Duration;

use anstyle::AnsiColor;
use similar::{ChangeTag, TextDiff};

use super::{DIM, HEADING};
use crate::text;

/// Only this many lines are compared, from just before the first difference.
const COMPARED_LINES: usize = 2_000;
const SHOWN_LINES: usize = 20;
const CONTEXT: usize = 1;

/// `title` names `wanted`.
pub fn render(found: &str, wanted: &str, title: &str) -> String {
    let same_start = found.lines().zip(wanted.lines()).take_while(|(a, b)| a == b).count();
    let skipped = same_start.saturating_sub(CONTEXT);
    let [found, wanted] =
        [found, wanted].map(|text| text.lines().skip(skipped).take(COMPARED_LINES).collect::<Vec<_>>());
    let is_cut = found.len().max(wanted.len()) == COMPARED_LINES;
    let diff = TextDiff::configure().timeout(Duration::from_millis(10)).diff_slices(&found, &wanted);

    let mut lines = Vec::new();
    for (index, hunk) in diff.grouped_ops(CONTEXT).iter().enumerate() {
        // The cut itself can look like a change.
        if is_cut && index > 0 && hunk.last().is_some_and(|op| op.old_range().end == found.len()) {
            break;
        }
        lines.push(format!("{DIM}@@ line {}{DIM:#}", skipped + hunk[0].old_range().start + 1));
        for op in hunk {
            let ink = |lines: &[&str]| {
                lines
                    .iter()
                    .flat_map(|line| line.chars())
                    .filter(|c| !c.is_whitespace())
                    .take(10_000)
                    .collect::<String>()
            };
            let only_blanks_differ = ink(&found[op.old_range()]) == ink(&wanted[op.new_range()]);
            let changes = diff.iter_changes(op).map(|change| (change.tag(), change.value()));
            // A long run of removed lines must leave room for what replaces it.
            let mut taken = [0; 3];
            for (tag, line) in changes {
                taken[tag as usize] += 1;
                if taken[tag as usize] <= SHOWN_LINES / 2 - CONTEXT {
                    lines.push(show(tag, line, only_blanks_differ));
                } else if taken[tag as usize] == SHOWN_LINES / 2 {
                    lines.push(format!("{DIM}…{DIM:#}"));
                }
            }
        }
    }
    if lines.is_empty() {
        return String::new();
    }
    if lines.len() > SHOWN_LINES {
        lines.truncate(SHOWN_LINES);
        lines.push(format!("{DIM}…{DIM:#}"));
    }
    format!("{HEADING}diff from yours (-) to {} (+):{HEADING:#}\n{}\n", title, lines.join("\n"))
}

fn show(tag: ChangeTag, line: &str, only_blanks_differ: bool) -> String {
    let (sign, style) = match tag {
        ChangeTag::Equal => return format!("  {}", text::excerpt(line, 76)),
        ChangeTag::Delete => ('-', AnsiColor::Red.on_default()),
        ChangeTag::Insert => ('+', AnsiColor::Green.on_default()),
    };
    let shown = match text::excerpt(line, 76) {
        shown if shown.is_empty() => "(a blank line)".into(),
        shown if only_blanks_differ => shown.replace(' ', "·"),
        shown => shown,
    };
    format!("{style}{sign} {shown}{style:#}")
}
