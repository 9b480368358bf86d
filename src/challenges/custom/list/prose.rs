//! Knows the words and the layout that surround the cases in a post.

use super::arrow::{self, Sides};

const TITLE_WORDS: [&str; 6] = ["tests", "testcases", "cases", "example", "examples", "format"];
const INPUT_WORDS: [&str; 4] = ["input", "inputs", "args", "arguments"];
const ANSWER_WORDS: [&str; 7] = ["output", "outputs", "out", "expected", "result", "results", "answer"];
/// What an arrow becomes when it is mistyped, or passes through a word processor or a web page.
const BROKEN_ARROWS: [&str; 18] =
    ["->", "=>", "- >", "= >", "–>", "—>", "−>", "&gt;", "<-", "←", "⇒", "⟶", "⟹", "↦", "➔", "➜", "➞", "\u{fffd}"];

fn has_word(text: &str, words: &[&str]) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|found| words.iter().any(|word| found.eq_ignore_ascii_case(word)))
}

pub fn is_fence(line: &str) -> bool {
    (line.starts_with("```") || line.starts_with("~~~")) && !arrow::has_arrow(line)
}

/// A rule across the page, or a comment in HTML.
pub fn is_layout(line: &str) -> bool {
    let is_rule = line.len() >= 3 && line.chars().all(|c| "-=_* ".contains(c));
    is_rule || line.starts_with("<!--") && line.find("-->") == Some(line.len() - 3)
}

/// Words that announce cases, such as `Edge cases:` or `**Truthy**`.
pub fn is_heading(line: &str) -> bool {
    let bare = line.trim_matches(['*', '_']);
    (bare.ends_with(':') || line.starts_with("**") && line.ends_with("**")) && bare.starts_with(char::is_alphabetic)
}

pub fn speaks_of_cases(line: &str) -> bool {
    has_word(line, &TITLE_WORDS) && !line.starts_with(['"', '\'', '[', '(', '{'])
}

pub fn has_broken_arrow(line: &str) -> bool {
    BROKEN_ARROWS.iter().any(|arrow| line.contains(arrow))
}

/// Whether a line with no arrow reads as words, and not as a case with some other sign in its middle.
pub fn is_words(line: &str) -> bool {
    let is_tag = line.starts_with('<') && line.ends_with('>');
    let first_word = line.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let starts_as_words = first_word.starts_with(char::is_alphabetic) && !arrow::is_literal(first_word);
    let ends_in_value = line.rsplit_once(':').is_some_and(|(_, rest)| rest.starts_with(' ') && arrow::is_literal(rest));
    is_tag || speaks_of_cases(line) || starts_as_words && !ends_in_value && !line.contains(['=', '>', '\t', '|'])
}

/// Names for the two columns, such as `Input -> Output`.
pub fn is_header(Sides { input, answer }: Sides) -> bool {
    let is_title = speaks_of_cases(input) && answer.ends_with(':');
    let names_both = has_word(input, &INPUT_WORDS) && has_word(answer, &ANSWER_WORDS);
    (is_title || names_both) && !arrow::is_literal(input) && !arrow::is_literal(answer)
}

/// Names such as `n -> f(n)` or `list -> result`, which are a header only above literals.
pub fn may_be_header(Sides { input, answer }: Sides) -> bool {
    let argument = answer.strip_suffix(')').and_then(|call| call.split_once('(')).map(|(_, argument)| argument);
    let is_named = argument == Some(input) || has_word(answer, &ANSWER_WORDS) || has_word(input, &INPUT_WORDS);
    is_named && !arrow::is_literal(input) && !arrow::is_literal(answer)
}

/// The Markdown that makes a line a bullet, a quotation or inline code.
pub fn markup(Sides { input, answer }: Sides) -> Option<&'static str> {
    let is_code = input.starts_with('`') && (input.len() > 1 && input.ends_with('`') || answer.ends_with('`'));
    let is_before_literal =
        |mark: &&str| input.strip_prefix(mark).is_some_and(|rest| rest.starts_with('`') || arrow::is_literal(rest));
    ["- ", "* ", "> "].into_iter().find(is_before_literal).or(is_code.then_some("`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_told_from_a_case_without_its_arrow() {
        assert!(["Reverse a list", "10 test cases", "<pre>"].into_iter().all(is_words));
        assert!(!["[1] 2", "True False", "f(3) = 4", "abc: 3", "abc\tcba"].into_iter().any(is_words));
    }

    #[test]
    fn a_header_names_both_columns() {
        let is_header = |line| is_header(arrow::split(line).unwrap());
        assert!(
            ["Input -> Output", "input list => expected result", "Test cases (a -> b):"].into_iter().all(is_header)
        );
        assert!(!["input -> tupni", "'input' -> 'output'", "in -> out"].into_iter().any(is_header));
    }
}
