//! The verdicts on several files, programs, algorithms or sizes, as one table.
//!
//! A teacher reads this for a whole class. So a piece of advice or a note is written once, however
//! many rows it applies to.

use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};

use nqueens_text::show::{first_few, grouped, is_like_a_formula, percent, printable, time};
use nqueens_text::table::table;
use serde::{Serialize, Serializer};

use crate::verdict::{Outcome, Verdict, columns_in_words, wrapped};

const CSV_COLUMNS: [&str; 13] = [
    "name",
    "n",
    "runs",
    "solved",
    "rate",
    "false_claims",
    "wrong_costs",
    "crashes",
    "seconds",
    "verdict",
    "likely_mistake",
    "fits",
    "summary",
];

/// A verdict for each group of trials. One group alone displays and serialises as its own verdict.
#[derive(Clone, Debug, Default)]
pub struct Verdicts {
    groups: Vec<Group>,
    /// Whether it is a table even if it has only one row.
    is_class: bool,
}

#[derive(Clone, Debug, Serialize)]
struct Group {
    name: String,
    #[serde(flatten)]
    verdict: Verdict,
}

/// A note, and the names of the groups that it applies to.
struct SharedNote {
    text: String,
    names: Vec<String>,
}

impl Verdicts {
    /// No verdicts yet. Those of a class make a table, however few they are.
    pub fn new(is_class: bool) -> Self {
        Self { groups: Vec::new(), is_class }
    }

    /// Adds a row.
    pub fn push(&mut self, name: String, verdict: Verdict) {
        self.groups.push(Group { name, verdict });
    }

    /// Whether every verdict [is consistent](Verdict::is_consistent).
    pub fn is_consistent(&self) -> bool {
        self.groups.iter().all(|group| group.verdict.is_consistent())
    }

    /// The verdict of each group.
    pub fn each(&self) -> impl Iterator<Item = &Verdict> {
        self.groups.iter().map(|group| &group.verdict)
    }

    fn only(&self) -> Option<&Verdict> {
        match self.groups.as_slice() {
            [only] if !self.is_class => Some(&only.verdict),
            _ => None,
        }
    }

    /// Writes a row for each group.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(CSV_COLUMNS)?;
        let or_empty = |value: Option<String>| value.unwrap_or_default();
        for group in &self.groups {
            let verdict = &group.verdict;
            writer.write_record([
                as_text(&group.name),
                or_empty(verdict.n.map(|n| n.to_string())),
                verdict.trials.to_string(),
                verdict.solved.to_string(),
                or_empty(group.rate().map(|rate| format!("{rate:?}"))),
                verdict.claims.false_claims.len().to_string(),
                verdict.claims.wrong_costs.len().to_string(),
                verdict.crashes.to_string(),
                or_empty(verdict.seconds.map(|seconds| format!("{seconds:?}"))),
                verdict.outcome.name().to_owned(),
                group.likely_mistake().to_owned(),
                or_empty(verdict.fits.first().filter(|_| verdict.is_consistent()).cloned()),
                verdict.summary.clone(),
            ])?;
        }
        writer.flush()
    }

    fn first_sentence(&self) -> String {
        let all = grouped(self.groups.len() as u64);
        match self.groups.iter().filter(|group| !group.verdict.is_consistent()).count() {
            0 => "The audit found nothing wrong in these trials.".to_owned(),
            _ if self.groups.len() == 1 => {
                "The audit found something wrong in these trials.".to_owned()
            }
            faulty => format!(
                "The audit found something wrong in {} of these {all} rows.",
                grouped(faulty as u64)
            ),
        }
    }

    /// What is wrong with each group that failed, and then the advice for each mistake, once.
    fn explanations(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let mut advice = Vec::new();
        for group in self.groups.iter().filter(|group| !group.verdict.is_consistent()) {
            faults.push(wrapped(&group.fault()));
            if let Some(suspicion) = group.verdict.explanations.first() {
                let item =
                    wrapped(&format!("- {}: {}", suspicion.mistake.name(), suspicion.advice));
                if !advice.contains(&item) {
                    advice.push(item);
                }
            }
        }
        if !advice.is_empty() {
            advice.insert(0, "What to look for in the code:".to_owned());
        }
        vec![faults.join("\n"), advice.join("\n")]
    }

    /// Each note once, after the names of its groups unless it applies to all of them.
    fn notes(&self) -> String {
        let mut notes: Vec<SharedNote> = Vec::new();
        for group in &self.groups {
            let name = group.shown_name();
            for text in group.notes() {
                match notes.iter_mut().find(|note| note.text == text) {
                    Some(note) => note.names.push(name.clone()),
                    None => notes.push(SharedNote { text, names: vec![name.clone()] }),
                }
            }
        }
        let mut lines = Vec::new();
        for SharedNote { text, mut names } in notes {
            if names.len() == self.groups.len() {
                lines.push(wrapped(&text));
            } else {
                names.dedup();
                lines.push(wrapped(&format!("{}: {text}", first_few(&names))));
            }
        }
        lines.join("\n")
    }
}

