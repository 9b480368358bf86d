//! Picks the `INPUT -> OUTPUT` lines out of a block pasted from a post.
//!
//! A doubtful line is judged by the plain cases round it. If they do not settle it, it is an error.

use super::arrow::{self, COMMENT_MARKS, Sides};
use super::{prose, slip};
use crate::error::{Error, Result};
use crate::model::case::{Case, Data};
use crate::model::fault::Place;
use crate::text;

struct Line<'a> {
    number: usize,
    text: &'a str,
    /// The comment mark that it starts with.
    mark: Option<&'static str>,
    /// Absent if the line has no arrow.
    sides: Option<Result<Sides<'a>, String>>,
    is_fenced: bool,
    follows_gap: bool,
}

/// What the plain cases have in common.
struct Habits {
    /// The line of the first one.
    first: Option<usize>,
    has_literal_inputs: bool,
    has_literal_answers: bool,
    is_fenced: bool,
    /// The comment marks that occur in inputs without quotes.
    marks_in_inputs: Vec<&'static str>,
}

pub fn read(text: &str) -> Result<Vec<Case>> {
    let lines = lines(text);
    let habits = Habits::of(&lines);
    let error = |number: usize, cause: String| {
        let line = text.lines().nth(number - 1).unwrap_or_default();
        let indent = line.chars().take_while(|c| c.is_whitespace()).count();
        Error::bad_input(Some(Place::at(number, indent + 1).wide(line.trim().chars().count())), cause)
    };
    let mut cases = Vec::new();
    for line in &lines {
        let sides = habits.case_on(line, cases.is_empty()).map_err(|cause| error(line.number, cause))?;
        cases.extend(sides.map(|sides| (line.number, sides)));
    }
    if let Some(&(number, first)) = cases.first()
        && let Some(markup) = prose::markup(first)
        && cases.iter().all(|&(_, sides)| prose::markup(sides) == Some(markup))
    {
        let markup = if markup == "`" { "a backtick".into() } else { text::quote(markup.trim()) };
        let cause = format!("every case starts with {markup}, which may be Markdown; remove it, or quote the inputs");
        return Err(error(number, cause));
    }
    let column = |are_answers: bool| {
        let pair = |&(_, Sides { input, answer })| if are_answers { (answer, input) } else { (input, answer) };
        let sides: Vec<_> = cases.iter().map(pair).collect();
        slip::mend(&sides, are_answers).map_err(|(index, cause)| error(cases[index].0, cause))
    };
    let (inputs, answers) = (column(false)?, column(true)?);
    let case = |(index, (number, _)): (usize, &(usize, Sides))| Case {
        answer: Some(Data::of_text(&plain_spaces(&answers[index]))),
        ..Case::new(format!("line {number}"), &plain_spaces(&inputs[index]))
    };
    Ok(cases.iter().enumerate().map(case).collect())
}

/// A web page turns spaces into non-breaking ones. Beside a quoted string, they may be meant.
fn plain_spaces(side: &str) -> String {
    if side.contains(['"', '\'']) && arrow::is_literal(side) { side.into() } else { side.replace('\u{a0}', " ") }
}

/// The lines that are more than layout.
fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let (mut is_fenced, mut follows_gap) = (false, true);
    for (number, text) in (1..).zip(text.lines().map(arrow::trim)) {
        let is_fence = prose::is_fence(text);
        let is_gap = is_fence || text.is_empty() || prose::is_layout(text);
        is_fenced ^= is_fence;
        if !is_gap {
            let mark = COMMENT_MARKS.into_iter().find(|mark| text.starts_with(mark));
            let sides = arrow::has_arrow(text).then(|| arrow::split(text));
            lines.push(Line { number, text, mark, sides, is_fenced, follows_gap });
        }
        follows_gap = is_gap;
    }
    lines
}

