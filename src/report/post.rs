//! An answer, ready to paste into Code Golf Stack Exchange. `submission::post` reads it back.

use super::markdown::escape;
use crate::submission::encoding::{Counted, Size};
use crate::submission::link::Site;
use crate::submission::post::{CALL_COMMENT, FLAGS_COMMENT, FOOTER_LABEL, HEADER_LABEL, HEX_DUMP_LABEL};
use crate::text;

pub struct Answer<'a> {
    pub title: &'a str,
    /// The language's name for the site's highlighter.
    pub tag: &'a str,
    pub flags: &'a [String],
    pub code: &'a [u8],
    pub size: &'a Size,
    pub header: &'a [u8],
    pub footer: &'a [u8],
    pub score: Option<Scored<'a>>,
    /// golfcheck's flags for how the code is called, such as `--function`.
    pub call: &'a [String],
    pub link: Option<(Site, String)>,
}

pub struct Scored<'a> {
    /// What the score was worked out from, such as `M = 6`.
    pub figures: &'a str,
    pub tenths: i128,
}

pub fn post(answer: &Answer) -> String {
    let tag: String = answer.tag.chars().filter(char::is_ascii_alphanumeric).collect();
    let mut blocks = vec![heading(answer), listing("source", answer.code, &tag)];
    blocks.extend(count_note(answer.size));
    for (label, name, code) in [(HEADER_LABEL, "header", answer.header), (FOOTER_LABEL, "footer", answer.footer)] {
        if !code.is_empty() {
            blocks.extend([label.into(), listing(name, code, &tag)]);
        }
    }
    blocks.extend(answer.link.as_ref().map(|(site, url)| link(*site, url)));
    if !answer.call.is_empty() {
        blocks.push(comment(CALL_COMMENT, answer.call));
    }
    // The heading can only spell such a flag out.
    if answer.flags.iter().any(|flag| flag.contains(text::is_invisible)) {
        blocks.push(comment(FLAGS_COMMENT, answer.flags));
    }
    blocks.join("\n\n") + "\n"
}

fn heading(answer: &Answer) -> String {
    let mut heading = format!("# {}", title(&text::visible(answer.title)));
    if !answer.flags.is_empty() {
        let words: Vec<String> = answer.flags.iter().map(|flag| shell_word(flag)).collect();
        heading += &format!(" {}", inline_code(&words.join(" ")));
    }
    heading += &format!(", {}", text::count(answer.size.bytes, "byte"));
    if let Some(Scored { figures, tenths }) = answer.score {
        if !figures.is_empty() {
            heading += &format!(", {}", plain(figures));
        }
        heading += &format!(", score {}", score(tenths));
    }
    heading
}

/// Backticks in pairs stay as inline code, and all else is text.
fn title(title: &str) -> String {
    if title.contains("``") || title.matches('`').count() % 2 == 1 {
        return escape(title);
    }
    let piece = |(index, piece)| if index % 2 == 0 { escape(piece) } else { inline_code(piece) };
    title.split('`').enumerate().map(piece).collect()
}

/// Leaderboards read the heading's last run of digits, with no sign or point, so a whole number comes last.
fn score(tenths: i128) -> String {
    let sign = if tenths < 0 { "-" } else { "" };
    match (tenths.unsigned_abs() / 10, tenths.unsigned_abs() % 10) {
        (whole, 0) if tenths >= 0 => whole.to_string(),
        (whole, 0) => format!("-{whole} (ranks as 0)"),
        (whole, tenth) => format!("{sign}{whole}.{tenth} (ranks as {})", tenths.max(0) / 10),
    }
}

