//! Finds a grid's rows among an output's lines, so that a stray line is one fault
//! and does not shift every row after it.

use crate::model::fault::{Fault, Place, fold_repeats};
use crate::model::picture::{Paint, Picture, PictureRow};
use crate::text;

/// Lines past this many are stray whatever they hold, which bounds the work on junk.
const SEARCHED_LINES: usize = 200;

pub struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
    /// The row cut or padded with spaces to the grid's width.
    pub cells: Vec<char>,
}

impl Row<'_> {
    pub fn width(&self) -> usize {
        self.text.chars().count()
    }

    pub fn place(&self, x: usize) -> Place {
        Place::at(self.line, x + 1)
    }

    /// The fault of a row that is not as wide as the grid.
    pub fn width_fault(&self) -> Fault {
        let (found, wanted) = (self.width(), self.cells.len());
        let extra = self.text.char_indices().nth(wanted).map_or("", |(at, _)| &self.text[at..]);
        let cause = if extra.is_empty() {
            format!("it is only {}", text::quote(self.text))
        } else {
            format!("{} is left over", text::quote(extra))
        };
        let place = self.place(found.min(wanted)).wide(found.saturating_sub(wanted));
        Fault::new(
            "row-width",
            place,
            format!("this row has {}, not {wanted}: {cause}", text::count(found, "character")),
        )
    }
}

pub struct Grid<'a> {
    /// Always the full height: rows that the output lacks are blank.
    pub rows: Vec<Row<'a>>,
    pub printed_rows: usize,
    pub stray_lines: Vec<Fault>,
}

impl<'a> Grid<'a> {
    /// `fit(y, line)` rates how much a line looks like row `y`.
    pub fn locate(output: &'a str, width: usize, height: usize, fit: impl Fn(usize, &str) -> usize) -> Self {
        let lines: Vec<&str> = output.lines().take(SEARCHED_LINES).collect();
        let chosen = if lines.len() > height { best_rows(&lines, height, fit) } else { (0..height).collect() };
        let row = |&index: &usize| {
            let text = lines.get(index).copied().unwrap_or("");
            let cells = text.chars().chain(std::iter::repeat(' ')).take(width).collect();
            Row { line: index + 1, text, cells }
        };
        Self {
            rows: chosen.iter().map(row).collect(),
            printed_rows: lines.len().min(height),
            stray_lines: stray_lines(output, &chosen),
        }
    }

    /// The fault of an output with too few rows.
    pub fn height_fault(&self) -> Option<Fault> {
        let last = &self.rows[self.printed_rows.checked_sub(1)?];
        (self.printed_rows < self.rows.len()).then(|| {
            let (found, wanted) = (text::count(self.printed_rows, "row"), self.rows.len());
            let message = format!("the output has {found}, not {wanted}: it ends with {}", text::quote(last.text));
            Fault::new("row-count", last.place(0).wide(last.width()), message)
        })
    }

    pub fn picture(&self, paint: impl Fn(usize, usize, char) -> Paint) -> Picture {
        let row = |(y, row): (usize, &Row)| PictureRow {
            line: row.line,
            cells: row.cells.iter().enumerate().map(|(x, &c)| (c, paint(x, y, c))).collect(),
        };
        Picture { rows: self.rows.iter().enumerate().map(row).collect() }
    }
}

/// The `height` lines, in order, with the best total fit; on a tie, unbroken and early.
fn best_rows(lines: &[&str], height: usize, fit: impl Fn(usize, &str) -> usize) -> Vec<usize> {
    let spare = lines.len() - height;
    // best[y][skipped]: the fit of rows y.. once that many lines were passed over.
    let mut best = vec![vec![0; spare + 2]; height + 1];
    for y in (0..height).rev() {
        for skipped in (0..=spare).rev() {
            best[y][skipped] = best[y][skipped + 1].max(fit(y, lines[y + skipped]) + best[y + 1][skipped]);
        }
    }
    let is_best = |&start: &usize| (0..height).map(|y| fit(y, lines[y + start])).sum::<usize>() == best[0][0];
    let mut skipped = (0..=spare).find(is_best).unwrap_or(0);
    let next_row = |y: usize| {
        while fit(y, lines[y + skipped]) + best[y + 1][skipped] < best[y][skipped] {
            skipped += 1;
        }
        y + skipped
    };
    (0..height).map(next_row).collect()
}

/// One fault for each run of lines outside the grid.
fn stray_lines(output: &str, chosen: &[usize]) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut lines = output.lines().enumerate().peekable();
    while let Some((first_index, first)) = lines.next() {
        if chosen.contains(&first_index) {
            continue;
        }
        let next_row = chosen.iter().copied().find(|&row| row > first_index).unwrap_or(usize::MAX);
        let (mut shown, mut run) = ((first_index, first), 1);
        while let Some(line) = lines.next_if(|&(index, _)| index < next_row) {
            if shown.1.is_empty() {
                shown = line;
            }
            run += 1;
        }
        let (index, line) = shown;
        let what = if line.is_empty() { "a blank line".into() } else { text::quote(line) };
        let more = if run > 1 { format!(", nor {} beside it", text::count(run - 1, "line")) } else { String::new() };
        let message = format!("{what} is no part of the grid of {} rows{more}", chosen.len());
        faults.push(Fault::new("stray-text", Place::at(index + 1, 1).wide(line.chars().count()), message));
    }
    fold_repeats(&mut faults, "stray-text");
    faults
}
