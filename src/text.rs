//! Bytes to text, and a stranger's text to something safe to show.

use std::borrow::Cow;

/// Reads UTF-8, or what a byte-order mark names. Malformed bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match encoding_rs::Encoding::for_bom(bytes) {
        Some(_) => encoding_rs::UTF_8.decode(bytes).0,
        // The same result, but several times as fast where most bytes are malformed.
        None => str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed),
    }
}

/// Drops what the rules ignore: CRs and spaces that end a line, and final blank lines.
pub fn tidy(text: &str) -> String {
    trim_line_ends(text, |c| c == ' ' || c == '\r')
}

/// Trims every line's end and the final blank lines; each line that stays ends in LF.
pub fn trim_line_ends(text: &str, is_ignored: impl Fn(char) -> bool + Copy) -> String {
    let body = text.trim_end_matches(|c| c == '\n' || is_ignored(c));
    let mut trimmed = String::with_capacity(body.len() + 1);
    for line in body.split_terminator('\n') {
        trimmed.push_str(line.trim_end_matches(is_ignored));
        trimmed.push('\n');
    }
    trimmed
}

/// A user's own file, with LF line ends whichever it was saved with.
pub fn decode_saved(bytes: &[u8]) -> String {
    let text = decode(bytes);
    match (text.contains('\r'), text.contains('\n')) {
        (false, _) => text.into_owned(),
        (true, true) => text.replace("\r\n", "\n"),
        (true, false) => text.replace('\r', "\n"),
    }
}

/// Whether a character would be unseen on a terminal, or would act on it.
pub fn is_invisible(c: char) -> bool {
    match c {
        ' '..='~' => false,
        // Debug output escapes exactly the characters that Unicode does not call printable.
        _ => c.escape_debug().len() > 1,
    }
}

/// One line with every invisible character spelled out, as `\t` or `\u{1b}`.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_invisible(c) {
            shown.extend(c.escape_debug());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The same for text whose lines and tabs are kept.
pub fn visible_lines(text: &str) -> String {
    let line =
        |line: &str| line.strip_suffix('\r').unwrap_or(line).split('\t').map(visible).collect::<Vec<_>>().join("\t");
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// The start of `text`, made visible, with an ellipsis where it was cut.
pub fn excerpt(text: &str, most_characters: usize) -> String {
    match text.char_indices().nth(most_characters) {
        Some((cut, _)) => visible(&text[..cut]) + "…",
        None => visible(text),
    }
}

/// A short excerpt in backticks, for a message.
pub fn quote(text: &str) -> String {
    format!("`{}`", excerpt(text, 40))
}

pub fn quote_char(c: char) -> String {
    if c == ' ' { "a space".into() } else { quote(&c.to_string()) }
}

/// If a CI service would take this line of its log for a command, the offset at which to break it.
pub fn log_command(line: &str) -> Option<usize> {
    let marked = ["##[", "##vso[", "##teamcity["].iter().filter_map(|start| Some(line.find(start)? + start.len() - 1));
    line.trim_start().starts_with("::").then(|| line.len() - line.trim_start().len()).or(marked.min())
}

/// `a, b, c, …`
pub fn first_few(names: &[&str]) -> String {
    let shown: Vec<String> = names.iter().take(3).map(|name| visible(name)).collect();
    shown.join(", ") + if names.len() > 3 { ", …" } else { "" }
}

/// `1 row`, `2 rows`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidy_keeps_leading_blanks_and_tabs() {
        assert_eq!(tidy("\n a \r\nb\t\r\n \r\n\n"), "\n a\nb\t\n");
        assert_eq!(tidy(" \n\n"), "");
    }

    #[test]
    fn controls_and_direction_marks_are_spelled_out() {
        assert_eq!(visible("é\\\x1b[2J\u{9b}\u{202e}\u{a0}"), r"é\\u{1b}[2J\u{9b}\u{202e}\u{a0}");
    }
}
