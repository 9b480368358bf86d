//! A program survives a new link, and a link that is cut off never gives another program.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use golfcheck::internals::link::{Link, Site, is_link};

use crate::assert_safe_to_show;

pub fn check(case: &[u8]) {
    check_url(&String::from_utf8_lossy(case));
    // Mutation seldom leaves a deflate stream whole, so the case is also packed as one stored block.
    let Ok(length) = u16::try_from(case.len()) else { return };
    let payload = URL_SAFE_NO_PAD.encode([&[1], &length.to_le_bytes()[..], &(!length).to_le_bytes(), case].concat());
    check_url(&format!("https://tio.run/##{payload}"));
    check_url(&format!("https://ato.pxeger.com/run?1={payload}"));
}

fn check_url(url: &str) {
    let link = match Link::decode(url) {
        Ok(link) => link,
        Err(error) => return assert_safe_to_show(error),
    };
    assert!(is_link(url));
    let Some(again) = link.encode(url.len().is_multiple_of(2)) else {
        let parts = [&link.header, &link.code, &link.footer, &link.input].map(|part| String::from_utf8_lossy(part));
        let text = [parts.concat(), link.flags.concat(), link.arguments.concat(), link.language].concat();
        return assert!(link.site == Site::Tio && text.contains(|c| c == '\r' || c > '\u{fffff}'));
    };
    assert_eq!(Link::decode(&again).unwrap(), link);
    for end in [again.len() - 1, again.len() - 4, url.len() % again.len()] {
        assert!(Link::decode(&again[..end]).ok().is_none_or(|cut| cut == link));
    }
}
