//! A file that a report is written to.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use crate::error::{At, Result, refuse};
use crate::files;

/// How an earlier report is known: it starts with the first mark, and the others follow soon after.
#[derive(Clone, Copy)]
pub struct Format {
    pub example: &'static str,
    pub marks: &'static [&'static str],
}

pub struct ReportFile<'a> {
    path: &'a Path,
    appends: bool,
}

impl<'a> ReportFile<'a> {
    /// Refuses a file that is no such report: in `--junit a.py b.py`, a forgotten name must not cost a solution.
    pub fn claim(path: &'a Path, format: Format) -> Result<Self> {
        fs::metadata(files::folder_of(path)).at(path)?;
        // Other commands of a GitHub step add to the same summary.
        let appends = std::env::var_os("GITHUB_STEP_SUMMARY").is_some_and(|summary| summary == path);
        if !appends && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            let start = String::from_utf8_lossy(&files::first_bytes(path, 1000)).into_owned();
            if !start.starts_with(format.marks[0]) || !format.marks.iter().all(|mark| start.contains(mark)) {
                let (path, example) = (path.display(), format.example);
                refuse!(
                    "{path}: the report would replace this file, which is not one of golfcheck's; give it a name of its own, such as {example}"
                );
            }
        }
        Ok(Self { path, appends })
    }

    pub fn write(&self, report: &str) -> Result<()> {
        let file =
            File::options().create(true).write(true).append(self.appends).truncate(!self.appends).open(self.path);
        file.and_then(|mut file| file.write_all(report.as_bytes())).at(self.path)
    }
}
