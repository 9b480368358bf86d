//! Faults, each with its line and a caret.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{HEADING, block, diff, grids};
use crate::model::case::{Comparison, Explanation};
use crate::model::fault::{Fault, Place};
use crate::text;

const SHOWN_FAULTS: usize = 5;
/// How much of a long line fits 80 columns, and how much of that comes before its fault.
const SHOWN_WIDTH: usize = 70;
const LEAD: usize = 20;

/// The first few faults, a count of the rest, and a diff where one helps.
pub fn explain(faults: &[Fault], explanation: &Explanation, file: &str) -> String {
    let mut report: String =
        faults.iter().take(SHOWN_FAULTS).map(|fault| render(fault, &explanation.output, file) + "\n").collect();
    if faults.len() > SHOWN_FAULTS {
        report += &format!("… and {}\n", text::count(faults.len() - SHOWN_FAULTS, "more fault"));
    }
    report
        + &match &explanation.comparison {
            Some(Comparison::Example(answer)) => {
                format!("{HEADING}the stored answer:{HEADING:#}\n{}", block(answer, 20))
            }
            Some(Comparison::Lines { found, wanted, title }) if !explanation.output.is_empty() => {
                diff::render(found, wanted, title)
            }
            Some(Comparison::Lines { wanted, title, .. }) if wanted.len() < 200 => {
                format!("{HEADING}{title}:{HEADING:#}\n{}", block(wanted, 6))
            }
            Some(Comparison::Grids { found, wanted }) => grids::render(found, wanted),
            _ => String::new(),
        }
}

fn render(fault: &Fault, output: &str, file: &str) -> String {
    let title = Level::ERROR.with_name("fault").primary_title(&fault.message).id(fault.rule);
    let Some(place) = fault.place else { return Renderer::styled().render(&[Group::with_title(title)]) };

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
            source += &(text::excerpt(line, SHOWN_WIDTH) + "\n");
        }
    }
    let snippet = Snippet::source(source.trim_end_matches('\n'))
        .line_start(first_line)
        .fold(false)
        .annotation(AnnotationKind::Primary.span(span));
    // Lines are cut above, so the renderer is given room not to cut them again.
    let rendered = Renderer::styled().term_width(10 * SHOWN_WIDTH).render(&[title.element(snippet)]);
    // The renderer's own place would count columns in the cut and escaped line.
    rendered.replacen('\n', &format!("\n --> {}:{}:{}\n", text::visible(file), place.line, place.column), 1)
}

/// What comes before a place, the place itself, and what follows, each made visible.
fn cut_around(line: &str, place: Place) -> [String; 3] {
    let (start, width) = (place.column - 1, place.width.min(SHOWN_WIDTH - LEAD));
    let first = if start + width > SHOWN_WIDTH { start - LEAD } else { 0 };
    // A fault may lie past the end of the line, where something is missing.
    let part = |from: usize, length: usize| {
        line.chars().chain(std::iter::repeat(' ')).skip(from).take(length).collect::<String>()
    };
    let before = if first > 0 { "…" } else { "" }.to_owned() + &text::visible(&part(first, start - first));
    let room = first + SHOWN_WIDTH - start - width;
    [before, text::visible(&part(start, width)), text::excerpt(part(start + width, room + 1).trim_end(), room)]
}
