use std::collections::BTreeSet;

use golfcheck::internals::{Random, cells::Cells, families::FAMILIES, piece::Piece};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{assert_faults, judge, seeded, with_cells, with_lines, with_swapped};

const EXAMPLE: &str = include_str!("../../cases/tangram/statement/no-holes.out");

type Cell = (isize, isize);

/// The pieces as the rules print them, typed out apart from the product's.
const SHAPES: [(char, &str); 7] = [
    ('I', "####"),
    ('O', "##/##"),
    ('L', "#./#./##"),
    ('J', ".#/.#/##"),
    ('T', "###/.#."),
    ('Z', "##./.##"),
    ('S', ".##/##."),
];

/// Each cell that holds `wanted`, as row and column.
fn cells_of<'a>(rows: impl Iterator<Item = &'a str>, wanted: char) -> BTreeSet<Cell> {
    let in_row = |(y, row): (isize, &'a str)| {
        (0..).zip(row.chars()).filter(move |cell| cell.1 == wanted).map(move |cell| (y, cell.0))
    };
    (0..).zip(rows).flat_map(in_row).collect()
}

fn splits(patch: &BTreeSet<Cell>, shape: &str) -> bool {
    let Some(&(y, x)) = patch.first() else { return true };
    let turn = |cells: &BTreeSet<Cell>| Some(cells.iter().map(|&(y, x)| (x, -y)).collect());
    let turns = std::iter::successors(Some(cells_of(shape.split('/'), '#')), turn).take(4);
    let place = |cells: BTreeSet<Cell>| {
        let &(top, left) = cells.first().unwrap();
        cells.iter().map(|cell| (y + cell.0 - top, x + cell.1 - left)).collect()
    };
    let placements: BTreeSet<BTreeSet<Cell>> = turns.map(place).collect();
    patch.len().is_multiple_of(4)
        && placements.iter().any(|piece| piece.is_subset(patch) && splits(&(patch - piece), shape))
}

fn holes_of(drawing: &str) -> String {
    cells_of(drawing.lines(), 'X').iter().map(|(y, x)| format!("({x},{y})")).collect()
}

/// A board that is all holes, but for these rows at its top.
fn board(top: &[&str]) -> String {
    (0..20).map(|y| format!("{:X<10}\n", top.get(y).unwrap_or(&""))).collect()
}

fn flipped(drawing: &str) -> String {
    with_lines(drawing, |lines| lines.reverse())
}

#[test]
fn the_statements_example_has_the_statements_counts() {
    let tally = judge("tangram", "", EXAMPLE, true).tally.unwrap();
    assert_eq!(tally.counts, [('I', 11), ('O', 6), ('L', 8), ('J', 6), ('T', 6), ('Z', 7), ('S', 6)]);
    assert_eq!(tally.minimum(), 6);
    let short = with_lines(EXAMPLE, |lines| lines[3].truncate(8));
    assert_faults("tangram", "", false, &[("short row", short, "row-width@4:9", "8 characters")]);
}

