//! A posted answer, read back from its Markdown.

use std::mem::take;
use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag, TagEnd};
use regex::{Captures, Regex};

use super::link::{Link, is_link};
use crate::error::{Error, Result};

/// The sentences that golfcheck's own posts put before a block.
pub const HEADER_LABEL: &str = "Header, not counted:";
pub const FOOTER_LABEL: &str = "Footer, not counted:";
pub const HEX_DUMP_LABEL: &str = "restores it from this hex dump:";

/// The openings of golfcheck's own HTML comments, each of which goes on with a JSON list of words.
pub const CALL_COMMENT: &str = "golfcheck call:";
pub const FLAGS_COMMENT: &str = "golfcheck flags:";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Post {
    /// The name in the heading, without its markup, flags or size. With no heading, the link's id.
    pub language: String,
    pub flags: Vec<String>,
    pub claimed_bytes: Option<usize>,
    pub code: Vec<u8>,
    /// Only golfcheck's own posts show a header and a footer. Others keep them in the link.
    pub header: Vec<u8>,
    pub footer: Vec<u8>,
    /// The first link that holds a program.
    pub link: Option<Link>,
    /// Why that link could not be read, in a post that shows its code. The user should hear of it.
    pub link_problem: Option<String>,
    /// golfcheck's flags for how the code is called. Anyone can write any words here, so check each one.
    pub call: Vec<String>,
}

impl Post {
    pub fn read(markdown: &str) -> Result<Self> {
        let blocks = blocks(markdown)?;
        let heading_at = find_heading(&blocks);
        let mut answer = &blocks[heading_at.unwrap_or(0)..];
        let mut post = Self::default();
        if let (Some(_), [Block::Prose(heading), rest @ ..]) = (heading_at, answer) {
            post.read_heading(heading);
            // Another heading with a size opens another answer, such as an earlier version.
            let opens_answer = |block: &Block| block.prose().is_some_and(Prose::opens_answer);
            let first_code = rest.iter().position(Block::is_code).unwrap_or(0);
            let length = rest[first_code..].iter().position(opens_answer).map_or(rest.len(), |at| first_code + at);
            answer = &answer[..=length];
        }
        let shown_code = post.read_body(answer)?;
        let mut urls = answer.iter().filter_map(Block::prose).flat_map(Prose::urls).filter(|url| is_link(url));
        match urls.find_map(|url| Link::program_at(url).transpose()).transpose() {
            Ok(link) => post.link = link,
            Err(Error::BadFile { cause, .. }) if shown_code.is_some() => post.link_problem = Some(cause),
            Err(error) => return Err(error),
        }
        post.code = shown_code
            .or_else(|| Some(post.link.as_ref()?.code.clone()))
            .or_else(|| answer.iter().filter_map(Block::prose).find_map(Prose::lone_span))
            .ok_or_else(|| refusal("the post has no code block, and no link that holds a program"))?;
        if post.language.is_empty() {
            let missing = || refusal("the post has no heading that names its language, such as `# Ruby, 9 bytes`");
            post.language = post.link.as_ref().ok_or_else(missing)?.language.clone();
        }
        Ok(post)
    }

    /// Reads golfcheck's own labelled blocks and comments, and returns the code if a block shows it.
    fn read_body(&mut self, blocks: &[Block]) -> Result<Option<Vec<u8>>> {
        let (mut code, mut header, mut footer) = (None, None, None);
        let mut part = &mut code;
        let mut label = "";
        for block in blocks {
            match block {
                Block::Prose(prose) => {
                    label = prose.text.trim();
                    match label {
                        HEADER_LABEL => part = &mut header,
                        FOOTER_LABEL => part = &mut footer,
                        _ => {}
                    }
                }
                Block::Code(dump) if label.ends_with(HEX_DUMP_LABEL) => {
                    *part = Some(from_hex_dump(dump).ok_or_else(|| refusal("the post's hex dump is damaged"))?);
                    label = "";
                }
                // Later blocks explain the code.
                Block::Code(text) => drop(part.get_or_insert_with(|| text.as_bytes().into())),
                Block::Comment(comment) => {
                    for (opening, words) in [(CALL_COMMENT, &mut self.call), (FLAGS_COMMENT, &mut self.flags)] {
                        let Some(list) = comment.trim().strip_prefix(opening) else { continue };
                        *words = serde_json::from_str(list).map_err(|_| {
                            refusal(format!("the post's `{opening}` comment is not a JSON list of words"))
                        })?;
                    }
                }
            }
        }
        // A golfer's own hex dump has no set label, but it stands in for the code or follows it, and has its size.
        let mut dumps = blocks.iter().filter_map(Block::code).take(2).filter_map(from_hex_dump);
        let is_claimed = |bytes: &Vec<u8>| Some(bytes.len()) == self.claimed_bytes;
        if !code.as_ref().is_some_and(is_claimed) && header.is_none() && footer.is_none() {
            code = dumps.find(is_claimed).or(code);
        }
        (self.header, self.footer) = (header.unwrap_or_default(), footer.unwrap_or_default());
        Ok(code)
    }

