use std::borrow::Cow;

use super::{ReadError, Reader};

/// The text of a file in UTF-8 or UTF-16, without its byte-order mark. Anything else is taken as
/// Latin-1, which keeps the `·` and accented titles of older Windows programs readable.
///
/// ```
/// assert_eq!(nqueens_board::decode(b"\xff\xfeb\x004\x00")?, "b4");
/// # Ok::<(), nqueens_board::ReadError>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    check_length(bytes.len())?;
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0xff, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0xff, ..] => utf16(bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => str::from_utf8(rest).ok().map(Cow::from),
        _ => Some(match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => bytes.iter().copied().map(char::from).collect(),
        }),
    };
    text.filter(|text| !text.contains('\0'))
        .ok_or_else(|| ReadError::new("this is not text; save it as plain text or CSV, in UTF-8"))
}

pub(super) fn check_length(bytes: usize) -> Result<(), ReadError> {
    if bytes <= Reader::MAX_BYTES {
        return Ok(());
    }
    let limit = Reader::MAX_BYTES >> 20;
    Err(ReadError::new(format!("the input is longer than the limit of {limit} MiB; split it")))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<Cow<'static, str>> {
    let (units, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(units.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}
