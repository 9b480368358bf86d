use proptest::collection::vec;
use proptest::prelude::*;

use crate::{assert_faults, judge, seeded, with_cells, with_lines, with_swapped};

const STRAIGHT: &str = "\
|                              |
|      #                       |
|                              |
 ------------------------------@
|                              |
|     #                        |
|                              |
";

/// The step table of the rules, typed out apart from the product's.
const STEPS: [(char, char, isize); 7] =
    [('-', '-', 0), ('-', '/', -1), ('-', '\\', 1), ('/', '-', -1), ('/', '/', -1), ('\\', '-', 1), ('\\', '\\', 1)];

fn field_of(flight: &str) -> String {
    with_cells(&flight.replace(['-', '/', '\\', '@'], " "), &[(4, 1, '@')])
}

/// A plain reading of the rules.
fn is_legal(field: &str, output: &str) -> bool {
    let grid = |text: &str| text.lines().map(|line| line.chars().collect()).collect::<Vec<Vec<char>>>();
    let (field, output) = (grid(&with_cells(field, &[(4, 1, ' '), (4, 32, '@')])), grid(output));
    let mut path = vec![('-', 3)];
    for x in 0..32 {
        let changed: Vec<_> = (0..7).filter(|&y| field[y][x] != output[y][x]).collect();
        match (x, &changed[..]) {
            (0 | 31, []) => {}
            (0, [3]) if output[3][0] == '-' => {}
            (1..=30, &[y]) if field[y][x] == ' ' => path.push((output[y][x], y as isize)),
            _ => return false,
        }
    }
    path.push(('-', 3));
    path.windows(2).all(|pair| STEPS.contains(&(pair[0].0, pair[1].0, pair[1].1 - pair[0].1)))
}

/// A random walk of the step table, which need not arrive, among random asteroids.
fn walk() -> impl Strategy<Value = String> {
    (vec(0..6_usize, 30), vec(any::<bool>(), 210)).prop_map(|(choices, asteroids)| {
        let mut cells: Vec<_> =
            (0..210).map(|i| (i / 30 + 1, i % 30 + 2, if asteroids[i] { '#' } else { ' ' })).collect();
        let (mut mark, mut row) = ('-', 3);
        for (x, choice) in choices.into_iter().enumerate() {
            let can_go_on =
                |to: char, row: isize| (0..7).contains(&row) && (to, row) != ('/', 0) && (to, row) != ('\\', 6);
            let mut options: Vec<_> =
                STEPS.iter().filter(|step| step.0 == mark && can_go_on(step.1, row + step.2)).collect();
            options.sort_by_key(|step| (row + step.2 - 3).abs());
            let step = options[if x > 25 { 0 } else { choice % options.len() }];
            (mark, row) = (step.1, row + step.2);
            cells.push((row as usize + 1, x + 2, mark));
        }
        with_cells(STRAIGHT, &cells)
    })
}

#[test]
fn the_statements_flights_pass() {
    for name in ["cave", "core", "hyperregular", "normal", "trench"] {
        let read = |kind| std::fs::read_to_string(format!("cases/falcon/statement/{name}.{kind}")).unwrap();
        assert!(judge("falcon", &read("in"), &read("out"), false).is_accepted(), "{name}");
    }
}

#[test]
fn slashes_that_are_swapped_throughout_are_one_fault() {
    let flight = include_str!("../../cases/falcon/statement/cave.out");
    let swapped = with_swapped(flight, '/', '\\');
    assert_faults("falcon", &field_of(flight), false, &[("swapped", swapped, "broken-path@3:3", "swapped throughout")]);
}

#[test]
fn solve_flies_as_straight_as_it_can() {
    assert_eq!(golfcheck::solve("falcon", field_of(STRAIGHT).as_bytes()).unwrap().output, STRAIGHT);
}