#[test]
fn each_mutation_of_a_tiling_breaks_its_own_rule_once() {
    let tiling = board(&["LXXOOXTTTX", "LXXOOXXTXX", "LLXXXXXXXX", "XXXXSSIIII", "XXXSSXIIII"]);
    let set = |changes: &[_]| with_cells(&tiling, changes);
    let lines = |change: fn(&mut Vec<String>)| with_lines(&tiling, change);
    let rows = [
        ("untouched", tiling.clone(), "", ""),
        ("other hole mark", tiling.replace('X', "#"), "", ""),
        ("bottom-left origin", flipped(&tiling).replace('L', "J").replace('S', "Z"), "", ""),
        (
            "L as J",
            tiling.replace('L', "J"),
            "mirrored-piece@1:1",
            "this patch of J is L-shaped: pieces may turn but not flip",
        ),
        ("S as Z", tiling.replace('S', "Z"), "mirrored-piece@4:5", "S-shaped"),
        ("T as O", tiling.replace('T', "O"), "bad-patch@1:7", "is T-shaped"),
        ("one wrong letter", set(&[(5, 10, 'T')]), "bad-patch@5:10", "make it I"),
        ("eight cells that do not split", tiling.replace('I', "T"), "bad-patch@4:7", "does not split"),
        ("gap", set(&[(1, 4, '.')]), "uncovered-cell@1:4", "(3,0)"),
        ("extra hole", set(&[(1, 4, 'X')]), "uncovered-cell@1:4", "(3,0)"),
        ("lower case", set(&[(1, 4, 'o')]), "stray-text@1:4", "`o`"),
        ("covered hole", set(&[(20, 1, 'I')]), "hole-not-marked@20:1", "(0,19)"),
        ("odd first hole", set(&[(1, 2, '#')]), "hole-not-marked@1:2", "`X`"),
        ("title as wide as a row", lines(|lines| lines.insert(0, "the tiling".into())), "stray-text@1:1", ""),
        ("rule above", lines(|lines| lines.insert(0, "=".repeat(11))), "stray-text@1:1", ""),
        ("two holes covered", set(&[(20, 1, 'I'), (20, 2, 'I')]), "hole-not-marked@20:1", "(and 1 more)"),
        (
            "covered hole, from the bottom",
            flipped(&set(&[(18, 1, 'I')])).replace('L', "J").replace('S', "Z"),
            "hole-not-marked@3:1",
            "(0,17)",
        ),
        ("two hole marks", set(&[(20, 1, '#')]), "hole-not-marked@20:1", "`X`"),
        ("moved hole", set(&[(1, 1, 'X'), (1, 2, 'L')]), "misplaced-hole@1:2", "(1,0)"),
        ("blank holes", tiling.replace('X', " "), "row-count@5:1", "5 rows"),
        ("holes beyond ASCII", tiling.replace('X', "█"), "hole-mark@1:2", "ASCII"),
        ("short row", lines(|lines| lines[3].truncate(9)), "uncovered-cell@4:10", "a space"),
        ("row short of a hole", lines(|lines| lines[9].truncate(9)), "hole-not-marked@10:10", "(9,9)"),
        ("long row", lines(|lines| lines[9] += "X"), "row-width@10:11", "11 characters"),
        ("title", lines(|lines| lines.insert(0, "Solution:".into())), "stray-text@1:1", "`Solution:`"),
        ("score line", lines(|lines| lines.push("min 0".into())), "stray-text@21:1", "`min 0`"),
        ("19 rows", lines(|lines| lines.truncate(19)), "row-count@19:1", "19 rows"),
        ("gives up", tiling.replace(['L', 'O', 'T', 'S', 'I'], "."), "gave-up", "can be tiled"),
        ("gives up, from the bottom", flipped(&tiling.replace(['L', 'O', 'T', 'S', 'I'], " ")), "gave-up", ""),
        ("nothing", String::new(), "empty-output", ""),
    ];
    assert_faults("tangram", &holes_of(&tiling), false, &rows);

    let strict = [
        ("plain", tiling.clone(), "", ""),
        ("other hole mark", tiling.replace('X', "#"), "strict-format@1:2", "`X`"),
        ("bottom-left origin", rows[2].1.clone(), "strict-format", "top-left"),
    ];
    assert_faults("tangram", &holes_of(&tiling), true, &strict);
}

#[test]
fn a_patch_is_judged_by_splitting_it_and_not_by_its_size() {
    for (rows, wanted) in [
        (&["LLLL", "LLLL"][..], ""),
        (&["XOO", "OOOO", "OO"], "bad-patch"),
        (&["TTTT", "TTTT", "TTTT", "TTTT"], ""),
        (&["SSSS", "SSSS"], "bad-patch"),
        (&["IIIIII", "IIIIII"], "bad-patch"),
        (&["IIIXI", "XXXXXIIIO"], "untileable-board"),
        (&["LLOO", "LLOO", "OOLL", "OOLL"], "bad-patch"),
        (&["IITT", "IITT", "IIOO", "IIOO"], "bad-patch"),
        (&["IIIIOOOO", "IIITTTSS"], "bad-patch"),
    ] {
        let judgement = judge("tangram", &holes_of(&board(rows)), &board(rows), false);
        assert_eq!(judgement.faults.first().map_or("", |fault| fault.rule), wanted, "{rows:?}");
    }
}

