//! The flags of a run, resolved: takes a submission to its summary.

use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};

use super::flags::{RunFlags, SourceFlags, Submissions};
use super::replay::shell_line;
use super::setup::Setup;
use crate::challenge::Challenge;
use crate::error::{Result, refuse};
use crate::files;
use crate::submission::build::{CompileError, Program};
use crate::submission::language::Languages;
use crate::submission::process::Sandbox;
use crate::submission::source::{Source, Wrapper};
use crate::suite::cases::Cases;
use crate::suite::runner::{Options, Runner, Split};
use crate::suite::summary::Summary;
use crate::suite::trial::Verdict;

/// A run this short needs no progress bar.
const QUIET_START: Duration = Duration::from_millis(400);

/// How a failure will be shown. Only one in full is worth the time to shrink it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    InFull,
    InATable,
}

pub struct Referee {
    pub languages: Languages,
    sandbox: Sandbox,
    options: Options,
}

impl Referee {
    pub fn new(setup: &Setup, flags: &RunFlags) -> Result<Self> {
        Ok(Self { languages: setup.languages()?, sandbox: Sandbox::new(setup.policy()), options: flags.options() })
    }

    pub fn read(&self, path: &Path, flags: &SourceFlags) -> Result<Source> {
        self.read_wrapped(path, flags, flags.wrapper()?)
    }

    fn read_wrapped(&self, path: &Path, flags: &SourceFlags, wrapper: Wrapper) -> Result<Source> {
        let is_cut = Split::from_str(&path.to_string_lossy(), false).is_ok();
        if is_cut && self.options.arguments.is_some() && !path.exists() {
            refuse!("`{0}` is no source file: write --args={0}, with the `=`", path.display());
        }
        Ok(Source {
            code: files::read_bytes(path)?,
            language: self.languages.choose(path, flags.lang.as_deref())?.clone(),
            wrapper,
        })
    }

    pub fn try_all(
        &self,
        challenge: &dyn Challenge,
        given: &Submissions,
        flags: &SourceFlags,
        cases: &Cases,
    ) -> Result<Vec<Summary>> {
        if !given.command.is_empty() {
            let summary = self.try_program(challenge, &Program::command(&given.command)?, cases, Shown::InFull)?;
            return Ok(vec![Summary { label: shell_line(&given.command), seed: cases.seed, ..summary }]);
        }
        let shown = match given.sources.len() {
            0 => refuse!("give a source file, or a command after `--`"),
            1 => Shown::InFull,
            _ => Shown::InATable,
        };
        // A header may be a pipe, which can be read only once.
        let wrapper = flags.wrapper()?;
        let paths = &given.sources;
        let sources: Vec<Source> =
            paths.iter().map(|path| self.read_wrapped(path, flags, wrapper.clone())).collect::<Result<_>>()?;
        paths
            .iter()
            .zip(&sources)
            .map(|(path, source)| self.try_source(challenge, path, source, cases, shown))
            .collect()
    }

    pub fn try_source(
        &self,
        challenge: &dyn Challenge,
        path: &Path,
        source: &Source,
        cases: &Cases,
        shown: Shown,
    ) -> Result<Summary> {
        let summary = match Program::build(source, Vec::new(), &self.sandbox)? {
            Ok(program) => self.try_program(challenge, &program, cases, shown)?,
            Err(CompileError(said)) => {
                Summary { verdict: Verdict::CompileError, compile_error: Some(said), ..Summary::default() }
            }
        };
        Ok(Summary { label: path.display().to_string(), size: Some(source.size()), seed: cases.seed, ..summary })
    }

    fn try_program(
        &self,
        challenge: &dyn Challenge,
        program: &Program,
        cases: &Cases,
        shown: Shown,
    ) -> Result<Summary> {
        let runner = Runner { challenge, program, sandbox: &self.sandbox, options: &self.options };
        let style =
            ProgressStyle::with_template("{wide_bar} {pos}/{len} cases, {eta} left").expect("the template is valid");
        let bar = ProgressBar::new(cases.count() as u64).with_style(style);
        let summary = runner.run(cases, &|done| {
            if bar.elapsed() > QUIET_START {
                bar.set_position(done as u64);
            }
        });
        bar.finish_and_clear();
        let mut summary = summary?;
        if shown == Shown::InFull {
            runner.shrink_failure(&mut summary)?;
        }
        if let Some(failure) = summary.failure.as_mut().filter(|_| challenge.takes_input()) {
            failure.keep_input();
        }
        Ok(summary)
    }
}
