//! On Linux, programs are started by a worker process that has confined itself.
//!
//! A confined thread would not do: its children would share its Landlock domain, and
//! could read this process's environment under `/proc`. A worker confines itself once,
//! so each program still starts through the fast `posix_spawn` path.

mod confine;
mod interrupt;
mod supervisor;
mod tree;
mod watch;
mod wire;
mod worker;

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

pub use interrupt::{catch_interrupts, is_interrupted, set_cancelled};
pub use supervisor::Supervisor;
pub use worker::serve_if_worker;

/// Does for a confined program's file what its own `chmod` could not.
pub fn grant_all_to_owner(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o700))
}
