//! Runs one process at a time in each of a pool of slots, under limits.
//! All that is particular to Linux lives in the `linux` module.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(test, not(target_os = "linux")))]
mod portable;

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use portable as system;

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{env, fmt, fs, io};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::error::{At, Result, refuse};
pub use system::{grant_all_to_owner, is_interrupted, serve_if_worker, set_cancelled};

/// How much of stderr is kept. The rest is read and dropped, as it never decides a verdict.
const KEPT_STDERR: usize = 16 << 10;

/// What a confined program sees of the environment: enough to find interpreters and a locale.
const ALLOWED_VARIABLES: [&str; 12] = [
    "PATH",
    "HOME",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "JAVA_HOME",
    "LD_LIBRARY_PATH",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "CARGO_HOME",
    "RUSTUP_HOME",
    "RUSTUP_TOOLCHAIN",
];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub output: usize,
    pub memory: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Invocation {
    pub command: Vec<OsString>,
    /// Where to run; the slot's scratch folder if `None`.
    pub folder: Option<OsString>,
    #[serde(with = "serde_bytes")]
    pub stdin: Vec<u8>,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    TimedOut,
    OutputLimit,
    MemoryLimit,
    /// The process that supervised it died, and its output with it.
    LostSupervisor,
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exited(status) => write!(out, "exited with status {status}"),
            Self::Signalled(signal) => write!(out, "was killed by signal {signal}"),
            Self::TimedOut => out.write_str("ran out of time"),
            Self::OutputLimit => out.write_str("passed the output limit"),
            Self::MemoryLimit => out.write_str("passed the memory limit"),
            Self::LostSupervisor => out.write_str("lost the process that supervised it"),
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    #[serde(with = "serde_bytes")]
    pub stdout: Vec<u8>,
    #[serde(with = "serde_bytes")]
    pub stderr: Vec<u8>,
    pub time: Duration,
    /// Whether a child still held stdout when it was killed.
    pub was_outlived: bool,
}

#[derive(Clone, Debug)]
pub struct Policy {
    pub confined: bool,
    /// Variables beyond the allow-list.
    pub variables: Vec<(OsString, OsString)>,
}

impl Policy {
    fn environment(&self, scratch: &Path) -> Vec<(OsString, OsString)> {
        let is_passed = |(name, _): &(OsString, OsString)| {
            !self.confined || ALLOWED_VARIABLES.iter().any(|allowed| name == allowed)
        };
        let temporary = ("TMPDIR".into(), scratch.into());
        env::vars_os().filter(is_passed).chain([temporary]).chain(self.variables.iter().cloned()).collect()
    }
}

pub fn temporary_folder() -> Result<TempDir> {
    // From here on, Ctrl-C has something to clean up.
    system::catch_interrupts()?;
    let parent = env::temp_dir();
    // Programs run from other folders, so the path must hold from anywhere.
    tempfile::Builder::new().prefix("golfcheck-").tempdir_in(std::path::absolute(&parent).at(&parent)?).at(parent)
}

/// A supervisor and the one folder that its programs may write to.
pub struct Slot {
    supervisor: Option<system::Supervisor>,
    scratch: TempDir,
    policy: Policy,
}

impl Slot {
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Fails if the program could not be started, which is no fault of a submission.
    pub fn execute(&mut self, invocation: &Invocation) -> Result<Outcome> {
        let mut supervisor = match self.supervisor.take() {
            Some(supervisor) => supervisor,
            None => system::Supervisor::start(&self.policy, self.scratch.path())?,
        };
        match supervisor.execute(invocation)? {
            Ok(outcome) => {
                self.supervisor = (outcome.ending != Ending::LostSupervisor).then_some(supervisor);
                Ok(outcome)
            }
            Err(cause) => refuse!("cannot run `{}`: {cause}", invocation.command[0].display()),
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        // Every process must be gone before its files are.
        self.supervisor = None;
        let _ = empty(self.scratch.path());
    }
}

fn empty(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if !entry.file_type()?.is_dir() {
            fs::remove_file(path)?;
        } else if fs::remove_dir_all(&path).is_err() {
            // A program can make a folder that even its owner may not list.
            grant_all_to_owner(&path)?;
            empty(&path)?;
            fs::remove_dir(path)?;
        }
    }
    Ok(())
}

/// Slots, started as they are needed and shared between threads.
pub struct Sandbox {
    policy: Policy,
    idle: Mutex<Vec<Slot>>,
}

impl Sandbox {
    pub fn new(policy: Policy) -> Self {
        Self { policy, idle: Mutex::default() }
    }

    pub fn is_confined(&self) -> bool {
        self.policy.confined
    }

    pub fn passed_variables(&self) -> &[(OsString, OsString)] {
        &self.policy.variables
    }

    /// Lends a slot whose scratch folder is empty.
    pub fn with_slot<T>(&self, work: impl FnOnce(&mut Slot) -> Result<T>) -> Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut slot = match spare {
            Some(slot) => slot,
            None => Slot { supervisor: None, scratch: temporary_folder()?, policy: self.policy.clone() },
        };
        let result = work(&mut slot)?;
        if empty(slot.scratch()).is_ok() {
            idle().push(slot);
        }
        Ok(result)
    }

    pub fn execute(&self, invocation: &Invocation) -> Result<Outcome> {
        self.with_slot(|slot| slot.execute(invocation))
    }
}
