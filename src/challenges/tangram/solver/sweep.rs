//! An order of cells that keeps the frontier short, such as along each corridor in turn.
//!
//! A search that covers cells in this order meets few different leftover areas, so it can
//! remember them all. The order changes only the time taken, never an answer.

use crate::challenges::tangram::cells::Cells;

/// How many partial orders are kept at each step.
const BEAM: usize = 12;

#[derive(Clone)]
struct Partial {
    swept: Cells,
    order: Vec<u8>,
    /// An estimate of how many leftover areas a search meets up to here.
    cost: f64,
}

/// The indices of the cells of `free`.
pub fn order(free: Cells) -> Vec<u8> {
    free.regions().flat_map(order_region).collect()
}

fn order_region(region: Cells) -> Vec<u8> {
    let mut beam = vec![Partial { swept: Cells::EMPTY, order: Vec::new(), cost: 0.0 }];
    let mut steps = Vec::new();
    for _ in 0..region.len() {
        for (parent, partial) in beam.iter().enumerate() {
            let next = if partial.swept.is_empty() { region } else { (partial.swept.grown() & region) - partial.swept };
            steps.extend(next.indices().map(|cell| {
                let swept = partial.swept | Cells::from_bits(1, cell);
                let width = frontier(swept, region);
                (width, partial.cost + 1.4f64.powi(width as i32), parent, cell, swept)
            }));
        }
        steps.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut kept: Vec<Partial> = Vec::with_capacity(BEAM);
        for (_, cost, parent, cell, swept) in steps.drain(..) {
            if kept.len() < BEAM && kept.iter().all(|other| other.swept != swept) {
                kept.push(Partial { swept, order: [&beam[parent].order[..], &[cell as u8]].concat(), cost });
            }
        }
        beam = kept;
    }
    beam.swap_remove(0).order
}

/// Counts the cells that pieces may overhang, and the nearest of them twice.
fn frontier(swept: Cells, free: Cells) -> usize {
    let near = swept.grown() & free;
    (near - swept).len() + ((near.grown() & free) - swept).len()
}
