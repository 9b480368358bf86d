//! The challenges below a folder, and which of them a solution's path leads to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::challenges::custom::{manifest, name_of};
use crate::challenges::{self, cases};
use crate::error::{At, Result, refuse};
use crate::files;

/// A folder with such a name holds cases of the folder above it.
const GROUPS: [&str; 11] =
    ["test", "tests", "cases", "testcases", "data", "sample", "samples", "secret", "examples", "in", "out"];
pub const CURE: &str = "Give it a `challenge` under [solutions] in golfcheck.toml";

pub enum Placement {
    Sure(PathBuf),
    /// It lies above folders of cases, and names none of them.
    Above(PathBuf),
    Nowhere,
}

impl Placement {
    pub fn into_word(self) -> PathBuf {
        if let Self::Sure(word) | Self::Above(word) = self { word } else { PathBuf::new() }
    }
}

pub struct Layout<'a> {
    root: &'a Path,
    root_name: String,
    /// Folders that hold a manifest or cases of their own.
    pub holders: BTreeSet<&'a Path>,
    /// Folders above a group of cases, such as `tests/`.
    owners: BTreeSet<&'a Path>,
    /// Every folder that has cases at any depth.
    folders: BTreeSet<&'a Path>,
    /// The built-in challenges and those from outside, by name.
    others: Vec<(String, PathBuf)>,
}

impl<'a> Layout<'a> {
    pub fn of(root: &'a Path, all: &'a [PathBuf], outside: &[PathBuf]) -> Result<Self> {
        let name = |folder: &Path| folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_built_in =
            |folder: &Path| challenges::built_in(&name(folder)).is_some() && !folder.join(manifest::FILE_NAME).exists();
        let is_closed = |folder: &Path| is_built_in(folder) || folder.join(manifest::FILE_NAME).exists();
        let has_answer = |file: &Path| cases::answer_paths(file).iter().any(|answer| answer.exists());
        let marks =
            all.iter().filter(|file| file.ends_with(manifest::FILE_NAME) || cases::is_input(file) && has_answer(file));
        let parents: BTreeSet<&Path> = marks.map(|file| files::folder_of(file)).collect();

        let (mut holders, mut owners, mut folders) = <(BTreeSet<_>, BTreeSet<_>, BTreeSet<_>)>::default();
        for parent in parents {
            let upward: Vec<&Path> = parent.ancestors().take_while(|folder| folder.starts_with(root)).collect();
            // All cases below a manifest are its challenge's, and a built-in challenge has its own.
            let upward = &upward[upward.iter().position(|folder| is_closed(folder)).unwrap_or(0)..];
            if upward.first().is_some_and(|holder| !is_built_in(holder)) {
                let groups =
                    upward.iter().take_while(|folder| GROUPS.contains(&&*name(folder)) && !is_closed(folder)).count();
                holders.extend(upward.first().filter(|folder| !["in", "out"].contains(&&*name(folder))).copied());
                owners.extend(upward.get(groups).copied());
                folders.extend(upward.iter().copied());
            }
        }
        let built_in =
            challenges::built_ins().map(|challenge| (challenge.about().name.to_owned(), challenge.about().name.into()));
        let mut others = Vec::from(built_in);
        for path in outside {
            others.push((name_of(path).and_then(|name| path.metadata().at(path).map(|_| name))?, path.clone()));
        }
        Ok(Self { root, root_name: name_of(root)?, holders, owners, folders, others })
    }

    /// Looks in the solution's own folder, and then in each one above it.
    pub fn place(&self, solution: &Path) -> Result<Placement> {
        let mut above_cases: Option<&Path> = None;
        for folder in solution.ancestors().skip(1).take_while(|folder| folder.starts_with(self.root)) {
            let is_root = folder == self.root;
            let own_name = folder.file_name().unwrap_or_default().to_string_lossy();
            if !is_root && self.holders.contains(folder) {
                return Ok(Placement::Sure(folder.into()));
            }
            let mut parts: Vec<String> = files::relative_name(solution, folder).rsplit('/').map(Into::into).collect();
            let below = self
                .folders
                .range(folder..)
                .take_while(|other| other.starts_with(folder))
                .filter(|other| !solution.starts_with(other));
            let mut named: Vec<(String, PathBuf)> = below
                .map(|other| (other.file_name().unwrap_or_default().to_string_lossy().into(), other.into()))
                .collect();
            if is_root {
                named.extend(self.others.iter().cloned());
                parts.push(self.root_name.clone());
            }
            match (pick(&parts, &named, self.root)?, above_cases) {
                (Some(word), Some(nearer)) if word.starts_with(self.root) => return ambiguity(nearer, &word),
                (Some(word), _) if word.starts_with(folder) && self.owners.contains(folder) => {
                    return ambiguity(folder, &word);
                }
                (Some(word), _) => return Ok(Placement::Sure(word)),
                _ if !is_root && challenges::built_in(&own_name).is_some() => {
                    return Ok(Placement::Sure(own_name.as_ref().into()));
                }
                (None, Some(nearer)) if is_root => return Ok(Placement::Above(nearer.into())),
                _ if self.owners.contains(folder) => return Ok(Placement::Sure(folder.into())),
                _ => above_cases = above_cases.or(self.folders.get(folder).copied()),
            }
        }
        Ok(above_cases.map_or(Placement::Nowhere, |folder| Placement::Above(folder.into())))
    }

    /// Whether a folder of cases below `folder` is named as the solution is, but for its number.
    pub fn has_namesake(&self, folder: &Path, solution: &Path) -> bool {
        let series = |path: &Path| {
            Some(
                path.file_name()?
                    .to_string_lossy()
                    .to_lowercase()
                    .split_once(|c: char| c.is_ascii_digit())?
                    .0
                    .to_owned(),
            )
        };
        series(solution).is_some_and(|own| {
            self.folders.iter().any(|other| other.parent() == Some(folder) && series(other).as_ref() == Some(&own))
        })
    }
}

/// `day1` starts `day1.py` and `day1-short.py`, but not `day10.py` or `day1b.py`.
fn starts_part(name: &str, part: &str) -> bool {
    let ends_in_digit = name.ends_with(|c: char| c.is_ascii_digit());
    let rest = part.get(..name.len()).filter(|start| start.eq_ignore_ascii_case(name)).map(|_| &part[name.len()..]);
    rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphabetic() || ends_in_digit && c.is_ascii_digit()))
}

/// The challenge that the first possible part names: the longest name, and then the nearest folder.
fn pick(parts: &[String], named: &[(String, PathBuf)], root: &Path) -> Result<Option<PathBuf>> {
    for part in parts {
        let depth = |word: &Path| word.strip_prefix(root).map_or(usize::MAX, |below| below.iter().count());
        let mut fitting: Vec<_> = named
            .iter()
            .filter(|(name, _)| starts_part(name, part))
            .map(|(name, word)| ((usize::MAX - name.len(), depth(word)), word))
            .collect();
        fitting.sort();
        match fitting[..] {
            [(best, first), (next, second), ..]
                if best == next && first.canonicalize().ok() != second.canonicalize().ok() =>
            {
                return ambiguity(first, second);
            }
            [(_, word), ..] => return Ok(Some(word.clone())),
            [] => {}
        }
    }
    Ok(None)
}

fn ambiguity<T>(first: &Path, second: &Path) -> Result<T> {
    refuse!("it could answer {} or {}. {CURE}", first.display(), second.display())
}
