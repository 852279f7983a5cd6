//! What the page and its charts show, and that no summary can break them.

use serde_json::json;

use super::{Reported, assert_has, combinations_of, edited, report, sweep};

#[test]
fn success_comes_first_and_the_ranking_follows() {
    let report = report("--sizes 8");
    let expected = [
        "On 8x8, `random-restart` and `random-restart-sways-move` solved every trial, \
         by restarting.",
        "Among the other settings, `random-best:sideways=100` solved the most trials: 94.1%.",
        "On 8x8, `random-best` solved 13.9% of its trials with `sideways=0`, and 94.1% with \
         `sideways=100`.",
        "On 8x8, `first-choice` took the fewest evaluations per solution: 980.5. This includes \
         its failed trials, and it solved only 15.2%. Its lead over `random-best:sideways=10` is \
         too close to call.",
        "It also took the least time per solution: 987 ns. Its lead over \
         `random-best:sideways=10` is too close to call.",
        "On 8x8, `sideways-move` would save 38.4% of its evaluations (95% interval 36.4% to \
         40.4%) if it restarted after 6 steps.",
    ];
    assert_eq!(report.records("findings"), expected);
    let page = report.page();
    let parts = [
        "<nav",
        "id=\"findings\"",
        "<figcaption>Success rate",
        "<table>",
        "<th>Evaluations per solution",
        "<code>first-choice</code>: First-choice hill climbing.",
        "id=\"ranking\"",
        "Evaluations per solution measures the work",
        "<figcaption>Steps",
    ];
    assert!(parts.map(|part| page.find(part).expect(part)).is_sorted());
}

#[test]
fn a_flat_chart_is_left_off_the_page_and_each_algorithms_step_is_defined() {
    let report = report("--algorithms tabu,annealing --sizes 8,10 --trials 20");
    let page = report.page();
    assert!(report.has_export("success-rate-by-n.svg") && !page.contains("Success rate by"));
    let (_, first_caption) = page.split_once("<figcaption>").unwrap();
    assert!(first_caption.starts_with("Evaluations per solution by number of queens"));
    assert_has(&page, &["A step is one move.", "A step is one move that is tried"]);
}

#[test]
fn only_a_few_series_get_bands() {
    for (limits, has_bands) in [("0..3", true), ("0..4", false)] {
        let report = report(&format!(
            "--algorithms steepest --sizes 8 --sideways {limits} --trials 20 --curves"
        ));
        let chart = report.export("cost-by-evaluations.svg");
        assert_eq!(chart.contains("opacity=\"0.09\""), has_bands);
        assert_eq!(chart.contains("band"), has_bands);
    }
}

#[test]
fn the_ranking_chart_shortens_a_long_name_and_explains_a_blank_row() {
    let long = "annealing:temperature=0.123456:final-temperature=0.012345";
    let report = report(&format!("--algorithms {long},random-best,steepest --sizes 40 --trials 3"));
    assert_has(report.export("ranking.svg"), &["annealing:…", "steepest (none solved)"]);
}

#[test]
fn exact_values_stand_beside_the_estimates() {
    let report = report(
        "--algorithms first-choice --set restarts=0,unlimited --sizes 4 --theory --trials 99",
    );
    assert_has(report.export("results.md"), &["(27.0)", "(2.71)"]);
    assert_has(report.export("restarts-distribution.svg"), &["exact p = 27.0%"]);
    assert_has(report.export("success-rate-by-restarts.svg"), &["\nexact\n"]);
}

#[test]
fn a_large_grid_makes_a_small_page_that_says_what_it_leaves_out() {
    let report = report("--algorithms random-best --sizes 4..14 --sideways 0..99 --trials 2");
    let page = report.page();
    assert!(page.len() < 2_000_000, "{}", page.len());
    assert_has(
        &page,
        &["first 1,000 of 1,100 rows", "8 of the 100 settings", "6 of the 11 problems"],
    );
    assert_eq!(report.export("results.md").matches("| random-best").count(), 1100);
}

#[test]
fn text_from_the_files_stays_text() {
    const TEXT: &str = "<i>&\"|\\x%\n\u{1}é";
    let summary = sweep(
        "--algorithms steepest,random-best --sizes 6,8 --sideways 0,100 --trials 400 --curves",
    );
    let report = Reported::new(edited(&summary, |summary| {
        summary["version"] = TEXT.into();
        summary["machine"]["os"] = TEXT.into();
        summary["plan"]["command"] = TEXT.into();
        for combination in combinations_of(summary) {
            let key = format!("../{TEXT}");
            combination["label"] = format!("{TEXT}:{key}={}", combination["sideways"]).into();
            combination["parameters"][key] = format!("{TEXT}{}", combination["sideways"]).into();
            combination["algorithm"] = TEXT.into();
            combination["advice"] = TEXT.into();
        }
    }));
    assert!(report.has_export("success-rate-by-i-x.svg"));
    let mut files = report.exports().clone();
    files.insert("report.html".to_owned(), report.page());
    for (name, text) in files {
        assert!(!text.contains("<i>") && !text.contains('\u{1}'), "{name}");
        let escaped = match name.rsplit('.').next() {
            Some("md") => r#"\<i\>\&"\|\\x%"#,
            Some("tex") => r#"$<$i$>$\&"$|$\textbackslash{}x\%"#,
            _ => "&lt;i&gt;&amp;&quot;",
        };
        assert_has(&text, &[escaped]);
    }
}

#[test]
fn absurd_numbers_cause_no_panic() {
    let summary = sweep("--algorithms random-restart --sizes 6 --sideways 1,2,30 --trials 9");
    for extremes in [[-1e308, 0.0, 1e308], [5e-324, 1e-300, 1e308], [1e18, 1e18, 1e18]] {
        let report = Reported::new(edited(&summary, |summary| {
            for (combination, value) in combinations_of(summary).iter_mut().zip(extremes) {
                combination["parameters"]["sideways"] = value.into();
                let solved = &mut combination["tally"]["solved"];
                solved["steps_distribution"] = json!([[u64::MAX, 9]]);
                solved["restarts_distribution"] = json!([[u64::MAX, 9]]);
                solved["evaluations"] = json!({ "count": 9, "sum": 1, "sum_of_squares": u64::MAX });
            }
        }));
        assert!(!report.page().contains("NaN"));
        assert!(report.exports().values().all(|text| !text.contains("NaN")));
    }
}
