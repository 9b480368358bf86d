//! Splits one line at its arrow.

use std::ops::Range;

use crate::model::literal::Parser;
use crate::text;

pub const COMMENT_MARKS: [&str; 2] = ["#", "//"];

#[derive(Clone, Copy, Debug)]
pub struct Sides<'a> {
    pub input: &'a str,
    pub answer: &'a str,
}

/// Also drops the characters of no width that come with text from a web page.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}' || c == '\u{feff}')
}

/// Whether a side is nothing but literals with commas between them.
pub fn is_literal(side: &str) -> bool {
    literals_end(side) == side.len()
}

pub fn has_arrow(line: &str) -> bool {
    arrows(line, 0).next().is_some()
}

/// The error says why the line has no single reading.
pub fn split(line: &str) -> Result<Sides<'_>, String> {
    let sides = |arrow: &Range<usize>| Sides { input: trim(&line[..arrow.start]), answer: trim(&line[arrow.end..]) };
    let input_end = literals_end(line);
    let mut candidates = arrows(line, input_end);
    let first =
        candidates.next().ok_or("this line's only arrow is inside quotes; write a case as `INPUT -> OUTPUT`")?;

    let arrow = if candidates.next().is_none() || literal_answer(sides(&first).answer).is_some() {
        first
    } else {
        // In `x=>x+1 -> 3`, only one arrow stands apart.
        let stands_apart = |arrow: &Range<usize>| {
            let neighbours = [line[..arrow.start].chars().next_back(), line[arrow.end..].chars().next()];
            neighbours.into_iter().flatten().all(char::is_whitespace)
        };
        let mut apart = arrows(line, input_end).filter(stands_apart);
        apart.next().filter(|_| apart.next().is_none()).ok_or(
            "this line has more than one arrow, so it can be read in two ways; put quotes round the side that holds one",
        )?
    };
    let Sides { input, answer } = sides(&arrow);
    if line[arrow.clone()].chars().count() > 2 && input.len() == arrow.start && input.len() > input_end {
        return Err("it is unclear where the input ends and the arrow starts; put a space before the arrow".into());
    }
    Ok(Sides { input, answer: without_comment(input, answer)? })
}

/// Where the literals that start `text` end, which is 0 if there are none.
pub fn literals_end(text: &str) -> usize {
    let mut parser = Parser::new(text);
    let mut end = 0;
    while (end == 0 || parser.eat(b',')) && parser.value().is_ok() {
        end = parser.offset();
    }
    end
}

/// Each `→`, and each `>` with a shaft of `-` or `=`, that is no part of a sign such as `<=>` or `->>`.
fn arrows(line: &str, from: usize) -> impl Iterator<Item = Range<usize>> {
    line[from..].match_indices(['>', '→']).filter_map(move |(offset, head)| {
        let (before, end) = (&line[..from + offset], from + offset + head.len());
        if head == "→" {
            return Some(before.len()..end);
        }
        let shaft = before.chars().next_back().filter(|c| matches!(c, '-' | '='))?;
        let before = before.trim_end_matches(shaft);
        (!before.ends_with(['<', '|']) && !line[end..].starts_with('>')).then_some(before.len()..end)
    })
}

/// The literals that a side holds, where at most a comment follows them.
fn literal_answer(side: &str) -> Option<&str> {
    let (literals, rest) = side.split_at(literals_end(side));
    let is_comment = rest.starts_with(char::is_whitespace)
        && COMMENT_MARKS.iter().any(|mark| trim(rest).starts_with(mark))
        && rest.contains(char::is_alphanumeric);
    (!literals.is_empty() && (rest.is_empty() || is_comment)).then_some(literals)
}

fn without_comment<'a>(input: &str, answer: &'a str) -> Result<&'a str, String> {
    // Where the input has the mark too, it is likely to be the challenge's own.
    let is_in_input = |mark: &str| input.contains(mark) && !is_literal(input);
    let starts_remark = |mark: &str| {
        let is_apart = |&offset: &usize| {
            answer[..offset].ends_with(char::is_whitespace)
                || offset == 0 && answer[mark.len()..].starts_with(char::is_whitespace)
        };
        let start = answer.match_indices(mark).map(|(offset, _)| offset).find(is_apart);
        start.is_some_and(|start| answer[start..].contains(char::is_alphanumeric))
    };
    let literals = literal_answer(answer);
    let doubtful = COMMENT_MARKS.into_iter().find(|mark| match literals {
        Some(literals) => trim(&answer[literals.len()..]).starts_with(mark) && is_in_input(mark),
        None => starts_remark(mark) && !is_in_input(mark),
    });
    match doubtful {
        None => Ok(literals.unwrap_or(answer)),
        Some(mark) => Err(format!(
            "{} may start a comment or be part of the answer; put quotes round the answer, or move the comment",
            text::quote(mark)
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_splits_at_its_one_arrow() {
        for (line, input, answer) in [
            ("1, 2\u{a0}→\u{a0}3", "1, 2", "3"),
            ("1-->-2", "1", "-2"),
            ("don't  ==>  t'nod", "don't", "t'nod"),
            ("'a -> b' -> ['=>'] # was -> 1", "'a -> b'", "['=>']"),
            ("x=>x+1 -> 3 // note", "x=>x+1", "3"),
            ("<=> -> # # #", "<=>", "# # #"),
            ("a # b -> b # a", "a # b", "b # a"),
            ("red -> #ff0000", "red", "#ff0000"),
            ("->", "", ""),
        ] {
            assert_eq!(split(line).map(|sides| (sides.input, sides.answer)), Ok((input, answer)));
        }
    }

    #[test]
    fn a_line_with_two_readings_is_refused() {
        for line in
            ["1 -> 2 -> 3", "a => b -> c", "a->b->c", "\"a -> b\"", "a--> b", "ab -> ba # note", "1 # 2 -> 2 # 1"]
        {
            assert!(split(line).is_err(), "{line}");
        }
    }
}
