//! Checks where a drawing shows its holes, and what stands in its other cells.

use super::cells::{Cells, HEIGHT};
use super::drawing::Drawing;
use super::piece::Piece;
use crate::model::fault::Fault;
use crate::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    TopLeft,
    BottomLeft,
}

impl Origin {
    pub fn name(self) -> &'static str {
        match self {
            Self::TopLeft => "top-left",
            Self::BottomLeft => "bottom-left",
        }
    }
}

/// A drawing's cells set against the holes, under one origin.
pub struct Marks {
    pub origin: Origin,
    /// The character that stands for a hole, if one does.
    pub hole_mark: Option<char>,
    holes: Cells,
    /// What an untiled drawing has in its free cells.
    filler: Option<char>,
    unmarked_holes: Cells,
    bad_free_cells: Cells,
}

impl Marks {
    /// `unread` cells are left out, as their rows have a fault already.
    pub fn read(drawing: &Drawing, holes: Cells, origin: Origin, is_tiling: bool, unread: Cells) -> Self {
        let holes = if origin == Origin::TopLeft { holes } else { holes.flipped() };
        let free = Cells::BOARD - holes;
        let lettered = drawing.lettered();
        let filler = if is_tiling { None } else { drawing.commonest(free - unread) };
        let right_free_cells = filler.map_or(lettered, |filler| drawing.cells_where(|c| c == filler));
        let hole_mark = drawing.commonest(holes - right_free_cells - lettered - unread);
        Self {
            origin,
            hole_mark,
            holes,
            filler,
            unmarked_holes: holes - drawing.cells_where(|c| Some(c) == hole_mark) - unread,
            bad_free_cells: free - right_free_cells - unread,
        }
    }

    /// Whether last rows may be left out, as they may be blank.
    pub fn has_blank_filler(&self) -> bool {
        self.filler == Some(' ')
    }

    pub fn wrong_cells(&self) -> Cells {
        self.unmarked_holes | self.bad_free_cells
    }

    /// How far the drawing is from being right under this origin.
    pub fn misfit(&self) -> usize {
        self.wrong_cells().len() + usize::from(!self.hole_mark.is_none_or(is_hole_mark))
    }

    fn coordinates(&self, (x, y): (usize, usize)) -> String {
        let y = if self.origin == Origin::TopLeft { y } else { HEIGHT - 1 - y };
        format!("({x},{y})")
    }

    pub fn faults(&self, drawing: &Drawing) -> Vec<Fault> {
        let found = |cell| text::quote_char(drawing.at(cell));
        let others = |cells: Cells| match cells.len() - 1 {
            0 => String::new(),
            more => format!(" (and {more} more)"),
        };
        let mut faults = Vec::new();
        if !self.hole_mark.is_none_or(is_hole_mark) {
            faults.extend(drawing.fault("hole-mark", self.holes - self.unmarked_holes, |cell| {
                format!(
                    "each hole is drawn as {}: use one visible ASCII character that is no piece letter, such as `X`",
                    found(cell)
                )
            }));
        }
        if let Some(filler) = self.filler.filter(|&filler| text::is_invisible(filler) || filler == '\u{fffd}') {
            faults.extend(drawing.fault("stray-text", drawing.cells_where(|c| c == filler), |cell| {
                format!("free cells hold {}: use blanks or one visible character", found(cell))
            }));
        }

        // Hole marks in free cells, with holes unmarked, are holes drawn in the wrong place.
        let mark = self.hole_mark.filter(|&mark| is_hole_mark(mark)).unwrap_or('X');
        let false_holes = self.bad_free_cells & drawing.cells_where(|c| c == mark);
        faults.extend(match false_holes.first() {
            Some(instead) => drawing.fault("misplaced-hole", self.unmarked_holes, |cell| {
                let (hole, more, instead) =
                    (self.coordinates(cell), others(self.unmarked_holes), self.coordinates(instead));
                format!(
                    "the hole {hole} is not marked{more}, while the free cell {instead} is: holes are x then y, from 0"
                )
            }),
            None => drawing.fault("hole-not-marked", self.unmarked_holes, |cell| {
                let (hole, more) = (self.coordinates(cell), others(self.unmarked_holes));
                let is_like_free_cells = self.filler == Some(drawing.at(cell)) && self.hole_mark.is_none();
                let wanted =
                    if is_like_free_cells { "differ from the free cells".into() } else { format!("show `{mark}`") };
                format!("the hole {hole} is drawn as {}{more}: every hole must {wanted}", found(cell))
            }),
        });

        let unexplained =
            if self.unmarked_holes.is_empty() { self.bad_free_cells } else { self.bad_free_cells - false_holes };
        for region in unexplained.regions() {
            let is_gap = |c: char| self.filler.is_none() && (c == mark || " ._#-".contains(c));
            let rule = if region.iter().all(|cell| is_gap(drawing.at(cell))) { "uncovered-cell" } else { "stray-text" };
            let wanted = match self.filler {
                Some(filler) => format!("{}, like the other free cells", text::quote_char(filler)),
                None => "one of the letters IOLJTZS".into(),
            };
            faults.extend(drawing.fault(rule, region, |cell| {
                let row = &drawing.grid.rows[cell.1];
                let run: String = (cell.0..row.cells.len())
                    .take_while(|&x| region.contains(x, cell.1))
                    .map(|x| row.cells[x])
                    .collect();
                let shown = if run.trim().len() > 1 { text::quote(&run) } else { found(cell) };
                format!("the free cell {}{} needs {wanted}, but holds {shown}", self.coordinates(cell), others(region))
            }));
        }
        faults
    }
}

fn is_hole_mark(c: char) -> bool {
    c.is_ascii_graphic() && Piece::from_letter(c).is_none()
}
