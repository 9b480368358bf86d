//! The table of languages, and the settings files that extend it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use regex::bytes::{Regex, RegexBuilder};
use serde::Deserialize;

use crate::error::{Error, Result, refuse};
use crate::files;

const PROJECT_SETTINGS: &str = "golfcheck.toml";

/// A command line, split as a shell would but never given to one.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Words(pub Vec<String>);

impl TryFrom<String> for Words {
    type Error = &'static str;

    fn try_from(line: String) -> Result<Self, Self::Error> {
        shlex::split(&line).map(Self).ok_or("this command has an unclosed quote")
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    title: Option<String>,
    extensions: Option<Vec<String>>,
    stem: Option<Vec<String>>,
    build: Option<Words>,
    version: Option<Words>,
    run: Option<Words>,
    locate: Option<Words>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SettingsFile {
    #[serde(default)]
    languages: BTreeMap<String, Entry>,
}

#[derive(Clone, Debug, Default)]
pub struct Language {
    pub name: String,
    pub title: String,
    /// The first is the one that the source is given when it runs.
    pub extensions: Vec<String>,
    stem: Vec<String>,
    /// Empty for an interpreted language.
    pub build: Vec<String>,
    /// Arguments that make the compiler print its version.
    pub version: Vec<String>,
    pub run: Vec<String>,
    /// Arguments that make the interpreter print its real path.
    pub locate: Vec<String>,
}

fn stem_pattern(pattern: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern).unicode(false).build()
}

impl Language {
    /// The file name, less its extension, that this source must have.
    pub fn stem_for(&self, source: &[u8]) -> Result<String> {
        for pattern in &self.stem {
            let pattern = stem_pattern(pattern)
                .map_err(|error| Error::Refused(format!("`stem` of language {}: {error}", self.name)))?;
            let found = pattern.captures(source).and_then(|groups| groups.get(1));
            // The name comes from a stranger's source, and must not lead out of its folder.
            let is_plain =
                |name: &&str| name.len() < 200 && name.chars().all(|c| c.is_alphanumeric() || "_$".contains(c));
            if let Some(stem) = found.and_then(|name| str::from_utf8(name.as_bytes()).ok()).filter(is_plain) {
                return Ok(stem.into());
            }
        }
        Ok("main".into())
    }

    fn update(&mut self, entry: Entry) {
        // A helper's arguments suit only the command that they were written for.
        if let Some(Words(build)) = entry.build {
            if build.first() != self.build.first() {
                self.version.clear();
            }
            self.build = build;
        }
        if let Some(Words(run)) = entry.run {
            if run.first() != self.run.first() {
                self.locate.clear();
            }
            self.run = run;
        }
        if let Some(extensions) = entry.extensions {
            self.extensions = extensions.iter().map(|extension| extension.trim_start_matches('.').into()).collect();
        }
        self.title = entry.title.unwrap_or(std::mem::take(&mut self.title));
        self.stem = entry.stem.unwrap_or(std::mem::take(&mut self.stem));
        self.version = entry.version.map_or(std::mem::take(&mut self.version), |words| words.0);
        self.locate = entry.locate.map_or(std::mem::take(&mut self.locate), |words| words.0);
    }
}

/// Later entries win an extension.
#[derive(Default)]
pub struct Languages(Vec<Language>);

impl Languages {
    /// The built-in table, then the user's settings, then the project's or `chosen`.
    pub fn load(chosen: Option<&Path>) -> Result<Self> {
        let mut table = Self::default();
        let built_in = Path::new("languages.toml");
        table.extend(files::parse_toml(include_str!("languages.toml"), built_in)?, built_in)?;
        let project =
            chosen.map(PathBuf::from).or_else(|| Some(PathBuf::from(PROJECT_SETTINGS)).filter(|path| path.exists()));
        for path in files::user_settings().filter(|path| path.exists()).into_iter().chain(project) {
            table.extend(files::read_toml(&path)?, &path)?;
        }
        Ok(table)
    }

    fn extend(&mut self, settings: SettingsFile, path: &Path) -> Result<()> {
        for (name, entry) in settings.languages {
            let mut language = match self.0.iter().position(|language| language.name.eq_ignore_ascii_case(&name)) {
                Some(index) => self.0.remove(index),
                None => Language { title: name.clone(), name, ..Language::default() },
            };
            language.update(entry);
            let is_plain = |extension: &String| !extension.is_empty() && !extension.contains(['/', '\\']);
            let lacking = if language.run.is_empty() {
                "a `run` command"
            } else if language.extensions.is_empty() || !language.extensions.iter().all(is_plain) {
                "`extensions`, such as [\"py\"]"
            } else {
                self.0.push(language);
                continue;
            };
            return Err(Error::bad_input(None, format!("[languages.{}] needs {lacking}", language.name)).in_file(path));
        }
        Ok(())
    }

    pub fn all(&self) -> &[Language] {
        &self.0
    }

    fn with_extension(&self, wanted: &str) -> Option<&Language> {
        self.0
            .iter()
            .rfind(|language| language.extensions.iter().any(|extension| extension.eq_ignore_ascii_case(wanted)))
    }

    pub fn of_file(&self, path: &Path) -> Option<&Language> {
        self.with_extension(path.extension()?.to_str()?)
    }

    /// The language that `name` gives by name, title or extension, or else the file's own.
    pub fn choose(&self, path: &Path, name: Option<&str>) -> Result<&Language> {
        let named = |name: &str| {
            let is_named = |language: &&Language| {
                [&language.name, &language.title].iter().any(|known| known.eq_ignore_ascii_case(name))
            };
            self.0.iter().find(is_named).or_else(|| self.with_extension(name))
        };
        match (name, name.map_or_else(|| self.of_file(path), named)) {
            (_, Some(language)) => Ok(language),
            (Some(name), None) => refuse!("there is no language `{name}`: `golfcheck languages` lists them"),
            (None, None) => refuse!(
                "{}: no language has this extension. Name one with --lang (`golfcheck languages` lists them), or give a command after `--`",
                path.display()
            ),
        }
    }
}
