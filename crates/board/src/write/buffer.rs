//! A small buffer in front of a formatter.
//!
//! A call to the formatter takes longer than writing a number does, and a list of solutions has
//! millions of numbers. So short pieces of ASCII are gathered here, and passed on together.

use std::fmt;

use crate::Size;

/// It holds a whole small board, and is still quick to set up for each one.
const CAPACITY: usize = 512;

/// Gathers short pieces of ASCII. They are lost unless [`flush`](Self::flush) is called at the end.
pub(super) struct Buffer<'a> {
    target: &'a mut dyn fmt::Write,
    bytes: [u8; CAPACITY],
    filled: usize,
}

impl<'a> Buffer<'a> {
    pub(super) fn new(target: &'a mut dyn fmt::Write) -> Self {
        Self { target, bytes: [0; CAPACITY], filled: 0 }
    }

    /// Adds a few bytes.
    #[inline]
    pub(super) fn put(&mut self, ascii: &[u8]) -> fmt::Result {
        if self.filled + ascii.len() > CAPACITY {
            self.flush()?;
        }
        self.bytes[self.filled..][..ascii.len()].copy_from_slice(ascii);
        self.filled += ascii.len();
        Ok(())
    }

    #[inline]
    pub(super) fn number(&mut self, number: u32) -> fmt::Result {
        // Copies of a known length are far cheaper, and small boards come in millions.
        match number {
            0..10 => self.put(&[b'0' + number as u8]),
            10..100 => self.put(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10]),
            _ => self.put(itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    pub(super) fn size(&mut self, size: Size) -> fmt::Result {
        self.number(size.rows())?;
        self.put(b"x")?;
        self.number(size.columns())
    }

    /// Writes each item, with `separator` between them.
    #[inline]
    pub(super) fn join<T, const N: usize>(
        &mut self,
        separator: &[u8; N],
        items: impl Iterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> fmt::Result,
    ) -> fmt::Result {
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.put(separator)?;
            }
            write(self, item)?;
        }
        Ok(())
    }

    pub(super) fn flush(&mut self) -> fmt::Result {
        let filled = std::mem::take(&mut self.filled);
        self.target.write_str(str::from_utf8(&self.bytes[..filled]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Write for Buffer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.flush()?;
        self.target.write_str(text)
    }
}
