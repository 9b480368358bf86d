use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::select;

use crate::{assert_faults, faults, judge, seeded, with_lines};

#[derive(Clone, Debug)]
struct Row {
    names: Vec<&'static str>,
    r: usize,
    w: usize,
}

impl Row {
    fn ratio(&self) -> f64 {
        self.r as f64 / self.w as f64
    }
}

/// The table, worked out apart from the product, from the chart that the docs print.
static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let chart = include_str!("../../docs/rules/pokemon.md").split("```").nth(1).unwrap();
    let chart: Vec<(&str, &str)> = chart.lines().filter_map(|line| line.split_once(' ')).collect();
    let multiplier = |kind: usize, attack: usize| f64::from(chart[kind].1.trim().as_bytes()[attack] - b'0') / 2.0;
    let row = |(a, b): (usize, usize)| {
        let kinds = if a == b { vec![a] } else { vec![a, b] };
        let damage = || (0..18).map(|attack| kinds.iter().map(|&kind| multiplier(kind, attack)).product::<f64>());
        let names = kinds.iter().map(|&kind| chart[kind].0).collect();
        Row { names, r: damage().filter(|&x| x < 1.0).count(), w: damage().filter(|&x| x > 1.0).count() }
    };
    let mut rows: Vec<Row> = (0..18).flat_map(|a| (a..18).map(move |b| (a, b))).map(row).collect();
    rows.sort_by(|a, b| b.ratio().total_cmp(&a.ratio()).then(b.r.cmp(&a.r)));
    rows
});

fn table(row: impl Fn(&Row) -> String) -> String {
    ROWS.iter().map(row).collect()
}

fn plain(row: &Row) -> String {
    format!("{} -> {}/{} = {}\n", row.names.join("/"), row.r, row.w, row.ratio())
}

/// The plain table with Steel's row, which is 11/3, written otherwise.
fn with_steel(line: &str) -> String {
    table(|row| if row.names == ["Steel"] { format!("{line}\n") } else { plain(row) })
}

#[test]
fn the_table_is_as_the_rules_describe_it() {
    let solved = golfcheck::solve("pokemon", b"").unwrap().output;
    let lines: Vec<&str> = solved.lines().collect();
    assert_eq!(lines[..2], ["Bug/Steel -> 9/1 = 9", "Steel/Fairy -> 11/2 = 5.5"]);
    assert_eq!(lines[169..], ["Ice/Psychic -> 2/6 = 0.333", "Ice -> 1/4 = 0.25"]);
    assert_eq!(ROWS.chunk_by(|a, b| (a.r, a.w) == (b.r, b.w)).count(), 52);
    assert_faults("pokemon", "", true, &[("solve's", solved.clone(), "", ""), ("worked out", table(plain), "", "")]);
}

#[test]
fn any_punctuation_and_layout_passes() {
    let styles: [fn(&Row, String, f64) -> String; 17] = [
        |row, names, ratio| format!("{names} {} {} {ratio}\n", row.r, row.w).replace(" 0.", " .").replace('.', ","),
        |row, names, ratio| format!("{names}{}{ratio} {} {}\n", if row.w == 1 { '.' } else { ' ' }, row.r, row.w),
        |row, names, ratio| format!("{names} {} {} {ratio:.2}\n", row.r, row.w),
        |row, names, ratio| format!("\"{names}\",\"{}\",\"{}\",\"{ratio}\"\n", row.r, row.w),
        |row, names, ratio| format!("{names},{},{},{ratio}\n", row.r, row.w),
        |row, _, ratio| format!("({:?}, {}, {}, {ratio:?}), ", row.names, row.r, row.w),
        |row, _, ratio| format!("[\n{:#?},\n{},\n{},\n{ratio}\n],", row.names, row.r, row.w),
        |row, names, ratio| format!("{ratio} {} {} {names}\n", row.r, row.w),
        |row, names, ratio| format!("{} {} {ratio} {names} ", row.r, row.w),
        |row, names, ratio| format!("{names}\t{}\t{}.0\t{}.0\n", ratio as f32, row.r, row.w),
        |row, _, ratio| format!("{}-{}-{}-{ratio}\n", row.names.join("-").to_uppercase(), row.r, row.w),
        |row, _, ratio| format!("{}{} {}:{} {ratio:e}\n", row.names[0], row.names.last().unwrap(), row.r, row.w),
        |row, names, ratio| format!("{names} {};{};{ratio:.3}\n", row.r, row.w).replace('.', ","),
        |row, names, ratio| format!("{names} → {} {} {ratio}\n", row.r, row.w).replace(" 0.", " ."),
        |row, names, _| format!("{names} {} {} {}/{}\n", row.r, row.w, 2 * row.r, 2 * row.w),
        |row, names, ratio| format!("{names} {} {}\n{ratio} ", row.r, row.w),
        |row, names, ratio| format!("{names}....{} - {} - {ratio}\n", row.r, row.w),
    ];
    for (index, style) in styles.into_iter().enumerate() {
        let output = table(|row| style(row, row.names.join("/"), row.ratio()));
        assert_eq!(faults(&judge("pokemon", "", &output, false)), "", "style {index}");
        assert_eq!(judge("pokemon", "", &output, true).faults[0].rule, "strict-format", "style {index}");
    }
}

