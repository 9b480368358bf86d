//! Where there are no namespaces, decides the calls that a filter cannot: it sees no paths and no family tree.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, Mode, OFlags, Timespec, Timestamps, UTIME_NOW};

use super::syscalls::FCHMODAT2;
use super::tree;

/// Serves for as long as the worker lives.
pub fn serve(listener: &OwnedFd, scratch: &Path) {
    loop {
        // SAFETY: both structures are plain integers, and each outlives the call that it is lent to.
        unsafe {
            let mut call: libc::seccomp_notif = std::mem::zeroed();
            if libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) < 0 {
                continue;
            }
            let (error, flags) = match decide(&call, scratch) {
                Ok(Decision::Done) => (0, 0),
                Ok(Decision::LetThrough) => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
                Err(error) => (-error.raw_os_error().unwrap_or(libc::EACCES), 0),
            };
            let mut reply = libc::seccomp_notif_resp { id: call.id, val: 0, error, flags };
            libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &mut reply);
        }
    }
}

enum Decision {
    Done,
    LetThrough,
}

fn decide(call: &libc::seccomp_notif, scratch: &Path) -> io::Result<Decision> {
    let caller = PathBuf::from(format!("/proc/{}", call.pid));
    let [first, second, third, ..] = call.data.args;
    let opened = |descriptor: i32| match descriptor {
        libc::AT_FDCWD => caller.join("cwd"),
        _ => caller.join(format!("fd/{descriptor}")),
    };
    // The change is a mode, or the address of two times.
    let (path, change) = match i64::from(call.data.nr) {
        libc::SYS_fchmod => (opened(first as i32), second),
        libc::SYS_fchmodat | FCHMODAT2 => (opened(first as i32).join(read_path(&caller, second)?), third),
        libc::SYS_utimensat if second == 0 => (opened(first as i32), third),
        libc::SYS_utimensat => (opened(first as i32).join(read_path(&caller, second)?), third),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_chmod => (opened(libc::AT_FDCWD).join(read_path(&caller, first)?), second),
        // The rest send a signal to the process or group that they name first.
        libc::SYS_kill if first as i32 == 0 => return Ok(Decision::LetThrough),
        libc::SYS_kill
        | libc::SYS_tkill
        | libc::SYS_tgkill
        | libc::SYS_pidfd_open
        | libc::SYS_rt_sigqueueinfo
        | libc::SYS_rt_tgsigqueueinfo => {
            return match tree::is_descendant((first as i32).saturating_abs()) {
                Some(true) => Ok(Decision::LetThrough),
                Some(false) => Err(io::Error::from_raw_os_error(libc::EPERM)),
                None => Err(io::Error::from_raw_os_error(libc::ESRCH)),
            };
        }
        _ => return Err(io::ErrorKind::PermissionDenied.into()),
    };
    // The change is made here, on the very file that was checked, as the caller could swap the path.
    let file = rustix::fs::open(&path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let held = format!("/proc/self/fd/{}", file.as_raw_fd());
    if !fs::read_link(&held)?.starts_with(scratch) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    match i64::from(call.data.nr) {
        libc::SYS_utimensat => rustix::fs::utimensat(CWD, held, &read_times(&caller, change)?, AtFlags::empty())?,
        _ => fs::set_permissions(held, Permissions::from_mode(change as u32 & 0o777))?,
    }
    Ok(Decision::Done)
}

/// No address means now.
fn read_times(caller: &Path, address: u64) -> io::Result<Timestamps> {
    let mut words = [[0, UTIME_NOW]; 2].map(|time| time.map(i64::to_ne_bytes));
    if address != 0 {
        File::open(caller.join("mem"))?.read_exact_at(words.as_flattened_mut().as_flattened_mut(), address)?;
    }
    let time = |[tv_sec, tv_nsec]: [i64; 2]| Timespec { tv_sec, tv_nsec };
    let [last_access, last_modification] = words.map(|words| time(words.map(i64::from_ne_bytes)));
    Ok(Timestamps { last_access, last_modification })
}

fn read_path(caller: &Path, address: u64) -> io::Result<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    File::open(caller.join("mem"))?.read_at(&mut bytes, address)?;
    let path = Path::new(OsStr::from_bytes(bytes.split(|&byte| byte == 0).next().unwrap_or_default()));
    Ok(path.strip_prefix("/proc/self").map_or_else(|_| path.into(), |own| caller.join(own)))
}
