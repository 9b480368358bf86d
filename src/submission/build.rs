//! Turns a source, or a bare command, into something that can be started.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::process::{self, Ending, Invocation, Limits, Sandbox};
use super::source::Source;
use crate::cache::{self, Shelf};
use crate::error::{At, Error, Result, refuse};
use crate::text;

const TOOL_LIMITS: Limits = Limits { time: Duration::from_secs(120), output: 1 << 20, memory: 4 << 30 };

/// A file's name and bytes.
pub type SourceFile = (OsString, Vec<u8>);

pub struct Program {
    command: Vec<OsString>,
    /// Where it runs; a scratch folder if `None`.
    folder: Option<PathBuf>,
    files: Option<TempDir>,
}

/// What the compiler said.
pub struct CompileError(pub String);

impl Program {
    /// A command that runs from the user's folder.
    pub fn command(words: &[OsString]) -> Result<Self> {
        let here = std::env::current_dir().at(".")?;
        Ok(Self { command: with_full_path(words.to_vec())?, folder: Some(here), files: None })
    }

    /// Builds `source`, with `beside` in its folder, unless the cache has it.
    pub fn build(source: &Source, beside: Vec<SourceFile>, sandbox: &Sandbox) -> Result<Result<Self, CompileError>> {
        let language = &source.language;
        let code = source.whole_program();
        let stem = language.stem_for(&code)?;
        let file_name = format!("{stem}.{}", language.extensions[0]);
        let expand = |words: &[String], folder: &Path| -> Vec<OsString> {
            words.iter().map(|word| fill_in(word, folder, &file_name, &stem)).collect()
        };
        let mut inputs = beside;
        inputs.push((file_name.clone().into(), code));

        let (folder, files) = if language.build.is_empty() {
            private_folder(|folder| write_files(&inputs, folder))?
        } else {
            let command = with_full_path(expand(&language.build, Path::new(".")))?;
            match compile(command, &language.version, &inputs, sandbox)? {
                Ok(built) => built,
                Err(error) => return Ok(Err(error)),
            }
        };
        let mut command = with_full_path(expand(&language.run, &folder))?;
        // A version manager's shim can take longer than the program, on every case.
        if !language.locate.is_empty() && is_shim(&command[0]) {
            command[0] = ask(&command[0], &language.locate, sandbox)?.trim_end().into();
        }
        Ok(Ok(Self { command, folder: None, files }))
    }

    /// What only this program's path holds: the name of an interpreted source's temporary folder,
    /// as Lua drops the start of a long path, or else the executable's whole path.
    pub fn mark_of_path(&self) -> &OsStr {
        self.files.as_ref().and_then(|folder| folder.path().file_name()).unwrap_or(&self.command[0])
    }

    /// What the program said, without the temporary folder's name before its own.
    pub fn with_plain_paths(&self, said: &str) -> String {
        self.files.as_ref().map_or(said.into(), |folder| said.replace(&*folder.path().join("").to_string_lossy(), ""))
    }

    pub fn invocation(&self, arguments: Vec<OsString>, stdin: &[u8], limits: Limits) -> Invocation {
        Invocation {
            command: self.command.iter().cloned().chain(arguments).collect(),
            folder: self.folder.clone().map(OsString::from),
            stdin: stdin.into(),
            limits,
        }
    }
}

fn is_shim(program: &OsStr) -> bool {
    Path::new(program).parent().is_some_and(|folder| folder.ends_with("shims"))
}

/// Expands `{dir}`, `{source}` and `{stem}`. The folder's name may be any bytes.
fn fill_in(word: &str, folder: &Path, file_name: &str, stem: &str) -> OsString {
    let word = word.replace("{source}", &format!("{{dir}}/{file_name}")).replace("{stem}", stem);
    let parts: Vec<&OsStr> = word.split("{dir}").map(OsStr::new).collect();
    parts.join(folder.as_os_str())
}

fn with_full_path(mut command: Vec<OsString>) -> Result<Vec<OsString>> {
    let Ok(program) = which::which(&command[0]) else {
        let path = Path::new(&command[0]);
        let cause = match (path.is_file(), path.components().count()) {
            (true, 1) => "is not on the PATH: write `./` before it",
            (true, _) => "is not executable",
            (false, _) => "is not installed, or is not on the PATH",
        };
        refuse!("`{}` {cause}", command[0].display());
    };
    command[0] = std::path::absolute(&program).at(&program)?.into();
    Ok(command)
}

fn tool(command: Vec<OsString>) -> Invocation {
    Invocation { command, folder: None, stdin: Vec::new(), limits: TOOL_LIMITS }
}

/// What a compiler or interpreter prints about itself.
fn ask(program: &OsStr, arguments: &[String], sandbox: &Sandbox) -> Result<String> {
    let command = std::iter::once(program.into()).chain(arguments.iter().map(OsString::from)).collect();
    let outcome = sandbox.execute(&tool(command))?;
    if outcome.ending != Ending::Exited(0) {
        refuse!(
            "`{}` does not work ({}): {}",
            program.display(),
            outcome.ending,
            text::excerpt(&text::decode(&outcome.stderr), 300)
        );
    }
    Ok(text::decode(&outcome.stdout).into_owned())
}

type Built = (PathBuf, Option<TempDir>);

fn compile(
    command: Vec<OsString>,
    version: &[String],
    inputs: &[SourceFile],
    sandbox: &Sandbox,
) -> Result<Result<Built, CompileError>> {
    let compiler = fs::metadata(&command[0]).at(&command[0])?;
    let version = if version.is_empty() { String::new() } else { ask(&command[0], version, sandbox)? };
    let identity =
        format!("{:?} {} {version} {:?}", compiler.modified().ok(), compiler.len(), sandbox.passed_variables());
    let words = command.iter().map(|word| word.as_encoded_bytes());
    let files = inputs.iter().flat_map(|(name, bytes)| [name.as_encoded_bytes(), bytes]);
    let key = cache::key(words.chain(files).chain([identity.as_bytes()]));

    let shelf = Shelf::open("builds");
    if let Some(folder) = shelf.as_ref().and_then(|shelf| shelf.find(&key)) {
        return Ok(Ok((folder, None)));
    }
    sandbox.with_slot(|slot| {
        write_files(inputs, slot.scratch()).at(slot.scratch())?;
        let outcome = slot.execute(&tool(command))?;
        if outcome.ending != Ending::Exited(0) {
            let said = format!("{}{}", text::decode(&outcome.stdout), text::decode(&outcome.stderr));
            return Ok(Err(CompileError(format!("{said}(the compiler {})", outcome.ending))));
        }
        let keep = |folder: &Path| copy_build(slot.scratch(), folder);
        match shelf.and_then(|shelf| shelf.store(&key, keep)) {
            Some(folder) => Ok(Ok((folder, None))),
            None => private_folder(keep).map(Ok),
        }
    })
}

fn private_folder(fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<Built, Error> {
    let folder = process::temporary_folder()?;
    fill(folder.path()).at(folder.path())?;
    Ok((folder.path().into(), Some(folder)))
}

fn write_files(files: &[SourceFile], folder: &Path) -> io::Result<()> {
    files.iter().try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes))
}

/// Copies plain files only, as a link could point anywhere.
fn copy_build(scratch: &Path, destination: &Path) -> io::Result<()> {
    for entry in WalkDir::new(scratch).min_depth(1) {
        let entry = entry?;
        let copy = destination.join(entry.path().strip_prefix(scratch).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), &copy)?;
            process::grant_all_to_owner(&copy)?;
        }
    }
    Ok(())
}
