//! An audit's answer as text: one sentence, the likely mistake, the other findings, and the
//! figures.

use std::fmt::{self, Display, Formatter};

use nqueens_text::show::{counted, grouped, in_lines};
use nqueens_text::table::table;

use super::{Candidate, Outcome, Verdict};
use crate::measures::Measure;
use crate::reason::show_mean;

/// The most characters of a line, including the indent of an item in a list.
const WIDTH: usize = 100;

impl Display for Verdict {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut on_the_input = vec![self.on_the_trials()];
        on_the_input.extend(columns_in_words(&self.columns));
        on_the_input.extend(self.warning.clone());
        let mut paragraphs = vec![
            wrapped(&self.summary),
            self.on_mistakes(),
            paragraph(&self.findings),
            paragraph(&on_the_input),
        ];
        if matches!(self.outcome, Outcome::Fits | Outcome::DoesNotFit) {
            paragraphs.push(self.comparison());
        }
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        f.write_str(&paragraphs.join("\n\n"))
    }
}

impl Verdict {
    fn on_mistakes(&self) -> String {
        let [first, others @ ..] = self.explanations.as_slice() else { return String::new() };
        let mut lines = vec![
            wrapped(&format!("The likely mistake is {}. {}", first.mistake.name(), first.evidence)),
            wrapped(first.advice),
        ];
        for other in others {
            lines.push(wrapped(&format!(
                "It could also be {}. {}",
                other.mistake.name(),
                other.evidence
            )));
        }
        lines.join("\n")
    }

    fn on_the_trials(&self) -> String {
        if self.trials == 0 {
            return String::new();
        }
        let size = self.board_size.as_deref().unwrap_or_default();
        let mut line =
            format!("{} on {size}: {} solved", counted(self.trials, "trial"), grouped(self.solved));
        if self.claims.verified > 0 {
            line += &format!(", {} verified", grouped(self.claims.verified));
        }
        let false_claims = self.claims.false_claims.len() as u64;
        if false_claims > 0 {
            line += &format!(", {} false", grouped(false_claims));
        }
        let without_board = self.solved - self.claims.verified - false_claims;
        if without_board > 0 {
            line += &format!(", {} with no board to verify", grouped(without_board));
        }
        line + "."
    }

    /// The trials' means beside the first candidate's.
    fn comparison(&self) -> String {
        let first = &self.candidates[0];
        let source = if first.exact { "exact".to_owned() } else { counted(first.sampled, "trial") };
        let header = ["", "these trials", &format!("{} ({source})", first.config)];
        let rows = Measure::ALL.into_iter().filter_map(|measure| self.compare(measure, first));
        let mut text = table(&header, 1, rows);
        // Of a candidate that fits, this has been said already.
        if !first.fits
            && let Some(assumption) = &first.assuming
        {
            text += &format!("\n{}", wrapped(&format!("These figures assume that {assumption}.")));
        }
        text
    }

    /// The row for `measure`, unless there is nothing to show.
    fn compare(&self, measure: Measure, candidate: &Candidate) -> Option<Vec<String>> {
        let observed = *self.observed.get(measure.key())?;
        let expected = candidate.expected.get(measure.key()).copied();
        let are_both_zero = observed == 0.0 && expected.is_none_or(|mean| mean == 0.0);
        if matches!(measure, Measure::Restarts { .. }) && are_both_zero {
            return None;
        }
        let expected = expected.map_or("-".to_owned(), |mean| show_mean(measure, mean));
        Some(vec![title(measure), show_mean(measure, observed), expected])
    }
}

/// Which column was taken for what.
pub(crate) fn columns_in_words(columns: &[(&'static str, String)]) -> Option<String> {
    let describe = |(role, name): &(&str, String)| {
        let meaning = if *role == "solved" { "success".to_owned() } else { format!("the {role}") };
        format!("{meaning} from `{name}`")
    };
    let parts: Vec<String> = columns.iter().map(describe).collect();
    Some(match parts.split_last()? {
        (only, []) => format!("The audit read {only}."),
        (last, others) => format!("The audit read {} and {last}.", others.join(", ")),
    })
}

/// Each of `texts` starts a new line.
fn paragraph(texts: &[String]) -> String {
    let lines: Vec<String> = texts.iter().map(|text| wrapped(text)).collect();
    lines.join("\n")
}

/// `text` in lines that fit a terminal. Its own lines stay, as a program's output may be among
/// them.
pub(crate) fn wrapped(text: &str) -> String {
    if text.contains('\n') {
        return text.to_owned();
    }
    let indent = if text.starts_with("- ") { "\n  " } else { "\n" };
    // Code between backticks stays on one line.
    let fits = |line: &str| {
        let (before, _) = line.trim_end().rsplit_once(' ').unwrap_or_default();
        line.trim_end().chars().count() <= WIDTH - 2 || before.matches('`').count() % 2 == 1
    };
    Vec::from_iter(in_lines(text, &[' '], fits).iter().map(|line| line.trim_end())).join(indent)
}

fn title(measure: Measure) -> String {
    let ending = |solved| if solved { "solved" } else { "failed" };
    match measure {
        Measure::Success => "success".to_owned(),
        Measure::Steps { solved } => format!("steps when {}", ending(solved)),
        Measure::Restarts { solved } => format!("restarts when {}", ending(solved)),
        Measure::FinalCost => "cost when failed".to_owned(),
    }
}
