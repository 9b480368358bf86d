//! The records file of a folder of solutions, and how a run stands against it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::outcome::Outcome;
use crate::error::{Error, Result};
use crate::files;

pub const FILE_NAME: &str = "records.toml";
const VERSION: u32 = 1;
const PREAMBLE: &str = "# `golfcheck regress --bless` and `--accept` rewrite this file.\n";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub bytes: usize,
    /// What the score rests on, under its own key.
    #[serde(flatten)]
    quality: BTreeMap<String, usize>,
    pub score: Option<f64>,
}

impl Record {
    /// `None` unless the submission is accepted and has a size.
    pub fn of(outcome: &Outcome) -> Option<Self> {
        let quality = outcome.quality().map(|quality| (quality.key.into(), quality.value)).into_iter().collect();
        let bytes = outcome.bytes().filter(|_| outcome.verdict.is_accepted())?;
        Some(Self { bytes, quality, score: outcome.score().map(|score| score.value()) })
    }

    /// What differs in `outcome`, in words.
    pub fn changes_in(&self, outcome: &Outcome) -> String {
        let quality = outcome
            .quality()
            .map(|new| (new.label, self.quality.get(new.key).map(|&old| old as f64), Some(new.value as f64)));
        let bytes = ("bytes", Some(self.bytes as f64), outcome.bytes().map(|bytes| bytes as f64));
        let score = ("score", self.score, outcome.score().map(|score| score.value()));
        let change = |(what, old, new): (&str, Option<f64>, Option<f64>)| match (old, new) {
            _ if old == new => None,
            (Some(old), Some(new)) => {
                Some(format!("{what} {old} -> {new} ({:+})", ((new - old) * 10.0).round() / 10.0))
            }
            _ => Some(format!("{what} {}", if old.is_some() { "lost" } else { "gained" })),
        };
        let changes: Vec<String> =
            [Some(bytes), quality, Some(score)].into_iter().flatten().filter_map(change).collect();
        if changes.is_empty() { "no change".into() } else { changes.join(", ") }
    }

    /// Where there is a score, it alone decides.
    pub fn is_better_than(&self, other: &Self) -> bool {
        if self.score.or(other.score).is_some() { self.score > other.score } else { self.bytes < other.bytes }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Records {
    version: u32,
    /// By path below the folder.
    #[serde(default)]
    pub solutions: BTreeMap<String, Record>,
}

impl Records {
    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        if !path.exists() {
            return Ok(Self { version: VERSION, solutions: BTreeMap::new() });
        }
        let text = files::read_text(path)?;
        // The version comes first, as a later format would fail on some field less clearly.
        let Versioned { version } = files::parse_toml(&text, path)?;
        if version != VERSION {
            let cause = format!(
                "these records are of version {version}, and this golfcheck reads version {VERSION}: upgrade golfcheck"
            );
            return Err(Error::bad_input(None, cause).in_file(path));
        }
        let records: Self = files::parse_toml(&text, path)?;
        match records.solutions.iter().find(|(_, record)| record.score.is_some_and(|score| !score.is_finite())) {
            Some((name, _)) => {
                Err(Error::bad_input(None, format!("the score of {name} is not a number")).in_file(path))
            }
            None => Ok(records),
        }
    }

    /// Reads the file afresh and changes it under a lock, so that runs which overlap keep each other's records.
    pub fn update(path: &Path, change: impl FnOnce(&mut BTreeMap<String, Record>)) -> Result<()> {
        let _lock = files::lock_folder(files::folder_of(path))?;
        let mut records = Self::read(path)?;
        change(&mut records.solutions);
        let body = toml::to_string(&records).expect("records are plain tables");
        files::write_atomically(path, &format!("{PREAMBLE}{body}"))
    }
}

/// In the order in which a report lists them, so that what changed comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Failed,
    Regressed,
    Missing,
    /// Worse or gone, and the user has said that this is meant.
    Replaced,
    Improved,
    New,
    Unchanged,
    /// An ungolfed twin, whose size is not recorded.
    Unrecorded,
}

impl Status {
    pub fn of(new: Option<&Record>, old: Option<&Record>, is_golfed: bool) -> Self {
        match (new, old) {
            (None, _) => Self::Failed,
            (Some(_), None) if is_golfed => Self::New,
            (Some(_), None) => Self::Unrecorded,
            (Some(new), Some(old)) if old.is_better_than(new) => Self::Regressed,
            (Some(new), Some(old)) if new.is_better_than(old) => Self::Improved,
            (Some(_), Some(_)) => Self::Unchanged,
        }
    }

    pub fn passes(self) -> bool {
        self > Self::Missing
    }
}
