//! Where results go: the terminal, JSON, and files for CI.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::print;
use super::replay::Replay;
use super::setup::Opened;
use crate::challenge::fault::Fault;
use crate::challenge::{Case, Challenge};
use crate::error::{At, Result, refuse};
use crate::report::junit::Junit;
use crate::report::markdown::Markdown;
use crate::report::terminal::{run, table};
use crate::report::{Entry, Exporter, json, svg};
use crate::submission::language::Languages;
use crate::suite::summary::Summary;
use crate::{files, text};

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

impl Destinations {
    fn files(&self) -> impl Iterator<Item = (&Path, &dyn Exporter)> {
        let all: [(_, &dyn Exporter); 2] = [(&self.junit, &Junit), (&self.markdown, &Markdown)];
        all.into_iter().filter_map(|(path, exporter)| Some((path.as_deref()?, exporter)))
    }

    /// In `--junit a.py b.py`, a forgotten file name must not cost a solution.
    pub fn spare(&self, sources: &[PathBuf], languages: &Languages) -> Result<()> {
        self.files().try_for_each(|(path, _)| {
            let is_users_work =
                languages.of_file(path).is_some() || ["in", "toml"].iter().any(|kind| files::has_extension(path, kind));
            spare(path, sources.iter().map(PathBuf::as_path).chain(is_users_work.then_some(path)))
        })
    }

    pub fn export(&self, title: &str, entries: &[Entry]) -> Result<()> {
        self.files().try_for_each(|(path, exporter)| fs::write(path, exporter.export(title, entries)).at(path))
    }

    /// Shows one submission as `describe` does, or several in a ranked table. True if all passed.
    pub fn present(
        &self,
        opened: &Opened,
        mut summaries: Vec<Summary>,
        describe: impl Fn(&Summary) -> String,
    ) -> Result<bool> {
        summaries.sort_by_key(|summary| (!summary.verdict.is_accepted(), -summary.merit()));
        match &summaries[..] {
            [summary] if self.json => print::json(&json::run(summary))?,
            [summary] => print::report(&describe(summary))?,
            _ => {}
        }
        let entries: Vec<Entry> = summaries.into_iter().map(Entry::of).collect();
        match entries.len() {
            1 => {}
            _ if self.json => print::json(&json::table(&entries))?,
            _ => print::report(&(table::ranked(&entries) + &seed_line(&entries)))?,
        }
        self.export(&format!("golfcheck {}", opened.challenge().name()), &entries)?;
        Ok(entries.iter().all(Entry::passes))
    }
}

fn seed_line(entries: &[Entry]) -> String {
    let seed = entries.iter().find_map(|entry| entry.summary.as_ref()?.seed);
    let hint = (!entries.iter().all(Entry::passes)).then(|| "run a failed source alone to see why".to_owned());
    seed.map(|seed| format!("seed {seed}\n")).into_iter().chain(hint.map(|hint| hint + "\n")).collect()
}

/// A run's verdict, its failures, and the commands that replay them.
pub fn describe_run(opened: &Opened, summary: &Summary, replay: &Replay) -> String {
    run::headline(summary) + &run::failures(opened.challenge(), summary) + &replay.advice(opened, summary)
}

/// Refuses to write a report over any of `kept`.
pub fn spare<'a>(report: &Path, kept: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    let Ok(existing) = report.canonicalize() else { return Ok(()) };
    if kept.into_iter().any(|path| path.canonicalize().is_ok_and(|path| path == existing)) {
        refuse!("{}: the report would replace this file; give the report a name of its own", report.display());
    }
    Ok(())
}

pub fn write_svg(path: &Path, challenge: &dyn Challenge, case: &Case, output: &str, faults: &[Fault]) -> Result<()> {
    let Some(picture) = challenge.picture(case, &text::tidy(output)) else {
        refuse!("{} has no picture, so --svg does not apply", challenge.name());
    };
    fs::write(path, svg::draw(&picture, faults)).at(path)
}
