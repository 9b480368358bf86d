//! The challenges: each parses, judges, solves and generates, with no I/O.

pub mod fault;
mod grid;
pub mod picture;
pub mod random;

mod falcon;
mod pokemon;
pub mod tangram;

use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::error::Result;
use fault::{Judgement, Tally};
use picture::Picture;
use random::Random;

pub const BUILT_IN: [&dyn Challenge; 3] = [&pokemon::Pokemon, &tangram::Tangram, &falcon::Falcon];

pub fn built_in(name: &str) -> Option<&'static dyn Challenge> {
    BUILT_IN.into_iter().find(|challenge| challenge.name() == name)
}

/// One input, in the clean form that programs get.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pub name: String,
    pub input: String,
    /// The stored answer, where a challenge has them.
    pub answer: Option<String>,
    /// Whether the case counts toward a score.
    pub scored: bool,
}

impl Case {
    pub fn new(name: impl Into<String>, input: impl Into<String>) -> Self {
        Self { name: name.into(), input: input.into(), ..Self::default() }
    }
}

/// A right answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The answer, in the statement's own look.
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

/// The range in which a board's best minimum is proved to lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BestMinimum {
    /// A tiling reaches this.
    pub at_least: usize,
    /// No tiling passes this.
    pub at_most: usize,
}

impl BestMinimum {
    /// The best minimum, unless its proof ran out of time.
    pub fn exact(self) -> Option<usize> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }
}

/// An output beside the right answer nearest to it.
pub struct Comparison {
    pub found: String,
    pub wanted: String,
    pub title: &'static str,
}

/// Everything that commands need to know of a challenge.
/// Outputs arrive decoded and passed through [`crate::text::tidy`].
pub trait Challenge: Sync {
    fn name(&self) -> &str;

    /// The task and its contract, in Markdown.
    fn rules(&self) -> &str;

    fn takes_input(&self) -> bool {
        true
    }

    /// Where the challenge's cases lie, if they are the user's files.
    fn case_folder(&self) -> Option<&Path> {
        None
    }

    /// Reads the answer that goes with an input file, where the challenge has them.
    fn stored_answer(&self, _input: &Path) -> Result<Option<String>> {
        Ok(None)
    }

    /// Validates an input and gives the form that programs get.
    fn clean_input(&self, text: &str) -> Result<String>;

    /// Fails only when no verdict is possible, never because of the output.
    fn judge(&self, case: &Case, output: &str, strict: bool) -> Result<Judgement>;

    fn solve(&self, case: &Case) -> Result<Solution>;

    /// The cases that every default run holds.
    fn fixed_cases(&self) -> Vec<Case> {
        Vec::new()
    }

    /// The seeded inputs that a default run adds.
    fn seeded_inputs(&self, _random: &mut Random) -> Vec<String> {
        Vec::new()
    }

    /// A wholly fresh input, if the challenge has a generator.
    fn fresh_input(&self, _random: &mut Random) -> Option<String> {
        None
    }

    /// Valid inputs that are smaller than this one, boldest first.
    fn smaller_inputs(&self, _input: &str) -> Vec<String> {
        Vec::new()
    }

    /// The input with its coordinates, if it has any, in a notation of the user's choice.
    fn restyle(&self, input: &str, _style: &str) -> Result<String> {
        Ok(input.into())
    }

    /// The nearest right answer, where a diff would help.
    fn compare(&self, _case: &Case, _output: &str) -> Option<Comparison> {
        None
    }

    fn picture(&self, _case: &Case, _output: &str) -> Option<Picture> {
        None
    }
}

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");

/// The `*.in` files of `cases/CHALLENGE/GROUP`, named `GROUP/STEM`, in name order.
fn embedded_cases(challenge: &str, group: &str) -> Vec<Case> {
    let files = CASES.get_dir(format!("{challenge}/{group}")).into_iter().flat_map(Dir::files);
    let case = |file: &include_dir::File| {
        let stem = file.path().file_name()?.to_str()?.strip_suffix(".in")?;
        Some(Case::new(format!("{group}/{stem}"), file.contents_utf8()?))
    };
    let mut cases: Vec<Case> = files.filter_map(case).collect();
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    cases
}

/// Copies of `items` with one run left out: all of them, then halves, and so on down
/// to single items.
fn with_runs_removed<T: Copy>(items: &[T]) -> Vec<Vec<T>> {
    let lengths = std::iter::successors(Some(items.len().next_power_of_two()), |length| Some(length / 2));
    let runs = lengths.take_while(|&length| length > 0).flat_map(|length| {
        (0..items.len()).step_by(length).map(move |start| (start, (start + length).min(items.len())))
    });
    runs.map(|(start, end)| [&items[..start], &items[end..]].concat()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_input_is_valid_and_in_the_clean_form() {
        for challenge in BUILT_IN {
            let mut inputs: Vec<String> = challenge.fixed_cases().into_iter().map(|case| case.input).collect();
            for seed in 0..100 {
                inputs.extend(challenge.seeded_inputs(&mut Random::new(seed, 0)));
                inputs.extend(challenge.fresh_input(&mut Random::new(seed, 1)));
            }
            inputs.extend(challenge.smaller_inputs(&inputs[inputs.len() - 1]));
            for input in inputs {
                assert_eq!(challenge.clean_input(&input).unwrap(), input);
            }
        }
    }
}
