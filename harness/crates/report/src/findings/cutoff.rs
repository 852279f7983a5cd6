//! The finding on restarts: the most promising cutoff, or that there is none.

use nqueens_text::show::{counted, percent};

use crate::phrases::any_of_the_settings;
use crate::restarts::Restarts;

/// More names would not fit on one line.
const MAX_NAMES: usize = 2;

pub(super) fn finding(restarts: &Restarts<'_>) -> Option<String> {
    let Some((entry, gain)) = restarts.most_promising() else {
        let entries: Vec<_> = restarts.advice.iter().map(|advice| advice.entry).collect();
        let names = any_of_the_settings(&entries, MAX_NAMES)?;
        return Some(format!(
            "Early restarts gain nothing for {names}. To end a long attempt sooner would save no \
             work."
        ));
    };
    let steps = counted(gain.cutoff, "step");
    let name = entry.quoted();
    let problem = &entry.problem;
    let saving = format!(
        "{}% of its evaluations (95% interval {}% to {}%)",
        percent(gain.saving),
        percent(gain.interval.low),
        percent(gain.interval.high)
    );
    Some(if gain.is_confirmed() {
        format!("On {problem}, {name} would save {saving} if it restarted after {steps}.")
    } else {
        format!(
            "On {problem}, {name} may save {saving} if it restarts after {steps}. Run more trials \
             to be sure."
        )
    })
}
