//! Fuzzes the parser named in `PARSER`. They share one binary, which is built once.
#![no_main]

mod compare;
mod link;
mod list;
mod literal;
mod post;
mod protocol;

use std::fmt::Display;
use std::sync::LazyLock;

static CHECK: LazyLock<fn(&[u8])> = LazyLock::new(|| match &*std::env::var("PARSER").expect("PARSER is set") {
    "compare" => compare::check,
    "link" => link::check,
    "list-json" => list::check_json,
    "list-text" => list::check_text,
    "literal" => literal::check,
    "post" => post::check,
    "protocol" => protocol::check,
    other => panic!("no parser is named {other}"),
});

libfuzzer_sys::fuzz_target!(|case: &[u8]| CHECK(case));

#[track_caller]
fn assert_safe_to_show(message: impl Display) {
    let message = message.to_string();
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}

/// Unlike `==`, this takes `nan` for itself.
#[track_caller]
fn assert_same<T: std::fmt::Debug + PartialEq>(found: T, wanted: T) {
    if found != wanted {
        assert_eq!(format!("{found:?}"), format!("{wanted:?}"));
    }
}
