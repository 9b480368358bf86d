//! Where results go: the terminal, JSON, and files for CI.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Exit, print};
use crate::challenges::Challenge;
use crate::engine;
use crate::engine::outcome::Outcome;
use crate::engine::plan::Plan;
use crate::error::{Error, Result, refuse};
use crate::model::fault::Fault;
use crate::model::picture::Picture;
use crate::report::file::ReportFile;
use crate::report::terminal::table;
use crate::report::{Report, json, junit, markdown, progress, svg};

#[derive(Args)]
#[command(next_help_heading = "Reports")]
pub struct Destinations {
    /// Print one JSON object in place of the report
    #[arg(long)]
    pub json: bool,
    /// Also write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write a Markdown table, such as a GitHub job summary
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
}

type Writer = fn(&Report) -> String;

impl Destinations {
    fn files(&self) -> Result<Vec<(ReportFile<'_>, Writer)>> {
        let all =
            [(&self.junit, junit::FORMAT, junit::write as Writer), (&self.markdown, markdown::FORMAT, markdown::write)];
        let wanted = all.into_iter().filter_map(|(path, format, write)| Some((path.as_deref()?, format, write)));
        wanted.map(|(path, format, write)| Ok((ReportFile::claim(path, format)?, write))).collect()
    }

    /// Fails before a long run, if its reports would.
    pub fn check(&self) -> Result<()> {
        self.files().map(drop)
    }

    pub fn export(&self, report: &Report) -> Result<()> {
        self.files()?.iter().try_for_each(|(file, write)| file.write(&write(report)))
    }

    /// Shows one submission as `describe` does, or several in a ranked table.
    pub fn present(
        &self,
        challenge: &Path,
        mut outcomes: Vec<Outcome>,
        describe: fn(&Outcome) -> String,
    ) -> Result<Exit> {
        outcomes.sort_by_key(|outcome| (!outcome.verdict.is_accepted(), -outcome.merit()));
        let report = Report {
            title: format!("golfcheck {}", challenge.display()),
            outcomes: &outcomes,
            left_out: &[],
            advice: &[],
        };
        self.export(&report)?;
        match &outcomes[..] {
            [only] if self.json => print::json(&json::run(judged(only)?))?,
            [only] => print::report(&describe(judged(only)?))?,
            _ if self.json => print::json(&json::table(&report))?,
            _ => print::report(&table::ranked(&report))?,
        }
        Ok(Exit::of(&outcomes))
    }
}

/// With a progress bar.
pub fn run(plan: &Plan) -> Result<Vec<Outcome>> {
    engine::run(plan, &progress::listener(plan.entries.len()))
}

/// A lone submission that has no verdict is the command's own error.
pub fn judged(outcome: &Outcome) -> Result<&Outcome> {
    outcome.error.clone().map_or(Ok(outcome), |cause| Err(Error::Refused(cause)))
}

pub fn write_svg(path: &Path, challenge: &dyn Challenge, picture: Option<Picture>, faults: &[Fault]) -> Result<()> {
    let Some(picture) = picture else { refuse!("{} has no picture, so --svg does not apply", challenge.about().name) };
    ReportFile::claim(path, svg::FORMAT)?.write(&svg::draw(&picture, faults))
}