#[test]
fn an_untileable_board_takes_only_its_bare_grid() {
    let grid = with_cells(&"..........\n".repeat(20), &[(3, 2, 'X')]);
    let blank = "\n\n X\n";
    let rows = [
        ("dots", grid.clone(), "", ""),
        ("other characters", grid.replace('.', "0").replace('X', "1"), "", ""),
        ("filler X", grid.replace('X', "#").replace('.', "X"), "", ""),
        ("blanks", grid.replace('.', " "), "", ""),
        ("trimmed blanks", blank.into(), "", ""),
        ("bottom-left origin", flipped(&grid), "", ""),
        ("first rows trimmed", " X\n".into(), "misplaced-hole@3:2", "(1,2)"),
        ("no hole", grid.replace('X', "."), "hole-not-marked@3:2", ""),
        ("all holes", grid.replace('.', "X"), "hole-not-marked@3:2", "differ from the free cells"),
        ("blank hole", grid.replace('X', " "), "hole-mark@3:2", "a space"),
        ("two fillers", with_cells(&grid, &[(9, 9, '_')]), "stray-text@9:9", "`_`"),
        ("invisible filler", grid.replace('.', "\0"), "stray-text@1:1", "\\0"),
        ("undecodable filler", grid.replace('.', "\u{fffd}"), "stray-text@1:1", ""),
        ("dots cut short", with_lines(&grid, |lines| lines.truncate(19)), "row-count@19:1", ""),
        ("long row", with_lines(&grid, |lines| lines[5] += "."), "row-width@6:11", ""),
        ("a word after it", format!("{grid}impossible\n"), "stray-text@21:1", "`impossible`"),
        ("half a tiling", with_cells(&grid, &[(1, 1, 'I')]), "untileable-board@1:1", "199 free cells"),
        ("letters as filler", grid.replace('.', "O"), "untileable-board@1:1", ""),
    ];
    assert_faults("tangram", "(1,2)", false, &rows);
}

#[test]
fn blank_free_cells_are_not_taken_for_the_holes_of_the_other_origin() {
    let chessboard = "X X X X X \n X X X X X\n".repeat(10);
    assert_eq!(judge("tangram", &holes_of(&chessboard), &chessboard, false).origin, Some("top-left"));
}

#[test]
fn an_untileable_board_gets_its_reason() {
    for (rows, reason) in [
        (&["..."][..], "3 free cells"),
        (&["...X....."], "a region of 3 cells at (0,0)"),
        (&["XX.", "......", "XX."], "cannot be tiled"),
    ] {
        let note = judge("tangram", &holes_of(&board(rows)), &board(rows), true).note.unwrap();
        assert!(note.contains(reason), "{note}");
    }
}

#[test]
fn a_few_cells_that_cannot_all_be_covered_are_listed() {
    let holes = include_bytes!("../../cases/tangram/scoring/set-2.in");
    assert!(golfcheck::solve("tangram", holes).unwrap().note.unwrap().ends_with("all of (7,18), (9,18), (7,19)"));
}

#[test]
fn letters_that_are_mixed_up_throughout_are_one_fault_each() {
    let rules = |output: String| -> Vec<_> {
        let faults = judge("tangram", "", &output, false).faults;
        faults.iter().map(|fault| (fault.rule, fault.message.starts_with("every patch"))).collect()
    };
    assert_eq!(rules(with_swapped(EXAMPLE, 'I', 'O')), [("bad-patch", true); 2]);
    assert_eq!(rules(with_swapped(EXAMPLE, 'L', 'J')), [("mirrored-piece", false)]);
}

#[test]
fn a_full_board_is_tiled_by_no_pieces() {
    let judgement = judge("tangram", &holes_of(&board(&[])), &board(&[]), true);
    assert_eq!((judgement.tally.unwrap().minimum(), judgement.origin), (0, None));
    assert!(!judge("tangram", &holes_of(&board(&[])), &board(&["."]), false).is_accepted());
}

#[test]
fn the_origin_is_known_only_when_one_corner_alone_fits() {
    let tiling = board(&["IIII"]);
    let origin = |output: &str| judge("tangram", &holes_of(&tiling), output, false).origin;
    assert_eq!((origin(&tiling), origin(&flipped(&tiling))), (Some("top-left"), Some("bottom-left")));
    assert_eq!(judge("tangram", "", EXAMPLE, false).origin, None);
}

