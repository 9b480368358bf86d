//! The worker process: sets up its sandbox, then runs what golfcheck sends until its pipe closes.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Instant;

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{self, DumpableBehavior, Pid};
use serde::{Deserialize, Serialize};

use super::super::process::Handicaps;
use super::super::workspace::{self, PROGRAM_FOLDER, Workspace};
use super::super::{Ending, Invocation, Launch, Outcome, Profile};
use super::spawner::Spawner;
use super::warm::{self, Server};
use super::watch::Watch;
use super::{limits, namespaces, tree, wire};

pub const ROLE: &str = "__worker";
/// With less room than this for its scratch folder, a failure may be the machine's.
const LEAST_ROOM: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub profile: Arc<Profile>,
    /// A folder for the workspace, or `None` to make one in namespaces of its own.
    pub folder: Option<OsString>,
    pub landlock: i32,
}

/// Does not return in a worker.
pub fn serve_if_worker() {
    if std::env::args_os().nth(1).is_some_and(|role| role == ROLE) {
        std::process::exit(serve().is_err().into());
    }
}

fn serve() -> io::Result<()> {
    // SAFETY: nothing in this process owns a descriptor past stderr yet. Any that golfcheck
    // inherited would let a program reach outside its folder.
    let closed_all = unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) } == 0;
    let setup: &Setup = Box::leak(Box::new(wire::receive(&mut io::stdin())?));
    let runner = match closed_all || !setup.profile.is_confined {
        true => Runner::new(setup),
        false => Err("close_range is not available".into()),
    };
    let requests = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut replies = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    wire::send(&mut replies, &runner.as_ref().map(drop))?;
    let mut runner = runner.map_err(io::Error::other)?;

    let mut reader = BufReader::new(&requests);
    while let Ok((launch, invocation)) = wire::receive(&mut reader) {
        let outcome = runner.run(launch, &invocation, requests.as_fd());
        wire::send(&mut replies, &outcome.map_err(|error| error.to_string()))?;
    }
    Ok(())
}

struct Runner {
    profile: &'static Profile,
    workspace: &'static Workspace,
    spawner: Spawner,
    handicaps: Handicaps,
    launch: Launch,
    server: Option<Server>,
}

impl Runner {
    fn new(setup: &'static Setup) -> Result<Self, String> {
        let small_stack = !limits::reset(setup.profile.is_confined);
        let prepare = || {
            let workspace = match &setup.folder {
                Some(folder) => Workspace::create(folder.as_ref())?,
                None => namespaces::enter(&setup.profile)?,
            };
            warm::create_streams(&workspace)?;
            // Without a terminal, programs cannot type into it, and Ctrl-C reaches only golfcheck.
            process::setsid()?;
            tree::take_charge()?;
            // Programs share a domain with one thread, so this is what keeps them out of the worker's memory and pipes.
            process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
            io::Result::Ok(workspace)
        };
        let workspace = Box::leak(Box::new(prepare().map_err(|cause| cause.to_string())?));
        let no_private_tmp = setup.profile.is_confined && setup.folder.is_some();
        Ok(Self {
            profile: &setup.profile,
            workspace,
            spawner: Spawner::start(setup, workspace)?,
            handicaps: Handicaps { no_private_tmp, small_stack, full_disk: false },
            launch: Launch::default(),
            server: None,
        })
    }

    fn load(&mut self, mut launch: Launch) -> io::Result<()> {
        let is_shared = launch.hook.as_ref().is_some_and(|hook| hook.serves_any_source);
        if !is_shared || (&launch.command, &launch.hook) != (&self.launch.command, &self.launch.hook) {
            self.server = None;
        }
        self.workspace.fill(PROGRAM_FOLDER, &std::mem::take(&mut launch.files), &launch.neighbours)?;
        self.launch = launch;
        Ok(())
    }

    fn run(&mut self, launch: Option<Launch>, invocation: &Invocation, control: BorrowedFd) -> io::Result<Outcome> {
        launch.map_or(Ok(()), |launch| self.load(launch))?;
        let wants_warm = invocation.may_start_warm && invocation.arguments.is_empty() && invocation.files.is_empty();
        let mut outcome = match wants_warm.then(|| self.run_warm(invocation, control)).flatten() {
            Some(Ok(outcome)) => outcome,
            Some(Err(error)) if error.kind() == io::ErrorKind::Interrupted => return Err(error),
            Some(Err(_)) => {
                (self.server, self.launch.hook) = (None, None);
                self.workspace.clean()?;
                self.run_cold(invocation, control)?
            }
            None => self.run_cold(invocation, control)?,
        };
        if invocation.keeps_files && outcome.ending == Ending::SUCCESS {
            outcome.files = self.workspace.left_files()?;
        }
        self.workspace.clean()?;
        let room = || rustix::fs::statvfs(self.workspace.scratch()).map(|disk| disk.f_bavail * disk.f_frsize);
        outcome.handicaps =
            Handicaps { full_disk: outcome.ending.is_crash() && room()? < LEAST_ROOM, ..self.handicaps };
        Ok(outcome)
    }

    /// `None` if the program has no hook.
    fn run_warm(&mut self, invocation: &Invocation, control: BorrowedFd) -> Option<io::Result<Outcome>> {
        let hook = self.launch.hook.as_ref()?;
        let command = || self.workspace.command(&self.launch, self.profile);
        let server =
            self.server.take().map_or_else(|| Server::start(command(), hook, self.workspace, &self.spawner), Ok);
        Some(server.and_then(|mut server| {
            let started = Instant::now();
            let (pid, outputs) = server.fork(&invocation.stdin)?;
            let watch = Watch::new(invocation, outputs, started, control, Some(server.pid));
            let outcome = watch.follow(pid, self.workspace, || Ok((server.reap()?, 0)))?;
            self.server = Some(server);
            Ok(Outcome { was_warm: true, ..outcome })
        }))
    }

    fn run_cold(&self, invocation: &Invocation, control: BorrowedFd) -> io::Result<Outcome> {
        workspace::write_files(self.workspace.scratch(), &invocation.files, &self.launch.neighbours)?;
        // A file in memory takes an input of any size, whether or not it is read.
        let stdin = File::from(memfd_create("input", MemfdFlags::CLOEXEC)?);
        stdin.write_all_at(&invocation.stdin, 0)?;
        let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
        let mut command = self.workspace.command(&self.launch, self.profile);
        command
            .args(self.workspace.arguments(invocation))
            .process_group(0)
            .stdin(stdin)
            .stdout(stdout_end)
            .stderr(stderr_end);
        let started = Instant::now();
        let pid = self.spawner.spawn(command)?;
        let watch =
            Watch::new(invocation, [stdout, stderr], started, control, self.server.as_ref().map(|server| server.pid));
        watch.follow(pid, self.workspace, || reap(pid))
    }
}

/// A child's status and its peak resident bytes.
fn reap(pid: Pid) -> io::Result<(ExitStatus, u64)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, and both pointers outlive the call.
    let (reaped, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage), usage)
    };
    if reaped < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok((ExitStatus::from_raw(status), usage.ru_maxrss as u64 * 1024))
}
