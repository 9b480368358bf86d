//! The challenges: what their cases are, and what a right answer is.

pub mod cases;
pub mod custom;
mod grid;
mod output;
pub mod random;

mod falcon;
mod pokemon;
pub mod tangram;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use crate::error::{Result, refuse};
use crate::files;
use crate::model::case::{Case, Data, Explanation, Output};
use crate::model::fault::Fault;
use crate::model::judgement::{Choice, Figures, Judgement, Solution};
use crate::model::picture::Picture;
use crate::model::score::{Scorecard, ScoredCase};
use cases::CaseSource;
use custom::{Custom, Overrides, Workshop};

pub fn built_ins() -> [Arc<dyn Challenge>; 3] {
    [Arc::new(pokemon::Pokemon), Arc::new(tangram::Tangram), Arc::new(falcon::Falcon)]
}

pub fn built_in(name: &str) -> Option<Arc<dyn Challenge>> {
    built_ins().into_iter().find(|challenge| challenge.about().name == name)
}

/// `word` is a built-in name, a folder, or a file of cases.
pub fn open(word: &Path, overrides: Overrides, workshop: Arc<dyn Workshop>) -> Result<Arc<dyn Challenge>> {
    match word.to_str().and_then(built_in) {
        Some(challenge) => Ok(challenge),
        None if word.exists() => Ok(Arc::new(Custom::open(word, overrides, &workshop)?)),
        None => {
            let names = built_ins().map(|challenge| challenge.about().name.to_owned()).join(", ");
            refuse!("`{}` is no challenge: a challenge is one of {names}, a folder, or a file of cases", word.display())
        }
    }
}

/// What a challenge declares of itself.
#[derive(Clone, Copy)]
pub struct About<'a> {
    pub name: &'a str,
    /// The task, in Markdown.
    pub rules: &'a str,
    pub input: InputKind,
    pub has_generator: bool,
    /// The optional flags that it heeds, such as `strict`.
    pub flags: &'static [&'static str],
    /// The most bytes that are read of an input.
    pub size_limit: usize,
    /// Its files and folders, which no submission may read.
    pub files: &'a [PathBuf],
}

/// What a function is given, unless it says otherwise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputKind {
    Nothing,
    Text,
    Values,
}

impl About<'static> {
    const fn built_in(name: &'static str, rules: &'static str, input: InputKind) -> Self {
        let has_generator = !matches!(input, InputKind::Nothing);
        Self { name, rules, input, has_generator, flags: &["strict"], size_limit: files::SIZE_LIMIT, files: &[] }
    }
}

/// One output to be judged.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub case: &'a Case,
    pub output: &'a Output,
    pub strict: bool,
    /// The code that gave it, where golfcheck has that.
    pub source: Option<&'a [u8]>,
}

/// The form in which a submission wants its input.
#[derive(Clone, Copy)]
pub enum Form<'a> {
    Text { style: Option<&'a str> },
    Values,
}

pub trait Challenge: Send + Sync {
    fn about(&self) -> About<'_>;

    /// The fixed cases, and with a seed the seeded ones that a default run adds.
    fn cases(&self, seed: Option<u64>) -> Result<Vec<CaseSource>>;

    /// Validates an input, and gives it in the form that programs get. A stored answer lies near its `file`.
    fn read_case(&self, input: &[u8], file: Option<&Path>) -> Result<Case>;

    /// Fails only when no verdict is possible, never because of the output.
    fn judge(&self, attempt: Attempt) -> Result<Judgement>;

    /// How to show an output that was not accepted.
    fn explain(&self, attempt: Attempt) -> Explanation;

    fn solve(&self, case: &Case) -> Result<Solution>;

    /// Fresh case number `index` of a seed.
    fn generate(&self, _seed: u64, _index: usize) -> Result<Case> {
        refuse!("{} has no generator", self.about().name)
    }

    /// Valid inputs that are smaller than this one, boldest first.
    fn smaller_inputs(&self, _input: &str) -> Vec<String> {
        Vec::new()
    }

    fn input_as(&self, case: &Case, _form: Form) -> Result<Data> {
        Ok(case.input.clone())
    }

    /// The positions of the choices that do not fit the others. Each comes with its case's name.
    fn reconcile(&self, _choices: &[(&str, &Choice)]) -> Vec<(usize, Fault)> {
        Vec::new()
    }

    fn picture(&self, _case: &Case, _output: &Output) -> Option<Picture> {
        None
    }

    /// `None` where size alone decides.
    fn scoring(&self) -> Option<&dyn Scoring> {
        None
    }
}

pub trait Scoring {
    /// Fresh cases that are no harder than the scored ones.
    fn controls(&self, seed: u64) -> Vec<Case>;

    /// How good an answer to this case can be, if it counts. This may take seconds.
    fn best(&self, case: &Case, judged: &Figures) -> Figures;

    /// With `seeks_best`, it also works out how good the answers could have been.
    fn score(&self, cases: Vec<ScoredCase>, is_accepted: bool, bytes: Option<usize>, seeks_best: bool) -> Scorecard;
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

/// A default run's cases. `draw` makes the seeded inputs.
fn with_seeded(
    fixed: Vec<Case>,
    seed: Option<u64>,
    draw: impl FnOnce(&mut random::Random) -> Vec<String>,
) -> Vec<CaseSource> {
    // Fresh case N uses stream N.
    let inputs = seed.map(|seed| draw(&mut random::Random::new(seed, u64::MAX))).unwrap_or_default();
    let seeded = inputs.iter().zip(1..).map(|(input, number)| Case::new(format!("seeded/{number}"), input));
    fixed.into_iter().chain(seeded).map(CaseSource::Held).collect()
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
    use super::cases::{Cases, Selection};
    use super::*;

    #[test]
    fn every_built_in_input_is_valid_and_in_the_clean_form() {
        for challenge in built_ins() {
            let mut inputs = Vec::new();
            for (seed, random) in (0..100).flat_map(|seed| [(seed, None), (seed, Some(1))]) {
                let cases = Cases::select(&*challenge, &Selection { seed, random, ..Selection::default() }).unwrap();
                inputs.extend(cases.all().map(|case| case.unwrap().input.text().into_owned()));
            }
            inputs.extend(challenge.smaller_inputs(&inputs[inputs.len() - 1]));
            for input in std::collections::BTreeSet::from_iter(inputs) {
                assert_eq!(challenge.read_case(input.as_bytes(), None).unwrap().input.text(), input);
            }
        }
    }
}
