//! Finds where two values first differ in meaning.

use super::number;
use super::pairing::{self, Key, Stray};
use super::words::Contrast;
use crate::model::value::Value;
use crate::text;

/// It is put into words only on demand, as a search for a partner discards many.
pub struct Difference<'a> {
    /// From the inside out.
    path: Vec<Step<'a>>,
    kind: Kind<'a>,
}

enum Step<'a> {
    Index(usize),
    Key(&'a Value),
}

enum Kind<'a> {
    Unlike { found: &'a Value, wanted: &'a Value },
    Length { found: usize, wanted: usize },
    Extra { noun: &'static str, item: &'a Value },
    Missing { noun: &'static str, item: &'a Value },
}

/// The items of a list, a tuple or a set.
pub fn members(value: &Value) -> Option<&[Value]> {
    if let Value::Set(items) = value { Some(items) } else { value.items() }
}

pub fn string(value: &Value) -> Option<&[u8]> {
    match value {
        Value::Text(text) => Some(text.as_bytes()),
        Value::Bytes(bytes) => Some(bytes),
        _ => None,
    }
}

pub fn is_scalar(value: &Value) -> bool {
    members(value).is_none() && !matches!(value, Value::Map(_))
}

pub fn difference<'a>(found: &'a Value, wanted: &'a Value, tolerance: Option<f64>) -> Option<Difference<'a>> {
    let is_same = match (found, wanted) {
        (Value::List(found) | Value::Tuple(found), Value::List(wanted) | Value::Tuple(wanted)) => {
            return in_order(found, wanted, tolerance);
        }
        (Value::List(found) | Value::Tuple(found) | Value::Set(found), Value::Set(wanted)) => {
            return in_any_order(found, wanted, tolerance);
        }
        (Value::Map(found), Value::Map(wanted)) => return by_key(found, wanted, tolerance),
        (Value::Null, Value::Null) => true,
        (Value::Text(_) | Value::Bytes(_), _) => string(found) == string(wanted),
        _ => number::is_same(found, wanted, tolerance),
    };
    (!is_same).then(|| Kind::Unlike { found, wanted }.into())
}

fn in_order<'a>(found: &'a [Value], wanted: &'a [Value], tolerance: Option<f64>) -> Option<Difference<'a>> {
    for (index, pair) in found.iter().zip(wanted).enumerate() {
        // Grids of integers are the bulk of a contest, so they are spared the call.
        if !matches!(pair, (Value::Int(a), Value::Int(b)) if a == b)
            && let Some(difference) = difference(pair.0, pair.1, tolerance)
        {
            return Some(difference.within(Step::Index(index)));
        }
    }
    (found.len() != wanted.len()).then(|| Kind::Length { found: found.len(), wanted: wanted.len() }.into())
}

pub fn in_any_order<'a>(found: &'a [Value], wanted: &'a [Value], tolerance: Option<f64>) -> Option<Difference<'a>> {
    let has_sets = wanted.iter().any(|item| count_sets(item) > 0);
    // A list may stand for a set but not the reverse, so lists get their partners first.
    let key = |item| (Key::of(item, wanted.first()), if has_sets { count_sets(item) } else { 0 });
    let keys = |items: &'a [Value]| items.iter().map(key);
    let is_same = |a: usize, b: usize| difference(&found[a], &wanted[b], tolerance).is_none();
    let kind = match pairing::first_stray(keys(found), keys(wanted), has_sets || tolerance.is_some(), is_same)? {
        Stray::Extra(index) => Kind::Extra { noun: "item", item: &found[index] },
        Stray::Missing(index) => Kind::Missing { noun: "item", item: &wanted[index] },
    };
    Some(kind.into())
}

fn count_sets(value: &Value) -> usize {
    let inside = match value {
        Value::Map(pairs) => pairs.iter().map(|(_, item)| count_sets(item)).sum(),
        _ => members(value).map_or(0, |items| items.iter().map(count_sets).sum()),
    };
    inside + usize::from(matches!(value, Value::Set(_)))
}

fn by_key<'a>(
    found: &'a [(Value, Value)],
    wanted: &'a [(Value, Value)],
    tolerance: Option<f64>,
) -> Option<Difference<'a>> {
    let keys = |pairs: &'a [(Value, Value)]| pairs.iter().map(|(key, _)| Key::of(key, None));
    let mut partners = vec![0; wanted.len()];
    let is_same = |a: usize, b: usize| {
        partners[b] = a;
        difference(&found[a].0, &wanted[b].0, tolerance).is_none()
    };
    match pairing::first_stray(keys(found), keys(wanted), tolerance.is_some(), is_same) {
        Some(Stray::Extra(index)) => Some(Kind::Extra { noun: "key", item: &found[index].0 }.into()),
        Some(Stray::Missing(index)) => Some(Kind::Missing { noun: "key", item: &wanted[index].0 }.into()),
        None => wanted.iter().zip(partners).find_map(|((key, item), partner)| {
            Some(difference(&found[partner].1, item, tolerance)?.within(Step::Key(key)))
        }),
    }
}

