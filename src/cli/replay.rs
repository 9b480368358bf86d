//! The commands that show a failure again.

use std::ffi::{OsStr, OsString};

use clap::parser::ValueSource;
use clap::{Args, Command, CommandFactory};

use super::Cli;
use super::flags::{CaseFlags, RunFlags, SourceFlags, Submissions};
use super::setup::{Opened, Setup};
use crate::suite::summary::Summary;
use crate::text;

/// What to run again.
pub enum Replay<'a> {
    Source(&'a OsStr),
    Command(&'a [OsString]),
}

impl<'a> Replay<'a> {
    pub fn first_of(submissions: &'a Submissions) -> Self {
        submissions.sources.first().map_or(Self::Command(&submissions.command), |path| Self::Source(path.as_os_str()))
    }

    pub fn advice(&self, opened: &Opened, summary: &Summary) -> String {
        let Some(failure) = &summary.failure else { return String::new() };
        let mut advice = String::new();
        if let Some(path) = failure.path.as_ref().filter(|_| failure.stands_alone()) {
            advice += &format!("replay this case:\n  {}\n", self.command(opened, vec![flag("cases", path)]));
        }
        if let Some(seed) = summary.seed.filter(|_| summary.cases.len() + summary.skipped > 1) {
            let mut cases = given(CaseFlags::augment_args(Command::new("cases")), "seed");
            cases.push(flag("seed", seed.to_string()));
            advice += &format!("replay the run:\n  {}\n", self.command(opened, cases));
        }
        advice
    }

    fn command(&self, opened: &Opened, cases: Vec<Vec<OsString>>) -> String {
        let judging = SourceFlags::augment_args(RunFlags::augment_args(Setup::augment_args(Command::new("judging"))));
        let flags = given(judging, "").into_iter().chain(cases).flatten();
        let mut words: Vec<OsString> = vec!["golfcheck".into(), "run".into(), opened.word.clone().into()];
        match *self {
            Self::Source(path) => words.extend([path.into()].into_iter().chain(flags)),
            Self::Command(command) => words.extend(flags.chain(["--".into()]).chain(command.iter().cloned())),
        }
        shell_line(&words)
    }
}

fn flag(name: &str, value: impl AsRef<OsStr>) -> Vec<OsString> {
    vec![format!("--{name}").into(), value.as_ref().into()]
}

/// Those of `group`'s flags that this process was given, apart from `left_out`.
fn given(group: Command, left_out: &str) -> Vec<Vec<OsString>> {
    let all = Cli::command().get_matches();
    let Some((_, matches)) = all.subcommand() else { return Vec::new() };
    let mut flags = Vec::new();
    for argument in group.get_arguments() {
        let (id, name) = (argument.get_id().as_str(), argument.get_long().unwrap_or_default());
        if id == left_out
            || !matches.ids().any(|known| known == id)
            || matches.value_source(id) != Some(ValueSource::CommandLine)
        {
            continue;
        }
        flags.extend(matches.get_raw(id).into_iter().flatten().map(
            |value| match argument.get_action().takes_values() {
                true => vec![[OsStr::new(&format!("--{name}")), value].join(OsStr::new("="))],
                false => vec![format!("--{name}").into()],
            },
        ));
    }
    flags
}

/// The words as a shell reads them back, with nothing that a terminal would act on.
pub fn shell_line(words: &[OsString]) -> String {
    let is_plain =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=".contains(c));
    let quote = |word: &OsString| match word.to_str().filter(|word| !word.contains(text::is_invisible)) {
        Some(word) if is_plain(word) => word.into(),
        Some(word) => shlex::try_quote(word).expect("NUL is invisible").into_owned(),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}
