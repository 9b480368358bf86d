//! The cases of a run, made or read only when their turn comes.

use std::path::{Path, PathBuf};

use crate::challenge::random::Random;
use crate::challenge::{Case, Challenge};
use crate::error::{At, Result, refuse};
use crate::files;

/// Case files past this many bytes are read again when they run, to keep memory small.
const HELD_BYTES: usize = 4 << 20;
/// The stream of a default run's seeded cases; fresh case N uses stream N.
const DEFAULT_STREAM: u64 = u64::MAX;

/// Reads one input file, and its answer where the challenge stores them.
pub fn read_case(challenge: &dyn Challenge, path: &Path, name: String) -> Result<Case> {
    let input = challenge.clean_input(&files::read_text(path)?).map_err(|error| error.in_file(files::shown(path)))?;
    Ok(Case { answer: challenge.stored_answer(path)?, ..Case::new(name, input) })
}

/// Fresh input number `index` of a seed, the same in `gen` and `run --random`.
pub fn fresh_input(challenge: &dyn Challenge, seed: u64, index: usize) -> Option<String> {
    challenge.fresh_input(&mut Random::new(seed, index as u64))
}

/// Held cases come first, then those left in their files, then fresh ones.
#[derive(Default)]
pub struct Cases {
    held: Vec<Case>,
    /// For cases from files, the path of each, held or not.
    paths: Vec<PathBuf>,
    root: PathBuf,
    fresh: usize,
    /// Whether the cases from files count toward a score.
    are_scored: bool,
    /// `None` for the scoring sets, which no seed changes.
    pub seed: Option<u64>,
}

impl Cases {
    /// The fixed cases, and seeded ones or `random` fresh ones.
    pub fn standard(challenge: &dyn Challenge, seed: u64, random: Option<usize>) -> Result<Self> {
        if let Some(folder) = challenge.case_folder() {
            return Self::from_files(challenge, folder, seed);
        }
        let mut held = challenge.fixed_cases();
        if random.is_none() {
            let seeded = challenge.seeded_inputs(&mut Random::new(seed, DEFAULT_STREAM));
            held.extend(
                seeded.into_iter().enumerate().map(|(index, input)| Case::new(format!("seeded/{}", index + 1), input)),
            );
        }
        Ok(Self { held, seed: Some(seed), ..Self::default() }.with_fresh(challenge, random))
    }

    /// Adds `wanted` fresh cases, if the challenge has a generator.
    pub fn with_fresh(self, challenge: &dyn Challenge, wanted: Option<usize>) -> Self {
        Self { fresh: wanted.filter(|_| fresh_input(challenge, 0, 0).is_some()).unwrap_or(0), ..self }
    }

    /// The scoring sets: those below `folder`, or the challenge's own.
    pub fn scoring(challenge: &dyn Challenge, folder: Option<&Path>) -> Result<Self> {
        let held: Vec<Case> = challenge.fixed_cases().into_iter().filter(|case| case.scored).collect();
        if held.is_empty() {
            refuse!("{} is scored by its size alone, which `golfcheck run` gives", challenge.name());
        }
        let by_file_name = |case: Case| Case { name: case.name.rsplit('/').next().unwrap_or_default().into(), ..case };
        match folder {
            Some(folder) => Self { are_scored: true, ..Self::default() }.with_files(challenge, folder),
            None => Ok(Self { held: held.into_iter().map(by_file_name).collect(), ..Self::default() }),
        }
    }

    pub fn from_files(challenge: &dyn Challenge, root: &Path, seed: u64) -> Result<Self> {
        Self { seed: Some(seed), ..Self::default() }.with_files(challenge, root)
    }

    /// Every `*.in` below `root`, or the file `root`. All are checked before any runs.
    fn with_files(self, challenge: &dyn Challenge, root: &Path) -> Result<Self> {
        let mut cases = Self { root: if root.is_dir() { root } else { root.parent().unwrap_or(root) }.into(), ..self };
        let mut bytes = 0;
        for path in files::walk(root) {
            let path = path?;
            if path == root || files::has_extension(&path, "in") {
                let case = cases.read(challenge, &path)?;
                bytes += size_of::<Case>() + case.input.len() + case.answer.as_ref().map_or(0, String::len);
                cases.held.extend((bytes <= HELD_BYTES).then_some(case));
                cases.paths.push(path);
            } else if challenge.case_folder().is_some()
                && files::has_extension(&path, "out")
                && !path.ends_with("a.out")
                && !path.with_extension("in").exists()
            {
                refuse!("{}: this answer has no .in file; for a case without input, add an empty one", path.display());
            } else {
                // A link to nowhere may stand for a whole folder of cases.
                path.metadata().at(&path)?;
            }
        }
        if cases.paths.is_empty() {
            refuse!("{}: no cases here: no file's name ends in .in", root.display());
        }
        Ok(cases)
    }

    pub fn only(&self, case: Case) -> Self {
        Self { held: vec![case], seed: self.seed, ..Self::default() }
    }

    pub fn fresh(&self) -> usize {
        self.fresh
    }

    fn read(&self, challenge: &dyn Challenge, path: &Path) -> Result<Case> {
        let name = files::relative_name(&path.with_extension(""), &self.root);
        Ok(Case { scored: self.are_scored, ..read_case(challenge, path, name)? })
    }

    fn listed(&self) -> usize {
        self.held.len().max(self.paths.len())
    }

    pub fn count(&self) -> usize {
        self.listed().saturating_add(self.fresh)
    }

    pub fn path(&self, index: usize) -> Option<&Path> {
        self.paths.get(index).map(PathBuf::as_path)
    }

    pub fn get(&self, challenge: &dyn Challenge, index: usize) -> Result<Case> {
        match (self.held.get(index), self.path(index)) {
            (Some(case), _) => Ok(case.clone()),
            (None, Some(path)) => self.read(challenge, path),
            (None, None) => {
                let number = index - self.listed();
                Ok(Case::new(
                    format!("random/{}", number + 1),
                    self.seed.and_then(|seed| fresh_input(challenge, seed, number)).unwrap_or_default(),
                ))
            }
        }
    }
}
