//! A folder's `challenge.toml`.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::compare::Mode;
use crate::error::{Error, Result};
use crate::files;

pub const FILE_NAME: &str = "challenge.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    pub compare: Option<Mode>,
    pub tolerance: Option<f64>,
    pub cases: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub checker: Option<PathBuf>,
}

impl Manifest {
    /// Its paths come back with `folder` before them.
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let mut manifest: Self = if path.exists() { files::read_toml(&path)? } else { Self::default() };
        let Self { cases, generator, reference, checker, .. } = &mut manifest;
        [cases, generator, reference, checker].into_iter().flatten().for_each(|file| *file = folder.join(&file));
        manifest.fault().map_or(Ok(manifest), |cause| Err(Error::bad_input(None, cause).in_file(&path)))
    }

    /// Each file that it names, with what it is for.
    pub fn files(&self) -> impl Iterator<Item = (&'static str, &PathBuf)> {
        let all = [
            ("file of cases", &self.cases),
            ("generator", &self.generator),
            ("reference", &self.reference),
            ("checker", &self.checker),
        ];
        all.into_iter().filter_map(|(role, file)| Some((role, file.as_ref()?)))
    }

    fn fault(&self) -> Option<String> {
        for (role, file) in self.files() {
            if !file.is_file() {
                return Some(format!("the {role} {} does not exist", file.display()));
            }
        }
        let cause = if self.tolerance.is_some_and(|tolerance| !(0.0..f64::INFINITY).contains(&tolerance)) {
            "`tolerance` must be a number, and not negative"
        } else if self.checker.is_some() && (self.compare.is_some() || self.tolerance.is_some()) {
            "a checker does its own comparing, so `compare` and `tolerance` cannot go with it"
        } else if self.generator.is_some() && self.reference.is_none() && self.checker.is_none() {
            "a generator needs a `reference` to answer its inputs, or a `checker` to judge them"
        } else {
            return None;
        };
        Some(cause.into())
    }
}
