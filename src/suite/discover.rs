//! Tells from its path which challenge a solution answers.

use std::path::Path;

/// A solution with this in its path is checked for its answers, but not for its size.
const UNGOLFED: &str = "ungolfed";

/// The index of the name that the file's own name starts with, or else of the nearest
/// folder above it: `falcon.rs`, `falcon-short.py`, `falcon/a.pl`.
pub fn challenge_of(path: &Path, names: &[&str]) -> Option<usize> {
    path.iter().rev().find_map(|part| {
        let part = part.to_string_lossy().to_lowercase();
        let starts_part = |name: &str| {
            part.strip_prefix(&name.to_lowercase()).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
        };
        (0..names.len()).rev().filter(|&index| starts_part(names[index])).max_by_key(|&index| names[index].len())
    })
}

pub fn is_golfed(name: &str) -> bool {
    !name.to_lowercase().contains(UNGOLFED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_and_longest_name_wins() {
        let names = ["falcon", "sum", "sum-pairs"];
        for (path, wanted) in [
            ("falcon.rs", Some(0)),
            ("Falcon_2.py", Some(0)),
            ("falcon/old/a.pl", Some(0)),
            ("falcon/sum.pl", Some(1)),
            ("sum-pairs-short.c", Some(2)),
            ("summary.py", None),
            ("falconry/a.py", None),
        ] {
            assert_eq!(challenge_of(Path::new(path), &names), wanted, "{path}");
        }
    }
}