#[test]
fn a_ratio_is_rounded_or_cut_to_two_decimals_or_more() {
    let right =
        "3.66 3.67 3.666 3.667 3.6666 3.66667 3.6666667 3.666666746 3.6666657 367e-2 .3667e1 11/3 22//6 11%3 11:3 11÷3";
    let wrong = "3 4 3.6 3.7 3.65 3.68 3.660 3.670 3.665 3.6666680 3.666665 3.66000 nan inf Infinity 1e999 37e-1 11/4 3/11 0/0 11/0 1e999/1e999";
    for (ratios, wanted) in [(right, ""), (wrong, "wrong-ratio@16:17")] {
        let rows: Vec<_> = ratios
            .split(' ')
            .map(|ratio| (ratio, with_steel(&format!("Steel -> 11/3 = {ratio}")), wanted, ""))
            .collect();
        assert_faults("pokemon", "", false, &rows);
    }
}

#[test]
fn each_mutation_breaks_its_own_rule_once() {
    let right = table(plain);
    let lines = |change: fn(&mut Vec<String>)| with_lines(&right, change);
    let singles = table(|row| if row.names.len() == 1 { plain(row) } else { String::new() });
    let rows = [
        ("tied rows swapped", lines(|lines| lines.swap(2, 5)), "", ""),
        ("dot after a name", with_steel("Steel.11 3 3.67"), "", ""),
        ("no-break space", with_steel("Steel\u{a0}11 3 3.67"), "", ""),
        (
            "tie-break",
            lines(|lines| lines.swap(5, 6)),
            "order@6:1",
            "5/1 is listed above Dragon/Steel 10/2: equal ratios go by more",
        ),
        (
            "first row last",
            lines(|lines| lines.rotate_left(1)),
            "order@171:1",
            "Ice 1/4 is listed above Bug/Steel 9/1: the higher ratio comes first",
        ),
        ("last row first", lines(|lines| lines.rotate_right(1)), "order@1:1", "Ice 1/4 is listed above Bug/Steel"),
        ("ten rows moved", lines(|lines| lines.rotate_left(10)), "order@162:1", ""),
        (
            "a row moved into the middle",
            lines(|lines| lines[..20].rotate_left(1)),
            "order@20:1",
            "is listed above Bug/Steel",
        ),
        (
            "two rows swapped far apart",
            lines(|lines| lines.swap(1, 169)),
            "order@2:1 order@170:1",
            "Ice/Psychic 2/6 is listed above Grass/Steel",
        ),
        (
            "two rows run together",
            lines(|lines| {
                let next = lines.remove(1);
                lines[0] += &next.replace("Steel/Fairy", "")
            }),
            "row-shape@1:1",
            "",
        ),
        ("four rows dropped", lines(|lines| lines.truncate(167)), "missing-row", " and 1 more"),
        ("upside down", lines(|lines| lines.reverse()), "order@1:1", "upside down"),
        ("row dropped", lines(|lines| lines.truncate(170)), "missing-row", "1 row of 171: Ice 1/4"),
        (
            "the statement's example",
            singles.replace("Psychic -> 2/3", "Psychic -> 2/2"),
            "missing-row wrong-counts@17:14",
            "Psychic is 2/3, and Normal 1/1",
        ),
        (
            "pair in both orders",
            lines(|lines| lines.insert(1, "Steel/Bug 9 1 9".into())),
            "duplicate-row@2:1",
            "line 1",
        ),
        (
            "row for another",
            lines(|lines| lines[3] = lines[2].clone()),
            "missing-row duplicate-row@4:1",
            "Poison/Steel",
        ),
        ("a name misspelt throughout", right.replace("Psychic", "Physic"), "stray-text@30:1", "`Physic`"),
        (
            "a name lost after its twin",
            lines(|lines| lines[2] = lines[0].replace(" -", " oops -")),
            "stray-text@3:11",
            "",
        ),
        ("an emoji", with_steel("Steel 11 3 3.67 🎉"), "stray-text@16:17", ""),
        ("a dingbat", with_steel("Steel 11 3 3.67 ✔"), "stray-text@16:17", ""),
        ("box lines", with_steel("│ Steel │ 11 │ 3 ➜ 3.67 │"), "", ""),
        (
            "names between the numbers",
            table(|row| format!("{} {} {} {}\n", row.ratio(), row.names.join("/"), row.r, row.w)),
            "row-shape@1:1",
            "before or after all the numbers",
        ),
        (
            "wrong R in a row of two lines",
            with_steel("Steel -> 10/3 = 3.33").replace(" = ", "\n"),
            "wrong-counts@31:10",
            "",
        ),
        ("wrong R", with_steel("Steel -> 10/3 = 3.33"), "wrong-counts@16:10", "11/3, not 10/3"),
        ("wrong W", with_steel("Steel -> 11/4 = 3.67"), "wrong-counts@16:13", ""),
        ("fractional count", with_steel("Steel -> 11.5/3 = 3.67"), "wrong-counts@16:10", ""),
        ("count as a fraction", with_steel("Steel .11 3 3.67"), "wrong-counts@16:7", ""),
        ("W before R", with_steel("Steel -> 3/11 = 3.67"), "wrong-counts@16:10", ""),
        (
            "R and W swapped throughout",
            table(|row| plain(&Row { r: row.w, w: row.r, ..row.clone() })),
            "wrong-counts@1:14",
            "R comes before W",
        ),
        (
            "whole-number division",
            table(|row| format!("{:?} {} {} {}\n", row.names, row.r, row.w, row.r / row.w)),
            "wrong-ratio@2:25",
            "likewise",
        ),
        (
            "sort keys",
            table(|row| format!("{:?}\n", (-row.ratio(), row.r, row.w, &row.names))),
            "negative-number@1:3",
            "",
        ),
        ("high minus", with_steel("Steel ¯11 3 3.67"), "negative-number@16:8", ""),
        ("no ratio", with_steel("Steel 11/3"), "missing-ratio@16:1", ""),
        ("minus", with_steel("Steel -11 3 3.67"), "negative-number@16:8", "minus"),
        ("negative ratio", with_steel("Steel 11 3 -3.67"), "negative-number@16:13", ""),
        (
            "ratio first once",
            with_steel("Steel 3.67 11 3"),
            "mixed-layout@16:1",
            "goes names, ratio, R, W, but the table goes names, R, W, ratio",
        ),
        ("names last once", with_steel("11 3 3.67 Steel"), "mixed-layout@16:1", ""),
        ("name among numbers", with_steel("11 Steel 3 3.67"), "row-shape@16:1", ""),
        ("fraction without a bar", with_steel("Steel 11 3 11 3"), "row-shape@16:1", ""),
        ("one number", with_steel("Steel 3.67"), "row-shape@16:1", ""),
        ("five numbers", with_steel("Steel 11 3 11/3/1"), "row-shape@16:1", ""),
        ("three names", with_steel("Steel/Steel/Steel 11 3 3.67"), "row-shape@16:1", ""),
        ("two letters", with_steel("St 11 3 3.67"), "unknown-type@16:1", "`St`"),
        ("misspelt", with_steel("Steal 11 3 3.67"), "unknown-type@16:1", "`Steal`"),
        ("too long a name", with_steel("Steely 11 3 3.67"), "unknown-type@16:1", ""),
        ("a word in a row", with_steel("Steel None 11 3 3.67"), "unknown-type@16:7", ""),
        ("a word after a row", with_steel("Steel 11 3 3.67 ok"), "stray-text@16:17", "`ok`"),
        ("heading", format!("Type W\n{right}"), "stray-text@1:1", "`Type`"),
        ("count line", format!("{right}171\n"), "row-shape@172:1", "`171`"),
        ("colour codes", with_steel("\x1b Steel 11 3 3.67"), "stray-text@16:1", "\\u{1b}"),
        ("accented word", with_steel("Steel é 11 3 3.67"), "stray-text@16:7", ""),
        ("bad byte", with_steel("Steel \u{fffd} 11 3 3.67"), "stray-text@16:7", ""),
        ("decimal comma beside others", with_steel("Steel, 11, 3, 3,67"), "row-shape@16:1", ""),
        ("printed ten times", right.repeat(10), "duplicate-row@172:1 too-long@1022:15", ""),
        ("punctuation only", "[]\n".into(), "missing-row", "171 rows"),
        ("nothing", "\n".into(), "empty-output", ""),
    ];
    assert_faults("pokemon", "", false, &rows);
}

