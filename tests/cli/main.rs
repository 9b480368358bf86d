//! The binary, as users run it.
#![cfg(target_os = "linux")]

mod answer;
mod cache;
mod check;
mod checker;
mod checkers;
mod discovery;
mod docs;
mod folders;
mod functions;
mod generate;
mod generators;
mod languages;
mod launch;
mod limits;
mod links;
mod lists;
mod luck;
mod reading;
mod regress;
mod reports;
mod run;
mod samples;
mod sandbox;
mod score;
mod settings;
mod user;
mod warm;
mod watch;
