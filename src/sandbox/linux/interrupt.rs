//! Turns Ctrl-C, or a cancelled run, into an error, so that every process and folder is cleaned up on the way out.

use std::io::{self, PipeReader};
use std::os::fd::OwnedFd;
use std::sync::OnceLock;

use rustix::event::{EventfdFlags, PollFd, PollFlags, Timespec, eventfd, poll};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::error::{At, Result};

/// Each stays readable for every thread once it has gone off.
struct Alarms {
    signalled: PipeReader,
    cancelled: OwnedFd,
}

static ALARMS: OnceLock<Alarms> = OnceLock::new();

pub fn catch_interrupts() -> Result<()> {
    let catch = || -> io::Result<()> {
        let (signalled, writer) = io::pipe()?;
        let cancelled = eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?;
        if ALARMS.set(Alarms { signalled, cancelled }).is_ok() {
            // SAFETY: no handler is installed. The old setting tells whether `nohup` started this process.
            let ends_on_hang_up = unsafe { libc::signal(SIGHUP, libc::SIG_IGN) } != libc::SIG_IGN;
            for signal in [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(ends_on_hang_up.then_some(SIGHUP)) {
                signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
            }
        }
        Ok(())
    };
    catch().at("the signal handler")
}

/// While set, programs end as they do on an interrupt.
pub fn set_cancelled(is_cancelled: bool) {
    let Some(Alarms { cancelled, .. }) = ALARMS.get() else { return };
    let _ = match is_cancelled {
        true => rustix::io::write(cancelled, &1_u64.to_ne_bytes()),
        false => rustix::io::read(cancelled, &mut [0; 8]),
    };
}

/// The signal's alarm comes first.
pub fn poll_fds() -> Vec<PollFd<'static>> {
    let Some(Alarms { signalled, cancelled }) = ALARMS.get() else { return Vec::new() };
    vec![PollFd::new(signalled, PollFlags::IN), PollFd::new(cancelled, PollFlags::IN)]
}

pub fn is_interrupted() -> bool {
    poll_fds().get_mut(..1).is_some_and(|signalled| poll(signalled, Some(&Timespec::default())) == Ok(1))
}
