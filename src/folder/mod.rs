//! A challenge of the user's own: a folder of `NAME.in` and `NAME.out` files.

mod checker;
mod lines;

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::challenge::fault::Judgement;
use crate::challenge::{Case, Challenge, Comparison, Solution};
use crate::error::{At, Result, refuse};
use crate::submission::language::Languages;
use crate::submission::process::Policy;
use crate::{files, text};
use checker::Checker;

pub const MANIFEST: &str = "challenge.toml";
const RULES: &str = "README.md";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    checker: Option<PathBuf>,
}

pub struct Folder {
    name: String,
    path: PathBuf,
    rules: String,
    checker: Option<Checker>,
}

impl Folder {
    pub fn open(path: &Path, languages: &Languages, policy: Policy) -> Result<Self> {
        let full_path = path.canonicalize().at(path)?;
        let (manifest, rules) = (path.join(MANIFEST), path.join(RULES));
        let manifest: Manifest = if manifest.exists() { files::read_toml(&manifest)? } else { Manifest::default() };
        Ok(Self {
            name: full_path.file_name().unwrap_or_default().to_string_lossy().into(),
            path: path.into(),
            rules: if rules.exists() {
                files::read_text(&rules)?
            } else {
                format!("This challenge has no {RULES} to tell its rules.\n")
            },
            checker: manifest.checker.map(|file| Checker::new(path, &file, languages, policy)).transpose()?,
        })
    }

    /// Whether a folder met on a walk holds a challenge.
    pub fn is_at(path: &Path) -> bool {
        let is_paired = |file: PathBuf| files::has_extension(&file, "in") && file.with_extension("out").exists();
        path.join(MANIFEST).exists()
            || path.read_dir().into_iter().flatten().flatten().any(|entry| is_paired(entry.path()))
    }

    pub fn checker_path(&self) -> Option<&Path> {
        self.checker.as_ref().map(Checker::path)
    }
}

fn with_final_newline(text: &str) -> String {
    if text.is_empty() || text.ends_with('\n') { text.into() } else { format!("{text}\n") }
}

impl Challenge for Folder {
    fn name(&self) -> &str {
        &self.name
    }

    fn rules(&self) -> &str {
        &self.rules
    }

    fn case_folder(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn stored_answer(&self, input: &Path) -> Result<Option<String>> {
        let path = input.with_extension("out");
        match (path.exists(), &self.checker) {
            (true, _) => Ok(Some(with_final_newline(&files::read_exact_text(&path)?))),
            (false, Some(_)) => Ok(None),
            (false, None) => refuse!("{}: this answer is missing, and no {MANIFEST} names a checker", path.display()),
        }
    }

    /// Blanks may matter to an unknown challenge, so they stay.
    fn clean_input(&self, text: &str) -> Result<String> {
        files::well_formed(text).map(with_final_newline)
    }

    fn judge(&self, case: &Case, output: &str, _: bool) -> Result<Judgement> {
        let answer = case.answer.as_deref().unwrap_or_default();
        let fault = match &self.checker {
            Some(checker) => checker.judge(case, output, &text::tidy(answer))?,
            None => lines::first_difference(output, answer),
        };
        Ok(Vec::from_iter(fault).into())
    }

    fn solve(&self, case: &Case) -> Result<Solution> {
        let Some(output) = case.answer.clone() else { refuse!("case {} has no .out file to print", case.name) };
        Ok(Solution { output, ..Solution::default() })
    }

    fn compare(&self, case: &Case, output: &str) -> Option<Comparison> {
        // Under a checker, the stored answer is only one of many.
        let answer = case.answer.as_ref().filter(|_| self.checker.is_none())?;
        Some(Comparison { found: lines::trimmed(output), wanted: lines::trimmed(answer), title: "the expected output" })
    }
}
