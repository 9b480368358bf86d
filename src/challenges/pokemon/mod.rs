//! The Pokémon type combinations, ranked by how well they defend.

mod chart;
mod number;
mod order;
mod row;
mod strict;
mod table;
mod tokens;

use std::path::Path;

use super::cases::CaseSource;
use super::output::{judge_lines, text_of};
use super::{About, Attempt, Challenge, InputKind};
use crate::error::{Error, Result};
use crate::model::case::{Case, Explanation};
use crate::model::fault::{Fault, Place};
use crate::model::judgement::{Judgement, Solution};
use crate::text;
use chart::Combination;
use table::Table;

pub struct Pokemon;

impl Challenge for Pokemon {
    fn about(&self) -> About<'_> {
        About::built_in("pokemon", include_str!("../../../docs/rules/pokemon.md"), InputKind::Nothing)
    }

    fn cases(&self, _: Option<u64>) -> Result<Vec<CaseSource>> {
        Ok(vec![CaseSource::Held(Case::new("table", ""))])
    }

    fn read_case(&self, input: &[u8], _: Option<&Path>) -> Result<Case> {
        let text = text::decode_saved(input);
        match text.find(|c: char| !c.is_whitespace()) {
            None => Ok(Case::new("", "")),
            Some(offset) => {
                let cause = "pokemon takes no input, but this is not empty: is it the output?";
                Err(Error::bad_input(Some(Place::of_offset(&text, offset)), cause))
            }
        }
    }

    fn judge(&self, attempt: Attempt) -> Result<Judgement> {
        Ok(judge_lines(&text_of(attempt.output), |output| match output {
            "" => vec![Fault::empty_output()].into(),
            _ => Table::read(output).faults(attempt.strict).into(),
        }))
    }

    fn explain(&self, attempt: Attempt) -> Explanation {
        let output = text_of(attempt.output);
        Explanation { comparison: Table::read(&output).comparison(), output }
    }

    fn solve(&self, _: &Case) -> Result<Solution> {
        let output: String = Combination::ranked().into_iter().map(|combination| combination.row() + "\n").collect();
        Ok(Solution { output: output.into(), ..Solution::default() })
    }
}
