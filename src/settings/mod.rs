//! The user's own settings, and the `golfcheck.toml` files of a checkout.
//!
//! A checkout's file may come from a stranger, so it can open nothing outside its own folder.

mod declaration;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use etcetera::BaseStrategy;
use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;

use crate::error::{At, Error, Result};
use crate::files;
use crate::submission::language::{self, Languages};
use crate::sync::lock;
pub use declaration::{Declaration, FunctionName, Words};

const PROJECT_FILE: &str = "golfcheck.toml";

pub fn user_file() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("golfcheck").join("settings.toml"))
}

pub fn how_to_run_unconfined() -> String {
    let file = user_file().map_or("your settings".into(), |path| path.display().to_string());
    format!("To run code that you trust, pass --no-sandbox, or put `sandbox = false` at the top of {file}")
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SettingsFile {
    sandbox: Option<bool>,
    read: Vec<PathBuf>,
    languages: BTreeMap<String, language::Entry>,
    solutions: BTreeMap<String, Declaration>,
}

/// The file that a setting comes from.
pub struct Origin {
    pub file: PathBuf,
    /// With its links resolved.
    pub folder: PathBuf,
    pub is_trusted: bool,
}

impl Origin {
    pub fn complain(&self, cause: impl Into<String>) -> Error {
        Error::bad_input(None, cause).in_file(&self.file)
    }

    /// A path that the file gives, which starts from its folder.
    pub fn resolve(&self, written: &Path) -> Result<PathBuf> {
        let in_home = written.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let path = in_home.unwrap_or_else(|| self.folder.join(written));
        if self.is_trusted || !path.exists() || files::is_within(&path, &self.folder) {
            return Ok(path);
        }
        Err(self.complain(format!(
            "{} lies outside this file's folder. A project's settings cannot open it, but a flag or your own settings can",
            written.display()
        )))
    }
}

#[derive(Clone)]
struct SolutionEntry {
    pattern: String,
    glob: GlobMatcher,
    origin: Arc<Origin>,
    keys: Declaration,
}

impl SolutionEntry {
    fn matches(&self, source: &Path) -> bool {
        let name = files::relative_name(source, &self.origin.folder);
        name == self.pattern
            || (source.starts_with(&self.origin.folder) || self.origin.is_trusted) && self.glob.is_match(name)
    }
}

/// The settings that hold in one folder.
#[derive(Clone)]
pub struct Scope {
    pub languages: Languages,
    /// What every program may read, beyond the usual.
    pub read: Vec<PathBuf>,
    pub wants_sandbox: bool,
    /// A later one wins.
    solutions: Vec<SolutionEntry>,
}

impl Scope {
    fn with(mut self, path: &Path, is_trusted: bool) -> Result<Self> {
        let settings: SettingsFile = files::read_toml(path)?;
        let folder = files::folder_of(path).canonicalize().at(path)?;
        let origin = Arc::new(Origin { file: path.into(), folder, is_trusted });
        if settings.sandbox == Some(false) && !is_trusted {
            return Err(origin.complain("only your own settings or --no-sandbox can turn the sandbox off"));
        }
        self.wants_sandbox = settings.sandbox.unwrap_or(self.wants_sandbox);
        for path in &settings.read {
            self.read.push(origin.resolve(path)?);
        }
        self.languages.extend(settings.languages, &origin)?;

        let mut solutions = Vec::from_iter(settings.solutions);
        // The more closely a pattern names a file, the later it comes.
        solutions.sort_by_key(|(pattern, _)| (!pattern.contains(['*', '?', '{', '[']), pattern.len()));
        for (pattern, mut keys) in solutions {
            let pattern = files::relative_name(pattern.trim_start_matches("./").as_ref(), &origin.folder);
            let glob = GlobBuilder::new(&pattern).literal_separator(true).build();
            let glob = glob.map_err(|error| origin.complain(format!("[solutions.{pattern:?}]: {}", error.kind())))?;
            for path in [&mut keys.header, &mut keys.footer].into_iter().flatten() {
                *path = origin.resolve(path)?;
            }
            self.solutions.push(SolutionEntry { pattern, glob: glob.compile_matcher(), origin: origin.clone(), keys });
        }
        Ok(self)
    }

    /// What the entries that match a source say of it.
    pub fn declaration(&self, source: &Path) -> Result<Declaration> {
        let source = full_path(source)?;
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        let mut declaration = Declaration::default();
        for entry in self.solutions.iter().filter(|entry| entry.matches(&source)) {
            let mut keys = entry.keys.clone();
            if let Some(challenge) = &mut keys.challenge {
                *challenge = challenge.to_string_lossy().replace("{stem}", &stem).into();
                if challenge.to_str().and_then(crate::challenges::built_in).is_none() {
                    // The folder that golfcheck runs in is the checkout too.
                    let path = entry.origin.folder.join(&challenge);
                    let path =
                        if files::is_within(&path, Path::new(".")) { path } else { entry.origin.resolve(challenge)? };
                    *challenge = files::shortened(&path);
                }
            }
            declaration = keys.over(declaration);
        }
        Ok(declaration)
    }

    /// Whether an entry picks this file by a pattern that ends as its name does, and not by a mere `*`.
    pub fn names_by_extension(&self, source: &Path) -> bool {
        let names = |entry: &&SolutionEntry| Path::new(&entry.pattern).extension() == source.extension();
        full_path(source).is_ok_and(|source| self.solutions.iter().filter(names).any(|entry| entry.matches(&source)))
    }

    /// The entries that lead into `folder` but match none of its `files`.
    pub fn idle_entries(&self, folder: &Path, files: &[PathBuf]) -> Result<Vec<String>> {
        let folder = folder.canonicalize().at(folder)?;
        let entries =
            self.solutions.iter().filter(|entry| entry.origin.folder.join(&entry.pattern).starts_with(&folder));
        let is_idle =
            |entry: &&SolutionEntry| !files.iter().any(|file| full_path(file).is_ok_and(|file| entry.matches(&file)));
        let describe = |entry: &SolutionEntry| {
            format!("{}: [solutions.{:?}] matches no file", entry.origin.file.display(), entry.pattern)
        };
        Ok(entries.filter(is_idle).map(describe).collect())
    }
}

/// A source keeps its own name even if it is a link.
fn full_path(source: &Path) -> Result<PathBuf> {
    Ok(files::folder_of(source).canonicalize().at(source)?.join(source.file_name().unwrap_or_default()))
}

pub struct Settings {
    /// The user's own, with the file that `--settings` names.
    base: Scope,
    is_chosen: bool,
    by_folder: Mutex<HashMap<PathBuf, Arc<Scope>>>,
}

impl Settings {
    pub fn load(chosen: Option<&Path>) -> Result<Self> {
        let mut base =
            Scope { languages: Languages::built_in(), read: Vec::new(), wants_sandbox: true, solutions: Vec::new() };
        for (path, is_trusted) in [(user_file().filter(|path| path.exists()), true), (chosen.map(Into::into), false)] {
            if let Some(path) = path {
                base = base.with(&path, is_trusted)?;
            }
        }
        let settings = Self { base, is_chosen: chosen.is_some(), by_folder: Mutex::default() };
        settings.scope(Path::new(".")).map(drop)?;
        Ok(settings)
    }

    /// Reads the current folder's file, and then those from the top down to `folder`.
    pub fn scope(&self, folder: &Path) -> Result<Arc<Scope>> {
        let mut known = lock(&self.by_folder);
        if let Some(scope) = known.get(folder) {
            return Ok(scope.clone());
        }
        let (here, real) = (Path::new(".").canonicalize().at(".")?, folder.canonicalize().at(folder)?);
        let mut folders: Vec<&Path> =
            real.ancestors().filter(|above| *above == here || !files::is_shared(above)).collect();
        folders.extend((!real.starts_with(&here)).then_some(here.as_path()));
        let paths = folders.iter().rev().map(|folder| files::shortened(&folder.join(PROJECT_FILE)));
        let mut paths = paths.filter(|path| !self.is_chosen && path.exists());
        let scope = Arc::new(paths.try_fold(self.base.clone(), |scope, path| scope.with(&path, false))?);
        known.insert(folder.into(), scope.clone());
        Ok(scope)
    }
}
