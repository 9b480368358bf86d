//! A challenge's own program: its checker, generator or reference. Its failure is never the submission's.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::challenges::cases::{is_answer, is_input};
use crate::error::{At, Error, Result};
use crate::files;
use crate::model::case::Case;
use crate::sandbox::{Ending, Invocation, Limits, Outcome, Program};
use crate::settings::{Declaration, Settings};
use crate::submission::Submission;
use crate::submission::build::{Builder, CompileError};
use crate::submission::permissions::{Trust, is_private};
use crate::sync::lock;

const LIMITS: Limits = Limits { time: Duration::from_secs(10), output: super::SIZE_LIMIT, memory: 2 << 30 };

/// What it takes to run a program. It is set up only when a challenge has one to run.
pub trait Workshop: Send + Sync {
    fn settings(&self) -> Result<&Settings>;
    fn builder(&self) -> Result<&Builder>;
}

pub struct Helper {
    role: &'static str,
    path: PathBuf,
    challenge: PathBuf,
    workshop: Arc<dyn Workshop>,
    /// Built on first use, as some commands never need it.
    program: Mutex<Option<Arc<Program>>>,
}

impl Helper {
    pub fn new(role: &'static str, path: PathBuf, challenge: &Path, workshop: Arc<dyn Workshop>) -> Self {
        Self { role, path, challenge: challenge.into(), workshop, program: Mutex::default() }
    }

    fn build(&self) -> Result<Program> {
        let folder = files::folder_of(&self.path);
        let scope = self.workshop.settings()?.scope(folder)?;
        let submission = match scope.languages.has_extension_of(&self.path) {
            true => Submission::of_source(&self.path, Declaration::default(), &scope)?,
            false => Submission::of_command(
                vec![std::path::absolute(&self.path).at(folder)?.into()],
                Declaration::default(),
            )?,
        };
        let entries =
            folder.canonicalize().and_then(|folder| folder.read_dir()).at(folder)?.flatten().map(|entry| entry.path());
        let mut neighbours: Vec<OsString> =
            entries.filter(|path| !is_private(path) && !is_input(path) && !is_answer(path)).map(Into::into).collect();
        neighbours.sort();
        let trust = Trust::Judge { folders: vec![self.challenge.clone(), folder.into()], neighbours };
        self.workshop
            .builder()?
            .build(&submission, &trust)?
            .map_err(|CompileError { said, .. }| self.failure("does not compile", &said))
    }

    fn program(&self) -> Result<Arc<Program>> {
        let mut program = lock(&self.program);
        let built = program.take().map_or_else(|| self.build().map(Arc::new), Ok)?;
        Ok(program.insert(built).clone())
    }

    pub fn run(&self, invocation: Invocation) -> Result<Outcome> {
        let program = &self.program()?;
        self.workshop
            .builder()?
            .sandbox
            .run(program, &Invocation { limits: LIMITS, may_start_warm: false, ..invocation })
    }

    /// What it prints, if it succeeds.
    pub fn output(&self, arguments: Vec<OsString>, stdin: &[u8], case: &str) -> Result<Vec<u8>> {
        let outcome = self.run(Invocation { arguments, stdin: stdin.into(), ..Invocation::default() })?;
        match outcome.ending {
            Ending::SUCCESS => Ok(outcome.stdout),
            ending => Err(self.failure(&format!("{ending} on {case}"), &outcome.stderr)),
        }
    }

    pub fn answer(&self, case: &Case) -> Result<Vec<u8>> {
        self.output(
            Vec::new(),
            &case.input.bytes(),
            &format!("the input {}", crate::text::quote(case.input.text().trim_end())),
        )
    }

    pub fn failure(&self, what: &str, said: &str) -> Error {
        let (role, path) = (self.role, self.path.display());
        Error::Refused(format!("the {role} {path} {what}, so there is no verdict\n{said}").trim_end().into())
    }
}
