//! A fixed number of jobs, shared between the submissions of a plan and the cases of each.

use std::sync::atomic::{AtomicIsize, Ordering::SeqCst};
use std::sync::{Mutex, OnceLock};
use std::thread::{self, Scope};

use crate::error::{At, Error, Result};
use crate::sync::lock;

pub struct Jobs {
    /// Not counting the calling thread. It dips below 0 while a thread that was waiting takes its job back.
    spare: AtomicIsize,
}

struct Work<'a, T> {
    jobs: &'a Jobs,
    next: &'a (dyn Fn() -> Option<T> + Sync),
    work: &'a (dyn Fn(T) -> Result<()> + Sync),
    error: OnceLock<Error>,
}

impl Jobs {
    pub fn new(count: usize) -> Self {
        Self { spare: AtomicIsize::new(count as isize - 1) }
    }

    pub fn spare(&self) -> usize {
        self.spare.load(SeqCst).max(0) as usize
    }

    /// Works through the items that `next` gives, on this thread and on any job that is or becomes spare.
    /// The first error ends the work.
    pub fn in_parallel<T: Send>(
        &self,
        next: &(dyn Fn() -> Option<T> + Sync),
        work: &(dyn Fn(T) -> Result<()> + Sync),
    ) -> Result<()> {
        let work = Work { jobs: self, next, work, error: OnceLock::new() };
        thread::scope(|scope| work.drive(scope, work.take()));
        self.spare.fetch_sub(1, SeqCst);
        work.error.into_inner().map_or(Ok(()), Err)
    }

    /// The results, in the order of the items.
    pub fn map<T: Sync, R: Send>(&self, items: &[T], work: &(dyn Fn(&T) -> Result<R> + Sync)) -> Result<Vec<R>> {
        let (waiting, results) = (Mutex::new(items.iter().enumerate()), Mutex::new(Vec::new()));
        self.in_parallel(&|| lock(&waiting).next(), &|(index, item)| {
            work(item).map(|result| lock(&results).push((index, result)))
        })?;
        let mut results = std::mem::take(&mut *lock(&results));
        results.sort_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}

impl<T: Send> Work<'_, T> {
    fn take(&self) -> Option<T> {
        self.error.get().is_none().then(self.next)?
    }

    /// Gives its job up when nothing is left.
    fn drive<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, mut item: Option<T>) {
        let spare = &self.jobs.spare;
        while let Some(own) = item {
            while spare.fetch_update(SeqCst, SeqCst, |count| (count > 0).then_some(count - 1)).is_ok() {
                let Some(other) = self.take() else {
                    spare.fetch_add(1, SeqCst);
                    break;
                };
                let started = thread::Builder::new().spawn_scoped(scope, move || self.drive(scope, Some(other)));
                let _ = started.at("starting a job (--jobs sets how many)").map_err(|error| self.error.set(error));
            }
            let _ = (self.work)(own).map_err(|error| self.error.set(error));
            item = self.take();
        }
        spare.fetch_add(1, SeqCst);
    }
}
