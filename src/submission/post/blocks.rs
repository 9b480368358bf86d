//! Markdown and HTML, as one list of blocks.

use std::mem::take;
use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag, TagEnd};
use regex::{Captures, Regex};

use super::{pattern, refusal};
use crate::error::Result;

/// Stands in the text of some prose for each piece of inline code.
pub const SPAN: char = '\u{fffc}';

pub enum Block {
    Prose(Prose),
    Code(String),
    Comment(String),
}

impl Block {
    pub fn prose(&self) -> Option<&Prose> {
        if let Self::Prose(prose) = self { Some(prose) } else { None }
    }

    pub fn code(&self) -> Option<&str> {
        if let Self::Code(code) = self { Some(code) } else { None }
    }

    pub fn is_code(&self) -> bool {
        self.code().is_some()
    }
}

/// A heading or a paragraph, less whatever is struck out.
#[derive(Default)]
pub struct Prose {
    pub text: String,
    pub spans: Vec<String>,
    targets: Vec<String>,
    pub is_heading: bool,
    pub starts_bold: bool,
}

impl Prose {
    pub fn first_line(&self) -> String {
        let line = self.text.trim_start().lines().next().unwrap_or_default();
        line.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn lone_span(&self) -> Option<Vec<u8>> {
        self.spans.first().filter(|_| self.text.trim().chars().eq([SPAN])).map(|span| span.as_bytes().into())
    }

    /// The targets of its links, and then any word that could be a bare address.
    pub fn urls(&self) -> impl Iterator<Item = &str> {
        let words = self.text.split_whitespace().map(|word| word.trim_matches(['(', ')', '.', ',']));
        self.targets.iter().map(String::as_str).chain(words)
    }
}

static HTML_TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"<!--|<(/?)([A-Za-z][A-Za-z0-9]*)([^<>]*)>"));
static HREF: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?i-u:href) *= *["']?([^"' ]*)"#));
static ENTITY: LazyLock<Regex> = LazyLock::new(|| pattern("&#?[A-Za-z0-9]{1,32};"));
static MARKUP_IN_CODE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^\n|</code>[ \n]*$|</?(?i-u:code|span|strong|strike|em|kbd|su[bp]|[bis])( class=[^<>]*)?>")
});

pub fn read(markdown: &str) -> Result<Vec<Block>> {
    let mut markdown = markdown.trim_start_matches(['\u{feff}', '\r', '\n']).replace("\r\n", "\n");
    // Older posts have no space after the heading's `#`.
    let hashes = markdown.len() - markdown.trim_start_matches('#').len();
    if hashes > 0 {
        markdown.insert(hashes, ' ');
    }
    let mut reader = Reader { source: &markdown, ..Reader::default() };
    // A name such as `[Ruby]` loses its brackets even if the post was saved without the link's definition.
    let to_nowhere = |_: BrokenLink| Some(("".into(), "".into()));
    let parser = Parser::new_with_broken_link_callback(&markdown, Options::ENABLE_STRIKETHROUGH, Some(to_nowhere));
    for (event, range) in parser.into_offset_iter() {
        match event {
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => reader.html(range)?,
            _ if range.start < reader.read_up_to => {}
            event => reader.markdown(event),
        }
    }
    reader.end_prose();
    Ok(reader.blocks)
}

#[derive(Default)]
struct Reader<'a> {
    source: &'a str,
    /// A blank line can end an HTML block inside a `<pre>`, so HTML is read from the source, up to here.
    read_up_to: usize,
    blocks: Vec<Block>,
    prose: Prose,
    /// The code block or `<code>` that is open.
    code: Option<String>,
    is_struck: bool,
}

