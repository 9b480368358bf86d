//! Finds where a compiler or interpreter really lives, and so what its programs must be able to read.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use super::build::TOOL_LIMITS;
use super::language::Languages;
use crate::cache::{self, Cache};
use crate::error::{At, Result, refuse};
use crate::sandbox::{self, Access, Ending, Invocation, Launch, Profile, Program, Sandbox};
use crate::{files, text};

/// What a version manager needs to choose a tool.
const MANAGERS_VARIABLES: [&str; 14] = [
    "PATH",
    "HOME",
    "JAVA_HOME",
    "LD_LIBRARY_PATH",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "PYTHONUSERBASE",
    "RBENV_ROOT",
    "RBENV_VERSION",
    "ASDF_DATA_DIR",
    "CARGO_HOME",
    "RUSTUP_HOME",
    "RUSTUP_TOOLCHAIN",
    "SYSTEMROOT",
];
/// Folders in a home that hold much besides a toolchain.
const CROWDED: [&str; 7] = [".cargo", ".local", ".local/share", ".local/state", ".config", ".cache", "go"];
/// What is opened of an installation whose folder may hold other things too.
const INSTALLED_PARTS: [&str; 10] =
    ["bin", "lib", "lib64", "libexec", "share", "include", "conf", "system", "addons", "pyvenv.cfg"];
/// The files with which a project chooses a version, and the variables that do the same.
const VERSION_FILES: [(&str, &str); 2] = [(".python-version", "PYENV_VERSION"), (".ruby-version", "RBENV_VERSION")];
const MOST_HOPS: usize = 16;

#[derive(Clone, Default)]
pub struct Toolchain {
    pub executable: PathBuf,
    pub access: Access,
    pub env: Vec<(OsString, OsString)>,
}

pub fn managers_variables() -> impl Iterator<Item = (OsString, OsString)> {
    MANAGERS_VARIABLES.into_iter().filter_map(|name| Some((name.into(), env::var_os(name)?)))
}

/// Whether a folder holds the user's own files, and so must not be opened to reach a tool in it.
pub fn is_crowded(folder: &Path) -> bool {
    let home = env::home_dir().unwrap_or_default();
    let crowded =
        CROWDED.iter().map(|name| home.join(name)).chain([home.clone(), env::temp_dir(), ".".into(), "/tmp".into()]);
    let mut crowded =
        crowded.chain(env::var_os("CARGO_HOME").map(PathBuf::from)).filter_map(|path| path.canonicalize().ok());
    folder.canonicalize().is_ok_and(|folder| crowded.any(|path| path.starts_with(&folder)))
}

/// The full path of a program that a command names.
pub fn find(program: &Path, install: Option<&str>) -> Result<PathBuf> {
    let Ok(found) = which::which(program) else {
        let cause = match (program.is_file(), program.components().count()) {
            (true, 1) => "is not on the PATH: write `./` before it",
            (true, _) => "is not executable",
            (false, _) => "is not installed, or is not on the PATH",
        };
        refuse!(
            "`{}` {cause}{}",
            program.display(),
            install.map_or(String::new(), |how| format!(". To get it: {how}"))
        );
    };
    std::path::absolute(&found).at(&found)
}

/// Runs a tool that should only describe itself.
pub fn ask(sandbox: &Sandbox, profile: Arc<Profile>, program: &Path, arguments: &[String]) -> Result<String> {
    let command = [program.into()].into_iter().chain(arguments.iter().map(OsString::from)).collect();
    let asked = Program::new(profile, Launch { command, ..Launch::default() });
    let outcome = sandbox.run(&asked, &Invocation { limits: TOOL_LIMITS, ..Invocation::default() })?;
    if outcome.ending != Ending::SUCCESS {
        refuse!(
            "`{}` does not work (it {}): {}",
            program.display(),
            outcome.ending,
            text::excerpt(outcome.stderr.trim(), 300)
        );
    }
    Ok(text::decode(&outcome.stdout).into_owned())
}

impl Toolchain {
    /// `program` is one that the user chose, or put on the PATH. `locate` must be trusted, as it runs unconfined.
    pub fn of(program: PathBuf, locate: &[String], languages: &Languages, sandbox: &Sandbox) -> Result<Self> {
        let mut toolchain = Self { executable: program, ..Self::default() };
        if !locate.is_empty() {
            let description = toolchain.describe(locate, sandbox)?;
            toolchain.read_description(&description);
        }
        let mut hop = toolchain.executable.clone();
        for _ in 0..MOST_HOPS {
            toolchain.open_installation(&hop);
            let Ok(target) = fs::read_link(&hop) else { break };
            hop = files::folder_of(&hop).canonicalize().at(&hop)?.join(target);
        }
        // A script that pip installed, for one, needs its own interpreter.
        if let Some(interpreter) =
            interpreter_of(&hop).filter(|interpreter| interpreter_of(interpreter).is_none() || is_shim(interpreter))
        {
            let name = interpreter.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let host = Self::of(interpreter, languages.locate_for(&name), languages, sandbox)?;
            toolchain.access.extend(&host.access);
            toolchain.env.extend(host.env);
        }
        Ok(toolchain)
    }

