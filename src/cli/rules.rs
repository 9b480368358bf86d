//! `golfcheck rules`

use clap::Args;

use super::flags::{ChallengeArg, CompareFlags, SetupFlags};
use super::print;
use crate::error::Result;
use crate::text;

#[derive(Args)]
#[command(after_help = "Example:\n  golfcheck rules tangram")]
pub struct Rules {
    #[command(flatten)]
    challenge: ChallengeArg,
}

impl Rules {
    pub fn execute(self) -> Result<()> {
        print::data(text::visible_lines(
            self.challenge.open(&SetupFlags::default(), &CompareFlags::default(), false)?.about().rules,
        ))
    }
}
