//! The table of languages, and how a file, a name, a heading or a link picks one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Entry, Language};
use crate::error::{Error, Result, refuse};
use crate::settings::Origin;
use crate::submission::link::Link;
use crate::text;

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
            toml::from_str(include_str!("../languages.toml")).expect("the table is valid");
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
