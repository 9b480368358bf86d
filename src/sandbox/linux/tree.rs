//! The processes below this one: what they hold, and ending them all.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use rustix::process::{self, Pid, Signal, WaitOptions};

use super::super::Ending;
use super::limits::MOST_PROCESSES;

struct Process {
    pid: Pid,
    parent: i32,
    session: i32,
    is_stopped: bool,
    resident_bytes: u64,
}

impl Process {
    fn read(pid: Pid) -> Option<Self> {
        let stat = fs::read(format!("/proc/{}/stat", pid.as_raw_pid())).ok()?;
        // The name in brackets may hold any bytes. After it come the fields from the third on.
        let after_name = stat.rsplit(|&byte| byte == b')').next()?;
        let fields: Vec<&str> = str::from_utf8(after_name).ok()?.split_whitespace().collect();
        let pages: u64 = fields.get(21)?.parse().ok()?;
        let resident_bytes = pages * rustix::param::page_size() as u64;
        Some(Self {
            pid,
            parent: fields[1].parse().ok()?,
            session: fields[3].parse().ok()?,
            is_stopped: ["T", "t"].contains(&fields[0]),
            resident_bytes,
        })
    }
}

/// Makes sure that whatever this process starts can be found and waited for, even once orphaned.
pub fn take_charge() -> io::Result<()> {
    let me = process::getpid();
    // Under another namespace's numbers, the wrong processes would be killed.
    if !fs::read_link("/proc/self").is_ok_and(|own| own == Path::new(&me.as_raw_pid().to_string())) {
        return Err(io::Error::other("it is not mounted for this PID namespace, so programs cannot be followed"));
    }
    // SAFETY: no handler is installed. Left ignored by a parent, the signal would discard every exit status.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    Ok(process::set_child_subreaper(Some(me))?)
}

fn all_processes() -> Vec<Process> {
    let read = |entry: fs::DirEntry| Process::read(Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?);
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read).collect()
}

/// The children that `is_wanted` picks, and everything below them.
fn descendants(is_wanted: impl Fn(&Process) -> bool) -> Vec<Process> {
    let me = process::getpid().as_raw_pid();
    let (mut found, mut others): (Vec<_>, Vec<_>) =
        all_processes().into_iter().partition(|child| child.parent == me && is_wanted(child));
    let mut next = 0;
    while let Some(parent) = found.get(next).map(|parent| parent.pid.as_raw_pid()) {
        found.extend(others.extract_if(.., |child| child.parent == parent));
        next += 1;
    }
    found
}

fn own_descendants(spared: Option<Pid>) -> Vec<Process> {
    descendants(|_| true).into_iter().filter(|process| Some(process.pid) != spared).collect()
}

pub fn parent_of(pid: Pid) -> Option<Pid> {
    Pid::from_raw(Process::read(pid)?.parent)
}

pub fn is_stopped(pid: Pid) -> bool {
    Process::read(pid).is_none_or(|process| process.is_stopped)
}

/// `None` if there is no such process.
pub fn is_descendant(number: i32) -> Option<bool> {
    let parent = Pid::from_raw(Process::read(Pid::from_raw(number)?)?.parent);
    Some(std::iter::successors(parent, |&pid| parent_of(pid)).any(|ancestor| ancestor == process::getpid()))
}

/// A size in one of `/proc`'s lists of kibibytes, as bytes.
fn listed_size(path: &str, name: &str) -> Option<u64> {
    let list = fs::read_to_string(path).ok()?;
    Some(list.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

pub fn own_peak() -> u64 {
    listed_size("/proc/self/status", "VmHWM:").unwrap_or(0)
}

/// The limit that this worker's programs have passed, if any.
pub fn excess(memory: u64, spared: Option<Pid>) -> Option<Ending> {
    let tree = own_descendants(spared);
    if tree.len() as u64 > MOST_PROCESSES {
        return Some(Ending::ProcessLimit);
    }
    // Resident sizes count a page once for each process that shares it, so the slower
    // proportional sizes have the last word.
    let proportional = |process: &Process| {
        listed_size(&format!("/proc/{}/smaps_rollup", process.pid.as_raw_pid()), "Pss:")
            .unwrap_or(process.resident_bytes)
    };
    let is_over = tree.iter().map(|process| process.resident_bytes).sum::<u64>() > memory
        && (tree.iter().any(|process| process.resident_bytes > memory)
            || tree.iter().map(proportional).sum::<u64>() > memory);
    is_over.then_some(Ending::MemoryLimit)
}

fn kill(processes: &[Process]) {
    for process in processes {
        // A group dies in one step, which a loop of forks cannot outrun.
        let _ = process::kill_process_group(process.pid, Signal::KILL);
        let _ = process::kill_process(process.pid, Signal::KILL);
    }
    std::thread::sleep(Duration::from_micros(200));
}

/// In a worker's main thread, ends whatever a program left. Orphans become that thread's children,
/// while the spared server is the spawner's.
pub fn end_leftovers(spared: Option<Pid>) {
    let this_thread = WaitOptions::from_bits_retain((libc::__WNOTHREAD | libc::__WALL) as u32);
    while let Ok(reaped) = process::wait(WaitOptions::NOHANG | this_thread) {
        if reaped.is_none() {
            kill(&own_descendants(spared));
        }
    }
}

/// In golfcheck, ends what it inherited from a dead worker.
pub fn end_orphans(workers: &[Pid]) {
    // A shell's own helpers can be children of golfcheck too, but they are in its session.
    // In a container that may be session 0, which rustix's `getsid` cannot return.
    let own_session = Process::read(process::getpid()).map_or(0, |own| own.session);
    loop {
        let orphans = descendants(|child| child.session != own_session && !workers.contains(&child.pid));
        if orphans.is_empty() {
            return;
        }
        kill(&orphans);
        for orphan in orphans {
            let _ = process::waitpid(Some(orphan.pid), WaitOptions::NOHANG);
        }
    }
}
