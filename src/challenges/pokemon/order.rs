//! Finds the fewest rows whose move would put the table in order.

use super::chart::{Combination, Defence};
use crate::model::fault::{Fault, Place};

pub fn faults(rows: &[(Combination, Place)]) -> Vec<Fault> {
    let keys: Vec<Defence> = rows.iter().map(|(combination, _)| combination.defence()).collect();
    if keys.is_sorted() {
        return Vec::new();
    }
    let describe = |above: usize, below: usize| {
        let reason = if keys[above].cmp_ratio(keys[below]).is_eq() {
            "equal ratios go by more resistances"
        } else {
            "the higher ratio comes first"
        };
        format!("{} {} is listed above {} {}: {reason}", rows[above].0, keys[above], rows[below].0, keys[below])
    };
    if keys.len() > 2 && keys.iter().rev().is_sorted() {
        let message = format!("the table is upside down; {}", describe(0, keys.len() - 1));
        return vec![Fault::new("order", rows[0].1, message)];
    }
    let in_order = longest_sorted_run(&keys);
    let misplaced: Vec<usize> = (0..keys.len()).filter(|&index| !in_order[index]).collect();
    let fault = |index: usize| {
        // A longest run leaves out only rows that clash with one it keeps.
        let below = (index..keys.len()).find(|&other| in_order[other] && keys[other] < keys[index]);
        let above = (0..index).rfind(|&other| in_order[other] && keys[other] > keys[index]);
        let (above, below) = below.map(|below| (index, below)).or(above.map(|above| (above, index)))?;
        Some(Fault::new("order", rows[index].1, describe(above, below)))
    };
    // Neighbours that moved together are one fault.
    misplaced.chunk_by(|a, b| a + 1 == *b && keys[*a] <= keys[*b]).filter_map(|block| fault(block[0])).collect()
}

/// Marks a longest subsequence that is in order.
fn longest_sorted_run(keys: &[Defence]) -> Vec<bool> {
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = vec![None; keys.len()];
    for (index, key) in keys.iter().enumerate() {
        let length = ends.partition_point(|&end| keys[end] <= *key);
        previous[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut kept = vec![false; keys.len()];
    for index in std::iter::successors(ends.last().copied(), |&index| previous[index]) {
        kept[index] = true;
    }
    kept
}
