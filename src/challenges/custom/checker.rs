//! A challenge's own judge, spoken to as testlib's checkers are.

use super::helper::Helper;
use crate::challenges::Attempt;
use crate::error::Result;
use crate::model::case::{Case, Data};
use crate::model::fault::Fault;
use crate::model::judgement::Judgement;
use crate::sandbox::{Ending, File, Invocation};
use crate::text;

const SHOWN_LINES: usize = 20;

pub fn judge(checker: &Helper, attempt: Attempt, answer: Option<&Data>) -> Result<Judgement> {
    let (case, tidy) = (attempt.case, |bytes: &[u8]| text::tidy(&text::decode(bytes)));
    let known = answer.map(|answer| tidy(&answer.bytes()));
    let objection = |output: &str| objection(checker, case, output, known.as_deref().unwrap_or_default());
    let output = tidy(&attempt.output.bytes());
    let said = objection(&output)?;
    match &known {
        // A crash exits as a rejection does, so a checker must show that it can accept.
        Some(answer) if said.is_some() => {
            if let Some(said) = objection(answer)? {
                return Err(checker.failure(&format!("rejects the right answer to case {}", case.name), &said));
            }
        }
        // In place of a missing answer it gets an empty file, which it must not take for the answer.
        None if (said.is_some() || output.is_empty()) && objection("").is_ok_and(|said| said.is_none()) => {
            let what = format!("accepts an empty output for case {}, which has no answer file", case.name);
            return Err(checker.failure(&what, "Add its .out or .ans file, even if the right answer is empty."));
        }
        _ => {}
    }
    let fault = |said: String| {
        let lines: Vec<String> = said.lines().take(SHOWN_LINES).map(|line| text::excerpt(line, 300)).collect();
        Fault::new(
            "checker",
            None,
            if lines.is_empty() { "the checker rejects this output".into() } else { lines.join("\n") },
        )
    };
    Ok(Vec::from_iter(said.map(fault)).into())
}

/// testlib reports a partial result with one of these lines, and with any exit status, 0 included.
fn is_partial_result(line: &str) -> bool {
    let rest = line.strip_prefix("partially correct (").or_else(|| line.strip_prefix("points "));
    rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// What the checker says against an output, or `None` if it accepts it.
fn objection(checker: &Helper, case: &Case, output: &str, answer: &str) -> Result<Option<String>> {
    let files = vec![File::new("input", case.input.bytes()), File::new("output", output), File::new("answer", answer)];
    let arguments = files.iter().map(|file| file.name.clone()).collect();
    let outcome = checker.run(Invocation { arguments, files, ..Invocation::default() })?;
    let said = if outcome.stderr.is_empty() { text::decode(&outcome.stdout) } else { outcome.stderr.into() };
    match outcome.ending {
        Ending::Exited(_) if said.lines().any(is_partial_result) => Ok(Some(said.trim().into())),
        Ending::SUCCESS => Ok(None),
        Ending::Exited(1 | 2) => Ok(Some(said.trim().into())),
        ending => Err(checker.failure(&format!("{ending} on case {}", case.name), &said)),
    }
}
