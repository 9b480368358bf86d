//! Flags that several commands share, and the parts of a plan that they become.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command, ValueEnum, value_parser};

use super::print;
use crate::challenges::cases::Selection;
use crate::challenges::custom::Overrides;
use crate::challenges::custom::compare::Mode;
use crate::challenges::{self, Challenge};
use crate::engine::plan::{self, Caps, Context, Given, Plan, Setup};
use crate::error::{At, Result, refuse};
use crate::settings::Declaration;
use crate::submission::permissions::Policy;
use crate::submission::{Split, link};

#[derive(Args)]
pub struct ChallengeArg {
    /// pokemon, tangram, falcon, a file of cases, or a folder of them
    #[arg(value_parser = NameOrPath, hide_possible_values = true)]
    pub challenge: PathBuf,
}

/// Takes any path, but lets a shell complete the built-in names.
#[derive(Clone)]
struct NameOrPath;

impl TypedValueParser for NameOrPath {
    type Value = PathBuf;

    fn parse_ref(&self, _: &Command, _: Option<&Arg>, value: &OsStr) -> Result<PathBuf, clap::Error> {
        Ok(value.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            challenges::built_ins().into_iter().map(|challenge| PossibleValue::new(challenge.about().name.to_owned())),
        ))
    }
}

impl ChallengeArg {
    /// For a command that runs no submission. It says which of the flags have no effect.
    pub fn open(&self, setup: &SetupFlags, comparing: &CompareFlags, strict: bool) -> Result<Arc<dyn Challenge>> {
        let challenge = setup.context(None)?.open(&self.challenge, comparing.overrides())?;
        let given = [
            ("strict", strict),
            ("compare", comparing.compare.is_some()),
            ("tolerance", comparing.tolerance.is_some()),
        ];
        let about = challenge.about();
        let unheeded = given.into_iter().filter(|(flag, is_given)| *is_given && !about.flags.contains(flag));
        print::notes(&unheeded.map(|(flag, _)| plan::unheeded(flag, &[about.name])).collect::<Vec<_>>());
        Ok(challenge)
    }
}

#[derive(Args)]
pub struct Submissions {
    /// Source files, links, or posted answers saved as .md; several give a ranked table
    #[arg(value_name = "SOURCE")]
    pub sources: Vec<PathBuf>,
    /// A command to run from this folder, in place of a source
    #[arg(last = true, conflicts_with = "sources")]
    pub command: Vec<OsString>,
}

