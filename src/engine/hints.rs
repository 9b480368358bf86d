//! What may have caused a failure besides the answer itself, and what to do about it. None of it decides a verdict.

use std::path::{Path, PathBuf};

use super::trial::Trial;
use crate::model::case::{Data, Output};
use crate::model::value::Value;
use crate::sandbox::{Ending, Profile};
use crate::submission::{Submission, Takes};
use crate::text;

const SEGMENTATION_FAULT: Ending = Ending::Signalled(11);
const MAYBE_DENIED: &str = "the sandbox may be the cause. --allow-read PATH lets programs read more, and --no-sandbox runs code that you trust";
const MOST_PATHS: usize = 200;

pub fn for_build(submission: &Submission, said: &str, profile: &Profile, hidden: &[PathBuf]) -> Vec<String> {
    let has_main = code_of(submission).contains("main");
    [denial(submission, said, profile, hidden), as_function(submission).filter(|_| !has_main)]
        .into_iter()
        .flatten()
        .collect()
}

/// `takes` is the form in which a function was given its input.
pub fn for_trial(
    submission: &Submission,
    takes: Option<Takes>,
    trial: &Trial,
    profile: &Profile,
    hidden: &[PathBuf],
) -> Vec<String> {
    let (response, code) = (&trial.response, code_of(submission));
    let when = |is_so: bool, hint: &str| is_so.then(|| hint.to_owned());
    let mentions = |words: &[&str]| words.iter().any(|word| code.contains(word) || response.stderr.contains(word));
    let needs_tmp = response.handicaps.no_private_tmp && mentions(&["tmpfile", "/tmp/", "/dev/shm", "multiprocessing"]);
    let is_silent = matches!(&response.output, Some(Output::Printed(printed)) if printed.is_empty());
    let echoes_its_code = matches!(&response.output, Some(Output::Printed(printed)) if *printed == code.as_bytes());
    let is_a_class = |answer: &Data| {
        ["truthy", "falsy", "falsey"].iter().any(|class| answer.bytes().eq_ignore_ascii_case(class.as_bytes()))
    };
    let wants_a_class = trial.case.answer.as_ref().is_some_and(is_a_class) && !response.has_crashed;
    let has_wrapper =
        submission.source().is_some_and(|source| source.link.as_ref().is_some_and(|link| !link.footer.is_empty()));
    let lacks_tmp = "this system offers no namespaces, so a program has no /tmp or /dev/shm. It can write to $TMPDIR, and --no-sandbox runs code that you trust";
    let signs = ["Permission denied", "not permitted", "EACCES", "Read-only file system"];
    let was_denied = profile.is_confined && signs.iter().any(|sign| response.stderr.contains(sign));
    let hints = [
        denial(submission, &response.stderr, profile, hidden)
            .or(when(needs_tmp, lacks_tmp))
            .or(when(was_denied, MAYBE_DENIED)),
        when(response.was_outlived, "a child outlived the program and was killed: wait for it, if it prints"),
        when(
            response.handicaps.small_stack && response.ending == Some(SEGMENTATION_FAULT),
            "a hard limit (`ulimit -Hs`) kept the stack below its usual 256 MiB",
        ),
        as_function(submission).filter(|_| is_silent || has_wrapper || echoes_its_code),
        takes.filter(|_| response.has_crashed && submission.function().is_some_and(|function| function.takes.is_none())).map(|takes| {
            match takes {
                Takes::Values => "the input was read as literals between commas, or else as one string. --takes text always gives a string",
                _ => "the function was given one string. --takes lines, grid or values gives it the input in another form",
            }.into()
        }),
        when(wants_a_class, "an answer such as `truthy` stands for a class of outputs only under --compare truthy"),
        when(
            matches!(response.output, Some(Output::Returned { value: Value::Null, .. })),
            "the function printed and returned nothing. If it changes its argument in place, add --gives argument",
        ),
    ];
    hints.into_iter().flatten().collect()
}

fn code_of(submission: &Submission) -> String {
    submission.source().map(|source| String::from_utf8_lossy(&source.whole_program()).into()).unwrap_or_default()
}

fn as_function(submission: &Submission) -> Option<String> {
    let could_be_one = submission.function().is_none() && submission.source()?.language.driver.is_some();
    could_be_one.then(|| "if the source is a function, add --function".into())
}

/// Looks for a path that exists but is closed to the program, in what it said and in its code.
fn denial(submission: &Submission, said: &str, profile: &Profile, hidden: &[PathBuf]) -> Option<String> {
    let text = format!("{said}\n{}", code_of(submission));
    let words = || text.split(|c: char| c.is_whitespace() || "'\"`‘’:;,()<>=$".contains(c));
    if profile.bars_golfcheck && words().any(|word| word.rsplit('/').next() == Some("golfcheck")) {
        return Some("a submission must do the work itself, so it cannot use golfcheck".into());
    }
    let is_own = |path: &Path| {
        ["/dev", "/proc", "/tmp/.golfcheck"].iter().any(|own| path.starts_with(own)) || path.iter().count() < 3
    };
    let mut paths = words().map(Path::new).filter(|path| path.is_absolute() && !is_own(path)).take(MOST_PATHS);
    match paths.find(|path| path.exists() && !profile.can_read(path)) {
        Some(path) if path.canonicalize().is_ok_and(|path| hidden.contains(&path)) => {
            Some("a submission cannot read its challenge's files".into())
        }
        Some(path) => {
            let flag = super::replay::shell_line(&["--allow-read".into(), path.into()]);
            Some(format!(
                "the sandbox does not let it read {}. To allow that, add {flag}",
                text::visible(&path.to_string_lossy())
            ))
        }
        None => None,
    }
}
