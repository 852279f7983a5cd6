//! Turns the bytes of a file into text.
//!
//! Nothing is guessed from the content, so a damaged byte in one line cannot change how another
//! line is read.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use super::{ReadError, Reader};

/// The text of a file, without its byte-order mark. The file is UTF-8, unless the mark says that it
/// is UTF-16. A byte that is not valid there becomes `�`.
///
/// ```
/// assert_eq!(nqueens_board::decode(b"\xff\xfeb\x004\x00")?, "b4");
/// assert_eq!(nqueens_board::decode(b"caf\xe9")?, "caf�");
/// # Ok::<(), nqueens_board::ReadError>(())
/// ```
///
/// # Errors
///
/// If the file is too long, or has a null character, as workbooks and pictures do.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    check_length(bytes.len())?;
    let (text, _encoding, _has_replacements) = UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(ReadError::new(
            "this file is not text. Save it as plain text or CSV, in UTF-8",
        ));
    }
    Ok(text)
}

pub(super) fn check_length(bytes: usize) -> Result<(), ReadError> {
    if bytes <= Reader::MAX_BYTES {
        return Ok(());
    }
    let limit = Reader::MAX_BYTES >> 20;
    Err(ReadError::new(format!(
        "the input is longer than the limit of {limit} MiB. Split it into smaller files"
    )))
}
