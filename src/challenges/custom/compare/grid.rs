//! Lists and grids of scalars: read from plain print, and laid out side by side.

use super::meaning::{self, is_scalar, members};
use super::{dialect, lines, number, words};
use crate::model::case::Comparison;
use crate::model::value::Value;
use crate::text;

/// Reads print that has no brackets in the shape of `wanted`, if that is a flat list or a grid.
/// A list is on one line or has one item on each, so that a grid is never taken for one.
pub fn read(printed: &[u8], wanted: &Value) -> Option<Value> {
    let items = members(wanted)?;
    if let Some(rows) = rows(items) {
        let row = |(index, line)| cells(words::split(line), rows[usize::min(index, rows.len() - 1)]);
        return Some(Value::List(lines::split(printed).enumerate().map(row).collect()));
    }
    let is_one_line = lines::split(printed).nth(1).is_none();
    let is_one_string = matches!(items, [item] if meaning::string(item).is_some());
    items.iter().all(is_scalar).then(|| match is_one_line && !is_one_string {
        true => cells(words::split(printed), items),
        false => cells(lines::split(printed), items),
    })
}

/// A cell is read as text where its model is text, so that `007` and `7` stay apart.
fn cells<'a>(printed: impl Iterator<Item = &'a [u8]>, models: &[Value]) -> Value {
    let cell = |(index, cell): (usize, &[u8])| {
        let model = models.get(index).or(models.last()).and_then(meaning::string);
        let literal = str::from_utf8(cell).ok().filter(|_| model != Some(cell)).and_then(dialect::scalar);
        literal
            .filter(|value| model.is_none() || meaning::string(value).is_some())
            .unwrap_or_else(|| Value::string(cell))
    };
    Value::List(printed.enumerate().map(cell).collect())
}

/// The list or grid that a bare answer stands for, if it is only numbers with single spaces between them.
/// Any other spacing may be a drawing, and so is text.
pub fn of_numbers(text: &[u8]) -> Option<Value> {
    let row = |line: &[u8]| line.split(|&byte| byte == b' ').map(number::read_canonical).collect::<Option<Box<_>>>();
    let rows: Vec<_> = lines::split(text).map(row).collect::<Option<_>>()?;
    rows.first()?;
    Some(Value::List(match rows.len() == 1 || rows.iter().all(|row| row.len() == 1) {
        true => rows.into_iter().flatten().collect(),
        false => rows.into_iter().map(Value::List).collect(),
    }))
}

fn rows(items: &[Value]) -> Option<Vec<&[Value]>> {
    items.first()?;
    items.iter().map(|row| row.items().filter(|cells| cells.iter().all(is_scalar))).collect()
}

pub fn comparison(found: &Value, wanted: &Value, tolerance: Option<f64>) -> Option<Comparison> {
    let (found, wanted) = (rows(found.items()?)?, rows(wanted.items()?)?);
    let differs = |y: usize, x: usize| {
        let [found, wanted] = [&found, &wanted].map(|rows| rows.get(y).and_then(|row| row.get(x)));
        found.zip(wanted).is_none_or(|(found, wanted)| meaning::difference(found, wanted, tolerance).is_some())
    };
    let draw = |rows: &[&[Value]]| {
        let cell = |y, x, cell: &Value| (text::excerpt(&cell.to_string(), 20), differs(y, x));
        (0..).zip(rows).map(|(y, row)| (0..).zip(*row).map(|(x, value)| cell(y, x, value)).collect()).collect()
    };
    Some(Comparison::Grids { found: draw(&found), wanted: draw(&wanted) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::literal::parse;

    #[test]
    fn print_takes_the_shape_of_the_answer() {
        let read = |text: &str, wanted| read(text.as_bytes(), &parse(wanted).unwrap()).map(|value| value.to_string());
        assert_eq!(read("1 2\n3 4\n", "[[0]]").unwrap(), "[[1, 2], [3, 4]]");
        assert_eq!(read("1 2\n3 4\n", "[0]").unwrap(), r#"["1 2", "3 4"]"#);
        assert_eq!(read("7 7", "['7', 7]").unwrap(), r#"["7", 7]"#);
        assert_eq!(read("1", "[[[1]]]"), None);
    }

    #[test]
    fn cells_that_differ_or_have_no_partner_are_marked() {
        let row = |cells: &[(&str, bool)]| vec![cells.iter().map(|&(cell, differs)| (cell.into(), differs)).collect()];
        let grids = Comparison::Grids {
            found: row(&[("true", false), ("2", true)]),
            wanted: row(&[("1", false), ("3", true), ("4", true)]),
        };
        assert_eq!(comparison(&parse("[(True, 2)]").unwrap(), &parse("[[1, 3, 4]]").unwrap(), None), Some(grids));
    }
}
