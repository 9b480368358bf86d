//! Gives programs the same limits and signals, whatever shell started golfcheck.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

const STACK: u64 = 256 << 20;
const OPEN_FILES: u64 = 1024;
const LARGEST_FILE: u64 = 1 << 30;
pub const MOST_PROCESSES: u64 = 1000;

/// False if the hard limit is lower, and may not be raised.
fn set(resource: Resource, wanted: Option<u64>) -> bool {
    let hard = getrlimit(resource).maximum;
    let attempts = [(wanted, None), (wanted, hard), (hard, hard)];
    attempts.iter().position(|&(current, maximum)| setrlimit(resource, Rlimit { current, maximum }).is_ok()) < Some(2)
}

pub fn cap(resource: Resource, most: u64) {
    let most = Some(getrlimit(resource).maximum.map_or(most, |hard| hard.min(most)));
    let _ = setrlimit(resource, Rlimit { current: most, maximum: most });
}

/// False if the stack must stay smaller than it should be.
pub fn reset(is_confined: bool) -> bool {
    for resource in [Resource::As, Resource::Data, Resource::Cpu, Resource::Fsize, Resource::Nproc] {
        set(resource, None);
    }
    set(Resource::Nofile, Some(OPEN_FILES));
    cap(Resource::Core, 0);
    if is_confined {
        cap(Resource::Fsize, LARGEST_FILE);
    }
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    // SAFETY: no handler is installed, and the set is filled in before it is read.
    unsafe {
        for signal in (1..32).filter(|&signal| signal != libc::SIGPIPE) {
            libc::signal(signal, libc::SIG_DFL);
        }
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
    set(Resource::Stack, Some(STACK))
}
