//! On Linux, programs are started by a worker: golfcheck's own binary, with none of golfcheck's memory or environment.
//!
//! One thread of the worker confines itself once and starts every program, so each still takes the fast
//! `posix_spawn` path. The worker's main thread stays free to watch them and to clean up after them.

mod broker;
mod files;
mod handle;
mod interrupt;
mod limits;
mod namespaces;
mod spawner;
mod syscalls;
mod tree;
mod warm;
mod watch;
mod wire;
mod worker;

use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

pub use handle::Worker;
pub use interrupt::{is_interrupted, set_cancelled};
pub use signal_hook::low_level::signal_name;
pub use std::os::unix::fs::symlink as link;
pub use syscalls::is_inside;
pub use worker::serve_if_worker;

pub fn grant_all_to_owner(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o700))
}

pub fn is_own(file: &Metadata) -> bool {
    file.uid() == rustix::process::geteuid().as_raw()
}

/// What in `/etc` is closed to other users. Root owns it, and so needs no privilege to read it.
pub fn secrets() -> Vec<PathBuf> {
    if !rustix::process::geteuid().is_root() {
        return Vec::new();
    }
    let entries = walkdir::WalkDir::new("/etc").into_iter().flatten().filter(|entry| !entry.path_is_symlink());
    let is_closed = |entry: &walkdir::DirEntry| entry.metadata().is_ok_and(|file| file.mode() & 0o004 == 0);
    entries.filter(is_closed).map(walkdir::DirEntry::into_path).collect()
}
