//! Finds the solutions below a folder, and the challenge that each answers.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::print;
use super::setup::{Opened, Setup};
use crate::challenge::{self, BUILT_IN};
use crate::error::{At, Result};
use crate::folder::{Folder, MANIFEST};
use crate::submission::language::Languages;
use crate::suite::discover::challenge_of;
use crate::{files, text};

/// What lies beside solutions without being one.
const NOT_CODE: [&str; 9] = ["md", "txt", "toml", "in", "out", "svg", "png", "h", "hpp"];

pub struct Solutions<'a> {
    root: &'a Path,
    languages: &'a Languages,
    files: Vec<PathBuf>,
    challenges: Vec<Opened>,
}

impl<'a> Solutions<'a> {
    /// `named` are challenge folders that lie elsewhere.
    pub fn below(root: &'a Path, named: &[PathBuf], setup: &Setup, languages: &'a Languages) -> Result<Self> {
        let files: Vec<PathBuf> = files::walk(root).collect::<Result<_>>()?;
        let built_in = BUILT_IN.into_iter().map(|challenge| Path::new(challenge.name()));
        let words =
            built_in.chain(challenge_folders(root, &files, languages)).chain(named.iter().map(PathBuf::as_path));
        let challenges = words.map(|word| Opened::at(word, setup)).collect::<Result<_>>()?;
        Ok(Self { root, languages, files, challenges })
    }

    /// Says on stderr what it leaves out, so that nothing seems checked that is not.
    pub fn list(&self) -> Result<Vec<(&Path, &Opened)>> {
        let names: Vec<&str> = self.challenges.iter().map(|opened| opened.challenge().name()).collect();
        let checkers: Vec<PathBuf> =
            self.challenges.iter().filter_map(|opened| opened.checker_path()?.canonicalize().ok()).collect();
        let own_name = PathBuf::from(self.root.canonicalize().at(self.root)?.file_name().unwrap_or_default());
        let mut solutions = Vec::new();
        for path in &self.files {
            let name = files::relative_name(path, self.root);
            let leave_out = |cause| print::aside(&format!("note: {} is left out, as {cause}", text::visible(&name)));
            let may_be_code = path.extension().is_some_and(|found| NOT_CODE.iter().all(|other| found != *other));
            match (challenge_of(&own_name.join(&name), &names), self.languages.of_file(path)) {
                _ if path.canonicalize().is_ok_and(|path| checkers.contains(&path)) => {}
                (Some(index), Some(_)) => solutions.push((path.as_path(), self.nearest(names[index], path))),
                (None, Some(_)) => leave_out("its path names no challenge"),
                (Some(_), None) if may_be_code => leave_out("no language has its extension"),
                (_, None) => {}
            }
        }
        Ok(solutions)
    }

    /// Of the challenges that share a name, the one that holds the solution.
    fn nearest(&self, name: &str, solution: &Path) -> &Opened {
        let namesakes = self.challenges.iter().filter(|opened| opened.challenge().name() == name);
        namesakes.max_by_key(|opened| solution.starts_with(&opened.word)).expect("the name is a challenge's")
    }
}

/// Cases may lie at any depth, so every folder above some may be a challenge, unless a manifest settles it.
fn challenge_folders<'a>(root: &'a Path, files: &'a [PathBuf], languages: &Languages) -> BTreeSet<&'a Path> {
    let parents: BTreeSet<&Path> = files.iter().map(|file| files::folder_of(file)).collect();
    let mut folders = BTreeSet::new();
    for holder in parents.into_iter().filter(|folder| Folder::is_at(folder)) {
        folders.insert(holder);
        folders.extend(holder.ancestors().take_while(|folder| *folder != root));
    }
    let is_built_in = |folder: &Path| folder.file_name().and_then(|name| challenge::built_in(name.to_str()?)).is_some();
    folders.retain(|folder| {
        let mut outer = folder.ancestors().skip(1).take_while(|outer| outer.starts_with(root));
        !is_built_in(folder) && !outer.any(|outer| is_built_in(outer) || outer.join(MANIFEST).exists())
    });
    // Cases that no solution asks for, as in `tests/`, are the root's own.
    let names: Vec<&str> = folders.iter().filter_map(|folder| folder.file_name()?.to_str()).collect();
    let asks = |file: &PathBuf| {
        languages.of_file(file).is_some() && challenge_of(file.strip_prefix(root).unwrap_or(file), &names).is_some()
    };
    if !folders.is_empty() && !files.iter().any(|file| asks(file) || file.ends_with(MANIFEST)) {
        folders.insert(root);
    }
    folders
}
