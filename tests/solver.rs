//! The tangram solver, against recorded answers and a plain search that shares no code with it.

use std::collections::{BTreeSet, HashMap};

use golfcheck::internals::Random;
use golfcheck::internals::cells::Cells;
use golfcheck::internals::families::FAMILIES;
use golfcheck::internals::piece::{Piece, Tiling};
use golfcheck::internals::solver::{self, Obstacle};

/// `(y, x)`, so that cells sort in reading order.
type Cell = (i32, i32);
type Area = BTreeSet<Cell>;
/// How often each of [`Piece::ALL`] is used.
type Counts = [usize; 7];

fn marked(drawing: &str) -> impl Iterator<Item = Cell> {
    let rows = (0..).zip(drawing.split_whitespace());
    rows.flat_map(|(y, row)| (0..).zip(row.chars()).filter(|&(_, mark)| mark == '#').map(move |(x, _)| (y, x)))
}

fn moved(area: &Area, first_to: Cell) -> Area {
    let (top, left) = area.first().unwrap();
    area.iter().map(|(y, x)| (y - top + first_to.0, x - left + first_to.1)).collect()
}

/// Each with its first cell at the origin.
fn rotations(piece: Piece) -> BTreeSet<Area> {
    let drawing = match piece.letter() {
        'I' => "####",
        'O' => "## ##",
        'L' => "#. #. ##",
        'J' => ".# .# ##",
        'T' => "### .#.",
        'Z' => "##. .##",
        _ => ".## ##.",
    };
    let turn = |area: &Area| Some(area.iter().map(|&(y, x)| (x, -y)).collect());
    std::iter::successors(Some(marked(drawing).collect()), turn).take(4).map(|area| moved(&area, (0, 0))).collect()
}

fn area_of(cells: Cells) -> Area {
    cells.iter().map(|(x, y)| (y as i32, x as i32)).collect()
}

fn cells_of(area: impl IntoIterator<Item = Cell>) -> Cells {
    area.into_iter().map(|(y, x)| (x as usize, y as usize)).collect()
}

/// Covers the first cell in every way, and so lists the counts of all tilings.
struct PlainSearch {
    shapes: Vec<(Piece, Area)>,
    known: HashMap<Area, BTreeSet<Counts>>,
}

impl PlainSearch {
    fn all_counts(free: Cells, pieces: &[Piece]) -> BTreeSet<Counts> {
        let shapes = pieces.iter().flat_map(|&piece| rotations(piece).into_iter().map(move |shape| (piece, shape)));
        Self { shapes: shapes.collect(), known: HashMap::new() }.cover(area_of(free))
    }

    fn cover(&mut self, free: Area) -> BTreeSet<Counts> {
        let Some(&(top, left)) = free.first() else { return BTreeSet::from([[0; 7]]) };
        if let Some(known) = self.known.get(&free) {
            return known.clone();
        }
        let mut all = BTreeSet::new();
        for index in 0..self.shapes.len() {
            let (piece, ref shape) = self.shapes[index];
            if shape.iter().all(|(y, x)| free.contains(&(top + y, left + x))) {
                for mut counts in self.cover(&free - &moved(shape, (top, left))) {
                    counts[piece as usize] += 1;
                    all.insert(counts);
                }
            }
        }
        self.known.insert(free, all.clone());
        all
    }
}

/// Checks that `tiling` covers just `free`, with true pieces, and returns its minimum.
fn checked_minimum(free: Cells, tiling: &Tiling) -> usize {
    let (shapes, mut left, mut counts) = (Piece::ALL.map(rotations), area_of(free), [0; 7]);
    for placement in &tiling.0 {
        let area = area_of(placement.cells);
        assert!(shapes[placement.piece as usize].contains(&moved(&area, (0, 0))), "misshapen: {placement:?}");
        assert!(area.iter().all(|cell| left.remove(cell)), "on a hole or another piece: {placement:?}");
        counts[placement.piece as usize] += 1;
    }
    assert_eq!(left, Area::new(), "cells are left bare:{free:?}");
    assert_eq!((tiling.counts(), Some(tiling.minimum())), (counts, counts.into_iter().min()));
    tiling.minimum()
}

