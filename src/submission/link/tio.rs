//! Try It Online's links: fields parted by bytes that UTF-8 never uses, or in the older form by `&`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::{Address, Link, Site, damaged, deflate, from_base64, inflate, parameter, percent_decode, refusal};
use crate::error::Result;

const NEXT_FIELD: u8 = 0xff;
const NEXT_GROUP: u8 = 0xfe;
const DISPLAY_SETTINGS: u8 = 0xf5;

pub fn decode(address: &Address) -> Result<Option<Link>> {
    let rest = percent_decode(address.rest)?;
    let Some((path, fragment)) = rest.split_once('#') else { return Ok(None) };
    let subdomain = address.host.strip_suffix(".tryitonline.net").filter(|&name| name != "www");
    let outside = path.strip_prefix("/nexus/").or(subdomain).map(|language| (language, fragment));
    let Some((language, payload)) = outside.or(fragment.split_once('#')) else { return Ok(None) };
    let mut link = match payload {
        "" => return Ok(None),
        _ if payload.contains('=') => from_pairs(language, payload)?,
        _ => from_packed(language, payload)?,
    };
    link.language.make_ascii_lowercase();
    // Under its first id Perl took its flags as arguments, and the site still moves them over.
    if link.language == "perl" {
        link.language = "perl5".into();
        link.flags.append(&mut link.arguments);
    }
    Ok(Some(link))
}

fn from_packed(language: &str, payload: &str) -> Result<Link> {
    let state = inflate(&from_base64(payload)?)?;
    let state = state.split(|&byte| byte == DISPLAY_SETTINGS).next().unwrap_or_default();
    let mut groups = state.split(|&byte| byte == NEXT_GROUP).map(|group| {
        group.split(|&byte| byte == NEXT_FIELD).map(|field| to_text(field.into())).collect::<Result<Vec<_>>>()
    });
    let mut fields = groups.next().ok_or_else(damaged)??;
    if !language.is_empty() {
        fields.insert(0, language.into());
    }
    let [language, header, code, footer, input, arguments @ ..] = &fields[..] else { return Err(damaged()) };
    let mut flags = Vec::new();
    for group in groups {
        match group?.split_first() {
            Some((name, words)) if name == "cflags" || name == "options" => flags.extend_from_slice(words),
            Some((_, words)) if words.iter().all(String::is_empty) => {}
            _ => return Err(refusal("the link has a driver of its own, which golfcheck does not run")),
        }
    }
    let [header, code, footer, input] = [header, code, footer, input].map(|part| part.as_bytes().into());
    Ok(Link { flags, header, code, footer, input, arguments: arguments.into(), ..Link::empty(Site::Tio, language) })
}

fn from_pairs(language: &str, pairs: &str) -> Result<Link> {
    let read = |value| to_text(from_base64(value)?);
    let part = |key| read(parameter(pairs, key).unwrap_or_default()).map(String::into_bytes);
    Ok(Link {
        header: part("header")?,
        code: part("code")?,
        footer: part("footer")?,
        input: part("input")?,
        arguments: parameter(pairs, "args").iter().flat_map(|args| args.split('+')).map(read).collect::<Result<_>>()?,
        ..Link::empty(Site::Tio, language)
    })
}

fn to_text(field: Vec<u8>) -> Result<String> {
    String::from_utf8(field).map_err(|_| damaged())
}

pub fn encode(link: &Link, is_compiled: bool) -> Option<String> {
    let parts = [link.language.as_bytes(), &link.header, &link.code, &link.footer, &link.input];
    let mut state = join(parts.into_iter().chain(link.arguments.iter().map(String::as_bytes)))?;
    if !link.flags.is_empty() {
        let group = if is_compiled { "cflags" } else { "options" };
        state.push(NEXT_GROUP);
        state.extend(join([group.as_bytes()].into_iter().chain(link.flags.iter().map(String::as_bytes)))?);
    }
    Some(format!("https://tio.run/##{}", STANDARD_NO_PAD.encode(deflate(&state)?).replace('+', "@")))
}

