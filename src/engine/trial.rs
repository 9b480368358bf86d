//! One case, one response, one verdict.

pub use super::call::Response;
use crate::challenges::{Attempt, Challenge};
use crate::error::Result;
use crate::model::case::{Case, Output};
use crate::model::fault::Fault;
use crate::model::judgement::Judgement;
use crate::model::verdict::Verdict;
use crate::sandbox::{Ending, Limits};
use crate::{files, text};

pub const NOT_REUSABLE: &str = "not-reusable";

#[derive(Clone)]
pub struct Trial {
    pub case: Case,
    pub response: Response,
    pub verdict: Verdict,
    pub judgement: Judgement,
}

/// The most that may be printed for a case, unless the user says otherwise.
pub fn output_limit(case: &Case) -> usize {
    let size = case.answer.as_ref().unwrap_or(&case.input).size();
    files::SIZE_LIMIT.max(size.saturating_mul(4).next_multiple_of(files::SIZE_LIMIT))
}

fn mebibytes(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

impl Trial {
    /// `output` is `None` if it was too large to read.
    pub fn of_saved(challenge: &dyn Challenge, case: Case, output: Option<Vec<u8>>, strict: bool) -> Result<Self> {
        let Some(output) = output else {
            let message = format!("the output is over the limit of {} MiB", mebibytes(output_limit(&case) as u64));
            return Ok(Self::new(case, Response::default(), Verdict::OutputLimit).failed(
                Verdict::OutputLimit,
                None,
                message,
            ));
        };
        let response = Response { output: Some(Output::Printed(output)), ..Response::default() };
        Self::judged(challenge, case, response, Limits::default(), strict, None)
    }

    pub fn judged(
        challenge: &dyn Challenge,
        case: Case,
        mut response: Response,
        limits: Limits,
        strict: bool,
        source: Option<&[u8]>,
    ) -> Result<Self> {
        if let Some((verdict, rule, message)) = stoppage(&response, limits) {
            response.output = None;
            return Ok(Self::new(case, response, verdict).failed(verdict, rule, message));
        }
        let judgement = match &response.output {
            Some(output) => challenge.judge(Attempt { case: &case, output, strict, source })?,
            None => vec![Fault::empty_output()].into(),
        };
        let verdict = if judgement.is_accepted() { Verdict::Accepted } else { Verdict::Wrong };
        let (odd_type, ended_calls) = (response.odd_type.clone(), response.ended_calls);
        let trial = Self { judgement, ..Self::new(case, response, verdict) };
        Ok(match odd_type {
            Some(kind) if verdict == Verdict::Wrong => {
                let message = format!("the result is, or holds, something of the type {kind}, which is not plain data");
                trial.failed(verdict, Some("not-data"), message)
            }
            _ if ended_calls && verdict.is_accepted() => {
                let message = "the function ends its process, so it cannot be called again".into();
                trial.failed(Verdict::Wrong, Some(NOT_REUSABLE), message)
            }
            _ => trial,
        })
    }

    fn new(case: Case, response: Response, verdict: Verdict) -> Self {
        Self { case, response, verdict, judgement: Judgement::default() }
    }

    /// The rule is the verdict's name unless one is given.
    fn failed(self, verdict: Verdict, rule: Option<&'static str>, message: String) -> Self {
        Self { verdict, judgement: vec![Fault::new(rule.unwrap_or(verdict.name()), None, message)].into(), ..self }
    }

    /// Puts a fault before those that it has.
    pub fn blame(&mut self, fault: Fault) {
        self.verdict = Verdict::Wrong;
        self.judgement = [vec![fault], std::mem::take(&mut self.judgement.faults)].concat().into();
    }

    pub fn first_fault(&self) -> Option<&Fault> {
        self.judgement.faults.first()
    }

    /// Whether it failed by crashing before it had printed anything.
    pub fn is_crash(&self) -> bool {
        let is_silent = self.response.output.as_ref().is_none_or(|output| output.bytes().trim_ascii().is_empty());
        self.response.has_crashed && !self.verdict.is_accepted() && is_silent
    }
}

/// The verdict, rule and message for a program that golfcheck stopped.
pub fn stoppage(response: &Response, limits: Limits) -> Option<(Verdict, Option<&'static str>, String)> {
    Some(match response.ending? {
        Ending::Exited(_) | Ending::Signalled(_) | Ending::Paused => return None,
        Ending::TimedOut => (
            Verdict::Timeout,
            None,
            format!("no answer within {} s (--timeout sets the limit)", limits.time.as_secs_f64()),
        ),
        Ending::OutputLimit => {
            let printed = response.output.as_ref().map(Output::bytes).unwrap_or_default();
            let (limit, start) =
                (mebibytes(limits.output as u64), text::quote(&text::decode(&printed[..printed.len().min(200)])));
            (
                Verdict::OutputLimit,
                None,
                format!("the output passed {limit} MiB (--output-limit sets the limit); it starts {start}"),
            )
        }
        Ending::MemoryLimit => (
            Verdict::MemoryLimit,
            None,
            format!("the program held over {} MiB (--memory-limit sets the limit)", mebibytes(limits.memory)),
        ),
        Ending::ProcessLimit => (Verdict::MemoryLimit, None, "the program started over 1,000 processes".into()),
        Ending::LostSupervisor => (
            Verdict::Wrong,
            Some("lost-output"),
            "the process that collects the output was killed or stopped while the program ran".into(),
        ),
    })
}
