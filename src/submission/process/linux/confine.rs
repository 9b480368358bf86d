//! What a worker gives up, for itself and for every program it starts.

use std::collections::BTreeMap;
use std::error::Error;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

/// The first version that can stop a file from being truncated (Linux 6.2).
const REQUIRED: ABI = ABI::V3;
/// Adds TCP, device ioctls and signals, on kernels that have them.
const WANTED: ABI = ABI::V6;
const LARGEST_FILE: u64 = 1 << 30;

/// Confines writing to the current folder.
pub fn confine() -> Result<(), Box<dyn Error>> {
    let largest = getrlimit(Resource::Fsize).current.unwrap_or(u64::MAX).min(LARGEST_FILE);
    setrlimit(Resource::Fsize, Rlimit { current: Some(largest), maximum: Some(largest) })?;
    // With no_new_privs, even root does not get these back from an exec.
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    rustix::thread::set_no_new_privs(true)?;
    restrict_files()?;
    restrict_system_calls()
}

fn restrict_files() -> Result<(), Box<dyn Error>> {
    let writing = AccessFs::from_write(WANTED);
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_write(REQUIRED))
        .map_err(|_| "it needs Landlock, enabled, on Linux 6.2 or later")?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(writing)?
        .handle_access(AccessNet::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules([".", "/dev/null"], writing))?
        .restrict_self()?;
    Ok(())
}

/// Closes what Landlock leaves open.
fn restrict_system_calls() -> Result<(), Box<dyn Error>> {
    // Newer than the libc crate's lists, and the same on every architecture.
    const FCHMODAT2: i64 = 452;
    const SETXATTRAT: i64 = 463;
    const REMOVEXATTRAT: i64 = 466;
    const FILE_SETATTR: i64 = 469;

    let always = |calls: &[i64]| calls.iter().map(|&call| (call, Vec::new())).collect::<BTreeMap<_, _>>();
    let when = |argument, test, value| {
        SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?])
    };

    // Landlock's TCP rules miss UDP, MPTCP and the sockets of local daemons; io_uring would pass this filter by.
    let mut refused = always(&[libc::SYS_socket, libc::SYS_connect, libc::SYS_io_uring_setup]);
    // Lowering the worker's limits would change how later cases run.
    refused.insert(libc::SYS_prlimit64, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    refused.insert(libc::SYS_ioctl, vec![when(1, SeccompCmpOp::Eq, libc::FS_IOC_SETFLAGS as _)?]);
    // Times set by path: `touch` takes their success for having made the file.
    let has_path = SeccompCondition::new(1, SeccompCmpArgLen::Qword, SeccompCmpOp::Ne, 0)?;
    refused.insert(libc::SYS_utimensat, vec![SeccompRule::new(vec![has_path])?]);

    // Landlock lets an owner change any file's mode and times, the cached build's too. A filter
    // cannot see paths, so these calls do nothing and succeed, which keeps `cp -p` and linkers working.
    let mut ignored = always(&[
        libc::SYS_fchmod,
        libc::SYS_fchmodat,
        FCHMODAT2,
        libc::SYS_fchown,
        libc::SYS_fchownat,
        libc::SYS_utimensat,
        libc::SYS_setxattr,
        libc::SYS_lsetxattr,
        libc::SYS_fsetxattr,
        SETXATTRAT,
        libc::SYS_removexattr,
        libc::SYS_lremovexattr,
        libc::SYS_fremovexattr,
        REMOVEXATTRAT,
        FILE_SETATTR,
    ]);
    #[cfg(target_arch = "x86_64")]
    ignored.extend(always(&[
        libc::SYS_chmod,
        libc::SYS_chown,
        libc::SYS_lchown,
        libc::SYS_utime,
        libc::SYS_utimes,
        libc::SYS_futimesat,
    ]));
    filter(ignored, 0)?;
    // Of two filters that both give an error number, the later one wins.
    filter(refused, libc::EACCES)
}

fn filter(mut rules: BTreeMap<i64, Vec<SeccompRule>>, errno: i32) -> Result<(), Box<dyn Error>> {
    if cfg!(target_arch = "x86_64") {
        // The x32 interface reaches the same calls under other numbers.
        const X32: i64 = 0x4000_0000;
        rules.extend(rules.clone().into_iter().map(|(call, conditions)| (call | X32, conditions)));
    }
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        SeccompAction::Errno(errno as u32),
        std::env::consts::ARCH.try_into()?,
    )?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
