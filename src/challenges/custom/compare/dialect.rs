//! Reads print that is no literal, but is some language's ordinary way to show a value.

use std::iter::Peekable;

use super::meaning;
use crate::model::literal::{self, Parser};
use crate::model::value::{DEEPEST, Value};

const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('⟨', '⟩')];
const EMPTY_IN_R: [&str; 5] = ["integer(0)", "numeric(0)", "character(0)", "logical(0)", "list()"];

/// Print whose meaning still depends on what was wanted.
enum Shown<'a> {
    /// A number or a string, as Raku puts no quotes round either.
    Word(&'a str),
    Quoted(Value),
    List(Vec<Self>),
    /// R shows a scalar as a vector of one item.
    Vector(Vec<Self>),
}

pub fn read(printed: &[u8], wanted: &Value) -> Option<Value> {
    let text = str::from_utf8(printed).ok()?.trim();
    let is_text = meaning::string(wanted).is_some();
    let shown = in_r(text).or_else(|| {
        let mut rest = text;
        // A lone word may be a list of one, which is for the reader of plain print to say.
        let is_whole = |shown: &Shown| matches!(shown, Shown::List(_)) || meaning::is_scalar(wanted) && !is_text;
        item(&mut rest, 0).filter(is_whole).filter(|_| rest.is_empty())
    })?;
    Some(shown.into_value(Some(wanted)))
        .filter(|value| meaning::string(value).is_some() == is_text || !meaning::is_scalar(wanted))
}

/// A literal, one of R's constants, or a number with the minus sign of J or APL.
pub fn scalar(word: &str) -> Option<Value> {
    literal::parse(word).ok().or_else(|| match word.trim() {
        "TRUE" => Some(Value::Bool(true)),
        "FALSE" => Some(Value::Bool(false)),
        "NULL" | "NA" => Some(Value::Null),
        word if word.ends_with(|c: char| c.is_ascii_digit()) => literal::parse(&word.replace(['_', '¯'], "-")).ok(),
        _ => None,
    })
}

impl Shown<'_> {
    fn into_value(self, model: Option<&Value>) -> Value {
        match self {
            Self::Word(word) => {
                let is_text = model.and_then(meaning::string).is_some();
                scalar(word).filter(|_| !is_text).unwrap_or_else(|| Value::Text(word.into()))
            }
            Self::Quoted(value) => value,
            Self::Vector(mut items) if items.len() == 1 && model.is_none_or(meaning::is_scalar) => {
                items.remove(0).into_value(model)
            }
            Self::List(items) | Self::Vector(items) => {
                let models = model.and_then(meaning::members).unwrap_or_default();
                let value = |(index, item): (usize, Self)| item.into_value(models.get(index).or(models.last()));
                Value::List(items.into_iter().enumerate().map(value).collect())
            }
        }
    }
}

/// Takes one item off the start of `rest`. Spaces part the items of a list, or bars in Vyxal.
fn item<'a>(rest: &mut &'a str, depth: usize) -> Option<Shown<'a>> {
    if let Some((open, close)) = BRACKETS.into_iter().find(|(open, _)| rest.starts_with(*open)) {
        *rest = rest[open.len_utf8()..].trim_start();
        let mut items = Vec::new();
        while !rest.starts_with(close) {
            (depth < DEEPEST).then_some(())?;
            items.push(item(rest, depth + 1)?);
            let length = rest.len();
            *rest = rest.trim_start();
            *rest = rest.strip_prefix('|').filter(|_| open == '⟨').unwrap_or(rest).trim_start();
            (rest.len() < length || rest.starts_with(close)).then_some(())?;
        }
        *rest = &rest[close.len_utf8()..];
        return Some(Shown::List(items));
    }
    let (shown, length) = if rest.starts_with(['"', '\'']) {
        let mut parser = Parser::new(rest);
        (Shown::Quoted(parser.value().ok()?), parser.offset())
    } else if let Some(quoted) = rest.strip_prefix('`') {
        let (text, _) = quoted.split_once('`')?;
        (Shown::Quoted(Value::Text(text.into())), text.len() + 2)
    } else {
        let word = rest.split(|c: char| c.is_whitespace() || "[]()⟨⟩|,".contains(c)).next()?;
        (Shown::Word(word), word.len())
    };
    *rest = &rest[length..];
    (length > 0).then_some(shown)
}

