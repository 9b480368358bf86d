//! The header and footer that make a function run on Try It Online or Attempt This Online.

use std::collections::HashMap;

use serde::Deserialize;

use super::literal::{Literals, fill};
use super::outline::{default_name, outline, pattern};
use super::{c, rust};
use crate::model::value::Value;

/// A function, and the one call that its link makes.
pub struct Sample<'a> {
    pub code: &'a [u8],
    pub name: Option<&'a str>,
    pub signature: Option<&'a str>,
    pub arguments: &'a [Value],
    pub wants_argument: bool,
}

pub fn write(language: &str, sample: &Sample) -> Option<(String, String)> {
    match language {
        "c" => c::wrapper(sample),
        "rust" => rust::wrapper(sample),
        "javascript" if sample.signature == Some("bigint") => {
            let arguments: Vec<Value> = sample.arguments.iter().map(with_big_integers).collect();
            syntaxes().get(language)?.wrapper(&Sample { arguments: &arguments, ..*sample })
        }
        _ => syntaxes().get(language)?.wrapper(sample),
    }
}

/// Only for spelling, as a small integer is otherwise never a `BigInt`.
fn with_big_integers(value: &Value) -> Value {
    let each = |items: &[Value]| items.iter().map(with_big_integers).collect();
    match value {
        Value::Int(number) => Value::BigInt(number.to_string().into()),
        Value::List(items) | Value::Tuple(items) => Value::List(each(items)),
        Value::Set(items) => Value::Set(each(items)),
        // An object's key cannot be written as a `BigInt`.
        Value::Map(pairs) => {
            Value::Map(pairs.iter().map(|(key, item)| (key.clone(), with_big_integers(item))).collect())
        }
        other => other.clone(),
    }
}

fn syntaxes() -> HashMap<String, Syntax> {
    toml::from_str(include_str!("drivers.toml")).expect("the built-in table is valid")
}

/// One language's entry in drivers.toml.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Syntax {
    /// The patterns that make the outline.
    comment: String,
    string: String,
    /// A pattern for the outline, whose group is the start of an anonymous function that is a statement.
    anonymous: String,
    /// A pattern for the outline of code that no header and footer can make run.
    unwrappable: Option<String>,
    /// The line that names an anonymous function, which is then called in the first of the `named` ways.
    #[serde(default = "defaults::naming")]
    naming: String,
    named: Vec<Named>,
    /// A pattern for a function that takes its arguments one at a time.
    curried: String,
    /// A pattern for code that prints its answer, and so is only `called`.
    prints: String,
    tags: Option<Tags>,
    /// What ends a statement.
    #[serde(default)]
    end: String,
    #[serde(default = "defaults::called")]
    called: String,
    /// `returned` and `changed` leave the answer where `show` prints it from.
    #[serde(default = "defaults::returned")]
    returned: String,
    #[serde(default = "defaults::changed")]
    changed: String,
    /// Where `changed` keeps the first argument.
    #[serde(default = "defaults::variable")]
    variable: String,
    show: String,
    literals: Literals,
}

/// One way to define a function, and to call it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    /// A pattern for the outline, whose one matching group is the name.
    pattern: String,
    #[serde(default = "defaults::callee")]
    callee: String,
    #[serde(default = "defaults::call")]
    call: String,
}

/// PHP's `<?php`, and patterns for code that brings its own and for code that ends it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tags {
    open: String,
    opened: String,
    closed: String,
}

mod defaults {
    macro_rules! defaults {
        ($($field:ident = $text:literal;)*) => {$(
            pub fn $field() -> String {
                $text.into()
            }
        )*};
    }

    defaults! {
        naming = "{name}=";
        callee = "{name}";
        call = "({arguments})";
        called = "{call}";
        returned = "result = {call}";
        changed = "result = {first}\n{call}";
        variable = "result";
    }
}

struct Function<'a> {
    name: String,
    form: &'a Named,
    /// Where its definition begins in the code.
    start: usize,
    is_anonymous: bool,
}

