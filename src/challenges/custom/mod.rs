//! A challenge of the user's own: a folder, or one file of cases.

mod checker;
pub mod compare;
mod helper;
pub mod list;
pub mod manifest;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::cases::{self, CaseSource};
use super::random::Random;
use super::{About, Attempt, Challenge, InputKind};
use crate::error::{At, Error, Result, refuse};
use crate::files;
use crate::model::case::{Case, Comparison, Data, Explanation, Output, Role};
use crate::model::fault::Fault;
use crate::model::judgement::{Choice, Judgement, Solution};
use compare::{Comparer, Mode};
use helper::Helper;
pub use helper::Workshop;
use manifest::Manifest;

const RULES: &str = "README.md";
const SIZE_LIMIT: usize = 64 << 20;
const SEEDED_CASES: usize = 20;

/// What flags say in place of `challenge.toml`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub compare: Option<Mode>,
    pub tolerance: Option<f64>,
}

pub struct Custom {
    name: String,
    rules: String,
    folder: Option<PathBuf>,
    /// The file of cases.
    list: Option<PathBuf>,
    files: Vec<PathBuf>,
    comparer: Comparer,
    checker: Option<Helper>,
    generator: Option<Helper>,
    reference: Option<Helper>,
    is_reference_checked: OnceLock<()>,
}

impl Custom {
    pub fn open(path: &Path, overrides: Overrides, workshop: &Arc<dyn Workshop>) -> Result<Self> {
        let folder = path.is_dir().then(|| path.to_owned());
        let manifest = match &folder {
            Some(folder) => Manifest::read(folder)?,
            None => Manifest { cases: Some(path.into()), ..Manifest::default() },
        };
        let rules = match folder.as_ref().map(|folder| folder.join(RULES)).filter(|rules| rules.exists()) {
            Some(rules) => files::read_text(&rules)?,
            None => format!("This challenge has no {RULES} to tell its rules.\n"),
        };
        let usual = if manifest.cases.is_some() { Mode::Values } else { Mode::Lines };
        let comparer = Comparer {
            mode: overrides.compare.or(manifest.compare).unwrap_or(usual),
            tolerance: overrides.tolerance.or(manifest.tolerance),
        };
        if comparer.tolerance.is_some() && matches!(comparer.mode, Mode::Exact | Mode::Truthy | Mode::Quine) {
            refuse!("a tolerance applies only where outputs are compared as lines, tokens, values or unordered");
        }
        let files = [path.into()].into_iter().chain(manifest.files().map(|(_, file)| file.clone())).collect();
        let helper = |role, file: Option<PathBuf>| file.map(|file| Helper::new(role, file, path, workshop.clone()));
        Ok(Self {
            name: name_of(path)?,
            rules,
            folder,
            list: manifest.cases,
            files,
            comparer,
            // Asking for a comparison is asking to do without the checker.
            checker: helper("checker", manifest.checker.filter(|_| overrides.compare.is_none())),
            generator: helper("generator", manifest.generator),
            reference: helper("reference", manifest.reference),
            is_reference_checked: OnceLock::new(),
        })
    }

    fn needs_answers(&self) -> bool {
        self.checker.is_none() && self.reference.is_none() && self.comparer.mode != Mode::Quine
    }

    /// Text is decoded and given LF line ends, but is otherwise as it was saved.
    fn data(&self, bytes: &[u8]) -> Result<Data> {
        Ok(match self.comparer.mode {
            Mode::Exact => Data::Text(bytes.into()),
            _ => Data::of_text(&files::exact_text(bytes)?),
        })
    }

    fn listed_cases(&self) -> Result<Vec<Case>> {
        let Some(path) = &self.list else { return Ok(Vec::new()) };
        let cases = list::read(&files::read_exact_text(path, SIZE_LIMIT)?, list::Format::of(path));
        let cases = cases.map_err(|error| error.in_file(path))?;
        if let Some(case) = cases.iter().find(|case| case.answer.is_none() && self.needs_answers()) {
            return Err(Error::bad_input(None, format!("the case at {} has no `output` or `expected`", case.name))
                .in_file(path));
        }
        Ok(cases)
    }

    /// The case's own, or else the reference's.
    fn answer(&self, case: &Case) -> Result<Option<Data>> {
        let (None, Some(reference)) = (&case.answer, &self.reference) else { return Ok(case.answer.clone()) };
        if self.is_reference_checked.get().is_none() {
            self.check_reference(reference)?;
            let _ = self.is_reference_checked.set(());
        }
        Ok(Some(self.printed(reference.answer(case)?)))
    }

    /// A reference must agree with a stored answer, where there is one, before any submission is held to it.
    fn check_reference(&self, reference: &Helper) -> Result<()> {
        let stored = |source| match source {
            CaseSource::Held(case) => Some(case),
            CaseSource::File { path, name, .. } => cases::read_case(self, &path, &name).ok(),
            CaseSource::Generated { .. } => None,
        };
        let Some(case) = self.cases(None)?.into_iter().filter_map(stored).find(|case| case.answer.is_some()) else {
            return Ok(());
        };
        let output = &Output::Printed(self.printed(reference.answer(&case)?).bytes().into());
        let Some(fault) = self.judge(Attempt { case: &case, output, strict: false, source: None })?.faults.pop() else {
            return Ok(());
        };
        let cause = format!("{}. A reference is a program that reads stdin and prints the answer.", fault.message);
        Err(reference.failure(&format!("is wrong on case {}", case.name), &cause))
    }