impl Habits {
    fn of(lines: &[Line]) -> Self {
        let unmarked = lines.iter().filter(|line| line.mark.is_none());
        let mut plain: Vec<_> =
            unmarked.filter_map(|line| Some((line, *line.sides.as_ref()?.as_ref().ok()?))).collect();
        plain.retain(|&(_, sides)| !prose::is_header(sides));
        let plain = match &plain[..] {
            [(_, first), rest @ ..] if !rest.is_empty() && prose::may_be_header(*first) => rest,
            all => all,
        };
        let bare: Vec<_> = plain.iter().map(|(_, sides)| sides.input).filter(|side| !arrow::is_literal(side)).collect();
        Self {
            first: plain.first().map(|(line, _)| line.number),
            has_literal_inputs: !plain.is_empty() && bare.is_empty(),
            has_literal_answers: !plain.is_empty() && plain.iter().all(|(_, sides)| arrow::is_literal(sides.answer)),
            is_fenced: !plain.is_empty() && plain.iter().all(|(line, _)| line.is_fenced),
            marks_in_inputs: COMMENT_MARKS
                .into_iter()
                .filter(|mark| bare.iter().any(|side| side.contains(mark)))
                .collect(),
        }
    }

    /// `is_early` says that no case comes before this line.
    fn case_on<'a>(&self, line: &Line<'a>, is_early: bool) -> Result<Option<Sides<'a>>, String> {
        match (line.mark, line.sides.clone()) {
            (Some(mark), _) if self.is_comment(line, mark)? => Ok(None),
            (_, Some(Ok(sides))) => Ok((!self.is_header(line, sides, is_early)?).then_some(sides)),
            (_, Some(Err(cause))) => Err(cause),
            _ if prose::has_broken_arrow(line.text) => {
                Err("this line looks like a case, but its arrow is not `->`, `=>` or `→`".into())
            }
            _ if self.is_prose(line, is_early) => Ok(None),
            _ => Err(format!(
                "{} has no arrow; write a case on one line as `INPUT -> OUTPUT`, or start a comment with `#`",
                text::quote(line.text)
            )),
        }
    }

    fn is_comment(&self, line: &Line, mark: &str) -> Result<bool, String> {
        let rest = line.text.trim_start_matches(|c| mark.contains(c));
        let is_spaced = rest.starts_with(char::is_whitespace);
        let is_data = self.marks_in_inputs.contains(&mark);
        if line.sides.is_none() {
            // A row of a drawing, whose arrow is on a later line, must not be lost.
            return Ok(!is_data || rest.contains(char::is_alphanumeric) || line.text == mark);
        }
        let doubt = || {
            format!(
                "this line may be a comment, or a case whose input starts with `{mark}`; remove its arrow if it is a comment, or else put quotes round the input"
            )
        };
        match arrow::split(arrow::trim(rest)) {
            Ok(sides) if prose::is_header(sides) => Ok(true),
            _ if !is_spaced && (is_data || self.first.is_none()) => Ok(false),
            Ok(Sides { input: "", .. }) => {
                if is_data {
                    Ok(false)
                } else {
                    Err(doubt())
                }
            }
            Ok(sides) if self.has_literal_inputs && arrow::is_literal(sides.input) => Ok(true),
            _ if self.has_literal_inputs && is_spaced => Ok(true),
            _ => Err(doubt()),
        }
    }

    fn is_header(&self, line: &Line, sides: Sides, is_early: bool) -> Result<bool, String> {
        let is_among_literals = self.has_literal_inputs || self.has_literal_answers;
        if !prose::is_header(sides) {
            let is_above_cases = self.first.is_some_and(|first| line.number < first);
            return Ok(is_above_cases && self.has_literal_answers && prose::may_be_header(sides));
        }
        if is_early || is_among_literals {
            return Ok(true);
        }
        Err("this line may be a header or a case; remove it, or put quotes round its sides".into())
    }

    fn is_prose(&self, line: &Line, is_early: bool) -> bool {
        if prose::is_heading(line.text) {
            return true;
        }
        // Among cases of bare words, a line of words may be a case that has lost its arrow.
        let is_unlike_cases =
            self.has_literal_inputs || prose::speaks_of_cases(line.text) || line.text.starts_with('<');
        let is_title = is_early
            && (is_unlike_cases || !line.text.starts_with(char::is_lowercase) || self.first != Some(line.number + 1));
        let is_apart = self.is_fenced && !line.is_fenced || line.follows_gap && is_unlike_cases;
        prose::is_words(line.text) && (is_title || is_apart)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> String {
        read(text).unwrap().iter().map(|case| case.name.replace("line ", "")).collect::<Vec<_>>().join(" ")
    }

    fn last_case(text: &str) -> String {
        let case = read(text).unwrap().pop().unwrap();
        format!("{} -> {}", case.input.text(), case.answer.unwrap().text())
    }

    #[test]
    fn a_slip_with_one_reading_is_mended() {
        for (line, mended) in [
            ("[1,2,3] -> 6,", "[1,2,3] -> 6"),
            ("[−1] -> 1", "[-1] -> 1"),
            ("['−', −1] -> −1e−3", "['−', -1] -> -1e-3"),
        ] {
            assert_eq!(last_case(&format!("[4,5] -> 9\n{line}")), mended);
        }
    }

    #[test]
    fn any_other_slip_is_refused_with_its_cure() {
        for (text, cure) in [
            ("[4,5] -> 9\n[1,2,3] -> 6 (1+2+3)", "`#`"),
            ("1 -> [1]\n0 -> [] as none is left", "`#`"),
            ("[4,5] -> 9\n[1 2 3] -> 3", "comma"),
            ("[4,5] -> 9\n[1,2 -> 3", "brackets"),
            ("[4,5] -> 9\n[1,,2] -> 3", "comma"),
            ("[4,5], 1 -> 9\n[1,2] 3 -> 3", "commas"),
            ("1, 2 -> 3\n4, 5, -> 9", "comma"),
            ("1 -> [1]\n2 -> [2];", "mark"),
            ("'a' -> 1\n“ab” -> 2", "straight"),
            ("1 -> 1\n-1 -> −1", "minus"),
            ("1 -> 1\n2 -> 2,\n3 -> 3\n0 -> error", "comma"),
        ] {
            let message = read(text).unwrap_err().to_string();
            assert!(message.starts_with("input:2:") && message.contains(cure), "{text}: {message}");
        }
    }

    #[test]
    fn free_text_is_no_slip() {
        for text in [
            "[] -> true\n[[] -> false",
            "[] -> true\n[[] []] -> true",
            "() -> true\n() () -> true",
            "[1,2] -> true\n[1,2 -> false",
            "(1) -> 1\n(1 + 2) -> 3",
            "5 -> 5\n1 2 3 -> 6",
            "1 -> 1\n3 -> 1 2 Fizz",
            "1 -> 1\n2 -> 1–2",
            "1 -> 1\n2 -> a,b\n3 -> 6,",
            "[1 2] -> 2\n[1 2 3] -> 3",
        ] {
            assert_eq!(last_case(text), text.lines().last().unwrap());
        }
    }

    #[test]
    fn what_surrounds_the_cases_is_skipped() {
        assert_eq!(names("Reverse it\n<!-- language: none -->\n```text\n  ab -> ba\n\n  -> \n```\nGood luck!"), "4 6");
        assert_eq!(
            names("n -> f(n)\n-----\n1 -> 2\n# 3 -> 4\n//5 -> 6\n# n -> twice n\nLarge ones:\n7 -> 8\n\nThanks"),
            "3 8"
        );
        assert_eq!(names("# input -> output\n# words\nab -> ba\nin -> out"), "3 4");
    }

    #[test]
    fn a_non_breaking_space_is_kept_only_in_quotes() {
        let case = read("a\u{a0}b -> '\u{a0}'").unwrap().remove(0);
        assert_eq!((case.input, case.answer), (Data::of_text("a b"), Some(Data::of_text("'\u{a0}'"))));
    }

    #[test]
    fn a_comment_mark_may_be_data() {
        assert_eq!(names("# Colours\n#ff0000 -> red\n#00ff00 -> green"), "2 3");
        assert_eq!(names("..# -> 1\n#.# -> 2\n# -> 1"), "1 2 3");
    }

    #[test]
    fn a_doubtful_line_is_an_error_that_names_it() {
        for (text, line) in [
            ("1 -> 2\n3 4\n5 -> 6", 2),
            ("1 - > 2\n3 -> 4", 1),
            ("ab -> ba\n\ncd dc", 3),
            ("test tset\nab -> ba", 1),
            ("[[1],\n [2]] -> 3", 1),
            ("##\n.# -> 3", 1),
            ("ab -> ba\n# cd -> dc", 2),
            ("1 -> 2\n# -> 35", 2),
            ("ab -> ba\ninput -> output", 2),
            ("- 1 -> 2\n- 3 -> 4", 1),
            ("`1` -> `2`", 1),
        ] {
            let message = read(text).unwrap_err().to_string();
            assert!(message.starts_with(&format!("input:{line}:")), "{text}: {message}");
        }
    }
}
