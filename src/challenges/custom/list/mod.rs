//! Reads one file of cases: the lines of a post, or JSON.

mod arrow;
mod json;
mod post;
mod prose;
mod slip;

use std::path::Path;

use crate::error::{Error, Result};
use crate::model::case::Case;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    JsonLines,
}

impl Format {
    pub fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("json") => Self::Json,
            Some("jsonl" | "ndjson") => Self::JsonLines,
            _ => Self::Text,
        }
    }
}

/// `text` is decoded, and its lines end in LF.
pub fn read(text: &str, format: Format) -> Result<Vec<Case>> {
    let (cases, shape) = match format {
        Format::Text => (post::read(text)?, "a line such as `1, 2 -> 3`"),
        Format::Json | Format::JsonLines => (json::read(text)?, r#"an object such as `{"input": 1, "output": 2}`"#),
    };
    if cases.is_empty() {
        return Err(Error::bad_input(None, format!("this file holds no cases; a case is {shape}")));
    }
    Ok(cases)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_extension_gives_the_format() {
        let formats = ["a.JSON", "a.jsonl", "a.txt", "json"].map(|name| Format::of(Path::new(name)));
        assert_eq!(formats, [Format::Json, Format::JsonLines, Format::Text, Format::Text]);
    }

    #[test]
    fn a_file_needs_a_case() {
        assert!(read("# none yet\n", Format::Text).unwrap_err().to_string().contains("no cases"));
        assert!(read("[]", Format::Json).unwrap_err().to_string().contains("no cases"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn quoted_sides_survive_any_layout(
            sides in ["\"[-=>→#/ a']{0,8}\"", "'[-=>→#/ a\"]{0,8}'"],
            arrow in "[ \t\u{a0}]{0,2}(->|=>|→|-->|==>)[ \t\u{a0}]{0,2}",
            before in "(Test cases:?\n)?(```\n)?(Input -> Output\n)?(# note\n)? {0,4}",
            after in "( # a -> b| // note)?\n(```)?",
        ) {
            let cases = read(&format!("{before}{}{after}", sides.join(&arrow)), Format::Text).unwrap();
            let found: Vec<_> = cases.iter().map(|case| [case.input.text(), case.answer.as_ref().unwrap().text()]).collect();
            prop_assert_eq!(found, [sides]);
        }

        #[test]
        fn junk_gives_cases_or_an_error(text in r#"([-=>→#/*`<!:,'"\[\]{}1aé \n]|->|<!--|"input":|"args":|"output":){0,20}"#) {
            for format in [Format::Text, Format::Json] {
                prop_assert!(read(&text, format).ok().is_none_or(|cases| !cases.is_empty()));
            }
        }
    }
}
