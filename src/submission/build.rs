//! Turns a submission into a program that the sandbox can start.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::permissions::{Permissions, Trust};
use super::{Code, Source, Submission, toolchain, warm};
use crate::cache::{self, Cache};
use crate::error::{At, Result, refuse};
use crate::sandbox::{
    Ending, File, Invocation, Launch, Limits, PROGRAM_FOLDER, Profile, Program, SCRATCH_FOLDER, Sandbox,
};
use crate::sync::lock;
use crate::{files, text};

pub const TOOL_LIMITS: Limits = Limits { time: Duration::from_secs(120), output: 1 << 20, memory: 4 << 30 };
/// A build that leaves this file, in the format of `make`, says in it which other files it read.
const INCLUDED: &str = "included.d";
/// A build that can read more of the user's files than this is not cached.
const MOST_WATCHED_FILES: usize = 20_000;

pub struct CompileError {
    pub said: String,
    /// What the compiler could read.
    pub profile: Arc<Profile>,
}

type Stamps = Vec<(OsString, Option<(u64, SystemTime)>)>;

pub struct Builder {
    pub sandbox: Sandbox,
    pub permissions: Permissions,
    versions: Mutex<HashMap<(PathBuf, Vec<String>), String>>,
}

impl Builder {
    pub fn new(permissions: Permissions, jobs: usize) -> Self {
        Self { sandbox: Sandbox::new(jobs), permissions, versions: Mutex::default() }
    }

    pub fn build(&self, submission: &Submission, trust: &Trust) -> Result<Result<Program, CompileError>> {
        match &submission.code {
            Code::Source(source) => self.build_source(source, submission, trust),
            Code::Command(words) => {
                let (executable, profile) = self.permissions.for_command(words, trust, &self.sandbox)?;
                let command = [executable.into()].into_iter().chain(words[1..].iter().cloned()).collect();
                let here = std::env::current_dir().at(".")?;
                let folder = trust.neighbours().is_none().then(|| here.into());
                let neighbours = trust.neighbours().unwrap_or_default().to_vec();
                Ok(Ok(Program::new(profile, Launch { command, folder, neighbours, ..Launch::default() })))
            }
        }
    }

    fn build_source(
        &self,
        source: &Source,
        submission: &Submission,
        trust: &Trust,
    ) -> Result<Result<Program, CompileError>> {
        let (language, code) = (&source.language, source.whole_program());
        let mut files: Vec<File> = language.beside.iter().map(|(name, text)| File::new(name, text.as_str())).collect();
        let file = language.file_for(&code)?;
        // A challenge's script must not hide a `main.py` beside it.
        let file =
            if trust.neighbours().is_some() && language.build.is_empty() { format!("judge_{file}") } else { file };
        match (submission.function(), &language.driver) {
            (None, _) => files.push(File::new(&file, code)),
            (Some(function), Some(driver)) => {
                files.push(File::new(
                    &file,
                    driver.program(&code, function.name.as_deref(), function.signature.as_deref())?,
                ));
                files.push(File::new(
                    Path::new(&file)
                        .with_file_name("function")
                        .with_extension(Path::new(&file).extension().unwrap_or_default()),
                    code,
                ));
            }
            (Some(_), None) => refuse!(
                "golfcheck cannot call a function in {}. Wrap it with --header and --footer, or give the language a `driver` in your settings",
                language.title
            ),
        }
        let (tools, profile) = self.permissions.for_source(source, trust, &self.sandbox)?;
        let neighbours = trust.neighbours().unwrap_or_default().to_vec();
        let has_slot = [&language.build, &language.run].iter().any(|words| words.iter().any(|word| word == FLAGS));
        let launch = |words: &[String], folder: &str, takes_flags: bool| {
            let mut command: Vec<OsString> = Vec::new();
            for (index, word) in words.iter().enumerate() {
                match tools.get(word).filter(|_| index == 0) {
                    Some(executable) => command.push(executable.into()),
                    None if word == FLAGS => {}
                    None if word == "{source}"
                        && source.flags.last().is_some_and(|flag| language.code_flags.contains(flag)) =>
                    {
                        command.push(String::from_utf8_lossy(&source.whole_program()).replace('\0', "").into());
                    }
                    None => command.push(fill_in(word, folder, &file).into()),
                }
                if word == FLAGS || (index == 0 && takes_flags && !has_slot) {
                    command.extend(source.flags.iter().map(OsString::from));
                }
            }
            Launch { command, neighbours: neighbours.clone(), ..Launch::default() }
        };
        if !language.build.is_empty() {
            files = match self.compile(source, launch(&language.build, ".", true), files, &profile, trust)? {
                Ok(built) => built,
                Err(error) => return Ok(Err(error)),
            };
        }
        let driver = files.iter().find(|found| submission.function().is_some() && found.name == *file);
        let hook = warm::hook(source, driver.map(|driver| &driver.bytes[..]), &profile);
        Ok(Ok(Program::new(
            profile,
            Launch { files, hook, ..launch(&language.run, PROGRAM_FOLDER, language.build.is_empty()) },
        )))
    }

