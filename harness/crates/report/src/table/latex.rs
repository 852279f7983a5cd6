//! A table as LaTeX that fits the page of an `article`.
//!
//! The lines are broken here and not by TeX, so that a document needs no more packages than
//! `booktabs`, and `longtable` for a long table. A table that is too wide first has its long texts
//! broken into lines, then gets smaller type, and at last is set in two halves.
//!
//! The widths of texts are in hundredths of the size of the type. Other lengths are in points.

use std::ops::Range;

use nqueens_charts::Typeface;
use nqueens_text::show::printable;

use super::{Column, INTERVAL, Kind, Table};

/// A table with more rows does not fit on one page, so it is a `longtable`.
const PAGE_ROWS: usize = 40;
/// The width of the text of an `article` at 10 pt.
const PAGE_WIDTH: f64 = 345.0;
/// Its height is 550 pt. This leaves room for a caption.
const PAGE_HEIGHT: f64 = 480.0;
/// The space on each side of a column.
const PADDING: f64 = 3.0;
/// The distance between lines, as a multiple of the size of the type.
const LINE_SPACING: f64 = 1.2;

/// The sizes that are tried, from the largest. Smaller type also accepts narrower columns.
const TYPE_SIZES: [TypeSize; 6] = [
    TypeSize { points: 10.0, stretch: 1.0, narrowest_column: 1400 },
    TypeSize { points: 9.0, stretch: 1.03, narrowest_column: 1400 },
    TypeSize { points: 8.0, stretch: 1.07, narrowest_column: 1000 },
    TypeSize { points: 7.0, stretch: 1.15, narrowest_column: 800 },
    TypeSize { points: 6.0, stretch: 1.24, narrowest_column: 600 },
    TypeSize { points: 5.0, stretch: 1.4, narrowest_column: 100 },
];
/// A table that would need smaller type is set in two halves.
const SMALLEST_READABLE: f64 = 7.0;
/// About 60 letters. A longer text is broken into lines even if there is room for it.
const WIDEST_COLUMN: i32 = 3000;
/// Columns are narrowed by this much at a time, until the table fits.
const NARROWING_STEP: usize = 10;
/// What a column of long texts is taken to need, once they are broken into lines.
const WRAPPED_COLUMN: i32 = 1000;
/// A line may end after any of these.
const BREAKS: [char; 4] = [' ', ':', '–', '-'];

/// Computer Modern, rounded up.
const TYPEFACE: Typeface = Typeface::new(|character| match character {
    'i' | 'l' | '.' | ',' | ':' | ';' | '!' | '\'' | '|' | '[' | ']' => 29,
    'f' | 'j' | ' ' | '-' => 34,
    'r' | 's' | 't' | '(' | ')' => 40,
    'c' | 'e' | 'z' => 45,
    '0'..='9' | 'a' | 'g' | 'o' | '*' | '/' | '–' => 50,
    'm' | '%' => 84,
    'w' | '=' | '+' | '<' | '>' | 'A'..='L' | 'N'..='V' => 79,
    'a'..='z' | 'µ' | '†' => 58,
    _ => 103,
});

#[derive(Clone, Copy)]
struct TypeSize {
    points: f64,
    /// How much wider Computer Modern is drawn at this size than at 10 pt, for its height.
    stretch: f64,
    /// Columns are narrowed to this width before the next size is tried.
    narrowest_column: i32,
}

/// The widths of what a column holds.
struct ColumnContent {
    /// A heading can be broken between its words, but no further.
    widest_heading_word: i32,
    widest_entry: i32,
}

struct Layout {
    points: f64,
    column_widths: Vec<i32>,
}

struct TypesetRow {
    text: String,
    lines: usize,
}

pub(crate) fn render(table: &Table) -> String {
    let is_long = table.rows.len() > PAGE_ROWS;
    let packages = if is_long { "booktabs,longtable" } else { "booktabs" };
    let body = match halves(table) {
        Some(halves) if Layout::of(table).points < SMALLEST_READABLE => {
            halves.map(|half| typeset(&half, is_long)).join("\\medskip\n")
        }
        _ => typeset(table, is_long),
    };
    let caption = escaped(&table.caption);
    format!("% Needs \\usepackage{{{packages}}}. For a caption:\n% {caption}\n{body}")
}

/// Two tables of about the same width, which both begin with the columns that name a row.
fn halves(table: &Table) -> Option<[Table; 2]> {
    let key_count = table.columns.iter().position(|column| column.kind == Kind::Name)? + 1;
    let count = table.columns.len();
    let contents = column_contents(table);
    let width = |columns: Range<usize>| -> i32 {
        contents[columns].iter().map(|content| content.width_within(WRAPPED_COLUMN)).sum()
    };
    let cuts = (key_count + 1..count).filter(|&cut| table.columns[cut].title != INTERVAL);
    let cut = cuts.min_by_key(|&cut| width(key_count..cut).max(width(cut..count)))?;
    let half = |own: Range<usize>| Table {
        name: table.name.clone(),
        caption: String::new(),
        columns: [&table.columns[..key_count], &table.columns[own.clone()]].concat(),
        rows: table
            .rows
            .iter()
            .map(|row| [&row[..key_count], &row[own.clone()]].concat())
            .collect(),
    };
    Some([half(key_count..cut), half(cut..count)])
}

