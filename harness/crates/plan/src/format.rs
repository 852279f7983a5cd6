//! The versions of the stored formats.
//!
//! A file has the earliest version that can hold it. So an older release can read whatever it
//! understands, and refuses only what it would misread. Every version must stay readable.

use std::sync::Arc;

use nqueens_registry::Value;

use crate::combination::Combination;
use crate::terms::Terms;

/// The version of a file that needs nothing newer.
pub const FIRST_FORMAT: u32 = 1;
/// The latest version that this release can read.
pub const LATEST_FORMAT: u32 = 3;

/// The parameter that can end an attempt with the stop `cutoff`.
const CUTOFF: &str = "cutoff";

/// The earliest format that can hold a plan with these `terms` and `combinations`.
pub(crate) fn earliest(
    terms: &Terms,
    combinations: &[Arc<Combination>],
    has_backtracks: bool,
) -> u32 {
    // A reader of format 2 would take a board for the next trial's row. It knows neither a crash
    // nor a count that a program left out.
    if terms.boards || combinations.iter().any(|combination| combination.program) {
        return 3;
    }
    // It would take a row's backtracks for the next row too, and its budgets are only numbers.
    if (has_backtracks && terms.keeps_rows()) || terms.budget.has_formula() {
        return 3;
    }
    // A reader of format 1 would run every trial up to the limit, and not stop at the precision.
    let has_precision = !terms.precision.is_unset();
    let any_needs_format_2 = combinations.iter().any(|combination| needs_format_2(combination));
    if terms.history || has_precision || any_needs_format_2 {
        return 2;
    }
    FIRST_FORMAT
}

/// A reader of format 1 would mix the trials of two versions of code, and take any problem for an
/// empty board. It knows no stop for a cutoff, and would see a formula as another setting at each
/// size.
fn needs_format_2(combination: &Combination) -> bool {
    combination.code_version.is_some()
        || !combination.problem.is_plain()
        || combination.parameters.get(CUTOFF).and_then(Value::whole).is_some()
        || combination.parameters.iter().any(|(key, _)| combination.formula(key).is_some())
}
