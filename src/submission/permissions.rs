//! Decides what each program may read, and what environment it gets.

use std::collections::{BTreeMap, HashMap};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::Source;
use super::build::fill_in;
use super::language::Language;
use super::toolchain::{self, Toolchain};
use crate::error::{Result, refuse};
use crate::files;
use crate::sandbox::{self, Access, PROGRAM_FOLDER, Profile, SCRATCH_FOLDER, Sandbox};
use crate::settings::Scope;
use crate::sync::lock;

/// What the user asks for every program.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    pub no_sandbox: bool,
    pub allow_read: Vec<PathBuf>,
    /// Variables to set, or with no value to pass on.
    pub variables: Vec<(OsString, Option<OsString>)>,
}

/// Whose program it is.
pub enum Trust {
    /// It may not read these files and folders of its challenge.
    Submission { hidden: Vec<PathBuf> },
    /// A challenge's checker, generator or reference, which may read these folders and finds its neighbours beside it.
    Judge { folders: Vec<PathBuf>, neighbours: Vec<OsString> },
}

impl Trust {
    pub fn neighbours(&self) -> Option<&[OsString]> {
        if let Self::Judge { neighbours, .. } = self { Some(neighbours) } else { None }
    }
}

/// What a folder that settings or a challenge open keeps closed, as tokens lie there.
pub fn is_private(entry: &Path) -> bool {
    let is_dotenv = entry.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".env"));
    files::is_hidden(entry) && (entry.is_dir() || is_dotenv || entry.parent() == env::home_dir().as_deref())
}

pub struct Permissions {
    pub policy: Policy,
    /// The settings of the current folder.
    scope: Arc<Scope>,
    toolchains: Mutex<HashMap<PathBuf, Arc<Toolchain>>>,
    /// What a source may read in each language, before anything is added for it alone.
    by_language: Mutex<HashMap<usize, Arc<Equipment>>>,
}

/// What a language's programs need.
struct Equipment {
    /// Keeps its address, which is the key, from being used again.
    _language: Arc<Language>,
    executables: HashMap<String, PathBuf>,
    toolchain: Toolchain,
}

impl Permissions {
    pub fn new(policy: Policy, scope: Arc<Scope>) -> Self {
        Self { policy, scope, toolchains: Mutex::default(), by_language: Mutex::default() }
    }

    fn is_confined(&self) -> bool {
        !self.policy.no_sandbox && self.scope.wants_sandbox
    }

    fn toolchain(&self, program: PathBuf, locate: Option<&[String]>, sandbox: &Sandbox) -> Result<Arc<Toolchain>> {
        let mut known = lock(&self.toolchains);
        if !known.contains_key(&program) {
            let languages = &self.scope.languages;
            let locate = locate
                .unwrap_or_else(|| languages.locate_for(&program.file_name().unwrap_or_default().to_string_lossy()));
            known.insert(program.clone(), Toolchain::of(program.clone(), locate, languages, sandbox)?.into());
        }
        Ok(known[&program].clone())
    }

    fn equipment(&self, language: &Arc<Language>, sandbox: &Sandbox) -> Result<Arc<Equipment>> {
        let mut known = lock(&self.by_language);
        if let Some(equipment) = known.get(&Arc::as_ptr(language).addr()) {
            return Ok(equipment.clone());
        }
        let (mut executables, mut whole) = (HashMap::new(), Toolchain::default());
        let commands = [&language.build, &language.run].into_iter().filter_map(|words| words.first());
        for name in commands.filter(|name| !name.contains('{')).chain(&language.tools) {
            let program = toolchain::find(name.as_ref(), language.install.as_deref())?;
            let is_on_path = which::which(program.file_name().unwrap_or_default()).is_ok_and(|found| found == program);
            let own_locate = Some(&language.locate[..]).filter(|locate| name == language.tool() && !locate.is_empty());
            let found = match &language.checkout {
                None => self.toolchain(program, own_locate, sandbox)?,
                Some(_) if is_on_path => self.toolchain(program, None, sandbox)?,
                // A checkout's own program opens no folder, and is never asked to describe itself. Even a link to the
                // system's Python would run the checkout's `.pth` files.
                Some(checkout) => {
                    let mut access = Access::default();
                    files::is_within(&program, checkout).then(|| access.allow(&program));
                    Toolchain { executable: program, access, env: Vec::new() }.into()
                }
            };
            whole.access.extend(&found.access);
            whole.env.extend(found.env.iter().cloned());
            if name == language.tool() {
                whole.executable = found.executable.clone();
            }
            executables.insert(name.clone(), found.executable.clone());
        }
        let equipment = Arc::new(Equipment { _language: language.clone(), executables, toolchain: whole });
        known.insert(Arc::as_ptr(language).addr(), equipment.clone());
        Ok(equipment)
    }

