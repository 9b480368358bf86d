//! When two numbers count as the same, as values or within text.

use std::borrow::Cow;

use crate::model::literal;
use crate::model::value::Value;

/// Below this, every integer has a float of its own.
const EXACT_FLOATS: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// The nearest float to any kind of number.
pub fn approximate(value: &Value) -> Option<f64> {
    match value {
        Value::Bool(truth) => Some(u8::from(*truth).into()),
        Value::Int(number) => Some(*number as f64),
        Value::BigInt(digits) => digits.parse().ok(),
        Value::Float(number) => Some(*number),
        _ => None,
    }
}

/// What tells apart the numbers that share their nearest float.
pub fn large_digits(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::BigInt(digits) => Some(Cow::Borrowed(digits)),
        Value::Int(number) if (*number as f64).abs() >= EXACT_FLOATS => Some(number.to_string().into()),
        Value::Float(number) if number.abs() >= EXACT_FLOATS => Some(format!("{number:.0}").into()),
        _ => None,
    }
}

/// False unless both are numbers.
pub fn is_same(found: &Value, wanted: &Value, tolerance: Option<f64>) -> bool {
    let Some((a, b)) = approximate(found).zip(approximate(wanted)) else { return false };
    if a == b && large_digits(found) == large_digits(wanted) {
        return true;
    }
    match tolerance {
        None => a.is_nan() && b.is_nan(),
        // The epsilon is for rounding, by which 1.1 is more than 0.1 from 1.
        Some(most) => most > 0.0 && (a - b).is_finite() && (a - b).abs() <= (most + f64::EPSILON) * b.abs().max(1.0),
    }
}

/// Cuts text into runs that may be numbers or names, and the single bytes between them.
pub fn atoms(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let is_inside = |&index: &usize| match text[index..] {
            [b'.', b'0'..=b'9', ..] => true,
            [b'-' | b'+', b'0'..=b'9' | b'.', ..] => index == 0 || text[index - 1].eq_ignore_ascii_case(&b'e'),
            _ => text[index].is_ascii_alphanumeric(),
        };
        let length = (0..text.len()).take_while(is_inside).count().max(1);
        text.split_off(..length)
    })
}

pub fn read(atom: &[u8]) -> Option<Value> {
    atom.last().filter(|last| last.is_ascii_digit())?;
    literal::parse(str::from_utf8(atom).ok()?).ok()
}

/// A number with no padding that could be part of the answer, as that of `007` or `1.50` could.
pub fn read_canonical(word: &[u8]) -> Option<Value> {
    let number = read(word)?;
    let is_decimal = match word.strip_prefix(b"-").unwrap_or(word) {
        [b'0'..=b'9', .., b'1'..=b'9'] => word.iter().all(|byte| byte.is_ascii_digit() || b"-.".contains(byte)),
        _ => false,
    };
    (is_decimal || number.to_string().as_bytes() == word).then_some(number)
}

/// The offset in each text of the first thing that differs by more than the tolerance allows.
pub fn first_difference(found: &[u8], wanted: &[u8], tolerance: Option<f64>) -> Option<[usize; 2]> {
    let common = |a: &[u8], b: &[u8]| a.iter().zip(b).take_while(|(a, b)| a == b).count();
    if found == wanted {
        return None;
    }
    if tolerance.is_none() {
        return Some([common(found, wanted); 2]);
    }
    let mut offsets = [0, 0];
    for (a, b) in atoms(found).zip(atoms(wanted)) {
        if a != b && !read(a).zip(read(b)).is_some_and(|(a, b)| is_same(&a, &b, tolerance)) {
            return Some(offsets.map(|offset| offset + common(a, b)));
        }
        offsets = [offsets[0] + a.len(), offsets[1] + b.len()];
    }
    (offsets != [found.len(), wanted.len()]).then_some(offsets)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn same(found: &str, wanted: &str, tolerance: Option<f64>) -> bool {
        is_same(&literal::parse(found).unwrap(), &literal::parse(wanted).unwrap(), tolerance)
    }

    #[test]
    fn a_small_decimal_is_canonical_but_a_padded_number_is_not() {
        let words = ["0.00001", "-0.00001", "1.0", "1.50", "007", "1e3"];
        assert_eq!(
            words.map(|word| read_canonical(word.as_bytes()).is_some()),
            [true, true, true, false, false, false]
        );
    }

    #[test]
    fn integers_of_any_length_are_exact() {
        assert!(same("true", "1.0", None) && same("-0.0", "0", None) && same("1e20", "100000000000000000000", None));
        assert!(!same("9007199254740993", "9007199254740992.0", None));
        assert!(!same("9007199254740993", "9007199254740992", None));
        assert!(same("9007199254740992", "9007199254740992.0", None));
        assert!(!same("100000000000000000001", "100000000000000000000", Some(0.0)));
    }

    #[test]
    fn nan_is_only_itself() {
        assert!(same("nan", "nan", None) && !same("nan", "1", None) && !same("1", "nan", None));
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative() {
        assert!(same("1.1", "1", Some(0.1)) && same("0.05", "0", Some(0.1)) && same("1050", "1000", Some(0.1)));
        assert!(same("1.01e308", "1e308", Some(0.1)));
        for (found, wanted) in [("1.2", "1"), ("nan", "1"), ("nan", "nan"), ("1", "inf"), ("inf", "-inf")] {
            assert!(!same(found, wanted, Some(0.1)), "{found}");
        }
    }

    #[test]
    fn numbers_are_found_within_text() {
        assert_eq!(first_difference(b"x=(-1.001,2e-9).", b"x=(-1,0).", Some(0.01)), None);
        assert_eq!(first_difference(b"1.001 a1000", b"1 a1001", Some(0.01)), Some([10, 6]));
    }
}
