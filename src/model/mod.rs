//! Plain data that names no challenge.

pub mod case;
pub mod fault;
pub mod judgement;
pub mod literal;
pub mod picture;
pub mod score;
pub mod value;
pub mod verdict;
