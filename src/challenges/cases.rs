//! The cases of a run, made or read only when their turn comes.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::Challenge;
use crate::error::{At, Result, refuse};
use crate::model::case::{Case, Role};
use crate::{files, text};

/// Case files past this many bytes are read again when they run, to keep memory small.
const HELD_BYTES: usize = 4 << 20;
pub const ANSWER_EXTENSIONS: [&str; 2] = ["out", "ans"];

pub enum CaseSource {
    Held(Case),
    File {
        path: PathBuf,
        name: String,
        role: Role,
        held: Option<Case>,
    },
    /// Kept once it is made, so that a repeat meets the same input.
    Generated {
        index: usize,
        made: OnceLock<Case>,
    },
}

/// Which cases to run.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub seed: u64,
    /// So many fresh cases take the place of the seeded ones.
    pub random: Option<usize>,
    /// A file or a folder, in place of the challenge's own cases.
    pub files: Option<PathBuf>,
    /// Only the case of this name.
    pub name: Option<String>,
    /// Only those that count toward the score, with their controls.
    pub only_scored: bool,
    /// One case in place of all others.
    pub only: Option<Case>,
}

pub struct Cases<'a> {
    challenge: &'a dyn Challenge,
    listed: Vec<CaseSource>,
    /// Fresh cases follow the listed ones.
    fresh: std::ops::Range<usize>,
    seed: u64,
    pub is_random: bool,
    pub notes: Vec<String>,
}

/// Reads one input file, and its answer where the challenge stores them.
pub fn read_case(challenge: &dyn Challenge, path: &Path, name: &str) -> Result<Case> {
    let input = files::read_up_to(path, challenge.about().size_limit)?;
    let case = challenge.read_case(&input, Some(path)).map_err(|error| error.in_file(files::shown(path)))?;
    Ok(Case { name: name.into(), ..case })
}

impl<'a> Cases<'a> {
    pub fn select(challenge: &'a dyn Challenge, selection: &Selection) -> Result<Self> {
        let (about, seed) = (challenge.about(), selection.seed);
        let mut cases = Self { challenge, listed: Vec::new(), fresh: 0..0, seed, is_random: false, notes: Vec::new() };
        let scoring = challenge.scoring().filter(|_| selection.only_scored);
        if selection.only_scored && scoring.is_none() {
            refuse!("{} is scored by its size alone, which `golfcheck run` gives", about.name);
        }
        let is_seeded = about.has_generator && selection.random.is_none() && scoring.is_none();
        cases.listed = match (&selection.only, &selection.files) {
            (Some(case), _) => return Ok(Self { listed: vec![CaseSource::Held(case.clone())], ..cases }),
            (None, Some(root)) => {
                let (found, lone_answers) = find(root, if scoring.is_some() { Role::Scored } else { Role::Test })?;
                if found.is_empty() {
                    refuse!("{}: no cases here: no file's name ends in .in", root.display());
                }
                cases.notes.extend(lone_answers);
                found
            }
            (None, None) => {
                cases.is_random = is_seeded;
                challenge.cases(is_seeded.then_some(seed))?
            }
        };
        if let Some(scoring) = scoring {
            cases.listed.retain(|source| !matches!(source, CaseSource::Held(case) if case.role != Role::Scored));
            for source in &mut cases.listed {
                if let CaseSource::Held(case) = source {
                    case.name = case.name.rsplit('/').next().unwrap_or_default().into();
                }
            }
            cases.listed.extend(scoring.controls(seed).into_iter().map(CaseSource::Held));
            cases.is_random = true;
        }
        match selection.random {
            Some(0) | None => {}
            Some(count) if about.has_generator => (cases.fresh, cases.is_random) = (0..count, true),
            Some(_) => cases.notes.push(format!("{} has no generator, so --random adds no cases", about.name)),
        }
        if let Some(wanted) = &selection.name {
            cases.keep_only(wanted)?;
        }
        if cases.count() == 0 {
            refuse!("{} has no cases to run", about.name);
        }
        cases.check_files()?;
        Ok(cases)
    }

    fn keep_only(&mut self, wanted: &str) -> Result<()> {
        let Some(index) = (0..self.count()).find(|&index| self.name(index) == wanted) else {
            refuse!("there is no case named {}; a report gives each case's name", text::quote(wanted));
        };
        let fresh = index.checked_sub(self.listed.len());
        self.fresh = fresh.map_or(0..0, |number| number..number + 1);
        self.listed = Vec::from_iter(fresh.is_none().then(|| self.listed.swap_remove(index)));
        Ok(())
    }

