//! The Falcon's flight through an asteroid field.

mod field;
mod flight;
mod generate;
mod judge;

use std::path::Path;

use super::cases::CaseSource;
use super::output::{drawing_of, judge_lines};
use super::random::Random;
use super::{About, Attempt, Challenge, InputKind, embedded_cases, with_runs_removed, with_seeded};
use crate::error::Result;
use crate::model::case::{Case, Comparison, Explanation, Output};
use crate::model::judgement::{Judgement, Solution};
use crate::model::picture::{Paint, Picture};
use crate::text;
use field::{Field, inner_cells};
use flight::{COLUMNS, MIDDLE, Mark, ROWS};

const SEEDED_FIELDS: usize = 24;

pub struct Falcon;

impl Challenge for Falcon {
    fn about(&self) -> About<'_> {
        About::built_in("falcon", include_str!("../../../docs/rules/falcon.md"), InputKind::Text)
    }

    fn cases(&self, seed: Option<u64>) -> Result<Vec<CaseSource>> {
        let fixed = [embedded_cases("falcon", "statement"), embedded_cases("falcon", "traps")].concat();
        Ok(with_seeded(fixed, seed, |random| (0..SEEDED_FIELDS).map(|_| generate::field(random).to_input()).collect()))
    }

    fn read_case(&self, input: &[u8], _: Option<&Path>) -> Result<Case> {
        let field = Field::parse(&text::decode_saved(input))?;
        field.flight(|_, _| 0)?;
        Ok(Case::new("", &field.to_input()))
    }

    fn judge(&self, attempt: Attempt) -> Result<Judgement> {
        let field = Field::parse(&attempt.case.input.text())?;
        Ok(judge_lines(&drawing_of(attempt.output), |output| judge::faults(&field, output, attempt.strict).into()))
    }

    fn explain(&self, attempt: Attempt) -> Explanation {
        let output = drawing_of(attempt.output);
        Explanation { comparison: nearest_answer(attempt.case, &output), output }
    }

    fn solve(&self, case: &Case) -> Result<Solution> {
        let field = Field::parse(&case.input.text())?;
        let straightest = field.flight(|_, step| usize::from(step.mark != Mark::Level))?;
        Ok(Solution { output: field.to_answer(&straightest).into(), ..Solution::default() })
    }

    fn generate(&self, seed: u64, index: usize) -> Result<Case> {
        Ok(Case::new("", &generate::field(&mut Random::new(seed, index as u64)).to_input()))
    }

    fn smaller_inputs(&self, input: &str) -> Vec<String> {
        let Ok(field) = Field::parse(input) else { return Vec::new() };
        let asteroids: Vec<_> = inner_cells().filter(|&(column, row)| field.has_asteroid(column, row)).collect();
        with_runs_removed(&asteroids).into_iter().map(|kept| Field::from_iter(kept).to_input()).collect()
    }

    fn picture(&self, case: &Case, output: &Output) -> Option<Picture> {
        let output = &drawing_of(output);
        let grid = judge::locate(&Field::parse(&case.input.text()).ok()?, output);
        Some(grid.picture(|_, _, c| match (c, Mark::from_char(c)) {
            (_, Some(mark)) => Paint::Stroke { rise: -mark.drop_to(mark).unwrap_or(0) },
            ('#' | '|', _) => Paint::Obstacle,
            ('@', _) => Paint::Ship,
            _ => Paint::Blank,
        }))
    }
}

fn nearest_answer(case: &Case, output: &str) -> Option<Comparison> {
    let field = Field::parse(&case.input.text()).ok()?;
    let grid = judge::locate(&field, output);
    let cell = |column: usize, row: usize| grid.rows[row].cells[column];
    let changed_cells = |column, step: flight::Step| match Mark::from_char(cell(column, step.row)) {
        Some(mark) => usize::from(mark != step.mark),
        None => 2,
    };
    let nearest = field.flight(changed_cells).ok()?;
    let kept_marks = nearest.iter().enumerate().filter(|&(x, step)| cell(x, step.row) == step.mark.symbol()).count();
    // An answer that shares little of the path would explain nothing.
    if grid.printed_rows < ROWS || kept_marks < COLUMNS / 3 {
        return None;
    }
    let mut wanted = field.to_answer(&nearest);
    if cell(0, MIDDLE) == '-' {
        let start = MIDDLE * (COLUMNS + 1);
        wanted.replace_range(start..=start, "-");
    }
    Some(Comparison::Lines { found: output.into(), wanted, title: "the nearest right answer" })
}
