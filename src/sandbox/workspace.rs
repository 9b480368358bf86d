//! The folders that a worker gives its programs.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;
use std::{env, fs, io};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::system::grant_all_to_owner;
use super::{File, Invocation, Launch, Profile};
use crate::error::{At, Result};

// Placeholders for the folders. No real argument can hold a NUL.
pub const PROGRAM_FOLDER: &str = "\0program\0";
pub const SCRATCH_FOLDER: &str = "\0scratch\0";
pub const HOOK_FOLDER: &str = "\0hook\0";

const PREFIX: &str = "golfcheck-";
/// A file that stays locked for as long as its folder is in use.
const LOCK: &str = "in-use.lock";
/// The most that a build may leave.
const MOST_KEPT_BYTES: u64 = 256 << 20;

/// A temporary folder, which a later golfcheck removes if this one is killed.
pub struct Lease {
    _lock: fs::File,
    folder: TempDir,
}

impl Lease {
    pub fn new() -> Result<Self> {
        let parent = env::temp_dir();
        let create = || {
            let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent.canonicalize()?)?;
            // It gets its name only once it is locked, so that no sweep can come between.
            let lock = tempfile::NamedTempFile::new_in(&folder)?;
            lock.as_file().lock()?;
            io::Result::Ok(Self { _lock: lock.persist(folder.path().join(LOCK))?, folder })
        };
        create().at(&parent)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let _ = empty(self.path(), &[]);
    }
}

/// Removes the folders that killed runs left.
pub fn sweep() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten() {
            let (folder, lock) = (entry.path(), entry.path().join(LOCK));
            if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
                && entry.metadata().is_ok_and(|found| found.is_dir() && super::system::is_own(&found))
                && fs::File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok())
            {
                let _ = empty(&folder, &[]).and_then(|()| fs::remove_dir(&folder));
            }
        }
    });
}

pub struct Workspace {
    /// As programs see it.
    pub root: PathBuf,
    /// The same folder, by a path through which the worker can write.
    pub writable: PathBuf,
    /// The folders that programs may write to, each with the entries that stay in it.
    pub scratches: Vec<(PathBuf, Vec<OsString>)>,
}

impl Workspace {
    pub fn create(root: &Path) -> io::Result<Self> {
        for folder in [PROGRAM_FOLDER, SCRATCH_FOLDER, HOOK_FOLDER] {
            fs::create_dir(root.join(folder.trim_matches('\0')))?;
        }
        Ok(Self { root: root.into(), writable: root.into(), scratches: vec![(root.join("scratch"), Vec::new())] })
    }

    pub fn scratch(&self) -> &Path {
        &self.scratches[0].0
    }

    pub fn expand(&self, word: &OsStr) -> OsString {
        let Some(word) = word.to_str().filter(|word| word.contains('\0')) else { return word.into() };
        let part =
            |(index, part): (usize, &str)| if index % 2 == 1 { self.root.join(part).into() } else { part.into() };
        word.split('\0').enumerate().map(part).collect::<Vec<OsString>>().join(OsStr::new(""))
    }

    /// Makes `folder`, one of the placeholders, hold just these files.
    pub fn fill(&self, folder: &str, files: &[File], neighbours: &[OsString]) -> io::Result<()> {
        let folder = self.writable.join(folder.trim_matches('\0'));
        empty(&folder, &[])?;
        write_files(&folder, files, neighbours)
    }

    pub fn command(&self, launch: &Launch, profile: &Profile) -> Command {
        let mut command = Command::new(self.expand(&launch.command[0]));
        command.args(launch.command[1..].iter().map(|word| self.expand(word)));
        command.current_dir(launch.folder.as_ref().map_or(self.scratch(), Path::new));
        command.env_clear().envs(profile.env.iter().map(|(name, value)| (name, self.expand(value))));
        command
    }

    /// An argument that names one of the invocation's own files gets its full path.
    pub fn arguments(&self, invocation: &Invocation) -> Vec<OsString> {
        let is_a_file = |word: &OsString| invocation.files.iter().any(|file| file.name == *word);
        invocation
            .arguments
            .iter()
            .map(|word| if is_a_file(word) { self.scratch().join(word).into() } else { word.clone() })
            .collect()
    }

    pub fn with_plain_paths(&self, said: &[u8]) -> String {
        String::from_utf8_lossy(said).replace(&*self.root.join("program").join("").to_string_lossy(), "")
    }

    /// The plain files in the scratch folder, as a link could point anywhere. Hidden ones are a tool's own.
    pub fn left_files(&self) -> io::Result<Vec<File>> {
        let (mut files, mut total) = (Vec::new(), 0);
        let entries = WalkDir::new(self.scratch()).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let entry = entry?;
            if entry.file_type().is_file() {
                total += entry.metadata()?.len();
                if total > MOST_KEPT_BYTES {
                    return Err(io::Error::other("the build is over the limit of 256 MiB"));
                }
                let name = entry.path().strip_prefix(self.scratch()).map_err(io::Error::other)?;
                files.push(File::new(name, fs::read(entry.path())?));
            }
        }
        Ok(files)
    }

    pub fn clean(&self) -> io::Result<()> {
        self.scratches.iter().try_for_each(|(folder, kept)| empty(folder, kept))
    }
}

pub fn write_files(folder: &Path, files: &[File], neighbours: &[OsString]) -> io::Result<()> {
    for file in files {
        let path = folder.join(&file.name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(&path, &file.bytes).and_then(|()| grant_all_to_owner(&path))?;
    }
    for neighbour in neighbours.iter().map(Path::new) {
        let link = folder.join(neighbour.file_name().unwrap_or_default());
        if !link.exists() {
            super::system::link(neighbour, &link)?;
        }
    }
    Ok(())
}

fn empty(folder: &Path, kept: &[OsString]) -> io::Result<()> {
    // A program can make a folder that even its owner may not list.
    grant_all_to_owner(folder)?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if kept.contains(&entry.file_name()) {
            continue;
        } else if !entry.file_type()?.is_dir() {
            fs::remove_file(path)?;
        } else if fs::remove_dir_all(&path).is_err() {
            empty(&path, &[])?;
            fs::remove_dir(path)?;
        }
    }
    Ok(())
}
