//! Runs a program under a profile and within limits. All that is particular to Linux lives in `linux`.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(test, not(target_os = "linux")))]
mod portable;
mod process;
mod profile;
mod workspace;

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use portable as system;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use crate::error::{Result, refuse};
use crate::sync::lock;
pub use process::{Ending, File, Handicaps, Hook, Invocation, Launch, Limits, Outcome};
pub use profile::{Access, Profile, is_system_path};
pub use system::{is_inside, is_interrupted, serve_if_worker, set_cancelled};
pub use workspace::{HOOK_FOLDER, PROGRAM_FOLDER, SCRATCH_FOLDER};

/// A worker that has passed on this many bytes at once is replaced,
/// because the kernel counts its peak memory toward every program that it starts later.
const MOST_TRAFFIC: usize = 8 << 20;

/// Something that can be started, any number of times.
pub struct Program {
    id: u64,
    pub profile: Arc<Profile>,
    pub launch: Launch,
}

impl Program {
    pub fn new(profile: Arc<Profile>, launch: Launch) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), profile, launch }
    }
}

struct Slot {
    worker: system::Worker,
    profile: Arc<Profile>,
    loaded: Option<u64>,
}

/// A pool of workers, each confined by one profile and running one process at a time.
pub struct Sandbox {
    idle: Mutex<Vec<Slot>>,
    most_idle: usize,
}

impl Sandbox {
    pub fn new(jobs: usize) -> Self {
        // A job may take turns between a submission, a checker, a generator and a reference.
        Self { idle: Mutex::default(), most_idle: 4 * jobs }
    }

    /// Fails if the program could not be started, which is no fault of a submission.
    pub fn run(&self, program: &Program, invocation: &Invocation) -> Result<Outcome> {
        let mut slot = match self.take(program) {
            Some(slot) => slot,
            None => Slot {
                worker: system::Worker::start(&program.profile)?,
                profile: program.profile.clone(),
                loaded: None,
            },
        };
        let launch = (slot.loaded.replace(program.id) != Some(program.id)).then_some(&program.launch);
        let outcome = match slot.worker.run(launch, invocation)? {
            Ok(outcome) => outcome,
            Err(cause) => refuse!("cannot run `{}`: {cause}", program.launch.name()),
        };
        if outcome.ending != Ending::LostSupervisor && invocation.size() + outcome.size() < MOST_TRAFFIC {
            let mut idle = lock(&self.idle);
            idle.push(slot);
            let _oldest = (idle.len() > self.most_idle).then(|| idle.remove(0));
            drop(idle);
        }
        Ok(outcome)
    }

    fn take(&self, program: &Program) -> Option<Slot> {
        let mut idle = lock(&self.idle);
        let loaded = idle.iter().rposition(|slot| slot.loaded == Some(program.id));
        let index = loaded.or_else(|| idle.iter().rposition(|slot| slot.profile == program.profile))?;
        Some(idle.remove(index))
    }
}

impl Drop for Sandbox {
    /// Workers take a moment to leave, so all are told before any is waited for.
    fn drop(&mut self) {
        lock(&self.idle).iter_mut().for_each(|slot| slot.worker.dismiss());
    }
}
