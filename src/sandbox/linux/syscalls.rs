//! A seccomp filter for the calling thread, which closes what Landlock and the namespaces leave open.

use std::collections::BTreeMap;
use std::error::Error;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule};

// Newer than the libc crate's lists, and the same on every architecture.
pub const FCHMODAT2: i64 = 452;
const SETXATTRAT: i64 = 463;
const REMOVEXATTRAT: i64 = 466;
const FILE_SETATTR: i64 = 469;
const F_SETOWN_EX: i32 = 15;
const FIOSETOWN: i32 = 0x8901;
const SIOCSPGRP: i32 = 0x8902;
/// No option of `prctl`. The kernel calls it invalid, and a submission's filter forbidden.
const ASK_IF_INSIDE: i32 = i32::from_be_bytes(*b"golf");

/// Whether this process was started by a submission.
pub fn is_inside() -> bool {
    // SAFETY: the option takes no pointer.
    unsafe { libc::prctl(ASK_IF_INSIDE, 0, 0, 0, 0) < 0 && *libc::__errno_location() == libc::EACCES }
}

/// Calls, each with the alternative conditions under which it matches; with none it always does.
#[derive(Default)]
struct Calls(BTreeMap<i64, Vec<SeccompRule>>);

impl Calls {
    fn always(&mut self, calls: &[i64]) {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
    }

    fn when(&mut self, call: i64, argument: u8, test: SeccompCmpOp, value: i32) {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u32 as u64);
        let rule = condition.and_then(|condition| SeccompRule::new(vec![condition])).expect("the rule is valid");
        self.0.entry(call).or_default().push(rule);
    }

    fn compile(mut self, action: SeccompAction) -> Result<BpfProgram, Box<dyn Error>> {
        if cfg!(target_arch = "x86_64") {
            // The x32 interface reaches the same calls under other numbers.
            const X32: i64 = 0x4000_0000;
            self.0.extend(self.0.clone().into_iter().map(|(call, conditions)| (call | X32, conditions)));
        }
        Ok(SeccompFilter::new(self.0, SeccompAction::Allow, action, std::env::consts::ARCH.try_into()?)?.try_into()?)
    }

    fn answer_with(self, errno: i32) -> Result<(), Box<dyn Error>> {
        Ok(seccompiler::apply_filter(&self.compile(SeccompAction::Errno(errno as u32))?)?)
    }

    /// Has each call wait for whoever holds the returned descriptor.
    fn forward(self) -> Result<Option<OwnedFd>, Box<dyn Error>> {
        // seccompiler has no such action, so another stands in for it.
        let mut program = Self(self.0.clone()).compile(SeccompAction::Trace(0))?;
        let returns = program.iter_mut().filter(|step| u32::from(step.code) == libc::BPF_RET | libc::BPF_K);
        returns.filter(|step| step.k == libc::SECCOMP_RET_TRACE).for_each(|step| step.k = libc::SECCOMP_RET_USER_NOTIF);
        let filter = libc::sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr().cast() };
        let (mode, flags) = (libc::SECCOMP_SET_MODE_FILTER, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER);
        // SAFETY: the program outlives the call, which returns a new descriptor.
        match unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &filter) } {
            listener @ 0.. => Ok(Some(unsafe { OwnedFd::from_raw_fd(listener as i32) })),
            // A container's manager may hold the one listener that a process can have.
            _ if io::Error::last_os_error().raw_os_error() == Some(libc::EBUSY) => {
                self.answer_with(libc::EACCES).map(|()| None)
            }
            _ => Err(io::Error::last_os_error().into()),
        }
    }
}

