//! What is said of a submission, by flags or by an entry under `[solutions]`.

use std::convert::Infallible;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::ValueEnum;
use serde::{Deserialize, Deserializer, de};

use crate::submission::{Gives, Split, Takes};

#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(next_help_heading = "The submission", about = None, long_about = None)]
pub struct Declaration {
    /// The source is a function: the one called NAME, or else its anonymous one, or `f`
    #[arg(long, value_name = "NAME", num_args = 0..=1, require_equals = true, default_missing_value = "", value_parser = FunctionName::parse)]
    pub function: Option<FunctionName>,
    /// How a function takes its input. With `values`, a program gets one value on each line
    #[arg(long, value_name = "FORM")]
    pub takes: Option<Takes>,
    /// Where a function's answer is [default: what it prints, or else what it returns]
    #[arg(long, value_name = "WAY")]
    pub gives: Option<Gives>,
    /// A function's types: 'fn(&str)->String' in Rust, 'bigint' in JavaScript, 'char*,char' in C
    #[arg(long, value_name = "TYPE")]
    pub signature: Option<String>,
    /// Flags for the interpreter or compiler, as in --flags=-p. They are not counted
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    pub flags: Option<String>,
    /// The language, whatever the file's extension says
    #[arg(long, value_name = "NAME")]
    pub lang: Option<String>,
    /// Code to put before the source. It is not counted
    #[arg(long, value_name = "FILE")]
    pub header: Option<PathBuf>,
    /// Code to put after the source. It is not counted
    #[arg(long, value_name = "FILE")]
    pub footer: Option<PathBuf>,
    /// Give the input as command-line arguments: one for each line, each word, or the whole input
    #[arg(long, value_name = "SPLIT", num_args = 0..=1, require_equals = true, default_missing_value = "lines")]
    #[serde(deserialize_with = "split")]
    pub args: Option<Split>,
    /// How tangram's holes are written: tuples, json, braces, flat, lines, csv, or an example such as '1:2 3:4'
    #[arg(long, value_name = "STYLE")]
    pub coords: Option<String>,
    /// The time limit for each case [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = Declaration::positive)]
    #[serde(deserialize_with = "seconds")]
    pub timeout: Option<f64>,
    /// Accept only the output format that the challenge's statement shows
    #[arg(long, num_args = 0, default_missing_value = "true")]
    pub strict: Option<bool>,
    #[arg(skip)]
    pub challenge: Option<PathBuf>,
    /// Whether `regress` should leave the file out.
    #[arg(skip)]
    pub skip: Option<bool>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected true, false or a name")]
pub enum FunctionName {
    Unnamed(bool),
    Named(String),
}

impl FunctionName {
    fn parse(word: &str) -> Result<Self, Infallible> {
        Ok(if word.is_empty() { Self::Unnamed(true) } else { Self::Named(word.into()) })
    }
}

fn split<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Split>, D::Error> {
    match FunctionName::deserialize(deserializer)? {
        FunctionName::Unnamed(is_wanted) => Ok(is_wanted.then_some(Split::Lines)),
        FunctionName::Named(name) => Split::deserialize(de::value::StrDeserializer::new(&name)).map(Some),
    }
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    Declaration::positive(&f64::deserialize(deserializer)?.to_string()).map(Some).map_err(de::Error::custom)
}

impl Declaration {
    pub fn positive(word: &str) -> Result<f64, &'static str> {
        let is_sane = |&number: &f64| number > 0.0 && number <= 1e6;
        word.parse().ok().filter(is_sane).ok_or("give a number above 0 and up to 1000000, without a unit")
    }

    /// Each key that this leaves unsaid comes from `under`.
    pub fn over(self, mut under: Self) -> Self {
        // A way of calling replaces the other way, with all that goes with it.
        match (&self.function, self.args) {
            (Some(FunctionName::Unnamed(false)), _) | (None, Some(_)) if under.function.is_some() => {
                (under.function, under.takes, under.gives, under.signature) = Default::default();
            }
            (Some(_), _) => under.args = None,
            (None, _) => {}
        }
        Self {
            function: self.function.or(under.function),
            takes: self.takes.or(under.takes),
            gives: self.gives.or(under.gives),
            signature: self.signature.or(under.signature),
            flags: self.flags.or(under.flags),
            lang: self.lang.or(under.lang),
            header: self.header.or(under.header),
            footer: self.footer.or(under.footer),
            args: self.args.or(under.args),
            coords: self.coords.or(under.coords),
            timeout: self.timeout.or(under.timeout),
            strict: self.strict.or(under.strict),
            challenge: self.challenge.or(under.challenge),
            skip: self.skip.or(under.skip),
        }
    }

    /// Only how the code is called, which is all that a post may say for itself.
    pub fn call(self) -> Self {
        let Self { function, takes, gives, signature, args, coords, .. } = self;
        Self { function, takes, gives, signature, args, coords, ..Self::default() }
    }

    pub fn from_words(words: &[String]) -> Result<Self, clap::Error> {
        let command = <Self as clap::Args>::augment_args(clap::Command::new("call").no_binary_name(true));
        clap::FromArgMatches::from_arg_matches(&command.try_get_matches_from(words)?)
    }

    /// The flags that say the same.
    pub fn words(&self) -> Vec<OsString> {
        let mut words = Words::default();
        match &self.function {
            Some(FunctionName::Named(name)) => words.value("function", Some(name)),
            unnamed => words.switch("function", matches!(unnamed, Some(FunctionName::Unnamed(true)))),
        }
        words.choice("takes", self.takes);
        words.choice("gives", self.gives);
        words.value("signature", self.signature.as_ref());
        words.value("flags", self.flags.as_ref());
        words.value("lang", self.lang.as_ref());
        words.value("header", self.header.as_ref());
        words.value("footer", self.footer.as_ref());
        words.choice("args", self.args);
        words.value("coords", self.coords.as_ref());
        words.value("timeout", self.timeout.map(|seconds| seconds.to_string()));
        words.switch("strict", self.strict == Some(true));
        words.0
    }
}

/// A command line being written.
#[derive(Default)]
pub struct Words(pub Vec<OsString>);

impl Words {
    pub fn switch(&mut self, name: &str, is_on: bool) {
        self.0.extend(is_on.then(|| format!("--{name}").into()));
    }

    pub fn value(&mut self, name: &str, value: Option<impl AsRef<std::ffi::OsStr>>) {
        self.0.extend(value.map(|value| [format!("--{name}").as_ref(), value.as_ref()].join("=".as_ref())));
    }

    pub fn choice(&mut self, name: &str, choice: Option<impl ValueEnum>) {
        self.value(name, choice.and_then(|choice| choice.to_possible_value()).as_ref().map(|value| value.get_name()));
    }
}
