//! Chooses weights for the cells, as the dual of the linear programme in which pieces may be
//! laid in fractions.
//!
//! This only suggests. [`Weights::sieve`] draws the conclusion, so rounding cannot make it wrong.

use std::iter;

use super::cholesky::Symmetric;
use super::needs::Needs;
use super::weights::Weights;
use crate::challenges::tangram::cells::{Cells, INDICES};
use crate::challenges::tangram::piece::{Piece, Placement};

const MOST_ITERATIONS: usize = 40;
/// Near enough to the optimum, in pieces.
const GAP: f64 = 1e-3;
/// Each iteration aims at this share of the present gap.
const CENTRING: f64 = 0.15;
/// Added to the margin, so that it is positive even when the needs are far from met.
const HEADROOM: f64 = 8.0;
/// Whole units of weight to one piece of margin.
const SCALE: f64 = 1e6;

/// A placement, and the fraction of it that the latest relaxation laid.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub placement: Placement,
    pub share: f64,
}

/// A variable, whose coefficient is `sign` in each of `rows`.
struct Column {
    rows: Vec<usize>,
    sign: f64,
    value: f64,
    reduced_cost: f64,
}

impl Column {
    fn dot(&self, duals: &[f64]) -> f64 {
        self.sign * self.rows.iter().map(|&row| duals[row]).sum::<f64>()
    }
}

/// Maximises the margin by which the pieces exceed `needs`, with each cell covered once.
/// Sets the candidates' shares, and returns the weights that hold the margin down.
pub fn solve(free: Cells, needs: Needs, candidates: &mut [Candidate]) -> Weights {
    // There is a row for each cell, one for each kind, and one for all kinds but T together.
    let (cells, mut row_of) = (free.len(), [0; INDICES]);
    free.indices().enumerate().for_each(|(row, cell)| row_of[cell] = row);
    let not_t_row = cells + Piece::ALL.len();
    let need_rows = cells..=not_t_row;
    // Spare Ts come in pairs, so an odd spare piece is of another kind.
    let not_ts = needs.total() - needs.of(Piece::T) + (cells / 4).saturating_sub(needs.total()) % 2;
    let needed = Piece::ALL.map(|piece| needs.of(piece)).into_iter().chain([not_ts]);
    let totals: Vec<f64> = iter::repeat_n(1.0, cells).chain(needed.map(|need| need as f64 - HEADROOM)).collect();

    // These duals leave every reduced cost positive.
    let mut duals: Vec<f64> = iter::repeat_n(-1.0, cells).chain(need_rows.clone().map(|_| 1.0)).collect();
    let column = |rows: Vec<usize>, sign: f64, value: f64, cost: f64| {
        let mut column = Column { rows, sign, value, reduced_cost: cost };
        column.reduced_cost -= column.dot(&duals);
        column
    };
    let placements = candidates.iter().map(|&Candidate { placement, .. }| {
        let rows = placement.cells.indices().map(|cell| row_of[cell]).chain([cells + placement.piece as usize]);
        column(rows.chain((placement.piece != Piece::T).then_some(not_t_row)).collect(), 1.0, 1.0, 0.0)
    });
    let surpluses = need_rows.clone().map(|row| column(vec![row], -1.0, HEADROOM, 0.0));
    let margin = column(need_rows.collect(), -1.0, HEADROOM, -1.0);
    let mut columns: Vec<Column> = placements.chain(surpluses).chain([margin]).collect();

    for _ in 0..MOST_ITERATIONS {
        let gap: f64 = columns.iter().map(|column| column.value * column.reduced_cost).sum();
        if gap < GAP {
            break;
        }
        let target = CENTRING * gap / columns.len() as f64;
        step(&mut columns, &mut duals, &totals, target);
    }
    candidates.iter_mut().zip(&columns).for_each(|(candidate, column)| candidate.share = column.value);
    Weights(row_of.map(|row| (-SCALE * duals[row]) as i32))
}

/// One Newton step of the primal-dual interior-point method, towards the point where each
/// column's value times its reduced cost is `target`.
fn step(columns: &mut [Column], duals: &mut [f64], totals: &[f64], target: f64) {
    let mut normal = Symmetric::zero(duals.len());
    let mut right_side = totals.to_vec();
    for column in columns.iter() {
        normal.add_to_pairs(&column.rows, column.value / column.reduced_cost);
        column.rows.iter().for_each(|&row| right_side[row] -= column.sign * target / column.reduced_cost);
    }
    let dual_changes = normal.solve(right_side);
    let changes = |column: &Column| {
        let cost_change = -column.dot(&dual_changes);
        ((target - column.value * cost_change) / column.reduced_cost - column.value, cost_change)
    };
    // Values and reduced costs must stay positive, so a step stops just short of the first zero.
    let length = |steepest_fall: f64| 1.0 / (1.05 * steepest_fall).max(1.0);
    let primal_length = length(columns.iter().map(|column| -changes(column).0 / column.value).fold(0.0, f64::max));
    let dual_length = length(columns.iter().map(|column| -changes(column).1 / column.reduced_cost).fold(0.0, f64::max));
    for column in columns {
        let (value_change, cost_change) = changes(column);
        column.value += primal_length * value_change;
        column.reduced_cost += dual_length * cost_change;
    }
    duals.iter_mut().zip(&dual_changes).for_each(|(dual, change)| *dual += dual_length * change);
}

#[cfg(test)]
mod tests {
    use super::super::shapes;
    use super::*;

    #[test]
    fn its_weights_show_that_a_lattice_of_holes_has_no_room_for_an_o() {
        let holes = Cells::striped(1, 3, 6, 0);
        let free = Cells::BOARD - holes;
        let survivors = |minimum| {
            let needs = Needs::to_reach(minimum, free);
            let mut candidates: Vec<_> =
                shapes::placements(free).map(|placement| Candidate { placement, share: 0.0 }).collect();
            let sieve = solve(free, needs, &mut candidates).sieve(free, needs, shapes::placements(free));
            shapes::placements(free).filter(|&placement| sieve.passes(placement)).count()
        };
        assert!(survivors(0) >= free.len() / 4);
        assert_eq!(survivors(1), 0);
    }
}
