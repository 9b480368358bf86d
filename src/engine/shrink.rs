//! Looks for a smaller input that shows the same fault.

use std::time::{Duration, Instant};

use super::parallel::Jobs;
use super::runner::Runner;
use super::trial::Trial;
use crate::error::Result;
use crate::model::case::Case;
use crate::model::verdict::Verdict;

const BUDGET: Duration = Duration::from_secs(2);
const SHORTEST_TRY: Duration = Duration::from_millis(250);

/// The smallest failing trial found in the time, if it is smaller than `original`.
pub fn shrink(runner: &Runner, original: &Trial, jobs: &Jobs) -> Result<Option<Trial>> {
    // Each try of a slow failure would spend the whole budget.
    let Some(rule) = original
        .first_fault()
        .map(|fault| fault.rule)
        .filter(|_| original.verdict != Verdict::Timeout && original.response.time < BUDGET)
    else {
        return Ok(None);
    };
    let started = Instant::now();
    let time_limit = (original.response.time * 3).clamp(SHORTEST_TRY, BUDGET).min(runner.submission.timeout);
    let attempt = |input: &String| runner.try_alone(Case::new(&original.case.name, input), time_limit);

    let mut smallest: Option<Trial> = None;
    let mut candidates = runner.challenge.smaller_inputs(&original.case.input.text());
    let (mut next, mut tried_in_vain) = (0, 0);
    // After a success the search goes on from the same position, as bolder cuts have just failed.
    while tried_in_vain < candidates.len() && started.elapsed() < BUDGET {
        next %= candidates.len();
        let batch = &candidates[next..candidates.len().min(next + jobs.spare() + 1)];
        match jobs
            .map(batch, &attempt)?
            .into_iter()
            .find(|trial| trial.first_fault().is_some_and(|fault| fault.rule == rule))
        {
            Some(trial) => {
                candidates = runner.challenge.smaller_inputs(&trial.case.input.text());
                smallest = Some(trial);
                tried_in_vain = 0;
            }
            None => (next, tried_in_vain) = (next + batch.len(), tried_in_vain + batch.len()),
        }
    }
    Ok(smallest)
}