/// The solver's proved best minimum, with both of its tilings checked.
fn best_minimum(free: Cells) -> Option<usize> {
    let (tiling, best) = (solver::tile(free), solver::best(free));
    assert_eq!(tiling.as_ref().err(), best.as_ref().err());
    checked_minimum(free, &tiling.ok()?);
    let best = best.ok()?;
    assert_eq!(checked_minimum(free, &best.tiling), best.upper_bound, "unproved:{free:?}");
    Some(best.upper_bound)
}

fn splits(patch: Cells, piece: Piece) -> bool {
    let Ok(tiling) = solver::split(patch, piece) else { return false };
    checked_minimum(patch, &tiling);
    assert!(tiling.0.iter().all(|placement| placement.piece == piece));
    true
}

/// A rectangle at a random place.
fn frame(random: &mut Random, width: usize, height: usize) -> Cells {
    let (left, top) = (random.within(0..=10 - width), random.within(0..=20 - height));
    (left..left + width).flat_map(|x| (top..top + height).map(move |y| (x, y))).collect()
}

fn any_cell(random: &mut Random, cells: Cells) -> Cells {
    cells.iter().nth(random.below(cells.len())).into_iter().collect()
}

/// The cells of as many of `pieces` as random drops fit into `frame`.
fn packed(random: &mut Random, frame: Cells, pieces: &[Piece]) -> Cells {
    let shapes: Vec<Area> = pieces.iter().flat_map(|&piece| rotations(piece)).collect();
    let mut left = area_of(frame);
    for (top, first) in area_of(frame).into_iter().flat_map(|cell| [cell; 4]) {
        let shape = random.pick(&shapes);
        if shape.iter().all(|(y, x)| left.contains(&(top + y, first + x))) {
            left = &left - &moved(shape, (top, first));
        }
    }
    frame - cells_of(left)
}

#[test]
fn the_recorded_boards_get_their_recorded_answers() {
    for row in include_str!("data/boards.tsv").lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let numbers: Vec<usize> = fields[3].split(['(', ',', ')']).filter_map(|number| number.parse().ok()).collect();
        let best = best_minimum(Cells::BOARD - numbers.chunks(2).map(|hole| (hole[0], hole[1])).collect());
        assert_eq!((best.is_some(), best), (fields[1] == "yes", fields[2].parse().ok()), "{row}");
    }
}

#[test]
fn small_boards_agree_with_the_plain_search() {
    let mut answers = HashMap::new();
    for stream in 0..400 {
        let random = &mut Random::new(1, stream);
        let (width, height) = *random.pick(&[(4, 5), (5, 8), (6, 7), (4, 11), (3, 15), (2, 20)]);
        let mut free = frame(random, width, height);
        let cells = (free.len() - random.within(3..=10)) / 4 * 4;
        while free.len() > cells {
            free = free - any_cell(random, free);
        }
        let expected =
            PlainSearch::all_counts(free, &Piece::ALL).iter().flat_map(|all| all.iter().min()).max().copied();
        assert_eq!(best_minimum(free), expected, "{free:?}");
        *answers.entry(expected).or_insert(0) += 1;
    }
    assert!([None, Some(0), Some(1)].iter().all(|answer| answers[answer] > 30), "too one-sided: {answers:?}");
}

#[test]
fn patches_agree_with_the_plain_search() {
    for piece in Piece::ALL {
        for stream in 0..100 {
            let random = &mut Random::new(2, stream);
            let (width, height) = (random.within(4..=8), random.within(4..=9));
            let frame = frame(random, width, height);
            let patch = packed(random, frame, &[piece]);
            let flawed = (patch - any_cell(random, patch)) | any_cell(random, patch.grown() - patch);
            for patch in [patch, flawed] {
                for piece in [piece, piece.mirrored()] {
                    let expected = !PlainSearch::all_counts(patch, &[piece]).is_empty();
                    assert_eq!(splits(patch, piece), expected, "{piece:?}{patch:?}");
                }
            }
        }
    }
}

