//! Checks that each patch of one letter splits into pieces of that letter.

use super::cells::Cells;
use super::drawing::Drawing;
use super::piece::{Piece, Placement, Tiling};
use super::solver::{self, Obstacle};
use crate::model::fault::Fault;
use crate::text;

pub struct BadPatch {
    piece: Piece,
    cells: Cells,
    obstacle: Obstacle,
}

/// The pieces of every patch that splits, and the patches that do not.
pub fn split(drawing: &Drawing) -> (Tiling, Vec<BadPatch>) {
    let mut placements: Vec<Placement> = Vec::new();
    let mut bad = Vec::new();
    for piece in Piece::ALL {
        for cells in drawing.cells_of(piece).regions() {
            match solver::split(cells, piece) {
                Ok(tiling) => placements.extend(tiling.0),
                Err(obstacle) => bad.push(BadPatch { piece, cells, obstacle }),
            }
        }
    }
    (Tiling(placements), bad)
}

/// Patches that touch `explained` cells are echoes of a fault there, and are left out.
pub fn faults(drawing: &Drawing, mut bad: Vec<BadPatch>, explained: Cells) -> Vec<Fault> {
    bad.retain(|patch| (patch.cells & explained.grown()).is_empty());
    let mut faults = Vec::new();
    for piece in Piece::ALL {
        if let Some(fault) = wrong_letter_throughout(drawing, piece, &bad) {
            faults.push(fault);
            bad.retain(|patch| patch.piece != piece);
        }
    }
    let mut blamed = Cells::EMPTY;
    let miscounted =
        bad.iter().filter(|patch| patch.cells.len() % 4 != 0).fold(Cells::EMPTY, |all, patch| all | patch.cells);
    // One wrong letter spoils the patch that lost it and the patch that gained it.
    for cluster in miscounted.regions() {
        let nearby = bad.iter().filter(|patch| !(patch.cells & cluster.grown()).is_empty());
        let around = nearby.fold(cluster, |all, patch| all | patch.cells);
        if let Some(fault) = wrong_letter(drawing, cluster, cluster) {
            faults.push(fault);
        } else if let Some(fault) = (around != cluster).then(|| wrong_letter(drawing, cluster, around)).flatten() {
            faults.push(fault);
            blamed |= around;
        } else {
            let smallest =
                bad.iter().filter(|patch| !(patch.cells & cluster).is_empty()).min_by_key(|patch| patch.cells.len());
            faults.extend(smallest.and_then(|patch| patch.fault(drawing)));
        }
        blamed |= cluster;
    }
    faults
        .extend(bad.iter().filter(|patch| (patch.cells & blamed).is_empty()).filter_map(|patch| patch.fault(drawing)));
    faults
}

/// The fault, if several patches of `piece` are bad, and its letter stands for another piece everywhere.
fn wrong_letter_throughout(drawing: &Drawing, piece: Piece, bad: &[BadPatch]) -> Option<Fault> {
    let [first, _, ..] = bad.iter().filter(|patch| patch.piece == piece).collect::<Vec<_>>()[..] else { return None };
    let fits = |other: &Piece| solver::split(drawing.cells_of(piece), *other).is_ok();
    // A mirror image has a rule of its own.
    let meant =
        [piece.mirrored()].into_iter().chain(Piece::ALL).find(fits).filter(|&meant| meant != piece.mirrored())?;
    drawing.fault("bad-patch", first.cells, |_| {
        format!("every patch of {} is made of {} pieces: are the letters mixed up?", piece.letter(), meant.letter())
    })
}

/// The fault, if changing one letter among `suspects` makes all of `area` split.
fn wrong_letter(drawing: &Drawing, suspects: Cells, area: Cells) -> Option<Fault> {
    let patches = Piece::ALL.map(|piece| drawing.cells_of(piece) & area);
    let with_spare = |spare| Piece::ALL.into_iter().find(|&piece| patches[piece as usize].len() % 4 == spare);
    let (wrong, right) = (with_spare(1)?, with_spare(3)?);
    let mends = |cell: &Cells| {
        Piece::ALL.into_iter().all(|piece| {
            let patch = patches[piece as usize];
            solver::split(if piece == right { patch | *cell } else { patch - *cell }, piece).is_ok()
        })
    };
    let candidates = suspects & patches[wrong as usize] & patches[right as usize].grown();
    let cell = candidates.iter().map(|(x, y)| Cells::at(x, y)).find(mends)?;
    drawing.fault("bad-patch", cell, |_| {
        let (wrong, right) = (wrong.letter(), right.letter());
        format!("this {wrong} belongs to no whole {wrong} piece, and the {right} patch beside it is a cell short: make it {right}")
    })
}

impl BadPatch {
    fn fault(&self, drawing: &Drawing) -> Option<Fault> {
        let (letter, size) = (self.piece.letter(), self.cells.len());
        let splits_into = |piece: &Piece| solver::split(self.cells, *piece).is_ok();
        if size % 4 != 0 {
            let message =
                format!("this patch of {letter} has {}, which is no multiple of 4", text::count(size, "cell"));
            return drawing.fault("bad-patch", self.cells, |_| message);
        }
        if let Some(mirror) = Some(self.piece.mirrored()).filter(splits_into) {
            let message = format!("this patch of {letter} is {}-shaped: pieces may turn but not flip", mirror.letter());
            return drawing.fault("mirrored-piece", self.cells, |_| message);
        }
        let (cells, cause) = match (Piece::ALL.into_iter().find(splits_into), &self.obstacle) {
            (Some(other), _) if size == 4 => (self.cells, format!("is {}-shaped", other.letter())),
            (_, &Obstacle::Uncoverable(x, y)) => {
                (Cells::at(x, y), format!("does not split into {letter} pieces: none fits on this cell"))
            }
            (_, &(Obstacle::Exhausted(area) | Obstacle::Region(area))) => {
                (area, format!("does not split into {letter} pieces, however they are laid around here"))
            }
            (_, Obstacle::CellCount(_)) => (self.cells, format!("does not split into {letter} pieces")),
        };
        drawing.fault("bad-patch", cells, |_| format!("this patch of {letter}, of {size} cells, {cause}"))
    }
}
