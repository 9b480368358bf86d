//! The language, flags and size that a post's heading gives.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::blocks::{Block, Prose, SPAN};
use super::{Post, pattern};

static SIZE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i-u)\b[0-9][0-9.]*( ?[+=] ?[0-9]+)* ?(bytes?|char(acter)?s?)\b"));
static BYTES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i-u)(\+ ?)?([0-9]{1,3}(?:,[0-9]{3})+|[0-9][0-9.]*) ?(?:bytes?|b)\b"));
static BARE_FLAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"([ (])(--?[A-Za-z0-9][^ (),]*)"));
static LEFT_BY_FLAGS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\([ ,]*(with *)?(flags? *)?\)|( (\+|with|flags?|-|–|—)|[ ,:(])+$"));

impl Post {
    pub(super) fn read_heading(&mut self, heading: &Prose) {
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

impl Prose {
    fn has_size(&self) -> bool {
        SIZE.is_match(&self.first_line())
    }

    pub fn opens_answer(&self) -> bool {
        self.is_heading && self.has_size()
    }
}

/// Where the answer's heading is, among what comes before the first code.
pub fn find(blocks: &[Block]) -> Option<usize> {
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

#[cfg(test)]
mod tests {
    use super::*;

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
}