    fn version(&self, compiler: &Path, arguments: &[String], profile: &Arc<Profile>) -> Result<String> {
        let mut known = lock(&self.versions);
        let key = (compiler.to_owned(), arguments.to_vec());
        if !known.contains_key(&key) && !arguments.is_empty() {
            known.insert(key.clone(), toolchain::ask(&self.sandbox, profile.clone(), compiler, arguments)?);
        }
        Ok(known.get(&key).cloned().unwrap_or_default())
    }

    fn compile(
        &self,
        source: &Source,
        launch: Launch,
        inputs: Vec<File>,
        profile: &Arc<Profile>,
        trust: &Trust,
    ) -> Result<Result<Vec<File>, CompileError>> {
        let compiler = Path::new(&launch.command[0]);
        let version = self.version(compiler, &source.language.version, profile)?;
        // Without the sandbox the whole environment is passed on, and most of it is noise.
        let variables = (profile.is_confined.then_some(profile), &self.permissions.policy.variables);
        let key = cache::key(&(&launch, &inputs, version, files::stamp(compiler), variables));
        let is_fresh = |(_, stamps): &(Vec<File>, Stamps)| {
            stamps.iter().all(|(path, stamp)| files::stamp(path.as_ref()) == *stamp)
        };
        if let Some((built, _)) = Cache("builds").get(&key).filter(is_fresh) {
            return Ok(Ok(built));
        }

        let invocation = Invocation { files: inputs, limits: TOOL_LIMITS, keeps_files: true, ..Invocation::default() };
        let mut outcome = self.sandbox.run(&Program::new(profile.clone(), launch), &invocation)?;
        if outcome.ending != Ending::SUCCESS {
            let said = format!("{}{}(the compiler {})", text::decode(&outcome.stdout), outcome.stderr, outcome.ending);
            if outcome.handicaps.full_disk {
                refuse!(
                    "the build failed, and the temporary folder {} is full:\n{said}",
                    std::env::temp_dir().display()
                );
            }
            return Ok(Err(CompileError { said, profile: profile.clone() }));
        }
        let listed = outcome.files.extract_if(.., |file| file.name == INCLUDED).next();
        let watched = match listed {
            Some(list) => Some(included_files(&list.bytes, trust.neighbours().unwrap_or_default())),
            // With no list, anything of the user's that the compiler could read may have gone into the build.
            None if profile.is_confined => {
                let granted = source.read.iter().chain(&self.permissions.policy.allow_read).map(PathBuf::as_path);
                let roots = granted.chain(trust.neighbours().unwrap_or_default().iter().map(Path::new));
                let found = roots.flat_map(walkdir::WalkDir::new).flatten().take(MOST_WATCHED_FILES);
                Some(found.map(walkdir::DirEntry::into_path).collect::<Vec<_>>())
                    .filter(|found| found.len() < MOST_WATCHED_FILES)
            }
            None => None,
        };
        if let Some(watched) = watched {
            let stamps: Stamps = watched.into_iter().map(|path| (path.clone().into(), files::stamp(&path))).collect();
            Cache("builds").put(&key, &(&outcome.files, stamps));
        }
        Ok(Ok(outcome.files))
    }
}

const FLAGS: &str = "{flags}";

/// Expands `{dir}`, `{source}`, `{stem}` and `{scratch}`.
pub(super) fn fill_in(word: &str, folder: &str, file: &str) -> String {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let word = word.replace("{source}", &format!("{{dir}}/{file}")).replace("{stem}", stem);
    word.replace("{dir}", folder).replace("{scratch}", SCRATCH_FOLDER)
}

/// The files outside the build's own folder that a list for `make` names.
fn included_files(list: &[u8], neighbours: &[OsString]) -> Vec<PathBuf> {
    let list = String::from_utf8_lossy(list).replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let outside = |word: &str| {
        let path = PathBuf::from(word.trim_start_matches("./").replace('\0', " "));
        let first: &OsStr = path.iter().next()?;
        let neighbour = neighbours.iter().map(Path::new).find(|neighbour| neighbour.file_name() == Some(first));
        neighbour.and_then(Path::parent).map(|folder| folder.join(&path)).or(path.is_absolute().then_some(path))
    };
    list.split_whitespace().filter(|word| !word.ends_with(':')).filter_map(outside).collect()
}
