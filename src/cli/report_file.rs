//! A file that a report is written to.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use crate::challenge::fault::Fault;
use crate::challenge::{Case, Challenge};
use crate::error::{At, Result, refuse};
use crate::report::{Format, svg};
use crate::{files, text};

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
        if !appends && path.is_file() && !files::has_extension(path, format.extension) {
            let mut start = Vec::new();
            File::open(path).and_then(|file| file.take(100).read_to_end(&mut start)).at(path)?;
            if !start.is_empty() && !start.starts_with(format.opening.as_bytes()) {
                let (path, extension) = (path.display(), format.extension);
                refuse!(
                    "{path}: the report would replace this file; give it a name of its own, such as report.{extension}"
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

pub fn write_svg(path: &Path, challenge: &dyn Challenge, case: &Case, output: &str, faults: &[Fault]) -> Result<()> {
    let Some(picture) = challenge.picture(case, &text::tidy(output)) else {
        refuse!("{} has no picture, so --svg does not apply", challenge.name());
    };
    ReportFile::claim(path, svg::FORMAT)?.write(&svg::draw(&picture, faults))
}
