//! Watches one program to its end.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, PidfdFlags, Signal};

use super::super::process::{KEPT_STDERR, Laps};
use super::super::workspace::Workspace;
use super::super::{Ending, Invocation, Outcome};
use super::tree;

/// Most programs end this soon with all their output still in the pipe, and waking for
/// each line would cost more than they do.
const UNREAD_START: Duration = Duration::from_millis(5);
/// For the same reason, a process that answers many calls is read only this often.
const LAP_INTERVAL: Duration = Duration::from_millis(2);
const LAP_PIPE_SIZE: usize = 1 << 20;
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(25);
/// How long a child may go on writing after the program ends, as in `exec > >(rev)`.
const LINGER: Duration = Duration::from_millis(250);
const READ_SIZE: usize = 64 << 10;

struct Stream {
    /// `None` after its end.
    pipe: Option<PipeReader>,
    kept: Vec<u8>,
    most: usize,
}

impl Stream {
    /// True if more may be waiting.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<bool> {
        let length = match self.pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(buffer)) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(false),
            length => length?,
        };
        self.pipe.take_if(|_| length == 0);
        self.kept.extend(&buffer[..length.min(self.most - self.kept.len())]);
        Ok(length == buffer.len())
    }
}

pub struct Watch<'a> {
    invocation: &'a Invocation,
    streams: [Stream; 2],
    buffer: Vec<u8>,
    laps: Laps<'a>,
    started: Instant,
    /// golfcheck's pipe, which hangs up when it wants the worker gone.
    control: BorrowedFd<'a>,
    /// A warm server, which is no part of the program.
    spared: Option<Pid>,
}

#[derive(Default)]
struct Events {
    any_output: bool,
    more_output: bool,
    exited: bool,
}

impl<'a> Watch<'a> {
    pub fn new(
        invocation: &'a Invocation,
        [stdout, stderr]: [PipeReader; 2],
        started: Instant,
        control: BorrowedFd<'a>,
        spared: Option<Pid>,
    ) -> Self {
        if invocation.marker.is_some() {
            let _ = rustix::pipe::fcntl_setpipe_size(&stdout, LAP_PIPE_SIZE);
        }
        let streams = [(stdout, usize::MAX), (stderr, KEPT_STDERR)];
        let streams = streams.map(|(pipe, most)| Stream { pipe: Some(pipe), kept: Vec::new(), most });
        Self { invocation, streams, buffer: vec![0; READ_SIZE], laps: Laps::new(invocation), started, control, spared }
    }

    /// `reap` gives the program's status and its peak resident bytes, once it has been killed.
    pub fn follow(
        mut self,
        pid: Pid,
        workspace: &Workspace,
        reap: impl FnOnce() -> io::Result<(ExitStatus, u64)>,
    ) -> io::Result<Outcome> {
        let stopped = self.await_end(pid);
        let time = self.started.elapsed();
        // Until it is reaped, its number cannot pass to another process.
        let _ = process::kill_process_group(pid, Signal::KILL);
        let _ = process::kill_process(pid, Signal::KILL);
        let reaped = reap();
        tree::end_leftovers(self.spared);
        let (stopped, (status, peak_memory)) = (stopped?, reaped?);
        let was_outlived = stopped.is_none() && self.streams[0].pipe.is_some();
        while self.read_ready(None, Duration::ZERO, true)?.any_output {}

        let [stdout, stderr] = self.streams.map(|stream| stream.kept);
        let ending = match (self.laps.note(&stdout, self.started.elapsed()), stopped) {
            (Some(Ending::OutputLimit), _) => Ending::OutputLimit,
            // The kernel starts a child's peak from its parent's.
            _ if peak_memory > self.invocation.limits.memory && peak_memory > tree::own_peak() => Ending::MemoryLimit,
            (_, Some(limit)) => limit,
            _ => status.code().map_or_else(|| Ending::Signalled(status.signal().unwrap_or(0)), Ending::Exited),
        };
        let stderr = workspace.with_plain_paths(&stderr);
        Ok(Outcome { ending, stdout, stderr, time, laps: self.laps.done, was_outlived, ..Outcome::default() })
    }

    /// Returns when the program has ended, or with the limit that it passed.
    fn await_end(&mut self, pid: Pid) -> io::Result<Option<Ending>> {
        let exit = process::pidfd_open(pid, PidfdFlags::empty())?;
        let (mut exited_at, mut next_read, mut next_memory_check) = (None, UNREAD_START, MEMORY_CHECK_INTERVAL);
        loop {
            let now = self.started.elapsed();
            if let Some(ending) = self.laps.note(&self.streams[0].kept, now) {
                return Ok(Some(ending));
            }
            let deadline = exited_at.map_or(self.laps.deadline(), |exited_at| exited_at + LINGER);
            if exited_at.is_some() && (self.streams[0].pipe.is_none() || now >= deadline) {
                return Ok(None);
            } else if now >= deadline {
                return Ok(Some(Ending::TimedOut));
            }
            if now >= next_memory_check {
                if let Some(ending) = tree::excess(self.invocation.limits.memory, self.spared) {
                    return Ok(Some(ending));
                }
                // On a machine with many processes, looking must not take the program's core.
                next_memory_check = now + MEMORY_CHECK_INTERVAL.max((self.started.elapsed() - now) * 10);
            }
            let is_reading = exited_at.is_some() || now >= next_read;
            let wake_at = deadline.min(if is_reading { next_memory_check } else { next_read });
            let events = self.read_ready(exited_at.is_none().then(|| exit.as_fd()), wake_at - now, is_reading)?;
            if events.exited {
                exited_at = Some(self.started.elapsed());
            }
            if self.invocation.marker.is_some() && events.any_output && !events.more_output {
                next_read = self.started.elapsed() + LAP_INTERVAL;
            }
        }
    }

    /// Waits for output or an exit, and reads once from each stream that is ready.
    fn read_ready(&mut self, exit: Option<BorrowedFd>, wait: Duration, is_reading: bool) -> io::Result<Events> {
        let [stdout, stderr] =
            self.streams.each_ref().map(|stream| stream.pipe.as_ref().filter(|_| is_reading).map(AsFd::as_fd));
        // Asking for no events of the control pipe still reports its hang-up, so it fills unused places too.
        let mut watched = [stdout, stderr, exit, None].map(|fd| match fd {
            Some(fd) => PollFd::from_borrowed_fd(fd, PollFlags::IN),
            None => PollFd::from_borrowed_fd(self.control, PollFlags::empty()),
        });
        retry_on_intr(|| poll(&mut watched, Timespec::try_from(wait).ok().as_ref()))?;
        let [stdout, stderr, exited, hung_up] = watched.map(|fd| !fd.revents().is_empty());
        if hung_up {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let mut events = Events { exited, ..Events::default() };
        for (stream, _) in self.streams.iter_mut().zip([stdout, stderr]).filter(|&(_, is_ready)| is_ready) {
            events.more_output |= stream.read(&mut self.buffer)?;
            events.any_output |= stream.pipe.is_some();
        }
        Ok(events)
    }
}
