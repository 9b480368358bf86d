//! The worker process: confines itself, then runs what golfcheck sends until its pipe closes.

use std::fs::File;
use std::io::{self, BufReader};
use std::os::fd::AsFd;

use rustix::process::{self, DumpableBehavior, Resource, Rlimit};

use super::super::Invocation;
use super::watch::Watcher;
use super::{confine, tree, wire};

pub const CONFINED: &str = "__confined-worker";
pub const UNCONFINED: &str = "__worker";

/// Does not return in a worker.
pub fn serve_if_worker() {
    if let Some(role) = std::env::args_os().nth(1).filter(|role| role == CONFINED || role == UNCONFINED) {
        std::process::exit(serve(role == CONFINED).is_err().into());
    }
}

fn serve(confined: bool) -> io::Result<()> {
    // SAFETY: nothing in this process owns a descriptor past stderr yet. Any that golfcheck
    // inherited would let a program write outside its folder.
    let closed_all = unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) } == 0;
    let requests = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut replies = File::from(io::stdout().as_fd().try_clone_to_owned()?);

    // Without a terminal, programs cannot type into it, and Ctrl-C reaches only golfcheck.
    process::setsid()?;
    tree::take_charge()?;
    // Programs share this process's domain, so this is what keeps them out of its memory and pipes.
    process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    let readiness = match confined {
        true if !closed_all => Err("close_range is not available".into()),
        true => confine::confine().map_err(|cause| cause.to_string()),
        false => Ok(()),
    };
    wire::send(&mut replies, &readiness)?;
    readiness.map_err(io::Error::other)?;

    let mut watcher = Watcher::new(requests.as_fd());
    let mut reader = BufReader::new(&requests);
    while let Ok(invocation) = wire::receive::<Invocation>(&mut reader) {
        wire::send(&mut replies, &watcher.run(&invocation).map_err(|error| error.to_string()))?;
    }
    Ok(())
}
