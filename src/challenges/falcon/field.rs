//! An asteroid field: reading it, and drawing it with or without a flight.

use super::flight::{self, COLUMNS, Flight, LAST, MIDDLE, Mark, ROWS, Step};
use crate::error::{Error, Result};
use crate::model::fault::Place;
use crate::text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field {
    /// A bit for each column.
    asteroids: [u32; ROWS],
}

impl FromIterator<(usize, usize)> for Field {
    fn from_iter<T: IntoIterator<Item = (usize, usize)>>(cells: T) -> Self {
        let mut field = Self::default();
        for (column, row) in cells {
            field.asteroids[row] |= 1 << column;
        }
        field
    }
}

/// The column and row of every cell that may hold an asteroid, left to right.
pub fn inner_cells() -> impl Iterator<Item = (usize, usize)> {
    (1..LAST).flat_map(|column| (0..ROWS).map(move |row| (column, row)))
}

impl Field {
    /// Reads a field's shape; [`Self::flight`] tells whether there is a way through.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text::trim_line_ends(text, char::is_whitespace);
        let rows: Vec<&str> = text.lines().take(ROWS + 1).collect();
        let mut field = Self::default();
        for (y, row) in rows.iter().enumerate().take(ROWS) {
            let cells =
                check_row(y, row).map_err(|(x, cause)| Error::bad_input(Some(Place::at(y + 1, x + 1)), cause))?;
            field.asteroids[y] = (1..LAST).map(|x| u32::from(cells[x] == '#') << x).sum();
        }
        if rows.len() != ROWS {
            let found = text::count(text.lines().count(), "row");
            let place = Place::at(rows.len().max(1), 1);
            return Err(Error::bad_input(Some(place), format!("a field has {ROWS} rows, and this one has {found}")));
        }
        Ok(field)
    }

    pub fn has_asteroid(&self, column: usize, row: usize) -> bool {
        self.asteroids[row] >> column & 1 == 1
    }

    /// The legal flight of least `cost`.
    pub fn flight(&self, mut cost: impl FnMut(usize, Step) -> usize) -> Result<Flight> {
        flight::cheapest(|column, step| (!self.has_asteroid(column, step.row)).then(|| cost(column, step))).map_err(
            |column| {
                let cause = format!("the field has no way through: no legal flight reaches column {}", column + 1);
                Error::bad_input(Some(Place::at(MIDDLE + 1, column + 1)), cause)
            },
        )
    }

    /// What an answer holds in a cell that has no mark.
    pub fn answer_cell(&self, column: usize, row: usize) -> char {
        match (column, row) {
            (0, MIDDLE) => ' ',
            (LAST, MIDDLE) => '@',
            (0 | LAST, _) => '|',
            _ if self.has_asteroid(column, row) => '#',
            _ => ' ',
        }
    }

    pub fn to_input(self) -> String {
        draw(|column, row| match (column, row) {
            (0, MIDDLE) => '@',
            (LAST, MIDDLE) => ' ',
            _ => self.answer_cell(column, row),
        })
    }

    pub fn to_answer(self, flight: &Flight) -> String {
        draw(|column, row| match flight[column] {
            step if step.row == row && (1..LAST).contains(&column) => step.mark.symbol(),
            _ => self.answer_cell(column, row),
        })
    }
}

fn draw(cell: impl Fn(usize, usize) -> char) -> String {
    let mut text = String::with_capacity(ROWS * (COLUMNS + 1));
    for row in 0..ROWS {
        text.extend((0..COLUMNS).map(|column| cell(column, row)));
        text.push('\n');
    }
    text
}

/// A row's cells, or the column and cause of what is wrong with it.
fn check_row(y: usize, row: &str) -> Result<[char; COLUMNS], (usize, String)> {
    let swapped = "this looks like an output, so are the input and the output swapped?";
    let (first, last) = if y == MIDDLE { ('@', ' ') } else { ('|', '|') };
    let mut cells = [' '; COLUMNS];
    cells.iter_mut().zip(row.chars()).for_each(|(cell, c)| *cell = c);
    let width = row.chars().count();

    if cells[0] != first {
        let cause = if row.is_empty() {
            "this line is blank: a field starts on the first line and has no gaps".into()
        } else if row.trim_start().starts_with(first) {
            "this row is indented: remove the blanks before every row".into()
        } else if y == MIDDLE && row.ends_with('@') {
            format!("the `@` is at the end of its row: {swapped}")
        } else {
            format!("this row must start with `{first}`, but it reads {}", text::quote(row))
        };
        return Err((0, cause));
    }
    if let Some(x) = (1..LAST.min(width.saturating_sub(1))).find(|&x| !" #".contains(cells[x])) {
        let hint = if Mark::from_char(cells[x]).is_some() { swapped } else { "a field holds only `#` and spaces" };
        return Err((x, format!("found {}: {hint}", text::quote_char(cells[x]))));
    }
    // The middle row ends in spaces, which editors trim.
    if y != MIDDLE && width < COLUMNS {
        let hint = "if runs of spaces were collapsed, copy the field again from a code block";
        return Err((width - 1, format!("this row has {width} columns, not {COLUMNS}: {hint}")));
    }
    if width > COLUMNS {
        return Err((COLUMNS, format!("this row has {width} columns, not {COLUMNS}")));
    }
    if cells[LAST] != last || (y == MIDDLE && width > 1 && !row.ends_with('#')) {
        let (found, wanted) = (text::quote_char(cells[width - 1]), text::quote_char(last));
        return Err((width - 1, format!("this row must end with {wanted} in column {COLUMNS}, not with {found}")));
    }
    Ok(cells)
}
