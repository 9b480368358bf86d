//! The three judges, through the library. `PROPTEST_CASES` lengthens the property tests.

mod falcon;
mod inputs;
mod junk;
mod pokemon;
mod tangram;

use golfcheck::Judgement;
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, unless `PROPTEST_RNG_SEED` asks for others.
fn seeded() -> Config {
    let config = Config { failure_persistence: None, ..Config::default() };
    match config.rng_seed {
        RngSeed::Random => Config { rng_seed: RngSeed::Fixed(1), ..config },
        RngSeed::Fixed(_) => config,
    }
}

fn judge(challenge: &str, input: &str, output: &str, strict: bool) -> Judgement {
    golfcheck::check(challenge, input.as_bytes(), output.as_bytes(), strict).expect("the input is valid")
}

/// Each fault as `rule@line:column`, or as its rule alone if it has no place.
fn faults(judgement: &Judgement) -> String {
    let name = |fault: &golfcheck::Fault| match fault.place {
        Some(place) => format!("{}@{}:{}", fault.rule, place.line, place.column),
        None => fault.rule.into(),
    };
    judgement.faults.iter().map(name).collect::<Vec<_>>().join(" ")
}

/// Checks a table of named outputs, and lists every row that differs.
/// A row holds the name, the output, its faults, and a phrase of the first fault's message.
#[track_caller]
fn assert_faults(challenge: &str, input: &str, strict: bool, rows: &[(&str, String, &str, &str)]) {
    let mut differences = Vec::new();
    for (name, output, wanted, phrase) in rows {
        let judgement = judge(challenge, input, output, strict);
        let message = judgement.faults.first().map_or("", |fault| &fault.message);
        if faults(&judgement) != *wanted || !message.contains(phrase) {
            differences.push(format!("{name}: `{}`, {message}", faults(&judgement)));
        }
    }
    assert!(differences.is_empty(), "\n{}", differences.join("\n"));
}

/// `text` with each `(line, column, character)` set, counted from 1.
fn with_cells(text: &str, changes: &[(usize, usize, char)]) -> String {
    let mut rows: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
    for &(line, column, c) in changes {
        rows[line - 1][column - 1] = c;
    }
    rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
}

fn with_swapped(text: &str, one: char, other: char) -> String {
    let swap = |c| {
        if c == one {
            other
        } else if c == other {
            one
        } else {
            c
        }
    };
    text.chars().map(swap).collect()
}

fn with_lines(text: &str, change: impl FnOnce(&mut Vec<String>)) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    change(&mut lines);
    lines.join("\n") + "\n"
}

/// The same text as editors and shells save it.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{windows}").encode_utf16().flat_map(bytes).collect();
    vec![
        windows.clone().into(),
        format!("\u{feff}{text}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        text.replace('\n', "  \n").into(),
        format!("{text}\n \n\r\n").into(),
        text.trim_end().into(),
        text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").into(),
    ]
}
