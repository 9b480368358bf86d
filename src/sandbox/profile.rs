//! What a program may read, and the environment that it gets. It may write only to its scratch folders.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::ops::Bound::{Included, Unbounded};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// What every program may read. A toolchain that lives elsewhere is found from its interpreter.
const SYSTEM: [&str; 17] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/libx32",
    "/etc",
    "/nix/store",
    "/gnu/store",
    "/snap",
    "/run/current-system",
    "/var/lib/ghc",
    "/var/lib/gems",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
];

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub is_confined: bool,
    /// Files, and folders with all that they hold.
    pub read: Vec<OsString>,
    /// Folders whose names may be listed, because they are readable in part.
    pub list: Vec<OsString>,
    /// Whether a copy of golfcheck that the program finds must refuse to work.
    pub bars_golfcheck: bool,
    /// The whole environment. Its values may hold the placeholders of a workspace's folders.
    pub env: Vec<(OsString, OsString)>,
}

impl Profile {
    pub fn can_read(&self, path: &Path) -> bool {
        !self.is_confined || path.canonicalize().is_ok_and(|path| self.read.iter().any(|root| path.starts_with(root)))
    }
}

pub fn is_system_path(path: &Path) -> bool {
    SYSTEM.iter().any(|root| path.starts_with(root))
}

/// What may be read, as it is being put together.
#[derive(Clone, Debug, Default)]
pub struct Access {
    read: BTreeSet<PathBuf>,
    list: BTreeSet<PathBuf>,
    /// Paths that lead through links, each with its real path.
    aliases: BTreeSet<(PathBuf, PathBuf)>,
}

impl Access {
    /// The system's folders, less whatever of the user's own lies in them.
    pub fn system() -> Self {
        static ACCESS: LazyLock<Access> = LazyLock::new(|| {
            let mut access = Access::default();
            SYSTEM.iter().for_each(|root| access.allow(root));
            let own = [std::env::current_dir().ok(), std::env::home_dir(), Some(std::env::temp_dir())];
            let own = own.into_iter().flatten().chain(std::env::var_os("CARGO_HOME").map(PathBuf::from));
            // A folder such as /usr/bin stays open even for a user who stands in it.
            let is_a_project = |path: &PathBuf| path.components().count() > 3 || path.starts_with("/usr/src");
            let projects = own.filter_map(|path| path.canonicalize().ok()).filter(is_a_project);
            access.hide(&projects.filter(|path| !path.starts_with("/usr/local/bin")).collect::<Vec<_>>());
            access.hide(&super::system::secrets());
            access
        });
        ACCESS.clone()
    }

    /// A path that does not exist is passed over.
    pub fn allow(&mut self, path: impl AsRef<Path>) {
        let (Ok(real), Ok(spelt)) = (path.as_ref().canonicalize(), std::path::absolute(path)) else { return };
        if spelt != real && !spelt.components().any(|part| part == std::path::Component::ParentDir) {
            self.aliases.insert((spelt, real.clone()));
        }
        self.read.insert(real);
    }

    /// A folder without its hidden entries, which is where tokens are kept.
    pub fn allow_visible(&mut self, folder: &Path) {
        self.allow_but(folder, crate::files::is_hidden);
    }

    /// A folder without those of its own entries that `is_left_out` picks.
    pub fn allow_but(&mut self, folder: &Path, is_left_out: impl Fn(&Path) -> bool) {
        let mut rest = Self::default();
        rest.allow(folder);
        let entries = folder.canonicalize().and_then(|folder| folder.read_dir()).into_iter().flatten().flatten();
        rest.hide(&entries.map(|entry| entry.path()).filter(|path| is_left_out(path)).collect::<Vec<_>>());
        self.extend(&rest);
    }

    pub fn extend(&mut self, other: &Self) {
        self.read.extend(other.read.iter().cloned());
        self.list.extend(other.list.iter().cloned());
        self.aliases.extend(other.aliases.iter().cloned());
    }

    /// Takes away these real paths. The kernel can only allow, so a folder above one gives way to its other entries.
    pub fn hide(&mut self, hidden: &[PathBuf]) {
        let hidden: BTreeSet<&Path> = hidden.iter().map(PathBuf::as_path).collect();
        // In path order, all that lies below a folder comes straight after it.
        let first_below = |path: &Path| {
            hidden.range::<Path, _>((Included(path), Unbounded)).next().filter(|found| found.starts_with(path)).copied()
        };
        let mut spoilt: Vec<PathBuf> = self.read.extract_if(.., |path| first_below(path).is_some()).collect();
        while let Some(folder) = spoilt.pop() {
            if hidden.contains(folder.as_path()) {
                continue;
            }
            // A link is judged by its target, which is allowed or not in its own right.
            let entries = folder.read_dir().into_iter().flatten().flatten();
            for entry in entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink())) {
                match first_below(&entry.path()) {
                    Some(_) => spoilt.push(entry.path()),
                    None => drop(self.read.insert(entry.path())),
                }
            }
            self.list.insert(folder);
        }
    }

    /// Whether anything in this folder can be read.
    pub fn reaches(&self, folder: &Path) -> bool {
        folder.canonicalize().is_ok_and(|folder| {
            folder.ancestors().any(|above| self.read.contains(above))
                || self.read.iter().any(|path| path.parent() == Some(&folder))
        })
    }

    pub fn into_profile(self, env: Vec<(OsString, OsString)>, bars_golfcheck: bool) -> Profile {
        let aliases = self.aliases.iter().filter(|(_, real)| self.read.contains(real)).map(|(spelt, _)| spelt);
        let read: BTreeSet<&PathBuf> = self.read.iter().chain(aliases).collect();
        Profile {
            is_confined: true,
            read: read.into_iter().map(OsString::from).collect(),
            list: self.list.into_iter().map(OsString::from).collect(),
            bars_golfcheck,
            env,
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_file_leaves_its_neighbours_readable_but_no_link_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().canonicalize().unwrap().join(name);
        std::fs::create_dir_all(path("a/b")).unwrap();
        ["a/b/secret", "a/b/secret2", "a/open", "a-c"].iter().for_each(|name| std::fs::write(path(name), "").unwrap());
        std::os::unix::fs::symlink(path("a/b/secret"), path("link")).unwrap();

        let mut access = Access::default();
        access.allow(path(""));
        access.allow(path("link"));
        access.hide(&[path("a/b/secret")]);
        let wanted = ["a/b/secret2", "a/open", "a-c"].map(|name| path(name).into_os_string());
        assert_eq!(access.into_profile(Vec::new(), true).read, wanted);
    }
}
