//! Judges a tiling, or the claim that there is none.

use super::cells::{Cells, WIDTH};
use super::drawing::Drawing;
use super::marks::{Marks, Origin};
use super::solver::{self, Obstacle};
use super::{origin, patches, score};
use crate::model::fault::{Fault, fold_repeats};
use crate::model::judgement::{Figures, Judgement};
use crate::text;

/// A reason names up to this many cells one by one.
const LISTED_CELLS: usize = 8;

pub fn judge(holes: Cells, output: &str, strict: bool) -> Judgement {
    if output.is_empty() {
        return vec![Fault::empty_output()].into();
    }
    let drawing = Drawing::read(output);
    let free = Cells::BOARD - holes;
    let lettered = drawing.lettered();

    // A valid tiling is its own proof, so the solver is asked only about other outputs.
    let as_tiling = judge_drawing(&drawing, holes, true, strict);
    if as_tiling.is_accepted() {
        return as_tiling;
    }
    match solver::tile(free) {
        Ok(_) if is_untiled_grid(&drawing, holes) => {
            let message = "the grid has no pieces, but this board can be tiled: `golfcheck solve tangram` shows how";
            vec![Fault::new("gave-up", None, message)].into()
        }
        Ok(_) => as_tiling,
        Err(obstacle) => {
            let reason = explain(&obstacle);
            let needless_pieces = drawing.fault("untileable-board", lettered, |(_, y)| {
                let found = text::quote(drawing.grid.rows[y].text);
                format!("{reason}; print only the grid with its holes marked, and no piece letters as in {found}")
            });
            let mut judgement = match needless_pieces {
                Some(fault) => [drawing.grid.stray_lines.clone(), vec![fault]].concat().into(),
                None => judge_drawing(&drawing, holes, false, strict),
            };
            judgement.note = judgement.is_accepted().then_some(reason);
            judgement
        }
    }
}

/// Whether the output means "cannot be tiled", as opposed to being a botched tiling.
fn is_untiled_grid(drawing: &Drawing, holes: Cells) -> bool {
    let fits = |origin| Marks::read(drawing, holes, origin, false, Cells::EMPTY).wrong_cells().is_empty();
    holes != Cells::BOARD && drawing.lettered().is_empty() && (fits(Origin::TopLeft) || fits(Origin::BottomLeft))
}

fn judge_drawing(drawing: &Drawing, holes: Cells, is_tiling: bool, strict: bool) -> Judgement {
    let mut faults = drawing.grid.stray_lines.clone();
    let mut unread = Cells::EMPTY;
    for (y, row) in drawing.grid.rows.iter().enumerate() {
        // A row that ends in holes drawn as blanks has a fault of its marks, not of its width.
        let trimmed: Cells = (row.width()..WIDTH).map(|x| (x, y)).collect();
        let is_short = is_tiling && !(trimmed - holes).is_empty() && !(trimmed - holes.flipped()).is_empty();
        if is_short || row.width() > WIDTH {
            faults.push(row.width_fault());
            unread |= (0..WIDTH).map(|x| (x, y)).collect();
        }
    }

    let [top, bottom] =
        [Origin::TopLeft, Origin::BottomLeft].map(|origin| Marks::read(drawing, holes, origin, is_tiling, unread));
    let both_fit = top.misfit() == bottom.misfit();
    let marks = if top.misfit() <= bottom.misfit() { top } else { bottom };
    if let Some(fault) = drawing.grid.height_fault().filter(|_| !marks.has_blank_filler()) {
        return vec![fault].into();
    }
    faults.extend(marks.faults(drawing));

    let mut figures = Figures::default();
    if is_tiling {
        let (tiling, bad_patches) = patches::split(drawing);
        faults.extend(patches::faults(drawing, bad_patches, marks.wrong_cells() | unread));
        figures = score::of_tiling(&tiling);
    }
    faults.sort_by_key(|fault| fault.place);
    for rule in ["row-width", "stray-text", "uncovered-cell", "mirrored-piece"] {
        fold_repeats(&mut faults, rule);
    }
    if strict && faults.is_empty() {
        faults.extend(strict_fault(drawing, &marks));
    }
    if !faults.is_empty() {
        return faults.into();
    }
    Judgement { figures, choice: (!both_fit).then(|| origin::choice(marks.origin)), ..Judgement::default() }
}

fn strict_fault(drawing: &Drawing, marks: &Marks) -> Option<Fault> {
    if marks.origin != Origin::TopLeft {
        return Some(Fault::new(
            "strict-format",
            None,
            "with --strict, (0,0) is the top-left cell, but here it is the bottom-left",
        ));
    }
    let mark = marks.hole_mark.filter(|&mark| mark != 'X')?;
    drawing.fault("strict-format", drawing.cells_where(|c| c == mark), |_| {
        format!("with --strict, holes are `X`, not `{mark}`")
    })
}

pub fn explain(obstacle: &Obstacle) -> String {
    let shown = |(x, y)| format!("({x},{y})");
    let first = |cells: &Cells| cells.first().map(shown).unwrap_or_default();
    let cause = match obstacle {
        Obstacle::CellCount(free) => format!("it has {}, which is no multiple of 4", text::count(*free, "free cell")),
        Obstacle::Region(cells) => {
            format!("the holes cut off a region of {} at {}", text::count(cells.len(), "cell"), first(cells))
        }
        Obstacle::Uncoverable(x, y) => format!("no piece can cover ({x},{y})"),
        Obstacle::Exhausted(cells) if cells.len() <= LISTED_CELLS => {
            let listed: Vec<String> = cells.iter().map(shown).collect();
            format!("no way to lay pieces covers all of {}", listed.join(", "))
        }
        Obstacle::Exhausted(cells) => {
            format!("no way to lay pieces covers the {} from {} on", text::count(cells.len(), "cell"), first(cells))
        }
    };
    format!("this board cannot be tiled: {cause}")
}
