//! What is asked of one process, and what comes of it.

use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// How much of stderr is kept. The rest is read and dropped, as it never decides a verdict.
pub const KEPT_STDERR: usize = 16 << 10;
/// A process that answers many calls is paused once it has written this much.
const MOST_HELD_OUTPUT: usize = 4 << 20;
/// It is also paused after this long, so that progress shows and idle cores can share what is left.
const PAUSE_AFTER: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub output: usize,
    pub memory: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct File {
    /// A relative path.
    pub name: OsString,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(name: impl Into<OsString>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

/// Start-up code that makes an interpreter fork for each case. `linux/warm.rs` has its protocol.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hook {
    pub file: File,
    /// The environment variables that make the interpreter load the file.
    pub variables: Vec<(String, String)>,
    /// Whether the interpreter opens its source only after the fork, so that one can serve many programs.
    pub serves_any_source: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Launch {
    /// Its words may hold the placeholders of a workspace's folders.
    pub command: Vec<OsString>,
    /// What the program's own folder holds.
    pub files: Vec<File>,
    /// Files and folders to link into its own folder and its scratch folder.
    pub neighbours: Vec<OsString>,
    /// Where it runs, if not in the scratch folder.
    pub folder: Option<OsString>,
    pub hook: Option<Hook>,
}

impl Launch {
    pub fn name(&self) -> impl fmt::Display {
        Path::new(&self.command[0]).file_name().unwrap_or_default().display()
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Invocation {
    pub arguments: Vec<OsString>,
    #[serde(with = "serde_bytes")]
    pub stdin: Vec<u8>,
    /// What the scratch folder holds at the start.
    pub files: Vec<File>,
    pub limits: Limits,
    /// Each time that this appears on stdout, a lap ends, and the time and output limits start again.
    pub marker: Option<Vec<u8>>,
    /// Whether to bring back what the scratch folder holds at the end.
    pub keeps_files: bool,
    pub may_start_warm: bool,
}

impl Invocation {
    pub fn size(&self) -> usize {
        self.stdin.len() + size_of_files(&self.files)
    }
}

fn size_of_files(files: &[File]) -> usize {
    files.iter().map(|file| file.bytes.len()).sum()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    TimedOut,
    OutputLimit,
    MemoryLimit,
    ProcessLimit,
    /// It was stopped after some laps, so that their output can be dealt with.
    Paused,
    /// The process that supervised it died, and its output with it.
    #[default]
    LostSupervisor,
}

impl Ending {
    pub const SUCCESS: Self = Self::Exited(0);

    pub fn is_crash(self) -> bool {
        matches!(self, Self::Exited(_) | Self::Signalled(_)) && self != Self::SUCCESS
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exited(status) => write!(out, "exited with status {status}"),
            Self::Signalled(signal) => match super::system::signal_name(signal) {
                Some(name) => write!(out, "was killed by signal {signal} ({name})"),
                None => write!(out, "was killed by signal {signal}"),
            },
            Self::TimedOut => out.write_str("ran out of time"),
            Self::OutputLimit => out.write_str("passed the output limit"),
            Self::MemoryLimit => out.write_str("passed the memory limit"),
            Self::ProcessLimit => out.write_str("started too many processes"),
            Self::Paused => out.write_str("was paused"),
            Self::LostSupervisor => out.write_str("lost the process that supervised it"),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lap {
    /// Where in stdout its marker starts.
    pub offset: usize,
    pub time: Duration,
}

/// Finds the markers in a growing output, and holds each lap to the limits.
pub struct Laps<'a> {
    marker: Option<memchr::memmem::Finder<'a>>,
    limits: Limits,
    pub done: Vec<Lap>,
    searched: usize,
    /// When the lap under way began.
    began: Duration,
}

impl<'a> Laps<'a> {
    pub fn new(invocation: &'a Invocation) -> Self {
        let marker = invocation.marker.as_ref().map(memchr::memmem::Finder::new);
        Self { marker, limits: invocation.limits, done: Vec::new(), searched: 0, began: Duration::ZERO }
    }

    /// Takes in the output so far. Gives the ending that it calls for, if any.
    pub fn note(&mut self, stdout: &[u8], now: Duration) -> Option<Ending> {
        if let Some(marker) = &self.marker {
            let offsets: Vec<usize> = marker.find_iter(&stdout[self.searched..]).map(|at| self.searched + at).collect();
            self.searched = self.searched.max(stdout.len().saturating_sub(marker.needle().len() - 1));
            // Laps that arrive together share the time.
            if let Some(time) = (now - self.began).checked_div(offsets.len() as u32) {
                self.done.extend(offsets.into_iter().map(|offset| Lap { offset, time }));
                self.began = now;
            }
        }
        if stdout.len() - self.done.last().map_or(0, |lap| lap.offset) > self.limits.output {
            return Some(Ending::OutputLimit);
        }
        // Straight after a lap little work is lost, and a quick start makes another process cheap.
        let is_time = self.began == now && now > PAUSE_AFTER.max(self.done.first()?.time * 20);
        (self.done.len() > 2 && (is_time || stdout.len() > MOST_HELD_OUTPUT)).then_some(Ending::Paused)
    }

    pub fn deadline(&self) -> Duration {
        self.began + self.limits.time
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    #[serde(with = "serde_bytes")]
    pub stdout: Vec<u8>,
    /// With the program's folder left out of its paths.
    pub stderr: String,
    pub time: Duration,
    pub laps: Vec<Lap>,
    pub files: Vec<File>,
    pub was_warm: bool,
    /// Whether a child still held stdout when it was killed.
    pub was_outlived: bool,
    pub handicaps: Handicaps,
}

impl Outcome {
    pub fn size(&self) -> usize {
        self.stdout.len() + size_of_files(&self.files)
    }
}

/// What this machine could not give the program.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Handicaps {
    pub no_private_tmp: bool,
    pub small_stack: bool,
    pub full_disk: bool,
}