impl Reader<'_> {
    fn markdown(&mut self, event: Event) {
        match event {
            Event::Start(Tag::Heading { .. }) => self.start_heading(),
            Event::Start(Tag::CodeBlock(_)) => {
                self.end_prose();
                self.code = Some(String::new());
            }
            Event::End(TagEnd::CodeBlock) => {
                let code = self.code.take().unwrap_or_default();
                self.blocks.push(Block::Code(code.strip_suffix('\n').unwrap_or(&code).into()));
            }
            Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item) => {
                self.end_prose();
            }
            Event::Start(Tag::Strong) => self.start_bold(),
            Event::Start(Tag::Strikethrough) => self.strike(true),
            Event::End(TagEnd::Strikethrough) => self.strike(false),
            Event::Start(Tag::Link { dest_url, .. }) => self.target(&dest_url),
            Event::Text(text) => self.text(&text),
            Event::Code(span) => self.span(span.into_string()),
            Event::SoftBreak | Event::HardBreak => self.text("\n"),
            _ => {}
        }
    }

    fn html(&mut self, range: Range<usize>) -> Result<()> {
        self.read_up_to = self.read_up_to.max(range.start);
        while let Some(rest) = self.source.get(self.read_up_to..range.end) {
            let Some(token) = HTML_TOKEN.captures(rest) else {
                self.text(&decode_entities(rest));
                self.read_up_to = range.end;
                break;
            };
            self.text(&decode_entities(&rest[..token.get_match().start()]));
            self.read_up_to += token.get_match().end();
            match token.get(2) {
                Some(name) => self.tag(&name.as_str().to_ascii_lowercase(), token[1].is_empty(), &token[3])?,
                None => {
                    let comment = self.read_through("-->")?;
                    self.blocks.push(Block::Comment(comment));
                }
            }
        }
        Ok(())
    }

    fn tag(&mut self, name: &str, opens: bool, attributes: &str) -> Result<()> {
        match (name, opens) {
            ("pre", true) => {
                self.end_prose();
                let html = self.read_through("</pre>")?;
                let code = MARKUP_IN_CODE.replace_all(&html, "");
                // As in any code block, the last line's own line break is not part of the code.
                self.blocks.push(Block::Code(decode_entities(code.strip_suffix('\n').unwrap_or(&code))));
            }
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", true) => self.start_heading(),
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "p", _) => self.end_prose(),
            ("b" | "strong", true) => self.start_bold(),
            ("s" | "strike" | "del", _) => self.strike(opens),
            ("code", true) => self.code = Some(String::new()),
            ("code", false) => self.code.take().into_iter().for_each(|span| self.span(span)),
            ("a", true) => HREF.captures(attributes).iter().for_each(|href| self.target(&decode_entities(&href[1]))),
            ("sup" | "sub", _) => self.text(" "),
            ("br", _) => self.text("\n"),
            _ => {}
        }
        Ok(())
    }

    /// The source up to `end`, which is read too.
    fn read_through(&mut self, end: &str) -> Result<String> {
        let rest = &self.source[self.read_up_to..];
        let length = (rest.as_bytes().windows(end.len()))
            .position(|window| window.eq_ignore_ascii_case(end.as_bytes()))
            .ok_or_else(|| refusal(format!("the post is cut off: its HTML lacks a closing `{end}`")))?;
        self.read_up_to += length + end.len();
        Ok(rest[..length].into())
    }

    fn text(&mut self, text: &str) {
        match &mut self.code {
            Some(code) => *code += text,
            None if self.is_struck => {}
            // Leading blanks are dropped, so that `start_bold` need not look through them.
            None if self.prose.text.is_empty() => self.prose.text = text.trim_start().replace(SPAN, ""),
            None => self.prose.text += &text.replace(SPAN, ""),
        }
    }

    fn span(&mut self, span: String) {
        if !self.is_struck {
            self.prose.text.push(SPAN);
            self.prose.spans.push(span);
        }
    }

    fn target(&mut self, url: &str) {
        if !self.is_struck {
            self.prose.targets.push(url.into());
        }
    }

    fn strike(&mut self, is_struck: bool) {
        self.text(" ");
        self.is_struck = is_struck;
    }

    fn start_bold(&mut self) {
        self.prose.starts_bold |= self.prose.text.is_empty();
    }

    fn start_heading(&mut self) {
        self.end_prose();
        self.prose.is_heading = true;
    }

    fn end_prose(&mut self) {
        (self.code, self.is_struck) = (None, false);
        let prose = take(&mut self.prose);
        if !prose.text.is_empty() || !prose.targets.is_empty() {
            self.blocks.push(Block::Prose(prose));
        }
    }
}

/// Markdown has the same entities as HTML, so its parser reads each one.
fn decode_entities(html: &str) -> String {
    let decode = |entity: &Captures| -> String {
        let text = |event| if let Event::Text(text) = event { Some(text.into_string()) } else { None };
        Parser::new(&entity[0]).filter_map(text).collect()
    };
    ENTITY.replace_all(html, decode).into()
}