fn join<'a>(fields: impl Iterator<Item = &'a [u8]>) -> Option<Vec<u8>> {
    // The site's text boxes turn a CR into an LF, and it stops reading at the bytes of Unicode's last plane.
    let fits = |field: &[u8]| str::from_utf8(field).is_ok_and(|text| !text.contains(|c| c == '\r' || c > '\u{fffff}'));
    let fields: Option<Vec<_>> = fields.map(|field| fits(field).then_some(field)).collect();
    Some(fields?.join(&NEXT_FIELD))
}

#[cfg(test)]
mod tests {
    use super::super::tests::{complaint, packed};
    use super::*;

    fn program(language: &str, code: &str) -> Link {
        Link { code: code.into(), ..Link::empty(Site::Tio, language) }
    }

    #[test]
    fn every_field_is_read() {
        let payload = packed(b"c-gcc\xffH\xffC\xffF\xffI\xffa\xff\xfecflags\xff-lm\xff-O2\xfedriver\xff\xf5debug");
        let expected = Link {
            flags: vec!["-lm".into(), "-O2".into()],
            header: "H".into(),
            footer: "F".into(),
            input: "I".into(),
            arguments: vec!["a".into(), String::new()],
            ..program("c-gcc", "C")
        };
        assert_eq!(Link::decode(&format!("https://tio.run/##{payload}")).unwrap(), expected);
    }

    #[test]
    fn the_language_may_stand_outside_the_payload() {
        let payload = packed(b"\xffp 1\xff\xff");
        for start in ["https://tio.run/#ruby#", "https://tio.run/#Ruby%23", "https://tio.run/nexus/ruby#"] {
            assert_eq!(Link::decode(&format!("{start}{payload}")).unwrap(), program("ruby", "p 1"));
        }
    }

    #[test]
    fn the_older_form_is_read() {
        let expected = Link { input: "5".into(), arguments: vec!["a".into(), "b".into()], ..program("ruby", "p ?~") };
        for start in ["https://tio.run/#ruby#", "https://tio.run/nexus/ruby#", "http://ruby.tryitonline.net/#"] {
            assert_eq!(Link::decode(&format!("{start}code=cCA_fg&input=NQ&args=YQ+Yg&debug=on")).unwrap(), expected);
        }
        let perl = Link::decode("http://perl.tryitonline.net/#code=MQ&input=&args=LXA").unwrap();
        assert_eq!(perl, Link { flags: vec!["-p".into()], ..program("perl5", "1") });
    }

    #[test]
    fn a_driver_or_a_missing_field_is_refused() {
        let url = |state| format!("https://tio.run/##{}", packed(state));
        assert!(complaint(&url(b"lua\xff\xffx\xff\xff\xfedriver\xffsh")).contains("driver"));
        assert!(complaint(&url(b"lua\xff\xffx")).contains("damaged"));
    }

    #[test]
    fn flags_go_to_the_compiler_or_the_interpreter() {
        let link = Link { flags: vec!["-w".into()], ..program("x", "1") };
        let state = |is_compiled| {
            inflate(
                &from_base64(link.encode(is_compiled).unwrap().strip_prefix("https://tio.run/##").unwrap()).unwrap(),
            )
        };
        assert_eq!(state(true).unwrap(), b"x\xff\xff1\xff\xff\xfecflags\xff-w");
        assert_eq!(state(false).unwrap(), b"x\xff\xff1\xff\xff\xfeoptions\xff-w");
    }

    #[test]
    fn what_the_site_would_change_gets_no_link() {
        assert_eq!(Link { code: b"a\xff".into(), ..program("bash", "") }.encode(false), None);
        assert_eq!(program("bash", "a\rb").encode(false), None);
    }
}
