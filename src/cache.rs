//! The user's cache: folders named by a hash of what they hold.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};

const MOST_ENTRIES: usize = 200;
/// A younger entry may be in use by another run.
const SHORTEST_LIFE: Duration = Duration::from_secs(3600);

/// A name that changes whenever one of the parts does.
pub fn key<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// One kind of entry. Having no cache only costs time, so nothing here is an error.
pub struct Shelf(PathBuf);

impl Shelf {
    pub fn open(kind: &str) -> Option<Self> {
        let folder = etcetera::choose_base_strategy().ok()?.cache_dir().join("golfcheck").join(kind);
        fs::create_dir_all(&folder).ok()?;
        Some(Self(folder))
    }

    pub fn find(&self, key: &str) -> Option<PathBuf> {
        let entry = self.0.join(key);
        let _ = File::open(&entry).and_then(|folder| folder.set_modified(SystemTime::now()));
        entry.is_dir().then_some(entry)
    }

    /// Adds an entry that appears whole or not at all.
    pub fn store(&self, key: &str, fill: impl FnOnce(&Path) -> std::io::Result<()>) -> Option<PathBuf> {
        self.prune();
        let draft = tempfile::tempdir_in(&self.0).ok()?;
        fill(draft.path()).ok()?;
        // Losing the race to another run leaves an equal entry in place.
        let _ = fs::rename(draft.path(), self.0.join(key));
        self.find(key)
    }

    fn prune(&self) {
        let with_age =
            |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?.elapsed().ok()?, entry.path()));
        let mut entries: Vec<_> = fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(with_age).collect();
        entries.sort();
        for (_, stale) in entries.iter().skip(MOST_ENTRIES).filter(|(age, _)| *age > SHORTEST_LIFE) {
            let _ = fs::remove_dir_all(stale);
        }
    }
}
