//! Judges a drawn flight.

use super::field::Field;
use super::flight::{COLUMNS, LAST, MIDDLE, Mark, ROWS, Step};
use crate::challenges::grid::{Grid, Row};
use crate::model::fault::{Fault, fold_repeats};
use crate::text;

pub fn locate<'a>(field: &Field, output: &'a str) -> Grid<'a> {
    let unmarked = |c| if Mark::from_char(c).is_some() { ' ' } else { c };
    let fit =
        |y, line: &str| (0..COLUMNS).zip(line.chars()).filter(|&(x, c)| unmarked(c) == field.answer_cell(x, y)).count();
    Grid::locate(output, COLUMNS, ROWS, fit)
}

pub fn faults(field: &Field, output: &str, strict: bool) -> Vec<Fault> {
    if output.is_empty() {
        return vec![Fault::empty_output()];
    }
    let grid = locate(field, output);
    if let Some(fault) = grid.height_fault() {
        return vec![fault];
    }
    let mut judge = Judge { field, rows: &grid.rows, faults: grid.stray_lines.clone(), unsure: [false; COLUMNS] };
    let aligned: Vec<usize> = (0..ROWS).filter(|&y| judge.check_alignment(y)).collect();
    for &y in &aligned {
        judge.check_scenery(y);
    }
    if aligned.contains(&MIDDLE) {
        judge.check_ends(strict);
    }
    // A column's mark may be in a row that could not be read.
    let steps = judge.read_steps(&aligned);
    judge.check_steps(&steps);

    let mut faults = judge.faults;
    faults.sort_by_key(|fault| fault.place.map(|place| (place.column, place.line)));
    for rule in ["row-width", "field-changed", "stray-text", "sharp-turn"] {
        fold_repeats(&mut faults, rule);
    }
    faults
}

struct Judge<'a> {
    field: &'a Field,
    rows: &'a [Row<'a>],
    faults: Vec<Fault>,
    /// Columns whose mark may be hidden behind a fault already reported.
    unsure: [bool; COLUMNS],
}

