//! A folder's own judge, spoken to as testlib checkers are.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use regex::bytes::RegexBuilder;

use crate::challenge::Case;
use crate::challenge::fault::Fault;
use crate::error::{At, Error, Result, refuse};
use crate::submission::build::{CompileError, Program, SourceFile};
use crate::submission::language::{Language, Languages};
use crate::submission::process::{Ending, Limits, Policy, Sandbox};
use crate::submission::source::{Source, Wrapper};
use crate::{files, text};

const LIMITS: Limits = Limits { time: Duration::from_secs(10), output: 1 << 20, memory: 2 << 30 };
/// How a line opens in the crash reports that may name no file of the checker's.
const CRASH_OPENINGS: &str = concat!(
    r#"Exception in thread "main"|Error: Main method|Error: Could not find or load main class|"#,
    r"Traceback \(most recent call last\):|(?:\s*at .*)?node:internal/",
);
/// How interpreters write a line number after a file's name.
const LINE_NUMBER: &str = r#":\d|: (?:line )?\d+:|", line \d| line \d+[.,]"#;

pub struct Checker {
    path: PathBuf,
    /// `None` for a ready executable.
    language: Option<Language>,
    sandbox: Sandbox,
    /// Built on first use, as some commands never judge.
    program: Mutex<Option<Arc<Program>>>,
}

impl Checker {
    pub fn new(folder: &Path, file: &Path, languages: &Languages, policy: Policy) -> Result<Self> {
        let path = folder.join(file);
        if !path.is_file() {
            let cause = format!("the checker {} does not exist", path.display());
            return Err(Error::bad_input(None, cause).in_file(&folder.join(super::MANIFEST)));
        }
        Ok(Self {
            language: languages.of_file(&path).cloned(),
            path,
            sandbox: Sandbox::new(policy),
            program: Mutex::default(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn build(&self) -> Result<Program> {
        let Some(language) = self.language.clone() else { return Program::command(&[self.path.clone().into()]) };
        let source = Source { code: files::read_bytes(&self.path)?, wrapper: Wrapper::default(), language };
        match Program::build(&source, headers_in(files::folder_of(&self.path))?, &self.sandbox)? {
            Ok(program) => Ok(program),
            Err(CompileError(said)) => refuse!("the checker {} does not compile:\n{said}", self.path.display()),
        }
    }

    fn program(&self) -> Result<Arc<Program>> {
        let mut program = self.program.lock().expect("no build panicked");
        let built = program.take().map_or_else(|| self.build().map(Arc::new), Ok)?;
        Ok(program.insert(built).clone())
    }

    pub fn judge(&self, case: &Case, output: &str, answer: &str) -> Result<Option<Fault>> {
        let program = self.program()?;
        let outcome = self.sandbox.with_slot(|slot| {
            let mut arguments = Vec::new();
            for (name, text) in [("input", case.input.as_str()), ("output", output), ("answer", answer)] {
                let path = slot.scratch().join(name);
                fs::write(&path, text).at(&path)?;
                arguments.push(path.into());
            }
            slot.execute(&program.invocation(arguments, &[], LIMITS))
        })?;
        let said = text::decode(if outcome.stderr.is_empty() { &outcome.stdout } else { &outcome.stderr });
        match outcome.ending {
            Ending::Exited(0) => Ok(None),
            Ending::Exited(1 | 2) if !has_crashed(&said, &program) => {
                let message = if said.trim().is_empty() {
                    "the checker rejects this output".into()
                } else {
                    text::excerpt(said.trim(), 300)
                };
                Ok(Some(Fault::new("checker", None, message)))
            }
            ending => {
                let how = if matches!(ending, Ending::Exited(1 | 2)) { " and a crash report" } else { "" };
                let (checker, case) = (self.path.display(), &case.name);
                refuse!("the checker {checker} {ending}{how} on case {case}, so there is no verdict\n{said}")
            }
        }
    }
}

/// Most interpreters exit 1 or 2 on an uncaught error, just as a checker does on a wrong answer.
/// Their report gives them away: it is a trace, or cites a line of the running file other than in a warning.
fn has_crashed(said: &str, program: &Program) -> bool {
    let mark = regex::escape(&program.mark_of_path().to_string_lossy());
    let sign = RegexBuilder::new(&format!(r#"^(?:{CRASH_OPENINGS})|(?u:{mark})[\w./]*(?:{LINE_NUMBER})"#))
        .unicode(false)
        .build()
        .expect("the pattern is valid");
    let is_warning =
        |line: &str| ["warning", "deprecated", "notice"].iter().any(|word| line.to_lowercase().contains(word));
    said.lines().any(|line| sign.is_match(line.as_bytes()) && !is_warning(line))
}

/// Headers beside a checker, such as `testlib.h`, are built with it.
fn headers_in(folder: &Path) -> Result<Vec<SourceFile>> {
    let mut headers = Vec::new();
    for entry in folder.read_dir().at(folder)? {
        let entry = entry.at(folder)?;
        if ["h", "hpp"].iter().any(|extension| files::has_extension(&entry.path(), extension)) {
            headers.push((entry.file_name(), files::read_bytes(&entry.path())?));
        }
    }
    headers.sort();
    Ok(headers)
}