    fn read_heading(&mut self, heading: &Prose) {
        let line = heading.first_line();
        let (named, rest) = line.split_at(name_end(&line));
        self.claimed_bytes = claimed_bytes(rest);

        let size_at = SIZE.find(&line).map_or(line.len(), |size| size.start());
        let mut name = String::new();
        let mut spans = heading.spans.iter();
        for (at, c) in line.char_indices() {
            let span = if c == SPAN { spans.next() } else { None };
            match span {
                // `jq`, or R + `purrr`.
                Some(span) if !span.starts_with('-') && (at == 0 || line[..at].ends_with(" + ")) => name += span,
                Some(span) if span.starts_with('-') || at < size_at => {
                    self.flags.extend(shlex::split(span).unwrap_or_else(|| span.split(' ').map(Into::into).collect()));
                }
                None if at < named.len() => name.push(c),
                _ => {}
            }
        }
        // Perl -p, or Perl (-p).
        let name = BARE_FLAG.replace_all(&name, |found: &Captures| {
            self.flags.push(found[2].into());
            found[1].to_string()
        });
        self.language = tidy_name(&name);
    }
}

fn refusal(cause: impl Into<String>) -> Error {
    Error::bad_input(None, cause)
}

/// The format of `xxd`. Each line's offset must be right, so that a lost line is noticed.
fn from_hex_dump(dump: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for line in dump.lines() {
        let (offset, rest) = line.split_once(": ")?;
        if usize::from_str_radix(offset.trim(), 16) != Ok(bytes.len()) {
            return None;
        }
        let digits = rest.split("  ").next()?.replace(' ', "");
        for at in (0..digits.len()).step_by(2) {
            bytes.push(u8::from_str_radix(digits.get(at..at + 2)?, 16).ok()?);
        }
    }
    (!bytes.is_empty()).then_some(bytes)
}

// The heading.

fn pattern(ascii: &str) -> Regex {
    Regex::new(ascii).expect("the pattern is valid")
}

