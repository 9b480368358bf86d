//! What colouring the cells says about their tilings.

use crate::challenges::tangram::cells::Cells;
use crate::challenges::tangram::piece::Piece;

const BLACK: Cells = Cells::striped(1, 1, 2, 0);
const EVEN_COLUMNS: Cells = Cells::striped(1, 0, 2, 0);
/// Falling and rising diagonals, each in four colours.
const DIAGONALS: [[Cells; 4]; 2] = [four_colours(3), four_colours(1)];

const fn four_colours(down: usize) -> [Cells; 4] {
    [
        Cells::striped(1, down, 4, 0),
        Cells::striped(1, down, 4, 1),
        Cells::striped(1, down, 4, 2),
        Cells::striped(1, down, 4, 3),
    ]
}

/// On a chessboard a T covers three cells of one colour, and any other piece two of each.
/// So a tiling has this many Ts, plus pairs of Ts that cancel out.
pub fn fewest_ts(area: Cells) -> usize {
    (area & BLACK).len().abs_diff(area.len() / 2)
}

/// However it lies, an L or a J covers one or three cells of the even columns, and an I, O, S or Z
/// none, two or four. So this is the parity of the Ls and Js in any tiling without Ts.
pub fn parity_of_ls_and_js(area: Cells) -> usize {
    (area & EVEN_COLUMNS).len() % 2
}

/// False only if `area` cannot be tiled by all pieces, or by `only` one.
pub fn suits(only: Option<Piece>, area: Cells) -> bool {
    area.len().is_multiple_of(4) && only.is_none_or(|piece| suits_piece(piece, area))
}

fn suits_piece(piece: Piece, area: Cells) -> bool {
    let pieces = area.len() / 4;
    match piece {
        Piece::T => fewest_ts(area) % 2 == pieces % 2,
        Piece::L | Piece::J => fewest_ts(area) == 0 && parity_of_ls_and_js(area) == pieces % 2,
        // An I crosses four diagonals in a row.
        Piece::I => DIAGONALS.as_flattened().iter().all(|&colour| (area & colour).len() == pieces),
        Piece::O | Piece::Z | Piece::S => fewest_ts(area) == 0,
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples;
    use super::*;

    #[test]
    fn a_tiling_has_the_fewest_ts_and_pairs_of_further_ones() {
        for stream in 0..500 {
            let tiling = samples::scattered(stream, stream as usize % 30, None);
            let further = tiling.counts()[Piece::T as usize].checked_sub(fewest_ts(samples::area(&tiling)));
            assert!(further.is_some_and(|further| further.is_multiple_of(2)), "{tiling:?}");
        }
    }

    #[test]
    fn an_area_suits_the_pieces_that_it_is_made_of() {
        for only in Piece::ALL.map(Some).into_iter().chain([None]) {
            for stream in 0..100 {
                let area = samples::area(&samples::scattered(stream, stream as usize % 20, only));
                assert!(suits(only, area), "{only:?}{area:?}");
            }
        }
    }

    #[test]
    fn colours_tell_most_single_pieces_apart() {
        let suited = |piece| {
            let area = samples::area(&samples::scattered(0, 1, Some(piece)));
            Piece::ALL.into_iter().filter(|&other| suits(Some(other), area)).map(Piece::letter).collect::<String>()
        };
        assert_eq!([Piece::I, Piece::O, Piece::L, Piece::T].map(suited), ["IOZS", "OZS", "OLJZS", "T"]);
        assert!(!suits(None, Cells::at(0, 0)));
    }
}
