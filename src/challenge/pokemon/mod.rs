//! The Pokémon type combinations, ranked by how well they defend.

mod chart;
mod number;
mod order;
mod row;
mod strict;
mod table;
mod tokens;

use super::fault::{Fault, Judgement, Place};
use super::{Case, Challenge, Comparison, Solution};
use crate::error::{Error, Result};
use chart::Combination;
use table::Table;

pub struct Pokemon;

impl Challenge for Pokemon {
    fn name(&self) -> &str {
        "pokemon"
    }

    fn rules(&self) -> &str {
        include_str!("../../../docs/rules/pokemon.md")
    }

    fn takes_input(&self) -> bool {
        false
    }

    fn clean_input(&self, text: &str) -> Result<String> {
        match text.find(|c: char| !c.is_whitespace()) {
            None => Ok(String::new()),
            Some(offset) => {
                let cause = "pokemon takes no input, but this is not empty: is it the output?";
                Err(Error::bad_input(Some(Place::of_offset(text, offset)), cause))
            }
        }
    }

    fn judge(&self, _: &Case, output: &str, strict: bool) -> Result<Judgement> {
        let faults = if output.is_empty() { vec![Fault::empty_output()] } else { Table::read(output).faults(strict) };
        Ok(faults.into())
    }

    fn solve(&self, _: &Case) -> Result<Solution> {
        let output = Combination::ranked().into_iter().map(|combination| combination.row() + "\n").collect();
        Ok(Solution { output, ..Solution::default() })
    }

    fn fixed_cases(&self) -> Vec<Case> {
        vec![Case::new("table", "")]
    }

    fn compare(&self, _: &Case, output: &str) -> Option<Comparison> {
        Table::read(output).comparison()
    }
}
