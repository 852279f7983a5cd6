//! The ranking by time, its tests and its fits.

use serde_json::{Value, json};

use super::{Reported, assert_has, combinations_of, edited, give_times, number, report, sweep};

/// The cutoffs are never reached, so these combinations run the very same trials.
const TWINS: &str = "--algorithms tabu --sizes 8 --set cutoff=1000001,1000002";

/// The report of a sweep in which an evaluation takes so many `nanoseconds` in each combination.
fn report_at_prices(flags: &str, nanoseconds: &[f64]) -> Reported {
    report_with(flags, |index, combination| give_times(combination, 1, &[nanoseconds[index]; 100]))
}

/// The report of a sweep after an `edit` of each combination, which also gets the combination's
/// index.
fn report_with(flags: &str, edit: impl Fn(usize, &mut Value)) -> Reported {
    Reported::new(edited(&sweep(flags), |summary| {
        for (index, combination) in combinations_of(summary).iter_mut().enumerate() {
            edit(index, combination);
        }
    }))
}

fn forget_evaluations(combination: &mut Value) {
    for outcome in ["solved", "failed"] {
        let evaluations = &mut combination["tally"][outcome]["evaluations"];
        evaluations["sum"] = json!(0);
        evaluations["sum_of_squares"] = json!(0);
    }
}

#[test]
fn a_gap_of_under_a_fifth_is_never_real() {
    let report = report_at_prices(&format!("{TWINS} --trials 20000"), &[1.19, 1.0]);
    let [comparison] = report.records("time_comparisons") else { panic!("there is one pair") };
    assert_eq!(comparison["ahead"], "tabu:cutoff=1000002");
    assert_eq!(comparison["p_value"], 1.0);
    assert!(comparison["real"] == false && comparison["trials_to_settle"].is_null());
    assert_has(report.export("time-ranking.md"), &["| too close to call (under 20%) |"]);
    assert_has(&report.findings(), &["These two are too close to call."]);
    assert!(!report.findings().contains("because"));
}

#[test]
fn a_large_gap_is_real_unless_the_turns_disagree() {
    let flags = format!("{TWINS} --trials 2000");
    let steady = report_at_prices(&flags, &[1.0, 2.0]);
    assert_eq!(steady.records("time_comparisons")[0]["real"], true);
    assert_eq!(steady.records("comparisons")[0]["real"], false);
    assert_has(&steady.page(), &["its lead is real", "took 2.00 times as long"]);
    assert_has(steady.export("time-best-settings.md"), &["| cutoff | 1000001 |", "| real (p"]);

    let turns = [[0.4, 1.6, 1.0], [0.8, 3.2, 2.0]];
    let drifting =
        report_with(&flags, |index, combination| give_times(combination, 1, &turns[index]));
    assert_eq!(drifting.records("time_comparisons")[0]["real"], false);
}

/// Each logarithm has a standard error of 0.05002, so z = ln(1.5 / 1.2) / 0.07074 = 3.154.
#[test]
fn what_is_tested_is_the_gap_beyond_the_margin() {
    let flags = "--algorithms backtracking,construction --sizes 8";
    let report = report_with(flags, |index, combination| {
        let work = number(&combination["evaluations_mean"]) + 1.0;
        give_times(combination, 1, &[[2000.0, 3000.0][index] / work; 100]);
    });
    let p_value = number(&report.records("time_comparisons")[0]["p_value"]);
    assert!((p_value - 0.001608).abs() < 1e-5, "{p_value}");
    assert_has(
        report.export("time-ranking.md"),
        &["| 1 | backtracking | 2.0 µs | 1.8 µs–2.2 µs |"],
    );
}

#[test]
fn more_trials_are_advised_only_if_they_would_settle_a_gap() {
    let comparison = |trials: u64, ratio: f64| {
        let report = report_at_prices(&format!("{TWINS} --trials {trials}"), &[1.0, ratio]);
        report.records("time_comparisons")[0].clone()
    };
    let early = comparison(20, 1.6);
    assert_eq!(early["real"], false);
    assert_eq!(comparison(early["trials_to_settle"].as_u64().unwrap(), 1.6)["real"], true);

    // The error that all the turns of a sweep share is enough to hide this gap.
    assert!(comparison(20, 1.3)["trials_to_settle"].is_null());
    assert_eq!(comparison(20_000, 1.3)["real"], false);
}

#[test]
fn different_winners_are_both_named_with_the_reason() {
    let flags = "--algorithms random-restart,annealing --sizes 32 --trials 40";
    let report = report_at_prices(flags, &[0.01, 10.0]);
    let [restarting, annealing] = &report.summary.combinations[..] else {
        panic!("there are two combinations")
    };
    let ratio = restarting.evaluations_per_solution().unwrap()
        / annealing.evaluations_per_solution().unwrap();
    assert_has(
        &report.findings(),
        &[
            "`annealing` took the fewest evaluations per solution",
            "But `random-restart` took the least time per solution: ",
            ". `annealing` took ",
            "s. The winners differ because `random-restart` needs ",
            &format!(
                "{ratio:.0} times as many evaluations, but its evaluations are 1,000 times as fast."
            ),
        ],
    );
}

#[test]
fn equal_evaluations_are_not_given_as_a_ratio() {
    let flags = "--algorithms tabu --sizes 8 --set cutoff=1000001,1000002 --trials 40";
    assert_has(
        &report_at_prices(flags, &[10.0, 0.01]).findings(),
        &["needs about as many evaluations, but its evaluations are 1,000 times as fast."],
    );
}

