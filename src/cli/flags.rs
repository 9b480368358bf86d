//! Flags that several commands share.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::print;
use crate::challenge::Challenge;
use crate::error::{At, Result};
use crate::submission::process::Limits;
use crate::submission::source::Wrapper;
use crate::suite::cases::Cases;
use crate::suite::runner::{Options, Split};

#[derive(Args)]
pub struct Submissions {
    /// Source files; several give a ranked table
    #[arg(value_name = "SOURCE")]
    pub sources: Vec<PathBuf>,
    /// A command to run from this folder, in place of a source
    #[arg(last = true, conflicts_with_all = ["sources", "lang", "header", "footer"])]
    pub command: Vec<OsString>,
}

#[derive(Args)]
#[command(next_help_heading = "Cases")]
pub struct CaseFlags {
    /// Use every *.in below DIR, or one file, in place of the usual cases
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    seeding: Seeding,
}

impl CaseFlags {
    pub fn load(&self, challenge: &dyn Challenge) -> Result<Cases> {
        let Seeding { random, seed } = self.seeding;
        let seed = seed_or_fresh(seed)?;
        let cases = match &self.cases {
            Some(folder) => Cases::from_files(challenge, folder, seed)?.with_fresh(challenge, random),
            None => Cases::standard(challenge, seed, random)?,
        };
        if random.is_some_and(|wanted| wanted > cases.fresh()) {
            print::aside("note: this challenge has no generator, so --random adds no cases");
        }
        Ok(cases)
    }
}

#[derive(Args)]
pub struct Seeding {
    /// Run N wholly fresh cases in place of the usual seeded ones
    #[arg(long, value_name = "N")]
    pub random: Option<usize>,
    /// Fix the seed, to replay a run
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

/// A fresh seed is short enough to type, and for JavaScript to read from JSON.
pub fn seed_or_fresh(seed: Option<u64>) -> Result<u64> {
    seed.map_or_else(|| getrandom::u32().map(u64::from).map_err(std::io::Error::other).at("the random source"), Ok)
}

#[derive(Args, Default)]
#[command(next_help_heading = "The source")]
pub struct SourceFlags {
    /// The language, whatever the extension says
    #[arg(long, value_name = "NAME")]
    pub lang: Option<String>,
    /// Code to put before the source, uncounted
    #[arg(long, value_name = "FILE")]
    pub header: Option<PathBuf>,
    /// Code to put after the source, uncounted
    #[arg(long, value_name = "FILE")]
    pub footer: Option<PathBuf>,
}

impl SourceFlags {
    pub fn wrapper(&self) -> Result<Wrapper> {
        Wrapper::read(self.header.as_deref(), self.footer.as_deref())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunFlags {
    /// Accept only the statement's own look
    #[arg(long)]
    pub strict: bool,
    /// How tangram holes are written: tuples, json, braces, flat, lines, csv, or (1,2) and (3,4) your way, as in '1:2 3:4'
    #[arg(long, value_name = "STYLE")]
    coords: Option<String>,
    /// Give the input as arguments, not on stdin: an argument a line, a word, or one for the whole
    #[arg(long, value_name = "CUT", num_args = 0..=1, require_equals = true, default_missing_value = "lines")]
    args: Option<Split>,
    /// Wall time for each case
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = positive)]
    timeout: f64,
    /// Output for each case, in MiB
    #[arg(long, value_name = "MIB", default_value = "1", value_parser = positive)]
    output_limit: f64,
    /// Resident memory for each case, in MiB
    #[arg(long, value_name = "MIB", default_value = "2048", value_parser = positive)]
    memory_limit: f64,
    /// Cases to run at once [default: one a core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

fn positive(word: &str) -> Result<f64, &'static str> {
    word.parse()
        .ok()
        .filter(|&number| number > 0.0 && number <= 1e6)
        .ok_or("give a number above 0 and up to 1000000, without a unit")
}

impl RunFlags {
    pub fn options(&self) -> Options {
        let bytes = |mebibytes: f64| mebibytes * f64::from(1 << 20);
        Options {
            limits: Limits {
                time: Duration::from_secs_f64(self.timeout),
                output: bytes(self.output_limit) as usize,
                memory: bytes(self.memory_limit) as u64,
            },
            jobs: self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from),
            strict: self.strict,
            coords: self.coords.clone(),
            arguments: self.args,
        }
    }
}
