//! Many cases: choosing them, running them, and what their results add up to.

pub mod cases;
pub mod discover;
pub mod records;
pub mod runner;
pub mod score;
pub mod summary;
pub mod trial;

mod parallel;
mod patience;
mod shrink;
