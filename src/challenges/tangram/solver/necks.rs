//! Finds the places where one piece cuts a board in two.

use crate::challenges::tangram::cells::Cells;

/// The cells that alone join two rooms, each large enough for a piece.
///
/// A search that leaves such a cell for last learns only then that a room was left a cell too
/// many, and tries every other way to fill that room before it sees why.
pub fn of(free: Cells) -> Cells {
    let rooms = |cells: Cells| cells.regions().filter(|region| region.len() >= 4).count();
    let before = rooms(free);
    free.iter().filter(|&(x, y)| rooms(free - Cells::at(x, y)) > before).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_in_a_wall_is_a_neck_and_so_are_its_doorsteps() {
        let free = Cells::BOARD.iter().filter(|&(x, y)| y != 9 || x == 3).collect();
        assert!(of(free).iter().eq([(3, 8), (3, 9), (3, 10)]));
        assert_eq!(of(Cells::BOARD), Cells::EMPTY);
    }
}
