//! Tells the user about times that are not all processor times of one kind of machine.

use std::collections::BTreeSet;

use nqueens_text::show::counted;

use super::combination::CombinationSummary;
use super::head::Head;
use super::time::reference_machine;
use crate::machine::{Machine, MachineId};

const ONLY_WALL_CLOCK: &str = "An earlier release measured these times on the wall clock. Other \
     programs may have made them longer, so they have no interval. To compare times, run the \
     sweep again with --overwrite.";

pub(super) struct TimeNote {
    pub(super) text: String,
    /// Whether the trials were timed in more than one way, or on more than one kind of machine.
    pub(super) is_mixed: bool,
}

pub(super) fn of(head: &Head, combinations: &[CombinationSummary]) -> Option<TimeNote> {
    let has_wall_clock = combinations.iter().any(|result| result.time.has_wall_clock_trials);
    let Some(reference) = reference_machine(combinations.iter().map(|result| &result.times)) else {
        let note = TimeNote { text: ONLY_WALL_CLOCK.to_owned(), is_mixed: false };
        return has_wall_clock.then_some(note);
    };
    let timings = combinations.iter().flat_map(|result| result.times.iter());
    let machines: BTreeSet<_> = timings.map(|(machine, _)| machine).collect();
    if !has_wall_clock && machines.len() == 1 {
        return None;
    }

    let mut sentences = Vec::new();
    if has_wall_clock {
        sentences.push("An earlier release timed some trials on the wall clock.".to_owned());
    }
    if machines.len() > 1 {
        sentences.push(format!("The trials ran on {} kinds of machine.", machines.len()));
    }
    let name = name_of(reference, head);
    sentences
        .push(format!("The summary shows only the processor times that were measured on {name}."));
    let left_out =
        combinations.iter().filter(|result| result.trials() > 0 && !result.time.is_comparable);
    let left_out = left_out.count() as u64;
    if left_out > 0 {
        let combinations = counted(left_out, "combination");
        sentences.push(format!(
            "That machine did not time {combinations}. There the summary shows the earlier \
             times, and does not compare them."
        ));
    }
    if head.plan.keeps_rows() {
        sentences
            .push("In trials.csv, each trial keeps the time that it got when it ran.".to_owned());
    }
    Some(TimeNote { text: sentences.join(" "), is_mixed: true })
}

fn name_of(id: MachineId, head: &Head) -> String {
    let mut machines = head.machines.iter().chain([&head.machine]);
    match machines.find(|machine| machine.id() == id) {
        Some(machine) => machine.to_string(),
        None => Machine::unknown().to_string(),
    }
}
