//! The readable twin of `golf/tangram.rs`: the same search, visiting the same boards in the same order.
//!
//! It is a complete depth-first search. Each step branches on the free cell that it has branched on most often,
//! tries the least-used letter first, and drops the board if that cell's region is not a multiple of four cells.

use std::io;
use std::ops::Range;

const WIDTH: usize = 10;
const HEIGHT: usize = 20;
/// Every row ends in a newline, which also stops pieces from wrapping round the side.
const STRIDE: usize = WIDTH + 1;
const CELLS: usize = STRIDE * HEIGHT;

const FREE: u8 = b'[';
const HOLE: u8 = b'X';

/// Cell positions on a grid `STRIDE` wide. The 19 runs of four bytes are the 19 orientations of the seven pieces.
const WALK: &[u8; 22] = b">@I?JKU`ValmnodYNMBA@L";
/// The letter of the run of `WALK` that starts at the same index.
const LETTERS: &[u8; 19] = b"LSTTJZOTLJILJILSZJT";
/// 76 consecutive numbers. As 19 and 4 are coprime, they name each pair of an orientation and one of its cells once.
const MOVES: Range<usize> = 2..78;

#[derive(Clone, Copy)]
struct Board([u8; CELLS]);

impl Board {
    fn parse(holes: &str) -> Self {
        Self(std::array::from_fn(|cell| match (cell % STRIDE, cell / STRIDE) {
            (WIDTH, _) => b'\n',
            (x, y) if holes.contains(&format!("({x},{y})")) => HOLE,
            _ => FREE,
        }))
    }

    /// The cell `offset` away from `cell`, if it is on the board and free.
    fn free_cell(&self, cell: usize, offset: isize) -> Option<usize> {
        cell.checked_add_signed(offset).filter(|&target| self.0.get(target) == Some(&FREE))
    }

    /// The number of free cells connected to the free cell `start`, itself included.
    fn region_size(mut self, start: usize) -> usize {
        let mut pending = vec![start];
        let mut size = 0;
        self.0[start] = HOLE;
        while let Some(cell) = pending.pop() {
            size += 1;
            for offset in [1, -1, STRIDE as isize, -(STRIDE as isize)] {
                if let Some(neighbour) = self.free_cell(cell, offset) {
                    self.0[neighbour] = HOLE;
                    pending.push(neighbour);
                }
            }
        }
        size
    }

    /// The board with the piece that `number` names laid over `pivot`, if it fits.
    fn play(mut self, number: usize, pivot: usize) -> Option<Self> {
        let orientation = number % LETTERS.len();
        let piece = &WALK[orientation..orientation + 4];
        let anchor = piece[number % 4];
        for &position in piece {
            let cell = self.free_cell(pivot, isize::from(position) - isize::from(anchor))?;
            self.0[cell] = LETTERS[orientation];
        }
        Some(self)
    }

    fn cells_with(&self, letter: u8) -> usize {
        self.0.iter().filter(|&&cell| cell == letter).count()
    }
}

/// A tiling of `start`, or `None` once every branch has failed.
fn tile(start: Board) -> Option<Board> {
    // Never undone on backtracking, so the search keeps returning to the cells that give it trouble.
    let mut visits = [0_u64; CELLS];
    let mut stack = vec![start];
    while let Some(board) = stack.pop() {
        let free_cells = (0..CELLS).filter(|&cell| board.0[cell] == FREE);
        let Some(pivot) = free_cells.max_by_key(|&cell| visits[cell]) else {
            return Some(board);
        };
        visits[pivot] += 1;

        // The golfed program measures the region by carrying on from its first move, so that move is always tried.
        // In a hopeless region it leads only to more hopeless boards, one at a time.
        let hopeless = !board.region_size(pivot).is_multiple_of(4);
        let moves = MOVES.take(if hopeless { 1 } else { MOVES.len() });

        let mut children: Vec<_> = moves.filter_map(|number| Some((board.play(number, pivot)?, number))).collect();
        // The last child is popped first: the least-used letter, and then the highest move number.
        children.sort_by_cached_key(|(child, number)| (std::cmp::Reverse(board.cells_with(child.0[pivot])), *number));
        stack.extend(children.into_iter().map(|(child, _)| child));
    }
    None
}

fn main() -> io::Result<()> {
    let start = Board::parse(&io::read_to_string(io::stdin())?);
    let answer = tile(start).unwrap_or(start);
    print!("{}", String::from_utf8_lossy(&answer.0));
    Ok(())
}
