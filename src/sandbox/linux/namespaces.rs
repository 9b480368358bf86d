//! A private view of the machine: its own `/tmp`, `/dev/shm` and processes, with every other file read-only.

use std::collections::BTreeSet;
use std::ffi::{CStr, OsString};
use std::os::fd::{AsRawFd, IntoRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::fs::{Mode, OFlags};
use rustix::mount::{MountFlags, mount, mount_bind, mount_bind_recursive};
use rustix::process::{self, Pid, Resource, Signal, WaitOptions};

use super::super::Profile;
use super::super::workspace::Workspace;
use super::limits::{self, MOST_PROCESSES};

const ROOT: &str = "/tmp/.golfcheck";
const PRIVATE: [&str; 2] = ["/tmp", "/dev/shm"];
const CAPPED: &CStr = c"size=512m,nr_inodes=65536,mode=700";

/// Returns in a child, which is the first process of its namespace. The caller must have only one thread.
pub fn enter(profile: &Profile) -> io::Result<Workspace> {
    let (user, group) = (process::geteuid().as_raw(), process::getegid().as_raw());
    // SAFETY: none of these flags touches the descriptor table.
    checked(unsafe { libc::unshare(libc::CLONE_NEWUSER | libc::CLONE_NEWNS | libc::CLONE_NEWPID) }.into())?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    // SAFETY: with one thread, the child may do anything.
    if let Some(child) = Pid::from_raw(checked(unsafe { libc::fork() }.into())? as i32) {
        // So that golfcheck sees the pipes close when the child goes.
        let _ = [0, 1].map(|descriptor| unsafe { libc::close(descriptor) });
        let _ = process::waitpid(Some(child), WaitOptions::empty());
        std::process::exit(0);
    }
    process::set_parent_process_death_signal(Some(Signal::KILL))?;

    make_read_only(Path::new("/"), libc::AT_RECURSIVE)?;
    mount("proc", "/proc", "proc", MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC, None)?;
    cap_processes();
    make_read_only(Path::new("/proc"), 0)?;

    let private = PRIVATE.iter().map(Path::new).filter(|folder| folder.is_dir() && !folder.is_symlink());
    let mut scratches = private.map(|folder| replace(folder, profile)).collect::<io::Result<Vec<_>>>()?;
    let root = Path::new(ROOT);
    let (_, kept) = scratches.first_mut().filter(|(tmp, _)| root.starts_with(tmp)).ok_or(io::ErrorKind::NotFound)?;
    kept.extend(root.file_name().map(OsString::from));
    fs::create_dir(root)?;
    mount_memory(root)?;
    let mut workspace = Workspace::create(root)?;
    // The worker keeps a way in beneath the read-only view.
    workspace.writable = format!("/proc/self/fd/{}", hold(root)?.into_raw_fd()).into();
    mount_bind(root, root)?;
    make_read_only(root, 0)?;
    mount_memory(workspace.scratch())?;
    workspace.scratches.extend(scratches);
    Ok(workspace)
}

fn checked(result: i64) -> io::Result<i64> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

fn hold(path: &Path) -> io::Result<OwnedFd> {
    Ok(rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?)
}

fn mount_memory(folder: &Path) -> io::Result<()> {
    Ok(mount("tmpfs", folder, "tmpfs", MountFlags::NOSUID | MountFlags::NODEV, CAPPED)?)
}

fn make_read_only(path: &Path, flags: i32) -> io::Result<()> {
    // The fields of `mount_attr`: what to set, what to clear, the propagation, and a user namespace.
    let attributes: [u64; 4] = [libc::MOUNT_ATTR_RDONLY, 0, libc::MS_PRIVATE as _, 0];
    let (mount, flags) = (hold(path)?, flags | libc::AT_EMPTY_PATH);
    // SAFETY: both pointers outlive the call, and the size is that of the attributes.
    let result = unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            mount.as_raw_fd(),
            c"".as_ptr(),
            flags,
            &attributes,
            size_of_val(&attributes),
        )
    };
    checked(result).map(drop)
}

fn cap_processes() {
    // From Linux 5.14 this counts the processes of this namespace alone, but it never holds for root.
    // Before Linux 6.14, `pid_max` is the whole machine's and must be left alone.
    let release = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
    let version: Vec<u32> = release.split(['.', '-']).take(2).map_while(|part| part.parse().ok()).collect();
    if version[..] >= [5, 14][..] {
        limits::cap(Resource::Nproc, MOST_PROCESSES);
    }
    if version[..] >= [6, 14][..] {
        let _ = fs::write("/proc/sys/kernel/pid_max", MOST_PROCESSES.to_string());
    }
}

/// Covers a shared folder with an empty one, into which only its readable files are carried.
fn replace(folder: &Path, profile: &Profile) -> io::Result<(PathBuf, Vec<OsString>)> {
    let mut wanted: BTreeSet<PathBuf> =
        profile.read.iter().map(PathBuf::from).filter(|path| path.starts_with(folder)).collect();
    if wanted.remove(folder) {
        wanted.extend(folder.read_dir()?.flatten().map(|entry| entry.path()).filter(|path| !path.is_symlink()));
    }
    let outermost = wanted.iter().filter(|path| !path.ancestors().skip(1).any(|above| wanted.contains(above)));
    let held: Vec<_> = outermost.filter_map(|path| Some((path, hold(path).ok()?))).collect();
    mount_memory(folder)?;

    // Each entry that stays is a mount, so that no program can move it or write below it.
    let (mut kept, mut frames) = (Vec::<OsString>::new(), Vec::new());
    for (path, original) in held {
        let Some(name) = path.iter().nth(folder.iter().count()) else { continue };
        let top = folder.join(name);
        if kept.last().is_none_or(|last| last != name) {
            kept.push(name.into());
            if top != *path {
                fs::create_dir(&top).and_then(|()| mount_memory(&top))?;
                frames.push(top);
            }
        }
        let original = PathBuf::from(format!("/proc/self/fd/{}", original.as_raw_fd()));
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        if original.is_dir() { fs::create_dir(path) } else { fs::write(path, "") }?;
        mount_bind_recursive(&original, path)?;
    }
    frames.iter().try_for_each(|frame| make_read_only(frame, 0))?;
    Ok((folder.into(), kept))
}
