//! How many bytes a source counts as, in UTF-8 or in its language's code page.

use serde::Deserialize;

use crate::text;

/// Each language's own page, as 256 code points in hex.
const TABLE: &str = include_str!("codepages.tsv");

/// A page's name in settings, its name in a sentence, and its characters.
const NAMED: [(&str, &str, Layout); 8] = [
    ("05ab1e", "05AB1E", Layout::Row("05AB1E")),
    ("apl", "Dyalog APL", Layout::Row("Dyalog APL (abrudz/SBCS)")),
    ("bqn", "BQN", Layout::Row("BQN")),
    ("jelly", "Jelly", Layout::Row("Jelly")),
    ("latin-1", "ISO 8859-1", Layout::Latin1),
    // Thunno 2 took Jelly's page, but not its aliases.
    ("thunno2", "Thunno 2", Layout::Row("Jelly")),
    ("vyxal", "Vyxal 2", Layout::Row("Vyxal 2")),
    ("vyxal3", "Vyxal 3", Layout::Row("Vyxal 3.4")),
];

/// Jelly reads these as `¶`, `§` and `Ä`.
const JELLY_ALIASES: [char; 3] = ['\n', 'ụ', 'ṿ'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Size {
    pub bytes: usize,
    /// `None` if the source is not text.
    pub characters: Option<usize>,
    pub ends_in_newline: bool,
    pub counted: Counted,
}

/// Which count gave a size. A page goes by its title, such as "the Jelly code page".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Counted {
    /// The language has no page, so the file's own bytes count.
    Plain,
    InPage(String),
    /// One character that the page lacks makes the whole source count as UTF-8.
    OffPage {
        page: String,
        character: char,
    },
}

impl Size {
    /// The size that a user gives for a source that golfcheck does not see.
    pub fn declared(bytes: usize) -> Self {
        Self { bytes, characters: Some(bytes), ends_in_newline: false, counted: Counted::Plain }
    }

    fn of(code: &[u8], counted: Counted) -> Self {
        let characters = str::from_utf8(code).ok().map(|text| text.chars().count());
        let bytes = characters.filter(|_| matches!(counted, Counted::InPage(_))).unwrap_or(code.len());
        Self { bytes, characters, ends_in_newline: code.ends_with(b"\n"), counted }
    }
}

/// The 256 characters that a language's bytes stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodePage {
    name: &'static str,
    layout: Layout,
}

/// Where a page's characters are. Every run loads the languages, so they are read only when needed.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Layout {
    Row(&'static str),
    Latin1,
    Listed(String),
}

impl TryFrom<String> for CodePage {
    type Error = String;

    fn try_from(setting: String) -> Result<Self, String> {
        if let Some((_, name, layout)) = NAMED.into_iter().find(|(key, ..)| key.eq_ignore_ascii_case(&setting)) {
            return Ok(Self { name, layout });
        }
        match setting.chars().count() {
            256 => Ok(Self { name: "language's own", layout: Layout::Listed(setting) }),
            length => Err(format!(
                "an encoding is one of {} or a string of 256 characters, but {} has {length}",
                NAMED.map(|(key, ..)| key).join(", "),
                text::quote(&setting)
            )),
        }
    }
}

/// Derived, this would tie the lifetime of the settings' text to that of the page's name.
impl<'de> Deserialize<'de> for CodePage {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.try_into().map_err(serde::de::Error::custom)
    }
}

impl CodePage {
    /// The character that each byte is shown as, and then any others that the language reads as one of those.
    fn characters(&self) -> Vec<char> {
        let mut characters: Vec<char> = match &self.layout {
            Layout::Row(row) => {
                let points = TABLE.lines().find_map(|line| line.strip_prefix(row)?.strip_prefix('\t'));
                let character = |point| char::from_u32(u32::from_str_radix(point, 16).ok()?);
                points.unwrap_or_default().split(' ').filter_map(character).collect()
            }
            Layout::Latin1 => (0..=u8::MAX).map(char::from).collect(),
            Layout::Listed(listed) => listed.chars().collect(),
        };
        if self.name == "Jelly" {
            characters.extend(JELLY_ALIASES);
            // Byte 0x7F is `¶`, but reads better as the line break that it is.
            characters.swap(0x7f, 256);
        }
        characters
    }
}

/// The code as it is run and shown, and its size. With a page the code is UTF-8, however it was saved.
pub fn read(saved: Vec<u8>, page: Option<&CodePage>) -> (Vec<u8>, Size) {
    let Some(page) = page else {
        let size = Size::of(&saved, Counted::Plain);
        return (saved, size);
    };
    let characters = page.characters();
    let code = as_text(&saved, &characters)
        .unwrap_or_else(|| saved.iter().map(|&byte| characters[usize::from(byte)]).collect());
    let title = format!("the {} code page", page.name);
    let counted = match code.chars().find(|c| !characters.contains(c)) {
        Some(character) => Counted::OffPage { page: title, character },
        None => Counted::InPage(title),
    };
    let size = Size::of(code.as_bytes(), counted);
    (code.into_bytes(), size)
}

