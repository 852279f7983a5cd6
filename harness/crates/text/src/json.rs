//! The layout of the JSON that the harness prints and stores.
//!
//! A result is mostly long lists of records, such as combinations, boards or the states of a trace.
//! With one record on each line it stays small, and tools such as `grep` can still read it.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, PrettyFormatter};

/// Writes `result` and a newline. It is streamed, so it can be larger than the memory.
///
/// Apart from its records, the result takes one line. So a script can collect many in one file.
pub fn write(out: &mut dyn Write, result: &impl Serialize) -> io::Result<()> {
    write_with(out, result, None)
}

/// Like [`write()`], for a result that people also read: each member outside the lists has a line.
pub fn write_indented(out: &mut dyn Write, result: &impl Serialize) -> io::Result<()> {
    write_with(out, result, Some(PrettyFormatter::new()))
}

fn write_with(
    out: &mut dyn Write,
    result: &impl Serialize,
    indenter: Option<PrettyFormatter<'static>>,
) -> io::Result<()> {
    let layout = RecordLines { indenter, ..RecordLines::default() };
    result.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, layout))?;
    writeln!(out)
}

/// Begins a new line for each list or object that is an item of an outermost list.
#[derive(Default)]
struct RecordLines {
    /// The lists that have begun and not ended.
    open_lists: usize,
    /// Whether an item of an outermost list is about to begin.
    is_before_item: bool,
    /// It lays out the objects that are in no list, where those are to be indented.
    indenter: Option<PrettyFormatter<'static>>,
}

impl RecordLines {
    fn indenter(&mut self) -> Option<&mut PrettyFormatter<'static>> {
        self.indenter.as_mut().filter(|_| self.open_lists == 0)
    }

    fn begin(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        if std::mem::take(&mut self.is_before_item) {
            out.write_all(b"\n")?;
        }
        out.write_all(bracket)
    }
}

impl Formatter for RecordLines {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open_lists += 1;
        self.begin(out, b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open_lists -= 1;
        self.is_before_item = false;
        out.write_all(b"]")
    }

    fn begin_array_value<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        self.is_before_item = self.open_lists == 1;
        if is_first { Ok(()) } else { out.write_all(b",") }
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        match self.indenter() {
            Some(indenter) => indenter.begin_object(out),
            None => self.begin(out, b"{"),
        }
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        match self.indenter() {
            Some(indenter) => indenter.end_object(out),
            None => CompactFormatter.end_object(out),
        }
    }

    fn begin_object_key<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        match self.indenter() {
            Some(indenter) => indenter.begin_object_key(out, is_first),
            None => CompactFormatter.begin_object_key(out, is_first),
        }
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        match self.indenter() {
            Some(indenter) => indenter.begin_object_value(out),
            None => CompactFormatter.begin_object_value(out),
        }
    }

    fn end_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        match self.indenter() {
            Some(indenter) => indenter.end_object_value(out),
            None => CompactFormatter.end_object_value(out),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn each_record_has_a_line_and_a_list_of_numbers_stays_on_one() {
        let mut text = Vec::new();
        let result = json!({"board": [1, 0], "cells": [{"pairs": [[0, 1]]}, {}], "last": {}});
        super::write(&mut text, &result).unwrap();
        let expected = "{\"board\":[1,0],\"cells\":[\n{\"pairs\":[[0,1]]},\n{}],\"last\":{}}\n";
        assert_eq!(String::from_utf8(text).unwrap(), expected);
    }

    #[test]
    fn only_what_is_outside_the_lists_is_indented() {
        let mut text = Vec::new();
        super::write_indented(&mut text, &json!({"complete": true, "cells": [{"n": 8}]})).unwrap();
        let expected = "{\n  \"complete\": true,\n  \"cells\": [\n{\"n\":8}]\n}\n";
        assert_eq!(String::from_utf8(text).unwrap(), expected);
    }
}