    /// A bad file is found before any case runs.
    fn check_files(&mut self) -> Result<()> {
        let mut bytes = 0;
        for source in &mut self.listed {
            if let CaseSource::File { path, name, role, held } = source {
                let case = Case { role: *role, ..read_case(self.challenge, path, name)? };
                bytes += size_of::<Case>() + case.size();
                *held = (bytes <= HELD_BYTES).then_some(case);
            }
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.listed.len().saturating_add(self.fresh.len())
    }

    fn name(&self, index: usize) -> String {
        match self.listed.get(index) {
            Some(CaseSource::Held(Case { name, .. }) | CaseSource::File { name, .. }) => name.clone(),
            Some(CaseSource::Generated { index, .. }) => format!("seeded/{}", index + 1),
            None => format!("random/{}", self.fresh.start + index - self.listed.len() + 1),
        }
    }

    pub fn path(&self, index: usize) -> Option<&Path> {
        match self.listed.get(index)? {
            CaseSource::File { path, .. } => Some(path),
            _ => None,
        }
    }

    pub fn get(&self, index: usize) -> Result<Case> {
        let generate = |number| Ok(Case { name: self.name(index), ..self.challenge.generate(self.seed, number)? });
        match self.listed.get(index) {
            Some(CaseSource::Held(case) | CaseSource::File { held: Some(case), .. }) => Ok(case.clone()),
            Some(CaseSource::File { path, name, role, .. }) => {
                Ok(Case { role: *role, ..read_case(self.challenge, path, name)? })
            }
            Some(CaseSource::Generated { index, made }) => match made.get() {
                Some(case) => Ok(case.clone()),
                None => generate(*index).inspect(|case: &Case| {
                    let _ = (case.size() < HELD_BYTES / 16).then(|| made.set(case.clone()));
                }),
            },
            None => generate(self.fresh.start + index - self.listed.len()),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Result<Case>> {
        (0..self.count()).map(|index| self.get(index))
    }
}

/// Where the answer to an input file may lie: beside it, or in `out/` beside its `in/`.
pub fn answer_paths(input: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    if let Some(twin) = across(input, "in", "out") {
        paths.extend(ANSWER_EXTENSIONS.map(|extension| twin.with_extension(extension)));
        paths.push(twin);
    }
    paths.extend(ANSWER_EXTENSIONS.map(|extension| input.with_extension(extension)));
    paths
}

/// For a file in a folder named `from`, the same name in the folder `to` beside that.
fn across(path: &Path, from: &str, to: &str) -> Option<PathBuf> {
    let folder = path.parent().filter(|folder| folder.ends_with(from))?.with_file_name(to);
    folder.is_dir().then(|| Some(folder.join(path.file_name()?)))?
}

pub fn is_input(path: &Path) -> bool {
    files::has_extension(path, "in") || across(path, "in", "out").is_some()
}

pub fn is_answer(path: &Path) -> bool {
    // A C compiler's default output is the one such file that is no answer.
    let is_a_build = || path.ends_with("a.out") && files::starts_with(path, b"\x7fELF");
    (ANSWER_EXTENSIONS.iter().any(|extension| files::has_extension(path, extension)) && !is_a_build())
        || across(path, "out", "in").is_some()
}

/// Every input below `root`, or the file `root`; and a complaint about the first answer that has no input.
pub fn find(root: &Path, role: Role) -> Result<(Vec<CaseSource>, Option<String>)> {
    let base = if root.is_dir() { root } else { root.parent().unwrap_or(root) };
    let (mut found, mut answers, mut claimed) = (Vec::new(), Vec::new(), std::collections::HashSet::new());
    for path in files::walk(root) {
        let path = path?;
        if path == root || is_input(&path) {
            claimed.extend(answer_paths(&path));
            let name = files::relative_name(&path.with_extension(""), base);
            found.push(CaseSource::File { path, name, role, held: None });
        } else if is_answer(&path) {
            answers.push(path);
        } else {
            // A link to nowhere may stand for a whole folder of cases.
            path.metadata().at(&path)?;
        }
    }
    let complain = |path: &PathBuf| {
        format!("{}: this answer has no .in file; for a case without input, add an empty one", path.display())
    };
    Ok((found, answers.iter().find(|path| !claimed.contains(*path)).map(complain)))
}

/// `root` if it is a file, or else the case files below it that are reached through a link.
pub fn links_among(root: &Path) -> Vec<PathBuf> {
    let is_linked = |path: &PathBuf| path.ancestors().take_while(|above| *above != root).any(Path::is_symlink);
    let is_case = |path: &PathBuf| is_input(path) || is_answer(path);
    files::walk(root).flatten().filter(|path| path == root || is_case(path) && is_linked(path)).collect()
}
