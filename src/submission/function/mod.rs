//! Drivers: programs that load a golfer's function, and call it on many cases in one process.

mod c;
mod literal;
mod outline;
pub mod protocol;
mod rust;
mod wrapper;

use std::borrow::Cow;

use regex::bytes::Captures;

use crate::error::{Result, refuse};
use crate::model::value::Value;

const BUILT_IN: [(&str, &str); 10] = [
    ("c", include_str!("drivers/driver.c")),
    ("javascript", include_str!("drivers/driver.cjs")),
    ("julia", include_str!("drivers/driver.jl")),
    ("lua", include_str!("drivers/driver.lua")),
    ("perl", include_str!("drivers/driver.pl")),
    ("php", include_str!("drivers/driver.php")),
    ("python", include_str!("drivers/driver.py")),
    ("r", include_str!("drivers/driver.R")),
    ("ruby", include_str!("drivers/driver.rb")),
    ("rust", include_str!("drivers/driver.rs")),
];

#[derive(Clone, Debug)]
pub struct Driver {
    /// A user's own driver has none.
    language: Option<&'static str>,
    text: Cow<'static, str>,
}

impl Driver {
    pub fn built_in(name: &str) -> Option<Self> {
        let (language, text) = BUILT_IN.into_iter().find(|(language, _)| *language == name)?;
        Some(Self { language: Some(language), text: text.into() })
    }

    pub fn of_text(text: String) -> Self {
        Self { language: None, text: text.into() }
    }

    pub fn needs_signature(&self) -> bool {
        // C's is read from the source, and JavaScript's only asks for `BigInt`.
        !matches!(self.language, Some("c" | "javascript")) && self.text.contains("GOLFCHECK_SIGNATURE")
    }

    /// Whether its language cannot tell a returned list of one item from that item.
    pub fn unwraps_lone_items(&self) -> bool {
        matches!(self.language, Some("r" | "perl"))
    }

    /// The program that is built and run in place of the source.
    pub fn program(&self, code: &[u8], name: Option<&str>, signature: Option<&str>) -> Result<Vec<u8>> {
        if name.is_some_and(|name| name.contains(char::is_whitespace)) {
            refuse!("a function's name cannot hold a space or a line break");
        }
        if !self.text.contains("GOLFCHECK_") {
            return Ok(self.text.as_bytes().into());
        }
        if signature.is_none() && self.needs_signature() {
            refuse!("a function in this language needs its types, as in --signature 'fn(&str)->String'");
        }
        let signature = signature.unwrap_or_default();
        Ok(match self.language {
            Some("c") => {
                let (name, arguments) = c::call(code, name, signature)?;
                self.filled(code, &name, &arguments)
            }
            Some("javascript") if !matches!(signature, "" | "bigint") => {
                refuse!("the only --signature in JavaScript is `bigint`, which passes every integer as a BigInt")
            }
            Some("rust") => self.filled(&rust::block(code, name), "", &rust::Signature::parse(signature)?.to_string()),
            _ => self.filled(code, name.unwrap_or("f"), signature),
        })
    }

    /// A header and a footer that call the function on `arguments` and print its answer, for a link.
    pub fn wrapper(
        &self,
        code: &[u8],
        name: Option<&str>,
        signature: Option<&str>,
        arguments: &[Value],
        wants_argument: bool,
    ) -> Option<(String, String)> {
        wrapper::write(self.language?, &wrapper::Sample { code, name, signature, arguments, wants_argument })
    }

    /// One pass, so a token in the golfer's code stays as it is.
    fn filled(&self, code: &[u8], name: &str, signature: &str) -> Vec<u8> {
        let fill = |token: &Captures| match &token[1] {
            b"CODE" => code,
            b"NAME" => name.as_bytes(),
            _ => signature.as_bytes(),
        };
        outline::pattern("GOLFCHECK_(CODE|NAME|SIGNATURE)").replace_all(self.text.as_bytes(), fill).into()
    }
}
