//! Numbers and users' text, as people read them in messages and tables.

/// The most characters in a line that is written for a terminal.
pub const LINE_WIDTH: u16 = 100;

/// `1,234,567`.
pub fn grouped(value: impl Into<u128>) -> String {
    let digits = value.into().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// `1 trial`, `1,000 trials`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A mean, with fewer decimals as it grows.
pub fn amount(value: f64) -> String {
    // Each bound is the first value that would be rounded to one more digit.
    match value {
        ..99.995 => format!("{value:.2}"),
        ..999.95 => format!("{value:.1}"),
        ..1e7 => grouped(value.round() as u64),
        _ => format!("{value:.2e}"),
    }
}

/// A share as a percentage, without the sign. Only 0 and 1 themselves read as 0 and 100.
pub fn percent(share: f64) -> String {
    percent_within(share, 1.0)
}

/// A [`percent`] with enough decimals to show an error of `margin`.
pub fn percent_within(share: f64, margin: f64) -> String {
    let scales = [share, 1.0 - share, margin].into_iter().filter(|&scale| scale > 0.0);
    let smallest_percent = 100.0 * scales.fold(1.0, f64::min);
    let decimals = (-smallest_percent.log10()).ceil().clamp(1.0, 8.0) as usize;
    format!("{:.decimals$}", 100.0 * share)
}

/// A time, in the unit that suits it.
pub fn time(seconds: f64) -> String {
    scaled(
        seconds,
        &[(1e-9, "ns"), (1e-6, "µs"), (1e-3, "ms"), (1.0, "s"), (60.0, "min"), (3600.0, "h")],
    )
}

/// A time as it would be typed, with every digit: `1s500ms`.
pub fn exact_time(time: std::time::Duration) -> String {
    humantime::format_duration(time).to_string().replace(' ', "")
}

/// What a number measures, which decides its short label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A count.
    Whole,
    /// Any number.
    Real,
    /// A share, which is shown as a percentage.
    Share,
    /// A time.
    Seconds,
}

impl Unit {
    /// `value` in few characters, to at most `digits` significant ones: `25%`, `1.5k`, `10 µs`.
    pub fn label(self, value: f64, digits: usize) -> String {
        let round = |value: f64| format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
        let value = round(if self == Self::Share { 100.0 * value } else { value });
        let units: &[(f64, &str)] = match self {
            Self::Share => &[(1.0, "%")],
            Self::Seconds => &[(1e-9, " ns"), (1e-6, " µs"), (1e-3, " ms"), (1.0, " s")],
            _ => &[(1.0, ""), (1e3, "k"), (1e6, "M"), (1e9, "G"), (1e12, "T")],
        };
        let (size, unit) = largest_unit_within(value, units);
        match round(value / size) {
            0.0 if self == Self::Seconds => "0".to_owned(),
            number @ (0.0 | 1e-4..1e5) => format!("{number}{unit}"),
            _ => format!("{value:e}{}", if self == Self::Share { unit } else { "" }),
        }
    }
}

/// An amount of storage, in the unit that suits it.
pub fn bytes(bytes: f64) -> String {
    scaled(bytes, &[(1.0, "B"), (1e3, "kB"), (1e6, "MB"), (1e9, "GB"), (1e12, "TB"), (1e15, "PB")])
}

fn scaled(value: f64, units: &[(f64, &str)]) -> String {
    let (size, unit) = largest_unit_within(value, units);
    // From 99.95 on, a number is rounded to three digits, and needs no decimal.
    let decimals = usize::from(value / size < 99.95);
    format!("{:.decimals$} {unit}", value / size)
}

/// The size and name of the last of the `units` that is at most `value`, or else of the first.
fn largest_unit_within<'a>(value: f64, units: &[(f64, &'a str)]) -> (f64, &'a str) {
    *units.iter().rfind(|(size, _)| value >= *size).unwrap_or(&units[0])
}

/// `text` in lines that end with one of the `breaks`, and are as long as `fits` allows.
pub fn in_lines(text: &str, breaks: &[char], fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for part in text.split_inclusive(breaks) {
        match lines.last_mut() {
            Some(line) if fits(&format!("{line}{part}")) => *line += part,
            _ => lines.push(part.to_owned()),
        }
    }
    lines
}

/// `text` as a paragraph for a terminal, with `indent` spaces before each of its lines.
pub fn indented(text: &str, indent: usize) -> String {
    let fits = |line: &str| indent + line.trim_end().chars().count() <= usize::from(LINE_WIDTH);
    let mut lines = Vec::new();
    for line in in_lines(text, &[' '], fits) {
        lines.push(format!("{:indent$}{}", "", line.trim_end()));
    }
    lines.join("\n")
}

/// `text`, with a replacement for each character that a page, drawing or table cannot hold.
pub fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|character| {
        // XML, and so SVG, does not allow the last two.
        let is_forbidden = character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
        if is_forbidden { char::REPLACEMENT_CHARACTER } else { character }
    })
}

/// Whether a spreadsheet would run `text` as a formula. An apostrophe before it prevents that.
pub fn is_like_a_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// Users' text, cut to a length that suits a message and without control characters.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARACTERS: usize = 60;
    let mut characters = printable(text);
    let mut shown: String = characters.by_ref().take(MAX_CHARACTERS).collect();
    if characters.next().is_some() {
        shown.push('…');
    }
    shown
}

/// Up to five `items`, and a mark for any more.
pub fn first_few(items: &[impl ToString]) -> String {
    let shown: Vec<_> = items.iter().take(5).map(ToString::to_string).collect();
    format!("{}{}", shown.join(", "), if items.len() > shown.len() { ", …" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_event_is_not_rounded_away() {
        assert_eq!(
            [0.0, 0.00002, 0.1403, 0.9996, 1.0].map(percent),
            ["0.0", "0.002", "14.0", "99.96", "100.0"]
        );
    }

    #[test]
    fn a_narrow_interval_keeps_its_ends_apart() {
        assert_eq!([0.06187, 0.06229].map(|end| percent_within(end, 0.00021)), ["6.19", "6.23"]);
    }

    #[test]
    fn numbers_read_well() {
        assert_eq!([4.0, 216.03, 12_345.6].map(amount), ["4.00", "216.0", "12,346"]);
        assert_eq!([1.5e-7, 2.0].map(time), ["150 ns", "2.0 s"]);
    }
}
