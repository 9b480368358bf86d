//! An output read as a 10 by 20 grid of characters.

use super::cells::{Cells, HEIGHT, WIDTH};
use super::piece::Piece;
use crate::challenges::grid::Grid;
use crate::model::fault::{Fault, Place};

pub struct Drawing<'a> {
    pub grid: Grid<'a>,
}

impl<'a> Drawing<'a> {
    pub fn read(output: &'a str) -> Self {
        let fit = |_, line: &str| {
            let is_text = line.chars().take(WIDTH).any(|c| c.is_lowercase());
            match line.chars().take(WIDTH + 1).count() {
                WIDTH if !is_text => 3,
                width => usize::from(width <= WIDTH) + usize::from(!is_text),
            }
        };
        Self { grid: Grid::locate(output, WIDTH, HEIGHT, fit) }
    }

    pub fn at(&self, (x, y): (usize, usize)) -> char {
        self.grid.rows[y].cells[x]
    }

    pub fn place(&self, (x, y): (usize, usize)) -> Place {
        self.grid.rows[y].place(x)
    }

    pub fn cells_where(&self, wanted: impl Fn(char) -> bool) -> Cells {
        Cells::BOARD.iter().filter(|&cell| wanted(self.at(cell))).collect()
    }

    pub fn cells_of(&self, piece: Piece) -> Cells {
        self.cells_where(|c| c == piece.letter())
    }

    pub fn lettered(&self) -> Cells {
        self.cells_where(|c| Piece::from_letter(c).is_some())
    }

    /// The character that most of these cells hold; the earliest on a tie.
    pub fn commonest(&self, cells: Cells) -> Option<char> {
        let mut tally: Vec<(char, usize)> = Vec::new();
        for c in cells.iter().map(|cell| self.at(cell)) {
            match tally.iter_mut().find(|(seen, _)| *seen == c) {
                Some((_, count)) => *count += 1,
                None => tally.push((c, 1)),
            }
        }
        tally.into_iter().rev().max_by_key(|&(_, count)| count).map(|(c, _)| c)
    }

    /// A fault at the first of `cells`, if there are any. `message` gets that cell.
    pub fn fault(
        &self,
        rule: &'static str,
        cells: Cells,
        message: impl FnOnce((usize, usize)) -> String,
    ) -> Option<Fault> {
        let (x, y) = cells.first()?;
        let run = (x..WIDTH).take_while(|&x| cells.contains(x, y)).count();
        Some(Fault::new(rule, self.place((x, y)).wide(run), message((x, y))))
    }
}
