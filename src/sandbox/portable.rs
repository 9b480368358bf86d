//! Running a process with the standard library alone: time and output limits,
//! but no confinement, no memory limit and no hold on its children.
#![cfg_attr(target_os = "linux", expect(dead_code, reason = "on Linux only its test uses it"))]

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use super::process::{KEPT_STDERR, Laps};
use super::workspace::{self, Lease, PROGRAM_FOLDER, Workspace};
use super::{Ending, Invocation, Launch, Outcome, Profile};
use crate::error::{At, Result, refuse};

pub fn serve_if_worker() {}

/// Here a run goes on to its end.
pub fn set_cancelled(_: bool) {}

pub fn is_interrupted() -> bool {
    false
}

pub fn is_inside() -> bool {
    false
}

pub fn signal_name(_: i32) -> Option<&'static str> {
    None
}

pub fn secrets() -> Vec<PathBuf> {
    Vec::new()
}

/// Here each user has a temporary folder of their own.
pub fn is_own(_: &Metadata) -> bool {
    true
}

#[cfg(unix)]
pub fn grant_all_to_owner(path: &Path) -> io::Result<()> {
    std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))
}

#[cfg(not(unix))]
pub fn grant_all_to_owner(_: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
pub fn link(original: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

/// Windows lets few users make links, so files are copied.
#[cfg(not(unix))]
pub fn link(original: &Path, link: &Path) -> io::Result<()> {
    if original.is_file() { std::fs::copy(original, link).map(drop) } else { Ok(()) }
}

pub struct Worker {
    profile: Arc<Profile>,
    launch: Launch,
    workspace: Workspace,
    _lease: Lease,
}

impl Worker {
    pub fn start(profile: &Arc<Profile>) -> Result<Self> {
        if profile.is_confined {
            refuse!("programs can be confined only on Linux. {}", crate::settings::how_to_run_unconfined());
        }
        workspace::sweep();
        let lease = Lease::new()?;
        let workspace = Workspace::create(lease.path()).at(lease.path())?;
        Ok(Self { profile: profile.clone(), launch: Launch::default(), workspace, _lease: lease })
    }

    pub fn dismiss(&mut self) {}

    pub fn run(&mut self, launch: Option<&Launch>, invocation: &Invocation) -> Result<Result<Outcome, String>> {
        Ok(self.run_here(launch, invocation).map_err(|error| error.to_string()))
    }

    fn run_here(&mut self, launch: Option<&Launch>, invocation: &Invocation) -> io::Result<Outcome> {
        if let Some(launch) = launch {
            self.workspace.fill(PROGRAM_FOLDER, &launch.files, &launch.neighbours)?;
            self.launch = launch.clone();
        }
        workspace::write_files(self.workspace.scratch(), &invocation.files, &self.launch.neighbours)?;
        // Files, unlike pipes, need no reader thread and never block.
        let (mut stdin, stdout, stderr) = (tempfile::tempfile()?, NamedTempFile::new()?, NamedTempFile::new()?);
        stdin.write_all(&invocation.stdin)?;
        stdin.rewind()?;
        let mut command = self.workspace.command(&self.launch, &self.profile);
        command
            .args(self.workspace.arguments(invocation))
            .stdin(stdin)
            .stdout(stdout.reopen()?)
            .stderr(stderr.reopen()?);
        let read_on = |file: &File, most: usize, bytes: &mut Vec<u8>| file.take(most as u64).read_to_end(bytes);

        let (started, mut child) = (Instant::now(), command.spawn()?);
        let (mut printed, mut said, mut laps) = (Vec::new(), Vec::new(), Laps::new(invocation));
        let ending = loop {
            let status = child.try_wait()?;
            let length = read_on(stdout.as_file(), invocation.limits.output + 1, &mut printed)?;
            match (laps.note(&printed, started.elapsed()), status) {
                (Some(ending), _) => break ending,
                (None, Some(status)) if length == 0 => break Ending::Exited(status.code().unwrap_or(-1)),
                (None, None) if started.elapsed() > laps.deadline() => break Ending::TimedOut,
                (None, None) => std::thread::sleep(Duration::from_millis(1)),
                (None, Some(_)) => {}
            }
        };
        child.kill().and_then(|()| child.wait())?;
        read_on(stderr.as_file(), KEPT_STDERR, &mut said)?;
        let files = if invocation.keeps_files { self.workspace.left_files()? } else { Vec::new() };
        self.workspace.clean()?;
        let (stderr, time) = (self.workspace.with_plain_paths(&said), started.elapsed());
        Ok(Outcome { ending, stdout: printed, stderr, time, laps: laps.done, files, ..Outcome::default() })
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::super::Limits;
    use super::*;

    #[test]
    fn it_refuses_to_confine_but_keeps_its_limits() {
        let profile = |is_confined| Arc::new(Profile { is_confined, ..Profile::default() });
        assert!(Worker::start(&profile(true)).err().unwrap().to_string().contains("--no-sandbox"));

        let mut worker = Worker::start(&profile(false)).unwrap();
        let mut run = |script: &str, seconds| {
            let launch = Launch { command: ["/bin/sh", "-c", script].map(Into::into).into(), ..Launch::default() };
            let limits = Limits { time: Duration::from_secs(seconds), output: 100, memory: 0 };
            let invocation =
                Invocation { stdin: b"in".into(), limits, marker: Some(b"!".into()), ..Default::default() };
            worker.run(Some(&launch), &invocation).unwrap().unwrap()
        };
        assert_eq!(run("cat", 30).stdout, b"in");
        assert_eq!(run("seq -f %g! 200", 30).laps.len(), 200);
        assert_eq!(run("exec yes", 30).ending, Ending::OutputLimit);
        assert_eq!(run("exec sleep 30", 0).ending, Ending::TimedOut);
    }
}
