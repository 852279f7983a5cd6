//! A command becomes an algorithm, and its trials end as the manual says.

use std::fs;
use std::time::Duration;

use nqueens_board::{Board, Problem, Size, Square};
use nqueens_programs::{Mode, Program};
use nqueens_registry::Registry;
use nqueens_search::{Budget, Run, Runner, Seed, Stop};

use crate::CHILD;

const ONE_SHOT: Mode<'_> = Mode::OneShot { input: None };

fn program(arguments: &str, mode: Mode<'_>) -> Program {
    Program::new("mine", &format!("'{CHILD}' {arguments}"), mode).unwrap()
}

fn runner(program: &Program, config: &str, problem: &Problem) -> Box<dyn Runner> {
    let registry = Registry::standard().with(program.algorithm()).unwrap();
    let solver = registry.solver(&registry.config(config).unwrap(), problem).unwrap();
    solver.prepare(problem).unwrap()
}

fn four() -> Problem {
    Problem::square(4).unwrap()
}

fn trial(runner: &mut dyn Runner, seed: u64) -> Run {
    runner.try_run(Seed::new(seed), &Budget::unlimited(), None).unwrap()
}

#[test]
fn the_board_decides_how_a_trial_ends() {
    for (arguments, stop, cost) in [
        ("print '1 3 0 2'", Stop::Solved, 0),
        ("print '2 4 1 3'", Stop::Solved, 0),
        ("flood 3 '[1, 3, 0, 2]'", Stop::Solved, 0),
        ("fail '1 3 0 2'", Stop::Solved, 0),
        ("print '1 3 0 2' '0 0 0 0' 'solved: true'", Stop::LocalMinimum, 6),
        ("fail '0 0 0 0'", Stop::LocalMinimum, 6),
        ("fail 'No solution'", Stop::Crashed, 4),
        ("abort '1 3 0 2'", Stop::Crashed, 4),
        ("print 'No solution'", Stop::LocalMinimum, 4),
        ("print 'unsolvable: true'", Stop::NoSolution, 4),
    ] {
        let run = trial(&mut *runner(&program(arguments, ONE_SHOT), "mine", &four()), 1);
        assert_eq!((run.stop, run.cost), (stop, cost), "{arguments}");
    }
}

#[test]
fn a_general_solver_is_judged_by_the_board_that_its_answer_stands_for() {
    let wide = Problem::new(Size::new(2, 4).unwrap());
    let two_queens = four().with_queens(2).unwrap().with_fixed([Square::new(3, 3)]).unwrap();
    for (arguments, problem, stop) in [
        ("assign {dimacs} 10 1 7 8 14", four(), Stop::Solved),
        ("assign {dimacs} 0 0 7", wide, Stop::Solved),
        ("assign {dimacs} 10 6 15", two_queens, Stop::Solved),
        ("assign {dimacs} 10 0 5 10 15", four(), Stop::LocalMinimum),
        ("print {dimacs} 's UNKNOWN'", four(), Stop::LocalMinimum),
        ("print {dimacs} 's UNSATISFIABLE'", four(), Stop::NoSolution),
        ("print {minizinc} =====UNSATISFIABLE=====", four(), Stop::NoSolution),
        ("print {lp} 'Status:  INTEGER EMPTY'", four(), Stop::NoSolution),
        ("fail {lp} 'cannot read the file'", four(), Stop::Crashed),
    ] {
        let mut runner = runner(&program(arguments, ONE_SHOT), "mine", &problem);
        for seed in 0..3 {
            let run = trial(&mut *runner, seed);
            assert_eq!((run.stop, run.restarts), (stop, 0), "{arguments}");
        }
    }
}