static SIZE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i-u)\b[0-9][0-9.]*( ?[+=] ?[0-9]+)* ?(bytes?|char(acter)?s?)\b"));
static BYTES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i-u)(\+ ?)?([0-9]{1,3}(?:,[0-9]{3})+|[0-9][0-9.]*) ?(?:bytes?|b)\b"));
static BARE_FLAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"([ (])(--?[A-Za-z0-9][^ (),]*)"));
static LEFT_BY_FLAGS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\([ ,]*(with *)?(flags? *)?\)|( (\+|with|flags?|-|–|—)|[ ,:(])+$"));

/// Where the answer's heading is, among what comes before the first code.
fn find_heading(blocks: &[Block]) -> Option<usize> {
    let opening = blocks.iter().take_while(|block| !block.is_code());
    let find = |fits: fn(&Prose) -> bool| opening.clone().position(|block| block.prose().is_some_and(fits));
    find(Prose::opens_answer)
        .or_else(|| find(|prose| prose.is_heading))
        .or_else(|| find(|prose| prose.starts_bold))
        .or_else(|| find(Prose::has_size))
}

/// A name runs up to the size, or to the first punctuation outside its own brackets.
fn name_end(line: &str) -> usize {
    let size_at = SIZE.find(line).map_or(line.len(), |size| size.start());
    let mut depth = 0_usize;
    for (at, c) in line[..size_at].char_indices() {
        match c {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ if depth > 0 || at == 0 => {}
            ',' | ':' | '–' | '—' => return at,
            ' ' if line[at..].starts_with(" - ") => return at,
            _ => {}
        }
    }
    size_at
}

fn tidy_name(name: &str) -> String {
    let name = LEFT_BY_FLAGS.replace_all(name, "");
    let mut name = name.split_whitespace().collect::<Vec<_>>().join(" ").replace(", )", ")").replace(" )", ")");
    if name.matches('(').count() > name.matches(')').count() {
        name.push(')');
    }
    name
}

/// `None` for a size in characters, in fractions of a byte, or as a sum that is not worked out.
fn claimed_bytes(after_name: &str) -> Option<usize> {
    let after_name = after_name.trim_matches([' ', ',', ':', '-', '–', '—']);
    match BYTES.captures(after_name) {
        Some(found) if found.get(1).is_some() => None,
        Some(found) => found[2].replace(',', "").parse().ok(),
        None => after_name.parse().ok(),
    }
}

// Markdown and HTML, as one list of blocks.

/// Stands in the text of some prose for each piece of inline code.
const SPAN: char = '\u{fffc}';

enum Block {
    Prose(Prose),
    Code(String),
    Comment(String),
}

impl Block {
    fn prose(&self) -> Option<&Prose> {
        if let Self::Prose(prose) = self { Some(prose) } else { None }
    }

    fn code(&self) -> Option<&str> {
        if let Self::Code(code) = self { Some(code) } else { None }
    }

    fn is_code(&self) -> bool {
        self.code().is_some()
    }
}

/// A heading or a paragraph, less whatever is struck out.
#[derive(Default)]
struct Prose {
    text: String,
    spans: Vec<String>,
    targets: Vec<String>,
    is_heading: bool,
    starts_bold: bool,
}

impl Prose {
    fn first_line(&self) -> String {
        let line = self.text.trim_start().lines().next().unwrap_or_default();
        line.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn has_size(&self) -> bool {
        SIZE.is_match(&self.first_line())
    }

    fn opens_answer(&self) -> bool {
        self.is_heading && self.has_size()
    }

    fn lone_span(&self) -> Option<Vec<u8>> {
        self.spans.first().filter(|_| self.text.trim().chars().eq([SPAN])).map(|span| span.as_bytes().into())
    }

    /// The targets of its links, and then any word that could be a bare address.
    fn urls(&self) -> impl Iterator<Item = &str> {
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

fn blocks(markdown: &str) -> Result<Vec<Block>> {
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

#[cfg(test)]
mod tests {
    use super::super::link::Site;
    use super::*;

    fn link_to(code: &str) -> String {
        let link = Link {
            site: Site::Tio,
            language: "ruby".into(),
            flags: Vec::new(),
            header: "f=".into(),
            code: code.into(),
            footer: Vec::new(),
            input: Vec::new(),
            arguments: Vec::new(),
        };
        link.encode(false).unwrap()
    }

    fn code_of(body: &str) -> String {
        String::from_utf8(Post::read(&format!("# Ruby, 9 bytes\n\n{body}")).unwrap().code).unwrap()
    }

    fn complaint(markdown: &str) -> String {
        Post::read(markdown).unwrap_err().to_string()
    }

    #[test]
    fn a_heading_gives_the_language_its_flags_and_the_size() {
        for (heading, language, flags, bytes) in [
            ("# [Python 3], <s>50</s> ~~48~~ 45 bytes", "Python 3", "", Some(45)),
            ("##[C (gcc)](https://gcc.gnu.org) `-lm -O2`, 1,071 bytes##", "C (gcc)", "-lm|-O2", Some(1071)),
            ("Perl 5 + `-p`, 6 bytes\n======", "Perl 5", "-p", Some(6)),
            ("**Perl 5 (`-n`, `-l`) - 6 Bytes**", "Perl 5", "-n|-l", Some(6)),
            ("**Ruby** -n: 1 byte", "Ruby", "-n", Some(1)),
            ("<h2><a href='x'>C++</a> <code>-w</code>, <strike>9</strike>8&nbsp;bytes</h2>", "C++", "-w", Some(8)),
            ("# Vyxal, `s`, 4 bytes (no `eval`)", "Vyxal", "s", Some(4)),
            ("# `jq` with `-r` flag (12 bytes)", "jq", "-r", Some(12)),
            ("# R + `purrr`, 40 chars, 44 bytes", "R + purrr", "", Some(44)),
            ("# C (gcc, `-m32`) 45+5 = 50 bytes", "C (gcc)", "-m32", Some(50)),
            ("# 05AB1E 7 bytes<sup>SBCS</sup>, score 3", "05AB1E", "", Some(7)),
            ("# Python 3,145", "Python 3", "", Some(145)),
            ("# Day 4\n\nSaved 2 bytes.\n\n## ><>, 3 bytes", "><>", "", Some(3)),
            ("Lua, 45 + 2 bytes", "Lua", "", None),
            ("# Vyxal, 3.5 bytes", "Vyxal", "", None),
        ] {
            let post = Post::read(&format!("{heading}\n\n    x\n\n[Python 3]: https://docs.python.org\n")).unwrap();
            assert_eq!((&*post.language, &*post.flags.join("|"), post.claimed_bytes), (language, flags, bytes));
        }
    }

    #[test]
    fn the_first_block_is_the_code() {
        assert_eq!(code_of("<!-- language-all: lang-rb -->\n\n    a\n    \tb \n\nHow:\n\n    a # one\n"), "a\n\tb ");
        assert_eq!(code_of("~~~ruby\r\na\r\n\r\n\t&lt;\r\n~~~\r\n```\r\nb\r\n```"), "a\n\n\t&lt;");
        assert_eq!(
            code_of("<pre><code>\n&lt;&#9;&#x1b;&times;&amp;lt;<b>&c;</b>\n\n</code></pre>"),
            "\n<\t\x1b×&lt;&c;\n"
        );
        assert_eq!(code_of("<p>So:</p>\n<PRE>\n*a*\n\n    # b\n</PRE>"), "*a*\n\n    # b");
        assert_eq!(code_of("`p 1`\n\nIt prints `1`."), "p 1");
    }

    #[test]
    fn a_hex_dump_of_the_claimed_size_is_the_code() {
        let dump = "    00000000: 7020 221b 5b32 4a22 0a                   p \".[2J\".\n";
        assert_eq!(code_of(dump), "p \"\x1b[2J\"\n");
        assert_eq!(code_of(&format!("    p \"[2J\"\n\nIn hex:\n\n{dump}")), "p \"\x1b[2J\"\n");
    }

    #[test]
    fn the_link_is_the_first_that_holds_this_answers_program() {
        let (new, old) = (link_to("new"), link_to("old"));
        let linked = |body: String| {
            let post = Post::read(&format!("# [Ruby](https://tio.run/#ruby), 3 bytes\n\n    new\n\n{body}")).unwrap();
            assert_eq!(post.header, b"");
            post.link.map(|link| String::from_utf8(link.code).unwrap())
        };
        assert_eq!(linked(format!("[Try it][a] [b]\n\n[b]: {old}\n[a]: {new}")).unwrap(), "new");
        assert_eq!(linked(format!("<s>[Try it]({old})</s> <a href=\"{new}\">Try it</a>")).unwrap(), "new");
        assert_eq!(linked(format!("See {new}.")).unwrap(), "new");
        assert_eq!(linked(format!("# Ruby, 4 bytes\n\n    old\n\n[Try it]({old})")), None);
    }

    #[test]
    fn a_link_can_stand_in_for_the_code_and_the_heading() {
        let post = Post::read(&format!("[Try it]({})", link_to("p 1"))).unwrap();
        assert_eq!((&*post.language, &*post.code), ("ruby", &b"p 1"[..]));
    }

    #[test]
    fn a_broken_link_is_never_passed_over() {
        let cut = &link_to("p 1")[..24];
        let post = Post::read(&format!("# Ruby, 3 bytes\n\n    p 1\n\n[Try it]({cut})")).unwrap();
        assert!(post.link_problem.unwrap().contains("cut off"));
        assert!(complaint(&format!("# Ruby, 3 bytes\n\n[Try it]({cut})")).contains("cut off"));
    }

    #[test]
    fn what_is_not_an_answer_is_refused() {
        assert!(complaint("").contains("no code block"));
        assert!(complaint("    p 1").contains("no heading"));
        assert!(complaint("# Ruby\n\n<pre><code>p").contains("closing `</pre>`"));
        assert!(complaint("# Ruby\n\n    p\n\n<!-- golfcheck call: --function -->").contains("JSON list"));
        assert!(complaint(&format!("# Ruby\n\n{HEX_DUMP_LABEL}\n\n    00000010: 70  p")).contains("damaged"));
    }
}
