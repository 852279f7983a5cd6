//! What the audit says of trials that it can read.

use nqueens_audit::{Audit, Printed, PrintedNumber};
use nqueens_board::{BoardView, Problem, Size};
use nqueens_hill_climbing::{HillClimb, Moves, RandomNeighbour};
use nqueens_registry::{Algorithm, Registry};
use nqueens_search::{Budget, Cancel, Observer, Restarts, Run, Runner, Seed, Solver, SolverError};
use nqueens_text::Error;
use nqueens_text::value::FromValue;
use serde_json::json;

use super::{Counts, POOL, audit, csv, only_trials, trials_of, verdict};

#[test]
fn a_function_that_raises_has_crashed() {
    let verdict = nqueens_audit::Verdict::crashed("KeyError('row')", None);
    let json = serde_json::to_value(&verdict).unwrap();
    assert!(json["verdict"] == "crashes" && json["crashes"] == 1 && !verdict.is_consistent());
    assert!(verdict.to_string().starts_with("Your function ended with KeyError('row')"));
}

#[test]
fn the_counting_convention_is_named() {
    let last_scan = "a failed attempt counts its last look for a move as a step";
    let start = "the start of an attempt counts as a step";
    let audit = audit(6).like("steepest");
    for (on_success, on_failure, answer) in [
        (0, 0, "takes the first of the best moves. 2,000 trials".to_owned()),
        (0, 1, format!("This assumes that {last_scan}, which")),
        (1, 1, format!("This assumes that {start}, which")),
        (1, 2, format!("This assumes that {start} and {last_scan}, which")),
        (1, 0, "It does not fit steepest".to_owned()),
    ] {
        let recount = |(solved, steps, _): Counts| {
            (solved, steps + if solved { on_success } else { on_failure }, 0)
        };
        let trials = trials_of(HillClimb::steepest(), 6).take(2000).map(recount);
        let (text, json) = verdict(&audit, &csv(trials));
        assert!(text.contains(&answer), "{text}");
        assert_eq!(json["candidates"][0]["exact"], json["consistent"]);
    }
}

#[test]
fn restarts_are_found_and_may_be_counted_as_attempts() {
    let audit = audit(6).sideways(0);
    for (restarts, config) in [
        (Restarts::AtMost(4), "stochastic:restarts=4"),
        (Restarts::Unlimited, "stochastic:restarts=unlimited"),
    ] {
        let trials = trials_of(HillClimb::stochastic().restarts(restarts), 6).take(1000);
        let recount = |(solved, steps, restarts): Counts| {
            (solved, steps + restarts + u64::from(!solved), restarts + 1)
        };
        let (text, json) = verdict(&audit, &csv(trials.map(recount)));
        assert!(json["fits"].as_array().unwrap().contains(&config.into()), "{text}");
        assert!(text.contains("as a step and the first attempt counts as a restart"), "{text}");
    }
}

#[test]
fn the_advised_number_of_trials_tells_two_climbers_apart() {
    let audit = audit(9).like("random-best").sideways(0);
    let stochastic_after = |trials| {
        let (text, json) =
            verdict(&audit, &csv(trials_of(HillClimb::random_best(), 9).take(trials)));
        let mut candidates = json["candidates"].as_array().unwrap().iter();
        (text, candidates.find(|candidate| candidate["config"] == "stochastic").unwrap().clone())
    };
    let (text, stochastic) = stochastic_after(4);
    assert!(
        text.contains("the audit can miss a mistake") && !text.contains("stochastic"),
        "{text}"
    );
    let advised = stochastic["runs_to_tell"].as_u64().unwrap();
    let (_, stochastic) = stochastic_after(advised as usize);
    assert!(advised < 500 && stochastic["fits"] == false, "{advised}");
}

#[test]
fn a_misfit_gets_its_reason_and_what_fits_instead() {
    let seldom = format!("solved\nyes\n{}", "no\n".repeat(999));
    let (text, json) = verdict(&audit(7), &seldom);
    assert!(text.contains("Your program solves 0.1% of its trials."), "{text}");
    assert_eq!((&json["fits"], &json["consistent"]), (&json!([]), &json!(false)));

    let file = csv(trials_of(HillClimb::random_best().sideways(100), 7).take(500));
    let (text, json) = verdict(&audit(7).like("random-best"), &file);
    assert!(text.contains("It does not fit random-best, which"), "{text}");
    assert!(text.contains("Instead it fits random-best:sideways=100,"), "{text}");
    assert_eq!(json["consistent"], false);
    assert!(!text.contains("until it succeeds"), "{text}");
    assert_eq!(verdict(&audit(7).like("random-best"), &file), (text, json));

    let always = format!("solved\n{}", "yes\n".repeat(100));
    let (text, _) = verdict(&audit(7).like("random-best"), &always);
    assert!(text.contains("If your program restarts until it succeeds"), "{text}");
}