    /// What a helper printed, in the form that this challenge's own cases have.
    fn printed(&self, mut bytes: Vec<u8>) -> Data {
        bytes.pop_if(|last| *last == b'\n' && self.list.is_some() && self.comparer.mode != Mode::Exact);
        Data::Text(bytes.into())
    }

    fn wanted(&self, attempt: Attempt) -> Result<Data> {
        match (self.comparer.mode, attempt.source) {
            (Mode::Quine, Some(source)) => Ok(Data::Text(source.into())),
            (Mode::Quine, None) => {
                refuse!("a quine is judged against its source: give `golfcheck run` the source file")
            }
            _ => self
                .answer(attempt.case)?
                .ok_or_else(|| Error::Refused(format!("case {} has no answer", attempt.case.name))),
        }
    }
}

/// A folder's name, or a file's without its extension.
pub fn name_of(path: &Path) -> Result<String> {
    let real = if path.file_name().is_some() { path.into() } else { path.canonicalize().at(path)? };
    Ok(if path.is_dir() { real.file_name() } else { real.file_stem() }.unwrap_or_default().to_string_lossy().into())
}

impl Challenge for Custom {
    fn about(&self) -> About<'_> {
        About {
            name: &self.name,
            rules: &self.rules,
            input: if self.list.is_some() { InputKind::Values } else { InputKind::Text },
            has_generator: self.generator.is_some(),
            flags: if self.checker.is_some() { &["compare"] } else { &["compare", "tolerance"] },
            size_limit: SIZE_LIMIT,
            files: &self.files,
        }
    }

    fn cases(&self, seed: Option<u64>) -> Result<Vec<CaseSource>> {
        let mut cases: Vec<CaseSource> = self.listed_cases()?.into_iter().map(CaseSource::Held).collect();
        if let Some(folder) = &self.folder {
            match cases::find(folder, Role::Test)? {
                (_, Some(lone_answer)) => refuse!("{lone_answer}"),
                (found, None) => cases.extend(found),
            }
            if cases.is_empty() && self.generator.is_none() {
                if self.needs_answers() {
                    refuse!(
                        "{}: no cases here: no file's name ends in .in, and no challenge.toml names a file of cases",
                        folder.display()
                    );
                }
                cases.push(CaseSource::Held(Case::new("no input", "")));
            }
        }
        let seeded = if seed.is_some() { SEEDED_CASES } else { 0 };
        cases.extend((0..seeded).map(|index| CaseSource::Generated { index, made: OnceLock::new() }));
        Ok(cases)
    }

    fn read_case(&self, input: &[u8], file: Option<&Path>) -> Result<Case> {
        let mut case = Case { input: self.data(input)?, ..Case::new("", "") };
        let paths = file.map(cases::answer_paths).unwrap_or_default();
        if let Some(path) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            case.answer = Some(self.data(&files::read_up_to(path, SIZE_LIMIT)?).map_err(|error| error.in_file(path))?);
        } else if let Some(listed) = self
            .listed_cases()?
            .into_iter()
            .find(|listed| listed.input.text() == case.input.text().trim_end_matches('\n'))
        {
            return Ok(listed);
        } else if self.needs_answers() {
            let wanted = paths.first().map_or("the input".into(), |path| path.display().to_string());
            refuse!("{wanted}: this answer is missing, and no challenge.toml names a checker or a reference");
        }
        Ok(case)
    }

    fn judge(&self, attempt: Attempt) -> Result<Judgement> {
        match &self.checker {
            Some(checker) => checker::judge(checker, attempt, self.answer(attempt.case)?.as_ref()),
            None => Ok(self.comparer.judge(attempt.output, &self.wanted(attempt)?)),
        }
    }

    fn explain(&self, attempt: Attempt) -> Explanation {
        match (self.wanted(attempt), &self.checker) {
            (Ok(answer), None) => self.comparer.explain(attempt.output, &answer),
            (answer, _) => Explanation {
                output: String::from_utf8_lossy(&attempt.output.bytes()).into(),
                comparison: answer.ok().map(|answer| Comparison::Example(answer.text().into())),
            },
        }
    }

    fn solve(&self, case: &Case) -> Result<Solution> {
        let Some(answer) = self.answer(case)? else {
            refuse!("case {} has no stored answer, and there is no reference", case.name)
        };
        let mut output = answer.bytes().into_owned();
        output.extend(
            (self.comparer.mode != Mode::Exact && output.last().is_some_and(|last| *last != b'\n')).then_some(b'\n'),
        );
        Ok(Solution { output, ..Solution::default() })
    }

    fn generate(&self, seed: u64, index: usize) -> Result<Case> {
        let Some(generator) = &self.generator else {
            refuse!("{} has no generator: name one in its challenge.toml", self.name)
        };
        // Small enough for any language's own integers.
        let seed = Random::new(seed, index as u64).below(1 << 31).to_string();
        let name = format!("seed {seed}");
        let input = self.printed(generator.output(vec![seed.into()], &[], &name)?);
        let case = Case { input, ..Case::new(name, "") };
        Ok(Case { answer: self.answer(&case)?, ..case })
    }

    fn reconcile(&self, choices: &[(&str, &Choice)]) -> Vec<(usize, Fault)> {
        compare::reconcile(choices)
    }
}
