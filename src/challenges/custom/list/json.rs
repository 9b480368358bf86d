//! Finds the cases in JSON, or in several JSON values one after another.

use std::fmt::Write;

use crate::error::{Error, Result};
use crate::model::case::{Case, Data, Role};
use crate::model::fault::Place;
use crate::model::literal::{LiteralError, Parser};
use crate::model::value::Value;
use crate::text;

/// A longer path makes a poor name.
const LONGEST_PATH: usize = 100;
/// Keys that show that an object was meant as a case.
const INPUT_LIKE: [&str; 6] = ["input", "inputs", "in", "args", "arguments", "stdin"];
const ANSWER_LIKE: [&str; 7] = ["output", "outputs", "out", "expected", "answer", "result", "stdout"];

pub fn read(text: &str) -> Result<Vec<Case>> {
    let (mut parser, mut search) = (Parser::new(text), Search::default());
    let mut documents = 0;
    while parser.peek().is_some() {
        // Comments and code fences may stand round the values.
        if ["#", "//", "```"].iter().any(|mark| text[parser.offset()..].starts_with(mark)) {
            parser.skip_line();
            continue;
        }
        search
            .value(&mut parser)
            .map_err(|error| Error::bad_input(Some(Place::of_offset(text, error.offset)), error.cause))?;
        documents += 1;
    }
    // An object ends after those inside it.
    search.cases.sort_by_key(|(offset, _)| *offset);

    let (mut line, mut counted) = (1, 0);
    for (position, _) in &mut search.cases {
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..*position]).count();
        counted = std::mem::replace(position, line);
    }
    for neighbours in search.cases.chunk_by_mut(|a, b| a.0 == b.0) {
        let is_alone = neighbours.len() == 1;
        for (index, (line, case)) in neighbours.iter_mut().enumerate() {
            if is_alone {
                case.name = format!("line {line}");
            } else if documents > 1 || case.name.is_empty() {
                case.name = format!("line {line}, case {}", index + 1);
            }
        }
    }
    Ok(search.cases.into_iter().map(|(_, case)| case).collect())
}

#[derive(Default)]
struct Search {
    path: String,
    /// Where each case starts. For now, its name is its path.
    cases: Vec<(usize, Case)>,
}

impl Search {
    fn value(&mut self, parser: &mut Parser) -> Result<(), LiteralError> {
        match parser.peek() {
            Some(b'{') => self.object(parser),
            Some(b'[') => {
                let mut index = 0;
                parser.each_item(b']', |parser| {
                    index += 1;
                    self.within(format_args!("[{}]", index - 1), parser)
                })
            }
            _ => parser.value().map(drop),
        }
    }

    fn within(&mut self, step: std::fmt::Arguments, parser: &mut Parser) -> Result<(), LiteralError> {
        let length = self.path.len();
        self.path.write_fmt(step).expect("a string takes any text");
        self.value(parser)?;
        self.path.truncate(length);
        Ok(())
    }

    fn object(&mut self, parser: &mut Parser) -> Result<(), LiteralError> {
        let (start, cases_before) = (parser.offset(), self.cases.len());
        let (mut input, mut answer) = (None, None);
        let mut keys = Vec::new();
        parser.each_item(b'}', |parser| {
            let offset = parser.offset();
            let key = match parser.key()? {
                Value::Text(key) => key.into(),
                other => other.to_string(),
            };
            parser.expect(b':')?;
            match key.as_str() {
                "input" => input = Some(Data::Values([parser.value()?].into())),
                "output" | "expected" => answer = Some(Data::Values([parser.value()?].into())),
                "args" => match parser.value()? {
                    Value::List(arguments) | Value::Tuple(arguments) => input = Some(Data::Values(arguments.into())),
                    _ => return Err(error(offset, "`args` must be a list; for a single argument, write `input`")),
                },
                _ => {
                    let dot = if self.path.is_empty() { "" } else { "." };
                    self.within(format_args!("{dot}{}", text::excerpt(&key, LONGEST_PATH)), parser)?;
                }
            }
            keys.push((key, offset));
            Ok(())
        })?;
        check_repeats(&mut keys)?;

        let has_any =
            |names: &[&str]| keys.iter().any(|(key, _)| names.iter().any(|name| key.trim().eq_ignore_ascii_case(name)));
        match input {
            Some(input) => {
                let name = if self.path.len() <= LONGEST_PATH { self.path.clone() } else { String::new() };
                self.cases.push((start, Case { name, input, answer, role: Role::Test }));
                Ok(())
            }
            None if answer.is_some() => Err(error(start, "this object has an answer, but no `input` or `args`")),
            None if self.cases.len() == cases_before && has_any(&INPUT_LIKE) && has_any(&ANSWER_LIKE) => {
                Err(error(start, "this object looks like a case, but its keys must be `input` and `output`"))
            }
            None => Ok(()),
        }
    }
}

