//! Gives a program its inputs in the way that it asks for, and reads what it answers to each.

use std::ffi::OsString;
use std::time::Duration;

use crate::error::{At, Result};
use crate::model::case::{Data, Output};
use crate::model::literal;
use crate::model::value::Value;
use crate::sandbox::{Ending, Handicaps, Invocation, Limits, Outcome, Program, Sandbox};
use crate::submission::function::protocol::{Batch, Reply, read_reply};
use crate::submission::{Call, Function, Gives, Split, Submission, Takes};
use crate::text;

/// A returned value may take this many times the room of its printed form.
const REPLY_ROOM: usize = 4;

/// What came of giving a program one input.
#[derive(Clone, Debug, Default)]
pub struct Response {
    /// `None` if it gave no answer at all.
    pub output: Option<Output>,
    /// `None` for a function that came back, and for a saved output.
    pub ending: Option<Ending>,
    /// For a function that raised an error, that error.
    pub stderr: String,
    pub has_crashed: bool,
    pub time: Duration,
    /// The type of a result that is not plain data.
    pub odd_type: Option<String>,
    /// Whether the function had been called before in the same process.
    pub follows_a_call: bool,
    /// Whether the function's process ended during this call.
    pub ended_calls: bool,
    pub was_warm: bool,
    pub was_outlived: bool,
    pub handicaps: Handicaps,
}

/// A function's arguments for an input.
pub fn arguments(input: &Data, takes: Takes) -> Data {
    let string = |text: &str| Value::Text(text.into());
    let list = |items: &mut dyn Iterator<Item = Value>| Value::List(items.collect());
    let text = || input.text();
    let whole = || {
        let bytes = input.bytes();
        Value::string(bytes.strip_suffix(b"\n").filter(|_| matches!(input, Data::Text(_))).unwrap_or(&bytes))
    };
    let one = match takes {
        Takes::Values if matches!(input, Data::Values(_)) => return input.clone(),
        Takes::Values => {
            let by_line = |_| {
                text().lines().map(literal::parse_arguments).collect::<Result<Vec<_>, _>>().map(|lines| lines.concat())
            };
            match literal::parse_arguments(&text()).or_else(by_line) {
                Ok(values) if !values.is_empty() => return Data::Values(values.into()),
                _ => whole(),
            }
        }
        Takes::Text => whole(),
        Takes::Lines => list(&mut text().lines().map(string)),
        Takes::Grid => list(&mut text().lines().map(|line| list(&mut line.split_inclusive(|_| true).map(string)))),
    };
    Data::Values([one].into())
}

/// A program's command-line arguments and stdin for an input.
pub fn delivery(input: &Data, submission: &Submission) -> (Vec<String>, Vec<u8>) {
    let has_several =
        matches!((input, &submission.call), (Data::Values(values), Call::Args(Split::Lines)) if values.len() != 1);
    if (has_several || submission.declaration.takes == Some(Takes::Values))
        && let Data::Values(values) = arguments(input, Takes::Values)
    {
        let words: Vec<String> =
            values.iter().map(|value| Data::Values([value.clone()].into()).text().into()).collect();
        return if matches!(submission.call, Call::Args(_)) {
            (words, Vec::new())
        } else {
            (Vec::new(), words.join("\n").into())
        };
    }
    let Call::Args(split) = submission.call else { return (Vec::new(), input.bytes().into()) };
    let text = input.text();
    let words = match split {
        Split::Lines => text.lines().map(Into::into).collect(),
        Split::Words => text.split_whitespace().map(Into::into).collect(),
        Split::Whole => vec![text.strip_suffix('\n').unwrap_or(&text).into()],
    };
    (words, Vec::new())
}

pub struct Caller<'a> {
    pub sandbox: &'a Sandbox,
    pub program: &'a Program,
    pub limits: Limits,
    pub may_start_warm: bool,
}

