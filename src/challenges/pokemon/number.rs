//! Whether a printed number is the right count or ratio.

use super::chart::Defence;
use super::tokens::Token;

/// A hair over 1e-6, so that a value exactly that far off is not lost to rounding.
const TOLERANCE: f64 = 1.000_001e-6;
const FEWEST_DECIMALS: i32 = 2;
/// Past this, whatever is rounded or cut rightly is within the tolerance too.
const MOST_DECIMALS: i32 = 6;

#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub token: &'a Token,
    pub digits: &'a str,
    before: &'a str,
}

impl<'a> Number<'a> {
    pub fn new(output: &'a str, token: &'a Token) -> Self {
        Self { token, digits: &output[token.span.clone()], before: &output[..token.span.start] }
    }

    /// A dash, or J's `_` or APL's `¯`, is a sign unless it follows a letter or digit, as in `Steel-11-3`.
    pub fn is_negative(self) -> bool {
        self.before
            .strip_suffix(['-', '−', '¯', '_'])
            .is_some_and(|rest| !rest.ends_with(|c: char| c.is_ascii_alphanumeric()))
    }

    fn value(self) -> f64 {
        self.digits.parse().or_else(|_| self.digits.replace(',', ".").parse()).unwrap_or(f64::NAN)
    }

    /// In `Steel.11` the dot may be punctuation.
    fn readings(self) -> impl Iterator<Item = Self> {
        let follows_name = self.before.ends_with(|c: char| c.is_ascii_alphabetic());
        let undotted = self.digits.strip_prefix('.').filter(|_| follows_name);
        std::iter::once(self).chain(undotted.map(|digits| Self { digits, ..self }))
    }

    pub fn is_count(self, count: usize) -> bool {
        self.readings().any(|reading| reading.value() == count as f64)
    }

    fn decimals_shown(self) -> i32 {
        let (mantissa, exponent) = self.digits.split_once(['e', 'E']).unwrap_or((self.digits, "0"));
        let decimals = mantissa.split_once(['.', ',']).map_or(0, |(_, fraction)| fraction.len());
        (decimals as i32).saturating_sub(exponent.parse().unwrap_or(0))
    }

    pub fn is_ratio(self, defence: Defence) -> bool {
        self.readings().any(|reading| reading.is_near(defence))
    }

    fn is_near(self, defence: Defence) -> bool {
        let value = self.value();
        let scale = 10_usize.pow(self.decimals_shown().clamp(FEWEST_DECIMALS, MOST_DECIMALS) as u32);
        let cut = defence.resistances * scale / defence.weaknesses;
        let rounded = (2 * defence.resistances * scale + defence.weaknesses) / (2 * defence.weaknesses);
        let equals = |scaled: usize| value == scaled as f64 / scale as f64;
        (value - defence.ratio()).abs() <= TOLERANCE || equals(cut) || equals(rounded)
    }

    /// Whether this over `denominator` is the ratio exactly.
    pub fn is_ratio_over(self, denominator: Self, defence: Defence) -> bool {
        let (top, bottom) = (self.value(), denominator.value());
        bottom > 0.0 && bottom.is_finite() && top * defence.weaknesses as f64 == bottom * defence.resistances as f64
    }

    /// Whether a fraction bar joins the two.
    pub fn stands_over(self, denominator: Self) -> bool {
        ["/", "//", "%", ":", "÷", "⁄"].contains(&denominator.before[self.token.span.end..].trim())
    }
}
