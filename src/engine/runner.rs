//! Tries one built submission on cases.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::call::{self, Caller, Response};
use super::plan::{Caps, Plan, Task};
use super::trial::{self, Trial};
use crate::challenges::cases::Cases;
use crate::challenges::{Challenge, Form, InputKind};
use crate::error::{Result, refuse};
use crate::model::case::{Case, Data, Output};
use crate::model::value::Value;
use crate::sandbox::{Limits, Program, Sandbox};
use crate::submission::function::Driver;
use crate::submission::{Call, Submission, Takes};

const DEFAULT_MEMORY: f64 = 2048.0;
/// A program that takes longer gains nothing from a warm start.
const LONGEST_WARM: Duration = Duration::from_secs(1);
/// A fork's memory is only sampled, so a smaller limit could be passed unseen.
const LEAST_WARM_MEMORY: u64 = 512 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Cold,
    /// From a fork of an interpreter that has already started, where the language allows it.
    Warm,
}

impl Caps {
    /// `usual_output` holds unless the user gave a limit.
    pub fn limits(self, time: Duration, usual_output: usize) -> Limits {
        let bytes = |mebibytes: f64| mebibytes * f64::from(1 << 20);
        let output = self.output.map_or(usual_output, |limit| bytes(limit) as usize);
        Limits { time, output, memory: bytes(self.memory.unwrap_or(DEFAULT_MEMORY)) as u64 }
    }
}

/// How a submission is given the cases of a challenge.
pub struct Feeder<'a> {
    challenge: &'a dyn Challenge,
    submission: &'a Submission,
    /// `None` for a program, and for a function of no arguments.
    pub takes: Option<Takes>,
}

impl<'a> Feeder<'a> {
    pub fn for_cases(task: &'a Task, cases: &Cases) -> Result<Self> {
        let has_no_input =
            !task.challenge.about().has_generator && cases.count() == 1 && cases.get(0)?.input.size() == 0;
        Ok(Self::new(&*task.challenge, &task.submission, has_no_input))
    }

    pub fn new(challenge: &'a dyn Challenge, submission: &'a Submission, has_no_input: bool) -> Self {
        let about = challenge.about();
        let usual = match about.input {
            InputKind::Nothing => None,
            _ if has_no_input => None,
            InputKind::Values if submission.declaration.coords.is_none() || !about.flags.contains(&"coords") => {
                Some(Takes::Values)
            }
            InputKind::Values | InputKind::Text => Some(Takes::Text),
        };
        Self { challenge, submission, takes: submission.function().and_then(|function| function.takes.or(usual)) }
    }

    /// A program's text, or a function's arguments.
    pub fn input(&self, case: &Case) -> Result<Data> {
        let as_text = Form::Text { style: self.submission.declaration.coords.as_deref() };
        let input =
            self.challenge.input_as(case, if self.takes == Some(Takes::Values) { Form::Values } else { as_text })?;
        Ok(match (self.submission.function(), self.takes) {
            (None, _) => input,
            (Some(_), None) => Data::Values([].into()),
            (Some(_), Some(takes)) => call::arguments(&input, takes),
        })
    }
}

pub struct Runner<'a> {
    pub challenge: &'a dyn Challenge,
    pub submission: &'a Submission,
    pub feeder: Feeder<'a>,
    sandbox: &'a Sandbox,
    program: &'a Program,
    caps: Caps,
    /// Cleared by the first warm case that does not pass.
    may_start_warm: AtomicBool,
}

impl<'a> Runner<'a> {
    pub fn new(plan: &Plan, task: &'a Task, sandbox: &'a Sandbox, program: &'a Program, cases: &Cases) -> Result<Self> {
        let has_room = plan.caps.limits(Duration::ZERO, 0).memory >= LEAST_WARM_MEMORY;
        let may_start_warm =
            program.launch.hook.is_some() && has_room && !matches!(task.submission.call, Call::Args(_));
        Ok(Self {
            challenge: &*task.challenge,
            submission: &task.submission,
            feeder: Feeder::for_cases(task, cases)?,
            sandbox,
            program,
            caps: plan.caps,
            may_start_warm: may_start_warm.into(),
        })
    }

