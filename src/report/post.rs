//! An answer, ready to paste into Code Golf Stack Exchange.

use super::markdown::escape;
use crate::submission::source::Source;
use crate::suite::score::Score;
use crate::text;

pub fn post(source: &Source, score: Option<Score>) -> String {
    let size = source.size();
    let bytes = text::count(size.bytes, "byte");
    // Leaderboards take the heading's last number as the score.
    let mut post = format!("# {}, {bytes}", escape(&source.language.title));
    if let Some(score) = score {
        post += &format!(", M = {}, score {score}", score.m);
    }
    post += "\n\n";

    let tag = &source.language.name;
    let is_printable = |code: &&str| !code.contains(|c| c != '\n' && c != '\t' && text::is_invisible(c));
    match str::from_utf8(&source.code).ok().filter(is_printable) {
        Some(code) => post += &fenced(code, tag),
        None => {
            let readable: Vec<String> = String::from_utf8_lossy(&source.code).split('\n').map(text::visible).collect();
            post += &fenced(&readable.join("\n"), tag);
            post += "\nThe source has unprintable bytes. `xxd -r` restores it from this hex dump:\n\n";
            post += &fenced(&hex_dump(&source.code), "none");
        }
    }
    if let Some(characters) = size.characters.filter(|&characters| characters != size.bytes) {
        post += &format!("\n{}, in UTF-8.\n", text::count(characters, "character"));
    }
    for (name, code) in [("Header", &source.wrapper.header), ("Footer", &source.wrapper.footer)] {
        if !code.is_empty() {
            post += &format!("\n{name}, not counted:\n\n{}", fenced(&text::visible_lines(code), tag));
        }
    }
    post
}

/// The fence is longer than any run of backticks inside it.
fn fenced(code: &str, tag: &str) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest_run + 1).max(3));
    let tag: String = tag.chars().filter(char::is_ascii_alphanumeric).collect();
    format!("{fence}lang-{tag}\n{}\n{fence}\n", code.strip_suffix('\n').unwrap_or(code))
}

/// In the format of `xxd`.
fn hex_dump(bytes: &[u8]) -> String {
    let line = |(index, chunk): (usize, &[u8])| {
        let pairs: Vec<String> =
            chunk.chunks(2).map(|pair| pair.iter().map(|byte| format!("{byte:02x}")).collect()).collect();
        let letters: String =
            chunk.iter().map(|&byte| if (b' '..=b'~').contains(&byte) { byte.into() } else { '.' }).collect();
        format!("{:08x}: {:<39}  {letters}\n", index * 16, pairs.join(" "))
    };
    bytes.chunks(16).enumerate().map(line).collect()
}
