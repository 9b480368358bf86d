//! `golfcheck rules`

use clap::Args;

use super::print;
use super::setup::{Named, Setup};
use crate::error::Result;
use crate::text;

#[derive(Args)]
#[command(after_help = "Example:\n  golfcheck rules tangram")]
pub struct Rules {
    #[command(flatten)]
    named: Named,
}

impl Rules {
    pub fn execute(self) -> Result<()> {
        print::data(text::visible_lines(self.named.open(&Setup::default())?.challenge().rules()))
    }
}
