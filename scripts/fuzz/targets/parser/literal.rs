//! A value is read back from its own spelling, and JSON means what it means to serde_json.

use golfcheck::internals::literal::{parse, parse_arguments};
use serde_json::Value as Json;

use crate::{assert_safe_to_show, assert_same};

pub fn check(case: &[u8]) {
    let text = String::from_utf8_lossy(case);
    let (one, several) = (parse(&text), parse_arguments(&text));
    for error in [one.as_ref().err(), several.as_ref().err()].into_iter().flatten() {
        assert!(text.is_char_boundary(error.offset));
        assert_safe_to_show(&error.cause);
    }
    if let Ok(json) = serde_json::from_str(&text) {
        let spelling = one.as_ref().expect("JSON is a literal").to_string();
        assert!(is_same(&serde_json::from_str(&spelling).unwrap(), &json), "{spelling}");
    }
    if let Ok(value) = one {
        let spelling = value.to_string();
        assert_eq!(parse(&spelling).unwrap().to_string(), spelling);
        assert_same(several, Ok(vec![value]));
    }
}

fn is_same(a: &Json, b: &Json) -> bool {
    match (a, b) {
        (Json::Array(a), Json::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (Json::Object(a), Json::Object(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| is_same(a, b))
        }
        // serde_json reads `-0` as a float.
        _ => a == b || [a, b].map(Json::as_f64) == [Some(0.0); 2],
    }
}
