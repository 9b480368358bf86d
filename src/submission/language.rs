//! The table of languages, which settings files extend.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regex::bytes::RegexBuilder;
use serde::Deserialize;

use super::encoding::CodePage;
use super::function::Driver;
use super::link::{Link, Site};
use super::warm::Warm;
use crate::error::{Error, Result, refuse};
use crate::settings::Origin;
use crate::{files, text};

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

/// Later entries win an extension.
#[derive(Clone)]
pub struct Languages {
    all: Vec<Arc<Language>>,
    /// The table before any checkout changed it.
    trusted: Vec<Arc<Language>>,
}

impl Languages {
    pub fn built_in() -> Self {
        let mut table: BTreeMap<String, _> =
            toml::from_str(include_str!("languages.toml")).expect("the table is valid");
        let origin = Origin { file: PathBuf::new(), folder: PathBuf::new(), is_trusted: true };
        let mut languages = Self { all: Vec::new(), trusted: Vec::new() };
        languages.extend(table.remove("languages").unwrap_or_default(), &origin).expect("the table is whole");
        languages
    }

    pub fn extend(&mut self, entries: BTreeMap<String, Entry>, origin: &Origin) -> Result<()> {
        for (name, entry) in entries {
            let mut language = match self.all.iter().position(|language| language.name.eq_ignore_ascii_case(&name)) {
                Some(index) => Arc::unwrap_or_clone(self.all.remove(index)),
                None => Language { title: name.clone(), name, ..Language::default() },
            };
            language.update(entry, origin)?;
            self.all.push(language.into());
        }
        if origin.is_trusted {
            self.trusted = self.all.clone();
        }
        Ok(())
    }

    pub fn all(&self) -> &[Arc<Language>] {
        &self.all
    }

    /// Trusted arguments with which a tool describes itself. `python3.12` is asked as `python3` is.
    pub fn locate_for(&self, tool: &str) -> &[String] {
        let unversioned = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').to_owned();
        let known = || self.trusted.iter().filter(|language| !language.locate.is_empty());
        let found = known()
            .find(|language| tool.starts_with(language.tool()) && unversioned(tool) == unversioned(language.tool()));
        found
            .or_else(|| known().find(|language| unversioned(language.tool()) == tool))
            .map_or(&[], |language| &language.locate)
    }

    fn claimants(&self, extension: &str) -> impl Iterator<Item = &Arc<Language>> {
        self.all
            .iter()
            .rev()
            .filter(move |language| language.extensions.iter().any(|own| own.eq_ignore_ascii_case(extension)))
    }

    pub fn has_extension_of(&self, path: &Path) -> bool {
        self.claimants(&path.extension().unwrap_or_default().to_string_lossy()).next().is_some()
    }

    fn of_extension(&self, extension: &str) -> Result<Option<Arc<Language>>> {
        let mut claimants = self.claimants(extension);
        let Some(last) = claimants.next() else { return Ok(None) };
        if let Some(rival) = claimants.find(|rival| rival.claimed_in == last.claimed_in) {
            let (first, second) = (&rival.name, &last.name);
            let cause = format!(
                "{first} and {second} both claim the extension .{extension}: give it to one of them, or choose with --lang"
            );
            return Err(Error::bad_input(None, cause).in_file(&last.claimed_in));
        }
        Ok(Some(last.clone()))
    }

    pub fn of_file(&self, path: &Path) -> Result<Arc<Language>> {
        match self.of_extension(&path.extension().unwrap_or_default().to_string_lossy())? {
            Some(language) => Ok(language),
            None => refuse!(
                "{}: no language has this extension. Name one with --lang (`golfcheck languages` lists them), or give a command after `--`",
                path.display()
            ),
        }
    }

    fn called(&self, name: &str) -> Option<Arc<Language>> {
        let by_name = self.all.iter().find(|language| language.name.eq_ignore_ascii_case(name));
        let is_called = |language: &&Arc<Language>| {
            language.names.iter().chain([&language.title]).any(|known| known.eq_ignore_ascii_case(name))
        };
        by_name.or_else(|| self.all.iter().rfind(is_called)).cloned()
    }

    /// By its name, its title or an extension.
    pub fn named(&self, name: &str) -> Result<Arc<Language>> {
        match self.called(name).map_or_else(|| self.of_extension(name), |language| Ok(Some(language)))? {
            Some(language) => Ok(language),
            None => refuse!("there is no language {}: `golfcheck languages` lists them", text::quote(name)),
        }
    }

    /// A heading that is golfcheck's own title is exact. Any other may be vaguer than its post's link.
    pub fn of_heading(&self, heading: &str, linked: Option<Arc<Language>>) -> Result<Arc<Language>> {
        let titled = self.all.iter().rfind(|language| language.title == heading).cloned();
        let shares_id = |own: &Arc<Language>, other: &Arc<Language>| own.ato.iter().any(|id| other.ato.contains(id));
        let linked = linked.filter(|linked| titled.as_ref().is_none_or(|titled| !shares_id(titled, linked)));
        let found = linked.or(titled).or_else(|| self.called(heading)).or_else(|| self.called_with_version(heading));
        found.ok_or_else(|| Error::bad_input(None, unknown(heading)))
    }

    /// As in `Java 8`, `Python 3.11` or `Bash + bc`, but not `Vyxal 3` where the table has `Vyxal 2`.
    fn called_with_version(&self, heading: &str) -> Option<Arc<Language>> {
        let unbracketed =
            heading.split(" +").next()?.split('(').next().filter(|_| !heading.contains("legacy"))?.trim_end();
        let shorter = std::iter::successors(Some(unbracketed), |name| Some(name.rsplit_once([' ', '.'])?.0));
        let mut shorter = shorter.take_while(|name| !unbracketed[name.len()..].contains(char::is_alphabetic));
        let (name, language) = shorter.find_map(|name| Some((name, self.called(name)?)))?;
        let is_versioned = |known: &String| {
            known.strip_prefix(name).is_some_and(|rest| rest.trim_start_matches(' ').parse::<u8>().is_ok())
        };
        (name == unbracketed || !language.names.iter().any(is_versioned)).then_some(language)
    }

    pub fn of_link(&self, link: &Link) -> Result<Arc<Language>> {
        let found = self.all.iter().rfind(|language| language.ids(link.site).contains(&link.language)).cloned();
        found.ok_or_else(|| Error::bad_input(None, unknown(&link.language)).in_file(Path::new("the link")))
    }
}

fn unknown(name: &str) -> String {
    format!(
        "its language, {}, is not one that golfcheck knows. Choose one with --lang, or add it in your settings",
        text::quote(name)
    )
}
