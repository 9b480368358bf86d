//! `golfcheck regress`

use std::path::{Path, PathBuf};

use clap::Args;

use super::destinations::{Destinations, describe_run};
use super::flags::{RunFlags, Seeding, SourceFlags};
use super::print;
use super::referee::{Referee, Shown};
use super::replay::{Replay, shell_line};
use super::setup::{Opened, Setup};
use super::solutions::Solutions;
use crate::error::{Result, refuse};
use crate::report::terminal::table;
use crate::report::{Entry, json};
use crate::suite::cases::Cases;
use crate::suite::discover::is_golfed;
use crate::suite::records::{self, Record, Records, Standing};
use crate::suite::summary::Summary;
use crate::{files, text};

/// So that CI does not flake.
const FIXED_SEED: u64 = 1;

#[derive(Args)]
#[command(after_help = "\
A solution's path names its challenge: falcon.rs, falcon-short.py, falcon/a.pl.
One with `ungolfed` in its path is checked, but its size is not held.

Examples:
  golfcheck regress
  golfcheck regress solutions --bless")]
#[command(mut_arg("seed", |seed| seed.help("The seed [default: 1]")))]
pub struct Regress {
    /// The folder of solutions
    #[arg(value_name = "DIR", default_value = "golf")]
    folder: PathBuf,
    /// Record the passing solutions that are new or better, in DIR/records.toml
    #[arg(long)]
    bless: bool,
    /// A challenge folder that lies outside DIR; may be repeated
    #[arg(long, value_name = "FOLDER")]
    challenge: Vec<PathBuf>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    destinations: Destinations,
    #[command(flatten)]
    setup: Setup,
}

impl Regress {
    pub fn execute(self) -> Result<bool> {
        if !self.folder.is_dir() {
            refuse!("{}: there is no such folder", self.folder.display());
        }
        let referee = Referee::new(&self.setup, &self.running)?;
        self.destinations.check()?;
        let records_path = self.folder.join(records::FILE_NAME);
        let mut records = Records::read(&records_path)?;
        let found = Solutions::below(&self.folder, &self.challenge, &self.setup, &referee.languages)?;
        let solutions = found.list()?;
        if solutions.is_empty() && records.solutions.is_empty() {
            refuse!(
                "{}: no solutions here; a solution's path names its challenge, as in falcon.py",
                self.folder.display()
            );
        }

        let mut entries = Vec::new();
        for (path, opened) in solutions {
            entries.push(self.try_solution(&referee, path, opened, &records)?);
        }
        let gone = records.solutions.keys().filter(|name| entries.iter().all(|entry| entry.name != **name));
        entries.extend(gone.map(|name| Entry::missing(name)).collect::<Vec<_>>());

        let news: Vec<_> = entries.iter().filter_map(|entry| Some((entry.name.clone(), entry.new_record()?))).collect();
        let advice = self.advice(news.len(), &records_path);
        if self.bless && !news.is_empty() {
            records.solutions.extend(news);
            records.write(&records_path)?;
        }
        self.destinations.export("golfcheck regress", &entries)?;
        if self.destinations.json {
            print::json(&json::table(&entries))?;
        } else {
            print::report(&(table::plain(&entries) + &advice))?;
        }
        Ok(entries.iter().all(Entry::passes))
    }

    fn try_solution(&self, referee: &Referee, path: &Path, opened: &Opened, records: &Records) -> Result<Entry> {
        let name = files::relative_name(path, &self.folder);
        let cases = Cases::standard(opened.challenge(), self.seeding.seed.unwrap_or(FIXED_SEED), self.seeding.random)?;
        let source = referee.read(path, &SourceFlags::default())?;
        let summary = referee.try_source(opened.challenge(), path, &source, &cases, Shown::InFull)?;
        if !summary.verdict.is_accepted() && !self.destinations.json {
            print::report(&(describe_run(opened, &summary, &Replay::Source(path.as_os_str())) + "\n"))?;
        }
        let old = records.solutions.get(&name).copied();
        let standing = Standing::of(&summary, is_golfed(&name), old);
        let changes = Record::of(&summary).zip(old).map(|(new, old)| new.changes_since(old)).unwrap_or_default();
        let entry = Entry::of(Summary { size: summary.size.filter(|_| standing != Standing::Unrecorded), ..summary });
        let remark = match standing {
            Standing::Improved => format!("improved: {changes}"),
            Standing::Regressed => changes,
            Standing::New => "new".into(),
            Standing::Unrecorded => "size not held".into(),
            _ => entry.remark,
        };
        Ok(Entry { name, standing: Some(standing), remark, summary: entry.summary })
    }

    fn advice(&self, news: usize, records_path: &Path) -> String {
        match (text::count(news, "result"), self.bless) {
            _ if news == 0 => String::new(),
            (results, true) => format!("recorded {results} in {}\n", text::visible(&records_path.to_string_lossy())),
            (results, false) => {
                let words: Vec<_> = std::env::args_os().skip(1).collect();
                format!("to record {results}: golfcheck {} --bless\n", shell_line(&words))
            }
        }
    }
}
