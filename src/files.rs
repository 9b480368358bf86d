//! Reading and writing the user's files, within limits and without loss.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use crate::challenge::fault::Place;
use crate::error::{At, Error, Result};
use crate::text;

/// The most that is read of an input, a saved output or a source.
pub const SIZE_LIMIT: usize = 1 << 20;
/// The path that stands for standard input.
pub const STDIN: &str = "-";

/// How messages name a path.
pub fn shown(path: &Path) -> &Path {
    if path == Path::new(STDIN) { Path::new("stdin") } else { path }
}

/// The bytes, or `None` as soon as they pass the limit.
pub fn read_within_limit(path: &Path) -> Result<Option<Vec<u8>>> {
    let reader: Box<dyn Read> =
        if path == Path::new(STDIN) { Box::new(io::stdin()) } else { Box::new(File::open(path).at(path)?) };
    let mut bytes = Vec::with_capacity(4096);
    reader.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes).at(shown(path))?;
    Ok((bytes.len() <= SIZE_LIMIT).then_some(bytes))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_within_limit(path)?.ok_or_else(|| too_large().in_file(shown(path)))
}

pub fn too_large() -> Error {
    Error::bad_input(None, "this is over the limit of 1 MiB")
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(text::decode_saved(&read_bytes(path)?))
}

/// Malformed bytes all decode alike, so a text that must stay exact may not have any.
pub fn well_formed(text: &str) -> Result<&str> {
    let Some(offset) = text.find('\u{fffd}') else { return Ok(text) };
    let cause = "this is not UTF-8, or is U+FFFD, which stands for what is not: save the file as UTF-8";
    Err(Error::bad_input(Some(Place::of_offset(text, offset)), cause))
}

pub fn read_exact_text(path: &Path) -> Result<String> {
    Ok(well_formed(&read_text(path)?).map_err(|error| error.in_file(path))?.into())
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
    let is_shown = move |path: &Path| {
        path == root || !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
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
    parts.join("/")
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}

pub fn user_settings() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("golfcheck/settings.toml"))
}
