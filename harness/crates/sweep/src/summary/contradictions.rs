//! Finds claims of "no solution" that a verified board disproves.
//!
//! A board can be checked, but such a claim cannot. So the only check on it is another trial that
//! has solved the same instance. The sweep and its report then warn of a *contradiction*. This
//! holds for general solvers, and for a user's own programs and functions.
//!
//! Random instances are compared one by one for the first 65,536 trials. For later trials, only the
//! totals can be compared. The same is true of combinations that had finished before the solver in
//! doubt was added to the sweep, because they kept no verdict for each trial.

use std::collections::HashMap;

use nqueens_plan::CombinationProblem;
use nqueens_text::show::{counted, grouped};

use super::combination::CombinationSummary;
use super::head::Head;

/// A warning for each setting that has made a false claim. It names the first.
pub(super) fn warnings(head: &Head, combinations: &[CombinationSummary]) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut false_claims = false_claims(head, combinations);
    while let Some(first) = false_claims.first() {
        let combination = &first.claimant.combination;
        let mut warning = format!(
            "{combination}: there is a contradiction. {}. Every solution is verified, so do not \
             trust this solver when it says that there is no solution",
            first.evidence
        );
        let claims_before = false_claims.len();
        false_claims.retain(|claim| claim.claimant.combination.config != combination.config);
        let others = claims_before - false_claims.len() - 1;
        if others > 0 {
            let others = counted(others as u64, "other combination");
            warning += &format!(". The same happened in {others}");
        }
        warnings.push(warning);
    }
    warnings
}

/// A combination that said "no solution" about an instance that has one.
struct FalseClaim<'a> {
    claimant: &'a CombinationSummary,
    /// A sentence that says who found the solution.
    evidence: String,
}

fn false_claims<'a>(head: &Head, combinations: &'a [CombinationSummary]) -> Vec<FalseClaim<'a>> {
    // Our own exact searches are tested against brute force, so only other solvers are in doubt.
    let claimants: Vec<_> = combinations
        .iter()
        .filter(|result| result.combination.is_custom() && result.proved_unsolvable() > Some(0))
        .collect();
    if claimants.is_empty() {
        return Vec::new();
    }
    let mut solved_by: HashMap<&CombinationProblem, Vec<&CombinationSummary>> = HashMap::new();
    for result in combinations.iter().filter(|result| result.successes() > 0) {
        solved_by.entry(&result.combination.problem).or_default().push(result);
    }

    let mut false_claims = Vec::new();
    for claimant in claimants {
        let Some(solvers) = solved_by.get(&claimant.combination.problem) else { continue };
        if let Some(evidence) = solvers.iter().find_map(|solver| evidence(head, claimant, solver)) {
            false_claims.push(FalseClaim { claimant, evidence });
        }
    }
    false_claims
}

/// What shows that `solver` has solved an instance that `claimant` called unsolvable.
fn evidence(
    head: &Head,
    claimant: &CombinationSummary,
    solver: &CombinationSummary,
) -> Option<String> {
    let problem = &claimant.combination.problem;
    let is_itself = std::ptr::eq(claimant, solver);
    let name = if is_itself { "another of its own trials" } else { &solver.combination.label };
    if problem.draw().is_none() {
        return Some(format!("It said that there is no solution, but {name} found one"));
    }

    let claims = claimant.tally.totals().verdicts;
    if let Some(trial) = claims.first_refuted_by(&solver.tally.totals().verdicts) {
        let seed = problem.seeds(head.plan.seed)(trial);
        return Some(format!(
            "It said that the instance of trial {trial}, with seed {seed}, has no solution, but \
             {name} found one"
        ));
    }
    // The single verdicts of a combination are not always kept. But both combinations begin with
    // the same trials.
    let instances = claimant.trials().max(solver.trials());
    let unsolvable = claimant.proved_unsolvable()?;
    (unsolvable.saturating_add(solver.successes()) > instances).then(|| {
        format!(
            "It said that {} of {} have no solution, but {name} solved {} of the same instances",
            grouped(unsolvable),
            counted(instances, "instance"),
            grouped(solver.successes())
        )
    })
}
