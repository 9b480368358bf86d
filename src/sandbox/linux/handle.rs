//! golfcheck's end of a worker.

use std::env;
use std::io::{self, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::Pid;
use serde::Serialize;

use super::super::workspace::{self, Lease};
use super::super::{Ending, Invocation, Launch, Outcome, Profile};
use super::worker::{ROLE, Setup};
use super::{files, interrupt, tree, wire};
use crate::error::{At, Error, Result, refuse};
use crate::sync::lock;

/// How long a worker may be silent beyond a program's own time limit.
const GRACE: Duration = Duration::from_secs(5);

/// The live workers, to tell them from the orphans of a dead one.
fn workers() -> MutexGuard<'static, Vec<Pid>> {
    static WORKERS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
    lock(&WORKERS)
}

pub struct Worker {
    worker: Child,
    requests: Option<ChildStdin>,
    replies: BufReader<ChildStdout>,
    /// Dropped last, as every process must be gone before its files are.
    _lease: Option<Lease>,
}

impl Worker {
    pub fn start(profile: &Arc<Profile>) -> Result<Self> {
        static LACKS_NAMESPACES: AtomicBool = AtomicBool::new(false);
        // From here on, Ctrl-C has something to clean up.
        interrupt::catch_interrupts()?;
        tree::take_charge().at("/proc")?;
        workspace::sweep();
        // The two variables let tests stand in for older and stricter systems.
        let oldest = env::var("GOLFCHECK_TEST_LANDLOCK_ABI").ok().and_then(|version| version.parse().ok());
        let landlock = files::version().min(oldest.unwrap_or(files::NEWEST));
        let may_try =
            !LACKS_NAMESPACES.load(Ordering::Relaxed) && env::var_os("GOLFCHECK_TEST_NO_NAMESPACES").is_none();
        if profile.is_confined && may_try {
            match Self::start_in(None, profile, landlock)? {
                Ok(worker) => return Ok(worker),
                Err(_) => LACKS_NAMESPACES.store(true, Ordering::Relaxed),
            }
        }
        match Self::start_in(Some(Lease::new()?), profile, landlock)? {
            Ok(worker) => Ok(worker),
            Err(cause) if profile.is_confined => {
                refuse!("programs cannot be confined here ({cause}). {}", crate::settings::how_to_run_unconfined())
            }
            Err(cause) => refuse!("programs cannot be run here ({cause})"),
        }
    }

    fn start_in(lease: Option<Lease>, profile: &Arc<Profile>, landlock: i32) -> Result<Result<Self, String>> {
        let mut command = Command::new("/proc/self/exe");
        command
            .arg0("golfcheck")
            .arg(ROLE)
            .env_clear()
            .envs(env::vars_os().filter(|(name, _)| name == "LD_LIBRARY_PATH"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut worker = {
            let mut workers = workers();
            let worker = command.spawn().at("starting a worker process")?;
            workers.push(Pid::from_child(&worker));
            worker
        };
        let setup =
            Setup { profile: profile.clone(), folder: lease.as_ref().map(|lease| lease.path().into()), landlock };
        let replies = BufReader::new(worker.stdout.take().expect("stdout is piped"));
        let mut this = Self { requests: worker.stdin.take(), worker, replies, _lease: lease };
        match this.send(&setup).and_then(|()| wire::receive::<Result<(), String>>(&mut this.replies)) {
            Ok(readiness) => Ok(readiness.map(|()| this)),
            // Ctrl-C reaches a worker that has not yet left the terminal's session.
            Err(_) if interrupt::is_interrupted() => Err(Error::Interrupted),
            Err(cause) => Ok(Err(format!("the worker process did not start: {cause}"))),
        }
    }

    fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        wire::send(self.requests.as_mut().ok_or(io::ErrorKind::BrokenPipe)?, message)
    }

    /// Its closed pipe tells the worker to end what it runs and leave.
    pub fn dismiss(&mut self) {
        self.requests = None;
    }

    /// `launch` replaces the program that ran before. The inner error says why it could not be started.
    pub fn run(&mut self, launch: Option<&Launch>, invocation: &Invocation) -> Result<Result<Outcome, String>> {
        let started = Instant::now();
        let reply = self.send(&(launch, invocation)).and_then(|()| {
            // Laps make the length of a run unknown, so a silent worker is given up only if it is stopped.
            loop {
                match self.await_reply(invocation.limits.time + GRACE, interrupt::poll_fds()) {
                    Err(error)
                        if error.kind() == io::ErrorKind::TimedOut
                            && !tree::is_stopped(Pid::from_child(&self.worker)) => {}
                    awaited => break awaited.and_then(|()| wire::receive(&mut self.replies)),
                }
            }
        });
        match reply {
            Ok(reply) => Ok(reply),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Err(Error::Interrupted),
            Err(_) => {
                let _ = self.worker.kill();
                Ok(Ok(Outcome { ending: Ending::LostSupervisor, time: started.elapsed(), ..Outcome::default() }))
            }
        }
    }

    fn await_reply(&self, patience: Duration, alarms: Vec<PollFd>) -> io::Result<()> {
        let mut watched: Vec<PollFd> =
            [PollFd::new(self.replies.get_ref(), PollFlags::IN)].into_iter().chain(alarms).collect();
        loop {
            match poll(&mut watched, Timespec::try_from(patience).ok().as_ref()) {
                Err(Errno::INTR) => {}
                Err(error) => return Err(error.into()),
                Ok(0) => return Err(io::ErrorKind::TimedOut.into()),
                Ok(_) if watched[1..].iter().any(|signal| !signal.revents().is_empty()) => {
                    return Err(io::ErrorKind::Interrupted.into());
                }
                Ok(_) => return Ok(()),
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.dismiss();
        let has_left = loop {
            if self.await_reply(Duration::from_secs(1), Vec::new()).is_err() {
                break false;
            }
            if wire::receive::<Result<Outcome, String>>(&mut self.replies).is_err() {
                break true;
            }
        };
        if !has_left {
            let _ = self.worker.kill();
        }
        let left_cleanly = self.worker.wait().is_ok_and(|status| status.success());
        let mut workers = workers();
        workers.retain(|&pid| pid != Pid::from_child(&self.worker));
        if !left_cleanly {
            tree::end_orphans(&workers);
        }
    }
}