impl<'a> From<Kind<'a>> for Difference<'a> {
    fn from(kind: Kind<'a>) -> Self {
        Self { path: Vec::new(), kind }
    }
}

impl<'a> Difference<'a> {
    fn within(mut self, step: Step<'a>) -> Self {
        self.path.push(step);
        self
    }

    pub fn message(&self) -> String {
        let what = match self.kind {
            Kind::Unlike { found, wanted } => unlike(found, wanted),
            Kind::Length { found, wanted } => format!("expected {}, but found {found}", text::count(wanted, "item")),
            Kind::Extra { noun, item } => format!("the {noun} {} is one too many", quote(item)),
            Kind::Missing { noun, item } => format!("the {noun} {} is missing", quote(item)),
        };
        let step = |step: &Step| match step {
            Step::Index(index) => format!("[{index}]"),
            Step::Key(key) => format!("[{key}]"),
        };
        let path: String = self.path.iter().rev().map(step).collect();
        if path.is_empty() { what } else { format!("at `{}`, {what}", text::excerpt(&path, 80)) }
    }
}

pub fn quote(value: &Value) -> String {
    text::quote(&value.to_string())
}

fn unlike(found: &Value, wanted: &Value) -> String {
    let remark = match (found, wanted) {
        (Value::Set(_), Value::List(_) | Value::Tuple(_)) => {
            return "expected a list, but found a set, which has no order".into();
        }
        (Value::Float(number), Value::Float(other)) if number.is_nan() && other.is_nan() => {
            ", which no tolerance accepts"
        }
        (Value::Text(_), _) if string(wanted).is_none() => ", which is a string",
        _ => "",
    };
    // Long strings and long integers may differ only after the part that is quoted.
    let [found, wanted] = [found, wanted].map(Value::to_string);
    let texts = [found.as_bytes(), wanted.as_bytes()];
    match number::first_difference(texts[0], texts[1], None) {
        Some(offsets) if offsets[0] >= 40 => Contrast::new(texts, offsets, ["nothing more"; 2]).message,
        _ => format!("expected {}, but found {}{remark}", text::quote(&wanted), text::quote(&found)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::literal::parse;

    #[test]
    fn a_difference_gives_its_path() {
        for (found, wanted, said) in [
            ("(True, 2.0, None)", "[1, 2, null]", "right"),
            ("[[4, 1], [2, 3]]", "{{3, 2}, {1, 4}}", "right"),
            ("{'b': 1, 'a': 2}", "{'a': 2, 'b': 1}", "right"),
            (r"b'\xff'", r"b'\xfe'", r#"expected `b"\xfe"`, but found `b"\xff"`"#),
            ("'a'", "'b'", r#"expected `"b"`, but found `"a"`"#),
            ("0.5", "nan", "expected `NaN`, but found `0.5`"),
            ("{'a': [1, 2]}", "{'a': [1, 3]}", r#"at `["a"][1]`, expected `3`, but found `2`"#),
            ("[[1]]", "[[1, 2]]", "at `[0]`, expected 2 items, but found 1"),
            ("{'a': 1}", "{'a': 1, 'b': 2}", r#"the key `"b"` is missing"#),
            ("[1, 1]", "{1}", "the item `1` is one too many"),
            ("{1, 2}", "[1, 2]", "expected a list, but found a set, which has no order"),
            ("'7'", "7", r#"expected `7`, but found `"7"`, which is a string"#),
        ] {
            let (found, wanted) = (parse(found).unwrap(), parse(wanted).unwrap());
            assert_eq!(difference(&found, &wanted, None).map_or("right".into(), |found| found.message()), said);
        }
    }

    #[test]
    fn nearly_equal_members_and_keys_are_paired() {
        for (found, wanted) in
            [("{(1.001, 3), (1, 5)}", "{(1, 3), (1, 5)}"), ("{(1.001, 3): 0, (1, 5): 1}", "{(1, 3): 0, (1, 5): 1}")]
        {
            assert!(difference(&parse(found).unwrap(), &parse(wanted).unwrap(), Some(0.01)).is_none(), "{found}");
        }
    }
}
