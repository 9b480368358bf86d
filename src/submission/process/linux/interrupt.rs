//! Turns Ctrl-C into an error, so that every process and folder is cleaned up on the way out.

use std::io::{self, PipeReader};
use std::sync::OnceLock;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::error::{At, Result};

/// Never read, so once a signal has come it stays readable for every thread.
static SIGNALLED: OnceLock<PipeReader> = OnceLock::new();

pub fn catch_interrupts() -> Result<()> {
    let catch = || -> io::Result<()> {
        let (reader, writer) = io::pipe()?;
        if SIGNALLED.set(reader).is_ok() {
            for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
                signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
            }
        }
        Ok(())
    };
    catch().at("the signal handler")
}

pub fn poll_fd() -> Option<PollFd<'static>> {
    SIGNALLED.get().map(|pipe| PollFd::new(pipe, PollFlags::IN))
}

pub fn is_interrupted() -> bool {
    poll_fd().is_some_and(|signalled| poll(&mut [signalled], Some(&Timespec::default())) == Ok(1))
}