    /// A shim can take longer than a whole run, so its answer is kept for as long as its choice cannot have changed.
    fn describe(&self, locate: &[String], sandbox: &Sandbox) -> Result<String> {
        let (program, env) = (&self.executable, managers_variables().chain(chosen_versions()).collect::<Vec<_>>());
        let manager = program.ancestors().nth(2).filter(|root| is_shim(program) && root.join("versions").is_dir());
        let choice = manager.map(|root| (fs::read(root.join("version")).ok(), files::stamp(&root.join("versions"))));
        let key = cache::key(&(program.as_os_str(), files::stamp(program), locate, &env, &choice));
        let names_a_file = |said: &String| said.lines().next().is_some_and(|line| Path::new(line).is_file());
        if let Some(said) = Cache("tools").get(&key).filter(names_a_file) {
            return Ok(said);
        }
        let said = ask(sandbox, Profile { env, ..Profile::default() }.into(), program, locate)?;
        let is_itself =
            said.lines().next().is_some_and(|line| Path::new(line).canonicalize().ok() == program.canonicalize().ok());
        if is_itself || choice.is_some() {
            Cache("tools").put(&key, &said);
        }
        Ok(said)
    }

    /// Each line is the real executable or its prefix, a further path to read, or a variable.
    fn read_description(&mut self, description: &str) {
        let mut real = None;
        for line in description.lines() {
            let path = Path::new(line);
            if !path.is_absolute() {
                self.env.extend(line.split_once('=').map(|(name, value)| (name.into(), value.into())));
                continue;
            }
            let inside = path.join("bin").join(self.executable.file_name().unwrap_or_default());
            match [path.into(), inside].into_iter().find(|path: &PathBuf| path.is_file()).filter(|_| real.is_none()) {
                Some(executable) => real = Some(executable),
                None if is_crowded(path) => {}
                None => self.access.allow(path),
            }
        }
        self.executable = real.unwrap_or(std::mem::take(&mut self.executable));
    }

    fn open_installation(&mut self, program: &Path) {
        self.access.allow(program);
        let folder = files::folder_of(program);
        let prefix = match folder.parent() {
            Some(prefix) if folder.ends_with("bin") || is_shim(program) => prefix,
            _ if folder.starts_with("/opt") => folder,
            _ => return,
        };
        let is_environment = prefix.join("pyvenv.cfg").is_file();
        let leads_away = program.is_symlink() && !files::is_within(program, prefix);
        let is_open = sandbox::is_system_path(prefix) && Access::system().reaches(folder);
        if is_open || (!is_environment && (leads_away || is_crowded(prefix))) {
            return;
        } else if is_environment || may_be_personal(prefix) {
            INSTALLED_PARTS.iter().for_each(|part| self.access.allow(prefix.join(part)));
        } else {
            self.access.allow_visible(prefix);
        }
        // A virtual environment of copies has no link to the Python that it was made from.
        let settings = fs::read_to_string(prefix.join("pyvenv.cfg")).unwrap_or_default();
        let base = settings.lines().find_map(|line| Path::new(line.strip_prefix("home = ")?).parent());
        base.filter(|base| !sandbox::is_system_path(base) && !is_crowded(base))
            .inspect(|base| self.access.allow_visible(base));
    }
}

/// A visible folder in the home, unlike `~/.pyenv` or `/opt/go`, may hold a `bin` among documents.
fn may_be_personal(prefix: &Path) -> bool {
    let below = [env::home_dir().unwrap_or_default(), env::temp_dir(), "/tmp".into()]
        .into_iter()
        .find_map(|top| Some(prefix.strip_prefix(top).ok()?.to_owned()));
    let is_managed = prefix.join("conda-meta").is_dir() || prefix.join("shims").is_dir();
    !is_managed && below.is_some_and(|below| !below.iter().next().is_some_and(|top| files::is_hidden(top.as_ref())))
}

/// A manager is asked from an empty folder, since a checkout's files could make it run anything.
/// Only a plain version is passed on.
fn chosen_versions() -> impl Iterator<Item = (OsString, OsString)> {
    VERSION_FILES.into_iter().filter(|(_, variable)| env::var_os(variable).is_none()).filter_map(|(file, variable)| {
        let text =
            env::current_dir().ok()?.ancestors().find_map(|folder| fs::read_to_string(folder.join(file)).ok())?;
        let is_plain = |version: &&str| version.starts_with(char::is_alphanumeric) && !version.contains(['/', ':']);
        Some((variable.into(), text.split_whitespace().filter(is_plain).collect::<Vec<_>>().join(":").into()))
    })
}

fn is_shim(program: &Path) -> bool {
    files::folder_of(program).ends_with("shims")
}

/// The program that a script's `#!` line names.
pub fn interpreter_of(script: &Path) -> Option<PathBuf> {
    let start = String::from_utf8_lossy(&files::first_bytes(script, 256)).into_owned();
    let mut words = start.strip_prefix("#!")?.lines().next()?.split_whitespace();
    let program = words.find(|word| !word.ends_with("/env") && !word.starts_with('-') && !word.contains('='))?;
    which::which(program).ok()
}
