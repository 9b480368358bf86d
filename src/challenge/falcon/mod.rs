//! The Falcon's flight through an asteroid field.

mod field;
mod flight;
mod generate;
mod judge;

use super::fault::Judgement;
use super::picture::{Paint, Picture};
use super::random::Random;
use super::{Case, Challenge, Comparison, Solution, embedded_cases, with_runs_removed};
use crate::error::Result;
use field::{Field, inner_cells};
use flight::{COLUMNS, MIDDLE, Mark, ROWS};

const SEEDED_FIELDS: usize = 24;

pub struct Falcon;

impl Challenge for Falcon {
    fn name(&self) -> &str {
        "falcon"
    }

    fn rules(&self) -> &str {
        include_str!("../../../docs/rules/falcon.md")
    }

    fn clean_input(&self, text: &str) -> Result<String> {
        let field = Field::parse(text)?;
        field.flight(|_, _| 0)?;
        Ok(field.to_input())
    }

    fn judge(&self, case: &Case, output: &str, strict: bool) -> Result<Judgement> {
        Ok(judge::faults(&Field::parse(&case.input)?, output, strict).into())
    }

    fn solve(&self, case: &Case) -> Result<Solution> {
        let field = Field::parse(&case.input)?;
        let straightest = field.flight(|_, step| usize::from(step.mark != Mark::Level))?;
        Ok(Solution { output: field.to_answer(&straightest), ..Solution::default() })
    }

    fn fixed_cases(&self) -> Vec<Case> {
        [embedded_cases("falcon", "statement"), embedded_cases("falcon", "traps")].concat()
    }

    fn seeded_inputs(&self, random: &mut Random) -> Vec<String> {
        (0..SEEDED_FIELDS).filter_map(|_| self.fresh_input(random)).collect()
    }

    fn fresh_input(&self, random: &mut Random) -> Option<String> {
        Some(generate::field(random).to_input())
    }

    fn smaller_inputs(&self, input: &str) -> Vec<String> {
        let Ok(field) = Field::parse(input) else { return Vec::new() };
        let asteroids: Vec<_> = inner_cells().filter(|&(column, row)| field.has_asteroid(column, row)).collect();
        with_runs_removed(&asteroids).into_iter().map(|kept| Field::from_iter(kept).to_input()).collect()
    }

    fn compare(&self, case: &Case, output: &str) -> Option<Comparison> {
        let field = Field::parse(&case.input).ok()?;
        let grid = judge::locate(&field, output);
        let cell = |column: usize, row: usize| grid.rows[row].cells[column];
        let changed_cells = |column, step: flight::Step| match Mark::from_char(cell(column, step.row)) {
            Some(mark) => usize::from(mark != step.mark),
            None => 2,
        };
        let nearest = field.flight(changed_cells).ok()?;
        let kept_marks =
            nearest.iter().enumerate().filter(|&(x, step)| cell(x, step.row) == step.mark.symbol()).count();
        // An answer that shares little of the path would explain nothing.
        if grid.printed_rows < ROWS || kept_marks < COLUMNS / 3 {
            return None;
        }
        let mut wanted = field.to_answer(&nearest);
        if cell(0, MIDDLE) == '-' {
            let start = MIDDLE * (COLUMNS + 1);
            wanted.replace_range(start..=start, "-");
        }
        Some(Comparison { found: output.into(), wanted, title: "the nearest right answer" })
    }

    fn picture(&self, case: &Case, output: &str) -> Option<Picture> {
        let grid = judge::locate(&Field::parse(&case.input).ok()?, output);
        Some(grid.picture(|_, _, c| match (c, Mark::from_char(c)) {
            (_, Some(mark)) => Paint::Stroke { rise: -mark.drop_to(mark).unwrap_or(0) },
            ('#' | '|', _) => Paint::Obstacle,
            ('@', _) => Paint::Ship,
            _ => Paint::Blank,
        }))
    }
}
