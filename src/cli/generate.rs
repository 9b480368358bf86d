//! `golfcheck gen`

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::flags::seed_or_fresh;
use super::print;
use super::setup::{Named, Setup};
use crate::challenge::{Case, Challenge};
use crate::error::{At, Result, refuse};
use crate::suite::cases::{Cases, fresh_input};
use crate::text;

#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck gen falcon --seed 7
  golfcheck gen tangram --count 100 --out cases --answers")]
#[command(mut_args(Named::described_as("pokemon, tangram or falcon")))]
pub struct Generate {
    #[command(flatten)]
    named: Named,
    /// The same seed gives the same inputs, those of `run --random`
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many fresh inputs to write [default: 1]
    #[arg(long, value_name = "N", requires = "out", value_parser = value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// Write NAME.in files here, in place of one input on stdout
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the fixed cases that every run holds
    #[arg(long, requires = "out")]
    fixed: bool,
    /// Write the scoring sets
    #[arg(long, requires = "out", conflicts_with_all = ["fixed", "count"])]
    scoring: bool,
    /// Also write a right answer, NAME.out, beside each input
    #[arg(long, requires = "out")]
    answers: bool,
}

impl Generate {
    pub fn execute(self) -> Result<()> {
        let opened = self.named.open(&Setup::default())?;
        let challenge = opened.challenge();
        if challenge.case_folder().is_some() {
            refuse!("{} has no generator: its cases are the files in its folder", opened.word.display());
        }
        let seed = seed_or_fresh(self.seed)?;
        let wants_fresh = challenge.takes_input() && (self.count.is_some() || !(self.fixed || self.scoring));
        if wants_fresh && self.seed.is_none() {
            print::aside(&format!("seed {seed}"));
        }
        let Some(folder) = &self.out else { return print::data(fresh_input(challenge, seed, 0).unwrap_or_default()) };

        let listed = match self.scoring {
            true => Cases::scoring(challenge, None)?,
            false if self.fixed || !wants_fresh => Cases::standard(challenge, seed, Some(0))?,
            false => Cases::default(),
        };
        fs::create_dir_all(folder).at(folder)?;
        for index in 0..listed.count() {
            self.write(challenge, folder, &listed.get(challenge, index)?)?;
        }
        let fresh = if wants_fresh { self.count.unwrap_or(1) as usize } else { 0 };
        for index in 0..fresh {
            let case = Case::new(
                format!("seed{seed}-{:06}", index + 1),
                fresh_input(challenge, seed, index).unwrap_or_default(),
            );
            self.write(challenge, folder, &case)?;
        }
        print::aside(&format!(
            "{} in {}",
            text::count(listed.count() + fresh, "case"),
            text::visible(&folder.to_string_lossy())
        ));
        Ok(())
    }

    fn write(&self, challenge: &dyn Challenge, folder: &Path, case: &Case) -> Result<()> {
        // Other judges look in one folder only.
        let stem = case.name.replace('/', "-");
        write_new(&folder.join(format!("{stem}.in")), &case.input)?;
        if self.answers {
            write_new(&folder.join(format!("{stem}.out")), &challenge.solve(case)?.output)?;
        }
        Ok(())
    }
}

fn write_new(path: &Path, text: &str) -> Result<()> {
    match File::create_new(path) {
        Ok(mut file) => file.write_all(text.as_bytes()).at(path),
        Err(_) if fs::read(path).is_ok_and(|old| old == text.as_bytes()) => Ok(()),
        Err(_) if path.exists() => refuse!("{}: this exists with other contents, and is left as it is", path.display()),
        Err(error) => Err(error).at(path),
    }
}