impl Group {
    fn shown_name(&self) -> String {
        printable(&self.name).collect()
    }

    /// An item of a list that says what is wrong with this group.
    fn fault(&self) -> String {
        let Verdict { summary, explanations, findings, board_size, .. } = &self.verdict;
        let mut sentences = vec![summary.as_str()];
        if let Some(suspicion) = explanations.first() {
            sentences.push(&suspicion.evidence);
        } else {
            // No mistake is known, so give the first finding and the first difference.
            sentences.extend(findings.first().and_then(|finding| finding.lines().next()));
            sentences.extend(findings.iter().find_map(|finding| finding.strip_prefix("- ")));
        }
        let mut name = self.shown_name();
        if let Some(size) = board_size {
            name += &format!(" on {size}");
        }
        format!("- {name}: {}", sentences.join(" "))
    }

    /// Why it was not compared or a pass is unsure, how its file was read, and any warning.
    fn notes(&self) -> Vec<String> {
        let verdict = &self.verdict;
        let mut notes = Vec::new();
        if verdict.outcome == Outcome::NotCompared {
            notes.extend(verdict.findings.last().cloned());
        }
        notes.extend(verdict.on_few_trials());
        notes.extend(columns_in_words(&verdict.columns));
        notes.extend(verdict.warning.clone());
        notes
    }

    fn rate(&self) -> Option<f64> {
        (self.verdict.trials > 0).then(|| self.verdict.solved as f64 / self.verdict.trials as f64)
    }

    fn likely_mistake(&self) -> &'static str {
        self.verdict.likely_mistakes.first().map_or("", |mistake| mistake.name())
    }

    fn row(&self) -> Vec<String> {
        let verdict = &self.verdict;
        let or_dash = |value: Option<String>| value.unwrap_or("-".to_owned());
        vec![
            self.shown_name(),
            verdict.outcome.name().to_owned(),
            self.likely_mistake().to_owned(),
            or_dash(verdict.n.map(|n| n.to_string())),
            grouped(verdict.trials),
            or_dash(self.rate().map(|rate| format!("{}%", percent(rate)))),
            grouped(verdict.claims.false_claims.len() as u64),
            grouped(verdict.crashes),
            or_dash(verdict.seconds.map(time)),
        ]
    }
}

impl Display for Verdicts {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(only) = self.only() {
            return only.fmt(f);
        }
        let header = [
            "name",
            "verdict",
            "likely mistake",
            "n",
            "trials",
            "rate",
            "false\nclaims",
            "crashes",
            "time",
        ];
        let mut paragraphs =
            vec![self.first_sentence(), table(&header, 3, self.groups.iter().map(Group::row))];
        paragraphs.extend(self.explanations());
        paragraphs.push(self.notes());
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        f.write_str(&paragraphs.join("\n\n"))
    }
}

impl Serialize for Verdicts {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Members<'a> {
            consistent: bool,
            summary: String,
            groups: &'a [Group],
        }
        match self.only() {
            Some(only) => only.serialize(to),
            None => Members {
                consistent: self.is_consistent(),
                summary: self.first_sentence(),
                groups: &self.groups,
            }
            .serialize(to),
        }
    }
}

/// A spreadsheet runs a value that begins like a formula, and turns `007` into 7. An apostrophe
/// before such a name keeps it text.
fn as_text(name: &str) -> String {
    let name: String = printable(name).collect();
    let has_digit = name.contains(|character: char| character.is_ascii_digit());
    // An `e` may be part of a number, as in `1e5`.
    let has_other_letter = name
        .contains(|character: char| character.is_alphabetic() && !matches!(character, 'e' | 'E'));
    let is_number = has_digit && !has_other_letter;
    if is_like_a_formula(&name) || is_number { format!("'{name}") } else { name }
}
