//! Attempt This Online's links: a MessagePack array of strings.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use serde_json::Value;

use super::{Address, Link, Site, damaged, deflate, from_base64, inflate, parameter, percent_decode, refusal};
use crate::error::Result;
use crate::text;

pub fn decode(address: &Address) -> Result<Option<Link>> {
    let before_fragment = address.rest.split('#').next().unwrap_or_default();
    let (_, query) = before_fragment.split_once('?').unwrap_or_default();
    let Some(payload) = parameter(query, "1").or(parameter(query, "0")) else { return Ok(None) };
    let state = inflate(&from_base64(&percent_decode(payload)?)?)?;
    let items: Vec<Option<&str>> = rmp_serde::from_slice(&state).map_err(|_| damaged())?;
    let mut items: Vec<&str> = items.into_iter().map(Option::unwrap_or_default).collect();
    match items[..] {
        // The first version had no options or arguments.
        _ if items.len() == 9 => {
            items.insert(1, "");
            items.insert(8, "");
        }
        [.., ""] if items.len() == 12 => items.truncate(11),
        _ if items.len() == 12 => {
            return Err(refusal("the link has a runner of its own, which golfcheck does not run"));
        }
        _ => {}
    }
    let [language, options, header, header_as, code, code_as, footer, footer_as, arguments, input, input_as] =
        items[..]
    else {
        return Err(damaged());
    };
    Ok(Some(Link {
        site: Site::Ato,
        language: parameter(query, "L").map_or(Ok(language.into()), percent_decode)?,
        flags: from_json(options, "options")?,
        header: from_encoded(header, header_as)?,
        code: from_encoded(code, code_as)?,
        footer: from_encoded(footer, footer_as)?,
        input: from_encoded(input, input_as)?,
        arguments: from_json(arguments, "arguments")?,
    }))
}

fn from_encoded(part: &str, encoding: &str) -> Result<Vec<u8>> {
    match encoding {
        // `sbcs` changes only the size that the site shows.
        "utf-8" | "sbcs" => Ok(part.into()),
        "base64" => from_base64(part).map_err(|_| refusal("a part of the link is marked as base64, but is not")),
        _ => Err(refusal(format!("the link uses the unknown encoding {}", text::quote(encoding)))),
    }
}

fn from_json(list: &str, name: &str) -> Result<Vec<String>> {
    if list.trim().is_empty() {
        return Ok(Vec::new());
    }
    let word = |item| match item {
        Value::String(word) => Some(word),
        // As JavaScript writes it, with no `.0`.
        Value::Number(number) if number.is_f64() => number.as_f64().map(|number| number.to_string()),
        Value::Number(_) | Value::Bool(_) => Some(item.to_string()),
        _ => None,
    };
    let words = serde_json::from_str::<Vec<Value>>(list).ok().and_then(|items| items.into_iter().map(word).collect());
    words.ok_or_else(|| refusal(format!("the link's {name} are not a JSON list of words: {}", text::quote(list))))
}

pub fn encode(link: &Link) -> Option<String> {
    let json = |words: &[String]| if words.is_empty() { String::new() } else { Value::from(words).to_string() };
    let encoded = |part: &[u8]| match str::from_utf8(part) {
        Ok(text) => [text.into(), "utf-8".into()],
        Err(_) => [STANDARD.encode(part), "base64".into()],
    };
    let mut items = vec![link.language.clone(), json(&link.flags)];
    items.extend([&link.header, &link.code, &link.footer].into_iter().flat_map(|part| encoded(part)));
    items.push(json(&link.arguments));
    items.extend(encoded(&link.input));
    let payload = URL_SAFE_NO_PAD.encode(deflate(&rmp_serde::to_vec(&items).ok()?)?);
    Some(format!("https://ato.pxeger.com/run?1={payload}"))
}

#[cfg(test)]
mod tests {
    use super::super::tests::{complaint, packed};
    use super::*;

    const ITEMS: [&str; 11] =
        ["perl", r#"["-p"]"#, "H", "utf-8", "Ç", "sbcs", "/w\no=", "base64", r#"["a",2,1.0,0.5]"#, "I", "utf-8"];

    fn url(version: u8, items: &[&str]) -> String {
        format!("https://ato.pxeger.com/run?{version}={}", packed(&rmp_serde::to_vec(items).unwrap()))
    }

    #[test]
    fn every_item_is_read() {
        let expected = Link {
            site: Site::Ato,
            language: "perl".into(),
            flags: vec!["-p".into()],
            header: "H".into(),
            code: "Ç".into(),
            footer: b"\xff\n".into(),
            input: "I".into(),
            arguments: ["a", "2", "1", "0.5"].map(String::from).into(),
        };
        assert_eq!(Link::decode(&url(1, &ITEMS)).unwrap(), expected);
        assert_eq!(Link::decode(&expected.encode(false).unwrap()).unwrap(), expected);
        assert_eq!(Link::decode(&(url(1, &ITEMS) + "&L=ruby#top")).unwrap().language, "ruby");
    }

    #[test]
    fn the_first_version_has_no_options_or_arguments() {
        let link = Link::decode(&url(0, &["zsh", "", "utf-8", "rev", "utf-8", "", "utf-8", "ab", "utf-8"])).unwrap();
        assert_eq!(link, Link { code: "rev".into(), input: "ab".into(), ..Link::empty(Site::Ato, "zsh") });
    }

    #[test]
    fn a_custom_runner_is_refused() {
        let with_twelfth = |item| url(1, &[&ITEMS[..], &[item]].concat());
        assert!(Link::decode(&with_twelfth("")).is_ok());
        assert!(complaint(&with_twelfth("1")).contains("runner of its own"));
    }

    #[test]
    fn a_malformed_item_is_named() {
        let complaint_of = |index: usize, item| {
            let mut items = ITEMS;
            items[index] = item;
            complaint(&url(1, &items))
        };
        assert_eq!(complaint_of(1, "-p"), "input: the link's options are not a JSON list of words: `-p`");
        assert!(complaint_of(5, "rot13").contains("unknown encoding `rot13`"));
        assert!(complaint_of(0, "").contains("names no language"));
        assert!(complaint_of(8, r#"["\u0000"]"#).contains("NUL"));
        assert!(complaint(&url(1, &ITEMS[..10])).contains("damaged"));
    }
}
