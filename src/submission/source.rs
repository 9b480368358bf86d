//! Source code, from a file, a link or a posted answer: the bytes that count, and the bytes that run.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

use super::encoding::{self, Size};
use super::language::Language;
use super::link::{self, Link};
use super::post::Post;
use crate::error::{Error, Result, refuse};
use crate::settings::{Declaration, FunctionName, Scope};
use crate::sync::lock;
use crate::{files, text};

/// Uncounted text around a source.
#[derive(Clone, Default)]
pub struct Wrapper {
    pub header: Vec<u8>,
    pub footer: Vec<u8>,
}

#[derive(Clone)]
pub struct Source {
    /// In UTF-8 where its language has a code page.
    pub code: Vec<u8>,
    pub size: Size,
    pub language: Arc<Language>,
    pub flags: Vec<String>,
    pub wrapper: Wrapper,
    /// What its settings let it read.
    pub read: Vec<PathBuf>,
    /// The link that it came from or that its post holds.
    pub link: Option<Link>,
    pub notes: Vec<String>,
}

/// What a file, a link or a post holds.
#[derive(Default)]
struct Written {
    code: Vec<u8>,
    /// A post's name for its language.
    heading: Option<String>,
    flags: Vec<String>,
    wrapper: Wrapper,
    link: Option<Link>,
    call: Declaration,
    claimed_bytes: Option<usize>,
    notes: Vec<String>,
}

impl Written {
    fn read(word: &Path, is_source_file: bool) -> Result<Self> {
        match word.to_str().filter(|word| link::is_link(word) && !Path::new(word).exists()) {
            Some(url) => {
                let link = Link::decode(url).map_err(|error| error.in_file(Path::new("the link")))?;
                Ok(Self { code: link.code.clone(), flags: link.flags.clone(), link: Some(link), ..Self::default() })
            }
            None if is_source_file => Ok(Self { code: files::read_bytes(word)?, ..Self::default() }),
            None => {
                Self::of_post(&files::read_exact_text(word, files::SIZE_LIMIT)?).map_err(|error| error.in_file(word))
            }
        }
    }

    fn of_post(markdown: &str) -> Result<Self> {
        let post = Post::read(markdown)?;
        let unreadable =
            |_| Error::bad_input(None, "its `golfcheck call` comment holds flags that golfcheck does not know");
        let linked_flags = post.link.iter().flat_map(|link| link.flags.clone());
        Ok(Self {
            // A link holds the very words that ran, where a heading may only name them.
            flags: Some(linked_flags.collect::<Vec<_>>()).filter(|flags| !flags.is_empty()).unwrap_or(post.flags),
            code: post.code,
            heading: Some(post.language),
            wrapper: Wrapper { header: post.header, footer: post.footer },
            link: post.link,
            call: Declaration::from_words(&post.call).map_err(unreadable)?.call(),
            claimed_bytes: post.claimed_bytes,
            notes: Vec::from_iter(post.link_problem.map(|problem| format!("the post's link is not used: {problem}"))),
        })
    }
}

/// A header may be a pipe, which can be read only once however many sources it wraps.
fn read_part(path: &Path) -> Result<Vec<u8>> {
    static PIPED: LazyLock<Mutex<HashMap<PathBuf, Vec<u8>>>> = LazyLock::new(Mutex::default);
    let mut piped = lock(&PIPED);
    if let Some(bytes) = piped.get(path) {
        return Ok(bytes.clone());
    }
    let bytes = files::read_exact_text(path, files::SIZE_LIMIT)?.into_bytes();
    if !path.is_file() {
        piped.insert(path.into(), bytes.clone());
    }
    Ok(bytes)
}

impl Source {
    pub fn is_post(path: &Path, scope: &Scope) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"))
            && !scope.languages.has_extension_of(path)
    }

    pub(super) fn read(word: &Path, declared: Declaration, scope: &Scope) -> Result<(Self, Declaration)> {
        let mut written = Written::read(word, !Self::is_post(word, scope))?;
        if written.link.as_ref().is_some_and(|link| !link.arguments.is_empty() && link.input.is_empty())
            && written.call.function.is_none()
        {
            written.call.args.get_or_insert(super::Split::Lines);
        }
        let declaration = declared.over(written.call);
        let languages = &scope.languages;
        let language = match (&declaration.lang, &written.heading, &written.link) {
            (Some(name), ..) => languages.named(name)?,
            // A link's id is exact, where a heading may leave out the version.
            (None, Some(heading), link) => {
                let linked = link.as_ref().and_then(|link| languages.of_link(link).ok());
                languages.of_heading(heading, linked).map_err(|error| error.in_file(word))?
            }
            (None, None, Some(link)) => languages.of_link(link)?,
            (None, None, None) => languages.of_file(word)?,
        };
        let flags = match &declaration.flags {
            Some(line) => match shlex::split(line) {
                Some(flags) => flags,
                None => refuse!("the flags {} have an unclosed quote", text::quote(line)),
            },
            // golfcheck's own links spell out what the language's command already has.
            None => written.flags.strip_prefix(&language.link_flags[..]).unwrap_or(&written.flags).to_vec(),
        };

        let is_function = !matches!(declaration.function, None | Some(FunctionName::Unnamed(false)));
        let has_wrapper = !written.wrapper.header.is_empty() || !written.wrapper.footer.is_empty();
        if let Some(link) = written.link.as_ref().filter(|_| !is_function && !has_wrapper) {
            // The sites put a line break after a header even if it ends in one.
            let header =
                if link.header.ends_with(b"\n") { [&link.header[..], b"\n"].concat() } else { link.header.clone() };
            written.wrapper = Wrapper { header, footer: link.footer.clone() };
        }
        let wrapper = Wrapper {
            header: declaration.header.as_deref().map_or(Ok(written.wrapper.header), read_part)?,
            footer: declaration.footer.as_deref().map_or(Ok(written.wrapper.footer), read_part)?,
        };

        let (code, size) = encoding::read(written.code, language.encoding.as_ref());
        let claim = written.claimed_bytes.filter(|&claimed| claimed != size.bytes);
        let mut notes = written.notes;
        notes.extend(claim.map(|claimed| {
            format!("the post claims {}, but its code has {}", text::count(claimed, "byte"), size.bytes)
        }));
        let read = scope.read.iter().chain(&language.read).cloned().collect();
        Ok((Self { code, size, language, flags, wrapper, read, link: written.link, notes }, declaration))
    }

    /// Header, code and footer, each starting on a line of its own.
    pub fn whole_program(&self) -> Vec<u8> {
        let mut program = Vec::new();
        for part in [&self.wrapper.header, &self.code, &self.wrapper.footer] {
            if !part.is_empty() && !program.is_empty() && !program.ends_with(b"\n") {
                program.push(b'\n');
            }
            program.extend(part);
        }
        program
    }
}
