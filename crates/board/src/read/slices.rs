//! Moving about in a text by its slices.
//!
//! A slice knows where it lies in memory, and so where it lies in the text. The reader therefore
//! needs no positions or line numbers. Each `part` or `line` here must be a slice of `text`.

/// The lines of `text`, without their endings. A line ends with LF, CRLF or CR.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let line = first_line(text);
        text = below(text, line);
        Some(line)
    })
}

/// The first line of `text`, which may be empty.
pub(super) fn first_line(text: &str) -> &str {
    to_end_of_line(text, 0)
}

/// `text` from its start to the end of the line that has the byte at `index`.
pub(super) fn to_end_of_line(text: &str, index: usize) -> &str {
    match text.as_bytes()[index..].iter().position(|byte| matches!(byte, b'\n' | b'\r')) {
        Some(length) => &text[..index + length],
        None => text,
    }
}

/// What follows `line` and its ending.
pub(super) fn below<'a>(text: &'a str, line: &str) -> &'a str {
    let rest = after(text, line);
    rest.strip_prefix("\r\n").or(rest.strip_prefix(['\n', '\r'])).unwrap_or(rest)
}

/// Where `part` starts in `text`.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// What comes before `part`.
pub(super) fn before<'a>(text: &'a str, part: &str) -> &'a str {
    &text[..offset(text, part)]
}

/// `text` from its start to the end of `part`.
pub(super) fn through<'a>(text: &'a str, part: &str) -> &'a str {
    &text[..offset(text, part) + part.len()]
}

/// `text` from the start of `part` to its own end.
pub(super) fn starting_at<'a>(text: &'a str, part: &str) -> &'a str {
    &text[offset(text, part)..]
}

/// What follows `part`.
pub(super) fn after<'a>(text: &'a str, part: &str) -> &'a str {
    &text[offset(text, part) + part.len()..]
}