impl Caller<'_> {
    pub fn run(&self, (arguments, stdin): (Vec<String>, Vec<u8>)) -> Result<Response> {
        let arguments = arguments.into_iter().map(OsString::from).collect();
        let invocation = Invocation {
            arguments,
            stdin,
            limits: self.limits,
            may_start_warm: self.may_start_warm,
            ..Invocation::default()
        };
        let mut outcome = self.sandbox.run(self.program, &invocation)?;
        Ok(last_response(std::mem::take(&mut outcome.stdout), outcome.time, &outcome))
    }

    /// Each input is `Data::Values`. The responses stop short where the process did.
    pub fn call(&self, function: &Function, inputs: &[Data]) -> Result<Vec<Response>> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(std::io::Error::other).at("the random source")?;
        let marker = format!("{:032x}", u128::from_le_bytes(random)).into_bytes();
        let mut batch = Batch::new(&marker, function.name.as_deref(), function.gives == Some(Gives::Argument));
        for input in inputs {
            batch.add(if let Data::Values(values) = input { values } else { &[] });
        }
        let limits =
            Limits { output: self.limits.output.saturating_mul(REPLY_ROOM).saturating_add(4096), ..self.limits };
        let invocation = Invocation {
            stdin: batch.into_bytes(),
            limits,
            marker: Some(marker.clone()),
            may_start_warm: self.may_start_warm,
            ..Invocation::default()
        };
        let outcome = self.sandbox.run(self.program, &invocation)?;

        let (mut responses, mut start, stdout) = (Vec::new(), 0, &outcome.stdout);
        for lap in outcome.laps.iter().take(inputs.len()) {
            let Some(printed) = stdout.get(start..lap.offset) else { break };
            let Ok((reply, length)) = read_reply(&stdout[lap.offset + marker.len()..]) else {
                // What is left is part of a reply, and not something that the function printed.
                start = stdout.len();
                break;
            };
            let response = match printed.len() > self.limits.output {
                true => Response {
                    ending: Some(Ending::OutputLimit),
                    output: Some(Output::Printed(printed.into())),
                    ..Response::default()
                },
                false => response_to(reply, printed, function.gives),
            };
            responses.push(Response {
                time: lap.time,
                was_warm: outcome.was_warm,
                handicaps: outcome.handicaps,
                ..response
            });
            start = lap.offset + marker.len() + length;
        }
        // The peak of memory is known only at the end, when every call may have come back.
        let is_whole = responses.len() == inputs.len();
        responses.pop_if(|_| is_whole && outcome.ending == Ending::MemoryLimit);
        if responses.len() < inputs.len() && (outcome.ending != Ending::Paused || responses.is_empty()) {
            let time = outcome.time.saturating_sub(responses.iter().map(|response| response.time).sum());
            responses.push(Response { ended_calls: true, ..last_response(stdout[start..].into(), time, &outcome) });
        }
        if let [only] = &mut responses[..]
            && !only.ended_calls
        {
            only.stderr.insert_str(0, &outcome.stderr);
        }
        responses.iter_mut().skip(1).for_each(|response| response.follows_a_call = true);
        Ok(responses)
    }
}

fn last_response(printed: Vec<u8>, time: Duration, outcome: &Outcome) -> Response {
    Response {
        output: Some(Output::Printed(printed)),
        ending: Some(outcome.ending),
        stderr: outcome.stderr.clone(),
        has_crashed: outcome.ending.is_crash(),
        time,
        was_warm: outcome.was_warm,
        was_outlived: outcome.was_outlived,
        handicaps: outcome.handicaps,
        ..Response::default()
    }
}

fn response_to(reply: Reply, printed: &[u8], gives: Option<Gives>) -> Response {
    let is_printed = gives.map_or(!printed.is_empty(), |gives| gives == Gives::Print);
    let printed = is_printed.then(|| Output::Printed(printed.into()));
    let (value, is_truthy, odd_type) = match reply {
        Reply::Raised(stderr) => return Response { output: printed, stderr, has_crashed: true, ..Response::default() },
        _ if is_printed => return Response { output: printed, ..Response::default() },
        Reply::Value { value, is_truthy } => (value, is_truthy, None),
        // Only its truth can be judged.
        Reply::NotData { kind, is_truthy } => {
            let kind = text::excerpt(&kind, 60);
            (Value::Text(format!("<{kind}>").into()), is_truthy, Some(kind))
        }
    };
    Response { output: Some(Output::Returned { value, is_truthy }), odd_type, ..Response::default() }
}
