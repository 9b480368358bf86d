//! The type chart, and the 171 combinations that it ranks.

use std::cmp::Ordering;
use std::fmt;

/// Each defending type, with its doubled multiplier against each attacking type in the same order.
const CHART: [(&str, &[u8; 18]); 18] = [
    ("Normal", b"222222422222202222"),
    ("Fire", b"214211224221422211"),
    ("Water", b"211441222222222212"),
    ("Electric", b"222122224122222212"),
    ("Grass", b"241114241424222222"),
    ("Ice", b"242221422222422242"),
    ("Fighting", b"222222222441122124"),
    ("Poison", b"222212114241222221"),
    ("Ground", b"224044212222122222"),
    ("Flying", b"222414120221422222"),
    ("Psychic", b"222222122214242422"),
    ("Bug", b"242212121422422222"),
    ("Rock", b"114242414122222242"),
    ("Ghost", b"022222012221242422"),
    ("Dragon", b"211114222222224224"),
    ("Dark", b"222222422204212124"),
    ("Steel", b"142211404111121211"),
    ("Fairy", b"222222142221220142"),
];

/// The product of two doubled multipliers that means 1x.
const NEUTRAL: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type(usize);

impl Type {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CHART.len()).map(Self)
    }

    pub fn name(self) -> &'static str {
        CHART[self.0].0
    }

    pub fn starts_with(self, prefix: &str) -> bool {
        self.name().get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    }

    /// The type that a word names, in full or cut to three letters or more.
    pub fn named(word: &str) -> Option<Self> {
        Self::all().find(|kind| word.len() >= 3 && kind.starts_with(word))
    }

    fn doubled_multiplier(self, attack: Self) -> u8 {
        CHART[self.0].1[attack.0] - b'0'
    }
}

/// One or two types, in no order. A single type is held twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Combination(Type, Type);

impl Combination {
    pub const COUNT: usize = 171;

    pub fn new(first: Type, second: Type) -> Self {
        Self(first.min(second), first.max(second))
    }

    /// All of them, best first.
    pub fn ranked() -> Vec<Self> {
        let pairs = Type::all().flat_map(|first| Type::all().skip(first.0).map(move |second| Self(first, second)));
        let mut all: Vec<Self> = pairs.collect();
        all.sort_by_cached_key(|combination| combination.defence());
        all
    }

    pub fn is_single(self) -> bool {
        self.0 == self.1
    }

    pub fn defence(self) -> Defence {
        let multiplier = |attack| {
            let second = if self.is_single() { 2 } else { self.1.doubled_multiplier(attack) };
            self.0.doubled_multiplier(attack) * second
        };
        Defence {
            resistances: Type::all().filter(|&attack| multiplier(attack) < NEUTRAL).count(),
            weaknesses: Type::all().filter(|&attack| multiplier(attack) > NEUTRAL).count(),
        }
    }

    /// The row as the statement writes it.
    pub fn row(self) -> String {
        let defence = self.defence();
        format!("{self} -> {defence} = {}", defence.ratio_text())
    }
}

impl fmt::Display for Combination {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.is_single() { out.write_str(self.0.name()) } else { write!(out, "{}/{}", self.0.name(), self.1.name()) }
    }
}

/// R and W. The lesser of two comes first in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Defence {
    pub resistances: usize,
    pub weaknesses: usize,
}

impl Defence {
    pub fn ratio(self) -> f64 {
        self.resistances as f64 / self.weaknesses as f64
    }

    pub fn ratio_text(self) -> String {
        format!("{:.3}", self.ratio()).trim_end_matches('0').trim_end_matches('.').into()
    }

    /// Compares ratios exactly, the higher first.
    pub fn cmp_ratio(self, other: Self) -> Ordering {
        (other.resistances * self.weaknesses).cmp(&(self.resistances * other.weaknesses))
    }
}

impl Ord for Defence {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cmp_ratio(*other).then(other.resistances.cmp(&self.resistances))
    }
}

impl PartialOrd for Defence {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Defence {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.resistances, self.weaknesses)
    }
}
