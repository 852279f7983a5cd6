//! The caption of a chart or a table: what it shows, and then whichever notes apply.

use nqueens_text::show::grouped;

use crate::study::{CUT_SHORT, Entry, UNFINISHED};

#[derive(Clone)]
pub(crate) struct Caption {
    sentences: Vec<String>,
}

impl Caption {
    pub(crate) fn new(opening: impl Into<String>) -> Self {
        Self { sentences: vec![opening.into()] }
    }

    pub(crate) fn note_if(mut self, applies: bool, note: impl Into<String>) -> Self {
        if applies {
            self.sentences.push(note.into());
        }
        self
    }

    /// Says so if only some of the `things` are shown.
    pub(crate) fn showing(self, shown: usize, all: usize, things: &str) -> Self {
        let note = format!("It shows only {shown} of the {} {things}.", grouped(all as u64));
        self.note_if(shown != all, note)
    }

    /// Explains the goals of `entries`, and the marks after their names.
    pub(crate) fn explaining(self, entries: &[&Entry<'_>]) -> Self {
        self.explaining_goals(entries)
            .note_if(
                entries.iter().any(|entry| entry.is_cut_short()),
                format!(
                    "The mark {CUT_SHORT} means that some trials used up their budget. They count \
                     as failures."
                ),
            )
            .note_if(
                entries.iter().any(|entry| entry.is_unfinished()),
                format!("The mark {UNFINISHED} means that some planned trials have not run."),
            )
    }

    /// Warns if the times of `entries` were not all measured in the same way.
    pub(crate) fn explaining_times(self, entries: &[&Entry<'_>]) -> Self {
        let note = if entries.iter().any(|entry| entry.result.has_browser_times()) {
            "The times are rough, because a web browser cannot measure processor time."
        } else {
            "Some times come from another machine or an earlier release. They cannot be compared \
             with others."
        };
        self.note_if(entries.iter().any(|entry| entry.has_incomparable_times()), note)
    }

    pub(crate) fn explaining_goals(self, entries: &[&Entry<'_>]) -> Self {
        self.note_if(
            entries.iter().any(|entry| entry.seeks_all()),
            "Where the goal is to find all solutions, the complete set counts as one solution.",
        )
    }

    pub(crate) fn finish(self) -> String {
        self.sentences.join(" ")
    }
}
