//! Restarts, budgets and cancellation, on a search whose attempts are scripted.

use std::cell::Cell;
use std::time::Duration;

use nqueens_board::{BoardView, Problem, Rules, Size};
use nqueens_search::{
    Attempt, Budget, Cancel, Change, Clocks, Cutoff, Detail, Event, LocalSearch, Observer,
    Restarting, Restarts, Run, RunError, Runner, Seed, Stop, Trial, Unobserved,
};

/// Each attempt takes two steps of ten evaluations, and ends on the next board of the script.
struct Scripted {
    boards: &'static [&'static [u32]],
    current: &'static [u32],
}

impl LocalSearch for Scripted {
    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        self.current = self.boards[trial.restarts() as usize % self.boards.len()];
        let cost = self.best().cost(Rules::Classic);
        trial.report_start(self.best(), cost);
        let end = if cost == 0 { Stop::Solved } else { Stop::LocalMinimum };
        Attempt::new(trial.step(10).and_then(|()| trial.step(10)).err().unwrap_or(end), cost)
    }

    fn best(&self) -> BoardView<'_> {
        BoardView::by_column(Size::square(self.current.len() as u32).unwrap(), self.current)
    }
}

const FAILURES: &[&[u32]] = &[&[0, 0, 0, 0], &[3, 1, 0, 2], &[0, 1, 2, 3]];

fn runner(boards: &'static [&'static [u32]], restarts: Restarts) -> impl Runner {
    let problem = Problem::square(boards[0].len() as u32).unwrap();
    Restarting::new(Scripted { boards, current: boards[0] }, &problem, restarts).unwrap()
}

fn endless(budget: &Budget) -> Run {
    runner(FAILURES, Restarts::Unlimited).run(Seed::new(1), budget, None)
}

#[test]
fn attempts_add_up_and_the_best_board_is_kept() {
    let mut runner = runner(FAILURES, Restarts::AtMost(2));
    let mut changes = Vec::new();
    let mut observer = |event: &Event<'_>| changes.push(event.change);
    let run = runner.run(Seed::new(1), &Budget::unlimited(), Some(&mut observer));
    assert_eq!(
        (run.stop, run.steps, run.restarts, run.evaluations),
        (Stop::LocalMinimum, 6, 2, 63)
    );
    assert_eq!((run.cost, runner.board().cost(Rules::Classic)), (1, 1));
    assert_eq!(changes, [Change::Start, Change::Restart, Change::Restart]);
}

#[test]
fn a_cutoff_ends_each_attempt_by_its_schedule() {
    let mut runner = runner(FAILURES, Restarts::AtMost(4));
    runner.set_cutoff(Cutoff::Luby(1)).unwrap();
    let mut restarts = Vec::new();
    let mut observer = |event: &Event<'_>| {
        if let Some(Detail::After(stop)) = event.detail {
            restarts.push((event.steps, stop));
        }
    };
    let run = runner.run(Seed::new(1), &Budget::unlimited(), Some(&mut observer));
    let expected =
        [(1, Stop::Cutoff), (2, Stop::Cutoff), (4, Stop::LocalMinimum), (5, Stop::Cutoff)];
    assert_eq!(restarts, expected);
    assert_eq!((run.stop, run.steps, run.evaluations), (Stop::Cutoff, 6, 65));
    let run = runner.run(Seed::new(1), &Budget::unlimited().max_steps(3), None);
    assert_eq!((run.stop, run.steps), (Stop::Budget, 3));
}

#[test]
fn a_solution_ends_the_trial() {
    let mut runner = runner(&[&[0, 0, 0, 0], &[1, 3, 0, 2]], Restarts::Unlimited);
    let run = runner.run(Seed::new(1), &Budget::unlimited(), None);
    assert_eq!((run.stop, run.restarts, run.cost, run.solutions), (Stop::Solved, 1, 0, 1));
}

#[test]
fn a_step_that_would_exceed_the_budget_is_not_started() {
    let run = endless(&Budget::unlimited().max_evaluations(41));
    assert_eq!((run.stop, run.steps, run.evaluations), (Stop::Budget, 3, 32));
    let run = endless(&Budget::unlimited().max_steps(4));
    assert_eq!((run.stop, run.steps, run.restarts), (Stop::Budget, 4, 1));
}

#[test]
fn the_clock_and_the_cancel_flag_end_an_endless_search() {
    assert_eq!(endless(&Budget::unlimited().timeout(Duration::ZERO)).stop, Stop::Timeout);
    let cancel = Cancel::new();
    let mut observer = |event: &Event<'_>| {
        if event.steps > 100 {
            cancel.cancel();
        }
    };
    let budget = Budget::unlimited().cancelled_by(&cancel);
    let run = runner(FAILURES, Restarts::Unlimited).run(Seed::new(1), &budget, Some(&mut observer));
    assert_eq!(run.stop, Stop::Cancelled);
}

