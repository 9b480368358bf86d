//! A picture as SVG, with its faults ringed and listed.

use super::PIECE_COLOURS;
use super::file::Format;
use crate::model::fault::Fault;
use crate::model::picture::{Paint, Picture};
use crate::text;

pub const FORMAT: Format =
    Format { example: "picture.svg", marks: &["<svg", "viewBox=\"-12 -12 ", "fill=\"#eef1f6\""] };

const CELL: usize = 24;
const MARGIN: usize = 12;
const LINE_HEIGHT: usize = 17;
const CHARACTER_WIDTH: usize = 8;
const LEGEND_COLUMNS: usize = 60;
const LISTED_FAULTS: usize = 9;
const INK: &str = "#1f2430";
const ALARM: &str = "#d11a2a";

fn escape(text: &str) -> String {
    text::visible(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub fn draw(picture: &Picture, faults: &[Fault]) -> String {
    let legend = legend(faults);
    let (grid_width, grid_height) = (picture.width() * CELL, picture.rows.len() * CELL);
    let legend_width = legend.iter().map(|line| line.chars().count() * CHARACTER_WIDTH).max().unwrap_or(0);
    let width = grid_width.max(legend_width) + 2 * MARGIN;
    let height = grid_height + 2 * MARGIN + legend.len() * LINE_HEIGHT + if legend.is_empty() { 0 } else { MARGIN };

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"-{MARGIN} -{MARGIN} {width} {height}\" \
         font-family=\"monospace\" font-size=\"13\" stroke-linecap=\"round\">\n\
         <rect x=\"-{MARGIN}\" y=\"-{MARGIN}\" width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
         <rect width=\"{grid_width}\" height=\"{grid_height}\" fill=\"#eef1f6\"/>\n"
    );
    let mut outlines = String::new();
    let mut strokes = String::new();
    for (y, row) in picture.rows.iter().enumerate() {
        for (x, &(glyph, paint)) in row.cells.iter().enumerate() {
            svg += &cell(x * CELL, y * CELL, glyph, paint);
            outlines += &outline(picture, x, y);
            strokes += &stroke(picture, x, y).unwrap_or_default();
        }
    }
    for (path, colour, thickness) in [(outlines, INK, 2), (strokes, "#0a7cff", 4)] {
        if !path.is_empty() {
            svg += &format!("<path d=\"{path}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{thickness}\"/>\n");
        }
    }
    for (index, fault) in faults.iter().enumerate().take(LISTED_FAULTS) {
        if let Some((x, y)) = fault.place.and_then(|place| picture.cell_at(place)) {
            let (x, y) = (x * CELL + CELL / 2, y * CELL + CELL / 2);
            let (badge_x, badge_y) = (x + CELL / 2, y - CELL / 2);
            svg += &format!(
                "<circle cx=\"{x}\" cy=\"{y}\" r=\"15\" fill=\"none\" stroke=\"{ALARM}\" stroke-width=\"3\"/>\n\
                 <circle cx=\"{badge_x}\" cy=\"{badge_y}\" r=\"8\" fill=\"{ALARM}\"/>\n\
                 <text x=\"{badge_x}\" y=\"{}\" text-anchor=\"middle\" fill=\"#fff\">{}</text>\n",
                badge_y + 4,
                index + 1
            );
        }
    }
    for (index, line) in legend.iter().enumerate() {
        let y = grid_height + MARGIN + (index + 1) * LINE_HEIGHT;
        svg += &format!("<text y=\"{y}\" fill=\"{ALARM}\" xml:space=\"preserve\">{}</text>\n", escape(line));
    }
    svg + "</svg>\n"
}

fn cell(x: usize, y: usize, glyph: char, paint: Paint) -> String {
    let square = |fill: &str| format!("<rect x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\" fill=\"{fill}\"/>");
    let label = |fill: &str| {
        format!(
            "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\" fill=\"{fill}\">{}</text>\n",
            x + CELL / 2,
            y + CELL / 2 + 5,
            escape(&glyph.to_string())
        )
    };
    match paint {
        Paint::Obstacle => square("#4a5160") + "\n",
        Paint::Piece { colour, .. } => square(PIECE_COLOURS[colour].1) + &label(INK),
        Paint::Ship => format!("<path d=\"M{} {}l20 9l-20 9l5 -9z\" fill=\"#0a7cff\"/>\n", x + 2, y + 3),
        Paint::Blank if glyph != ' ' => label(INK),
        Paint::Blank | Paint::Stroke { .. } => String::new(),
    }
}

/// The sides of a piece's cell that face something else.
fn outline(picture: &Picture, x: usize, y: usize) -> String {
    let paint_at = |x: usize, y: usize| picture.rows.get(y).and_then(|row| row.cells.get(x)).map(|cell| cell.1);
    let own @ Some(Paint::Piece { .. }) = paint_at(x, y) else { return String::new() };
    let sides = [
        (paint_at(x, y.wrapping_sub(1)), x, y, 'h'),
        (paint_at(x, y + 1), x, y + 1, 'h'),
        (paint_at(x.wrapping_sub(1), y), x, y, 'v'),
        (paint_at(x + 1, y), x + 1, y, 'v'),
    ];
    sides
        .iter()
        .filter(|side| side.0 != own)
        .map(|(_, x, y, way)| format!("M{} {}{way}{CELL}", x * CELL, y * CELL))
        .collect()
}

/// A mark's own line, and the line on to a mark that touches it in the next column.
fn stroke(picture: &Picture, x: usize, y: usize) -> Option<String> {
    let end = |x: usize, y: usize, side: isize| {
        let &(_, Paint::Stroke { rise }) = picture.rows.get(y)?.cells.get(x)? else { return None };
        let (half, reach) = (CELL as isize / 2, CELL as isize / 4);
        Some(format!(
            "{} {}",
            (x * CELL) as isize + half + side * reach,
            (y * CELL) as isize + half - side * rise * reach
        ))
    };
    let onward = [y, y.wrapping_sub(1), y + 1].into_iter().find_map(|y| end(x + 1, y, -1));
    Some(format!("M{}L{}{}", end(x, y, -1)?, end(x, y, 1)?, onward.map_or(String::new(), |point| format!("L{point}"))))
}

fn legend(faults: &[Fault]) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, fault) in faults.iter().enumerate().take(LISTED_FAULTS) {
        let entry = format!("{} {}: {}", index + 1, fault.rule, fault.message);
        let options = textwrap::Options::new(LEGEND_COLUMNS).subsequent_indent("  ");
        lines.extend(textwrap::wrap(&entry, options).into_iter().map(String::from));
    }
    if faults.len() > LISTED_FAULTS {
        lines.push(format!("and {}", text::count(faults.len() - LISTED_FAULTS, "more fault")));
    }
    lines
}
