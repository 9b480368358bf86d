//! A submission: its language, its size, its build, and running it as a confined process.

pub mod build;
pub mod language;
pub mod process;
pub mod source;
