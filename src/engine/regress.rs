//! Holds a folder of solutions to its records.

use std::path::PathBuf;

use globset::{Glob, GlobSetBuilder};

use super::discover::{self, LeftOut};
use super::outcome::Outcome;
use super::plan::{Given, Plan};
use super::records::{self, Record, Records, Status};
use super::{Event, replay};
use crate::error::{Error, Result, refuse};
use crate::settings::Words;
use crate::text;

/// A solution with this in its path is checked for its answers, but not for its size.
const UNGOLFED: &str = "ungolfed";
/// So that CI does not flake.
pub const USUAL_SEED: u64 = 1;
pub const USUAL_FOLDER: &str = "golf";

pub struct Regression {
    pub folder: PathBuf,
    /// Challenges that lie outside the folder.
    pub challenges: Vec<PathBuf>,
    /// Patterns for the solutions to run. With none, all run.
    pub only: Vec<String>,
    pub bless: bool,
    /// Solutions whose record is to be replaced even by a worse one, or dropped if they are gone.
    pub accept: Vec<String>,
}

pub struct Findings {
    /// What changed comes first.
    pub outcomes: Vec<Outcome>,
    pub left_out: Vec<LeftOut>,
    pub notes: Vec<String>,
    /// What was recorded, or the commands that would record it.
    pub advice: Vec<String>,
}

impl Regression {
    /// `plan` has no entries yet. `listener` is told how many solutions there are.
    pub fn run<L: Fn(Event) + Sync>(&self, mut plan: Plan, listener: impl FnOnce(usize) -> L) -> Result<Findings> {
        if !self.folder.is_dir() {
            refuse!("{}: there is no such folder", self.folder.display());
        }
        let path = self.folder.join(records::FILE_NAME);
        let is_wanted = self.filter()?;
        let mut records = Records::read(&path)?.solutions;
        records.retain(|name, _| is_wanted(name));
        let mut found = discover::solutions(&self.folder, &self.challenges, &plan.context)?;
        found.solutions.retain(|solution| is_wanted(&solution.name));
        found.left_out.retain(|file| is_wanted(&file.name));
        if found.solutions.is_empty() && records.is_empty() {
            let causes: String = found
                .left_out
                .iter()
                .take(5)
                .map(|file| format!("\n{} is left out, as {}", file.name, file.cause))
                .collect();
            let cure = if self.only.is_empty() {
                "a solution's path names its challenge, as in falcon.py, or golfcheck.toml does"
            } else {
                "--only matches none"
            };
            refuse!("{}: no solutions here; {cure}{causes}", self.folder.display());
        }
        let is_known = |name: &&String| {
            records.contains_key(*name) || found.solutions.iter().any(|solution| solution.name == **name)
        };
        if let Some(unknown) = self.accept.iter().find(|name| !is_known(name)) {
            refuse!(
                "--accept {}: no solution or record has this name, which starts from {}",
                text::quote(unknown),
                self.folder.display()
            );
        }

        for solution in found.solutions {
            let task = solution.challenge.and_then(|word| {
                let found = [&solution.path, &word].into_iter().filter(|path| path.starts_with(&self.folder));
                plan.context.keep_within(&self.folder, &found.cloned().collect::<Vec<_>>())?;
                plan.task(plan.context.open(&word, plan.overrides)?, &word, Given::Source(solution.path))
            });
            plan.add(solution.name, task);
        }
        let mut outcomes = super::run(&plan, &listener(plan.entries.len()))?;
        for outcome in &mut outcomes {
            let (new, old) = (Record::of(outcome), records.remove(&outcome.name));
            outcome.status =
                Some(Status::of(new.as_ref(), old.as_ref(), !outcome.name.to_lowercase().contains(UNGOLFED)));
            outcome.changes = old
                .filter(|old| new.is_some_and(|new| new != *old))
                .map(|old| old.changes_in(outcome))
                .unwrap_or_default();
            if outcome.status == Some(Status::Unrecorded) {
                outcome.size = None;
                outcome.scorecard.iter_mut().for_each(|card| card.score = None);
            }
        }
        outcomes.extend(records.into_keys().map(|name| Outcome {
            name,
            status: Some(Status::Missing),
            ..Outcome::default()
        }));
        for outcome in outcomes.iter_mut().filter(|outcome| is_setback(outcome) && self.accept.contains(&outcome.name))
        {
            outcome.status = Some(Status::Replaced);
        }
        outcomes.sort_by_key(|outcome| outcome.status);
        let advice = self.record(&plan, &outcomes)?;
        Ok(Findings { outcomes, left_out: found.left_out, notes: [found.notes, plan.unheeded()].concat(), advice })
    }

