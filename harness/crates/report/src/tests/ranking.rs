//! The ranking by evaluations, and the tests of its gaps.

use super::{assert_has, number, report};

/// SciPy's Welch tests of all 20 pairs, from `trials.csv`, through statsmodels' `multipletests`.
#[test]
fn holms_correction_agrees_with_statsmodels() {
    let expected = [
        5.355718e-04,
        1.435075e-07,
        5.323800e-13,
        6.576521e-22,
        3.884929e-01,
        7.882367e-01,
        5.355718e-04,
        7.882367e-01,
        9.797992e-04,
        2.864678e-13,
        5.691642e-12,
        9.187069e-02,
        9.187069e-02,
        7.882367e-01,
    ];
    let algorithms = "steepest,stochastic,first-choice,sideways-move,random-best:sideways=10";
    let report = report(&format!("--algorithms {algorithms} --sizes 6,8 --trials 700"));
    let comparisons = report.records("comparisons");
    assert_eq!(comparisons.len(), expected.len());
    for (comparison, expected) in comparisons.iter().zip(expected) {
        assert!(
            (number(&comparison["p_value_holm"]) / expected - 1.0).abs() < 1e-5,
            "{comparison}"
        );
    }
}

#[test]
fn too_many_pairs_are_corrected_with_caution() {
    let report = report("--algorithms steepest --sizes 4 --sideways 0..499 --trials 2");
    assert_eq!(report.records("comparisons").len(), 2 * 499 - 1);
    assert_has(&report.page(), &["only those in the tables were tested"]);
}

/// Restarting changes the success rate, but not the evaluations per solution.
#[test]
fn real_gaps_are_told_from_close_calls() {
    let restarting = report(
        "--algorithms steepest,random-restart,steepest:sideways=100 --sizes 8 --trials 2000",
    );
    assert_has(&restarting.findings(), &["Its lead over `", "` is too close to call."]);
    assert_has(
        restarting.export("ranking.md"),
        &["| too close to call (about ", r"| 8.01 | 0.82 | real (p \< 0.001) |"],
    );
    assert!(!restarting.page().contains("noise"));

    let sideways = report("--algorithms steepest --sideways 1,100 --sizes 8 --trials 2000");
    assert_has(sideways.export("best-settings.md"), &["| sideways | 1 |", "| real (p"]);

    let exact = report("--algorithms backtracking,construction --sizes 8");
    assert_has(exact.export("ranking.md"), &["| real (exact) |"]);
}

#[test]
fn problems_without_a_solution_are_not_ranked() {
    let classic = report("--algorithms steepest,backtracking --sizes 2,3,5 --trials 30");
    assert_has(&classic.findings(), &["No solution exists on 2x2 or 3x3", "On 5x5"]);
    assert_has(&classic.page(), &["for the 1 pair of"]);
    for name in ["ranking.md", "ranking.svg", "steps-distribution.svg"] {
        assert!(!classic.export(name).contains("3x3"), "{name}");
    }

    let strict = report("--algorithms backtracking --sizes 2..9 --rules no-three-in-line");
    let expected = ["exists on 2x2 no-three-in-line, 3x3", "5x5", "or 7x7", "On 9x9"];
    assert_has(&strict.findings(), &expected);
    assert_eq!(strict.export("results.md").matches("| 1 | 0.0 |").count(), 5);
}

#[test]
fn finding_every_solution_is_a_problem_of_its_own() {
    let report = report("--algorithms memetic:goal=all,memetic --sizes 6 --trials 20");
    assert_has(&report.findings(), &["On 6x6, "]);
    assert_has(report.export("ranking.md"), &["| 6x6 (all solutions) | 1 |", "| 6x6 | 1 |"]);
    assert!(!report.findings().contains("fewest") && !report.has_export("best-settings.md"));
}

#[test]
fn combinations_without_a_solution_are_ranked_by_cost() {
    let report = report("--algorithms stochastic,steepest --sizes 20 --max-steps 3 --trials 100");
    assert_has(
        &report.findings(),
        &["No trial found a solution on 20x20", "`steepest`* came closest"],
    );
    assert_has(
        report.export("ranking.md"),
        &[
            "| Evaluations per solution | 95% interval |",
            "stochastic\\* | none solved | over ",
            "real (p",
        ],
    );
}

#[test]
fn combinations_without_an_interval_are_ranked_and_not_tested() {
    let report =
        report("--algorithms backtracking,construction,random-restart --sizes 1,3,8 --trials 1");
    let ranking = report.export("ranking.md");
    assert_has(ranking, &["| backtracking | 876.0 |", "too few trials", "| 8x8 | 3 |"]);
    assert!(!ranking.contains("95% interval"));
}
