//! Why an output is wrong, and where.

use crate::text;

/// A stretch of one line, counted in characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The first character.
    pub column: usize,
    /// How many characters are at fault.
    pub width: usize,
}

impl Place {
    pub(crate) fn at(line: usize, column: usize) -> Self {
        Self { line, column, width: 1 }
    }

    pub(crate) fn wide(self, width: usize) -> Self {
        Self { width: width.max(1), ..self }
    }

    pub(crate) fn of_offset(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self::at(before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }
}

/// One independent reason why an output is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// A stable kebab-case name, such as `sharp-turn`.
    pub rule: &'static str,
    /// A sentence to act on. Control characters in what it quotes are escaped.
    pub message: String,
    /// Where in the output, if the fault has a place.
    pub place: Option<Place>,
}

impl Fault {
    pub(crate) fn new(rule: &'static str, place: impl Into<Option<Place>>, message: impl Into<String>) -> Self {
        Self { rule, message: message.into(), place: place.into() }
    }

    pub(crate) fn empty_output() -> Self {
        Self::new("empty-output", None, "the output is empty")
    }
}

/// Keeps only the first fault of `rule` when it recurs, as one bug prints many such lines.
pub fn fold_repeats(faults: &mut Vec<Fault>, rule: &str) {
    let repeats = faults.iter().filter(|fault| fault.rule == rule).count().saturating_sub(1);
    if repeats < 3 {
        return;
    }
    let mut is_first = true;
    faults.retain_mut(|fault| {
        if fault.rule != rule {
            return true;
        }
        if is_first {
            fault.message += &format!(" (likewise in {})", text::count(repeats, "more place"));
        }
        std::mem::take(&mut is_first)
    });
}
