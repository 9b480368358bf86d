//! Links to Try It Online and Attempt This Online, which carry the whole program in their address.

mod ato;
mod tio;

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Decompress, FlushDecompress, Status};

use crate::error::{Error, Result};

const MOST_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Tio,
    Ato,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub site: Site,
    /// The site's id for the language, such as `python3`.
    pub language: String,
    /// Words for the compiler, and then for the interpreter.
    pub flags: Vec<String>,
    pub header: Vec<u8>,
    pub code: Vec<u8>,
    pub footer: Vec<u8>,
    pub input: Vec<u8>,
    pub arguments: Vec<String>,
}

/// Whether a word is an address on either site, even one that is cut off.
pub fn is_link(word: &str) -> bool {
    Address::parse(word).is_some()
}

impl Link {
    pub fn decode(url: &str) -> Result<Self> {
        Self::program_at(url)?
            .ok_or_else(|| refusal("the link holds no program: its code is empty, or the address is not whole"))
    }

    /// `None` for an address with no program in it, such as a language's page.
    pub fn program_at(url: &str) -> Result<Option<Self>> {
        let address = Address::parse(url)
            .ok_or_else(|| refusal("the link leads to neither Try It Online nor Attempt This Online"))?;
        let link = match address.site {
            Site::Tio => tio::decode(&address)?,
            Site::Ato => ato::decode(&address)?,
        };
        // Flags alone can make a program, as Perl's `-p` does.
        let Some(link) = link.filter(|link| !link.code.is_empty() || !link.flags.is_empty()) else { return Ok(None) };
        if link.language.is_empty() {
            return Err(refusal("the link names no language"));
        }
        if link.flags.iter().chain(&link.arguments).any(|word| word.contains('\0')) {
            return Err(refusal("the link has a NUL in a flag or an argument, which no program can be given"));
        }
        Ok(Some(link))
    }

    /// `None` if the site would not give back this very program.
    pub fn encode(&self, is_compiled: bool) -> Option<String> {
        let url = match self.site {
            Site::Tio => tio::encode(self, is_compiled)?,
            Site::Ato => ato::encode(self)?,
        };
        Self::decode(&url).is_ok_and(|decoded| decoded == *self).then_some(url)
    }

    fn empty(site: Site, language: &str) -> Self {
        Self {
            site,
            language: language.into(),
            flags: Vec::new(),
            header: Vec::new(),
            code: Vec::new(),
            footer: Vec::new(),
            input: Vec::new(),
            arguments: Vec::new(),
        }
    }
}

struct Address<'a> {
    site: Site,
    /// In lower case.
    host: String,
    /// The path, query and fragment.
    rest: &'a str,
}

impl<'a> Address<'a> {
    fn parse(url: &'a str) -> Option<Self> {
        let url = url.trim();
        let is_scheme = |scheme: &str| ["https:", "http:", ""].iter().any(|known| known.eq_ignore_ascii_case(scheme));
        let after_scheme = url.split_once("//").filter(|(scheme, _)| is_scheme(scheme)).map(|(_, after)| after);
        let url = after_scheme.unwrap_or(url);
        // A host with nothing before or after it is more likely the name of a file.
        let host_end = url.find(['/', '?', '#']).or(after_scheme.map(str::len))?;
        let host = url[..host_end].to_ascii_lowercase();
        let is_under = |domain| host.strip_suffix(domain).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'));
        let sites = [("tio.run", Site::Tio), ("tryitonline.net", Site::Tio), ("ato.pxeger.com", Site::Ato)];
        let (_, site) = sites.into_iter().find(|&(domain, _)| is_under(domain))?;
        Some(Self { site, host, rest: &url[host_end..] })
    }
}

fn refusal(cause: impl Into<String>) -> Error {
    Error::bad_input(None, cause)
}

fn damaged() -> Error {
    refusal("the link is cut off or damaged; copy the whole of it again")
}

fn too_large() -> Error {
    refusal("the link unpacks to more than 1 MiB, which is too large for a program")
}

/// The value of `key` among `key=value` pairs joined by `&`.
fn parameter<'a>(pairs: &'a str, key: &str) -> Option<&'a str> {
    pairs.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
}