/// `is_private` says that the thread has namespaces of its own. If not, the result is for the broker.
pub fn restrict(landlock: i32, is_private: bool, bars_golfcheck: bool) -> Result<Option<OwnedFd>, Box<dyn Error>> {
    let (mut refused, mut ignored, mut absent, mut brokered) = <(Calls, Calls, Calls, Calls)>::default();

    if landlock >= 9 {
        refused.when(libc::SYS_socket, 0, Ne, libc::AF_UNIX);
    } else {
        // Older versions cannot keep a program from the sockets of local daemons.
        refused.always(&[libc::SYS_socket, libc::SYS_connect]);
        for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
            refused.when(libc::SYS_socketpair, 1, MaskedEq(0xf), kind);
        }
    }
    // io_uring would pass this filter by, and the flags of the other two are out of its sight.
    absent.always(&[libc::SYS_io_uring_setup, libc::SYS_clone3, libc::SYS_openat2]);

    // These would reach other processes, or leave something behind for a later case.
    refused.always(&[libc::SYS_ptrace, libc::SYS_process_vm_writev, libc::SYS_pidfd_getfd]);
    refused.always(&[libc::SYS_keyctl, libc::SYS_add_key, libc::SYS_request_key, libc::SYS_syslog]);
    refused.always(&[libc::SYS_shmget, libc::SYS_shmat, libc::SYS_shmctl, libc::SYS_mq_open, libc::SYS_mq_unlink]);
    refused.always(&[libc::SYS_msgget, libc::SYS_msgsnd, libc::SYS_msgrcv, libc::SYS_msgctl]);
    refused.always(&[libc::SYS_semget, libc::SYS_semop, libc::SYS_semtimedop, libc::SYS_semctl, libc::SYS_ioprio_set]);
    refused.when(libc::SYS_clone, 0, MaskedEq(libc::CLONE_PARENT as u64), libc::CLONE_PARENT);
    refused.when(libc::SYS_setpriority, 1, Ne, 0);
    let schedulers = [libc::SYS_sched_setscheduler, libc::SYS_sched_setparam, libc::SYS_sched_setattr];
    for call in [libc::SYS_prlimit64, libc::SYS_setpriority].into_iter().chain(schedulers) {
        refused.when(call, 0, Ne, 0);
    }
    // Runtimes pin their threads by number, and give up if that fails.
    ignored.when(libc::SYS_sched_setaffinity, 0, Ne, 0);
    if bars_golfcheck {
        refused.when(libc::SYS_prctl, 0, Eq, ASK_IF_INSIDE);
    }

    // Landlock lets an owner change any file's attributes. These calls do nothing, which keeps `cp -p` working.
    ignored.always(&[libc::SYS_fchown, libc::SYS_fchownat, SETXATTRAT, REMOVEXATTRAT, FILE_SETATTR]);
    ignored.always(&[libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr]);
    ignored.always(&[libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr]);
    #[cfg(target_arch = "x86_64")]
    ignored.always(&[libc::SYS_chown, libc::SYS_lchown]);

    // In a namespace, read-only mounts and separate process numbers do all of this.
    if !is_private {
        refused.when(libc::SYS_ioctl, 1, Eq, libc::FS_IOC_SETFLAGS as i32);
        brokered.always(&[libc::SYS_fchmod, libc::SYS_fchmodat, FCHMODAT2, libc::SYS_utimensat]);
        #[cfg(target_arch = "x86_64")]
        {
            ignored.always(&[libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat]);
            brokered.always(&[libc::SYS_chmod]);
        }
        if landlock < 3 {
            // What is left, `ftruncate`, needs a file that was opened for writing.
            refused.always(&[libc::SYS_truncate]);
            for mode in [libc::O_RDONLY, libc::O_ACCMODE] {
                let test = || MaskedEq((libc::O_WRONLY | libc::O_RDWR | libc::O_TRUNC) as u64);
                refused.when(libc::SYS_openat, 2, test(), mode | libc::O_TRUNC);
                #[cfg(target_arch = "x86_64")]
                refused.when(libc::SYS_open, 1, test(), mode | libc::O_TRUNC);
            }
        }
        if landlock < 6 {
            brokered.always(&[libc::SYS_kill, libc::SYS_tkill, libc::SYS_tgkill, libc::SYS_pidfd_open]);
            brokered.always(&[libc::SYS_rt_sigqueueinfo, libc::SYS_rt_tgsigqueueinfo]);
            for command in [libc::F_SETOWN, F_SETOWN_EX] {
                refused.when(libc::SYS_fcntl, 1, Eq, command);
            }
            for command in [FIOSETOWN, SIOCSPGRP] {
                refused.when(libc::SYS_ioctl, 1, Eq, command);
            }
        }
    }
    absent.answer_with(libc::ENOSYS)?;
    ignored.answer_with(0)?;
    // Of two filters that both give an error number, the later one wins.
    refused.answer_with(libc::EACCES)?;
    if is_private { Ok(None) } else { brokered.forward() }
}
