//! `golfcheck regress`

use std::path::PathBuf;

use clap::Args;

use super::destinations::Destinations;
use super::flags::{RunFlags, Seeding};
use super::{Exit, print};
use crate::challenges::cases::Selection;
use crate::engine::regress::{Regression, USUAL_FOLDER, USUAL_SEED};
use crate::error::Result;
use crate::report::terminal::table;
use crate::report::{Report, json, progress};

#[derive(Args)]
#[command(after_help = "\
A solution's path names its challenge, as in falcon.rs or falcon/a.pl, or golfcheck.toml does.
One with `ungolfed` in its path is checked, but its size is not recorded.

Examples:
  golfcheck regress
  golfcheck regress solutions --bless
  golfcheck regress answers --only 'task00*'")]
#[command(mut_arg("seed", |seed| seed.help("The seed [default: 1]")))]
pub struct Regress {
    /// The folder of solutions
    #[arg(value_name = "DIR", default_value = USUAL_FOLDER)]
    folder: PathBuf,
    /// Record the passing solutions that are new or better, in DIR/records.toml
    #[arg(long)]
    bless: bool,
    /// Bless, and let this solution's record get worse, or drop it if the file is gone; may be repeated
    #[arg(long, value_name = "NAME")]
    accept: Vec<String>,
    /// Run only the solutions whose path or name matches; may be repeated
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,
    /// A challenge's folder or file of cases that lies outside DIR; may be repeated
    #[arg(long, value_name = "PATH")]
    challenge: Vec<PathBuf>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    destinations: Destinations,
}

impl Regress {
    pub fn execute(self) -> Result<Exit> {
        let selection = Selection {
            seed: self.seeding.seed.unwrap_or(USUAL_SEED),
            random: self.seeding.random,
            ..Selection::default()
        };
        let regression = Regression {
            folder: self.folder,
            challenges: self.challenge,
            only: self.only,
            bless: self.bless,
            accept: self.accept,
        };
        self.destinations.check()?;
        let found = regression.run(self.running.plan(selection)?, progress::listener)?;
        let report = Report {
            title: "golfcheck regress".into(),
            outcomes: &found.outcomes,
            left_out: &found.left_out,
            advice: &found.advice,
        };
        print::notes(&found.notes);
        self.destinations.export(&report)?;
        match self.destinations.json {
            true => print::json(&json::table(&report))?,
            false => print::report(&table::regression(&report))?,
        }
        Ok(Exit::of(&found.outcomes))
    }
}