#[test]
fn swaps_and_random_neighbours_are_held_against_their_own_theory() {
    let swaps = csv(trials_of(HillClimb::random_best().moves(Moves::Swap), 6).take(4000));
    let neighbours = csv(trials_of(RandomNeighbour::new(), 6).take(4000));
    for (like, file, rate) in [
        ("random-best:moves=swap", &swaps, "0.17904174"),
        ("random-neighbour", &neighbours, "0.01495248"),
    ] {
        let (text, json) = verdict(&audit(6).like(like), file);
        let named = &json["candidates"][0];
        assert_eq!([&named["fits"], &named["exact"]], [true; 2], "{text}");
        assert_eq!(format!("{:.8}", named["expected"]["success_rate"].as_f64().unwrap()), rate);
    }
    let (text, json) = verdict(&audit(6).like("first-choice:moves=swap"), &swaps);
    assert_eq!(json["consistent"], false);
    assert!(json["fits"].as_array().unwrap().contains(&json!("random-best:moves=swap")), "{text}");
}

#[test]
fn another_search_is_never_said_not_to_fit() {
    let rows: String =
        (0..200).map(|trial| format!("{},{}\n", trial % 9 > 0, 300 + 7 * trial)).collect();
    let file = format!("solved,steps\n{rows}");
    let named = format!(
        "method,solved,steps\n{}",
        rows.lines().map(|row| format!("SA,{row}\n")).collect::<String>()
    );
    for (audit, file) in
        [(audit(6), &file), (audit(6), &named), (audit(6).like("annealing"), &file)]
    {
        let (text, json) = verdict(&audit, file);
        assert_eq!(
            (&json["verdict"], &json["solved"]),
            (&json!("not-compared"), &json!(177)),
            "{text}"
        );
    }
    assert_eq!(verdict(&audit(6).like("random-best"), &named).1["consistent"], false);
}

#[test]
fn evaluations_are_turned_into_steps() {
    let trials = trials_of(HillClimb::random_best(), 6).take(1000);
    let evaluated = |(solved, steps, _): Counts| (solved, 1 + 30 * (steps + u64::from(!solved)), 0);
    let (text, json) = verdict(&audit(6).like("random-best"), &csv(trials.map(evaluated)));
    assert!(
        json["consistent"] == true && text.contains("Your steps are really evaluations"),
        "{text}"
    );
}

#[test]
fn a_printed_result_is_tested_within_its_rounding() {
    let audit = audit(8).like("random-best").sideways(0);
    let number = |text: &str| PrintedNumber::from_value(text.into()).unwrap();
    for (rate, trials, steps, fits) in [
        ("14.8%", 500, None, true),
        ("0.148", 500, Some(["4.1", "3.1"]), true),
        ("14%", 50_000, Some(["4", "3"]), true),
        ("14.8%", 500, Some(["5.05", "4.07"]), true),
        ("14.8%", 50_000, None, false),
        ("25%", 500, None, false),
        ("14.8%", 500, Some(["4.1", "6.5"]), false),
    ] {
        let [steps_solved, steps_failed] =
            [0, 1].map(|index| steps.map(|steps: [&str; 2]| number(steps[index])));
        let trials = Printed { rate: number(rate), trials, steps_solved, steps_failed }
            .trials_on(audit.size)
            .unwrap();
        let verdict = audit.audit.run(&trials).unwrap();
        assert_eq!(verdict.is_consistent(), fits, "{rate} {steps:?}\n{verdict}");
    }
}

#[test]
fn a_cancelled_audit_gives_no_verdict() {
    let trials = only_trials("solved\nno", audit(8).size);
    let cancel = Cancel::new();
    cancel.cancel();
    let ended = audit(8).audit.cancelled_by(&cancel).run(&trials);
    assert!(matches!(ended, Err(Error::Interrupted)), "{ended:?}");
}

/// A solver with a fault that makes every trial panic.
struct Broken;

impl Solver for Broken {
    fn prepare(&self, _: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        Ok(Box::new(Self))
    }
}

impl Runner for Broken {
    fn run(&mut self, _: Seed, _: &Budget, _: Option<&mut dyn Observer>) -> Run {
        panic!("a queen fell off")
    }

    fn board(&self) -> BoardView<'_> {
        unreachable!("no trial ends")
    }
}

#[test]
fn a_solvers_panic_is_its_error() {
    let broken = Algorithm::new("broken", "panics", |_, _| Ok(Box::new(Broken)));
    let registry = Registry::standard().with(broken).unwrap();
    let audit = Audit::new(&registry, &POOL).like("broken");
    let error = audit.run(&only_trials("solved\nno", Size::square(4).unwrap())).unwrap_err();
    assert!(matches!(error, Error::Solver { .. }), "{error:?}");
    assert!(error.to_string().ends_with("a queen fell off"), "{error}");
}