#[test]
fn the_scoring_sets_have_their_known_best_minimums() {
    let best = |set| {
        let holes = std::fs::read(format!("cases/tangram/scoring/set-{set}.in")).unwrap();
        golfcheck::solve("tangram", &holes).unwrap().best.map(|best| best.exact().unwrap())
    };
    assert_eq!([1, 2, 3, 4, 5].map(best), [Some(7), None, Some(6), Some(6), Some(6)]);
}

/// For each trap that can be tiled, the pieces that fill a region alone, and so are in every tiling.
fn forced_pieces() -> Vec<Vec<(Piece, Cells)>> {
    let of_trap = |entry: std::io::Result<std::fs::DirEntry>| {
        let drawing = golfcheck::solve("tangram", &std::fs::read(entry.unwrap().path()).unwrap()).unwrap().output;
        let rows: Vec<&[u8]> = drawing.lines().map(str::as_bytes).collect();
        let piece_at = |(x, y): (usize, usize)| Piece::from_letter(rows[y][x].into());
        let covered: Cells = Cells::BOARD.iter().filter(|&cell| piece_at(cell).is_some()).collect();
        let lone = covered.regions().filter(|region| region.len() == 4);
        lone.map(|region| (region.first().and_then(piece_at).unwrap(), region)).collect()
    };
    std::fs::read_dir("cases/tangram/traps").unwrap().map(of_trap).collect()
}

#[test]
fn the_traps_force_every_orientation_against_every_edge() {
    let mut forced = BTreeSet::new();
    for (_, cells) in forced_pieces().concat() {
        let (left, top) = cells.first().unwrap();
        let orientation: Vec<_> = cells.iter().map(|(x, y)| (x as isize - left as isize, y - top)).collect();
        for (x, y) in cells.iter() {
            let edges = [x == 0, x == 9, y == 0, y == 19];
            forced.extend((0..4).filter(|&edge| edges[edge]).map(|edge| (orientation.clone(), edge)));
        }
    }
    assert_eq!(forced.len(), 19 * 4);
}

#[test]
fn the_traps_force_two_dozen_of_each_piece_on_one_board() {
    let traps = forced_pieces();
    for piece in Piece::ALL {
        assert!(traps.iter().any(|trap| trap.iter().filter(|forced| forced.0 == piece).count() >= 24), "{piece:?}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn solve_passes_and_its_mutations_are_judged_as_a_plain_search_does(
        seed: u64,
        swaps in vec((1..=20_usize, 1..=9_usize), 1..3),
        renamed in (0..7_usize, 0..7_usize),
    ) {
        let mut random = Random::new(seed, 0);
        let holes = (random.pick(&FAMILIES).holes)(&mut random);
        let input = format!("{:?}", holes.iter().collect::<Vec<_>>());
        let solution = golfcheck::solve("tangram", input.as_bytes()).unwrap();
        let judgement = judge("tangram", &input, &solution.output, true);
        prop_assert!(judgement.is_accepted());
        prop_assert_eq!(judgement.tally.map(|tally| tally.minimum()), solution.best.and_then(|best| best.exact()));

        let at = |line: usize, column: usize| solution.output.as_bytes()[(line - 1) * 11 + column - 1] as char;
        let swap = |&(line, column): &(usize, usize)| [(line, column, at(line, column + 1)), (line, column + 1, at(line, column))];
        let swapped = with_cells(&solution.output, &swaps.iter().flat_map(swap).collect::<Vec<_>>());
        for output in [swapped, solution.output.replace(SHAPES[renamed.0].0, &SHAPES[renamed.1].0.to_string())] {
            let holes_stay = [holes_of(&output), holes_of(&flipped(&output))].contains(&holes_of(&solution.output));
            let is_right = holes_stay && SHAPES.iter().all(|&(letter, shape)| splits(&cells_of(output.lines(), letter), shape));
            prop_assert_eq!(judge("tangram", &input, &output, false).is_accepted(), is_right, "\n{}", output);
        }
    }
}
