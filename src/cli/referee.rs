//! The flags of a run, resolved: takes a submission to its summary.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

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
use crate::suite::runner::{Options, Runner};
use crate::suite::summary::Summary;
use crate::suite::trial::Verdict;

/// A run this short needs no progress bar.
const QUIET_START: Duration = Duration::from_millis(400);

pub struct Referee {
    pub languages: Languages,
    sandbox: Sandbox,
    options: Options,
    /// Off where failures are only listed.
    pub shrinks: bool,
}

impl Referee {
    pub fn new(setup: &Setup, flags: &RunFlags) -> Result<Self> {
        Ok(Self {
            languages: setup.languages()?,
            sandbox: Sandbox::new(setup.policy()),
            options: flags.options(),
            shrinks: true,
        })
    }

    pub fn read(&self, path: &Path, flags: &SourceFlags) -> Result<Source> {
        Ok(Source {
            code: files::read_bytes(path)?,
            language: self.languages.choose(path, flags.lang.as_deref())?.clone(),
            wrapper: Wrapper::read(flags.header.as_deref(), flags.footer.as_deref())?,
        })
    }

    pub fn try_all(
        &mut self,
        challenge: &dyn Challenge,
        given: &Submissions,
        flags: &SourceFlags,
        cases: &Cases,
    ) -> Result<Vec<Summary>> {
        if !given.command.is_empty() {
            return Ok(vec![self.try_command(challenge, &given.command, cases)?]);
        }
        if given.sources.is_empty() {
            refuse!("give a source file, or a command after `--`");
        }
        self.shrinks = given.sources.len() == 1;
        let sources: Vec<Source> = given.sources.iter().map(|path| self.read(path, flags)).collect::<Result<_>>()?;
        given
            .sources
            .iter()
            .zip(&sources)
            .map(|(path, source)| self.try_source(challenge, path, source, cases))
            .collect()
    }

    pub fn try_source(
        &self,
        challenge: &dyn Challenge,
        path: &Path,
        source: &Source,
        cases: &Cases,
    ) -> Result<Summary> {
        let summary = match Program::build(source, Vec::new(), &self.sandbox)? {
            Ok(program) => self.try_program(challenge, &program, cases)?,
            Err(CompileError(said)) => {
                Summary { verdict: Verdict::CompileError, compile_error: Some(said), ..Summary::default() }
            }
        };
        Ok(Summary { label: path.display().to_string(), size: Some(source.size()), seed: cases.seed, ..summary })
    }

    fn try_command(&self, challenge: &dyn Challenge, words: &[OsString], cases: &Cases) -> Result<Summary> {
        let summary = self.try_program(challenge, &Program::command(words)?, cases)?;
        Ok(Summary { label: shell_line(words), seed: cases.seed, ..summary })
    }

    fn try_program(&self, challenge: &dyn Challenge, program: &Program, cases: &Cases) -> Result<Summary> {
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
        if self.shrinks {
            runner.shrink_failure(&mut summary)?;
        }
        if let Some(failure) = summary.failure.as_mut().filter(|_| challenge.takes_input()) {
            failure.keep_input();
        }
        Ok(summary)
    }
}
