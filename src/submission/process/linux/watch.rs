//! Starts one program and watches it to its end.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, PidfdFlags, Signal};

use super::super::{Ending, Invocation, KEPT_STDERR, Limits, Outcome};
use super::tree;

/// Most programs end this soon with all their output still in the pipe, and waking for
/// each line would cost more than they do.
const UNREAD_START: Duration = Duration::from_millis(5);
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(25);
/// How long a child may go on writing after the program ends, as in `exec > >(rev)`.
const LINGER: Duration = Duration::from_millis(250);

struct Stream {
    /// `None` after its end.
    pipe: Option<PipeReader>,
    kept: Vec<u8>,
    most: usize,
}

impl Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        match self.pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(buffer))? {
            0 => self.pipe = None,
            length => self.kept.extend(&buffer[..length.min(self.most - self.kept.len())]),
        }
        Ok(())
    }
}

pub struct Watcher<'a> {
    /// golfcheck's pipe, which hangs up when it wants the worker gone.
    control: BorrowedFd<'a>,
    buffer: Vec<u8>,
    /// Zero once waiting has been in vain, so that a stuck child costs time only once.
    linger: Duration,
}

impl<'a> Watcher<'a> {
    pub fn new(control: BorrowedFd<'a>) -> Self {
        Self { control, buffer: vec![0; 64 << 10], linger: LINGER }
    }

    pub fn run(&mut self, invocation: &Invocation) -> io::Result<Outcome> {
        // A file in memory takes an input of any size, whether or not it is read.
        let stdin = File::from(memfd_create("input", MemfdFlags::CLOEXEC)?);
        stdin.write_all_at(&invocation.stdin, 0)?;
        let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
        let limits = invocation.limits;
        let mut streams = [(stdout, limits.output.saturating_add(1)), (stderr, KEPT_STDERR)]
            .map(|(pipe, most)| Stream { pipe: Some(pipe), kept: Vec::new(), most });

        let mut command = Command::new(&invocation.command[0]);
        command.args(&invocation.command[1..]).process_group(0).stdin(stdin).stdout(stdout_end).stderr(stderr_end);
        if let Some(folder) = &invocation.folder {
            command.current_dir(folder);
        }
        let started = Instant::now();
        let pid = Pid::from_child(&command.spawn()?);
        // The pipes end only once this process's copies of their write ends are closed.
        drop(command);

        let stopped = self.watch(pid, &mut streams, limits, started);
        let time = started.elapsed();
        let (status, peak_memory) = end(pid)?;
        let stopped = stopped?;
        let was_outlived = stopped.is_none() && streams[0].pipe.is_some();
        while self.read_ready(&mut streams, None, Duration::ZERO, true)?.any_output {}

        let [stdout, stderr] = streams.map(|stream| stream.kept);
        let ending = match stopped {
            _ if stdout.len() > limits.output => Ending::OutputLimit,
            _ if peak_memory > limits.memory => Ending::MemoryLimit,
            Some(limit) => limit,
            None => status.code().map_or_else(|| Ending::Signalled(status.signal().unwrap_or(0)), Ending::Exited),
        };
        Ok(Outcome { ending, stdout, stderr, time, was_outlived })
    }

    /// Returns when the program has ended, or with the limit that it passed.
    fn watch(
        &mut self,
        pid: Pid,
        streams: &mut [Stream; 2],
        limits: Limits,
        started: Instant,
    ) -> io::Result<Option<Ending>> {
        let exit = process::pidfd_open(pid, PidfdFlags::empty())?;
        let mut exited_at = None;
        let mut next_memory_check = MEMORY_CHECK_INTERVAL;
        loop {
            let now = started.elapsed();
            if streams[0].kept.len() > limits.output {
                return Ok(Some(Ending::OutputLimit));
            }
            let deadline = exited_at.map_or(limits.time, |exited_at| exited_at + self.linger);
            if exited_at.is_some() && streams[0].pipe.is_none() {
                return Ok(None);
            } else if exited_at.is_some() && now >= deadline {
                self.linger = Duration::ZERO;
                return Ok(None);
            } else if now >= deadline {
                return Ok(Some(Ending::TimedOut));
            }
            if now >= next_memory_check {
                if tree::holds_more_than(limits.memory) {
                    return Ok(Some(Ending::MemoryLimit));
                }
                // On a machine with many processes, looking must not take the program's core.
                next_memory_check = now + MEMORY_CHECK_INTERVAL.max((started.elapsed() - now) * 10);
            }
            let is_reading = exited_at.is_some() || now >= UNREAD_START;
            let wake_at = deadline.min(if is_reading { next_memory_check } else { UNREAD_START });
            if self.read_ready(streams, exited_at.is_none().then(|| exit.as_fd()), wake_at - now, is_reading)?.exited {
                exited_at = Some(started.elapsed());
            }
        }
    }

    /// Waits for output or an exit, and reads once from each stream that is ready.
    fn read_ready(
        &mut self,
        streams: &mut [Stream; 2],
        exit: Option<BorrowedFd>,
        wait: Duration,
        is_reading: bool,
    ) -> io::Result<Events> {
        let [stdout, stderr] =
            streams.each_ref().map(|stream| stream.pipe.as_ref().filter(|_| is_reading).map(AsFd::as_fd));
        // Asking for no events of the control pipe still reports its hang-up, so it fills unused places too.
        let mut watched = [stdout, stderr, exit, None].map(|fd| match fd {
            Some(fd) => PollFd::from_borrowed_fd(fd, PollFlags::IN),
            None => PollFd::from_borrowed_fd(self.control, PollFlags::empty()),
        });
        retry_on_intr(|| poll(&mut watched, Timespec::try_from(wait).ok().as_ref()))?;
        let [stdout, stderr, exited, hung_up] = watched.map(|fd| !fd.revents().is_empty());
        if hung_up {
            return Err(io::Error::other("golfcheck has gone"));
        }
        for (stream, is_ready) in streams.iter_mut().zip([stdout, stderr]) {
            if is_ready {
                stream.read(&mut self.buffer)?;
            }
        }
        Ok(Events { any_output: (stdout || stderr) && streams.iter().any(|stream| stream.pipe.is_some()), exited })
    }
}

struct Events {
    any_output: bool,
    exited: bool,
}

/// Ends the program and all that it started. Gives its status and its peak resident bytes.
fn end(pid: Pid) -> io::Result<(ExitStatus, u64)> {
    // Until it is reaped, its number cannot pass to another process.
    let _ = process::kill_process_group(pid, Signal::KILL);
    let _ = process::kill_process(pid, Signal::KILL);
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, and both pointers outlive the call.
    let (reaped, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage), usage)
    };
    if reaped < 0 {
        return Err(io::Error::last_os_error());
    }
    tree::end_leftovers();
    Ok((ExitStatus::from_raw(status), usage.ru_maxrss as u64 * 1024))
}