/// Quotes only what would not be read back as one word, since `-std=c99` is best left as it is.
fn shell_word(word: &str) -> String {
    let is_plain = !word.is_empty() && !word.starts_with('#') && !word.contains([' ', '\'', '"', '\\']);
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

fn count_note(size: &Size) -> Option<String> {
    match &size.counted {
        Counted::Plain => {
            let characters = size.characters.filter(|&characters| characters != size.bytes)?;
            Some(format!("{}, in UTF-8.", text::count(characters, "character")))
        }
        Counted::InPage(page) => Some(format!("Counted in {}, where each character is one byte.", plain(page))),
        Counted::OffPage { page, character } => Some(format!(
            "Counted in UTF-8, because {} is not in {}.",
            inline_code(&character.to_string()),
            plain(page)
        )),
    }
}

/// The plainest form that the site shows without changing the code.
fn listing(name: &str, code: &[u8], tag: &str) -> String {
    // A browser swaps these characters for others, even when they are written as entities.
    let fits_html = |code: &&str| !code.contains(|c| matches!(c, '\0' | '\u{80}'..='\u{9f}'));
    match str::from_utf8(code).ok().filter(fits_html) {
        Some(code) if fits_fence(code) => fenced(code, tag),
        Some(code) => preformatted(code, tag),
        None => {
            let readable: Vec<String> = String::from_utf8_lossy(code).split('\n').map(text::visible).collect();
            let label = format!("The {name} has unprintable bytes. `xxd -r` {HEX_DUMP_LABEL}");
            [fenced(&readable.join("\n"), tag), label, fenced(&hex_dump(code), "none")].join("\n\n")
        }
    }
}

/// The site turns a tab in a fence into spaces, and drops a line of blanks and a newline at either end.
/// A CI service would act on a line of a fence that looks like one of its commands.
fn fits_fence(code: &str) -> bool {
    let is_kept = |line: &str| {
        !line.contains(text::is_invisible)
            && text::log_command(line).is_none()
            && (line.is_empty() || !line.trim().is_empty())
    };
    !code.is_empty() && !code.starts_with('\n') && !code.ends_with('\n') && code.split('\n').all(is_kept)
}

fn fenced(code: &str, tag: &str) -> String {
    let fence = backticks_around(code, 3);
    format!("{fence}lang-{tag}\n{code}\n{fence}")
}

fn preformatted(code: &str, tag: &str) -> String {
    let mut html = String::new();
    for (at, c) in code.char_indices() {
        let next = code.as_bytes().get(at + 1);
        let needs_entity = match c {
            '\n' => at == 0 || next.is_none(),
            ' ' => matches!(next, None | Some(b'\n')),
            // So that no CI service takes a line for one of its commands.
            ':' => next == Some(&b':'),
            '[' => ["##", "##vso", "##teamcity"].iter().any(|mark| code[..at].ends_with(mark)),
            _ => text::is_invisible(c),
        };
        match c {
            '&' => html += "&amp;",
            '<' => html += "&lt;",
            '>' => html += "&gt;",
            _ if needs_entity => html += &format!("&#{};", u32::from(c)),
            _ => html.push(c),
        }
    }
    format!("<!-- language: lang-{tag} -->\n\n<pre><code>{html}\n</code></pre>")
}

/// In the format of `xxd`.
fn hex_dump(bytes: &[u8]) -> String {
    let line = |(index, chunk): (usize, &[u8])| {
        let pairs: Vec<String> =
            chunk.chunks(2).map(|pair| pair.iter().map(|byte| format!("{byte:02x}")).collect()).collect();
        let letters: String =
            chunk.iter().map(|&byte| if (b' '..=b'~').contains(&byte) { byte.into() } else { '.' }).collect();
        format!("{:08x}: {:<39}  {letters}", index * 16, pairs.join(" "))
    };
    bytes.chunks(16).enumerate().map(line).collect::<Vec<_>>().join("\n")
}

fn link(site: Site, url: &str) -> String {
    let words = match site {
        Site::Tio => "Try it online!",
        Site::Ato => "Attempt This Online!",
    };
    let safe = |byte: u8| match byte {
        b'!'..=b'~' if !br#"()<>\""#.contains(&byte) => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    format!("[{words}]({})", url.bytes().map(safe).collect::<String>())
}

/// With no angle bracket and no line break inside it, nothing can close the comment early.
fn comment(opening: &str, words: &[String]) -> String {
    let mut list = String::new();
    for c in serde_json::Value::from(words).to_string().chars() {
        if c == '<' || c == '>' || text::is_invisible(c) {
            list.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            list.push(c);
        }
    }
    format!("<!-- {opening} {list} -->")
}

fn plain(words: &str) -> String {
    escape(&text::visible(words))
}

fn inline_code(code: &str) -> String {
    let ticks = backticks_around(code, 1);
    let gap = if code.contains('`') { " " } else { "" };
    format!("{ticks}{gap}{}{gap}{ticks}", text::visible(code))
}

/// A run of backticks that is longer than any inside the code.
fn backticks_around(code: &str, at_least: usize) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat((longest_run + 1).max(at_least))
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::submission::encoding::{self, CodePage};
    use crate::submission::post::Post;

    fn bash<'a>(code: &'a [u8], size: &'a Size) -> Answer<'a> {
        let (header, footer, flags, call) = (&[], &[], &[], &[]);
        Answer { title: "Bash", tag: "bash", flags, code, size, header, footer, score: None, call, link: None }
    }

    fn post_of(code: &[u8]) -> String {
        post(&bash(code, &encoding::read(code.into(), None).1))
    }

    #[test]
    fn a_plain_answer_is_a_heading_and_a_fence() {
        assert_eq!(post_of(b"cat #```"), "# Bash, 8 bytes\n\n````lang-bash\ncat #```\n````\n");
    }

    #[test]
    fn what_a_fence_would_lose_is_written_as_entities() {
        for (code, html) in [
            ("a\t<&\x1b", "a&#9;&lt;&amp;&#27;"),
            ("\na\n\nb\n", "&#10;a\n\nb&#10;"),
            ("a\n  \nb", "a\n &#32;\nb"),
            ("", ""),
        ] {
            assert!(post_of(code.as_bytes()).ends_with(&format!("\n\n<pre><code>{html}\n</code></pre>\n")), "{code:?}");
        }
    }

    #[test]
    fn what_html_would_lose_gets_a_hex_dump() {
        assert!(post_of(b"cat #\x1b\xff").contains("\n00000000: 6361 7420 231b ff  "));
        assert!(post_of(b"a\0").contains("\n00000000: 6100  "));
    }

    #[test]
    fn the_heading_ends_in_a_number_that_ranks_rightly() {
        let size = Size::declared(299);
        for (tenths, shown) in [
            (4800, "480"),
            (0, "0"),
            (6598, "659.8 (ranks as 659)"),
            (-3, "-0.3 (ranks as 0)"),
            (-160, "-16 (ranks as 0)"),
        ] {
            let answer = Answer { score: Some(Scored { figures: "M = 6", tenths }), ..bash(b"x", &size) };
            assert_eq!(heading(&answer), format!("# Bash, 299 bytes, M = 6, score {shown}"));
        }
    }

    #[test]
    fn flags_and_a_titles_backticks_are_inline_code() {
        let size = Size::declared(1);
        let flags = ["-std=c99", "-DA=b c"].map(String::from);
        assert_eq!(heading(&Answer { flags: &flags, ..bash(b"x", &size) }), "# Bash `-std=c99 '-DA=b c'`, 1 byte");
        assert_eq!(title("<b>Perl `-p<`"), r"\<b\>Perl `-p<`");
        assert_eq!(title("a`<b>"), r"a\`\<b\>");
    }

    #[test]
    fn the_count_that_was_used_is_named() {
        let page = CodePage::try_from("jelly".to_string()).unwrap();
        let note = |code: &str, page| count_note(&encoding::read(code.into(), page).1).unwrap();
        assert_eq!(note("ḤS", None), "2 characters, in UTF-8.");
        assert_eq!(note("ḤS", Some(&page)), "Counted in the Jelly code page, where each character is one byte.");
        assert_eq!(note("Ḥ\t", Some(&page)), r"Counted in UTF-8, because `\t` is not in the Jelly code page.");
    }

    #[test]
    fn the_link_and_the_call_come_last() {
        let size = Size::declared(1);
        let call = ["--function".into(), "--signature=fn()-->u8".into()];
        let link = Some((Site::Tio, "https://tio.run/##a@/ )".into()));
        let post = post(&Answer { call: &call, link, ..bash(b"x", &size) });
        let comment = r#"<!-- golfcheck call: ["--function","--signature=fn()--\u003eu8"] -->"#;
        assert!(
            post.ends_with(&format!("```\n\n[Try it online!](https://tio.run/##a@/%20%29)\n\n{comment}\n")),
            "{post}"
        );
    }

    const AWKWARD: &str = "([ -~]|[ \n\n\t\r`'é\x1b\u{202e}\u{fffc}]|```|-->|</pre>|&lt;|<b>|# 5 bytes){0,12}";

    fn part() -> impl Strategy<Value = Vec<u8>> {
        prop_oneof![4 => AWKWARD.prop_map(String::into_bytes), 1 => vec(any::<u8>(), 0..40)]
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_post_is_safe_to_print_and_reads_back_exactly(
            (code, header, footer) in (part(), part(), part()),
            flags in vec(AWKWARD, 0..3),
            call in vec(AWKWARD, 0..3),
        ) {
            let size = encoding::read(code.clone(), None).1;
            let plain = bash(&code, &size);
            let post = post(&Answer { header: &header, footer: &footer, flags: &flags, call: &call, ..plain });
            prop_assert!(!post.contains(|c| c != '\n' && text::is_invisible(c)));
            let (language, claimed_bytes) = ("Bash".into(), Some(code.len()));
            let expected = Post { language, flags, claimed_bytes, code, header, footer, call, ..Post::default() };
            prop_assert_eq!(Post::read(&post).unwrap(), expected);
        }
    }
}