impl Submissions {
    pub fn given(&self) -> Result<Vec<Given>> {
        match (&self.sources[..], &self.command[..]) {
            ([], []) => refuse!("give a source file, or a command after `--`"),
            ([], command) => Ok(vec![Given::Command(command.into())]),
            (sources, _) => Ok(sources.iter().cloned().map(Given::Source).collect()),
        }
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Cases")]
pub struct CaseFlags {
    /// Use every *.in below DIR, or one file, in place of the usual cases
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Run only the case of this name, such as 'line 3'
    #[arg(long, value_name = "NAME")]
    pub case: Option<String>,
    #[command(flatten)]
    pub seeding: Seeding,
}

#[derive(Args, Default)]
pub struct Seeding {
    /// Run N fresh cases in place of the usual seeded ones
    #[arg(long, value_name = "N")]
    pub random: Option<usize>,
    /// Fix the seed, to replay a run
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

impl CaseFlags {
    pub fn selection(&self) -> Result<Selection> {
        let (seed, random) = (seed_or_fresh(self.seeding.seed)?, self.seeding.random);
        Ok(Selection { seed, random, files: self.cases.clone(), name: self.case.clone(), ..Selection::default() })
    }
}

/// A fresh seed is short enough to type, and for JavaScript to read from JSON.
pub fn seed_or_fresh(seed: Option<u64>) -> Result<u64> {
    seed.map_or_else(|| getrandom::u32().map(u64::from).map_err(std::io::Error::other).at("the random source"), Ok)
}

#[derive(Args, Default)]
#[command(next_help_heading = "Comparing, for a challenge of your own")]
pub struct CompareFlags {
    /// How an output is compared with its answer [default: values for a file of cases, else lines]
    #[arg(long, value_name = "MODE")]
    compare: Option<Mode>,
    /// Let numbers differ by X, absolutely or relatively
    #[arg(long, value_name = "X", value_parser = tolerance)]
    tolerance: Option<f64>,
}

fn tolerance(word: &str) -> Result<f64, &'static str> {
    word.parse()
        .ok()
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .ok_or("give a number that is not negative, such as 1e-6")
}

impl CompareFlags {
    fn overrides(&self) -> Overrides {
        Overrides { compare: self.compare, tolerance: self.tolerance }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// The most output for each case, in MiB [default: 1, or more for a large answer]
    #[arg(long, value_name = "MIB", value_parser = Declaration::positive)]
    output_limit: Option<f64>,
    /// The most memory for each case, in MiB [default: 2048]
    #[arg(long, value_name = "MIB", value_parser = Declaration::positive)]
    memory_limit: Option<f64>,
}

impl LimitFlags {
    pub fn caps(&self) -> Caps {
        Caps { output: self.output_limit, memory: self.memory_limit }
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Settings and the sandbox")]
pub struct SetupFlags {
    /// Read this file in place of golfcheck.toml
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Pass on or set an environment variable; may be repeated
    #[arg(long, value_name = "NAME[=VALUE]")]
    env: Vec<String>,
    /// Let programs read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Run programs without the sandbox. Use it only for code that you trust
    #[arg(long)]
    no_sandbox: bool,
}

impl SetupFlags {
    pub fn context(&self, jobs: Option<u16>) -> Result<Arc<Context>> {
        self.allow_read.iter().try_for_each(|path| path.metadata().map(drop).at(path))?;
        let variable = |word: &String| {
            word.split_once('=').map_or((word.into(), None), |(name, value)| (name.into(), Some(value.into())))
        };
        let policy = Policy {
            no_sandbox: self.no_sandbox,
            allow_read: self.allow_read.clone(),
            variables: self.env.iter().map(variable).collect(),
        };
        Ok(Context::new(Setup { settings: self.settings.clone(), policy, jobs: jobs.map(usize::from) }))
    }
}

// All that says how submissions are built, run and judged. A doc comment would become each command's description.
#[derive(Args)]
pub struct RunFlags {
    #[command(flatten)]
    pub declaration: Declaration,
    #[command(flatten)]
    comparing: CompareFlags,
    #[command(flatten)]
    limits: LimitFlags,
    /// How many cases to run at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    #[command(flatten)]
    setup: SetupFlags,
}

impl RunFlags {
    /// A plan with no entries yet.
    pub fn plan(&self, selection: Selection) -> Result<Plan> {
        Ok(Plan {
            context: self.setup.context(self.jobs)?,
            entries: Vec::new(),
            selection,
            overrides: self.comparing.overrides(),
            caps: self.limits.caps(),
            flags: self.declaration.clone(),
            shrinks: true,
            seeks_best: false,
        })
    }

    pub fn plan_for(&self, challenge: &Path, all: Vec<Given>, selection: Selection) -> Result<Plan> {
        let mut plan = Plan { shrinks: all.len() == 1, ..self.plan(selection)? };
        let opened = plan.context.open(challenge, plan.overrides)?;
        for given in all {
            self.refuse_stray_value(&given)?;
            plan.add(given.name(), plan.task(opened.clone(), challenge, given));
        }
        print::notes(&plan.unheeded());
        Ok(plan)
    }

    /// In `--args words` and `--function f`, the second word is taken for a source.
    fn refuse_stray_value(&self, given: &Given) -> Result<()> {
        let Given::Source(path) = given else { return Ok(()) };
        let word = path.to_string_lossy();
        let flag = match &self.declaration {
            _ if path.exists() || link::is_link(&word) => return Ok(()),
            Declaration { args: Some(_), .. } if Split::from_str(&word, false).is_ok() => "args",
            Declaration { function: Some(_), .. } if !word.contains(['.', '/']) => "function",
            _ => return Ok(()),
        };
        refuse!("`{word}` is no source file: write --{flag}={word}, with the `=`")
    }
}
