//! `golfcheck gen`

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::flags::{ChallengeArg, CompareFlags, SetupFlags, seed_or_fresh};
use super::print;
use crate::challenges::cases::{Cases, Selection};
use crate::challenges::{Challenge, InputKind};
use crate::error::{At, Result, refuse};
use crate::model::case::{Case, Role};
use crate::text;

#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck gen falcon --seed 7
  golfcheck gen tangram --count 100 --out cases --answers")]
pub struct Generate {
    #[command(flatten)]
    challenge: ChallengeArg,
    /// The same seed gives the same inputs, those of `run --random`
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many fresh inputs to write [default: 1]
    #[arg(long, value_name = "N", requires = "out", value_parser = value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// Write NAME.in files here, in place of one input on stdout
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the fixed cases, which every run tries
    #[arg(long, requires = "out")]
    fixed: bool,
    /// Write the scoring sets
    #[arg(long, requires = "out", conflicts_with_all = ["fixed", "count"])]
    scoring: bool,
    /// Also write a right answer, NAME.out, beside each input
    #[arg(long, requires = "out")]
    answers: bool,
    #[command(flatten)]
    setup: SetupFlags,
}

impl Generate {
    pub fn execute(self) -> Result<()> {
        let challenge = &*self.challenge.open(&self.setup, &CompareFlags::default(), false)?;
        let (about, seed) = (challenge.about(), seed_or_fresh(self.seed)?);
        // A challenge with no input has nothing to draw, so its one case stands in.
        let wants_fresh = about.input != InputKind::Nothing && (self.count.is_some() || !(self.fixed || self.scoring));
        if wants_fresh && about.has_generator && self.seed.is_none() {
            print::aside(&format!("seed {seed}"));
        }
        let Some(folder) = &self.out else {
            return if wants_fresh { print::output(&challenge.generate(seed, 0)?.input.bytes()) } else { Ok(()) };
        };

        let selection = Selection { random: Some(0), only_scored: self.scoring, ..Selection::default() };
        let listed = (self.fixed || !wants_fresh).then(|| Cases::select(challenge, &selection)).transpose()?;
        let listed =
            listed.iter().flat_map(Cases::all).filter(|case| !matches!(case, Ok(Case { role: Role::Control, .. })));
        let fresh = (0..if wants_fresh { self.count.unwrap_or(1) as usize } else { 0 })
            .map(|index| Ok(Case { name: format!("seed{seed}-{:06}", index + 1), ..challenge.generate(seed, index)? }));
        let mut count = 0;
        for case in listed.chain(fresh) {
            let case = case?;
            (count == 0).then(|| fs::create_dir_all(folder)).transpose().at(folder)?;
            self.write(challenge, folder, &case)?;
            count += 1;
        }
        print::aside(&format!("{} in {}", text::count(count, "case"), text::visible(&folder.to_string_lossy())));
        Ok(())
    }

    fn write(&self, challenge: &dyn Challenge, folder: &Path, case: &Case) -> Result<()> {
        // Other judges look in one folder only.
        let stem = case.name.replace(['/', ' '], "-");
        write_new(&folder.join(format!("{stem}.in")), &case.input.bytes())?;
        if self.answers {
            write_new(&folder.join(format!("{stem}.out")), &challenge.solve(case)?.output)?;
        }
        Ok(())
    }
}

fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    match File::create_new(path) {
        Ok(mut file) => file.write_all(bytes).at(path),
        Err(_) if fs::read(path).is_ok_and(|old| old == bytes) => Ok(()),
        Err(_) if path.exists() => refuse!("{}: this exists with other contents, and is left as it is", path.display()),
        Err(error) => Err(error).at(path),
    }
}
