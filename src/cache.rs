//! The user's cache. Having none only costs time, so nothing here is an error, and a damaged entry is a missing one.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

const MOST_ENTRIES: usize = 200;
/// A younger entry may be in use by another run.
const SHORTEST_LIFE: Duration = Duration::from_secs(3600);

/// A name that changes whenever the value does.
pub fn key(value: &impl Serialize) -> String {
    let hash = Sha256::digest(postcard::to_stdvec(value).expect("a key is plain data"));
    hash[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn root() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("golfcheck"))
}

/// The entries of one kind.
pub struct Cache(pub &'static str);

impl Cache {
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let path = root()?.join(self.0).join(key);
        let bytes = fs::read(&path).ok()?;
        let (checksum, body) = bytes.split_at_checked(32)?;
        let _ = File::open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        (Sha256::digest(body)[..] == *checksum).then(|| postcard::from_bytes(body).ok())?
    }

    pub fn put(&self, key: &str, value: &impl Serialize) {
        let body = postcard::to_stdvec(value).expect("an entry is plain data");
        self.put_file(key, &[&Sha256::digest(&body)[..], &body].concat());
    }

    /// Adds a plain file, which appears whole or not at all.
    pub fn put_file(&self, name: &str, bytes: &[u8]) -> Option<PathBuf> {
        let folder = root()?.join(self.0);
        fs::create_dir_all(&folder).ok()?;
        let with_age =
            |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?.elapsed().ok()?, entry.path()));
        let mut entries: Vec<_> = fs::read_dir(&folder).ok()?.flatten().filter_map(with_age).collect();
        entries.sort();
        for (_, stale) in entries.iter().skip(MOST_ENTRIES).filter(|(age, _)| *age > SHORTEST_LIFE) {
            let _ = fs::remove_file(stale).or_else(|_| fs::remove_dir_all(stale));
        }
        let mut draft = tempfile::NamedTempFile::new_in(&folder).ok()?;
        draft.write_all(bytes).ok()?;
        draft.persist(folder.join(name)).ok().map(|_| folder.join(name))
    }
}