#[test]
fn whole_boards_made_of_pieces_are_never_given_up() {
    for stream in 0..40 {
        let random = &mut Random::new(3, stream);
        assert!(best_minimum(packed(random, Cells::BOARD, &Piece::ALL)).is_some());
        assert!(Piece::ALL.into_iter().all(|piece| splits(packed(random, Cells::BOARD, &[piece]), piece)));
    }
    // T tiles only rectangles with both sides a multiple of 4, and Z and S tile none.
    assert_eq!(Piece::ALL.map(|piece| splits(Cells::BOARD, piece)), [true, true, true, true, false, false, false]);
}

/// The searches run in another order on a flipped board, so a false proof is unlikely to repeat.
#[test]
fn flipping_a_fresh_board_keeps_its_answer() {
    for family in &FAMILIES {
        for stream in 0..15 {
            let free = Cells::BOARD - (family.holes)(&mut Random::new(4, stream));
            assert_eq!(best_minimum(free), best_minimum(free.flipped()), "{free:?}");
            assert_eq!(solver::best(free), solver::best(free));
        }
    }
}

/// Each stalls a plain search. The answers are CP-SAT's.
#[test]
fn awkward_boards_are_settled() {
    let boards = [
        // Three necks in a row.
        (
            ".......#.. .......... ...#...... .......... .....#.... ##.##..### ..........
             .....#..#. .......... .......... .#........ #####.#### .......... ..........
             ######.### .......... .#....#... .......... .......... ....#.#..#",
            None,
        ),
        // Holes on one colour, which leave room for few Os.
        (
            "#.....#... ...#.....# #.....#... ...#.....# #.....#... ...#.....# #.....#...
             ...#.....# #.....#... ...#.....# #.....#... ...#...... #.....#... #..#.....#
             #.....#... ...#.....# #.....#... ...#.....# #.....#... ...#.....#",
            Some(2),
        ),
        // Seven Ts are forced, and the colours make that eight.
        (
            ".......... .#........ .......... ##........ .......... .#........ ...#......
             .######... .......... .#.....#.. .......... .#.....#.. .......... .#.....#.#
             ....#..... ...#...#.. ..#......# .#.....#.. .......#.. .......##.",
            Some(5),
        ),
        // Eight forced Ts leave room for exactly five of each other piece, and the columns forbid that.
        (
            "#...#.##.# .#.#..#... ..#.#.#### ....##.... .......... .......... .#........
             .......... .......... .......... ....#.##.. ..#....... .......... ..........
             ..#####..# ..#.#...#. .#..#..#.. #.#.#.###. ..##.#...# #.##....##",
            Some(4),
        ),
        // Very few tilings reach the bound.
        (
            "...#...... #...#..... .....##... #.....#... .#....##.. ..#...#.#. ...#.....#
             ....#..... .....#.... ......#... .......#.. ........#. .........# .#........
             .........# .#........ .......... .#........ .........# .#.......#",
            Some(6),
        ),
        // Corridors, where fractions of pieces would reach 5.
        (
            ".......... .......... ###...#### .......... .......... .#.###.### ..........
             .......... #########. .......... .......... #########. .......... ..........
             #..####### .......... .......... #####..### .......... ..........",
            Some(3),
        ),
    ];
    for (holes, expected) in boards {
        assert_eq!(best_minimum(Cells::BOARD - cells_of(marked(holes))), expected, "{holes}");
    }
}

#[test]
fn an_untileable_board_gets_the_shortest_reason() {
    let area = |drawing| cells_of(marked(drawing));
    assert_eq!(solver::tile(area("#####")), Err(Obstacle::CellCount(5)));
    assert_eq!(solver::tile(area("#####.###")), Err(Obstacle::Region(area("......###"))));
    assert_eq!(solver::split(area("#### ##.. ##.."), Piece::O), Err(Obstacle::Uncoverable(2, 0)));
    assert!(matches!(solver::tile(area("..#... ###### ..#...")), Err(Obstacle::Exhausted(_))));
}

#[test]
fn a_board_of_nothing_but_holes_has_the_empty_tiling() {
    assert_eq!(best_minimum(Cells::EMPTY), Some(0));
}
