//! Judges outputs that were saved earlier, with no program to run.

use std::path::Path;

use super::collector::Collector;
use super::outcome::{Failure, Outcome};
use super::trial::{Trial, output_limit};
use crate::challenges::Challenge;
use crate::challenges::cases::{self, Cases, Selection};
use crate::error::Result;
use crate::files;
use crate::model::case::{Case, Role};
use crate::submission::encoding::Size;

/// The case in the file `input`, or the one of that name, or else the challenge's only case.
pub fn choose_case(challenge: &dyn Challenge, input: Option<&Path>, name: Option<String>) -> Result<Option<Case>> {
    match input {
        Some(path) => cases::read_case(challenge, path, &files::shown(path).display().to_string()).map(Some),
        None if challenge.about().has_generator && name.is_none() => Ok(None),
        None => {
            let cases = Cases::select(challenge, &Selection { name, random: Some(0), ..Selection::default() })?;
            (cases.count() == 1).then(|| cases.get(0)).transpose()
        }
    }
}

fn read(challenge: &dyn Challenge, case: Case, output: &Path, strict: bool) -> Result<Trial> {
    let output = files::read_within(output, output_limit(&case))?;
    Trial::of_saved(challenge, case, output, strict)
}

/// One output, with no others for its choices to fit.
pub fn check(challenge: &dyn Challenge, case: Case, output: &Path, strict: bool) -> Result<Trial> {
    let mut trial = read(challenge, case, output, strict)?;
    let misfit =
        trial.judgement.choice.as_ref().and_then(|choice| challenge.reconcile(&[(&trial.case.name, choice)]).pop());
    misfit.into_iter().for_each(|(_, fault)| trial.blame(fault));
    Ok(trial)
}

/// `folder` holds `NAME.out` for each scored case.
pub fn score(
    challenge: &dyn Challenge,
    selection: &Selection,
    folder: &Path,
    bytes: Option<usize>,
    strict: bool,
) -> Result<Outcome> {
    let (cases, mut collector) = (Cases::select(challenge, selection)?, Collector::default());
    let file_of = |case: &Case| folder.join(format!("{}.out", case.name));
    for (index, case) in cases.all().enumerate() {
        if let case @ Case { role: Role::Scored, .. } = case? {
            let path = file_of(&case);
            collector.add(index, read(challenge, case, &path, strict)?);
        }
    }
    let name = folder.display().to_string();
    let mut outcome = Outcome { label: name.clone(), name, size: bytes.map(Size::declared), ..Outcome::default() };
    let count = collector.count();
    if let Some(failed) = collector.finish(challenge, count, true, &mut outcome) {
        let output_file = Some(file_of(&failed.trial.case));
        outcome.failure = Some(
            Failure { index: failed.index, output_file, ..Failure::of(challenge, failed.trial, strict, None) }.into(),
        );
    }
    Ok(outcome)
}