fn percent_decode(text: &str) -> Result<String> {
    let mut pieces = text.split('%');
    let mut decoded = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2).ok_or_else(damaged)?;
        decoded.push(u8::from_str_radix(digits, 16).map_err(|_| damaged())?);
        decoded.extend(rest.bytes());
    }
    String::from_utf8(decoded).map_err(|_| damaged())
}

/// Reads any of the alphabets that the sites have used, padded or not.
fn from_base64(text: &str) -> Result<Vec<u8>> {
    let url_safe = text.replace(['@', '+'], "-").replace('/', "_").replace(char::is_whitespace, "");
    let bytes = URL_SAFE_NO_PAD.decode(url_safe.trim_end_matches('=')).map_err(|_| damaged())?;
    if bytes.len() > MOST_BYTES { Err(too_large()) } else { Ok(bytes) }
}

fn inflate(packed: &[u8]) -> Result<Vec<u8>> {
    let mut unpacked = Vec::with_capacity(MOST_BYTES + 1);
    let status = Decompress::new(false).decompress_vec(packed, &mut unpacked, FlushDecompress::Finish);
    match status {
        _ if unpacked.len() > MOST_BYTES => Err(too_large()),
        // A stream that is cut off yields a prefix, which could pass for a shorter program.
        Ok(Status::StreamEnd) => Ok(unpacked),
        _ => Err(damaged()),
    }
}

fn deflate(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes).ok()?;
    encoder.finish().ok()
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    pub fn packed(bytes: &[u8]) -> String {
        URL_SAFE_NO_PAD.encode(deflate(bytes).unwrap())
    }

    pub fn complaint(url: &str) -> String {
        Link::decode(url).unwrap_err().to_string()
    }

    #[test]
    fn a_link_is_known_by_its_host() {
        for url in ["https://tio.run", "HTTP://TIO.RUN/##", "tio.run/#c", "//v.tryitonline.net/", "ato.pxeger.com/r"] {
            assert!(is_link(url), "{url}");
        }
        for word in ["tio.run", "a/tio.run/b.py", "https://ratio.run/", "https://tio.run.example/", "ftp://tio.run/"] {
            assert!(!is_link(word), "{word}");
        }
    }

    #[test]
    fn a_link_cut_anywhere_is_refused() {
        for site in [Site::Tio, Site::Ato] {
            let input = (0..60).flat_map(|n| format!("{}\n", n * n).into_bytes()).collect();
            let url = Link { code: "print(1)".into(), input, ..Link::empty(site, "lua") }.encode(false).unwrap();
            assert!((0..url.len()).all(|end| Link::decode(&url[..end]).is_err()));
            assert!(complaint(&url[..url.len() - 8]).contains("cut off"));
        }
    }

    #[test]
    fn a_link_that_unpacks_too_far_is_refused() {
        let payload = packed(&vec![b'a'; 2 * MOST_BYTES]);
        assert!(complaint(&format!("https://tio.run/##{payload}")).contains("more than 1 MiB"));
        assert!(complaint(&format!("https://ato.pxeger.com/run?1={payload}")).contains("more than 1 MiB"));
    }

    #[test]
    fn an_empty_program_needs_a_flag() {
        let empty = Link::empty(Site::Tio, "perl5");
        assert_eq!(empty.encode(false), None);
        assert!(Link { flags: vec!["-p".into()], ..empty }.encode(false).is_some());
        for url in ["https://tio.run/", "https://tio.run/#perl5", "https://ato.pxeger.com/run?L=perl"] {
            assert!(complaint(url).contains("no program"), "{url}");
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_program_survives_either_site(
            parts in ["[ -~\n\tÿ𝕩]{1,30}"; 4],
            words in [vec("[ -~é]{0,6}", 0..3), vec("[ -~é]{0,6}", 0..3)],
            is_compiled: bool,
        ) {
            let [header, code, footer, input] = parts.map(String::into_bytes);
            let [flags, arguments] = words;
            let link = Link { site: Site::Tio, language: "c".into(), flags, header, code, footer, input, arguments };
            for link in [Link { site: Site::Ato, ..link.clone() }, link] {
                prop_assert_eq!(Link::decode(&link.encode(is_compiled).unwrap()).unwrap(), link);
            }
        }
    }
}
