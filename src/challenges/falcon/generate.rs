//! Fresh fields: a random flight, with asteroids anywhere else.

use super::field::{Field, inner_cells};
use super::flight::{COLUMNS, Flight, LAST, Mark, Step};
use crate::challenges::random::Random;

pub fn field(random: &mut Random) -> Field {
    let flight = flight(random);
    // Sparse fields leave room for illegal short cuts, and dense ones force the flight.
    let density = *random.pick(&[10, 25, 35, 45, 45, 55, 55, 65, 80, 100]);
    inner_cells().filter(|&(column, row)| flight[column].row != row && random.percent(density)).collect()
}

/// A random walk of the step table, whose end is walked again until it arrives.
fn flight(random: &mut Random) -> Flight {
    let persistence = random.within(0..=70);
    let mut flight = [Step::END; COLUMNS];
    let mut column = 1;
    while column < LAST || !flight[LAST - 1].leads_to(Step::END) {
        if column == LAST {
            // Any row is within this many columns of the arrival.
            column -= 8;
        }
        let before = flight[column - 1];
        let mark = if random.percent(persistence) { before.mark } else { *random.pick(&Mark::ALL) };
        if let Some(step) = before.then(mark) {
            flight[column] = step;
            column += 1;
        } else if Mark::ALL.into_iter().all(|mark| before.then(mark).is_none()) {
            column -= 1;
        }
    }
    flight
}
