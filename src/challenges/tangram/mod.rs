//! Tetris tangrams: tile a 10 by 20 board around its holes.

pub mod cells;
pub mod families;
pub mod piece;
pub mod solver;

mod controls;
mod drawing;
mod holes;
mod judge;
mod lookalikes;
mod marks;
mod notation;
mod origin;
mod patches;
pub mod score;

use std::path::Path;

use super::cases::CaseSource;
use super::output::{drawing_of, judge_lines};
use super::random::Random;
use super::{About, Attempt, Challenge, Form, InputKind, Scoring, embedded_cases, with_runs_removed, with_seeded};
use crate::error::Result;
use crate::model::case::{Case, Data, Explanation, Output, Role};
use crate::model::fault::Fault;
use crate::model::judgement::{Choice, Judgement, Solution};
use crate::model::picture::{Paint, Picture};
use crate::model::value::Value;
use crate::text;
use cells::{Cells, HEIGHT, WIDTH};
use drawing::Drawing;
use notation::Notation;
pub use origin::origin_of;
use piece::{Piece, Tiling};

/// Boards that a plain complete search settles quickly, so that a default run is fair to one.
const POOL: &str = include_str!("../../../cases/tangram/pool.tsv");
const SEEDED_BOARDS: usize = 16;

pub struct Tangram;

fn holes_of(case: &Case) -> Result<Cells> {
    Ok(holes::parse(&case.input.text())?.into_iter().collect())
}

fn draw(holes: Cells, tiling: &Tiling) -> String {
    let cell = |x, y| match tiling.0.iter().find(|placement| placement.cells.contains(x, y)) {
        Some(placement) => placement.piece.letter(),
        None if holes.contains(x, y) => 'X',
        None => '.',
    };
    (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| cell(x, y)).chain(['\n'])).collect()
}

impl Challenge for Tangram {
    fn about(&self) -> About<'_> {
        let rules = include_str!("../../../docs/rules/tangram.md");
        About { flags: &["strict", "coords"], ..About::built_in("tangram", rules, InputKind::Values) }
    }

    fn cases(&self, seed: Option<u64>) -> Result<Vec<CaseSource>> {
        let scoring = embedded_cases("tangram", "scoring").into_iter().map(|case| Case { role: Role::Scored, ..case });
        let fixed = [embedded_cases("tangram", "statement"), scoring.collect(), embedded_cases("tangram", "traps")];
        Ok(with_seeded(fixed.concat(), seed, |random| {
            let mut pool: Vec<&str> = POOL.lines().filter_map(|line| Some(line.split_once('\t')?.1)).collect();
            random.shuffle(&mut pool);
            pool.iter().take(SEEDED_BOARDS).map(|holes| format!("{holes}\n")).collect()
        }))
    }

    fn read_case(&self, input: &[u8], _: Option<&Path>) -> Result<Case> {
        Ok(Case::new("", &Notation::standard().write(holes::parse(&text::decode_saved(input))?)))
    }

    fn judge(&self, attempt: Attempt) -> Result<Judgement> {
        let holes = holes_of(attempt.case)?;
        Ok(judge_lines(&drawing_of(attempt.output), |output| judge::judge(holes, output, attempt.strict)))
    }

    fn explain(&self, attempt: Attempt) -> Explanation {
        Explanation { output: drawing_of(attempt.output), comparison: None }
    }

    fn solve(&self, case: &Case) -> Result<Solution> {
        let holes = holes_of(case)?;
        let (tiling, figures) = match solver::best(Cells::BOARD - holes) {
            Ok(best) => (best.tiling.clone(), score::of_best_tiling(&best)),
            Err(obstacle) => (Tiling::default(), score::of_no_tiling(judge::explain(&obstacle))),
        };
        Ok(Solution { output: draw(holes, &tiling).into(), figures })
    }

    fn generate(&self, seed: u64, index: usize) -> Result<Case> {
        let random = &mut Random::new(seed, index as u64);
        let family = random.pick(&families::FAMILIES);
        Ok(Case::new("", &Notation::standard().write((family.holes)(random).iter())))
    }

    fn smaller_inputs(&self, input: &str) -> Vec<String> {
        let holes = holes::parse(input).unwrap_or_default();
        let mut smaller = with_runs_removed(&holes);
        // Only a multiple of 4 holes can go from a tileable board, so those come first.
        smaller.extend(
            (0..holes.len().saturating_sub(3))
                .filter(|start| start % 4 != 0)
                .map(|start| [&holes[..start], &holes[start + 4..]].concat()),
        );
        smaller.sort_by_key(|kept| (!(holes.len() - kept.len()).is_multiple_of(4), kept.len()));
        let notation = Notation::standard();
        smaller.into_iter().map(|kept| notation.write(kept)).collect()
    }

    fn input_as(&self, case: &Case, form: Form) -> Result<Data> {
        let holes = || holes::parse(&case.input.text());
        let pair = |(x, y): (usize, usize)| Value::Tuple([x, y].map(|axis| Value::Int(axis as i64)).into());
        Ok(match form {
            Form::Text { style: None } => case.input.clone(),
            Form::Text { style: Some(style) } => Data::of_text(&Notation::parse(style)?.write(holes()?)),
            Form::Values => Data::Values([Value::List(holes()?.into_iter().map(pair).collect())].into()),
        })
    }

    fn reconcile(&self, choices: &[(&str, &Choice)]) -> Vec<(usize, Fault)> {
        origin::odd_ones(choices)
    }

    fn scoring(&self) -> Option<&dyn Scoring> {
        Some(self)
    }

    fn picture(&self, _: &Case, output: &Output) -> Option<Picture> {
        let output = drawing_of(output);
        let drawing = Drawing::read(&output);
        let pieces = patches::split(&drawing).0.0;
        Some(drawing.grid.picture(|x, y, c| match Piece::from_letter(c) {
            Some(piece) => {
                // A patch that does not split gets one outline.
                let outline = pieces.iter().position(|placement| placement.cells.contains(x, y));
                Paint::Piece { colour: piece as usize, outline: outline.unwrap_or(usize::MAX) }
            }
            None if " ._".contains(c) => Paint::Blank,
            None => Paint::Obstacle,
        }))
    }
}
