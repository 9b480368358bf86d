//! A grid beside the expected one, with the cells that differ marked.

use super::{BAD, GOOD, HEADING};
use crate::text;

type Grid = [Vec<(String, bool)>];

const SHOWN_ROWS: usize = 30;
const SHOWN_COLUMNS: usize = 30;
/// Wider pairs are drawn one above the other.
const WIDEST_PAIR: usize = 130;

pub fn render(found: &Grid, wanted: &Grid) -> String {
    // A large grid is shown from just before its first difference.
    let differing =
        |grid: &Grid| grid.iter().enumerate().find_map(|(y, row)| Some((y, row.iter().position(|cell| cell.1)?)));
    let (y, x) = differing(found).into_iter().chain(differing(wanted)).min().unwrap_or_default();
    let (top, left) = (if y < SHOWN_ROWS { 0 } else { y - 2 }, if x < SHOWN_COLUMNS { 0 } else { x - 2 });
    let window = |grid: &Grid| -> Vec<Vec<(String, bool)>> {
        let row = |row: &Vec<(String, bool)>| {
            row.iter()
                .skip(left)
                .take(SHOWN_COLUMNS)
                .map(|(cell, differs)| (text::excerpt(cell, 12), *differs))
                .collect()
        };
        grid.iter().skip(top).take(SHOWN_ROWS).map(row).collect()
    };
    let (yours, theirs) = (window(found), window(wanted));
    let cell_width = yours.iter().chain(&theirs).flatten().map(|(cell, _)| cell.chars().count()).max().unwrap_or(1);
    // Each line comes with its width, which its styles do not add to.
    let draw = |title: &str, whole: &Grid, shown: &Grid, style: anstyle::Style| -> Vec<(String, usize)> {
        let title = format!("{title} ({}x{})", whole.len(), whole.iter().map(Vec::len).max().unwrap_or(0));
        let cell = |(cell, differs): &(String, bool)| {
            if *differs { format!("{style}{cell:>cell_width$}*{style:#}") } else { format!("{cell:>cell_width$} ") }
        };
        let rows = shown.iter().map(|row| (row.iter().map(cell).collect(), row.len() * (cell_width + 1)));
        [(format!("{HEADING}{title}{HEADING:#}"), title.len())].into_iter().chain(rows).collect()
    };
    let (yours, theirs) = (draw("yours", found, &yours, BAD), draw("expected", wanted, &theirs, GOOD));
    let width = yours.iter().chain(&theirs).map(|line| line.1).max().unwrap_or(0);
    let lines: Vec<String> = if 2 * width > WIDEST_PAIR {
        yours.into_iter().chain(theirs).map(|line| line.0).collect()
    } else {
        let side = |lines: &[(String, usize)], y: usize| lines.get(y).cloned().unwrap_or_default();
        let pair =
            |y| format!("{}{}{}", side(&yours, y).0, " ".repeat(width + 3 - side(&yours, y).1), side(&theirs, y).0);
        (0..yours.len().max(theirs.len())).map(pair).collect()
    };
    let is_cut =
        [found, wanted].iter().any(|grid| grid.len() > SHOWN_ROWS || grid.iter().any(|row| row.len() > SHOWN_COLUMNS));
    let part = if is_cut { format!("; only the part from [{top}][{left}] is shown") } else { String::new() };
    lines.iter().map(|line| format!("  {}\n", line.trim_end())).collect::<String>()
        + &format!("  * marks a cell that differs{part}\n")
}
