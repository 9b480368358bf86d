//! Finds the function in a Rust source and reads its signature, for a driver or a link to call it by.

use std::fmt;
use std::ops::Range;

use super::literal::joined;
use super::outline::{default_name, outline, pattern};
use super::wrapper::Sample;
use crate::error::{Result, refuse};
use crate::model::value::Value;

enum Function {
    /// A closure or a path, less any `let f=` before it. `statement` takes in that, and a `;` after it.
    Expression {
        expression: Range<usize>,
        statement: Range<usize>,
        is_last: bool,
    },
    Named(String),
}

fn find(code: &[u8], name: Option<&str>) -> Function {
    let strings =
        r###"\br##"(?s:.*?)"##|\br#"(?s:.*?)"#|\bb?r"[^"]*"|"(?s:\\.|[^"\\])*"|'(?:\\.[^']*|[^'\\][\x80-\xbf]*)'"###;
    let top = outline(code, r"//.*|/\*(?s:.*?)\*/", strings);
    let items = pattern(r"\b(?:fn\s+(\w+)|(?:let|const|static)\s+(\w+)\s*:\s*(?:fn|for)\b)");
    let defined: Vec<&[u8]> = items.captures_iter(&top).map(|found| found.extract::<1>().1[0]).collect();
    let defined: Vec<&[u8]> = defined.into_iter().filter(|name| *name != b"main").collect();

    let closures = pattern(r"(?:\A|[;}])\s*(?<statement>(?:(?:let\s+(?:mut\s+)?)?(?<name>\w+)\s*=\s*)?)(?:move\s*)?\|");
    let is_wanted = |found: &regex::bytes::Captures| {
        name.is_none_or(|name| found.name("name").is_some_and(|bound| bound.as_bytes() == name.as_bytes()))
    };
    let lead = match closures.captures_iter(&top).find(is_wanted).and_then(|found| found.name("statement")) {
        Some(lead) => lead.range(),
        None if name.is_none() && defined.is_empty() => 0..0,
        None => {
            let default = String::from_utf8_lossy(default_name(&defined).unwrap_or(b"f"));
            return Function::Named(name.unwrap_or(&default).into());
        }
    };
    let end = pattern(r";|\bfn\s+\w|\buse\s").find_at(&top, lead.end).map_or(top.len(), |found| found.start());
    let after = end + usize::from(top.get(end) == Some(&b';'));
    let is_last = top[after..].trim_ascii().is_empty();
    Function::Expression { expression: lead.end..end, statement: lead.start..after, is_last }
}

/// The code as the inside of a block whose value is the function.
pub fn block(code: &[u8], name: Option<&str>) -> Vec<u8> {
    match find(code, name) {
        Function::Named(name) => [code, b"\n;", name.as_bytes()].concat(),
        Function::Expression { expression, statement, is_last: true } => {
            [&code[..statement.start], &code[expression]].concat()
        }
        Function::Expression { expression, statement, is_last: false } => {
            [&code[..statement.start], &code[statement.end..], b"\n", &code[expression]].concat()
        }
    }
}

pub struct Signature<'a> {
    parameters: Vec<&'a str>,
    result: &'a str,
}

impl<'a> Signature<'a> {
    /// Parameters may be named, as in `fn f(s: &str)`.
    pub fn parse(text: &'a str) -> Result<Self> {
        let top = outline(text.as_bytes(), "//.*", r#"".*""#);
        let form = pattern(r"\A\s*fn\b\s*\w*\s*\(( *)\)\s*(?:->\s*(\S.*?))?\s*\z");
        let Some(found) = form.captures(&top) else {
            refuse!("the signature `{text}` is not a function's type, such as `fn(&str)->String`");
        };
        let written = |group| found.get(group).map(|part| &text[part.range()]);
        let name = pattern(r"\A(?:mut\s+)?\w+\s*:([^:])");
        let unnamed = |parameter: &'a str| {
            let start = name.captures(parameter.as_bytes()).and_then(|found| found.get(1));
            parameter[start.map_or(0, |found| found.start())..].trim()
        };
        let parameters = split_types(written(1).unwrap_or_default(), ',').into_iter().map(unnamed).collect();
        Ok(Self { parameters, result: written(2).unwrap_or("()") })
    }
}

impl fmt::Display for Signature<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "fn({}) -> {}", self.parameters.join(", "), self.result)
    }
}

/// Splits at each separator that is outside all brackets.
fn split_types(list: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |character| {
        depth += i32::from("<([".contains(character)) - i32::from(">)]".contains(character));
        character == separator && depth == 0
    };
    list.split(is_separator).map(str::trim).filter(|part| !part.is_empty()).collect()
}

