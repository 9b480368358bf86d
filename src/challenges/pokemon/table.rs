//! Reads a whole table in the layout that suits it best, and judges it.

use rustc_hash::FxHashMap;

use super::chart::Combination;
use super::row::{Layout, Row};
use super::tokens::{self, Token};
use super::{order, strict};
use crate::model::case::Comparison;
use crate::model::fault::{Fault, fold_repeats};
use crate::text;

const NAMED_MISSING_ROWS: usize = 3;
/// One bug breaks these in many rows.
const RECURRING_RULES: [&str; 9] = [
    "stray-text",
    "unknown-type",
    "row-shape",
    "missing-ratio",
    "negative-number",
    "duplicate-row",
    "mixed-layout",
    "wrong-counts",
    "wrong-ratio",
];

pub struct Table<'a> {
    output: &'a str,
    rows: Vec<Row<'a>>,
    stray: Vec<Fault>,
}

impl<'a> Table<'a> {
    pub fn read(output: &'a str) -> Self {
        let scanned = tokens::scan(output);
        let with_commas = tokens::with_decimal_commas(output, &scanned.tokens);
        let fit = |rows: &[Row]| {
            let tests: [fn(&Row) -> bool; 3] =
                [|row| row.is_right(), |row| row.is_in_shape(), |row| row.combination.is_some()];
            tests.map(|passes| rows.iter().filter(|row| passes(row)).count())
        };
        let mut best: Vec<Row> = Vec::new();
        let mut best_fit = None;
        'readings: for tokens in std::iter::once(&scanned.tokens).chain(&with_commas) {
            // Rows need not keep to lines, but lines stop a broken row from spoiling the next.
            for (layout, by_line) in Layout::all().flat_map(|layout| [(layout, true), (layout, false)]) {
                let same_row = |a: &Token, b: &Token| {
                    if by_line {
                        a.place.line == b.place.line
                    } else {
                        a.is_name() == layout.names_first || b.is_name() != layout.names_first
                    }
                };
                let rows: Vec<Row> = tokens.chunk_by(same_row).map(|row| Row::read(output, row, layout)).collect();
                if !rows.is_empty() && rows.iter().all(Row::is_right) {
                    best = rows;
                    break 'readings;
                }
                // Where most lines name a combination, other cuts could only fit by chance.
                let counts @ [.., named] = fit(&rows);
                let rank = Some((by_line && named * 4 > rows.len() * 3, counts));
                if rank > best_fit {
                    (best, best_fit) = (rows, rank);
                }
            }
        }
        Self { output, rows: best, stray: scanned.stray }
    }

    pub fn faults(&self, strict: bool) -> Vec<Fault> {
        let mut faults = self.stray.clone();
        let mut listed: FxHashMap<Combination, &Row> = FxHashMap::default();
        let mut ranked = Vec::new();
        let mut unreadable = 0;
        for row in &self.rows {
            if !row.doubtful {
                faults.extend(row.fault.clone());
            }
            let Some(combination) = row.combination.filter(|_| row.is_right() || !row.doubtful) else {
                unreadable += row.rows_worth;
                continue;
            };
            unreadable += row.rows_worth - 1;
            if let Some(first) = listed.get(&combination) {
                // With one name lost, a pair can read as the other name's own row.
                if first.doubtful || row.doubtful {
                    unreadable += 1;
                    continue;
                }
                let message = format!(
                    "{combination} is listed already, on line {}: each combination comes once, in either order",
                    first.place.line
                );
                faults.push(Fault::new("duplicate-row", row.place, message));
                continue;
            }
            listed.insert(combination, row);
            // A row with wrong numbers was probably sorted by them, which is no second fault.
            if row.is_right() {
                ranked.push((combination, row.place));
            }
        }
        faults.extend(order::faults(&ranked));
        faults.sort_by_key(|fault| fault.place);
        for rule in RECURRING_RULES {
            fold_repeats(&mut faults, rule);
        }

        // An unreadable row has a fault of its own, and is likely one of the missing.
        if listed.len() + unreadable < Combination::COUNT && (faults.is_empty() || !listed.is_empty()) {
            let missing: Vec<_> = Combination::ranked().into_iter().filter(|row| !listed.contains_key(row)).collect();
            let only_singles = listed.len() > 1 && listed.keys().all(|combination| combination.is_single());
            faults.insert(0, missing_fault(&missing, only_singles));
        }
        if strict && faults.is_empty() {
            faults.extend(strict::fault(self.output));
        }
        faults
    }

    /// The rows as read, beside the right table that keeps most of their order.
    pub fn comparison(&self) -> Option<Comparison> {
        let mut wanted = Combination::ranked();
        if self.rows.iter().filter(|row| row.is_right()).count() < wanted.len() / 2 {
            return None;
        }
        let position = |combination| self.rows.iter().position(|row| row.combination == Some(combination));
        wanted.sort_by_cached_key(|&combination| (combination.defence(), position(combination)));
        let as_read = |row: &Row| match row.combination {
            Some(combination) if row.is_right() => combination.row() + "\n",
            _ => text::excerpt(row.text, 80) + "\n",
        };
        Some(Comparison::Lines {
            found: self.rows.iter().map(as_read).collect(),
            wanted: wanted.into_iter().map(|combination| combination.row() + "\n").collect(),
            title: "the nearest right table, both in the statement's format",
        })
    }
}

fn missing_fault(missing: &[Combination], only_singles: bool) -> Fault {
    let named: Vec<String> =
        missing.iter().take(NAMED_MISSING_ROWS).map(|row| format!("{row} {}", row.defence())).collect();
    let mut message = format!(
        "the table lacks {} of {}: {}",
        text::count(missing.len(), "row"),
        Combination::COUNT,
        named.join(", ")
    );
    if missing.len() > named.len() {
        message += &format!(" and {} more", missing.len() - named.len());
    }
    if only_singles {
        message += ". The statement's example shows single types only, and is itself wrong twice: \
                    Psychic is 2/3, and Normal 1/1 comes last among the ratios of 1";
    }
    Fault::new("missing-row", None, message)
}
