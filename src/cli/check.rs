//! `golfcheck check`

use std::path::{Path, PathBuf};

use clap::Args;

use super::destinations::write_svg;
use super::flags::{ChallengeArg, CompareFlags, SetupFlags};
use super::{Exit, print};
use crate::engine::outcome::Failure;
use crate::engine::saved;
use crate::error::{Result, refuse};
use crate::files::{self, STDIN};
use crate::model::case::Output;
use crate::report::json;
use crate::report::terminal::{self, faults};

#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck check falcon flight.txt --input field.txt
  python3 mine.py | golfcheck check pokemon")]
pub struct Check {
    #[command(flatten)]
    challenge: ChallengeArg,
    /// The output to judge [default: stdin]
    #[arg(default_value = STDIN, hide_default_value = true)]
    output: PathBuf,
    /// The input that the output answers
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The name of the case that it answers, such as 'line 3', in place of --input
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    case: Option<String>,
    /// Accept only the output format that the challenge's statement shows
    #[arg(long)]
    strict: bool,
    /// Print one JSON object in place of the report
    #[arg(long)]
    json: bool,
    /// Also draw the output, with its faults marked
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    comparing: CompareFlags,
    #[command(flatten)]
    setup: SetupFlags,
}

impl Check {
    pub fn execute(self) -> Result<Exit> {
        let challenge = &*self.challenge.open(&self.setup, &self.comparing, self.strict)?;
        if self.output == Path::new(STDIN) && self.input.as_deref() == Some(&self.output) {
            refuse!("the input and the output cannot both come from stdin");
        }
        let Some(case) = saved::choose_case(challenge, self.input.as_deref(), self.case)? else {
            refuse!(
                "an output for {} is judged against its input: name that file with --input, or the case with --case",
                challenge.about().name
            );
        };
        print::announce_stdin(&self.output, "output");
        let trial = saved::check(challenge, case, &self.output, self.strict)?;
        let nothing = Output::Printed(Vec::new());
        let output = trial.response.output.as_ref().unwrap_or(&nothing);
        let picture = || challenge.picture(&trial.case, output);
        if let Some(svg) = &self.svg {
            write_svg(svg, challenge, picture(), &trial.judgement.faults)?;
        }

        if !self.json {
            let mut report = terminal::finding(&trial) + "\n";
            report.extend(
                (print::has_colour() && *output != nothing).then(picture).flatten().as_ref().map(terminal::picture),
            );
            if !trial.verdict.is_accepted() {
                let explanation = Failure::explain(challenge, &trial, self.strict, None);
                report += &faults::explain(
                    &trial.judgement.faults,
                    &explanation,
                    &files::shown(&self.output).to_string_lossy(),
                );
            }
            print::report(&report)?;
        }
        // Only now, so that the verdict never waits for it.
        let best =
            challenge.scoring().map(|scoring| scoring.best(&trial.case, &trial.judgement.figures)).unwrap_or_default();
        if self.json {
            print::json(&json::check(&trial, &best))?;
        } else if !best.text.is_empty() {
            print::report(&(best.text + "\n"))?;
        }
        Ok(if trial.verdict.is_accepted() { Exit::Done } else { Exit::Failed })
    }
}
