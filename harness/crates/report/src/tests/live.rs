//! What the lab shows of a sweep.

use serde_json::{Value, json};

use super::sweep;
use crate::live;

fn charts(flags: &str) -> Vec<Value> {
    let summary = sweep(flags);
    let charts = live::charts_of_combination(&summary, &summary.combinations[0], &[], 450);
    charts.iter().map(|chart| serde_json::to_value(chart).unwrap()).collect()
}

#[test]
fn the_bars_of_a_histogram_hold_the_solved_and_the_failed_trials() {
    let flags = "--algorithms steepest --sizes 8 --trials 100";
    let successes = sweep(flags).combinations[0].successes();
    let [steps] = &charts(flags)[..] else { panic!("there should be one chart") };
    let trials = |solved: bool| -> u64 {
        let bars = steps["bars"].as_array().unwrap().iter();
        let own =
            bars.filter(|bar| bar["bin"]["solved"] == solved && bar["bin"]["measure"] == "steps");
        own.map(|bar| bar["trials"].as_u64().unwrap()).sum()
    };
    assert_eq!([trials(true), trials(false)], [successes, 100 - successes]);
}

#[test]
fn a_caption_explains_no_marks_because_the_chart_has_no_name() {
    let charts = charts("--algorithms random-restart --sizes 8 --trials 100 --max-steps 10");
    assert_eq!(charts[1]["bars"][0]["bin"]["measure"], "restarts");
    assert!(charts.iter().all(|chart| !chart.to_string().contains("The mark")));
}

#[test]
fn the_comparison_is_by_the_chosen_measure_or_else_by_one_that_tells_the_combinations_apart() {
    let summary =
        sweep("--algorithms tabu,min-conflicts --sizes 8,16 --set noise=0,0.1 --trials 9");
    let chart = |wanted: Value| {
        let overview = live::Overview::new(&summary, &serde_json::from_value(wanted).unwrap(), 900);
        serde_json::to_value(overview).unwrap()["comparison"]["name"].clone()
    };
    assert_eq!(chart(json!({})), "evaluations-per-solution-by-n");
    assert_eq!(chart(json!({"measure": "success rate"})), "success-rate-by-n");
    assert_eq!(chart(json!({"against": "noise"})), "evaluations-per-solution-by-noise");
}
