//! Reading and writing the user's files, within limits and without loss.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use crate::error::{At, Error, Result};
use crate::model::fault::Place;
use crate::text;

/// The most that is read of a source, a settings file, or a built-in challenge's input.
pub const SIZE_LIMIT: usize = 1 << 20;
/// The path that stands for standard input.
pub const STDIN: &str = "-";

/// How messages name a path.
pub fn shown(path: &Path) -> &Path {
    if path == Path::new(STDIN) { Path::new("stdin") } else { path }
}

/// The bytes, or `None` as soon as they pass the limit.
pub fn read_within(path: &Path, limit: usize) -> Result<Option<Vec<u8>>> {
    let (reader, length): (Box<dyn Read>, u64) = match path == Path::new(STDIN) {
        true => (Box::new(io::stdin()), 0),
        false => File::open(path)
            .and_then(|file| Ok((file.metadata()?.len(), file)))
            .map(|(length, file)| (Box::new(file) as _, length))
            .at(path)?,
    };
    if length > limit as u64 {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).at(shown(path))?;
    Ok((bytes.len() <= limit).then_some(bytes))
}

pub fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>> {
    read_within(path, limit)?.ok_or_else(|| too_large(limit).in_file(shown(path)))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, SIZE_LIMIT)
}

pub fn too_large(limit: usize) -> Error {
    Error::bad_input(None, format!("this is over the limit of {} MiB", limit >> 20))
}

pub fn starts_with(path: &Path, start: &[u8]) -> bool {
    first_bytes(path, start.len()) == start
}

/// Empty if the file cannot be read.
pub fn first_bytes(path: &Path, most: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes));
    bytes
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(text::decode_saved(&read_bytes(path)?))
}

/// Malformed bytes all decode alike, so a text that must stay exact may not have any.
pub fn exact_text(bytes: &[u8]) -> Result<String> {
    let text = text::decode_saved(bytes);
    let Some(offset) = str::from_utf8(bytes).err().and_then(|_| text.find('\u{fffd}')) else { return Ok(text) };
    Err(Error::bad_input(Some(Place::of_offset(&text, offset)), "this is not UTF-8: save the file as UTF-8"))
}

pub fn read_exact_text(path: &Path, limit: usize) -> Result<String> {
    exact_text(&read_up_to(path, limit)?).map_err(|error| error.in_file(path))
}

pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    parse_toml(&read_text(path)?, path)
}

pub fn parse_toml<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let place = error.span().map(|span| Place::of_offset(text, span.start));
        Error::bad_input(place, error.message()).in_file(path)
    })
}

/// Replaces a file in one step, so that a crash leaves the old text or the new.
pub fn write_atomically(path: &Path, text: &str) -> Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    // A plain `create` gives the user's usual mode, where a temporary file is private.
    let mut draft = tempfile::Builder::new().make_in(folder_of(&target), |draft| File::create_new(draft)).at(path)?;
    if let Ok(old) = fs::metadata(&target) {
        draft.as_file().set_permissions(old.permissions()).at(path)?;
    }
    draft.write_all(text.as_bytes()).and_then(|()| draft.as_file().sync_all()).at(path)?;
    draft.persist(&target).at(path)?;
    Ok(())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Every file below `root` in name order, leaving out what is hidden.
pub fn walk(root: &Path) -> impl Iterator<Item = Result<PathBuf>> {
    let is_shown = move |path: &Path| path == root || !is_hidden(path);
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(move |entry| is_shown(entry.path())).filter_map(move |entry| {
        let error = match entry {
            Ok(entry) => return (!entry.file_type().is_dir()).then(|| Ok(entry.into_path())),
            Err(error) => error,
        };
        // Following a link fails before the filter sees it.
        let path = Some(error.path().unwrap_or(root).to_owned()).filter(|path| is_shown(path))?;
        Some(match error.into_io_error() {
            // A link to nowhere is an error only for whoever reads it.
            Some(cause) if cause.kind() == io::ErrorKind::NotFound && path != root => Ok(path),
            Some(cause) => Err(cause).at(path),
            None => Err(io::Error::other("this link leads back to its own folder")).at(path),
        })
    })
}

/// `path` below `root`, with `/` between its parts on every system.
pub fn relative_name(path: &Path, root: &Path) -> String {
    let parts: Vec<_> = path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/").replacen("//", "/", 1)
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}

/// Whether `path` really lies in `folder`, wherever its links lead.
pub fn is_within(path: &Path, folder: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| folder.canonicalize().is_ok_and(|folder| path.starts_with(folder)))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Something that changes whenever the file does.
pub fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// An absolute path, from the current folder if it lies there.
pub fn shortened(path: &Path) -> PathBuf {
    let here = std::env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
    let short = path.strip_prefix(here).unwrap_or(path);
    // Alone, a folder's name could be taken for a built-in challenge's.
    if short.extension().is_none() && short.iter().count() < 2 { Path::new(".").join(short) } else { short.into() }
}

/// Whether anyone at all can put a file in this folder, as in `/tmp`.
pub fn is_shared(folder: &Path) -> bool {
    #[cfg(unix)]
    return folder.metadata().is_ok_and(|folder| std::os::unix::fs::MetadataExt::mode(&folder) & 0o1002 == 0o1002);
    #[cfg(not(unix))]
    return folder.parent().is_none();
}

/// Waits until no other golfcheck holds this folder, and holds it until the result is dropped.
pub fn lock_folder(folder: &Path) -> Result<File> {
    // Windows cannot open a folder as a file.
    let file =
        if cfg!(windows) { File::create(std::env::temp_dir().join("golfcheck.lock")) } else { File::open(folder) };
    file.and_then(|file| file.lock().map(|()| file)).at(folder)
}