#[test]
fn different_winners_on_an_earlier_problem_are_named_too() {
    let flags = "--algorithms random-restart,annealing --sizes 16,32 --trials 40";
    let report = report_at_prices(flags, &[0.01, 10.0, 1.0, 1.0]);
    assert_has(
        &report.findings(),
        &[
            "It also took the least time per solution",
            "On 16x16, `annealing` took the fewest evaluations, but `random-restart` took the \
             least time. The winners differ because",
        ],
    );
}

#[test]
fn a_single_combination_gets_its_time_with_an_interval() {
    let report = report("--algorithms backtracking --sizes 8");
    assert_has(&report.findings(), &["took 877 ns per solution (95% interval 794 ns to 969 ns)."]);
}

#[test]
fn a_solver_that_counts_no_evaluations_is_ranked_by_time() {
    let flags = "--algorithms random-restart,min-conflicts --sizes 8..11 --trials 100";
    let report = report_with(flags, |_, combination| {
        give_times(combination, 1, &[1.0; 16]);
        if combination["algorithm"] == "random-restart" {
            forget_evaluations(combination);
        }
    });
    assert!(report.records("comparisons").is_empty());
    let comparisons = report.records("time_comparisons");
    assert_eq!(comparisons.len(), 4);
    let uncounted = report
        .summary
        .combinations
        .iter()
        .find(|result| result.combination.algorithm == "random-restart");
    for comparison in comparisons {
        assert_eq!(comparison["ahead"], uncounted.unwrap().config());
        assert_eq!(comparison["real"], true);
    }
    assert_has(
        &report.findings(),
        &[
            "The winners differ because `random-restart` counts no evaluations.",
            "The time of `random-restart` grows as",
            "Such a solver is ranked by time. All the trials of such solvers succeeded.",
        ],
    );
}

#[test]
fn a_fit_of_time_includes_the_growing_price_of_an_evaluation() {
    let report = report_with(
        "--algorithms min-conflicts --sizes 256..4096:x2 --trials 60",
        |_, combination| {
            let queens = number(&combination["n"]);
            give_times(combination, 1, &[queens; 16]);
        },
    );
    let in_evaluations = &report.records("scaling")[0];
    let in_time = &report.records("time_scaling")[0];
    let difference = number(&in_time["exponent"]) - number(&in_evaluations["exponent"]);
    assert!((difference - 1.0).abs() < 0.02, "{in_time}");
    let fields = |record: &Value| record.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(fields(in_time), fields(in_evaluations));
    for chart in ["time-scaling.svg", "time-ranking.svg", "time-per-solution-by-n.svg"] {
        assert_has(report.export(chart), &["is its 95% interval."]);
    }
}

#[test]
fn times_from_another_machine_are_not_ranked() {
    let flags = "--algorithms steepest,stochastic,first-choice --sizes 8 --trials 200";
    let report = report_with(flags, |index, combination| match index {
        0 => give_times(combination, 2, &[0.001; 16]),
        _ => give_times(combination, 1, &[1.0; 16]),
    });
    assert_eq!(report.records("time_comparisons").len(), 1);
    for name in ["time-ranking.md", "time-ranking.svg"] {
        assert!(!report.export(name).contains("steepest"), "{name}");
    }
    assert_has(
        &report.findings(),
        &["leaves out `steepest` on 8x8. Another machine or an earlier"],
    );
}

#[test]
fn wall_clock_times_are_drawn_and_not_ranked() {
    let flags = "--algorithms steepest,stochastic --sizes 6..9 --trials 200";
    let report = report_with(flags, |_, combination| {
        combination["machine_times"] = json!([]);
        combination["tally"]["nanoseconds"] = json!(1_000_000);
    });
    assert!(report.records("time_comparisons").is_empty());
    assert!(report.records("time_scaling").is_empty() && !report.has_export("time-ranking.md"));
    assert_has(&report.findings(), &["not ranked by time", "on the wall clock"]);
    assert_has(report.export("time-per-solution-by-n.svg"), &["cannot be compared"]);
}

#[test]
fn only_elements_of_class_timing_depend_on_the_times() {
    let flags = "--algorithms steepest,random-best --sizes 6..9 --sideways 0,3,100 --trials 50 \
                 --max-steps 20";
    let even = report(flags).page();
    let uneven = report_with(flags, |index, combination| {
        give_times(combination, 1, &[0.1_f64.powi(index as i32 % 5); 3]);
    });
    let uneven = uneven.page();
    assert!(even != uneven && without_timings(even) == without_timings(uneven));
}

fn without_timings(mut page: String) -> String {
    for tag in ["figure", "td", "span"] {
        while let Some(start) = page.find(&format!("<{tag} class=\"timing\">")) {
            let length = page[start..].find(&format!("</{tag}>")).unwrap();
            page.replace_range(start..start + length, "");
        }
    }
    page
}

/// The findings on a phase transition, for a solver that counts no evaluations.
fn transition_at_prices(nanoseconds: [f64; 3]) -> String {
    let flags = "--algorithms steepest --sizes 8 --random-blocked 2,4,6 --trials 10";
    let report = report_with(flags, |index, combination| {
        forget_evaluations(combination);
        give_times(combination, 1, &[nanoseconds[index]; 100]);
    });
    report.findings()
}

#[test]
fn without_evaluations_the_peak_of_a_transition_is_found_by_time() {
    let findings = transition_at_prices([1e6, 5e6, 2e6]);
    assert_has(&findings, &["It takes longest with 4 blocked squares, where a trial takes 5"]);
}

#[test]
fn times_within_a_fifth_of_each_other_have_no_peak() {
    let findings = transition_at_prices([2.1e6, 2.3e6, 2e6]);
    assert_has(&findings, &["Its time has no clear peak. It stays within 20% of 2"]);
    assert!(!findings.contains("takes longest"), "{findings}");
}
