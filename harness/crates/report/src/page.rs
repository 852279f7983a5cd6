//! Writes `report.html`, which holds its own styles, charts and script so that it works offline.
//!
//! Whatever shows a time or the machine is in an element of class `timing`, which never spans
//! lines. The rest of the page is the same whenever the sweep is repeated, so two pages can be
//! compared.

use std::fmt::{self, Display, Formatter};

use nqueens_charts::{Escaped, Figure, Prose, svg};
use nqueens_sweep::summary::Summary;
use nqueens_text::show::counted;
use nqueens_web::{Asset, EXHIBITS, SHARED, assets, one_script, one_style};

use crate::phrases::slug;
use crate::section::{Exhibit, Section};
use crate::statement::Statement;
use crate::table::{Column, Kind, Table};

const ASSETS: [&[Asset]; 3] = [SHARED, EXHIBITS, assets!("report": "report.css", "report.js")];

/// A longer table scrolls in a box, so that the reader can reach what follows.
const MAX_OPEN_ROWS: usize = 48;

const FINDINGS: &str = "Findings";
const METHOD: &str = "Method";

pub(crate) struct Page<'a> {
    pub(crate) summary: &'a Summary,
    pub(crate) findings: Vec<Statement>,
    pub(crate) warnings: Vec<String>,
    pub(crate) sections: Vec<Section>,
    /// The paragraphs of the last section.
    pub(crate) method: Vec<String>,
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let sections: Vec<_> = self.sections.iter().filter(|section| section.is_shown()).collect();
        write_opening(f, self.summary)?;
        write_contents(f, &sections)?;

        write_heading(f, FINDINGS)?;
        write_list(f, &self.findings)?;
        for warning in &self.warnings {
            writeln!(f, "<p class=\"caution\"><b>Note:</b> {}.</p>", Prose(warning))?;
        }
        for section in sections {
            write_section(f, section)?;
        }
        write_heading(f, METHOD)?;
        for paragraph in &self.method {
            writeln!(f, "<p>{}</p>", Prose(paragraph))?;
        }
        write_closing(f, self.summary)
    }
}

fn write_opening(f: &mut Formatter<'_>, summary: &Summary) -> fmt::Result {
    let title = if summary.is_complete() { "N-Queens sweep" } else { "N-Queens sweep (partial)" };
    writeln!(
        f,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n<h1>{title}</h1>",
        one_style(&ASSETS)
    )?;
    let combinations = counted(summary.combinations.len() as u64, "combination");
    let plan = &summary.head.plan;
    writeln!(f, "<p class=\"lede\">{combinations}, {}, seed {}</p>", plan.trials_each(), plan.seed)
}

fn write_contents(f: &mut Formatter<'_>, sections: &[&Section]) -> fmt::Result {
    let mut titles = vec![FINDINGS];
    titles.extend(sections.iter().map(|section| section.title));
    titles.push(METHOD);
    write!(f, "<nav aria-label=\"Contents\"><b>Contents</b>")?;
    for title in titles {
        write!(f, " <a href=\"#{}\">{title}</a>", anchor(title))?;
    }
    writeln!(f, "</nav>")
}

/// The command that repeats the sweep, and what it ran on.
fn write_closing(f: &mut Formatter<'_>, summary: &Summary) -> fmt::Result {
    let head = &summary.head;
    let mut combinations = summary.combinations.iter().map(|result| &result.combination);
    let has_users_solver = combinations
        .any(|combination| combination.is_custom() && !combination.is_built_in_program());
    let repeats = if has_users_solver {
        "This sweep has a user's own solver, so you need that solver's code to repeat it. This \
         command shows the options of the sweep"
    } else {
        "This command repeats the experiment"
    };
    writeln!(f, "<p>{repeats}:</p>\n<pre>{}</pre>", Escaped(&head.plan.command))?;

    let mut machines: Vec<String> = head.machines.iter().map(ToString::to_string).collect();
    if machines.is_empty() {
        machines.push(head.machine.to_string());
    }
    writeln!(
        f,
        "<footer>Run by harness {}\n<span class=\"timing\">on {}</span>\n</footer>",
        Escaped(&head.version),
        Escaped(&machines.join(" and on "))
    )?;
    writeln!(f, "<script type=\"module\">\n{}</script>\n</body>\n</html>", one_script(&ASSETS))
}

