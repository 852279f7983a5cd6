//! Fits text into the room that there is.
//!
//! There are no fonts here to measure, so a typeface is only a table of the widths of characters.

use nqueens_text::show::{in_lines, printable};

/// The widths of the characters of a font.
#[derive(Clone, Copy, Debug)]
pub struct Typeface {
    character_width: fn(char) -> i32,
}

impl Typeface {
    /// The widths may be in any unit.
    pub const fn new(character_width: fn(char) -> i32) -> Self {
        Self { character_width }
    }

    /// The width of `text` on one line.
    pub fn width(self, text: &str) -> i32 {
        text.chars().map(self.character_width).fold(0, i32::saturating_add)
    }

    /// `text` in lines no wider than `room`, broken after one of the `breaks` where possible.
    pub fn wrapped(self, text: &str, breaks: &[char], room: i32) -> Vec<String> {
        // Most of the entries of a large table fit as they are.
        let whole = text.trim_end();
        if !whole.is_empty() && self.width(whole) <= room {
            return vec![whole.to_owned()];
        }
        let mut lines = Vec::new();
        for line in in_lines(text, breaks, |line| self.width(line.trim_end()) <= room) {
            // A word that is too long for any line is cut wherever the room ends.
            let characters: Vec<char> = line.trim_end().chars().collect();
            let mut rest = characters.as_slice();
            while !rest.is_empty() {
                let count = self.count_fitting(rest.iter(), room).max(1);
                lines.push(rest[..count].iter().collect());
                rest = &rest[count..];
            }
        }
        lines
    }

    /// `text`, without its middle if it is wider than `room`. Names differ most at their ends.
    pub fn shortened(self, text: &str, room: i32) -> String {
        let text: String = printable(text).collect();
        if self.width(&text) <= room {
            return text;
        }
        let half = (room - self.width("…")) / 2;
        let characters: Vec<char> = text.chars().collect();
        let start_length = self.count_fitting(characters.iter(), half);
        let end_length = self.count_fitting(characters.iter().rev(), half);
        let start: String = characters[..start_length].iter().collect();
        let end: String = characters[characters.len() - end_length..].iter().collect();
        format!("{start}…{end}")
    }

    /// How many of the first `characters` fit into `room`.
    fn count_fitting<'c>(self, characters: impl Iterator<Item = &'c char>, mut room: i32) -> usize {
        let mut count = 0;
        for &character in characters {
            room -= (self.character_width)(character);
            if room < 0 {
                break;
            }
            count += 1;
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_keeps_to_its_room() {
        let face = Typeface::new(|character| if character == 'w' { 2 } else { 1 });
        assert_eq!(face.wrapped("ab cd e:wwwé", &[' ', ':'], 5), ["ab cd", "e:", "ww", "wé"]);
        assert_eq!(face.shortened("tabu:tenure=10", 9), "tabu…e=10");
        assert_eq!(face.shortened("tabu", 4), "tabu");
    }
}
