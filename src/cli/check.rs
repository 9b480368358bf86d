//! `golfcheck check`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;

use super::print;
use super::report_file::write_svg;
use super::setup::{Named, Setup};
use crate::challenge::Challenge;
use crate::error::{Result, refuse};
use crate::files::{self, STDIN};
use crate::report::json;
use crate::report::terminal::{self, faults};
use crate::suite::trial::Trial;

#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck check falcon flight.txt --input field.txt
  python3 mine.py | golfcheck check pokemon")]
pub struct Check {
    #[command(flatten)]
    named: Named,
    /// The output to judge [default: stdin]
    #[arg(default_value = STDIN, hide_default_value = true)]
    output: PathBuf,
    /// The input that the output answers
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Accept only the statement's own look
    #[arg(long)]
    strict: bool,
    /// Print one JSON object in place of the report
    #[arg(long)]
    json: bool,
    /// Also draw the output, with its faults marked
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

impl Check {
    pub fn execute(self) -> Result<bool> {
        let opened = self.named.open(&self.setup)?;
        let challenge = opened.challenge();
        if self.output == Path::new(STDIN) && self.input.as_deref() == Some(&self.output) {
            refuse!("the input and the output cannot both come from stdin");
        }
        let Some(case) = opened.case(self.input.as_deref())? else {
            refuse!("a {} output is judged against its input: name that file with --input", challenge.name());
        };
        announce_stdin(&self.output, "output");
        let output = files::read_within_limit(&self.output)?;
        let trial = Trial::of_saved(challenge, case, output.as_deref(), self.strict)?;
        if let Some(svg) = &self.svg {
            write_svg(svg, challenge, &trial.case, &trial.output, &trial.judgement.faults)?;
        }

        if !self.json {
            print::report(&self.describe(challenge, &trial))?;
        }
        // Only now, so that the verdict never waits for it.
        let best = if trial.judgement.tally.is_some() { challenge.solve(&trial.case)?.best } else { None };
        if self.json {
            print::json(&json::check(&trial, best))?;
        } else if let Some(best) = best {
            print::report(&format!("best possible minimum: {}\n", terminal::best(best)))?;
        }
        Ok(trial.verdict.is_accepted())
    }

    fn describe(&self, challenge: &dyn Challenge, trial: &Trial) -> String {
        let mut report = terminal::finding(trial) + "\n";
        if print::has_colour() && !trial.output.is_empty() {
            report.extend(challenge.picture(&trial.case, &trial.output).as_ref().map(terminal::picture));
        }
        if !trial.verdict.is_accepted() {
            report += &faults::explain(challenge, trial, &files::shown(&self.output).to_string_lossy());
        }
        report
    }
}

/// Waiting on a terminal would look like a hang.
pub fn announce_stdin(path: &Path, what: &str) {
    if path == Path::new(STDIN) && io::stdin().is_terminal() {
        print::aside(&format!("paste the {what}, then press Ctrl-D"));
    }
}
