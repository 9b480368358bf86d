//! Compares bytes, with an answer or with a quine's source.

use super::words::{Contrast, END_OF_OUTPUT};
use super::{different, number};
use crate::model::case::Comparison;
use crate::model::fault::Fault;

const DUMP_WIDTH: usize = 16;
const DUMP_ROWS: usize = 8;

pub fn fault(found: &[u8], wanted: &[u8]) -> Option<Fault> {
    let [offset, _] = number::first_difference(found, wanted, None)?;
    if found.is_empty() {
        return Some(Fault::empty_output());
    }
    if as_text(found).and(as_text(wanted)).is_some() {
        return Some(Contrast::new([found, wanted], [offset; 2], [END_OF_OUTPUT; 2]).fault(found));
    }
    let name = |bytes: &[u8]| bytes.get(offset).map_or(END_OF_OUTPUT.into(), |byte| format!("the byte {byte:#04x}"));
    Some(different(None, format!("at offset {offset}, expected {}, but found {}", name(wanted), name(found))))
}

pub fn quine_fault(found: &[u8], source: &[u8]) -> Option<Fault> {
    if source.is_empty() {
        return Some(different(None, "an empty source is not a quine"));
    }
    let mut fault = fault(found, source)?;
    if found.strip_suffix(b"\n") == Some(source) {
        fault.message = "the output ends with a line break, but the source does not".into();
    } else if source.strip_suffix(b"\n") == Some(found) {
        fault.message = "the source ends with a line break, but the output does not".into();
    } else if !found.is_empty() {
        fault.message.insert_str(0, "the output differs from the source: ");
    }
    Some(fault)
}

/// Text is shown as it is, and anything else in hexadecimal from just before the first difference.
pub fn comparison(found: &[u8], wanted: &[u8], title: &'static str) -> Comparison {
    if let Some((found, wanted)) = as_text(found).zip(as_text(wanted)) {
        return Comparison::Lines { found: found.into(), wanted: wanted.into(), title };
    }
    let [offset, _] = number::first_difference(found, wanted, None).unwrap_or_default();
    let dump = |bytes: &[u8]| {
        let rows = bytes.chunks(DUMP_WIDTH).enumerate().skip((offset / DUMP_WIDTH).saturating_sub(1)).take(DUMP_ROWS);
        let hex = |row: &[u8]| row.iter().map(|byte| format!(" {byte:02x}")).collect::<String>();
        rows.map(|(index, row)| format!("{:08x}:{}\n", index * DUMP_WIDTH, hex(row))).collect()
    };
    Comparison::Lines { found: dump(found), wanted: dump(wanted), title }
}

fn as_text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'))
}

#[cfg(test)]
mod tests {
    use super::super::tests::message;
    use super::*;

    #[test]
    fn every_byte_counts() {
        assert_eq!(fault(b"\xff\0", b"\xff\0"), None);
        assert_eq!(message(fault(b"a\n", b"a")), "expected the end of the output, but found a line break");
        assert_eq!(message(fault(b"a\xfe", b"a\xff")), "at offset 1, expected the byte 0xff, but found the byte 0xfe");
        let dumps = Comparison::Lines { found: "00000000: 61 fe\n".into(), wanted: "00000000: 61\n".into(), title: "" };
        assert_eq!(comparison(b"a\xfe", b"a", ""), dumps);
    }

    #[test]
    fn a_quine_is_its_whole_source() {
        assert_eq!(quine_fault(b"q\n", b"q\n"), None);
        assert_eq!(message(quine_fault(b"q\n", b"q")), "the output ends with a line break, but the source does not");
        assert!(message(quine_fault(b"q", b"q ")).contains("differs from the source"));
        assert_eq!(message(quine_fault(b"", b"")), "an empty source is not a quine");
    }
}