impl Judge<'_> {
    fn report(&mut self, rule: &'static str, x: usize, y: usize, message: String) {
        self.faults.push(Fault::new(rule, self.rows[y].place(x), message));
    }

    /// Whether the row's cells stand in their columns, so that they can be judged.
    fn check_alignment(&mut self, y: usize) -> bool {
        let row = &self.rows[y];
        let width = row.width();
        let is_in_place = row.cells[LAST] == self.field.answer_cell(LAST, y);
        // Without its ship, the middle row loses its last spaces; `check_ends` reports that.
        let lost_ship = y == MIDDLE && width < COLUMNS && !row.text.chars().skip(1).any(|c| c == '@');
        if width == COLUMNS || lost_ship {
            return true;
        }
        let mut fault = row.width_fault();
        if !is_in_place && width > 1 && row.text.ends_with(self.field.answer_cell(LAST, y)) {
            let side = if width < COLUMNS { "left" } else { "right" };
            let shift = text::count(width.abs_diff(COLUMNS), "column");
            let message = format!("this row ends {shift} too far {side}: every row is {COLUMNS} characters wide");
            fault = Fault::new("row-width", row.place(width - 1), message);
        }
        self.faults.push(fault);
        is_in_place
    }

    /// Everything but the marks and the two ends must be as in the input.
    fn check_scenery(&mut self, y: usize) {
        let mut changed = Vec::new();
        for x in 0..COLUMNS {
            let (found, wanted) = (self.rows[y].cells[x], self.field.answer_cell(x, y));
            let is_border = x == 0 || x == LAST;
            if found == wanted || (is_border && y == MIDDLE) {
                continue;
            }
            if Mark::from_char(found).is_none() || is_border {
                self.unsure[x] = true;
                changed.push((x, found, wanted));
            } else if wanted == '#' {
                self.report("crash", x, y, format!("column {} flies into an asteroid", x + 1));
            }
        }
        if let Some(&(x, found, wanted)) = changed.first() {
            let rule = if " #|@-/\\".contains(found) { "field-changed" } else { "stray-text" };
            let (found, wanted) = (text::quote_char(found), text::quote_char(wanted));
            let more = match changed.len() - 1 {
                0 => String::new(),
                more => format!(", and the row differs in {}", text::count(more, "more cell")),
            };
            self.report(rule, x, y, format!("column {} has {found} where the field has {wanted}{more}", x + 1));
        }
    }

    fn check_ends(&mut self, strict: bool) {
        let (start, end) = (self.rows[MIDDLE].cells[0], self.rows[MIDDLE].cells[LAST]);
        match start {
            ' ' => {}
            '-' if !strict => {}
            '-' => {
                self.report("strict-format", 0, MIDDLE, "with --strict, the starting cell is a space, not `-`".into())
            }
            '@' => {
                let message = "the `@` is still at the start: move it to the end of its row, and leave a space";
                self.report("ship-not-moved", 0, MIDDLE, message.into());
            }
            _ => {
                let message = format!("the starting cell becomes a space or `-`, not {}", text::quote_char(start));
                self.report("start-cell", 0, MIDDLE, message);
            }
        }
        if end != '@' && start != '@' {
            let message =
                format!("the middle row must end with `@` in column {COLUMNS}, not {}", text::quote_char(end));
            self.report("ship-missing", LAST, MIDDLE, message);
        }
    }

    /// Each column's one mark, or `None` where a fault leaves it unknown.
    fn read_steps(&mut self, aligned: &[usize]) -> [Option<Step>; COLUMNS] {
        let mut steps = [Some(Step::END); COLUMNS];
        let mut bare = Vec::new();
        let mut crowded = Vec::new();
        for (x, step) in steps.iter_mut().enumerate().take(LAST).skip(1) {
            let mark_in = |&row: &usize| Some(Step { row, mark: Mark::from_char(self.rows[row].cells[x])? });
            let mut marks = aligned.iter().filter_map(mark_in);
            *step = marks.next();
            if let Some(second) = marks.next() {
                crowded.push((x, second.row));
                *step = None;
            } else if step.is_none() && aligned.len() == ROWS && !self.unsure[x] {
                bare.push(x);
            }
        }
        for run in bare.chunk_by(|a, b| a + 1 == *b) {
            let row = steps[run[0] - 1].map_or(MIDDLE, |step| step.row);
            let message =
                format!("no mark in {}: each column needs one of `-`, `/` and `\\`", columns(run[0], run.len()));
            self.faults.push(Fault::new("missing-mark", self.rows[row].place(run[0]).wide(run.len()), message));
        }
        for run in crowded.chunk_by(|a, b| a.0 + 1 == b.0) {
            let (x, y) = run[0];
            self.report(
                "extra-mark",
                x,
                y,
                format!("more than one mark in {}: draw one path only", columns(x, run.len())),
            );
        }
        steps
    }

    fn check_steps(&mut self, steps: &[Option<Step>; COLUMNS]) {
        if let Some((x, y)) = first_swapped_slash(steps) {
            let message = "`/` and `\\` are swapped throughout: `/` climbs, and `\\` descends";
            return self.report("broken-path", x, y, message.into());
        }
        let mut last_blamed = None;
        for x in 1..COLUMNS {
            let (Some(from), Some(to)) = (steps[x - 1], steps[x]) else { continue };
            if from.leads_to(to) {
                continue;
            }
            let (before, here) = (from.mark.symbol(), to.mark.symbol());
            let Some(drop) = from.mark.drop_to(to.mark) else {
                let message = format!("column {} turns `{before}` straight into `{here}`: put a `-` between", x + 1);
                self.report("sharp-turn", x, to.row, message);
                last_blamed = Some(x);
                continue;
            };
            // One misplaced mark breaks the steps on both of its sides.
            let turns_sharply_next =
                steps.get(x + 1).copied().flatten().is_some_and(|next| to.mark.drop_to(next.mark).is_none());
            if last_blamed == Some(x - 1) || turns_sharply_next {
                continue;
            }
            last_blamed = Some(x);
            let (found, wanted) = (level(to.row as isize - from.row as isize), level(drop));
            if x == LAST {
                let message = format!("the arrival cell is {found} this last `{before}`, and must be {wanted} it");
                self.report("bad-arrival", x - 1, from.row, message);
            } else if x == 1 {
                self.report(
                    "bad-start",
                    x,
                    to.row,
                    format!("the first `{here}` is {found} the start, and must be {wanted} it"),
                );
            } else {
                let message = format!(
                    "the `{here}` in column {} is {found} the `{before}` before it, and must be {wanted} it",
                    x + 1
                );
                self.report("broken-path", x, to.row, message);
            }
        }
    }
}

/// The first slash's column and row, if the path is legal with each slash turned the other way.
fn first_swapped_slash(steps: &[Option<Step>; COLUMNS]) -> Option<(usize, usize)> {
    let turned = |step: &Option<Step>| step.map(|step| Step { mark: step.mark.mirrored(), ..step });
    let path: Vec<Step> = steps.iter().map(turned).collect::<Option<_>>()?;
    let x = path.iter().position(|step| step.mark != Mark::Level)?;
    path.windows(2).all(|pair| pair[0].leads_to(pair[1])).then(|| (x, path[x].row))
}

fn columns(first: usize, count: usize) -> String {
    match count {
        1 => format!("column {}", first + 1),
        _ => format!("columns {} to {}", first + 1, first + count),
    }
}

fn level(drop: isize) -> String {
    let rows = text::count(drop.unsigned_abs(), "row");
    match drop {
        0 => "level with".into(),
        1.. => rows + " below",
        _ => rows + " above",
    }
}
