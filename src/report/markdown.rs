//! A Markdown table, fit for a GitHub job summary.

use super::file::Format;
use super::{Column, Report, columns};
use crate::text;

pub const FORMAT: Format = Format { example: "report.md", marks: &["### golfcheck", "\n\n| solution | verdict |"] };

/// Keeps a stranger's text from becoming a link, a tag, a mention or a new cell.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\`*_[]<>|&~#!$@:".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

pub fn write(report: &Report) -> String {
    let shown = |text: &str| escape(&text::visible(text));
    let columns = columns(&report.outcomes.iter().collect::<Vec<_>>());
    let row = |cell: &dyn Fn(&Column) -> String| {
        format!("| {} |\n", columns.iter().map(cell).collect::<Vec<_>>().join(" | "))
    };
    let mut page = format!("### {}\n\n", shown(&report.title));
    page += &row(&|column| column.heading.into());
    page += &row(&|column| if column.is_numeric { "--:" } else { "---" }.into());
    for index in 0..report.outcomes.len() {
        page += &row(&|column| escape(&column.cells[index]));
    }
    page.extend(report.total().map(|total| format!("\n{total}.\n")));
    for outcome in report.outcomes {
        let fault = outcome.failure.as_ref().and_then(|failure| failure.trial.first_fault());
        let seed = outcome.seed.filter(|_| fault.is_some()).map_or(String::new(), |seed| format!(", seed {seed}"));
        for remark in fault.map(|fault| &fault.message).into_iter().chain(&outcome.notes) {
            page += &format!("\n- {}{seed}: {}\n", shown(&outcome.name), shown(remark));
        }
    }
    for file in report.left_out {
        page += &format!("\n- {} is left out, as {}.\n", shown(&file.name), shown(&file.cause));
    }
    page
}