#[test]
fn a_command_takes_one_model_and_starts_afresh_for_it() {
    for (command, mode, cause) in [
        ("solver {dimacs} {lp}", ONE_SHOT, "only one model"),
        ("solver {answer}", ONE_SHOT, "also needs"),
        ("solver {dimacs}", Mode::Resident, "a model of its own"),
    ] {
        let error = Program::new("mine", command, mode).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn placeholders_are_filled_in_the_command_and_in_the_input() {
    let by_argument =
        program("print steps={seed} 'restarts: {rows}' evaluations={Top_K}", ONE_SHOT);
    let run = trial(&mut *runner(&by_argument, "mine:top-k=3n", &four()), 77);
    assert_eq!((run.steps, run.restarts, run.evaluations), (77, 4, 12));

    let by_input = program("echo", Mode::OneShot { input: Some("{{\"steps\": {n}}}\n{start}") });
    let problem = four().with_start(Board::new(vec![2, 0, 3, 1]).unwrap()).unwrap();
    let run = trial(&mut *runner(&by_input, "mine", &problem), 1);
    assert_eq!((run.stop, run.steps), (Stop::Solved, 4));
}

#[test]
fn a_solution_must_keep_to_the_problem() {
    let printing = program("print '1 3 0 2'", ONE_SHOT);
    let blocked = four().with_blocked([Square::new(1, 0)]).unwrap();
    let run = trial(&mut *runner(&printing, "mine", &blocked), 1);
    assert_eq!((run.stop, run.cost), (Stop::LocalMinimum, 1));

    let wide = Problem::new(Size::new(4, 6).unwrap());
    assert_eq!(trial(&mut *runner(&printing, "mine", &wide), 1).stop, Stop::Solved);
}

#[test]
fn an_answer_that_took_too_many_steps_is_not_accepted() {
    let mut runner = runner(&program("print '1 3 0 2' steps={seed}", ONE_SHOT), "mine", &four());
    let budget = Budget::unlimited().max_steps(5);
    assert_eq!(runner.run(Seed::new(5), &budget, None).stop, Stop::Solved);
    assert_eq!(runner.run(Seed::new(6), &budget, None).stop, Stop::Budget);
}

#[test]
fn the_first_crash_is_shown_and_a_program_that_always_crashes_is_given_up() {
    let crashing = program("fail {seed}", ONE_SHOT);
    let mut runner = runner(&crashing, "mine", &four());
    for seed in 101..110 {
        assert_eq!(trial(&mut *runner, seed).stop, Stop::Crashed);
    }
    let error = runner.try_run(Seed::new(1), &Budget::unlimited(), None).unwrap_err();
    assert!(error.to_string().contains("first 10 trials all crashed"), "{error}");
    let [note] = &crashing.finish()[..] else { panic!("expected one note") };
    for expected in ["seed 101", "index out of range", "echo 4 | ", " fail 101"] {
        assert!(note.contains(expected), "{note}");
    }
    assert!(!note.contains("{small-seed}"), "{note}");
}

#[test]
fn a_program_that_gives_up_with_a_failing_status_is_not_broken() {
    for arguments in ["give-up 'Stuck'", "fail 'No solution.'"] {
        let mut runner = runner(&program(arguments, ONE_SHOT), "mine", &four());
        for seed in 0..30 {
            assert_eq!(trial(&mut *runner, seed).stop, Stop::Crashed);
        }
    }
}

#[test]
fn a_program_whose_saved_trials_worked_is_not_broken() {
    let registry = Registry::standard().with(program("fail x", ONE_SHOT).algorithm()).unwrap();
    let solver = registry.solver(&registry.config("mine").unwrap(), &four()).unwrap();
    solver.mark_as_working();
    let mut runner = solver.prepare(&four()).unwrap();
    for seed in 0..12 {
        assert_eq!(trial(&mut *runner, seed).stop, Stop::Crashed);
    }
}

#[test]
fn an_error_after_a_board_is_shown_once() {
    let failing = program("fail '0 0 0 0'", ONE_SHOT);
    let mut runner = runner(&failing, "mine", &four());
    for seed in 5..8 {
        assert_eq!(trial(&mut *runner, seed).stop, Stop::LocalMinimum);
    }
    let [note] = &failing.finish()[..] else { panic!("expected one note") };
    for expected in ["seed 5", ": 3)", "index out of range"] {
        assert!(note.contains(expected), "{note}");
    }
}

#[test]
fn a_damaged_board_is_shown_once_even_after_a_whole_one() {
    let printing = program("print '[1, 3, {seed}, 2]'", ONE_SHOT);
    let mut runner = runner(&printing, "mine", &four());
    assert_eq!(trial(&mut *runner, 0).stop, Stop::Solved);
    assert_eq!(trial(&mut *runner, 8).stop, Stop::LocalMinimum);
    assert_eq!(trial(&mut *runner, 9).stop, Stop::LocalMinimum);
    let [note] = &printing.finish()[..] else { panic!("expected one note") };
    assert!(note.contains("could not be read") && note.contains("[1, 3, 8, 2]"), "{note}");
}

/// A resident program that prints `lines` for each trial, with its seed in place of `SEED`.
fn replying(lines: &[&str]) -> Program {
    let words = shlex::try_join(lines.iter().copied()).unwrap();
    program(&format!("reply {}", words.replace('{', "{{").replace('}', "}}")), Mode::Resident)
}

#[test]
fn a_bad_count_is_left_out_and_its_board_is_kept() {
    let resident = replying(&[r#"{"board": [1, 3, 0, 2], "steps": 2.5, "restarts": 3.0}"#]);
    let run = trial(&mut *runner(&resident, "mine", &four()), 1);
    assert_eq!((run.stop, run.restarts), (Stop::Solved, 3));
    assert!(!run.reported.unwrap().steps);
    assert!(resident.finish()[0].contains("`steps` is 2.5"));
}

#[test]
fn other_lines_never_shift_the_answers_of_a_resident() {
    let answer = r#"{"board": [1, 3, 0, 2], "steps": SEED}"#;
    let resident = replying(&["{'h': 3}", r#"{"progress": 1}"#, answer, "{done}"]);
    let mut runner = runner(&resident, "mine", &four());
    for seed in 1..5 {
        let run = trial(&mut *runner, seed);
        assert_eq!((run.stop, run.steps), (Stop::Solved, seed));
    }
}

#[test]
fn a_resident_whose_answers_are_unclear_is_refused() {
    let answer = r#"{"board": null}"#;
    for (lines, cause) in
        [(["{'board': None}", answer], "is not JSON"), ([answer, answer], "more than one answer")]
    {
        let mut runner = runner(&replying(&lines), "mine", &four());
        let error = runner.try_run(Seed::new(1), &Budget::unlimited(), None).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_combination_without_any_board_shows_the_output() {
    let talking = program("print 'I found it'", ONE_SHOT);
    trial(&mut *runner(&talking, "mine", &four()), 1);
    assert!(talking.finish()[0].contains("\n    I found it\n"));
}

#[test]
fn a_resident_starts_once_and_again_after_a_crash_or_a_timeout() {
    let resident = program("resident", Mode::Resident).with_parameter("effort", None);
    assert_eq!(trial(&mut *runner(&resident, "mine", &four()), 1).steps, 1);
    let mut runner = runner(&resident, "mine:effort=9", &Problem::square(8).unwrap());
    let run = trial(&mut *runner, 2);
    assert_eq!((run.steps, run.evaluations), (2, 9));
    assert_eq!(runner.board().squares().len(), 8);
    assert_eq!(trial(&mut *runner, 15).stop, Stop::NoSolution);

    assert_eq!(trial(&mut *runner, 13).stop, Stop::Crashed);
    assert_eq!(trial(&mut *runner, 1).steps, 1);
    let budget = Budget::unlimited().timeout(Duration::from_millis(100));
    assert_eq!(runner.run(Seed::new(14), &budget, None).stop, Stop::Timeout);
    assert_eq!(trial(&mut *runner, 1).steps, 1);
}

#[test]
fn a_bad_command_is_refused_with_its_cause() {
    for (command, mode, cause) in [
        ("", ONE_SHOT, "is empty"),
        ("run 'a", ONE_SHOT, "never closed"),
        ("run {1: 2}", ONE_SHOT, "write it twice"),
        ("run {seed}", Mode::Resident, "in each line"),
    ] {
        let error = Program::new("mine", command, mode).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let missing = Program::new("mine", "no-such-program-anywhere", ONE_SHOT).unwrap();
    let error = runner(&missing, "mine", &four()).try_run(Seed::new(1), &Budget::unlimited(), None);
    assert!(error.unwrap_err().to_string().contains("could not be started"));
}

#[test]
fn the_digest_follows_the_code_and_not_its_place_or_its_logs() {
    let version = |code: &str, log: &str, flag: &str| {
        let folder = tempfile::tempdir().unwrap();
        let script = folder.path().join("queens.py");
        fs::write(&script, code).unwrap();
        fs::write(folder.path().join("log.txt"), log).unwrap();
        let command = format!("python3 '{}' {flag} {{n}}", script.display());
        let algorithm = Program::new("mine", &command, ONE_SHOT).unwrap().algorithm();
        let registry = Registry::standard().with(algorithm).unwrap();
        registry.config("mine").unwrap().version().unwrap().to_owned()
    };
    assert_eq!(version("a", "one", "-x"), version("a", "two", "-x"));
    assert_ne!(version("a", "one", "-x"), version("b", "one", "-x"));
    assert_ne!(version("a", "one", "-x"), version("a", "one", "-y"));
}