#[test]
fn strict_takes_only_the_statements_look() {
    let odd_rows = [
        "steel -> 11/3 = 3.66",
        "Ste -> 11/3 = 3.66",
        "Steel/Steel -> 11/3 = 3.66",
        " Steel -> 11/3 = 3.66",
        "Steel->11/3=3.66",
        "Steel -> 11.0/3 = 3.66",
        "Steel -> 11/03 = 3.66",
        "Steel -> 11 3 = 3.66",
        "Steel -> 11/3 = 11/3",
        "Steel -> 11/3 = 03.66",
        "Steel -> 11/3 = 3.66;",
        "\nSteel -> 11/3 = 3.66",
    ];
    let mut rows = odd_rows.map(|row| (row, with_steel(row), "strict-format@16:1", "")).to_vec();
    rows.push(("Fly", table(plain).replace("Flying", "Fly"), "", ""));
    rows.push(("no zero", table(plain).replace("= 0.25", "= .25"), "strict-format@171:1", ""));
    assert_faults("pokemon", "", true, &rows);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_table_in_any_style_is_right_exactly_while_it_is_in_order(
        letters in 3..9_usize,
        glue in select(&["", "/", " ", "', '"][..]),
        gap in select(&[" ", ", ", "|", "\t", "\n", ":"][..]),
        end in select(&["\n", " ", "), (", ";\n"][..]),
        decimals in 2..12_usize,
        (names_first, ratio_first, reversed) in any::<(bool, bool, bool)>(),
        (from, distance) in (0..168_usize, 0..4_usize),
    ) {
        let mut rows = ROWS.clone();
        rows.swap(from, from + distance);
        let write = |row: &Row| {
            let mut names: Vec<&str> = row.names.iter().map(|name| &name[..letters.min(name.len())]).collect();
            if reversed { names.reverse() }
            let mut fields = vec![row.r.to_string(), row.w.to_string()];
            fields.insert(if ratio_first { 0 } else { 2 }, format!("{:.decimals$}", row.ratio()));
            fields.insert(if names_first { 0 } else { 3 }, names.join(glue));
            fields.join(gap) + end
        };
        let judgement = judge("pokemon", "", &rows.iter().map(write).collect::<String>(), false);
        let is_tie = (rows[from].r, rows[from].w) == (ROWS[from].r, ROWS[from].w);
        prop_assert_eq!(judgement.is_accepted(), is_tie, "{:?}", judgement.faults);
        prop_assert!(judgement.faults.len() <= 2 && judgement.faults.iter().all(|fault| fault.rule == "order"));
    }
}
