//! A posted answer, read back from its Markdown.

mod blocks;
mod heading;

use regex::Regex;

use super::link::{Link, is_link};
use crate::error::{Error, Result};
use blocks::{Block, Prose};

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
        let blocks = blocks::read(markdown)?;
        let heading_at = heading::find(&blocks);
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
}

fn refusal(cause: impl Into<String>) -> Error {
    Error::bad_input(None, cause)
}

fn pattern(ascii: &str) -> Regex {
    Regex::new(ascii).expect("the pattern is valid")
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
