//! The records file of a folder of solutions, and how a run stands against it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::summary::Summary;
use crate::error::{Error, Result};
use crate::files;

pub const FILE_NAME: &str = "records.toml";
const VERSION: u32 = 1;
const PREAMBLE: &str =
    "# `golfcheck regress --bless` rewrites this file. To accept a worse result,\n# delete its entry first.\n";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub bytes: usize,
    pub m: Option<usize>,
    pub score: Option<f64>,
}

impl Record {
    pub fn of(summary: &Summary) -> Option<Self> {
        let score = summary.score();
        Some(Self { bytes: summary.bytes()?, m: score.map(|score| score.m), score: score.map(|score| score.value()) })
    }

    /// What differs from `old`, in words.
    pub fn changes_since(self, old: Self) -> String {
        let figures = |record: Self| [Some(record.bytes as f64), record.m.map(|m| m as f64), record.score];
        let change = |(what, figures): (&str, (Option<f64>, Option<f64>))| match figures {
            (old, new) if old == new => None,
            (Some(old), Some(new)) => {
                Some(format!("{what} {old} -> {new} ({:+})", ((new - old) * 10.0).round() / 10.0))
            }
            (old, _) => Some(format!("{what} {}", if old.is_some() { "lost" } else { "gained" })),
        };
        let pairs = figures(old).into_iter().zip(figures(self));
        let changes: Vec<String> = ["bytes", "M", "score"].into_iter().zip(pairs).filter_map(change).collect();
        if changes.is_empty() { "no change".into() } else { changes.join(", ") }
    }

    fn is_worse_than(self, old: Self) -> bool {
        self.bytes > old.bytes || self.score < old.score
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

    pub fn write(&self, path: &Path) -> Result<()> {
        let body = toml::to_string(self).expect("records are plain tables");
        files::write_atomically(path, &format!("{PREAMBLE}{body}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    Unchanged,
    Improved,
    New,
    /// An ungolfed twin, whose size is not held.
    Unrecorded,
    Regressed,
    Failed,
    Missing,
}

impl Standing {
    pub fn of(summary: &Summary, is_golfed: bool, old: Option<Record>) -> Self {
        match (Record::of(summary).filter(|_| summary.verdict.is_accepted()), old) {
            (None, _) => Self::Failed,
            (Some(_), None) if is_golfed => Self::New,
            (Some(_), None) => Self::Unrecorded,
            (Some(new), Some(old)) if new.is_worse_than(old) => Self::Regressed,
            (Some(new), Some(old)) if new == old => Self::Unchanged,
            (Some(_), Some(_)) => Self::Improved,
        }
    }

    pub fn passes(self) -> bool {
        !matches!(self, Self::Regressed | Self::Failed | Self::Missing)
    }

    pub fn is_news(self) -> bool {
        matches!(self, Self::Improved | Self::New)
    }
}
