//! What colouring the cells says about their tilings.

use crate::challenge::tangram::cells::Cells;
use crate::challenge::tangram::piece::Piece;

const BLACK: Cells = Cells::striped(1, 1, 2, 0);
const EVEN_COLUMNS: Cells = Cells::striped(1, 0, 2, 0);
/// Falling and rising diagonals, each in four colours.
const DIAGONALS: [[Cells; 4]; 2] = [four_colours(3), four_colours(1)];

const fn four_colours(down: usize) -> [Cells; 4] {
    [Cells::striped(1, down, 4, 0), Cells::striped(1, down, 4, 1), Cells::striped(1, down, 4, 2), Cells::striped(1, down, 4, 3)]
}

/// On a chessboard a T covers three cells of one colour, and any other piece two of each.
/// So a tiling has this many Ts, plus pairs of Ts that cancel out.
pub fn fewest_ts(area: Cells) -> usize {
    (area & BLACK).len().abs_diff(area.len() / 2)
}

/// False only if `area`, of a multiple of 4 cells, cannot be tiled by `piece` alone.
pub fn suits(piece: Piece, area: Cells) -> bool {
    let pieces = area.len() / 4;
    match piece {
        Piece::T => fewest_ts(area) % 2 == pieces % 2,
        // However it lies, an L or a J covers one or three cells of the even columns.
        Piece::L | Piece::J => fewest_ts(area) == 0 && (area & EVEN_COLUMNS).len() % 2 == pieces % 2,
        // An I crosses four diagonals in a row.
        Piece::I => DIAGONALS.as_flattened().iter().all(|&colour| (area & colour).len() == pieces),
        Piece::O | Piece::Z | Piece::S => fewest_ts(area) == 0,
    }
}
