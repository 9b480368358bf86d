//! A submission: what was written, how it is called, and how it becomes a program.

pub mod build;
pub mod encoding;
pub mod function;
pub mod language;
pub mod link;
pub mod permissions;
pub mod post;
mod source;
mod toolchain;
mod warm;

use std::ffi::OsString;
use std::time::Duration;

use clap::ValueEnum;
use serde::Deserialize;

use crate::error::{Result, refuse};
use crate::settings::{Declaration, FunctionName, Scope};
pub use source::Source;

const DEFAULT_TIMEOUT: f64 = 10.0;

#[derive(Clone)]
pub struct Submission {
    pub code: Code,
    pub call: Call,
    pub timeout: Duration,
    pub strict: bool,
    /// All that was said of it, by its post, its settings and the flags.
    pub declaration: Declaration,
}

#[derive(Clone)]
pub enum Code {
    Source(Box<Source>),
    /// Run from the user's folder. It has no size.
    Command(Vec<OsString>),
}

#[derive(Clone)]
pub enum Call {
    Stdin,
    Args(Split),
    Function(Function),
}

/// How an input is cut into command-line arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Split {
    Lines,
    Words,
    Whole,
}

#[derive(Clone)]
pub struct Function {
    pub name: Option<String>,
    /// `None` for the challenge's default.
    pub takes: Option<Takes>,
    /// `None` for what it prints, or else what it returns.
    pub gives: Option<Gives>,
    pub signature: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Takes {
    Text,
    Lines,
    Grid,
    Values,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gives {
    Return,
    Print,
    Argument,
}

impl Submission {
    /// `word` is a source file, a posted answer or a link. `declared` overrides what those say for themselves.
    pub fn of_source(word: &std::path::Path, declared: Declaration, scope: &Scope) -> Result<Self> {
        let (source, declaration) = Source::read(word, declared, scope)?;
        Self::new(Code::Source(source.into()), declaration)
    }

    pub fn of_command(words: Vec<OsString>, declared: Declaration) -> Result<Self> {
        let Declaration { function: None, flags: None, lang: None, header: None, footer: None, .. } = declared else {
            refuse!(
                "--function, --flags, --lang, --header and --footer describe a source, and not a command after `--`"
            );
        };
        Self::new(Code::Command(words), declared)
    }

    fn new(code: Code, declaration: Declaration) -> Result<Self> {
        let Declaration { function, takes, gives, signature, args, .. } = declaration.clone();
        let call = match (function.filter(|name| !matches!(name, FunctionName::Unnamed(false))), args) {
            (Some(_), Some(_)) => {
                refuse!("a function gets no command-line arguments: give --function or --args, not both")
            }
            (Some(name), None) => {
                let name = if let FunctionName::Named(name) = name { Some(name) } else { None };
                Call::Function(Function { name, takes, gives, signature })
            }
            (None, _)
                if takes.is_some_and(|takes| takes != Takes::Values) || gives.is_some() || signature.is_some() =>
            {
                refuse!("--gives, --signature and any --takes but `values` describe a function: add --function")
            }
            (None, args) => args.map_or(Call::Stdin, Call::Args),
        };
        let timeout = Duration::from_secs_f64(declaration.timeout.unwrap_or(DEFAULT_TIMEOUT));
        Ok(Self { code, call, timeout, strict: declaration.strict == Some(true), declaration })
    }

    pub fn source(&self) -> Option<&Source> {
        if let Code::Source(source) = &self.code { Some(source) } else { None }
    }

    pub fn function(&self) -> Option<&Function> {
        if let Call::Function(function) = &self.call { Some(function) } else { None }
    }
}
