//! Where results go: the terminal, JSON, and files for CI.

use std::path::PathBuf;

use clap::Args;

use super::print;
use super::replay::Replay;
use super::report_file::ReportFile;
use super::setup::Opened;
use crate::error::Result;
use crate::report::junit::Junit;
use crate::report::markdown::Markdown;
use crate::report::terminal::{run, table};
use crate::report::{Entry, Exporter, json};
use crate::suite::summary::Summary;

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
    fn files(&self) -> Result<Vec<(ReportFile<'_>, &dyn Exporter)>> {
        let all: [(_, &dyn Exporter); 2] = [(&self.junit, &Junit), (&self.markdown, &Markdown)];
        let wanted = all.into_iter().filter_map(|(path, exporter)| Some((path.as_deref()?, exporter)));
        wanted.map(|(path, exporter)| Ok((ReportFile::claim(path, exporter.format())?, exporter))).collect()
    }

    /// Fails before a long run, if its reports would.
    pub fn check(&self) -> Result<()> {
        self.files().map(drop)
    }

    pub fn export(&self, title: &str, entries: &[Entry]) -> Result<()> {
        self.files()?.iter().try_for_each(|(file, exporter)| file.write(&exporter.export(title, entries)))
    }

    /// Shows one submission as `describe` does, or several in a ranked table. True if all passed.
    pub fn present(
        &self,
        opened: &Opened,
        mut summaries: Vec<Summary>,
        describe: impl Fn(&Summary) -> String,
    ) -> Result<bool> {
        summaries.sort_by_key(|summary| (!summary.verdict.is_accepted(), -summary.merit()));
        let entries: Vec<Entry> = summaries.into_iter().map(Entry::of).collect();
        self.export(&format!("golfcheck {}", opened.challenge().name()), &entries)?;
        match &entries[..] {
            [Entry { summary: Some(summary), .. }] if self.json => print::json(&json::run(summary))?,
            [Entry { summary: Some(summary), .. }] => print::report(&describe(summary))?,
            _ if self.json => print::json(&json::table(&entries))?,
            _ => print::report(&(table::ranked(&entries) + &seed_line(&entries)))?,
        }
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
