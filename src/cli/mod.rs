//! The command line: one small file a command, and the pieces that they share.

mod answer;
mod check;
mod checker;
mod generate;
mod languages;
mod regress;
mod rules;
mod run;
mod score;
mod solve;
mod watch;

mod destinations;
mod flags;
mod print;
mod referee;
mod replay;
mod report_file;
mod setup;
mod solutions;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::Result;
use crate::submission::process;

const NO_VERDICT: u8 = 2;
const INTERRUPTED: u8 = 130;

/// Judges code-golf answers to challenges with too many right outputs to compare with a file
#[derive(Parser)]
#[command(
    name = "golfcheck",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  golfcheck rules falcon
  golfcheck run falcon mine.py

Exit status: 0 accepted or done, 1 the submission failed, 2 no verdict."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Deferred, so that a call pays only for its own command's flags.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Build, run and judge a source file, or any command
    Run(run::Run),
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
    /// False if a submission failed.
    fn execute(self) -> Result<bool> {
        match self {
            Self::Run(command) => command.execute(),
            Self::Check(command) => command.execute(),
            Self::Score(command) => command.execute(),
            Self::Regress(command) => command.execute(),
            Self::Answer(command) => command.execute(),
            Self::Checker(command) => command.execute(),
            Self::Solve(command) => command.execute().map(|()| true),
            Self::Gen(command) => command.execute().map(|()| true),
            Self::Rules(command) => command.execute().map(|()| true),
            Self::Languages(command) => command.execute().map(|()| true),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "golfcheck", &mut script);
                print::data(&script).map(|()| true)
            }
        }
    }
}

/// The whole of the `golfcheck` binary.
pub fn main() -> ExitCode {
    process::serve_if_worker();
    // To a contest judge, exit 2 would mean a badly formatted answer.
    let is_checker = std::env::args_os().nth(1).is_some_and(|command| command == "checker");
    let no_verdict = if is_checker { checker::OWN_FAILURE } else { NO_VERDICT };
    let status = match Cli::try_parse().map(|cli| cli.command.execute()) {
        Ok(Ok(passed)) => u8::from(!passed),
        Ok(Err(_)) if process::is_interrupted() => INTERRUPTED,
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