    /// A pattern matches a solution's path below the folder, its file's name, or that name's stem.
    fn filter(&self) -> Result<impl Fn(&str) -> bool> {
        let mut patterns = GlobSetBuilder::new();
        let bad = |error: globset::Error| Error::Refused(format!("--only: {error}"));
        for pattern in &self.only {
            let pattern = std::path::Path::new(pattern)
                .strip_prefix(&self.folder)
                .map_or(pattern.into(), |below| below.to_string_lossy());
            for form in ["{}", "**/{}", "**/{}.*", "{}/**"] {
                patterns.add(Glob::new(&form.replace("{}", &pattern)).map_err(bad)?);
            }
        }
        let patterns = patterns.build().map_err(bad)?;
        Ok(move |name: &str| patterns.is_empty() || patterns.is_match(name))
    }

    fn record(&self, plan: &Plan, outcomes: &[Outcome]) -> Result<Vec<String>> {
        let is_news =
            |outcome: &&Outcome| matches!(outcome.status, Some(Status::New | Status::Improved | Status::Replaced));
        let news: Vec<&Outcome> = outcomes.iter().filter(is_news).collect();
        let (path, results) = (self.folder.join(records::FILE_NAME), text::count(news.len(), "result"));
        let mut advice = Vec::new();
        if !news.is_empty() && (self.bless || !self.accept.is_empty()) {
            Records::update(&path, |records| {
                for outcome in news {
                    // Another run may have recorded something better meanwhile.
                    let beats = |new: &Record| records.get(&outcome.name).is_none_or(|old| new.is_better_than(old));
                    match Record::of(outcome) {
                        Some(new) if beats(&new) || outcome.status == Some(Status::Replaced) => {
                            records.insert(outcome.name.clone(), new)
                        }
                        Some(_) => None,
                        None => records.remove(&outcome.name),
                    };
                }
            })?;
            advice.push(format!("recorded {results} in {}", text::visible(&path.to_string_lossy())));
        } else if !news.is_empty() {
            advice.push(format!("to record {results}: {} --bless", self.command(plan, &[])));
        }
        let setbacks: Vec<&str> =
            outcomes.iter().filter(|outcome| is_setback(outcome)).map(|outcome| &*outcome.name).collect();
        advice.extend(
            (!setbacks.is_empty()).then(|| {
                format!("if a worse, renamed or deleted solution is meant: {}", self.command(plan, &setbacks))
            }),
        );
        Ok(advice)
    }

    fn command(&self, plan: &Plan, accepted: &[&str]) -> String {
        let mut words = Words(vec!["golfcheck".into(), "regress".into()]);
        words.0.extend((self.folder.as_os_str() != USUAL_FOLDER).then(|| self.folder.clone().into()));
        self.challenges.iter().for_each(|path| words.value("challenge", Some(path)));
        self.only.iter().for_each(|pattern| words.value("only", Some(pattern)));
        replay::add_flags(&mut words, plan);
        words.value("random", plan.selection.random.map(|count| count.to_string()));
        words.value("seed", Some(plan.selection.seed).filter(|&seed| seed != USUAL_SEED).map(|seed| seed.to_string()));
        accepted.iter().for_each(|name| words.value("accept", Some(name)));
        replay::shell_line(&words.0)
    }
}

fn is_setback(outcome: &Outcome) -> bool {
    matches!(outcome.status, Some(Status::Regressed | Status::Missing))
}
