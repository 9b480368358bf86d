//! `golfcheck languages`

use std::path::PathBuf;

use clap::Args;

use super::print;
use crate::error::Result;
use crate::submission::language::{Language, Languages};
use crate::{files, text};

#[derive(Args)]
#[command(after_help = "Example:\n  golfcheck languages")]
pub struct List {
    /// Read languages from this file in place of ./golfcheck.toml
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

impl List {
    pub fn execute(self) -> Result<()> {
        let mut list: String = Languages::load(self.settings.as_deref())?.all().iter().map(describe).collect();
        list += "\nTo add or change a language, write ./golfcheck.toml";
        list.extend(files::user_settings().map(|path| format!(" or\n{}", path.display())));
        list += " like this:\n  [languages.tcl]\n  extensions = [\"tcl\"]\n  run = \"tclsh {source}\"\n";
        print::data(text::visible_lines(&list))
    }
}

fn describe(language: &Language) -> String {
    let tool = language.build.first().unwrap_or(&language.run[0]);
    let state = if which::which(tool).is_ok() { String::new() } else { format!(": `{tool}` is not installed") };
    let mut lines = format!("{} (.{}){state}\n", language.name, language.extensions.join(" ."));
    for (step, command) in [("build", &language.build), ("run", &language.run)] {
        if !command.is_empty() {
            lines += &format!("  {step:5}  {}\n", command.join(" "));
        }
    }
    lines
}
