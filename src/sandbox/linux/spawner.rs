//! The worker's confined thread, which does nothing but start programs.

use std::error::Error;
use std::os::fd::OwnedFd;
use std::process::Command;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{io, thread};

use rustix::process::Pid;
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::super::workspace::Workspace;
use super::worker::Setup;
use super::{broker, files, syscalls};

pub struct Spawner {
    commands: Sender<Command>,
    started: Receiver<io::Result<Pid>>,
}

impl Spawner {
    pub fn start(setup: &'static Setup, workspace: &'static Workspace) -> Result<Self, String> {
        let ((commands, wanted), (tell, started), (ready, readiness)) = (channel::<Command>(), channel(), channel());
        let serve = move || {
            let confinement = if setup.profile.is_confined { confine(setup, workspace) } else { Ok(None) };
            let is_ready = confinement.is_ok();
            let _ = ready.send(confinement.map_err(|cause| cause.to_string()));
            for mut command in wanted.iter().take_while(|_| is_ready) {
                let child = command.spawn().map(|child| Pid::from_child(&child));
                // The pipes end only once this process's copies of their write ends are closed.
                drop(command);
                let _ = tell.send(child);
            }
        };
        thread::Builder::new().spawn(serve).map_err(|cause| cause.to_string())?;
        if let Some(listener) = readiness.recv().map_err(|cause| cause.to_string())?? {
            let serve = move || broker::serve(&listener, workspace.scratch());
            thread::Builder::new().spawn(serve).map_err(|cause| cause.to_string())?;
        }
        Ok(Self { commands, started })
    }

    pub fn spawn(&self, command: Command) -> io::Result<Pid> {
        self.commands.send(command).map_err(io::Error::other)?;
        self.started.recv().map_err(io::Error::other)?
    }
}

/// Each of these steps binds the calling thread alone, and what it starts.
fn confine(setup: &Setup, workspace: &Workspace) -> Result<Option<OwnedFd>, Box<dyn Error>> {
    if setup.landlock < 1 {
        return Err("it needs Linux 5.13 or later, with Landlock enabled".into());
    }
    // With no_new_privs, even root does not get these back from an exec.
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    rustix::thread::set_no_new_privs(true)?;
    let is_private = setup.folder.is_none();
    files::restrict(&setup.profile, workspace, setup.landlock, is_private)?;
    syscalls::restrict(setup.landlock, is_private, setup.profile.bars_golfcheck)
}
