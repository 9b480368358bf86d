//! Writes values as a language's literals.

use serde::Deserialize;

use crate::model::value::Value;

/// Templates for each kind of value. The defaults are JSON's, and a missing one falls back on `list`.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Literals {
    null: String,
    booleans: [String; 2],
    big: String,
    /// What needs a backslash in a string, besides a quote and a backslash.
    escaped: String,
    list: String,
    empty: Option<String>,
    /// Scalars of one type.
    vector: Option<String>,
    /// Vectors of one type and length.
    matrix: Option<String>,
    /// A matrix of one-character strings.
    characters: Option<String>,
    tuple: Option<String>,
    /// A tuple of one.
    single: Option<String>,
    set: Option<String>,
    map: String,
    pair: String,
}

impl Default for Literals {
    fn default() -> Self {
        Self {
            null: "null".into(),
            booleans: ["false".into(), "true".into()],
            big: "{digits}".into(),
            escaped: String::new(),
            list: "[{items}]".into(),
            empty: None,
            vector: None,
            matrix: None,
            characters: None,
            tuple: None,
            single: None,
            set: None,
            map: "{{items}}".into(),
            pair: "{key}: {value}".into(),
        }
    }
}

impl Literals {
    /// Gives nothing for a value that has no plain spelling, such as `nan` or binary data.
    pub fn write(&self, value: &Value) -> Option<String> {
        let (special, items) = match value {
            Value::Null => return Some(self.null.clone()),
            Value::Bool(truth) => return Some(self.booleans[usize::from(*truth)].clone()),
            Value::Int(number) => return Some(number.to_string()),
            Value::BigInt(digits) => return Some(fill(&self.big, &[("digits", digits)])),
            Value::Float(number) => return number.is_finite().then(|| value.to_string()),
            Value::Text(text) => return quoted(text, &self.escaped),
            Value::Bytes(_) => return None,
            Value::Map(pairs) => {
                let pair = |(key, item): &_| {
                    Some(fill(&self.pair, &[("key", &self.write(key)?), ("value", &self.write(item)?)]))
                };
                return Some(fill(&self.map, &[("items", &joined(pairs.iter().map(pair))?)]));
            }
            Value::List(items) => (None, items),
            Value::Tuple(items) => (self.single.as_ref().filter(|_| items.len() == 1).or(self.tuple.as_ref()), items),
            Value::Set(items) => (self.set.as_ref(), items),
        };
        let template = special.or_else(|| self.shaped(items)).unwrap_or(&self.list);
        Some(fill(template, &[("items", &joined(items.iter().map(|item| self.write(item)))?)]))
    }

    fn shaped(&self, items: &[Value]) -> Option<&String> {
        if items.is_empty() {
            return self.empty.as_ref();
        }
        if are_alike(items.iter()) {
            return self.vector.as_ref();
        }
        let rows: Vec<&[Value]> = items.iter().map(Value::items).collect::<Option<_>>()?;
        let is_tuple = |item| self.tuple.is_some() && matches!(item, &Value::Tuple(_));
        let cells = || rows.iter().copied().flatten();
        if items.iter().any(is_tuple) || rows.iter().any(|row| row.len() != rows[0].len()) || !are_alike(cells()) {
            return None;
        }
        let are_characters = cells().all(|cell| matches!(cell, Value::Text(text) if text.chars().count() == 1));
        self.characters.as_ref().filter(|_| are_characters).or(self.matrix.as_ref())
    }
}

/// Whether there are some, and they are all numbers, all strings or all truth values.
fn are_alike<'a>(values: impl Iterator<Item = &'a Value>) -> bool {
    let mut kinds = values.map(|value| match value {
        Value::Int(_) | Value::BigInt(_) | Value::Float(_) => Some("number"),
        Value::Text(_) => Some("string"),
        Value::Bool(_) => Some("truth"),
        _ => None,
    });
    kinds.next().flatten().is_some_and(|first| kinds.all(|kind| kind == Some(first)))
}

/// A string in double quotes, unless it holds a control character that languages spell differently.
pub fn quoted(text: &str, escaped: &str) -> Option<String> {
    let spell = |character: char| match character {
        '\n' | '\r' | '\t' | '"' | '\\' => Some(character.escape_default().to_string()),
        _ if escaped.contains(character) => Some(format!("\\{character}")),
        _ => (!character.is_control()).then(|| character.to_string()),
    };
    Some(format!("\"{}\"", text.chars().map(spell).collect::<Option<String>>()?))
}

pub fn joined(items: impl Iterator<Item = Option<String>>) -> Option<String> {
    Some(items.collect::<Option<Vec<_>>>()?.join(", "))
}

/// Replaces each `{field}` in one pass, so that a value is never taken for a template.
pub fn fill(template: &str, fields: &[(&str, &str)]) -> String {
    let mut parts = template.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match fields.iter().find_map(|(field, value)| Some([*value, part.strip_prefix(field)?.strip_prefix('}')?])) {
            Some(filled) => text.extend(filled),
            None => text.extend(["{", part]),
        }
    }
    text
}
