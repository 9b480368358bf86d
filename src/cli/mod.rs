//! The command line. Each command turns its flags into a plan, hands that to the engine, and prints a report.

mod answer;
mod attempt;
mod check;
mod checker;
mod generate;
mod languages;
mod regress;
mod rules;
mod run;
mod score;
mod solve;

mod destinations;
mod flags;
mod print;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::engine::outcome::Outcome;
use crate::error::{Error, Result};
use crate::sandbox;

const INTERRUPTED: u8 = 130;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    Failed = 1,
    NoVerdict = 2,
}

impl Exit {
    fn of(outcomes: &[Outcome]) -> Self {
        let of_one = |outcome: &Outcome| match outcome.error {
            Some(_) => Self::NoVerdict,
            None if outcome.passes() => Self::Done,
            None => Self::Failed,
        };
        outcomes.iter().map(of_one).max().unwrap_or(Self::Done)
    }
}

/// Judges code-golf answers in a sandbox, counts their bytes, and shows where and why one fails
#[derive(Parser)]
#[command(
    name = "golfcheck",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  golfcheck rules falcon
  golfcheck run falcon mine.py
  golfcheck run cases.txt mine.py --function

The exit status is 0 if all is well, 1 if a submission failed, and 2 if there is no verdict."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Deferred, so that a call pays only for its own command's flags.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Build, run and judge a source file, a link, a posted answer or any command
    Run(run::Run),
    /// Run a source on an input of your own, and show what it prints
    Try(attempt::Try),
    /// Judge a saved output
    Check(check::Check),
    /// Score a tangram program, or its saved outputs, on the scoring sets
    Score(score::Score),
    /// Print a right answer; for tangram, a best one
    Solve(solve::Solve),
    /// Write inputs
    Gen(generate::Generate),
    /// Check a folder of solutions against its records
    Regress(regress::Regress),
    /// Verify a source, then print a post for Code Golf Stack Exchange
    Answer(answer::Answer),
    /// Print a challenge's task, its input and output, and a sample
    Rules(rules::Rules),
    /// List the languages, and how each is built and run
    Languages(languages::List),
    /// Judge for another tool, as a testlib or online-judge-tools checker
    Checker(checker::Checker),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(golfcheck completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn execute(self) -> Result<Exit> {
        if sandbox::is_inside() {
            return Err(Error::Refused("a submission must do the work itself, so it cannot use golfcheck".into()));
        }
        match self {
            Self::Run(command) => command.execute(),
            Self::Try(command) => command.execute(),
            Self::Check(command) => command.execute(),
            Self::Score(command) => command.execute(),
            Self::Regress(command) => command.execute(),
            Self::Answer(command) => command.execute(),
            Self::Checker(command) => command.execute(),
            Self::Solve(command) => command.execute().map(|()| Exit::Done),
            Self::Gen(command) => command.execute().map(|()| Exit::Done),
            Self::Rules(command) => command.execute().map(|()| Exit::Done),
            Self::Languages(command) => command.execute().map(|()| Exit::Done),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "golfcheck", &mut script);
                print::data(&script).map(|()| Exit::Done)
            }
        }
    }
}

/// The whole of the `golfcheck` binary.
pub fn main() -> ExitCode {
    sandbox::serve_if_worker();
    // To a contest judge, exit 2 would mean a badly formatted answer.
    let is_checker = std::env::args_os().nth(1).is_some_and(|command| command == "checker");
    let no_verdict = if is_checker { checker::OWN_FAILURE } else { Exit::NoVerdict as u8 };
    let status = match Cli::try_parse().map(|cli| cli.command.execute()) {
        Ok(Ok(exit)) => exit as u8,
        Ok(Err(_)) if sandbox::is_interrupted() => INTERRUPTED,
        Ok(Err(error)) => {
            print::error(&error);
            no_verdict
        }
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { no_verdict } else { 0 }
        }
    };
    status.into()
}
