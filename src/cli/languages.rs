//! `golfcheck languages`

use std::path::PathBuf;

use clap::Args;

use super::print;
use crate::error::Result;
use crate::settings::{self, Settings};
use crate::submission::language::Language;
use crate::text;

#[derive(Args)]
#[command(after_help = "Example:\n  golfcheck languages")]
pub struct List {
    /// Read this file in place of golfcheck.toml
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

impl List {
    pub fn execute(self) -> Result<()> {
        let scope = Settings::load(self.settings.as_deref())?.scope(".".as_ref())?;
        let mut list: String = scope.languages.all().iter().map(|language| describe(language)).collect();
        list += "\nTo add or change a language, write ./golfcheck.toml";
        list.extend(settings::user_file().map(|path| format!(" or\n{}", path.display())));
        list += " like this:\n  [languages.guile]\n  extensions = [\"scm\"]\n  run = \"guile -s {source}\"\n";
        print::data(text::visible_lines(&list))
    }
}

fn describe(language: &Language) -> String {
    let tool = language.tool();
    let how = language.install.as_ref().map_or(String::new(), |how| format!(" ({how})"));
    let state = if which::which(tool).is_ok() { String::new() } else { format!(": `{tool}` is not installed{how}") };
    let functions = if language.driver.is_some() { ", programs and functions" } else { "" };
    let mut lines = format!("{} (.{}){functions}{state}\n", language.name, language.extensions.join(" ."));
    for (step, command) in [("build", &language.build), ("run", &language.run)] {
        if !command.is_empty() {
            lines += &format!("  {step:5}  {}\n", command.join(" "));
        }
    }
    lines
}
