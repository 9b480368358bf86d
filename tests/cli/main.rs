//! The binary, as users run it.
#![cfg(target_os = "linux")]

mod answer;
mod check;
mod checker;
mod docs;
mod folders;
mod generate;
mod languages;
mod launch;
mod limits;
mod regress;
mod reports;
mod run;
mod samples;
mod sandbox;
mod score;
mod user;
mod watch;
