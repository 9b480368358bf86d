//! Everything that flags and settings say about a run, resolved.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::replay::shell_line;
use crate::challenges::cases::{self, Selection};
use crate::challenges::custom::{Overrides, Workshop};
use crate::challenges::{self, Challenge};
use crate::error::{At, Error, Result, refuse};
use crate::settings::{Declaration, Settings};
use crate::submission::build::Builder;
use crate::submission::permissions::{Permissions, Policy};
use crate::submission::{Submission, link};
use crate::{files, text};

/// What holds for every program of a command.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub settings: Option<PathBuf>,
    pub policy: Policy,
    pub jobs: Option<usize>,
}

impl Setup {
    pub fn jobs(&self) -> usize {
        self.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get))
    }
}

/// The settings and the sandbox, each made when it is first needed.
pub struct Context {
    pub setup: Setup,
    settings: OnceLock<Result<Settings, String>>,
    builder: OnceLock<Builder>,
}

impl Context {
    pub fn new(setup: Setup) -> Arc<Self> {
        Arc::new(Self { setup, settings: OnceLock::new(), builder: OnceLock::new() })
    }

    pub fn open(self: &Arc<Self>, challenge: &Path, overrides: Overrides) -> Result<Arc<dyn Challenge>> {
        let opened = challenges::open(challenge, overrides, self.clone())?;
        self.keep_within(
            challenge,
            &opened.about().files.iter().flat_map(|root| cases::links_among(root)).collect::<Vec<_>>(),
        )?;
        Ok(opened)
    }

    /// Refuses a file that a checkout leads to by a link or a path of its own choosing, outside the places that
    /// the user has named. What such a file holds could reach a report.
    pub fn keep_within(&self, named: &Path, paths: &[PathBuf]) -> Result<()> {
        if paths.is_empty() || self.setup.policy.no_sandbox {
            return Ok(());
        }
        let (named, scope) = (named.canonicalize().at(named)?, self.settings()?.scope(Path::new("."))?);
        let here = Path::new(".")
            .canonicalize()
            .ok()
            .filter(|here| std::env::home_dir().is_none_or(|home| !home.starts_with(here)));
        let checkout = named.ancestors().find(|folder| folder.join(".git").exists()).map(PathBuf::from);
        let allowed =
            self.setup.policy.allow_read.iter().chain(&scope.read).filter_map(|path| path.canonicalize().ok());
        let roots: Vec<PathBuf> = allowed.chain(here).chain(checkout).chain([named, "/usr".into()]).collect();
        let is_inside =
            |real: &PathBuf| roots.iter().any(|root| real.starts_with(root)) && real.iter().all(|part| part != ".git");
        match paths.iter().find_map(|path| Some((path, path.canonicalize().ok().filter(|real| !is_inside(real))?))) {
            Some((path, real)) => refuse!(
                "{} leads outside this project, to {}. If you mean that, add --allow-read with its folder",
                path.display(),
                real.display()
            ),
            None => Ok(()),
        }
    }

    /// What the settings say of a source, under what the flags say.
    pub fn declare(&self, source: &Path, flags: &Declaration) -> Result<Declaration> {
        match is_link(source) {
            true => Ok(flags.clone()),
            false => Ok(flags.clone().over(self.settings()?.scope(files::folder_of(source))?.declaration(source)?)),
        }
    }

    pub fn submission(&self, given: &Given, flags: &Declaration) -> Result<Submission> {
        match given {
            Given::Command(words) => Submission::of_command(words.clone(), flags.clone()),
            Given::Source(word) => {
                let folder = if is_link(word) { Path::new(".") } else { files::folder_of(word) };
                // A missing source is told as such, and not as a missing folder.
                let folder = if folder.is_dir() { folder } else { files::read_bytes(word).map(|_| folder)? };
                Submission::of_source(word, self.declare(word, flags)?, &*self.settings()?.scope(folder)?)
            }
        }
    }
}

impl Workshop for Context {
    fn settings(&self) -> Result<&Settings> {
        let load = || Settings::load(self.setup.settings.as_deref()).map_err(|error| error.to_string());
        self.settings.get_or_init(load).as_ref().map_err(|cause| Error::Refused(cause.clone()))
    }

    fn builder(&self) -> Result<&Builder> {
        let scope = self.settings()?.scope(Path::new("."))?;
        Ok(self
            .builder
            .get_or_init(|| Builder::new(Permissions::new(self.setup.policy.clone(), scope), self.setup.jobs())))
    }
}

fn is_link(word: &Path) -> bool {
    word.to_str().is_some_and(link::is_link) && !word.exists()
}

/// A submission as a command line names it.
#[derive(Clone)]
pub enum Given {
    Source(PathBuf),
    Command(Vec<OsString>),
}

impl Given {
    pub fn name(&self) -> String {
        match self {
            Self::Source(word) if is_link(word) => text::excerpt(&word.to_string_lossy(), 40),
            Self::Source(path) => path.display().to_string(),
            Self::Command(words) => shell_line(words),
        }
    }
}

/// Limits in MiB, where the user gave them.
#[derive(Clone, Copy, Default)]
pub struct Caps {
    pub output: Option<f64>,
    pub memory: Option<f64>,
}

pub struct Plan {
    pub context: Arc<Context>,
    pub entries: Vec<Entry>,
    pub selection: Selection,
    pub overrides: Overrides,
    pub caps: Caps,
    /// What the flags say of every submission.
    pub flags: Declaration,
    /// Whether a failure will be shown in full, and so is worth shrinking.
    pub shrinks: bool,
    /// Whether to work out how good the scored answers could have been.
    pub seeks_best: bool,
}

pub struct Entry {
    pub name: String,
    /// Or else why it cannot be judged.
    pub task: Result<Task, String>,
}

pub struct Task {
    pub challenge: Arc<dyn Challenge>,
    /// What names the challenge on a command line.
    pub challenge_word: PathBuf,
    pub given: Given,
    pub submission: Submission,
}

impl Plan {
    pub fn task(&self, challenge: Arc<dyn Challenge>, challenge_word: &Path, given: Given) -> Result<Task> {
        let submission = self.context.submission(&given, &self.flags)?;
        Ok(Task { challenge, challenge_word: challenge_word.into(), given, submission })
    }

    pub fn add(&mut self, name: String, task: Result<Task>) {
        self.entries.push(Entry { name, task: task.map_err(|error| error.to_string()) });
    }

    /// A note for each flag or key that some submission has and its challenge does not heed.
    pub fn unheeded(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for flag in ["strict", "coords", "compare", "tolerance"] {
            let is_unheeded = |task: &&Task| {
                let has_flag = match flag {
                    "strict" => task.submission.strict,
                    "coords" => task.submission.declaration.coords.is_some(),
                    "compare" => self.overrides.compare.is_some(),
                    _ => self.overrides.tolerance.is_some(),
                };
                has_flag && !task.challenge.about().flags.contains(&flag)
            };
            let tasks = self.entries.iter().flat_map(|entry| &entry.task).filter(is_unheeded);
            let names = std::collections::BTreeSet::from_iter(tasks.map(|task| task.challenge.about().name));
            notes.extend((!names.is_empty()).then(|| unheeded(flag, &Vec::from_iter(names))));
        }
        notes
    }
}

pub fn unheeded(flag: &str, challenges: &[&str]) -> String {
    format!("--{flag} has no effect on {}", text::first_few(challenges))
}
