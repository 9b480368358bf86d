//! The two functions that the library offers, with typed results.

use std::sync::Arc;

use crate::challenges::tangram::origin_of;
use crate::challenges::{self, Challenge};
use crate::engine::trial::Trial;
use crate::model::case::Case;
use crate::{BestMinimum, Error, Fault, Tally, files};

/// A judge's finding on one output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// Empty exactly when the output is right.
    pub faults: Vec<Fault>,
    /// The piece counts of an accepted tiling.
    pub tally: Option<Tally>,
    /// A remark on an accepted output, such as why its board cannot be tiled.
    pub note: Option<String>,
    /// Where an accepted drawing puts (0,0), if only one corner fits.
    /// All of a submission's outputs must agree on it.
    pub origin: Option<&'static str>,
}

impl Judgement {
    /// Whether the output is right.
    pub fn is_accepted(&self) -> bool {
        self.faults.is_empty()
    }
}

impl From<Vec<Fault>> for Judgement {
    fn from(faults: Vec<Fault>) -> Self {
        Self { faults, ..Self::default() }
    }
}

/// A right answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The answer, in the format that the statement shows.
    pub output: String,
    /// For tangram, whether the board can be tiled.
    pub tileable: Option<bool>,
    /// For a tileable board, its best minimum.
    pub best: Option<BestMinimum>,
    /// The piece counts of the tiling in `output`.
    pub tally: Option<Tally>,
    /// Why the board cannot be tiled.
    pub note: Option<String>,
}

/// Judges `output` as an answer to `input`, which is empty for `pokemon`.
/// With `strict`, only the format that the statement shows is accepted.
///
/// # Errors
/// An unknown challenge or a bad input. A wrong output is a [`Judgement`] with faults.
pub fn check(challenge: &str, input: &[u8], output: &[u8], strict: bool) -> Result<Judgement, Error> {
    let (challenge, case) = read(challenge, input)?;
    let output = (output.len() <= files::SIZE_LIMIT).then(|| output.into());
    let judged = Trial::of_saved(&*challenge, case, output, strict)?.judgement;
    let (tally, origin) = (Tally::among(&judged.figures), judged.choice.as_ref().and_then(origin_of));
    Ok(Judgement { faults: judged.faults, tally, note: judged.note, origin })
}

/// A right answer to `input`, the same every time. A tiling has the best minimum.
///
/// # Errors
/// An unknown challenge or a bad input.
pub fn solve(challenge: &str, input: &[u8]) -> Result<Solution, Error> {
    let (challenge, case) = read(challenge, input)?;
    let solved = challenge.solve(&case)?;
    Ok(Solution {
        output: String::from_utf8_lossy(&solved.output).into(),
        tileable: solved.figures.get("tileable").and_then(serde_json::Value::as_bool),
        best: BestMinimum::among(&solved.figures),
        tally: Tally::among(&solved.figures),
        note: solved.figures.get("note").and_then(serde_json::Value::as_str).map(Into::into),
    })
}

fn read(name: &str, input: &[u8]) -> Result<(Arc<dyn Challenge>, Case), Error> {
    let challenge =
        challenges::built_in(name).ok_or_else(|| Error::Refused(format!("there is no challenge `{name}`")))?;
    if input.len() > files::SIZE_LIMIT {
        return Err(files::too_large(files::SIZE_LIMIT));
    }
    challenge.read_case(input, None).map(|case| (challenge, case))
}
