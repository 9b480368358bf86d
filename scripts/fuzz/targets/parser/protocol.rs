//! A reply means the same however it arrives in pieces, and its value can be sent as an argument.

use golfcheck::internals::protocol::{Batch, Malformed, Reply, read_reply};

use crate::{assert_safe_to_show, assert_same};

pub fn check(case: &[u8]) {
    let (reply, length) = match read_reply(case) {
        Ok(read) => read,
        Err(error) => {
            let of_half = read_reply(&case[..case.len() / 2]).unwrap_err();
            assert!(of_half == Malformed::CutShort || of_half == error);
            return assert_safe_to_show(error);
        }
    };
    assert_same(read_reply(&case[..length]), Ok((reply.clone(), length)));
    for end in [length - 1, length / 2, case.len() % length] {
        assert_eq!(read_reply(&case[..end]), Err(Malformed::CutShort));
    }

    let Reply::Value { value, .. } = reply else { return };
    let new_batch = || Batch::new(b"", None, false);
    let (mut batch, opening) = (new_batch(), new_batch().into_bytes().len() + "l1\n".len());
    batch.add(std::slice::from_ref(&value));
    let echo = [b"true\n", &batch.into_bytes()[opening..]].concat();
    assert_same(read_reply(&echo), Ok((Reply::Value { value, is_truthy: true }, echo.len())));
}