pub fn wrapper(sample: &Sample) -> Option<(String, String)> {
    let signature = Signature::parse(sample.signature?).ok()?;
    if signature.parameters.len() != sample.arguments.len() {
        return None;
    }
    let typed = signature.parameters.iter().zip(sample.arguments);
    let mut arguments: Vec<String> = typed.map(|(kind, value)| literal(kind, value)).collect::<Option<_>>()?;

    let is_iterator = signature.result.starts_with("impl ");
    let kind = match is_iterator {
        // An inferred result can borrow only from a named lifetime, which only a constant has.
        true if arguments.iter().any(|text| pattern(r"\A&(?:mut|.*(?:vec!|\.to_|\{))").is_match(text.as_bytes())) => {
            return None;
        }
        true => format!("fn({}) -> _", signature.parameters.join(", ").replace('&', "&'static ")),
        false => signature.to_string(),
    };
    let (opening, closing) = match find(sample.code, sample.name) {
        Function::Named(name) => (String::new(), format!("let f: {kind} = {name};")),
        Function::Expression { expression, statement, .. } if expression.start != statement.start => return None,
        Function::Expression { expression, statement, is_last: true } if expression.end == statement.end => {
            (format!("let f: {kind} = {{"), "};".into())
        }
        Function::Expression { expression, .. } if expression.start == 0 => (format!("let f: {kind} ="), String::new()),
        Function::Expression { .. } => return None,
    };

    let call = |arguments: &[String]| format!("f({})", arguments.join(", "));
    let body = if sample.wants_argument {
        let first = std::mem::replace(arguments.first_mut()?, "result".into());
        format!(
            "let result: {} = {first};\n{};\nprintln!(\"{{result:?}}\");",
            signature.parameters[0],
            call(&arguments)
        )
    } else if signature.result == "()" {
        format!("{};", call(&arguments))
    } else {
        let format = if signature.result == "String" || signature.result.ends_with("str") { "{}" } else { "{:?}" };
        let collect = if is_iterator { ".collect::<Vec<_>>()" } else { "" };
        format!("println!(\"{format}\", {}{collect});", call(&arguments))
    };
    Some((format!("fn main() {{\n{opening}").trim_end().into(), format!("{closing}\n{body}\n}}").trim_start().into()))
}

/// Writes a value as an expression of the type `kind`.
fn literal(kind: &str, value: &Value) -> Option<String> {
    if let Some(target) = kind.strip_prefix('&') {
        let target = target.strip_prefix("'static").unwrap_or(target).trim();
        let (borrow, target) = target.strip_prefix("mut").map_or(("&", target), |target| ("&mut ", target.trim()));
        return match (target, borrow) {
            ("str", "&") => literal(target, value),
            ("[u8]", "&") if let Value::Text(text) = value => Some(byte_string(text)),
            ("str", _) => Some(format!("&mut {}", literal("String", value)?)),
            _ => Some(format!("{borrow}{}", literal(target, value)?)),
        };
    }
    let within = |open, close| kind.strip_prefix(open)?.strip_suffix(close);
    if let Some(kinds) = within("(", ")") {
        let typed = split_types(kinds, ',').into_iter().zip(value.items()?);
        let comma = if value.items()?.len() == 1 { "," } else { "" };
        return Some(format!("({}{comma})", joined(typed.map(|(kind, item)| literal(kind, item)))?));
    }
    if let Some(item) = within("Vec<", ">").or_else(|| within("[", "]")) {
        let (item, is_vector) = (*split_types(item, ';').first()?, kind.starts_with('V'));
        let items = match value {
            Value::Text(text) if item == "u8" => {
                let bytes = byte_string(text);
                return Some(if is_vector { format!("{bytes}.to_vec()") } else { format!("{{ *{bytes} }}") });
            }
            Value::Text(text) => joined(text.chars().map(|one| literal(item, &Value::Text(one.to_string().into()))))?,
            _ => joined(value.items()?.iter().map(|value| literal(item, value)))?,
        };
        return Some(format!("{}[{items}]", if is_vector { "vec!" } else { "" }));
    }
    Some(match (kind, value) {
        ("str", Value::Text(text)) => format!("{text:?}"),
        ("String", Value::Text(text)) => format!("{text:?}.to_string()"),
        ("char", Value::Text(text)) => format!("{:?}", text.chars().next()?),
        ("u8", Value::Text(text)) => format!("b'{}'", text.bytes().next()?.escape_ascii()),
        ("f32" | "f64", Value::Int(number)) => format!("{number}.0"),
        (_, Value::Null) => "None".into(),
        _ if let Some(inner) = within("Option<", ">") => format!("Some({})", literal(inner, value)?),
        (_, Value::Bool(_) | Value::Int(_) | Value::BigInt(_) | Value::Float(_)) => value.to_string(),
        _ => return None,
    })
}

fn byte_string(text: &str) -> String {
    format!("b\"{}\"", text.as_bytes().escape_ascii())
}
