//! Tetris tangrams: tile a 10 by 20 board around its holes.

pub mod cells;
pub mod families;
pub mod piece;
pub mod solver;

mod drawing;
mod holes;
mod judge;
mod marks;
mod notation;
mod patches;

use super::fault::Judgement;
use super::picture::{Paint, Picture};
use super::random::Random;
use super::{BestMinimum, Case, Challenge, Solution, embedded_cases, with_runs_removed};
use crate::error::Result;
use cells::{Cells, HEIGHT, WIDTH};
use drawing::Drawing;
use notation::Notation;
use piece::{Piece, Tiling};

/// Boards that a plain complete search settles quickly, so that a default run is fair to one.
const POOL: &str = include_str!("../../../cases/tangram/pool.tsv");
const SEEDED_BOARDS: usize = 16;

pub struct Tangram;

fn holes_of(input: &str) -> Result<Cells> {
    Ok(holes::parse(input)?.into_iter().collect())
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
    fn name(&self) -> &str {
        "tangram"
    }

    fn rules(&self) -> &str {
        include_str!("../../../docs/rules/tangram.md")
    }

    fn clean_input(&self, text: &str) -> Result<String> {
        Ok(Notation::standard().write(holes::parse(text)?))
    }

    fn judge(&self, case: &Case, output: &str, strict: bool) -> Result<Judgement> {
        Ok(judge::judge(holes_of(&case.input)?, output, strict))
    }

    fn solve(&self, case: &Case) -> Result<Solution> {
        let holes = holes_of(&case.input)?;
        Ok(match solver::best(Cells::BOARD - holes) {
            Ok(best) => Solution {
                output: draw(holes, &best.tiling),
                tileable: Some(true),
                best: Some(BestMinimum { at_least: best.tiling.minimum(), at_most: best.upper_bound }),
                tally: Some(judge::tally_of(&best.tiling)),
                note: None,
            },
            Err(obstacle) => Solution {
                output: draw(holes, &Tiling(Vec::new())),
                tileable: Some(false),
                note: Some(judge::explain(&obstacle)),
                ..Solution::default()
            },
        })
    }

    fn fixed_cases(&self) -> Vec<Case> {
        let scoring = embedded_cases("tangram", "scoring").into_iter().map(|case| Case { scored: true, ..case });
        [embedded_cases("tangram", "statement"), scoring.collect(), embedded_cases("tangram", "traps")].concat()
    }

    fn seeded_inputs(&self, random: &mut Random) -> Vec<String> {
        let mut pool: Vec<&str> = POOL.lines().filter_map(|line| Some(line.split_once('\t')?.1)).collect();
        random.shuffle(&mut pool);
        pool.iter().take(SEEDED_BOARDS).map(|holes| format!("{holes}\n")).collect()
    }

    fn fresh_input(&self, random: &mut Random) -> Option<String> {
        let family = random.pick(&families::FAMILIES);
        Some(Notation::standard().write((family.holes)(random).iter()))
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

    fn restyle(&self, input: &str, style: &str) -> Result<String> {
        Ok(Notation::parse(style)?.write(holes::parse(input)?))
    }

    fn picture(&self, _: &Case, output: &str) -> Option<Picture> {
        let drawing = Drawing::read(output);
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
