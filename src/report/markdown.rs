//! A Markdown table, fit for a GitHub job summary.

use super::{Entry, Exporter, Format, columns};
use crate::text;

pub struct Markdown;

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

impl Exporter for Markdown {
    fn format(&self) -> Format {
        Format { extension: "md", opening: "### golfcheck" }
    }

    fn export(&self, title: &str, entries: &[Entry]) -> String {
        let columns = columns(&entries.iter().collect::<Vec<_>>());
        let row = |cell: &dyn Fn(&super::Column) -> String| {
            format!("| {} |\n", columns.iter().map(cell).collect::<Vec<_>>().join(" | "))
        };
        let mut page = format!("### {}\n\n", escape(&text::visible(title)));
        page += &row(&|column| column.heading.into());
        page += &row(&|column| if column.is_numeric { "--:" } else { "---" }.into());
        for index in 0..entries.len() {
            page += &row(&|column| escape(&column.cells[index]));
        }
        for entry in entries {
            let Some(summary) = &entry.summary else { continue };
            if let Some(fault) = summary.failure.as_ref().and_then(|failure| failure.trial.first_fault()) {
                let seed = summary.seed.map_or(String::new(), |seed| format!(", seed {seed}"));
                page += &format!("\n- {}{seed}: {}\n", escape(&text::visible(&entry.name)), escape(&fault.message));
            }
        }
        page
    }
}