/// What R prints for one value, or for several in turn.
fn in_r(text: &str) -> Option<Shown<'_>> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let mut values = Vec::new();
    while lines.peek().is_some() {
        values.push(value_in_r(&mut lines, "", 0)?);
    }
    if values.len() > 1 { Some(Shown::List(values)) } else { values.pop() }
}

/// `path` is the heading of the list's item that is being read, such as `[[2]][[1]]`.
fn value_in_r<'a>(lines: &mut Peekable<impl Iterator<Item = &'a str>>, path: &str, depth: usize) -> Option<Shown<'a>> {
    let mut items = Vec::new();
    while let Some(heading) = lines.next_if_eq(&&*format!("{path}[[{}]]", items.len() + 1)) {
        (depth < DEEPEST).then_some(())?;
        items.push(value_in_r(lines, heading, depth + 1)?);
    }
    if !items.is_empty() || lines.next_if(|line| EMPTY_IN_R.contains(line)).is_some() {
        return Some(Shown::List(items));
    }
    if lines.peek()?.starts_with("[,1]") {
        return matrix_in_r(lines);
    }
    // Each line starts with the index of its first item, so a line that was lost is noticed.
    while let Some(rest) = labelled(lines, &format!("[{}] ", items.len() + 1)) {
        items.extend(cells(rest)?);
    }
    (!items.is_empty()).then_some(Shown::Vector(items))
}

/// A wide matrix comes in blocks of columns.
fn matrix_in_r<'a>(lines: &mut Peekable<impl Iterator<Item = &'a str>>) -> Option<Shown<'a>> {
    let mut rows: Vec<Vec<Shown>> = Vec::new();
    while labelled(lines, &format!("[,{}]", rows.first().map_or(0, Vec::len) + 1)).is_some() {
        let mut index = 0;
        while let Some(rest) = labelled(lines, &format!("[{},] ", index + 1)) {
            rows.resize_with(rows.len().max(index + 1), Vec::new);
            rows[index].extend(cells(rest)?);
            index += 1;
        }
    }
    (!rows.is_empty()).then(|| Shown::List(rows.into_iter().map(Shown::List).collect()))
}

/// Takes the next line if it starts with `label`, and gives the rest of it.
fn labelled<'a>(lines: &mut Peekable<impl Iterator<Item = &'a str>>, label: &str) -> Option<&'a str> {
    lines.next_if(|line| line.starts_with(label)).map(|line| line[label.len()..].trim_start())
}

fn cells(mut line: &str) -> Option<Vec<Shown<'_>>> {
    let mut cells = Vec::new();
    while !line.is_empty() {
        cells.push(item(&mut line, 0).filter(|cell| !matches!(cell, Shown::List(_)))?);
        line = if line.is_empty() { line } else { line.strip_prefix(' ')?.trim_start() };
    }
    Some(cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rs_constants_and_signed_numbers_are_further_scalars() {
        let wanted = [Some(Value::Bool(false)), Some(Value::Null), Some(Value::Null), Some(Value::Int(-1)), None];
        assert_eq!(["FALSE", "NULL", "NA", "_1", "_inf"].map(scalar), wanted);
    }

    #[test]
    fn a_lists_items_are_set_apart_and_none_is_empty() {
        let list = Value::List([].into());
        assert_eq!(["('a''b')", "(, )"].map(|printed| read(printed.as_bytes(), &list)), [None, None]);
        assert_eq!(read(b"", &Value::Int(0)), None);
    }

    #[test]
    fn a_list_is_not_read_where_text_is_wanted_nor_a_word_as_a_list() {
        assert_eq!(read(b"(a b)", &Value::Text("(a b)".into())), None);
        assert_eq!(read(b"[1] \"1\"", &Value::Int(1)), None);
        assert_eq!(read(b"[1] \"a\"", &Value::List([].into())), Some(Value::List([Value::Text("a".into())].into())));
    }

    #[test]
    fn nesting_stops_at_the_limit() {
        let brackets = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
        let headings = |depth| (1..=depth).map(|level| "[[1]]".repeat(level) + "\n").collect::<String>() + "[1] 1";
        for nested in [&brackets as &dyn Fn(usize) -> String, &headings] {
            let is_read = |depth| read(nested(depth).as_bytes(), &Value::List([].into())).is_some();
            assert!(is_read(DEEPEST) && !is_read(DEEPEST + 1));
        }
    }
}