fn write_section(f: &mut Formatter<'_>, section: &Section) -> fmt::Result {
    write_heading(f, section.title)?;
    if let Some(introduction) = section.introduction {
        writeln!(f, "<p>{}</p>", Prose(introduction))?;
    }
    write_list(f, &section.points)?;
    for exhibit in section.shown_exhibits() {
        match exhibit {
            Exhibit::Figure(figure) => write_figure(f, figure)?,
            Exhibit::Table(table) => write_table(f, &table.for_a_page())?,
        }
    }
    Ok(())
}

fn anchor(title: &str) -> String {
    slug(title).to_lowercase()
}

fn write_heading(f: &mut Formatter<'_>, title: &str) -> fmt::Result {
    writeln!(f, "<h2 id=\"{}\">{title}</h2>", anchor(title))
}

fn write_list(f: &mut Formatter<'_>, items: &[Statement]) -> fmt::Result {
    if items.is_empty() {
        return Ok(());
    }
    writeln!(f, "<ul>")?;
    for item in items {
        let html = Prose(&item.text).to_string();
        writeln!(f, "<li>{}</li>", if item.shows_time { as_timing(&html) } else { html })?;
    }
    writeln!(f, "</ul>")
}

/// A chart is drawn twice, because one that is only shrunk to fit a phone cannot be read.
fn write_figure(f: &mut Formatter<'_>, figure: &Figure) -> fmt::Result {
    let class = if figure.shows_time { " class=\"timing\"" } else { "" };
    let wide = svg::draw(figure, svg::PAGE_WIDTH).svg.replace('\n', "");
    let narrow = svg::draw(figure, svg::PHONE_WIDTH).svg;
    writeln!(
        f,
        "<figure{class}><div class=\"drawing wide\" data-name=\"{}\">{wide}</div>{}\
         <figcaption>{}</figcaption></figure>",
        slug(&figure.name),
        packed(&narrow),
        Escaped(&figure.caption)
    )
}

/// `text`, for the page's script to unpack. As plain text, the narrow charts and the formats of the
/// tables would double the size of the page.
fn packed(text: &str) -> String {
    /// Higher levels take several times as long, and save little more.
    const LEVEL: u8 = 2;
    let bytes = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), LEVEL);
    // Base64 is shorter, but it spells words by chance, and a search for "NaN" would find those.
    format!("<template>{}</template>", hex::encode(bytes))
}

fn write_table(f: &mut Formatter<'_>, table: &Table) -> fmt::Result {
    write!(f, "<p class=\"caption\">{}", Escaped(&table.caption))?;
    let long = if table.rows.len() > MAX_OPEN_ROWS { " long" } else { "" };
    write!(f, "</p>\n<div class=\"table{long}\" tabindex=\"0\"><table>\n<thead><tr>")?;
    for column in &table.columns {
        write!(f, "<th{}>{}</th>", class_attribute(column), column.title)?;
    }
    writeln!(f, "</tr></thead>\n<tbody>")?;
    for (index, row) in table.rows.iter().enumerate() {
        // A line sets apart the rows of each problem.
        let starts_group = index > 0 && row.first() != table.rows[index - 1].first();
        f.write_str(if starts_group { "<tr class=\"first\">" } else { "<tr>" })?;
        for (column, text) in table.columns.iter().zip(row) {
            write_entry(f, column, text)?;
        }
        writeln!(f, "</tr>")?;
    }
    writeln!(f, "</tbody>\n</table></div>")?;
    let formats = serde_json::to_string(&table.formats()).map_err(|_| fmt::Error)?;
    writeln!(f, "{}", as_timing(&packed(&formats)))
}

fn write_entry(f: &mut Formatter<'_>, column: &Column, text: &str) -> fmt::Result {
    let mut html = Escaped(text).to_string();
    if column.kind == Kind::Name {
        // A long name may be broken before any of its parameters.
        html = html.replace(':', "<wbr>:");
    }
    if column.shows_time && !column.is_numeric() {
        html = as_timing(&html);
    }
    write!(f, "<td{}>{html}</td>", class_attribute(column))
}

fn class_attribute(column: &Column) -> &'static str {
    match column.kind {
        Kind::Text => " class=\"text\"",
        Kind::Phrase => " class=\"phrase\"",
        Kind::Name => " class=\"name\"",
        Kind::Number if column.shows_time => " class=\"timing\"",
        Kind::Number => "",
    }
}

/// Marks a part of an element as something that differs when the sweep is repeated.
fn as_timing(html: &str) -> String {
    format!("<span class=\"timing\">{html}</span>")
}