/// Reads a file that was saved as UTF-8, less what an editor adds. `None` if it holds the page's own bytes.
fn as_text(saved: &[u8], page: &[char]) -> Option<String> {
    let mut text = str::from_utf8(saved).ok()?.trim_start_matches('\u{feff}').to_string();
    if !page.contains(&'\r') && text.matches('\r').count() == text.matches("\r\n").count() {
        text = text.replace("\r\n", "\n");
    }
    // A page's low bytes are valid UTF-8 too, but as controls that nobody types.
    let has_stray_control = text.contains(|c: char| c.is_control() && c != '\t' && c != '\n' && !page.contains(&c));
    let has_page_symbol = || text.contains(|c: char| !c.is_ascii() && page.contains(&c));
    (!has_stray_control || has_page_symbol()).then_some(text)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn page(name: &str) -> CodePage {
        CodePage::try_from(name.to_string()).unwrap()
    }

    fn read_in(name: &str, saved: impl AsRef<[u8]>) -> (String, Size) {
        let (code, size) = read(saved.as_ref().into(), Some(&page(name)));
        (String::from_utf8(code).unwrap(), size)
    }

    #[test]
    fn without_a_page_every_byte_counts() {
        let saved = "\u{feff}é\r\n".as_bytes();
        let size = Size { bytes: 7, characters: Some(4), ends_in_newline: true, counted: Counted::Plain };
        assert_eq!(read(saved.into(), None), (saved.into(), size));
        assert_eq!(read(b"a\xff".into(), None).1.characters, None);
    }

    #[test]
    fn a_character_is_a_byte_only_if_all_are_on_the_page() {
        let size = read_in("vyxal", "ɾd‹∑").1;
        assert_eq!((size.bytes, size.counted), (4, Counted::InPage("the Vyxal 2 code page".into())));
        let size = read_in("vyxal", "ɾd‹∑é").1;
        assert_eq!((size.bytes, size.characters), (11, Some(5)));
        assert_eq!(size.counted, Counted::OffPage { page: "the Vyxal 2 code page".into(), character: 'é' });
        assert_eq!(read_in("vyxal3", "ɾd‹∑").1.bytes, 9);
        assert_eq!(read_in("bqn", "𝕩×2").1.bytes, 3);
        assert_eq!(read_in("latin-1", "ò2 ®").1.bytes, 4);
    }

    #[test]
    fn only_jelly_has_aliases() {
        assert_eq!(read_in("jelly", "Ḥ\nụṿ¶§Ä").1.bytes, 7);
        assert_eq!(read_in("thunno2", "Ḥ¶§Ä").1.bytes, 4);
        assert!(matches!(read_in("thunno2", "Ḥ\n").1.counted, Counted::OffPage { character: '\n', .. }));
    }

    #[test]
    fn a_pages_own_bytes_read_as_the_same_program() {
        assert_eq!(read_in("vyxal", b"\x1ad\x84\xb3"), read_in("vyxal", "ɾd‹∑"));
        // These are valid UTF-8 as they stand.
        assert_eq!(read_in("vyxal", b"\x1ad"), read_in("vyxal", "ɾd"));
        assert_eq!(read_in("jelly", b"\rP"), read_in("jelly", "ÆP"));
        assert_eq!(read_in("jelly", b"H\x7fS"), read_in("jelly", "H\nS"));
    }

    #[test]
    fn a_typed_control_is_not_taken_for_a_pages_byte() {
        assert_eq!(read_in("vyxal", "`\t`").0, "`\t`");
        assert!(matches!(read_in("vyxal", "`\x1b`₴").1.counted, Counted::OffPage { character: '\x1b', .. }));
    }

    #[test]
    fn what_an_editor_adds_is_dropped_unless_the_page_has_it() {
        assert_eq!(read_in("jelly", "\u{feff}Ḥ\r\nÇ"), read_in("jelly", "Ḥ\nÇ"));
        assert_eq!(read_in("latin-1", "é\r\n").1.bytes, 3);
    }

    #[test]
    fn a_page_is_named_or_listed_in_full() {
        for (name, ..) in NAMED {
            assert_eq!(page(name).characters().len(), if name == "jelly" { 259 } else { 256 }, "{name}");
        }
        let listed: String = ('Ā'..).take(256).collect();
        assert_eq!(read_in(&listed, b"\x01\xff").0, "āǿ");
        let complaint = CodePage::try_from("ebcdic".to_string()).unwrap_err();
        assert!(complaint.ends_with("vyxal3 or a string of 256 characters, but `ebcdic` has 6"), "{complaint}");
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn both_ways_of_saving_agree(index in 0..NAMED.len(), mut saved: Vec<u8>) {
            // No UTF-8 has this byte.
            saved.push(0xff);
            let (code, size) = read_in(NAMED[index].0, &saved);
            prop_assert_eq!(size.bytes, saved.len());
            prop_assert_eq!(read_in(NAMED[index].0, &code), (code, size));
        }
    }
}
