//! One run of a submission on one input, with nothing judged: here for `try`, or on a site through a link.

use std::sync::Arc;

use super::call::{self, Caller, Response};
use super::outcome::Outcome;
use super::plan::{Caps, Context, Task};
use super::runner::Feeder;
use super::{hints, trial};
use crate::challenges::cases::{Cases, Selection};
use crate::challenges::custom::Workshop;
use crate::error::Result;
use crate::files;
use crate::model::case::{Case, Data, Output};
use crate::model::verdict::Verdict;
use crate::submission::build::CompileError;
use crate::submission::link::{Link, Site};
use crate::submission::permissions::Trust;
use crate::submission::{Call, Gives, Submission, Takes};

/// A longer input would make a link too long for a post.
const LARGEST_LINKED_INPUT: usize = 2_000;

#[derive(Default)]
pub struct Tried {
    /// Only what describes the submission is filled in.
    pub submission: Outcome,
    pub response: Response,
    /// What the compiler said, or which limit was passed.
    pub problem: Option<String>,
    pub hints: Vec<String>,
}

/// With no `input`, a link's own is used.
pub fn try_once(
    context: &Arc<Context>,
    label: String,
    submission: &Submission,
    input: Option<Vec<u8>>,
    caps: Caps,
) -> Result<Tried> {
    let builder = context.builder()?;
    let program = match builder.build(submission, &Trust::Submission { hidden: Vec::new() })? {
        Ok(program) => program,
        Err(CompileError { said, profile }) => {
            return Ok(Tried {
                hints: hints::for_build(submission, &said, &profile, &[]),
                submission: Outcome::describing(label, submission),
                problem: Some(said),
                ..Tried::default()
            });
        }
    };
    let link = submission.source().and_then(|source| source.link.as_ref());
    let input = input.or_else(|| link.map(|link| link.input.clone()).filter(|input| !input.is_empty()));
    let mut data = input.map(|bytes| Data::Text(bytes.into()));
    let mut takes = submission.function().map(|function| function.takes.unwrap_or(Takes::Text));
    // Settings that name its challenge also say in what form it gets an input.
    if let Some((word, input)) = submission.declaration.challenge.as_ref().zip(data.clone()) {
        let challenge = context.open(word, Default::default())?;
        let feeder = Feeder::new(&*challenge, submission, false);
        (data, takes) =
            (Some(feeder.input(&Case { input, ..Case::new("input", "") })?), feeder.takes.map(|_| Takes::Values));
    }
    let limits = caps.limits(submission.timeout, files::SIZE_LIMIT);
    let caller = Caller { sandbox: &builder.sandbox, program: &program, limits, may_start_warm: false };
    let response = match (&submission.call, data) {
        (Call::Function(function), data) => {
            let arguments = data.zip(takes).map(|(data, takes)| call::arguments(&data, takes));
            caller.call(function, &[arguments.unwrap_or(Data::Values([].into()))])?.swap_remove(0)
        }
        (_, data) => {
            let (arguments, stdin) = call::delivery(&data.unwrap_or(Data::of_text("")), submission);
            let linked = link.filter(|_| arguments.is_empty()).map(|link| link.arguments.clone());
            caller.run((linked.unwrap_or(arguments), stdin))?
        }
    };
    let problem = trial::stoppage(&response, limits).map(|(.., message)| message);
    let trial =
        trial::Trial { case: Case::new("", ""), response, verdict: Verdict::Wrong, judgement: Default::default() };
    let is_silent = matches!(&trial.response.output, Some(Output::Printed(printed)) if printed.is_empty());
    let hints = if is_silent || trial.response.has_crashed {
        hints::for_trial(submission, takes, &trial, &program.profile, &[])
    } else {
        Vec::new()
    };
    Ok(Tried { submission: Outcome::describing(label, submission), response: trial.response, problem, hints })
}

/// A link that runs the submission on one of its challenge's cases, on a site that has its language.
pub fn link(task: &Task, selection: &Selection) -> Result<Option<(Site, String)>> {
    let (submission, cases) = (&task.submission, Cases::select(&*task.challenge, selection)?);
    let Some(source) = submission.source() else { return Ok(None) };
    let is_telling = |case: &Case| (2..LARGEST_LINKED_INPUT).contains(&case.input.size());
    let case = cases.all().take(10).flatten().find(is_telling).map_or_else(|| cases.get(0), Ok)?;
    let input = Feeder::for_cases(task, &cases)?.input(&case)?;
    let input = if input.size() < 4 * LARGEST_LINKED_INPUT || submission.function().is_some() {
        input
    } else {
        Data::of_text("")
    };

    let (mut header, mut footer) = (source.wrapper.header.clone(), source.wrapper.footer.clone());
    // The sites add this line break themselves.
    header.pop_if(|last| *last == b'\n');
    let (arguments, stdin) = match (submission.function(), &source.language.driver, &input) {
        (Some(function), Some(driver), Data::Values(values)) => {
            let (name, signature) = (function.name.as_deref(), function.signature.as_deref());
            let Some((before, after)) =
                driver.wrapper(&source.code, name, signature, values, function.gives == Some(Gives::Argument))
            else {
                return Ok(None);
            };
            let joined =
                |parts: [&[u8]; 2]| parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&b'\n');
            (header, footer) = (joined([&header, before.as_bytes()]), joined([&footer, after.as_bytes()]));
            Default::default()
        }
        _ => call::delivery(&input, submission),
    };
    let on_site = |site| {
        let language = source.language.ids(site).first()?.clone();
        let (flags, code) = ([&source.language.link_flags[..], &source.flags].concat(), source.code.clone());
        let link = Link {
            site,
            language,
            flags,
            header: header.clone(),
            code,
            footer: footer.clone(),
            input: stdin.clone(),
            arguments: arguments.clone(),
        };
        Some((site, link.encode(!source.language.build.is_empty())?))
    };
    // Attempt This Online has the newer versions of most languages.
    Ok([Site::Ato, Site::Tio].into_iter().find_map(on_site))
}
