//! Inputs and outputs as people save them, and inputs that are bad.

use crate::{saved_forms, with_cells, with_lines};

const FIELD: &str = include_str!("../../cases/falcon/statement/normal.in");
const FLIGHT: &str = include_str!("../../cases/falcon/statement/normal.out");
const TILING: &str = include_str!("../../cases/tangram/statement/no-holes.out");

fn solved(challenge: &str, input: impl AsRef<[u8]>) -> String {
    golfcheck::solve(challenge, input.as_ref()).map_or_else(|error| error.to_string(), |solution| solution.output)
}

#[track_caller]
fn assert_refused(challenge: &str, rows: &[(String, &str, &str)]) {
    let is_refused_so = |(input, place, cause): &&(String, &str, &str)| {
        let message = solved(challenge, input);
        message.starts_with(&format!("input{place}: ")) && message.contains(cause)
    };
    let others: Vec<_> =
        rows.iter().filter(|row| !is_refused_so(row)).map(|row| (row.2, solved(challenge, &row.0))).collect();
    assert!(others.is_empty(), "{others:#?}");
}

#[test]
fn however_a_file_was_saved_it_reads_the_same() {
    for (challenge, input) in [("falcon", FIELD), ("tangram", "1 2\n3 4\n5 6\n7 18\n"), ("pokemon", "")] {
        let answer = solved(challenge, input);
        assert_eq!(solved(challenge, input.replace('\n', "\r")), answer);
        for (input, output) in saved_forms(input).iter().zip(saved_forms(&answer)) {
            assert_eq!(solved(challenge, input), answer);
            assert!(golfcheck::check(challenge, input, &output, true).unwrap().is_accepted());
        }
    }
}

#[test]
fn holes_may_be_listed_in_any_usual_syntax() {
    let wanted = solved("tangram", "(0,0), (9,19), (1,2), (3,4)");
    assert_eq!(
        wanted.match_indices('X').map(|(at, _)| (at % 11, at / 11)).collect::<Vec<_>>(),
        [(0, 0), (1, 2), (3, 4), (9, 19)]
    );
    for list in [
        "[[0,0],[9,19],[1,2],[3,4]]",
        "{{0, 0}, {9, 19}, {1, 2}, {3, 4}}",
        "0 0\n9 19\n1 2\n3 4",
        "x,y\n0,0\n9,19\n1,2\n3,4",
        "0;0\n9;19\n1.0;2.0\n\"3\";\"04\"",
        "0.0e+00 0.0e+00\n9.0e+00 1.9e+01\n1 2\n3 4",
        "0\n0\n9\n19\n1\n2\n3\n4",
        "0 0 9 19 1\n2 3 4",
        &"X 0 0\nX 9 19\nX 1 2\nX 3 4\n".repeat(3),
        "==========\n0 0 9 19 1 2 3 4",
        "0-0 9-19 1-2 3-4",
        "(0,0) (0,0) (9,19) (1,2) (3,4) (1,2)",
        r#"[{"x":0,"y":0},{"x":9,"y":19},{"x":1,"y":2},{"x":3,"y":4}]"#,
        "#set 1 of 5\n(0,0), (9,19), #2 more\n(1,2), (3,4)",
        "holes = np.array([[0,0],[9,19],[1,2],[3,4]])",
        "# set 7\nlet holes: Vec<(i32, i32)> = vec![(0,0), (9,19), (1,2), (3,4)]; // 4 holes",
    ] {
        assert_eq!(solved("tangram", list), wanted, "{list}");
    }
    for none in ["\n", "[]", "{}", "()", "none", "x,y\n", "X,Y", "# no holes"] {
        assert_eq!(solved("tangram", none), solved("tangram", ""), "{none}");
    }
}

#[test]
fn a_bad_list_of_holes_is_refused_with_its_place_and_cause() {
    let rows = [
        ("(10,0)", ":1:2", "off the board"),
        ("(0,0)\n(0,20)", ":2:4", "off the board"),
        ("(99999999999999999999999,0)", ":1:2", "off the board"),
        ("(1,-2)", ":1:5", "negative"),
        ("(1.5,2)", ":1:2", "fractional"),
        ("(.5,2)", ":1:2", "fractional"),
        ("1 2 3", ":1:5", "odd"),
        ("(1,2,3), (4,5,6)", ":1:6", "odd"),
        ("1,2\n3,\n4,\n5,6", ":2:1", "x = 3 has no y"),
        ("1 NaN 2 NaN", ":1:3", "not a number"),
        ("(1,2a)", ":1:4", "not a number"),
        ("x1 y2", ":1:1", "unclear"),
        ("y,x\n1,2", ":1:1", "y is named before x"),
        ("x = [4,0,1,6]\ny = [0,1,3,9]", ":2:1", "list of ys"),
        (r#"{"x":[4,0],"y":[0,1]}"#, ":1:13", "list of ys"),
        ("[[4,0,1,6],[0,1,3,9]]", ":1:3", "4 numbers"),
        ("4 0 1 6\n0 1 3 9", ":1:1", "4 numbers"),
        ("hello world", ":1:1", "no part of a list"),
        ("set 1 of 5\n(1,2)", ":1:1", "no part of a list"),
        ("Set 1: 2 holes", ":1:1", "no part of a list"),
        ("(_1,2)", ":1:3", "negative"),
        ("(１,2)", ":1:2", "digits"),
        ("(\x001\0,\x002\0)", ":1:2", "text"),
        (TILING, ":1:1", "swapped"),
        ("\n\n X\n", ":3:1", "swapped"),
        (&"0000000001\n".repeat(20), ":1:1", "swapped"),
        (&" ".repeat((1 << 20) + 1), "", "1 MiB"),
    ];
    assert_refused("tangram", &rows.map(|(input, place, cause)| (input.into(), place, cause)));
}

#[test]
fn a_bad_field_is_refused_with_its_place_and_cause() {
    let lines = |change: fn(&mut Vec<String>)| with_lines(FIELD, change);
    let collapsed = FIELD.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect();
    let rows = [
        (collapsed, ":1:19", "collapsed"),
        (FIELD.lines().map(|line| format!("    {line}\n")).collect(), ":1:1", "indented"),
        (with_cells(FIELD, &[(3, 2, '#'), (4, 2, '#'), (5, 2, '#')]), ":4:2", "no way through"),
        (with_cells(FIELD, &[(3, 31, '#'), (4, 31, '#'), (5, 31, '#')]), ":4:32", "no way through"),
        (FLIGHT.into(), ":2:12", "swapped"),
        (with_cells(FIELD, &[(2, 3, '*')]), ":2:3", "only `#` and spaces"),
        (with_cells(FIELD, &[(4, 31, '*')]), ":4:31", "must end with"),
        (with_cells(FIELD, &[(4, 32, '#')]), ":4:32", "must end with a space"),
        (with_cells(FIELD, &[(7, 32, '#')]), ":7:32", "must end with `|`"),
        (with_cells(FIELD, &[(4, 1, '|')]), ":4:1", "must start with `@`"),
        (lines(|lines| lines[1].insert(1, ' ')), ":2:33", "33 columns"),
        (lines(|lines| lines.insert(0, String::new())), ":1:1", "blank"),
        (lines(|lines| lines.truncate(6)), ":6:1", "6 rows"),
        (FIELD.repeat(2), ":8:1", "14 rows"),
        (String::new(), ":1:1", "0 rows"),
    ];
    assert_refused("falcon", &rows);
    assert_refused("pokemon", &[("\nBug/Steel -> 9/1 = 9".into(), ":2:1", "takes no input")]);
}
