//! Pairs the items of two collections that have no order, by sorting both.

use std::borrow::Cow;

use super::number;
use crate::model::value::Value;

/// How far apart in sorted order two items may be and still be paired.
const REACH: usize = 64;

/// The position of an item that has no partner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stray {
    Extra(usize),
    Missing(usize),
}

/// Sorts values so that those which mean the same are together.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Key<'a> {
    Null,
    Number(i64, Option<Cow<'a, str>>),
    String(&'a [u8]),
    Items(Vec<Self>),
    Pairs(Vec<[Self; 2]>),
}

impl<'a> Key<'a> {
    /// `model` is an expected value. Where it has a set, a list stands for one.
    pub fn of(value: &'a Value, model: Option<&Value>) -> Self {
        match value {
            Value::Text(text) => Self::String(text.as_bytes()),
            Value::Bytes(bytes) => Self::String(bytes),
            Value::List(items) | Value::Tuple(items) | Value::Set(items) => {
                let model_at = |index: usize| match model? {
                    Value::Set(models) => models.first(),
                    model => model.items().and_then(|models| models.get(index).or(models.first())),
                };
                let mut keys: Vec<_> = (0..).zip(items).map(|(index, item)| Self::of(item, model_at(index))).collect();
                if matches!(value, Value::Set(_)) || matches!(model, Some(Value::Set(_))) {
                    keys.sort_unstable();
                }
                Self::Items(keys)
            }
            Value::Map(pairs) => {
                let mut keys: Vec<_> =
                    pairs.iter().map(|(key, item)| [key, item].map(|part| Self::of(part, None))).collect();
                keys.sort_unstable();
                Self::Pairs(keys)
            }
            _ => number::approximate(value)
                .map_or(Self::Null, |nearest| Self::Number(rank(nearest), number::large_digits(value))),
        }
    }

    /// A line or a word, whose numbers sort by size.
    pub fn of_text(text: &'a [u8]) -> Self {
        let key = |atom| match number::read(atom).as_ref().and_then(number::approximate) {
            Some(nearest) => Self::Number(rank(nearest), None),
            None => Self::String(atom),
        };
        Self::Items(number::atoms(text).map(key).collect())
    }
}

/// An integer that sorts as the float does, with one zero and one `nan`.
fn rank(number: f64) -> i64 {
    let size = number.abs().to_bits().cast_signed();
    match number {
        _ if number.is_nan() => i64::MAX,
        ..0.0 => -size,
        _ => size,
    }
}

/// Each key with its position, in order.
pub fn sorted<K: Ord>(keys: impl IntoIterator<Item = K>) -> Vec<(K, usize)> {
    let mut sorted: Vec<_> = keys.into_iter().zip(0..).collect();
    sorted.sort_unstable();
    sorted
}

/// `is_same` takes a position on each side. Items that are only nearly equal may sort apart, and so may
/// a set and a list that stands for it. Then a partner is sought further on.
pub fn first_stray<K: Ord>(
    found: impl IntoIterator<Item = K>,
    wanted: impl IntoIterator<Item = K>,
    may_sort_apart: bool,
    mut is_same: impl FnMut(usize, usize) -> bool,
) -> Option<Stray> {
    let reach = if may_sort_apart { REACH } else { 1 };
    let mut found = sorted(found);
    let mut left = &mut found[..];
    for (key, position) in sorted(wanted) {
        let Some(partner) = left.iter().take(reach).position(|(_, candidate)| is_same(*candidate, position)) else {
            let extra = left.first().filter(|(first, _)| *first < key);
            return Some(extra.map_or(Stray::Missing(position), |(_, position)| Stray::Extra(*position)));
        };
        left[..=partner].rotate_right(1);
        left = &mut left[1..];
    }
    left.first().map(|(_, position)| Stray::Extra(*position))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_need_partners_too() {
        let stray = |found: &[u8], wanted: &[u8]| first_stray(found, wanted, false, |a, b| found[a] == wanted[b]);
        assert_eq!(stray(b"aba", b"baa"), None);
        assert_eq!(stray(b"baa", b"ab"), Some(Stray::Extra(2)));
        assert_eq!(stray(b"ab", b"baa"), Some(Stray::Missing(2)));
    }

    #[test]
    fn numbers_in_text_sort_by_size() {
        assert!(["-10", "-2.5", "0", "9.9", "10"].map(|text| Key::of_text(text.as_bytes())).is_sorted());
    }

    #[test]
    fn every_nan_sorts_alike() {
        assert_eq!(rank(f64::NAN), rank(f64::from_bits(f64::NAN.to_bits() + 1)));
    }
}
