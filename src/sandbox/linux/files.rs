//! Landlock: the files that the calling thread, and every program that it starts, may use.

use std::error::Error;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    path_beneath_rules,
};

use super::super::Profile;
use super::super::workspace::Workspace;

/// The newest version of Landlock whose rights are used.
pub const NEWEST: i32 = 9;
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];
/// What may be read of a `/proc` that shows other processes too.
const MACHINE_FACTS: [&str; 5] = ["/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/uptime", "/proc/sys/vm"];

/// The kernel's version of Landlock, or less than 1 if it has none.
pub fn version() -> i32 {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0, 0, ASK_VERSION) as i32 }
}

pub fn restrict(
    profile: &Profile,
    workspace: &Workspace,
    version: i32,
    is_private: bool,
) -> Result<(), Box<dyn Error>> {
    let abi = ABI::from(version);
    let (all, reading) = (AccessFs::from_all(abi), AccessFs::from_read(abi));
    let mut ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement).handle_access(all)?;
    if version >= 4 {
        ruleset = ruleset.handle_access(AccessNet::from_all(abi))?;
    }
    if version >= 6 {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    let processes: &[&str] = if is_private { &["/proc"] } else { &MACHINE_FACTS };
    let own = ["program", "hook", super::warm::STREAMS].map(|name| workspace.root.join(name));
    let readable = profile.read.iter().map(Path::new).chain(processes.iter().map(Path::new));
    let outputs = ["stdout", "stderr"].map(|name| own[2].join(name));
    let scratches = workspace.scratches.iter().map(|(folder, _)| folder.as_path());
    let writable = scratches.chain(DEVICES.map(Path::new)).chain(outputs.iter().map(Path::new));
    ruleset
        .create()?
        .set_compatibility(CompatLevel::BestEffort)
        .add_rules(path_beneath_rules(readable.chain(own.iter().map(Path::new)), reading))?
        .add_rules(path_beneath_rules(&profile.list, AccessFs::ReadDir))?
        // The user's readable folders may lie in /tmp, with a daemon's socket in them.
        .add_rules(path_beneath_rules(writable, all & !AccessFs::ResolveUnix))?
        .add_rules(path_beneath_rules([workspace.scratch()], all))?
        .restrict_self()?;
    Ok(())
}
