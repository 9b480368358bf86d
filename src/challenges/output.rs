//! Reads an output as the built-in challenges do.

use crate::model::case::Output;
use crate::model::fault::{Fault, Place};
use crate::model::judgement::Judgement;
use crate::model::value::Value;
use crate::text;

/// Decoded, and without what the rules ignore.
pub fn text_of(output: &Output) -> String {
    text::tidy(&text::decode(&output.bytes()))
}

/// The same for an answer that is drawn, where a returned number can only be a character's code.
pub fn drawing_of(output: &Output) -> String {
    match output {
        Output::Returned { value, .. } if value.items().is_some() => {
            text_of(&Output::Printed(with_characters(value).printed()))
        }
        _ => text_of(output),
    }
}

fn with_characters(value: &Value) -> Value {
    let character = |code: i64| Some(Value::Text(char::from_u32(code.try_into().ok()?)?.to_string().into()));
    match (value, value.items()) {
        (_, Some(items)) => Value::List(items.iter().map(with_characters).collect()),
        (&Value::Int(code), _) => character(code).unwrap_or(Value::Int(code)),
        _ => value.clone(),
    }
}

pub fn judge_lines(output: &str, judge: impl FnOnce(&str) -> Judgement) -> Judgement {
    let judgement = judge(output);
    match output.find('\r') {
        // Whatever the judge found in what it took for one line is an echo of this.
        Some(offset) if !judgement.is_accepted() && output.lines().nth(1).is_none() => {
            let message = "lines end in a bare CR (`\\r`): end them with LF or CRLF";
            vec![Fault::new("stray-text", Place::of_offset(output, offset), message)].into()
        }
        _ => judgement,
    }
}
