//! Reports for people. They carry ANSI styles, which the printer drops where they do not belong.

mod diff;
pub mod faults;
mod grids;
pub mod run;
pub mod screen;
pub mod table;

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::PIECE_COLOURS;
use crate::engine::trial::Trial;
use crate::model::judgement::Judgement;
use crate::model::picture::{Paint, Picture};
use crate::model::verdict::Verdict;
use crate::text;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
const HEADING: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub fn verdict(name: &str) -> String {
    let style = if ["accepted", "removed"].contains(&name) { GOOD } else { BAD };
    format!("{style}{name}{style:#}")
}

/// What there is to say of an accepted output.
pub fn remark(judgement: &Judgement) -> Option<String> {
    Some(judgement.figures.text.clone()).filter(|text| !text.is_empty()).or_else(|| judgement.note.clone())
}

/// One output's verdict, in a line.
pub fn finding(trial: &Trial) -> String {
    let faults = (trial.verdict == Verdict::Wrong).then(|| text::count(trial.judgement.faults.len(), "fault"));
    let detail = faults.or_else(|| remark(&trial.judgement));
    verdict(trial.verdict.name()) + &detail.map_or(String::new(), |detail| format!(": {detail}"))
}

/// A stranger's text: indented, made visible, and cut to `most_lines`.
/// The cut is in the middle, as a trace may have its cause at either end.
pub fn block(text: &str, most_lines: usize) -> String {
    let shown = |line: &str| format!("  {}\n", text::excerpt(&line.replace('\t', "    "), 600));
    let hidden = text.lines().count().saturating_sub(most_lines);
    let mut lines = text.lines();
    let mut block: String = lines.by_ref().take(most_lines / 2).map(shown).collect();
    if hidden > 0 {
        block += &format!("  {DIM}… {} left out{DIM:#}\n", text::count(hidden, "line"));
    }
    block + &lines.skip(hidden).map(shown).collect::<String>()
}

/// The picture's own characters, in colour.
pub fn picture(picture: &Picture) -> String {
    let cell = |&(glyph, paint): &(char, Paint)| {
        let style = match paint {
            Paint::Blank => Style::new(),
            Paint::Obstacle => DIM,
            Paint::Piece { colour, .. } => Ansi256Color(16).on(Ansi256Color(PIECE_COLOURS[colour].0)),
            Paint::Stroke { .. } => AnsiColor::Cyan.on_default().bold(),
            Paint::Ship => AnsiColor::Yellow.on_default().bold(),
        };
        format!("{style}{}{style:#}", if text::is_invisible(glyph) { '\u{fffd}' } else { glyph })
    };
    picture.rows.iter().map(|row| row.cells.iter().map(cell).collect::<String>() + "\n").collect()
}