impl Syntax {
    fn wrapper(&self, sample: &Sample) -> Option<(String, String)> {
        let code = sample.code;
        let top = outline(code, &self.comment, &self.string);
        if self.unwrappable.as_ref().is_some_and(|text| pattern(text).is_match(&top)) {
            return None;
        }
        let function = self.find(sample, &top)?;
        let definition = &code[function.start..top.trim_ascii_end().len().max(function.start)];
        let tag = |is_needed: &dyn Fn(&Tags) -> bool| self.tags.as_ref().filter(|tags| is_needed(tags));
        let opening = tag(&|tags| !pattern(&tags.opened).is_match(code)).map(|tags| tags.open.clone());
        let reopening = tag(&|tags| pattern(&tags.closed).is_match(code)).map(|tags| tags.open.clone());

        let (mut header, mut footer) = (Vec::from_iter(opening), vec![reopening.unwrap_or_else(|| self.end.clone())]);
        let naming = fill(&self.naming, &[("name", &function.name)]);
        if function.is_anonymous && function.start == 0 {
            header.push(naming);
        } else if function.is_anonymous {
            // A header cannot reach past the helpers, so the footer says the function again.
            footer.extend([naming, format!("{}{}", str::from_utf8(definition).ok()?, self.end)]);
        }
        footer.push(self.calling(sample, &function, pattern(&self.curried).is_match(definition))?);
        Some((header.join("\n"), footer.join("\n").trim_start().into()))
    }

    fn find(&self, sample: &Sample, top: &[u8]) -> Option<Function<'_>> {
        let code = sample.code;
        let mut defined = Vec::new();
        for form in &self.named {
            let pattern = pattern(&form.pattern);
            let names = pattern.captures_iter(top).filter_map(|found| found.iter().skip(1).flatten().next());
            defined.extend(names.map(|name| (&code[name.range()], form, name.start())));
        }
        let anonymous = pattern(&self.anonymous).captures(top).and_then(|found| Some(found.get(1)?.start()));
        // With nothing defined, the whole code is an expression, such as the name of a builtin.
        let anonymous = anonymous.or(defined.is_empty().then_some(0)).filter(|_| sample.name.is_none());
        if let Some(start) = anonymous {
            let name = ('f'..='z').find(|letter| !pattern(&format!(r"\b{letter}\b")).is_match(code))?.into();
            return Some(Function { name, form: self.named.first()?, start, is_anonymous: true });
        }
        let names: Vec<&[u8]> = defined.iter().map(|(name, ..)| *name).collect();
        let name = sample.name.map(str::as_bytes).or_else(|| default_name(&names)).unwrap_or(b"f");
        let found = defined.iter().find(|(defined, ..)| *defined == name);
        let (form, start) = found.map_or((self.named.first()?, 0), |&(_, form, start)| (form, start));
        Some(Function { name: str::from_utf8(name).ok()?.into(), form, start, is_anonymous: false })
    }

    fn calling(&self, sample: &Sample, function: &Function, is_curried: bool) -> Option<String> {
        let mut arguments: Vec<String> =
            sample.arguments.iter().map(|value| self.literals.write(value)).collect::<Option<_>>()?;
        let first = match sample.wants_argument {
            true => std::mem::replace(arguments.first_mut()?, self.variable.clone()),
            false => String::new(),
        };
        if !is_curried || arguments.is_empty() {
            arguments = vec![arguments.join(", ")];
        }
        let mut call = fill(&function.form.callee, &[("name", &function.name)]);
        call.extend(arguments.iter().map(|given| fill(&function.form.call, &[("arguments", given)])));

        if !sample.wants_argument && pattern(&self.prints).is_match(sample.code) {
            return Some(fill(&self.called, &[("call", &call)]) + &self.end);
        }
        let template = if sample.wants_argument { &self.changed } else { &self.returned };
        Some(format!("{}\n{}", fill(template, &[("call", &call), ("first", &first)]), self.show))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample<'a>(code: &'a str, arguments: &'a [Value]) -> Sample<'a> {
        Sample { code: code.as_bytes(), name: None, signature: None, arguments, wants_argument: false }
    }

    #[test]
    fn every_pattern_compiles() {
        for (language, syntax) in syntaxes() {
            assert!(syntax.wrapper(&sample("a.b", &[Value::Int(1)])).is_some(), "{language}");
        }
    }

    #[test]
    fn a_header_names_an_anonymous_function() {
        let arguments = [Value::Text("{call}".into()), Value::Null];
        let (header, footer) = write("javascript", &sample("a=>b=>print(f)", &arguments)).unwrap();
        assert_eq!((&*header, &*footer), ("g=", r#"g("{call}")(null)"#));
    }
}
