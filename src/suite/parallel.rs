//! Work on several threads.

use std::thread;

use crate::error::{At, Result};

/// Does `work` for each number below `count` at once, 0 on this thread. The results are in order.
pub fn side_by_side<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Result<Vec<T>> {
    let work = &work;
    thread::scope(|scope| {
        let start = |number| thread::Builder::new().spawn_scoped(scope, move || work(number));
        let others =
            (1..count).map(start).collect::<Result<Vec<_>, _>>().at("starting a job (--jobs sets how many)")?;
        let first = (count > 0).then(|| work(0));
        Ok(first.into_iter().chain(others.into_iter().map(|other| other.join().expect("no job panics"))).collect())
    })
}
