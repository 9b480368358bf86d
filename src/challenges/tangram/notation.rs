//! Writes a list of holes in the notation that a program wants.

use crate::error::{Result, refuse};
use crate::text;

/// Each notation is given by how it writes the holes (1,2) and (3,4).
const NAMED: [(&str, &str); 6] = [
    ("tuples", "(1,2), (3,4)"),
    ("json", "[[1,2],[3,4]]"),
    ("braces", "{{1,2},{3,4}}"),
    ("flat", "1 2 3 4"),
    ("lines", r"1 2\n3 4\n"),
    ("csv", r"1,2\n3,4\n"),
];

pub struct Notation {
    list_start: String,
    hole_start: String,
    inside: String,
    hole_end: String,
    between: String,
    list_end: String,
    y_first: bool,
}

impl Notation {
    pub fn standard() -> Self {
        Self::parse("tuples").expect("the named notations are valid")
    }

    /// `style` is a name or an example.
    pub fn parse(style: &str) -> Result<Self> {
        let example = NAMED.iter().find(|(name, _)| *name == style).map_or(style, |(_, example)| example);
        let example = example.replace(r"\n", "\n").replace(r"\t", "\t");
        let digits: String = example.chars().filter(char::is_ascii_digit).collect();
        let gaps: Vec<&str> = example.split(|c: char| c.is_ascii_digit()).collect();
        let ([head, inside, middle, inside_again, tail], "1234" | "2143") = (&gaps[..], digits.as_str()) else {
            let names = NAMED.map(|(name, _)| name).join(", ");
            refuse!(
                "--coords takes one of {names}, or the holes (1,2) and (3,4) written your way, such as '1:2 3:4'; {} is neither",
                text::quote(style)
            );
        };
        if inside != inside_again {
            refuse!("--coords {} writes its two holes differently", text::quote(style));
        }
        // What the middle shares with the two ends belongs to each hole, not to the list.
        let ending = tail.chars().zip(middle.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum();
        let (hole_end, rest) = middle.split_at(ending);
        let opening: usize =
            head.chars().rev().zip(rest.chars().rev()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum();
        let (between, hole_start) = rest.split_at(rest.len() - opening);
        Ok(Self {
            list_start: head[..head.len() - opening].into(),
            hole_start: hole_start.into(),
            inside: (*inside).into(),
            hole_end: hole_end.into(),
            between: between.into(),
            list_end: tail[ending..].to_owned() + if example.ends_with('\n') { "" } else { "\n" },
            y_first: digits == "2143",
        })
    }

    pub fn write(&self, holes: impl IntoIterator<Item = (usize, usize)>) -> String {
        let hole = |(x, y)| {
            let (first, second) = if self.y_first { (y, x) } else { (x, y) };
            format!("{}{first}{}{second}{}", self.hole_start, self.inside, self.hole_end)
        };
        let holes: Vec<String> = holes.into_iter().map(hole).collect();
        format!("{}{}{}", self.list_start, holes.join(&self.between), self.list_end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_extends_to_any_number_of_holes() {
        for (style, none, three) in [
            ("tuples", "\n", "(0,19), (9,0), (5,5)\n"),
            ("json", "[]\n", "[[0,19],[9,0],[5,5]]\n"),
            ("lines", "", "0 19\n9 0\n5 5\n"),
            ("[1,2,3,4]", "[]\n", "[0,19,9,0,5,5]\n"),
            ("2→1 4→3", "\n", "19→0 0→9 5→5\n"),
        ] {
            let notation = Notation::parse(style).unwrap();
            assert_eq!(notation.write([]), none);
            assert_eq!(notation.write([(0, 19), (9, 0), (5, 5)]), three);
        }
        assert!(Notation::parse("1,2 3;4").is_err());
        assert!(Notation::parse("yaml").is_err());
    }
}