    /// One start of the program, or one call of the function in a fresh process.
    pub fn try_alone(&self, case: Case, time: Duration) -> Result<Trial> {
        Ok(self.try_in_one_process(vec![case], time, Start::Cold)?.swap_remove(0))
    }

    /// A program gets one case, and a function many. The trials stop short where the process did.
    pub fn try_together(&self, mut cases: Vec<Case>, time: Duration, start: Start) -> Result<Vec<Trial>> {
        if self.submission.function().is_none() {
            return self.try_in_one_process(cases, time, start);
        }
        // A function must work when it is called again. Cases often ascend, which would hide a counter that is never reset.
        let count = cases.len();
        cases.push(cases[0].clone());
        let mut trials = self.try_in_one_process(cases, time, start)?;
        if let Some(again) = trials
            .split_off(count.min(trials.len()))
            .pop()
            .filter(|again| !again.verdict.is_accepted() && trials[0].verdict.is_accepted())
        {
            trials[0] = again;
        }
        Ok(trials)
    }

    fn try_in_one_process(&self, cases: Vec<Case>, time: Duration, start: Start) -> Result<Vec<Trial>> {
        let limits = self.caps.limits(time, cases.iter().map(trial::output_limit).max().unwrap_or(0));
        let inputs = cases.iter().map(|case| self.feeder.input(case)).collect::<Result<Vec<_>>>()?;
        let may_start_warm = start == Start::Warm && self.may_start_warm.load(Ordering::Relaxed);
        let caller = Caller { sandbox: self.sandbox, program: self.program, limits, may_start_warm };
        if let Some(function) = self.submission.function() {
            let responses = caller.call(function, &inputs)?;
            return cases
                .into_iter()
                .zip(responses)
                .map(|(case, response)| self.judge(case, response, limits))
                .collect();
        }
        let delivery = || call::delivery(&inputs[0], self.submission);
        if may_start_warm {
            // Only a pass that is well within the limits is sure to be a cold start's too.
            let limits = Limits { time: LONGEST_WARM.min(time / 2), memory: limits.memory / 2, ..limits };
            let trial = self.judge(cases[0].clone(), Caller { limits, ..caller }.run(delivery())?, limits)?;
            if trial.verdict.is_accepted() {
                return Ok(vec![trial]);
            }
            self.may_start_warm.store(false, Ordering::Relaxed);
        }
        let response = Caller { may_start_warm: false, ..caller }.run(delivery())?;
        cases.into_iter().zip([response]).map(|(case, response)| self.judge(case, response, limits)).collect()
    }

    fn judge(&self, case: Case, response: Response, limits: Limits) -> Result<Trial> {
        let source = self.submission.source().map(|source| &source.code[..]);
        let judged =
            |case, response| Trial::judged(self.challenge, case, response, limits, self.submission.strict, source);
        let mut trial = judged(case, response)?;
        let driver = self.submission.source().and_then(|source| source.language.driver.as_ref());
        if let Some(Output::Returned { value, is_truthy }) = &trial.response.output
            && !trial.verdict.is_accepted()
            && driver.is_some_and(Driver::unwraps_lone_items)
        {
            let output = Some(Output::Returned { value: Value::List([value.clone()].into()), is_truthy: *is_truthy });
            let wrapped = judged(trial.case.clone(), Response { output, ..trial.response.clone() })?;
            trial = if wrapped.verdict.is_accepted() { wrapped } else { trial };
        }
        if !trial.verdict.is_accepted()
            && trial.response.handicaps.full_disk
            && trial.response.stderr.contains("No space left")
        {
            refuse!("the temporary folder {} is full", std::env::temp_dir().display());
        }
        Ok(trial)
    }
}