    /// The profile, and the real path of each program that the language's commands name.
    pub fn for_source(
        &self,
        source: &Source,
        trust: &Trust,
        sandbox: &Sandbox,
    ) -> Result<(HashMap<String, PathBuf>, Arc<Profile>)> {
        let equipment = self.equipment(&source.language, sandbox)?;
        let mut toolchain = equipment.toolchain.clone();
        source.read.iter().for_each(|path| toolchain.access.allow_but(path, is_private));
        toolchain.env.extend(
            source.language.env.iter().map(|(name, value)| (name.into(), fill_in(value, PROGRAM_FOLDER, "").into())),
        );
        let profile = self.profile(toolchain, trust, false);
        if !equipment.toolchain.executable.as_os_str().is_empty() && !profile.can_read(&equipment.toolchain.executable)
        {
            refuse!(
                "{} runs {}, which the sandbox does not open for a project's settings. Put it on the PATH, or pass --allow-read with the folder that it is installed in",
                source.language.title,
                equipment.toolchain.executable.display()
            );
        }
        Ok((equipment.executables.clone(), profile))
    }

    /// The real path of the command's program, and its profile.
    pub fn for_command(&self, words: &[OsString], trust: &Trust, sandbox: &Sandbox) -> Result<(PathBuf, Arc<Profile>)> {
        let program = toolchain::find(words[0].as_ref(), None)?;
        let mut toolchain = match trust {
            Trust::Submission { .. } => Arc::unwrap_or_clone(self.toolchain(program, None, sandbox)?),
            // A challenge's program is a stranger's, so only the interpreter that it finds on the PATH is opened.
            Trust::Judge { .. } => {
                let host = toolchain::interpreter_of(&program).filter(|host| {
                    which::which(host.file_name().unwrap_or_default()).is_ok_and(|found| found == *host)
                });
                let host = host.map(|host| self.toolchain(host, None, sandbox)).transpose()?;
                Toolchain { executable: program, ..host.map(Arc::unwrap_or_clone).unwrap_or_default() }
            }
        };
        if let Trust::Submission { .. } = trust {
            toolchain.access.allow(".");
            let values = words.iter().filter_map(|word| Some(Path::new(word.to_str()?.split_once('=')?.1)));
            let named = words[1..].iter().map(Path::new).chain(values);
            named.filter(|path| !toolchain::is_crowded(path)).for_each(|path| toolchain.access.allow(path));
        }
        self.scope.read.iter().for_each(|path| toolchain.access.allow_but(path, is_private));
        Ok((toolchain.executable.clone(), self.profile(toolchain, trust, true)))
    }

    fn profile(&self, toolchain: Toolchain, trust: &Trust, is_command: bool) -> Arc<Profile> {
        let scratch = |name: &str| (OsString::from(name), OsString::from(SCRATCH_FOLDER));
        let asked = self
            .policy
            .variables
            .iter()
            .filter_map(|(name, value)| Some((name.clone(), value.clone().or_else(|| env::var_os(name))?)));
        if !self.is_confined() {
            let env: BTreeMap<_, _> =
                env::vars_os().chain([scratch("TMPDIR")]).chain(toolchain.env).chain(asked).collect();
            return Profile { env: env.into_iter().collect(), ..Profile::default() }.into();
        }

        let mut access = Access::system();
        access.extend(&toolchain.access);
        let library_paths = ["JAVA_HOME", "LD_LIBRARY_PATH"].into_iter().filter_map(env::var_os);
        let library_paths: Vec<PathBuf> =
            library_paths.flat_map(|list| env::split_paths(&list).collect::<Vec<_>>()).collect();
        let is_outside =
            |path: &&PathBuf| path.is_absolute() && !sandbox::is_system_path(path) && !toolchain::is_crowded(path);
        library_paths.iter().filter(is_outside).chain(&self.policy.allow_read).for_each(|path| access.allow(path));
        let own = env::current_exe().into_iter().chain(which::which_all("golfcheck").into_iter().flatten());
        let own = own.filter_map(|path| path.canonicalize().ok());
        let is_source = matches!(trust, Trust::Submission { .. }) && !is_command;
        match trust {
            Trust::Submission { hidden } if is_source => {
                access.hide(&own.chain(crate::cache::root()).chain(hidden.iter().cloned()).collect::<Vec<_>>());
            }
            Trust::Submission { .. } => own.for_each(|path| access.allow(path)),
            Trust::Judge { folders, .. } => {
                own.for_each(|path| access.allow(path));
                folders.iter().for_each(|folder| access.allow_but(folder, is_private));
            }
        }

        // A shell would stop at the first `python3` on the PATH, even one that it may not run.
        let path = env::var_os("PATH").unwrap_or_default();
        let own_folder =
            toolchain.executable.parent().filter(|folder| !sandbox::is_system_path(folder)).map(PathBuf::from);
        let folders = own_folder
            .into_iter()
            .chain(env::split_paths(&path))
            .filter(|folder| folder.is_absolute() && access.reaches(folder));
        let fixed = [("PATH".into(), env::join_paths(folders).unwrap_or_default()), ("LANG".into(), "C.UTF-8".into())];
        let fixed = fixed.into_iter().chain(["HOME", "TMPDIR"].map(scratch));
        let env: BTreeMap<_, _> =
            toolchain::managers_variables().chain(fixed).chain(toolchain.env).chain(asked).collect();
        access.into_profile(env.into_iter().collect(), is_source).into()
    }
}
