//! The commands, called as a front end calls them.

use nqueens_board::{BoardView, Problem};
use nqueens_commands::Context;
use nqueens_commands::count::list;
use nqueens_commands::solve::{SolveRequest, solve};
use nqueens_commands::sweep::{Experiment, plan};
use nqueens_plan::Ceiling;
use nqueens_plan::experiment::read_experiment_file;
use nqueens_registry::{Algorithm, Registry};
use nqueens_search::{Budget, Cancel, Observer, Run, Runner, Seed, Solver, SolverError};
use nqueens_text::fields::Fields;
use nqueens_text::{Error, Result};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn request<T: DeserializeOwned>(fields: Value) -> T {
    Fields::of("field", &fields).unwrap().read().unwrap()
}

fn with_context<T>(registry: &Registry, command: impl FnOnce(Context<'_>) -> T) -> T {
    command(Context { registry, cancel: &Cancel::new(), ceiling: Ceiling::NONE, listener: &|_| {} })
}

fn solved(registry: &Registry, fields: Value) -> Result<Value> {
    let request: SolveRequest = request(fields);
    with_context(registry, |context| Ok(json!(solve(&request, context)?)))
}

#[test]
fn squares_that_need_no_reading_leave_the_base_of_a_text_alone() {
    let registry = Registry::standard();
    let fields =
        json!({"start": "2 4 1 3", "blocked": {"squares": [[0, 0]]}, "algorithm": "steepest"});
    let result = solved(&registry, fields).unwrap();
    assert_eq!((&result["board"], &result["steps"]), (&json!([1, 3, 0, 2]), &json!(0)));
}

#[test]
fn a_saved_experiment_plans_the_same_combinations() {
    let experiment: Experiment = request(json!({
        "algorithms": ["steepest"],
        "start": {"boards": [{"size": [5, 4], "squares": [[1, 0], [3, 1], [0, 2], [4, 3]]}]},
        "blocked": {"squares": [[0, 0]]},
        "from": "grid",
    }));
    let file = read_experiment_file("saved.toml", &experiment.to_toml()).unwrap();
    let saved = Experiment::from_fields(Fields::new("field"), Some(file)).unwrap();
    let [first, again] = [experiment, saved].map(|request| {
        with_context(&Registry::standard(), |context| plan(&request, context)).unwrap()
    });
    assert_eq!(first.plan, again.plan);
}

#[test]
fn an_error_says_which_field_is_at_fault() {
    for (fields, field) in [
        (json!({"size": 8, "max_evaluations": 0}), "max-evaluations"),
        (json!({"size": 8, "fixed": "z9"}), "fixed"),
        (json!({"size": 8, "algorithm": "stepest"}), "algorithm"),
    ] {
        let Err(Error::Input(refusal)) = solved(&Registry::standard(), fields) else {
            panic!("{field}")
        };
        assert_eq!(refusal.field.as_deref(), Some(field));
    }
}

#[test]
fn a_list_has_its_totals_after_its_boards() {
    let request = request(json!({"size": 4, "limit": 1}));
    let listed =
        with_context(&Registry::standard(), |context| json!(list(&request, context).unwrap()));
    assert_eq!(listed["boards"], json!([[1, 3, 0, 2]]));
    assert_eq!((&listed["solutions"], &listed["partial"]), (&json!(1), &json!(true)));
}

struct Panics;

impl Solver for Panics {
    fn prepare(&self, _: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        Ok(Box::new(Self))
    }
}

impl Runner for Panics {
    fn run(&mut self, _: Seed, _: &Budget, _: Option<&mut dyn Observer>) -> Run {
        panic!("out of ideas")
    }

    fn board(&self) -> BoardView<'_> {
        unreachable!("no trial ends")
    }
}

#[test]
fn a_solvers_panic_is_an_error_with_the_seed() {
    let algorithm = Algorithm::new("panics", "", |_, _| Ok(Box::new(Panics)));
    let registry = Registry::standard().with(algorithm).unwrap();
    for trace in [None, Some("full")] {
        let fields = json!({"size": 8, "algorithm": "panics", "seed": 7, "trace": trace});
        let error = solved(&registry, fields).unwrap_err();
        assert!(matches!(error, Error::Solver { seed, .. } if seed == Seed::new(7)), "{error}");
        assert!(error.to_string().contains("out of ideas"), "{error}");
    }
}
