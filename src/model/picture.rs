//! An answer as a drawing, which reports can paint without knowing any rules.

use super::fault::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Blank,
    Obstacle,
    /// Cells with the same `colour` and `outline` form one piece.
    Piece {
        colour: usize,
        outline: usize,
    },
    /// A line across the cell that climbs `rise` rows.
    Stroke {
        rise: isize,
    },
    Ship,
}

pub struct PictureRow {
    /// The output line that this row shows, which is how faults find their cell.
    pub line: usize,
    pub cells: Vec<(char, Paint)>,
}

pub struct Picture {
    pub rows: Vec<PictureRow>,
}

impl Picture {
    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    /// The x and y of the cell at a place in the output.
    pub fn cell_at(&self, place: Place) -> Option<(usize, usize)> {
        let y = self.rows.iter().position(|row| row.line == place.line)?;
        Some(((place.column - 1).min(self.width().checked_sub(1)?), y))
    }
}
