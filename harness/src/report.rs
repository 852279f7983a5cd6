//! The report: what a sweep's files say, as findings, charts and tables.
//!
//! A [`Study`] names the cells and finds what was varied, and a [`Ranking`] orders and tests them.
//! Figures and tables are plain data made from those two, which the page and the exports render.

mod chart;
mod check;
mod curves;
mod export;
mod figures;
mod findings;
mod page;
mod ranking;
mod study;
mod table;
mod tables;

use std::path::{Path, PathBuf};

use chart::Figure;
use curves::Curves;
use ranking::Ranking;
use study::Study;
use table::Table;

use crate::error::Result;
use crate::files::{CURVES, REPORT, SUMMARY_JSON};
use crate::output::Summary;
use crate::store;

pub(crate) struct Report<'a> {
    summary: &'a Summary,
    /// The ranking, in plain words.
    pub(crate) findings: Vec<String>,
    /// What may make the results misleading.
    pub(crate) cautions: Vec<String>,
    sections: Vec<Section>,
    method: String,
}

struct Section {
    title: &'static str,
    figures: Vec<Figure>,
    tables: Vec<Table>,
}

/// Reads the summary in `folder`, and refuses one whose numbers do not add up.
pub(crate) fn read_summary(folder: &Path) -> Result<Summary> {
    let summary = Summary::read(folder)?;
    check::summary(&summary, &folder.join(SUMMARY_JSON))?;
    Ok(summary)
}

impl<'a> Report<'a> {
    /// The report on the sweep in `folder`, whose `summary.json` holds `summary`.
    pub(crate) fn new(summary: &'a Summary, folder: &Path) -> Result<Self> {
        let curves = if summary.head.plan.curves {
            Curves::read(&folder.join(CURVES), summary)?
        } else {
            Some(Curves::default())
        };
        let mut cautions = findings::cautions(summary);
        let curves = curves.unwrap_or_else(|| {
            cautions.push(format!(
                "{CURVES} is missing or incomplete, so its charts are left out; repeating the \
                 sweep rewrites it"
            ));
            Curves::default()
        });
        let study = Study::new(summary);
        let ranking = Ranking::new(&study);
        let sections = [
            ("Ranking", figures::ranking(&ranking), tables::ranking(&ranking)),
            ("Comparisons", figures::varied(&study, &ranking), vec![]),
            ("Progress", figures::progress(&study, &ranking, &curves), vec![]),
            ("Distributions", figures::distributions(&study), vec![]),
            ("Every cell", vec![], vec![tables::results(&study)]),
        ];
        Ok(Self {
            summary,
            findings: findings::findings(&ranking),
            cautions,
            sections: sections
                .into_iter()
                .filter(|(_, figures, tables)| figures.len() + tables.len() > 0)
                .map(|(title, figures, tables)| Section { title, figures, tables })
                .collect(),
            method: findings::method(&ranking),
        })
    }

    /// Writes `report.html`, and returns its path.
    pub(crate) fn write_page(&self, folder: &Path) -> Result<PathBuf> {
        let path = folder.join(REPORT);
        store::replace(&path, page::Page(self).to_string()).map(|()| path)
    }
}

/// At most `limit` of `items`, evenly spaced, with the first and the last among them.
fn spread<T>(items: impl IntoIterator<Item = T>, limit: usize) -> Vec<T> {
    let items: Vec<T> = items.into_iter().collect();
    if items.len() <= limit {
        return items;
    }
    let last = items.len() - 1;
    let mut wanted = (0..limit).map(|step| step * last / (limit - 1).max(1)).peekable();
    let items = items.into_iter().enumerate();
    items.filter_map(|(index, item)| wanted.next_if_eq(&index).map(|_| item)).collect()
}

/// `items` gathered by `key`, with the groups in order of first appearance.
fn groups<T, K: Ord + Clone>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let mut places = std::collections::BTreeMap::new();
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        let place = *places.entry(key(&item)).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups
}

/// Text from the files, without what no page, drawing or table can hold.
fn printable(text: &str) -> impl Iterator<Item = char> {
    let is_barred = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.chars().map(move |c| if is_barred(c) { '\u{fffd}' } else { c })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spread_keeps_both_ends() {
        assert_eq!(spread(0..10, 4), [0, 3, 6, 9]);
        assert_eq!(spread(0..3, 4), [0, 1, 2]);
    }
}
