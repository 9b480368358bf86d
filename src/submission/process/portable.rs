//! Running a process with the standard library alone: time and output limits,
//! but no confinement, no memory limit and no hold on its children.
#![cfg_attr(target_os = "linux", expect(dead_code, reason = "on Linux only its test uses it"))]

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use super::{Ending, Invocation, KEPT_STDERR, Outcome, Policy};
use crate::error::{Result, refuse};

pub fn serve_if_worker() {}

pub fn catch_interrupts() -> Result<()> {
    Ok(())
}

/// Here a run goes on to its end.
pub fn set_cancelled(_: bool) {}

pub fn is_interrupted() -> bool {
    false
}

/// Nothing takes permissions away here, as nothing is confined.
pub fn grant_all_to_owner(_: &Path) -> io::Result<()> {
    Ok(())
}

pub struct Supervisor {
    environment: Vec<(OsString, OsString)>,
    scratch: PathBuf,
}

impl Supervisor {
    pub fn start(policy: &Policy, scratch: &Path) -> Result<Self> {
        if policy.confined {
            refuse!("programs can be confined only on Linux; pass --no-sandbox to run code that you trust");
        }
        Ok(Self { environment: policy.environment(scratch), scratch: scratch.into() })
    }

    pub fn execute(&mut self, invocation: &Invocation) -> Result<Result<Outcome, String>> {
        Ok(self.run(invocation).map_err(|error| error.to_string()))
    }

    fn run(&self, invocation: &Invocation) -> io::Result<Outcome> {
        // Files, unlike pipes, need no reader thread and never block.
        let (mut stdin, stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(&invocation.stdin)?;
        stdin.rewind()?;
        let started = Instant::now();
        let mut child = Command::new(&invocation.command[0])
            .args(&invocation.command[1..])
            .current_dir(invocation.folder.as_ref().map_or(self.scratch.as_path(), Path::new))
            .envs(self.environment.iter().cloned())
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?)
            .spawn()?;
        let ending = loop {
            let status = child.try_wait()?;
            if stdout.metadata()?.len() > invocation.limits.output as u64 {
                break Ending::OutputLimit;
            } else if let Some(status) = status {
                break Ending::Exited(status.code().unwrap_or(-1));
            } else if started.elapsed() > invocation.limits.time {
                break Ending::TimedOut;
            }
            std::thread::sleep(Duration::from_millis(1));
        };
        child.kill().and_then(|()| child.wait())?;
        let start_of = |mut file: std::fs::File, most: usize| {
            let mut bytes = Vec::new();
            file.rewind()?;
            file.take(most as u64).read_to_end(&mut bytes).map(|_| bytes)
        };
        Ok(Outcome {
            ending,
            stdout: start_of(stdout, invocation.limits.output)?,
            stderr: start_of(stderr, KEPT_STDERR)?,
            time: started.elapsed(),
            was_outlived: false,
        })
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::super::Limits;
    use super::*;

    #[test]
    fn it_refuses_to_confine_but_keeps_its_limits() {
        let scratch = tempfile::tempdir().unwrap();
        let policy = |confined| Policy { confined, variables: Vec::new() };
        let refusal = Supervisor::start(&policy(true), scratch.path()).err().unwrap();
        assert!(refusal.to_string().contains("--no-sandbox"));

        let mut supervisor = Supervisor::start(&policy(false), scratch.path()).unwrap();
        let mut run = |script: &str, seconds| {
            let limits = Limits { time: Duration::from_secs(seconds), output: 100, memory: 0 };
            let command = ["sh", "-c", script].map(OsString::from).into();
            supervisor.execute(&Invocation { command, folder: None, stdin: b"in".into(), limits }).unwrap().unwrap()
        };
        assert_eq!(run("cat", 30).stdout, b"in");
        assert_eq!(run("exec yes", 30).ending, Ending::OutputLimit);
        assert_eq!(run("exec sleep 30", 0).ending, Ending::TimedOut);
    }
}
