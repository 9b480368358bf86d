//! golfcheck's end of a worker.

use std::io::{self, BufReader};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::Pid;

use super::super::{Ending, Invocation, Outcome, Policy};
use super::worker::{CONFINED, UNCONFINED};
use super::{interrupt, tree, wire};
use crate::error::{At, Error, Result, refuse};

/// How long a worker may be silent beyond a program's own time limit.
const GRACE: Duration = Duration::from_secs(5);

/// The live workers, to tell them from the orphans of a dead one.
fn workers() -> MutexGuard<'static, Vec<Pid>> {
    static WORKERS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
    WORKERS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Supervisor {
    worker: Child,
    requests: Option<ChildStdin>,
    replies: BufReader<ChildStdout>,
}

impl Supervisor {
    pub fn start(policy: &Policy, scratch: &Path) -> Result<Self> {
        tree::take_charge().at("/proc")?;
        let mut command = Command::new("/proc/self/exe");
        command.arg0("golfcheck").arg(if policy.confined { CONFINED } else { UNCONFINED });
        command.env_clear().envs(policy.environment(scratch)).current_dir(scratch);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut worker = {
            let mut workers = workers();
            let worker = command.spawn().at("starting a worker process")?;
            workers.push(Pid::from_child(&worker));
            worker
        };
        let replies = BufReader::new(worker.stdout.take().expect("stdout is piped"));
        let mut supervisor = Self { requests: worker.stdin.take(), worker, replies };
        match wire::receive::<Result<(), String>>(&mut supervisor.replies) {
            Ok(Ok(())) => Ok(supervisor),
            Ok(Err(cause)) => {
                refuse!("this system cannot confine programs ({cause}); pass --no-sandbox to run code that you trust")
            }
            // Ctrl-C reaches a worker that has not yet left the terminal's session.
            Err(_) if interrupt::is_interrupted() => Err(Error::Interrupted),
            Err(cause) => refuse!(
                "the worker process did not start ({cause}); if confinement is the cause, --no-sandbox turns it off"
            ),
        }
    }

    /// The inner error says why the program could not be started.
    pub fn execute(&mut self, invocation: &Invocation) -> Result<Result<Outcome, String>> {
        let started = Instant::now();
        let requests = self.requests.as_mut().expect("open until dropped");
        let reply = wire::send(requests, invocation)
            .and_then(|()| self.await_reply(invocation.limits.time + GRACE, interrupt::poll_fds()))
            .and_then(|()| wire::receive(&mut self.replies));
        match reply {
            Ok(reply) => Ok(reply),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Err(Error::Interrupted),
            Err(_) => {
                let _ = self.worker.kill();
                Ok(Ok(Outcome {
                    ending: Ending::LostSupervisor,
                    stdout: Vec::new(),
                    stderr: Vec::new(),
                    time: started.elapsed(),
                    was_outlived: false,
                }))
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

impl Drop for Supervisor {
    fn drop(&mut self) {
        // Its closed pipe tells the worker to end what it runs and leave; then its own end closes.
        self.requests = None;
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
