//! `golfcheck try`

use std::path::PathBuf;

use clap::Args;

use super::flags::{LimitFlags, SetupFlags};
use super::{Exit, print};
use crate::engine::plan::Given;
use crate::engine::sample;
use crate::error::Result;
use crate::files;
use crate::model::case::Output;
use crate::report::terminal::run;
use crate::settings::Declaration;

const LARGEST_INPUT: usize = 64 << 20;

#[derive(Args)]
#[command(after_help = "\
The program's output goes to stdout. Its size, time and ending go to stderr.

Examples:
  golfcheck try mine.py --input field.txt
  echo '[3, 1, 2]' | golfcheck try mine.js --function --takes values --input -")]
#[command(mut_arg("coords", |flag| flag.hide(true)), mut_arg("strict", |flag| flag.hide(true)))]
pub struct Try {
    /// A source file, a link, or a posted answer saved as .md
    source: PathBuf,
    /// The input, or - for stdin [default: a link's own, or none]
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    declaration: Declaration,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    setup: SetupFlags,
}

impl Try {
    pub fn execute(self) -> Result<Exit> {
        let (context, given) = (self.setup.context(None)?, Given::Source(self.source));
        let submission = context.submission(&given, &self.declaration)?;
        let is_piped_in_vain = self.input.is_none() && print::is_stdin_a_pipe();
        self.input.as_deref().inspect(|path| print::announce_stdin(path, "input"));
        let input = self.input.map(|path| files::read_up_to(&path, LARGEST_INPUT)).transpose()?;
        let tried = sample::try_once(&context, given.name(), &submission, input, self.limits.caps())?;
        print::output(&match &tried.response.output {
            Some(Output::Printed(bytes)) => bytes.clone(),
            Some(Output::Returned { value, .. }) if value.is_text() => [value.printed(), b"\n".into()].concat(),
            Some(Output::Returned { value, .. }) => format!("{value}\n").into(),
            None => Vec::new(),
        })?;
        print::aside(&run::tried(&tried));
        if is_piped_in_vain {
            print::notes(&["the program was not given golfcheck's stdin. To pass it on, add --input -".into()]);
        }
        Ok(if tried.problem.is_some() || tried.response.has_crashed { Exit::Failed } else { Exit::Done })
    }
}
