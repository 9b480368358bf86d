//! Shared state between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A thread's panic is reported where it is joined, so the others need not panic too.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