fn typeset(table: &Table, is_long: bool) -> String {
    let layout = Layout::of(table);
    let points = layout.points;
    let leading = points * LINE_SPACING;
    let titles: Vec<String> = table.columns.iter().map(|column| column.title.to_owned()).collect();
    let header = layout.typeset_row(&titles, &table.columns, 'b');

    // A `tabular` cannot break, so one that is taller than a page is continued in another.
    let mut bodies = Vec::new();
    let mut body = String::new();
    let mut lines = header.lines;
    for texts in &table.rows {
        let row = layout.typeset_row(texts, &table.columns, 't');
        if !is_long && (lines + row.lines) as f64 * leading > PAGE_HEIGHT {
            bodies.push(std::mem::take(&mut body));
            lines = header.lines;
        }
        body += &row.text;
        lines += row.lines;
    }
    bodies.push(body);

    let environments: Vec<String> = bodies
        .iter()
        .map(|body| environment(&table.columns, &header.text, body, is_long))
        .collect();
    format!(
        "\\begingroup\n\
         \\fontsize{{{points}}}{{{leading:.1}}}\\selectfont\\setlength{{\\tabcolsep}}{{{PADDING}pt}}\n\
         {}\\endgroup\n",
        environments.join("\\medskip\n")
    )
}

fn environment(columns: &[Column], header: &str, body: &str, is_long: bool) -> String {
    let name = if is_long { "longtable" } else { "tabular" };
    let no_indent = if is_long { "" } else { "\\noindent" };
    let repeat_header = if is_long { "\\endhead\n" } else { "" };
    let alignments: String = columns.iter().map(alignment).collect();
    format!(
        "{no_indent}\\begin{{{name}}}{{@{{}}{alignments}@{{}}}}\n\\toprule\n{header}\
         \\midrule\n{repeat_header}{body}\\bottomrule\n\\end{{{name}}}\\par\n"
    )
}

fn column_contents(table: &Table) -> Vec<ColumnContent> {
    let mut contents = Vec::new();
    for (index, column) in table.columns.iter().enumerate() {
        let words = column.title.split(' ').map(|word| TYPEFACE.width(word));
        let entries = table.rows.iter().map(|row| TYPEFACE.width(&row[index]));
        contents.push(ColumnContent {
            widest_heading_word: words.max().unwrap_or(0),
            widest_entry: entries.max().unwrap_or(0),
        });
    }
    contents
}

impl ColumnContent {
    /// The width of the column, if its entries are broken into lines at `limit`.
    fn width_within(&self, limit: i32) -> i32 {
        self.widest_entry.min(limit).max(self.widest_heading_word)
    }
}

impl Layout {
    /// The largest type that fits, and with it the widest columns.
    fn of(table: &Table) -> Self {
        let contents = column_contents(table);
        let room = PAGE_WIDTH - 2.0 * PADDING * (contents.len() as f64 - 1.0);
        let with = |size: TypeSize, limit: i32| Self {
            points: size.points,
            column_widths: contents.iter().map(|content| content.width_within(limit)).collect(),
        };
        for size in TYPE_SIZES {
            for limit in (size.narrowest_column..=WIDEST_COLUMN).rev().step_by(NARROWING_STEP) {
                let layout = with(size, limit);
                let width: i32 = layout.column_widths.iter().sum();
                if f64::from(width) / 100.0 * size.points * size.stretch <= room {
                    return layout;
                }
            }
        }
        let [.., smallest] = TYPE_SIZES;
        with(smallest, smallest.narrowest_column)
    }

    /// `anchor` is `t` or `b`. It says whether the entries line up at their top or bottom lines.
    fn typeset_row(&self, texts: &[String], columns: &[Column], anchor: char) -> TypesetRow {
        let mut entries = Vec::new();
        let mut most_lines = 0;
        for (index, text) in texts.iter().enumerate() {
            let lines = TYPEFACE.wrapped(text, &BREAKS, self.column_widths[index]);
            most_lines = most_lines.max(lines.len());
            entries.push(stacked(&lines, &columns[index], anchor));
        }
        TypesetRow { text: entries.join(" & ") + " \\\\\n", lines: most_lines }
    }
}

fn alignment(column: &Column) -> char {
    if column.is_numeric() { 'r' } else { 'l' }
}

/// The lines of an entry. Several lines make a small table of their own.
fn stacked(lines: &[String], column: &Column, anchor: char) -> String {
    let lines: Vec<String> = lines.iter().map(|line| escaped(line)).collect();
    let text = lines.join("\\\\");
    if lines.len() < 2 {
        return text;
    }
    let alignment = alignment(column);
    format!("\\begin{{tabular}}[{anchor}]{{@{{}}{alignment}@{{}}}}{text}\\end{{tabular}}")
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text) {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', character]),
            // At the start of a row, these would be read as options of the line break before it.
            '[' | '*' => escaped.extend(['{', character, '}']),
            '\\' => escaped += r"\textbackslash{}",
            '~' => escaped += r"\textasciitilde{}",
            '^' => escaped += r"\textasciicircum{}",
            '<' | '>' | '|' => escaped.extend(['$', character, '$']),
            'µ' => escaped += r"$\mu$",
            '†' => escaped += r"\dag{}",
            '–' => escaped += "--",
            '\u{fffd}' => escaped.push('?'),
            _ => escaped.push(character),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        assert_eq!(escaped("[\\x{5%}_ & µs\n"), r"{[}\textbackslash{}x\{5\%\}\_ \& $\mu$s?");
    }
}