#[test]
fn whatever_is_concluded_after_the_limit_is_a_timeout() {
    let problem = Problem::square(4).unwrap();
    let solution = problem.strip().view(&[1, 3, 0, 2]);
    let ending = |limit, stop| {
        let budget = Budget::unlimited().timeout(limit);
        let run = Trial::new(&problem, Seed::new(1), &budget, Unobserved).finish(stop, solution, 0);
        (run.stop, run.solutions)
    };
    assert_eq!(ending(Duration::from_secs(3600), Stop::Solved), (Stop::Solved, 1));
    for stop in [Stop::Solved, Stop::NoSolution, Stop::LocalMinimum] {
        assert_eq!(ending(Duration::ZERO, stop), (Stop::Timeout, 0));
    }
    assert_eq!(ending(Duration::ZERO, Stop::Cancelled), (Stop::Cancelled, 0));
}

thread_local! {
    static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Clocks that move only when a test moves them.
const CLOCKS: Clocks = Clocks { thread: || NOW.get(), process: || NOW.get(), wall: || NOW.get() };

#[test]
fn slow_work_of_any_kind_stops_at_the_limit() {
    type Spend = fn(&mut Trial<'_, Unobserved>) -> Result<(), Stop>;
    let kinds: [Spend; 3] =
        [|trial| trial.evaluate(1), |trial| trial.step(0), |trial| trial.chore(1)];
    let problem = Problem::square(4).unwrap();
    let limit = Duration::from_millis(5);
    let budget = Budget::unlimited().timeout(limit).timed_by(CLOCKS);
    for spend in kinds {
        let mut trial = Trial::new(&problem, Seed::new(1), &budget, Unobserved);
        let stop = (0..6).find_map(|_| {
            NOW.set(NOW.get() + limit / 5);
            spend(&mut trial).err()
        });
        assert_eq!(stop, Some(Stop::Timeout));
    }
}

#[test]
fn an_endless_search_of_a_hopeless_size_ends_at_once() {
    let run =
        |restarts| runner(&[&[0, 2, 1]], restarts).run(Seed::new(1), &Budget::unlimited(), None);
    assert_eq!(
        (run(Restarts::Unlimited).stop, run(Restarts::Unlimited).steps),
        (Stop::NoSolution, 0)
    );
    assert_eq!(run(Restarts::AtMost(3)).stop, Stop::LocalMinimum);
}

#[test]
#[should_panic(expected = "false solution")]
fn a_false_claim_never_passes() {
    let problem = Problem::square(4).unwrap();
    let budget = Budget::unlimited();
    let trial = Trial::new(&problem, Seed::new(1), &budget, Unobserved);
    trial.finish(Stop::Solved, problem.strip().view(&[3, 1, 0, 2]), 0);
}

/// Claims a solution, whatever its board.
struct FalseClaim(Scripted);

impl LocalSearch for FalseClaim {
    fn attempt(&mut self, _: &mut Trial<'_, impl Observer>) -> Attempt {
        Attempt::new(Stop::Solved, 0)
    }

    fn best(&self) -> BoardView<'_> {
        self.0.best()
    }
}

#[test]
fn a_false_claim_is_an_error_for_a_caller_who_asks() {
    let search = FalseClaim(Scripted { boards: FAILURES, current: FAILURES[0] });
    let problem = Problem::square(4).unwrap();
    let mut runner = Restarting::new(search, &problem, Restarts::Unlimited).unwrap();
    let result = runner.try_run(Seed::new(1), &Budget::unlimited(), None);
    assert!(matches!(result, Err(RunError::FalseSolution)), "{result:?}");
}

#[test]
fn a_failure_reads_as_its_cause() {
    assert_eq!(RunError::Failed("the licence expired".into()).to_string(), "the licence expired");
}

/// Gives up each attempt after a thousand evaluations, without a step.
struct Idle;

impl LocalSearch for Idle {
    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        Attempt::new(trial.evaluate(999).err().unwrap_or(Stop::LocalMinimum), 45)
    }

    fn best(&self) -> BoardView<'_> {
        BoardView::by_column(Size::square(10).unwrap(), &[0; 10])
    }
}

#[test]
fn a_limit_on_steps_ends_attempts_that_take_none() {
    let problem = Problem::square(10).unwrap();
    let budget = Budget::unlimited().max_steps(10);
    for restarts in [Restarts::Unlimited, Restarts::AtMost(u64::MAX)] {
        let mut runner = Restarting::new(Idle, &problem, restarts).unwrap();
        let run = runner.run(Seed::new(1), &budget, None);
        assert_eq!((run.stop, run.steps, run.restarts), (Stop::Budget, 0, 10_001));
        // Any other limit does bound them, and is spent in full.
        let run = runner.run(Seed::new(1), &budget.clone().max_evaluations(20_000_000), None);
        assert_eq!((run.stop, run.evaluations), (Stop::Budget, 20_000_000));
    }
}

#[test]
fn a_sole_limit_ends_a_loop_that_never_comes_nearer_to_it() {
    let problem = Problem::square(1).unwrap();
    let budget = Budget::unlimited().max_steps(10);
    let mut trial = Trial::new(&problem, Seed::new(1), &budget, Unobserved);
    assert_eq!((0..11_000).find_map(|_| trial.evaluate(1000).err()), Some(Stop::Budget));

    let budget = Budget::unlimited().max_evaluations(10);
    let mut trial = Trial::new(&problem, Seed::new(1), &budget, Unobserved);
    assert_eq!((0..11_000_000).find_map(|_| trial.step(0).err()), Some(Stop::Budget));
}
