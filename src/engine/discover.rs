//! Finds the solutions below a folder, and the challenge that each answers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::layout::{CURE, Layout, Placement};
use super::plan::Context;
use crate::challenges::cases;
use crate::challenges::custom::Workshop;
use crate::challenges::custom::manifest::Manifest;
use crate::error::{Error, Result};
use crate::files;
use crate::submission::Source;

/// What lies beside solutions without being code.
const NOT_CODE: [&str; 14] =
    ["md", "txt", "toml", "json", "jsonl", "yml", "yaml", "xml", "svg", "png", "tsv", "csv", "h", "hpp"];

pub struct Solution {
    /// Its path below the folder.
    pub name: String,
    pub path: PathBuf,
    /// The word that names its challenge.
    pub challenge: Result<PathBuf>,
}

/// Code that is not judged.
pub struct LeftOut {
    pub name: String,
    pub cause: String,
}

#[derive(Default)]
pub struct Found {
    pub solutions: Vec<Solution>,
    pub left_out: Vec<LeftOut>,
    pub notes: Vec<String>,
}

/// `outside` are challenges that lie elsewhere.
pub fn solutions(root: &Path, outside: &[PathBuf], context: &Context) -> Result<Found> {
    let all: Vec<PathBuf> = files::walk(root).collect::<Result<_>>()?;
    let (layout, settings) = (Layout::of(root, &all, outside)?, context.settings()?);
    let mut found = Found { notes: settings.scope(root)?.idle_entries(root, &all)?, ..Found::default() };

    let mut roles = BTreeMap::new();
    let manifests = layout.holders.iter().copied().chain(outside.iter().map(PathBuf::as_path)).flat_map(Manifest::read);
    for manifest in manifests {
        roles.extend(
            manifest
                .files()
                .filter_map(|(role, file)| Some((file.canonicalize().ok()?, format!("it is a challenge's {role}")))),
        );
    }
    let mut candidates = Vec::new();
    for path in all.iter().filter(|path| !cases::is_input(path) && !cases::is_answer(path)) {
        let scope = settings.scope(files::folder_of(path))?;
        let declared = scope.declaration(path)?;
        let wrappers = declared.header.iter().chain(&declared.footer).filter_map(|file| file.canonicalize().ok());
        roles.extend(wrappers.map(|file| (file, "it is a header or a footer".into())));
        let is_data = path
            .extension()
            .map_or_else(|| !files::starts_with(path, b"#!"), |found| NOT_CODE.iter().any(|other| found == *other));
        let is_named_code =
            (declared.lang.is_some() || Source::is_post(path, &scope)) && (!is_data || scope.names_by_extension(path));
        let has_language = scope.languages.has_extension_of(path) || is_named_code;
        if has_language || !is_data {
            candidates.push((path, declared, has_language));
        }
    }

    let mut unsure = Vec::new();
    for (path, declared, has_language) in candidates {
        let name = files::relative_name(path, root);
        let placement = declared.challenge.map_or_else(|| layout.place(path), |word| Ok(Placement::Sure(word)));
        let cause = match (path.canonicalize().ok().and_then(|path| roles.get(&path)), placement) {
            (Some(role), _) => role.clone(),
            _ if declared.skip == Some(true) => "its settings say `skip = true`".into(),
            (_, Ok(Placement::Nowhere)) if !has_language => continue,
            (_, Ok(Placement::Nowhere)) => "its path names no challenge".into(),
            _ if !has_language => "no language has its extension".into(),
            (_, placement) => {
                unsure.extend(matches!(placement, Ok(Placement::Above(_))).then_some(found.solutions.len()));
                found.solutions.push(Solution {
                    name,
                    path: path.clone(),
                    challenge: placement.map(Placement::into_word),
                });
                continue;
            }
        };
        found.left_out.push(LeftOut { name, cause });
    }

    // Where the folders below are challenges in their own right, the one above them is not.
    let taken: BTreeSet<PathBuf> =
        found.solutions.iter().flat_map(|solution| solution.challenge.as_ref().cloned()).collect();
    for index in unsure {
        let Solution { challenge, path, .. } = &mut found.solutions[index];
        let is_parted = |folder: &PathBuf| {
            taken.iter().any(|other| other != folder && other.starts_with(folder)) || layout.has_namesake(folder, path)
        };
        if challenge.as_ref().is_ok_and(is_parted) {
            *challenge = Err(Error::Refused(format!(
                "its name fits none of the challenges beside it. {CURE}, or `skip = true`"
            )));
        }
    }
    Ok(found)
}
