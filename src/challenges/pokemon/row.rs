//! Judges one row's names and numbers under a layout.

use super::chart::Combination;
use super::number::Number;
use super::tokens::{Kind, Token};
use crate::model::fault::{Fault, Place};
use crate::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub names_first: bool,
    pub ratio_first: bool,
}

impl Layout {
    pub fn all() -> impl Iterator<Item = Self> {
        [(true, false), (true, true), (false, false), (false, true)]
            .into_iter()
            .map(|(names_first, ratio_first)| Self { names_first, ratio_first })
    }

    fn describe(self) -> String {
        let numbers = if self.ratio_first { "ratio, R, W" } else { "R, W, ratio" };
        if self.names_first { format!("names, {numbers}") } else { format!("{numbers}, names") }
    }
}

pub struct Row<'a> {
    pub text: &'a str,
    pub place: Place,
    /// `None` if the names cannot be made out.
    pub combination: Option<Combination>,
    pub fault: Option<Fault>,
    /// Stray text or a misspelling in it is reported already.
    pub doubtful: bool,
    /// How many rows its numbers would fill, for rows that ran together.
    pub rows_worth: usize,
}

impl<'a> Row<'a> {
    /// `tokens` is not empty.
    pub fn read(output: &'a str, tokens: &[Token], layout: Layout) -> Self {
        let (first, last) = (&tokens[0], &tokens[tokens.len() - 1]);
        let text = &output[first.span.start..last.span.end];
        let on_one_line = first.place.line == last.place.line;
        let place = if on_one_line {
            first.place.wide(last.place.column + last.place.width - first.place.column)
        } else {
            first.place
        };
        let names: Vec<Kind> = tokens.iter().filter(|token| token.is_name()).map(|token| token.kind).collect();
        let combination = match names[..] {
            [Kind::Name(Some(only))] => Some(Combination::new(only, only)),
            [Kind::Name(Some(first)), Kind::Name(Some(second))] => Some(Combination::new(first, second)),
            _ => None,
        };
        let doubtful = tokens.iter().any(|token| token.doubtful || token.kind == Kind::Name(None));
        let rows_worth = ((tokens.len() - names.len()) / 3).max(1);
        let mut row = Self { text, place, combination, fault: None, doubtful, rows_worth };
        row.fault = row.check(output, tokens, layout).err().map(|fault| {
            match Layout::all().find(|&other| row.check(output, tokens, other).is_ok()) {
                Some(other) => {
                    let message = format!(
                        "this row goes {}, but the table goes {}: keep one layout",
                        other.describe(),
                        layout.describe()
                    );
                    Fault::new("mixed-layout", place, message)
                }
                None => fault,
            }
        });
        row
    }

    pub fn is_right(&self) -> bool {
        self.fault.is_none()
    }

    pub fn is_in_shape(&self) -> bool {
        self.fault.as_ref().is_none_or(|fault| fault.rule != "row-shape")
    }

    fn misshapen(&self) -> Fault {
        let message = format!("{} is not a row: one or two type names, and R, W and the ratio", text::quote(self.text));
        Fault::new("row-shape", self.place, message)
    }

    fn check(&self, output: &str, tokens: &[Token], layout: Layout) -> Result<(), Fault> {
        let combination = self.combination.ok_or_else(|| self.misshapen())?;
        let name_count = tokens.iter().filter(|token| token.is_name()).count();
        if !tokens[0].is_name() && !tokens[tokens.len() - 1].is_name() {
            let message = format!("in {}, the names must come before or after all the numbers", text::quote(self.text));
            return Err(Fault::new("row-shape", self.place, message));
        }
        let numbers = if layout.names_first { &tokens[name_count..] } else { &tokens[..tokens.len() - name_count] };
        if numbers.iter().any(Token::is_name) || !(2..=4).contains(&numbers.len()) {
            return Err(self.misshapen());
        }
        let numbers: Vec<Number> = numbers.iter().map(|token| Number::new(output, token)).collect();
        if let Some(number) = numbers.iter().find(|number| number.is_negative()) {
            let message =
                format!("the `-` before {} reads as a minus sign: put a space after it", text::quote(number.digits));
            return Err(Fault::new("negative-number", number.token.place, message));
        }

        let defence = combination.defence();
        let counts_at = if layout.ratio_first { numbers.len() - 2 } else { 0 };
        let (resistances, weaknesses) = (numbers[counts_at], numbers[counts_at + 1]);
        let ratio = if layout.ratio_first { &numbers[..counts_at] } else { &numbers[2..] };
        let ratio_is_right = match *ratio {
            [] => {
                let message = format!(
                    "{combination} has only two numbers: it needs R, W and the ratio, as in `{}`",
                    combination.row()
                );
                return Err(Fault::new("missing-ratio", self.place, message));
            }
            [decimal] => decimal.is_ratio(defence),
            [top, bottom] if top.stands_over(bottom) => top.is_ratio_over(bottom, defence),
            _ => return Err(self.misshapen()),
        };
        let wrong_count = [(resistances, defence.resistances), (weaknesses, defence.weaknesses)]
            .into_iter()
            .find(|&(number, count)| !number.is_count(count));
        if let Some((number, _)) = wrong_count {
            let is_swapped = resistances.is_count(defence.weaknesses) && weaknesses.is_count(defence.resistances);
            let hint = if is_swapped { "; R comes before W" } else { "" };
            let (found_r, found_w) = (text::excerpt(resistances.digits, 20), text::excerpt(weaknesses.digits, 20));
            let message = format!(
                "{combination} resists {} and is weak to {}: it is {defence}, not {found_r}/{found_w}{hint}",
                text::count(defence.resistances, "type"),
                defence.weaknesses
            );
            return Err(Fault::new("wrong-counts", number.token.place, message));
        }
        if !ratio_is_right {
            let found = text::quote(&output[ratio[0].token.span.start..ratio[ratio.len() - 1].token.span.end]);
            let message = format!(
                "{combination} {defence} has the ratio {}, not {found}: round or cut it to two decimals or more",
                defence.ratio_text()
            );
            return Err(Fault::new("wrong-ratio", ratio[0].token.place, message));
        }
        Ok(())
    }
}