/// Refuses an object that gives one thing twice, as either might be meant.
fn check_repeats(keys: &mut [(String, usize)]) -> Result<(), LiteralError> {
    keys.sort_unstable();
    if let Some([_, (key, offset)]) = keys.array_windows().find(|[a, b]| a.0 == b.0) {
        return Err(error(*offset, format!("this object has the key {} twice", text::quote(key))));
    }
    let offset_of = |name| keys.iter().find(|(key, _)| key == name).map(|(_, offset)| *offset);
    for [one, other] in [["input", "args"], ["output", "expected"]] {
        if let Some((a, b)) = offset_of(one).zip(offset_of(other)) {
            return Err(error(a.max(b), format!("this case has both `{one}` and `{other}`; keep one of them")));
        }
    }
    Ok(())
}

fn error(offset: usize, cause: impl Into<String>) -> LiteralError {
    LiteralError { offset, cause: cause.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(text: &str) -> Vec<String> {
        let answer = |case: &Case| case.answer.as_ref().map_or("?".into(), |answer| answer.text().into_owned());
        read(text)
            .unwrap()
            .iter()
            .map(|case| format!("{}: {} -> {}", case.name, case.input.text(), answer(case)))
            .collect()
    }

    #[test]
    fn a_case_is_named_by_its_line_or_else_its_path() {
        let lines =
            "{\"args\": [1, 2], \"expected\": null}\n\n{\"input\": {\"output\": 3}}\n[{\"input\": 4}, {\"input\": 5}]";
        let named = [
            "line 1: 1, 2 -> null",
            "line 3: {\"output\": 3} -> ?",
            "line 4, case 1: 4 -> ?",
            "line 4, case 2: 5 -> ?",
        ];
        assert_eq!(summary(lines), named);
        let minified = r#"{"train":[{"input":[[1]],"output":"a"}],"more":{"test":[0,{"output":3,"input":2}]}}"#;
        assert_eq!(summary(minified), ["train[0]: [[1]] -> a", "more.test[1]: 2 -> 3"]);
    }

    #[test]
    fn comments_and_fences_are_skipped() {
        assert_eq!(summary("```json\n// note\n{\"input\": 1} # note\n```"), ["line 3: 1 -> ?"]);
    }

    #[test]
    fn a_doubtful_object_is_an_error_on_its_line() {
        for (object, cause) in [
            (r#"{"output": 1}"#, "no `input`"),
            (r#"{"input": 1, "args": [1]}"#, "both `input` and `args`"),
            (r#"{"input": 1, "output": 1, "expected": 1}"#, "both `output` and `expected`"),
            (r#"{"input": 1, "input": 2}"#, "`input` twice"),
            (r#"{"args": 1}"#, "must be a list"),
            (r#"{"Input": 1, "Output": 1}"#, "looks like a case"),
            (r#"{"input": 1 "output": 1}"#, "expected `,` or `}`"),
            (&"[".repeat(1_000), "nest"),
        ] {
            let message = read(&format!("[{{\"input\": 0}},\n{object}]")).unwrap_err().to_string();
            assert!(message.starts_with("input:2:") && message.contains(cause), "{message}");
        }
    }
}
