//! `harness algorithms`, as a student reads it.

use crate::common::Lab;

fn names(lab: &Lab) -> Vec<String> {
    let entries = lab.json("algorithms");
    let entries = entries.as_array().unwrap();
    entries.iter().map(|entry| entry["name"].as_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn assert_fits_a_terminal(text: &str) {
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
}

#[test]
fn the_overview_is_short_and_has_every_algorithm() {
    let lab = Lab::new();
    let overview = lab.ok("algorithms").stdout;
    assert_fits_a_terminal(&overview);
    assert!(overview.split_whitespace().count() < 700, "{overview}");
    for name in names(&lab) {
        assert!(overview.contains(&format!("\n  {name}")), "{name}");
    }
    assert!(overview.contains("moves=swap tenure=3") && overview.contains("\n  cadical\n"));
}

#[test]
fn a_name_explains_each_parameter() {
    let lab = Lab::new();
    let tabu = lab.ok("algorithms tabu").stdout;
    assert!(tabu.contains("tenure: default 3; values 0 or more\n      For this many"), "{tabu}");
    assert_fits_a_terminal(&lab.ok(&format!("algorithms {}", names(&lab).join(" "))).stdout);
}

#[test]
fn zero_is_not_listed_for_a_parameter_that_refuses_it() {
    let lab = Lab::new();
    for (algorithm, parameter) in [
        ("annealing", "temperature"),
        ("annealing", "final-temperature"),
        ("annealing", "cooling"),
        ("stochastic-beam", "temperature"),
        ("genetic", "parents"),
        ("genetic", "split"),
        ("mimic", "keep"),
    ] {
        lab.refused(&format!("solve -n 8 --algorithm {algorithm}:{parameter}=0"), "above 0");
        let listing = lab.ok(&format!("algorithms {algorithm}")).stdout;
        let start = format!("{parameter}: default");
        let line = listing.lines().find(|line| line.trim().starts_with(&start)).unwrap();
        assert!(line.contains("values above 0"), "{line}");
    }
}

#[test]
fn only_a_fixed_order_of_csp_is_said_to_use_no_random_numbers() {
    let lab = Lab::new();
    assert!(lab.ok("algorithms csp").stdout.contains("With its defaults, it uses no random"));
    assert!(!lab.ok("algorithms csp:value=random").stdout.contains("no random"));
}
