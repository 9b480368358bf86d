//! `golfcheck solve`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;

use super::destinations::write_svg;
use super::flags::{ChallengeArg, CompareFlags, SetupFlags};
use super::print;
use crate::challenges::cases::read_case;
use crate::engine::saved;
use crate::error::Result;
use crate::files::STDIN;
use crate::model::case::Output;
use crate::report::{json, terminal};

#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck solve falcon field.txt
  echo '(0,0), (9,0), (0,19), (9,19)' | golfcheck solve tangram --svg board.svg")]
pub struct Solve {
    #[command(flatten)]
    challenge: ChallengeArg,
    /// The input to answer [default: stdin]
    input: Option<PathBuf>,
    /// The same, named as for `check`
    #[arg(short, long = "input", value_name = "FILE", conflicts_with = "input")]
    input_flag: Option<PathBuf>,
    /// Print one JSON object in place of the answer
    #[arg(long)]
    json: bool,
    /// Also draw the answer
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    setup: SetupFlags,
}

impl Solve {
    pub fn execute(self) -> Result<()> {
        let challenge = &*self.challenge.open(&self.setup, &CompareFlags::default(), false)?;
        let case = match saved::choose_case(challenge, self.input.or(self.input_flag).as_deref(), None)? {
            Some(case) => case,
            None => {
                print::announce_stdin(Path::new(STDIN), "input");
                read_case(challenge, Path::new(STDIN), "stdin")?
            }
        };
        let solution = challenge.solve(&case)?;
        let picture = || challenge.picture(&case, &Output::Printed(solution.output.clone()));
        if let Some(svg) = &self.svg {
            write_svg(svg, challenge, picture(), &[])?;
        }
        if self.json {
            return print::json(&json::solve(&solution));
        }
        // Even forced colour stays out of a file, which must pass `check`.
        match io::stdout().is_terminal().then(picture).flatten() {
            Some(picture) => print::report(&terminal::picture(&picture))?,
            None => print::output(&solution.output)?,
        }
        print::aside(&solution.figures.text);
        Ok(())
    }
}
