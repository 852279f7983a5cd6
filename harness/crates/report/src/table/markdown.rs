//! A table as Markdown, with its caption under it.

use nqueens_text::show::printable;

use super::Table;

/// The characters that mean something to Markdown, or to its extensions for tables and formulas.
const SPECIAL: &str = r"\`*_[]<>|&~$";

pub(crate) fn render(table: &Table) -> String {
    let mut text = line(table.columns.iter().map(|column| column.title));
    text.push('|');
    for column in &table.columns {
        text += if column.is_numeric() { "--:|" } else { ":--|" };
    }
    text.push('\n');
    for row in &table.rows {
        text += &line(row.iter().map(String::as_str));
    }
    format!("{text}\n{}\n\n", escaped(&table.caption))
}

fn line<'t>(texts: impl Iterator<Item = &'t str>) -> String {
    let entries: Vec<String> = texts.map(escaped).collect();
    format!("| {} |\n", entries.join(" | "))
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text) {
        if SPECIAL.contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        assert_eq!(escaped("a|<b>*\n"), "a\\|\\<b\\>\\*\u{fffd}");
    }
}
