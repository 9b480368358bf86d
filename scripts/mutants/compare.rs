//! The root of a small crate that holds only the comparison modes and what they use.
#![allow(dead_code, unused_imports, reason = "the rest of golfcheck is left out")]

#[path = "challenges/custom/compare/mod.rs"]
mod compare;
mod model;
mod text;
