//! What a command starts from: its challenge, the languages, and how programs are confined.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command};

use crate::challenge::{self, BUILT_IN, Case, Challenge};
use crate::error::{Result, refuse};
use crate::folder::Folder;
use crate::submission::language::Languages;
use crate::submission::process::Policy;
use crate::suite::cases::{Cases, read_case};

#[derive(Args, Default)]
#[command(next_help_heading = "Set-up")]
pub struct Setup {
    /// Read languages from this file in place of ./golfcheck.toml
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Pass on or set an environment variable; may be repeated
    #[arg(long, value_name = "NAME[=VALUE]")]
    env: Vec<String>,
    /// Do not confine programs: for code that you trust
    #[arg(long)]
    no_sandbox: bool,
}

impl Setup {
    pub fn languages(&self) -> Result<Languages> {
        Languages::load(self.settings.as_deref())
    }

    pub fn policy(&self) -> Policy {
        let variable = |wanted: &String| match wanted.split_once('=') {
            Some((name, value)) => Some((name.into(), value.into())),
            None => Some((OsString::from(wanted), std::env::var_os(wanted)?)),
        };
        Policy { confined: !self.no_sandbox, variables: self.env.iter().filter_map(variable).collect() }
    }
}

#[derive(Args)]
pub struct Named {
    /// pokemon, tangram, falcon, or a folder of NAME.in and NAME.out files
    #[arg(value_parser = NameOrFolder, hide_possible_values = true)]
    pub challenge: PathBuf,
}

/// Takes any path, but lets a shell complete the built-in names.
#[derive(Clone)]
struct NameOrFolder;

impl TypedValueParser for NameOrFolder {
    type Value = PathBuf;

    fn parse_ref(&self, _: &Command, _: Option<&Arg>, value: &OsStr) -> Result<PathBuf, clap::Error> {
        Ok(value.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(BUILT_IN.into_iter().map(|challenge| PossibleValue::new(challenge.name()))))
    }
}

impl Named {
    /// For a command that takes only some challenges.
    pub fn described_as(help: &'static str) -> impl Fn(Arg) -> Arg {
        move |argument| if argument.get_id() == "challenge" { argument.help(help) } else { argument }
    }

    pub fn open(&self, setup: &Setup) -> Result<Opened> {
        Opened::at(&self.challenge, setup)
    }
}

/// A challenge, and the word that names it on a command line.
pub struct Opened {
    pub word: PathBuf,
    kind: Kind,
}

enum Kind {
    BuiltIn(&'static dyn Challenge),
    Folder(Box<Folder>),
}

impl Opened {
    pub fn at(word: &Path, setup: &Setup) -> Result<Self> {
        let kind = match word.to_str().and_then(challenge::built_in) {
            Some(challenge) => Kind::BuiltIn(challenge),
            None if word.is_dir() => Kind::Folder(Folder::open(word, &setup.languages()?, setup.policy())?.into()),
            None => {
                let names = BUILT_IN.map(Challenge::name).join(", ");
                refuse!("`{}` is no challenge: the first argument is one of {names}, or a folder", word.display())
            }
        };
        Ok(Self { word: word.into(), kind })
    }

    pub fn challenge(&self) -> &dyn Challenge {
        match &self.kind {
            Kind::BuiltIn(challenge) => *challenge,
            Kind::Folder(folder) => &**folder,
        }
    }

    pub fn checker_path(&self) -> Option<&Path> {
        match &self.kind {
            Kind::BuiltIn(_) => None,
            Kind::Folder(folder) => folder.checker_path(),
        }
    }

    /// The case in the file `input`. Without one, the challenge's case if it has no other.
    pub fn case(&self, input: Option<&Path>) -> Result<Option<Case>> {
        let challenge = self.challenge();
        match input {
            Some(path) => read_case(challenge, path, path.display().to_string()).map(Some),
            None if challenge.takes_input() && challenge.case_folder().is_none() => Ok(None),
            None => {
                let cases = Cases::standard(challenge, 0, None)?;
                (cases.count() == 1).then(|| cases.get(challenge, 0)).transpose()
            }
        }
    }
}
