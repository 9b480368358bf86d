//! Finds the function in a C source, since a driver or a link must call it by name and with all its arguments.

use super::literal::{joined, quoted};
use super::outline::{default_name, outline, pattern};
use super::wrapper::Sample;
use crate::error::{Result, refuse};
use crate::model::value::Value;

/// As many as the driver has room for.
const MOST_PARAMETERS: usize = 32;

struct Definition<'a> {
    name: &'a [u8],
    parameters: usize,
    /// What stands before the name, such as `char*`.
    result_type: &'a [u8],
}

fn definition<'a>(code: &'a [u8], name: Option<&str>) -> Option<Definition<'a>> {
    let top = outline(code, r"//.*|/\*(?s:.*?)\*/", r#""(?s:\\.|[^"\\])*"|'(?:\\.|[^'\\\n])*'"#);
    let written = |found: regex::bytes::Match| &code[found.range()];
    let definitions = |text: &str| -> Vec<Definition> {
        let read = |found: regex::bytes::Captures| {
            Some(Definition {
                name: written(found.name("name")?),
                parameters: count_parameters(written(found.name("parameters")?)),
                result_type: found.name("result").map_or(b"", written),
            })
        };
        pattern(text).captures_iter(&top).filter_map(read).filter(|found| found.name != b"main").collect()
    };
    // A directive is matched only to be passed over. K&R declarations may stand between `)` and `{`.
    let functions = r"#.*|(?<result>[\w \t*]*?)(?<name>[\w$]+)\s*\((?<parameters> *)\)\s*(?:\w[^(){}#]*;\s*)?\{";
    let macros = r"#\s*define\s+(?<name>[\w$]+)\((?<parameters> *)\)";
    [functions, macros].into_iter().map(definitions).find_map(|found| {
        let names: Vec<&[u8]> = found.iter().map(|definition| definition.name).collect();
        let wanted = name.map(str::as_bytes).or_else(|| default_name(&names))?;
        found.into_iter().find(|definition| definition.name == wanted)
    })
}

fn count_parameters(list: &[u8]) -> usize {
    match outline(list, r"/\*(?s:.*?)\*/", r#"".*""#).trim_ascii() {
        b"" | b"void" => 0,
        list => list.split(|&byte| byte == b',').count(),
    }
}

/// Whether a one-character string at this position is passed as its code. A lone `char` stands for every position.
fn takes_code(signature: &str, at: usize) -> bool {
    signature.trim() == "char" || signature.split(',').nth(at).is_some_and(|kind| kind.trim() == "char")
}

/// The name that the driver calls, and the arguments that it passes.
pub fn call(code: &[u8], name: Option<&str>, signature: &str) -> Result<(String, String)> {
    let is_type = |kind: &str| matches!(kind.trim_end_matches(['*', ' ']).trim(), "char" | "int" | "long");
    if !signature.is_empty() && !signature.split(',').all(is_type) {
        refuse!("a --signature in C is `char`, or the parameters' types, as in 'char*,char,int'");
    }
    // A function that a macro defines is out of sight, but is likely to be K&R and so to take any number.
    let (name, count) = definition(code, name).map_or((name.unwrap_or("f").into(), 6), |found| {
        (String::from_utf8_lossy(found.name).into(), found.parameters)
    });
    let argument = |at| format!("golfcheck_{}[{at}]", if takes_code(signature, at) { "codes" } else { "words" });
    let arguments: Vec<String> = (0..count.min(MOST_PARAMETERS)).map(argument).collect();
    Ok((name, arguments.join(", ")))
}

pub fn wrapper(sample: &Sample) -> Option<(String, String)> {
    let function = definition(sample.code, sample.name).filter(|_| !pattern(r"\bmain\s*\(").is_match(sample.code))?;
    let argument = |(at, value): (usize, &Value)| match value {
        Value::Int(number) if at == 0 && sample.wants_argument => Some(format!("(int[]){{{number}}}")),
        _ if at == 0 && sample.wants_argument => literal(value),
        Value::Text(text) if takes_code(sample.signature.unwrap_or_default(), at) => {
            text.parse::<char>().map_or_else(|_| literal(value), |only| Some(u32::from(only).to_string()))
        }
        _ => literal(value),
    };
    let mut arguments: Vec<String> = sample.arguments.iter().enumerate().map(argument).collect::<Option<_>>()?;
    let lengths = sample.arguments.iter().filter_map(|value| Some(value.items()?.len().to_string()));
    let spare = function.parameters.saturating_sub(arguments.len());
    arguments.extend(lengths.chain(std::iter::repeat("0".into())).take(spare));
    let call = |arguments: &[String]| format!("{}({})", String::from_utf8_lossy(function.name), arguments.join(", "));

    let body = if sample.wants_argument {
        let first = std::mem::replace(arguments.first_mut()?, "result".into());
        let each = |count, show| format!("for (int at = 0; at < {count}; at++) {show};");
        let (kind, show) = match sample.arguments[0].items() {
            None if matches!(sample.arguments[0], Value::Int(_)) => ("int *", r#"printf("%d\n", *result);"#.into()),
            None => ("char *", "puts(result);".into()),
            Some(items @ [Value::Text(_), ..]) => ("char **", each(items.len(), "puts(result[at])")),
            Some(items) => ("int *", each(items.len(), r#"printf("%d ", result[at])"#)),
        };
        format!("{kind}result = {first};\n    {};\n    {show}", call(&arguments))
    } else if pattern(r"\b(?:printf|puts|putchar|write)\s*\(").is_match(sample.code) {
        format!("{};", call(&arguments))
    } else {
        let formats = [(r"\*|void", "%s"), ("double|float", "%g"), ("long", "%ld")];
        let format = formats.iter().find(|(kind, _)| pattern(kind).is_match(function.result_type));
        format!(r#"printf("{}\n", {});"#, format.map_or("%d", |(_, format)| format), call(&arguments))
    };
    Some((String::new(), format!("int main() {{\n    {body}\n}}")))
}

/// Strings and arrays are compound literals, which may be written to.
fn literal(value: &Value) -> Option<String> {
    match value {
        Value::Int(number) => Some(number.to_string()),
        Value::Bool(truth) => Some(u8::from(*truth).to_string()),
        Value::Text(text) => Some(format!("(char[]){{{}}}", quoted(text, "")?)),
        _ => {
            let items = value.items()?;
            let written = joined(items.iter().map(literal))?;
            Some(match items.first() {
                None => "(int[]){0}".into(),
                Some(Value::Int(_) | Value::Bool(_)) => format!("(int[]){{{written}}}"),
                Some(_) => format!("(void*[]){{{written}, 0}}"),
            })
        }
    }
}
