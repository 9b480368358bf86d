//! One language, as the built-in table and the settings files describe it.

mod table;

use std::collections::BTreeMap;
use std::path::PathBuf;

use regex::bytes::RegexBuilder;
use serde::Deserialize;

use super::encoding::CodePage;
use super::function::Driver;
use super::link::Site;
use super::warm::Warm;
use crate::error::{Error, Result};
use crate::files;
use crate::settings::Origin;
pub use table::Languages;

/// A command line, split as a shell would but never given to one.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
struct Words(Vec<String>);

impl TryFrom<String> for Words {
    type Error = &'static str;

    fn try_from(line: String) -> Result<Self, Self::Error> {
        shlex::split(&line).map(Self).ok_or("this command has an unclosed quote")
    }
}

/// One `[languages.NAME]` table. docs/languages.md explains the fields.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    title: Option<String>,
    names: Option<Vec<String>>,
    extensions: Option<Vec<String>>,
    file: Option<String>,
    stem: Option<Vec<String>>,
    beside: Option<BTreeMap<String, String>>,
    build: Option<Words>,
    version: Option<Words>,
    run: Option<Words>,
    locate: Option<Words>,
    tools: Option<Vec<String>>,
    env: BTreeMap<String, String>,
    read: Vec<PathBuf>,
    encoding: Option<CodePage>,
    driver: Option<String>,
    warm: Option<Warm>,
    preload: Option<String>,
    install: Option<String>,
    tio: Option<Vec<String>>,
    ato: Option<Vec<String>>,
    link_flags: Option<Vec<String>>,
    code_flags: Option<Vec<String>>,
}

#[derive(Clone, Default)]
pub struct Language {
    pub name: String,
    pub title: String,
    names: Vec<String>,
    pub extensions: Vec<String>,
    file: Option<String>,
    stem: Vec<String>,
    pub beside: BTreeMap<String, String>,
    /// Empty for an interpreted language.
    pub build: Vec<String>,
    pub version: Vec<String>,
    pub run: Vec<String>,
    pub locate: Vec<String>,
    pub tools: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub read: Vec<PathBuf>,
    pub encoding: Option<CodePage>,
    pub driver: Option<Driver>,
    pub warm: Option<Warm>,
    pub preload: Option<String>,
    pub install: Option<String>,
    tio: Vec<String>,
    ato: Vec<String>,
    pub link_flags: Vec<String>,
    pub code_flags: Vec<String>,
    /// The folder of a checkout whose settings chose its commands.
    pub checkout: Option<PathBuf>,
    /// The settings file that gave it its extensions.
    claimed_in: PathBuf,
}

fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(['/', '\\', '\0']) && name != ".."
}

impl Language {
    /// The compiler, or else the interpreter.
    pub fn tool(&self) -> &str {
        self.build.first().unwrap_or(&self.run[0])
    }

    pub fn ids(&self, site: Site) -> &[String] {
        if site == Site::Tio { &self.tio } else { &self.ato }
    }

    /// The name that this source's file must have.
    pub fn file_for(&self, source: &[u8]) -> Result<String> {
        for pattern in &self.stem {
            let pattern = RegexBuilder::new(pattern).unicode(false).build();
            let pattern =
                pattern.map_err(|error| Error::Refused(format!("`stem` of language {}: {error}", self.name)))?;
            let found = pattern.captures(source).and_then(|groups| groups.get(1));
            // The name comes from a stranger's source, and must not lead out of its folder.
            let is_plain =
                |name: &&str| name.len() < 200 && name.chars().all(|c| c.is_alphanumeric() || "_$".contains(c));
            if let Some(stem) = found.and_then(|name| str::from_utf8(name.as_bytes()).ok()).filter(is_plain) {
                return Ok(format!("{stem}.{}", self.extensions[0]));
            }
        }
        Ok(self.file.clone().unwrap_or_else(|| format!("main.{}", self.extensions[0])))
    }

    fn update(&mut self, entry: Entry, origin: &Origin) -> Result<()> {
        fn replace<T>(old: &mut T, new: Option<impl Into<T>>) {
            new.into_iter().for_each(|new| *old = new.into());
        }
        let [build, version, run, locate] =
            [entry.build, entry.version, entry.run, entry.locate].map(|words| Some(words?.0));
        let old_tool = self.build.first().or(self.run.first()).cloned();
        if !origin.is_trusted && (build.is_some() || run.is_some() || locate.is_some() || entry.tools.is_some()) {
            self.checkout = Some(origin.folder.clone());
        }
        if let Some(run) = &run {
            // A hook was proved only with the command that it came with.
            self.warm = None;
            if !run.iter().any(|word| word.contains("{dir}")) {
                self.build.clear();
            }
        }
        replace(&mut self.build, build);
        replace(&mut self.run, run);
        if self.build.first().or(self.run.first()) != old_tool.as_ref() {
            // These suit only the tool that they were written for.
            (self.version, self.locate, self.tools, self.install) = Default::default();
        }
        if let Some(extensions) = entry.extensions {
            self.extensions = extensions.iter().map(|extension| extension.trim_start_matches('.').into()).collect();
            (self.claimed_in, self.file) = (origin.file.clone(), None);
        }
        if let Some(name) = entry.driver {
            let own =
                || files::read_exact_text(&origin.resolve(name.as_ref())?, files::SIZE_LIMIT).map(Driver::of_text);
            self.driver = Some(Driver::built_in(&name).map_or_else(own, Ok)?);
        }
        for path in &entry.read {
            self.read.push(origin.resolve(path)?);
        }
        self.env.extend(entry.env);
        replace(&mut self.title, entry.title);
        replace(&mut self.names, entry.names);
        replace(&mut self.file, entry.file);
        replace(&mut self.stem, entry.stem);
        replace(&mut self.beside, entry.beside);
        replace(&mut self.version, version);
        replace(&mut self.locate, locate);
        replace(&mut self.tools, entry.tools);
        replace(&mut self.encoding, entry.encoding);
        replace(&mut self.warm, entry.warm);
        replace(&mut self.preload, entry.preload);
        replace(&mut self.install, entry.install);
        replace(&mut self.tio, entry.tio);
        replace(&mut self.code_flags, entry.code_flags);
        replace(&mut self.ato, entry.ato);
        replace(&mut self.link_flags, entry.link_flags);

        let words = [&self.build, &self.run, &self.version, &self.locate].into_iter().flatten();
        let lacking = if self.run.is_empty() {
            "a `run` command"
        } else if self.extensions.is_empty() || !self.extensions.iter().all(|extension| is_plain_name(extension)) {
            "`extensions`, such as [\"py\"]"
        } else if !self.file.iter().chain(self.beside.keys()).chain(&self.tools).all(|name| is_plain_name(name)) {
            "plain names, without a folder, in `file`, `beside` and `tools`"
        } else if words.chain(self.env.values()).any(|word| word.contains('\0')) {
            "commands and variables without a NUL"
        } else {
            return Ok(());
        };
        Err(origin.complain(format!("[languages.{}] needs {lacking}", self.name)))
    }
}