#[test]
fn each_mutation_breaks_its_own_rule_once() {
    let flight = with_cells(STRAIGHT, &[(4, 5, ' '), (4, 6, ' '), (4, 7, ' '), (3, 5, '/'), (2, 6, '-'), (3, 7, '\\')]);
    let set = |changes: &[_]| with_cells(&flight, changes);
    let lines = |change: fn(&mut Vec<String>)| with_lines(&flight, change);
    let rows = [
        ("untouched", flight.clone(), "", ""),
        ("dash at the start", set(&[(4, 1, '-')]), "", ""),
        (
            "diagonal arrival",
            set(&[(4, 29, ' '), (4, 30, ' '), (4, 31, ' '), (5, 29, '\\'), (6, 30, '-'), (5, 31, '/')]),
            "",
            "",
        ),
        ("peak", set(&[(2, 6, '\\')]), "sharp-turn@2:6", "column 6 turns `/` straight into `\\`: put a `-` between"),
        (
            "valley",
            set(&[(4, 20, ' '), (4, 21, ' '), (5, 20, '\\'), (5, 21, '/')]),
            "sharp-turn@5:21",
            "`\\` straight into `/`",
        ),
        ("jump", set(&[(4, 20, ' '), (1, 20, '-')]), "broken-path@1:20", "3 rows above"),
        ("level slash", set(&[(4, 20, '/')]), "broken-path@4:20", "level with"),
        (
            "two jumps",
            set(&[(4, 20, ' '), (1, 20, '-'), (4, 25, ' '), (5, 25, '-')]),
            "broken-path@1:20 broken-path@5:25",
            "",
        ),
        ("bad start", set(&[(4, 2, '/')]), "bad-start@4:2", "must be 1 row above"),
        ("bad arrival", set(&[(4, 31, ' '), (3, 31, '/')]), "bad-arrival@3:31", "must be 1 row above"),
        ("gap", set(&[(4, 20, ' '), (4, 21, ' ')]), "missing-mark@4:20", "columns 20 to 21"),
        ("gap in the last column", set(&[(4, 31, ' ')]), "missing-mark@4:31", "column 31"),
        ("second path", set(&[(7, 20, '-'), (7, 21, '-')]), "extra-mark@7:20", "columns 20 to 21"),
        ("lost asteroid", set(&[(2, 8, ' ')]), "field-changed@2:8", "where the field has `#`"),
        ("new asteroids", set(&[(1, 8, '#'), (1, 9, '#')]), "field-changed@1:8", "1 more cell"),
        ("mark on the border", set(&[(1, 1, '-')]), "field-changed@1:1", ""),
        ("mark on the far border", set(&[(1, 32, '/')]), "field-changed@1:32", ""),
        ("odd mark", set(&[(4, 20, '*')]), "stray-text@4:20", "`*`"),
        ("ship kept", set(&[(4, 1, '@')]), "ship-not-moved@4:1", ""),
        ("ship not moved", set(&[(4, 1, '@'), (4, 32, ' ')]), "ship-not-moved@4:1", ""),
        ("ship lost", set(&[(4, 32, ' ')]), "ship-missing@4:32", ""),
        ("bar at the start", set(&[(4, 1, '|')]), "start-cell@4:1", "`|`"),
        ("short row", lines(|lines| drop(lines[0].drain(3..5))), "row-width@1:30", "2 columns too far left"),
        ("row without its bar", lines(|lines| drop(lines[6].drain(31..))), "row-width@7:2", "not 32"),
        ("long row", lines(|lines| lines[0] += "ok"), "row-width@1:33", "`ok`"),
        ("early ship", lines(|lines| drop(lines[3].drain(29..30))), "row-width@4:31", "1 column too far left"),
        ("title", lines(|lines| lines.insert(0, "Path:".into())), "stray-text@1:1", "`Path:`"),
        ("blank first line", lines(|lines| lines.insert(0, String::new())), "stray-text@1:1", "a blank line"),
        ("last word", lines(|lines| lines.push("done".into())), "stray-text@8:1", "`done`"),
        ("old Mac line ends", flight.replace('\n', "\r"), "stray-text@1:33", "bare CR"),
        ("input echoed", field_of(&flight) + &flight, "stray-text@1:1", "6 lines"),
        ("printed twice", flight.repeat(2), "stray-text@8:1", "6 lines"),
        ("six rows", lines(|lines| lines.truncate(6)), "row-count@6:1", "6 rows"),
        ("nothing", " \n".into(), "empty-output", ""),
    ];
    assert_faults("falcon", &field_of(&flight), false, &rows);

    let blocked = with_cells(&field_of(&flight), &[(2, 6, '#')]);
    assert_faults("falcon", &blocked, false, &[("through a rock", flight.clone(), "crash@2:6", "asteroid")]);
    let strict = [("plain", flight.clone(), "", ""), ("dash", set(&[(4, 1, '-')]), "strict-format@4:1", "a space")];
    assert_faults("falcon", &field_of(&flight), true, &strict);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_judge_agrees_with_a_plain_reading(
        flight in walk(),
        changes in vec((1..=7_usize, 1..=32_usize, prop::sample::select(&[' ', '-', '/', '\\', '#', '@', '|'][..])), 0..3),
        moved in prop::option::of((2..=31_usize, 1..=7_usize, prop::sample::select(&['-', '/', '\\'][..]))),
    ) {
        let field = field_of(&flight);
        prop_assume!(is_legal(&field, &flight));
        prop_assert!(judge("falcon", &field, &flight, true).is_accepted());

        let mut moves = Vec::new();
        if let Some((column, line, mark)) = moved {
            moves.extend(field.lines().zip(1..).map(|(row, line)| (line, column, row.as_bytes()[column - 1] as char)));
            moves.push((line, column, mark));
        }
        for output in [with_cells(&flight, &changes), with_cells(&flight, &moves)] {
            prop_assert_eq!(judge("falcon", &field, &output, false).is_accepted(), is_legal(&field, &output), "\n{}", output);
        }
    }

    #[test]
    fn solve_finds_a_legal_flight_exactly_when_there_is_one(rocks in vec((1..=7_usize, 2..=31_usize, Just('#')), 20..130)) {
        let field = with_cells(&field_of(STRAIGHT), &rocks);
        let is_free = |row: isize, x: usize| (0..7).contains(&row) && field.as_bytes()[row as usize * 33 + x] == b' ';
        let mut reached = vec![('-', 3)];
        for x in 1..32 {
            let next = reached.iter().flat_map(|&(mark, row)| STEPS.iter().filter(move |step| step.0 == mark).map(move |step| (step.1, row + step.2)));
            reached = next.filter(|&(_, row)| is_free(row, x)).collect();
            reached.sort();
            reached.dedup();
        }
        match golfcheck::solve("falcon", field.as_bytes()) {
            Ok(solution) => prop_assert!(is_legal(&field, &solution.output)),
            Err(error) => prop_assert!(!reached.contains(&('-', 3)) && error.to_string().contains("no way through")),
        }
    }
}
