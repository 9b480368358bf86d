//! The readable twin of `golf/falcon.rs`. `golf/falcon.md` explains both.

use std::io::{Read, Write, stdin, stdout};

/// The bytes of a row, its newline included.
const ROW: usize = 33;
const FIELD: usize = 7 * ROW;
const START: usize = 3 * ROW;
const END: usize = START + 31;
/// The cells that are tried. The last free one is number 228, and 229 shares no factor with the 6 marks and 9 moves.
const CELLS: usize = 229;

/// The mark that each plane of the table draws. Planes 0 and 2 are written and never read.
const MARKS: &[u8; 6] = b" @ \\-/";
const SHIP: usize = 1;
const DOWN: usize = 3;
const LEVEL: usize = 4;
const UP: usize = 5;
/// The entries of a plane: a field, then empty rows, where a move over the top or bottom edge finds nothing.
const PLANE: usize = 11 * ROW;

/// Where the previous mark's entry lies, counted from the new mark's cell: in the column before, `rows` further down.
const fn previous(plane: usize, rows: isize) -> usize {
    (plane * PLANE - 1).wrapping_add_signed(rows * ROW as isize)
}

/// Move `n` serves the marks `n % 3` and `n % 3 + 3`, so the ship arrives exactly as a `-` does.
/// The golfed program computes this table as `97322 % (94 - n) * 33 - 1`.
const MOVES: [usize; 9] = [
    previous(DOWN, -1),  // `\` then `\`
    previous(LEVEL, 0),  // `-` then `-`
    previous(7, 1),      // spare: no plane lies there
    previous(LEVEL, -1), // `-` then `\`
    previous(DOWN, -1),  // `\` then `-`
    previous(LEVEL, 1),  // `-` then `/`
    previous(7, 5),      // spare
    previous(UP, 1),     // `/` then `-`
    previous(UP, 1),     // `/` then `/`
];

/// Enough for any field: the flight that waits longest for its moves arrives at step 81,883.
const STEPS: usize = 99_999;

fn main() {
    // Entry `plane * PLANE + cell` is a copy of the field with a legal flight drawn up to that mark in that cell.
    // It holds zeros while no such flight is known.
    let mut flights = vec![[0; FIELD]; 9999];
    stdin().read_exact(&mut flights[LEVEL * PLANE + START]).unwrap();

    for step in 0..STEPS {
        let (cell, plane) = (step % CELLS, step % MARKS.len());
        let mut field = flights[cell + MOVES[step % MOVES.len()]];
        // One test shows both that the previous mark was reached and that this cell is free.
        if field[cell] == b' ' {
            field[cell] = MARKS[plane];
            field[START] = b' ';
            flights[plane * PLANE + cell] = field;
        }
    }

    stdout().write_all(&flights[SHIP * PLANE + END]).unwrap();
}
