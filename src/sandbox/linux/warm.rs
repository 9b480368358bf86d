//! An interpreter that has started once, and forks for each case.
//!
//! Its hook talks on descriptor 3. It says `ready`, and forks on each byte that it is sent. The child takes its
//! streams from the folder in `GOLFCHECK_WARM`, and its number comes back as a line. On the next byte the
//! server reaps the child, and sends its wait status as a line.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::fs::{CWD, Mode};
use rustix::process::{self, Pid, Signal, WaitOptions};

use super::super::Hook;
use super::super::workspace::{HOOK_FOLDER, Workspace};
use super::spawner::Spawner;
use super::tree;

pub const STREAMS: &str = "streams";
const PATIENCE: Duration = Duration::from_secs(3);

/// Must come before confinement, whose rules name these files.
pub fn create_streams(workspace: &Workspace) -> io::Result<()> {
    let folder = workspace.writable.join(STREAMS);
    fs::create_dir(&folder)?;
    let create = |name| rustix::fs::mkfifoat(CWD, folder.join(name), Mode::from_raw_mode(0o600));
    Ok(create("stdout").and(create("stderr"))?)
}

pub struct Server {
    pub pid: Pid,
    control: BufReader<UnixStream>,
    streams: PathBuf,
    stdin: File,
    /// The server's own stdout and stderr, which are pipes just as a program's are.
    _outputs: PipeReader,
}

impl Server {
    pub fn start(mut command: Command, hook: &Hook, workspace: &Workspace, spawner: &Spawner) -> io::Result<Self> {
        workspace.fill(HOOK_FOLDER, std::slice::from_ref(&hook.file), &[])?;
        let (streams, shown) = (workspace.writable.join(STREAMS), workspace.root.join(STREAMS));
        let stdin = File::create(streams.join("stdin"))?;
        let ((control, theirs), (outputs, output)) = (UnixStream::pair()?, io::pipe()?);
        control.set_read_timeout(Some(PATIENCE))?;
        command.envs(hook.variables.iter().map(|(name, value)| (name, workspace.expand(value.as_ref()))));
        command.env("GOLFCHECK_WARM", &shown);
        command.process_group(0).stdin(File::open(shown.join("stdin"))?).stdout(output.try_clone()?).stderr(output);
        // SAFETY: `dup2` may be called after a fork. The worker holds descriptor 3, so `theirs` is another.
        unsafe {
            command.pre_exec(move || match libc::dup2(theirs.as_raw_fd(), 3) {
                3 => Ok(()),
                _ => Err(io::Error::last_os_error()),
            })
        };
        let pid = spawner.spawn(command)?;
        let mut server = Self { pid, control: BufReader::new(control), streams, stdin, _outputs: outputs };
        if server.read_line()? == "ready" { Ok(server) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn read_line(&mut self) -> io::Result<String> {
        let mut line = String::new();
        (&mut self.control).take(32).read_line(&mut line)?;
        Ok(line.trim_end().into())
    }

    fn ask(&mut self) -> io::Result<i32> {
        self.control.get_mut().write_all(b"\n")?;
        self.read_line()?.parse().map_err(io::Error::other)
    }

    /// The child, with its stdout and stderr.
    pub fn fork(&mut self, stdin: &[u8]) -> io::Result<(Pid, [PipeReader; 2])> {
        self.stdin.write_all_at(stdin, 0)?;
        self.stdin.set_len(stdin.len() as u64)?;
        let open = |name| File::options().read(true).custom_flags(libc::O_NONBLOCK).open(self.streams.join(name));
        let outputs = [open("stdout")?, open("stderr")?].map(|file| OwnedFd::from(file).into());
        // The worker will kill this process, so it must not take the number on trust.
        let child = Pid::from_raw(self.ask()?.max(0)).filter(|&child| tree::parent_of(child) == Some(self.pid));
        Ok((child.ok_or(io::ErrorKind::InvalidData)?, outputs))
    }

    pub fn reap(&mut self) -> io::Result<ExitStatus> {
        self.ask().map(ExitStatus::from_raw)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = process::kill_process(self.pid, Signal::KILL);
        let _ = process::waitpid(Some(self.pid), WaitOptions::empty());
        tree::end_leftovers(None);
    }
}
