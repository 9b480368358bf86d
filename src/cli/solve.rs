//! `golfcheck solve`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;

use super::check::announce_stdin;
use super::print;
use super::report_file::write_svg;
use super::setup::{Named, Setup};
use crate::error::{Result, refuse};
use crate::files::STDIN;
use crate::report::{json, terminal};
use crate::suite::cases::read_case;

#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck solve falcon field.txt
  echo '(0,0), (9,0), (0,19), (9,19)' | golfcheck solve tangram --svg board.svg")]
pub struct Solve {
    #[command(flatten)]
    named: Named,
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
}

impl Solve {
    pub fn execute(self) -> Result<()> {
        let opened = self.named.open(&Setup::default())?;
        let challenge = opened.challenge();
        let input = self.input.or(self.input_flag);
        let case = match opened.case(input.as_deref())? {
            Some(case) => case,
            None if challenge.case_folder().is_some() => refuse!("name the .in file whose answer you want"),
            None => {
                announce_stdin(Path::new(STDIN), "input");
                read_case(challenge, Path::new(STDIN), "stdin".into())?
            }
        };
        let solution = challenge.solve(&case)?;
        if let Some(svg) = &self.svg {
            write_svg(svg, challenge, &case, &solution.output, &[])?;
        }
        if self.json {
            return print::json(&json::solve(&solution));
        }
        // Even forced colour stays out of a file, which must pass `check`.
        match io::stdout().is_terminal().then(|| challenge.picture(&case, &solution.output)).flatten() {
            Some(picture) => print::report(&terminal::picture(&picture))?,
            None => print::data(&solution.output)?,
        }
        if let Some((tally, best)) = solution.tally.as_ref().zip(solution.best) {
            print::aside(&format!("{}, best possible {}", terminal::counts(tally), terminal::best(best)));
        }
        solution.note.as_deref().inspect(|note| print::aside(note));
        Ok(())
    }
}
