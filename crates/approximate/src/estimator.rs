//! A problem that has been made ready for sampling.

use nqueens_board::{Problem, ProblemError, Rules};
use nqueens_search::{Cancel, Rng, Seed};

use crate::endgame::Endgame;
use crate::layout::Layout;
use crate::remainder::Remainder;
use crate::schedule::Schedule;
use crate::stage::{Arithmetic, Stage};
use crate::{Error, Estimate, Estimation, Goal, in_line};

/// The most rows, or columns, that a board can have.
pub const MAX_SIDE: u32 = 5_000;

/// The same with no three in line. The intervals have been checked against published counts up to
/// here (OEIS A365437).
pub const MAX_SIDE_WITH_NO_THREE_IN_LINE: u32 = 20;

const _: () = assert!(MAX_SIDE_WITH_NO_THREE_IN_LINE <= in_line::MOST_SIDE);
const _: () = assert!(5 * MAX_SIDE <= u16::MAX as u32, "each line needs a number");

/// The steps of iterative scaling that fit the weights to the empty board.
const FIRST_CORRECTIONS: usize = 40;

/// Estimates the number of solutions of one problem.
///
/// ```
/// use nqueens_approximate::{Estimator, Goal};
///
/// let estimate = Estimator::new(20)?.estimate(Goal::Precision(0.05), 1.into());
/// let interval = estimate.interval.expect("an open board is easy to sample");
/// assert!(interval.contains(&39_029_188_884_f64.log10()));
/// # Ok::<(), nqueens_approximate::Error>(())
/// ```
#[derive(Debug)]
pub struct Estimator {
    pub(crate) problem: Problem,
    pub(crate) layout: Layout,
    /// The board before any queen is drawn, with fitted weights.
    pub(crate) root: Remainder,
    pub(crate) schedule: Schedule,
    pub(crate) arithmetic: Arithmetic,
    /// The number of solutions, if finding it needs no samples.
    pub(crate) exact: Option<u32>,
}

impl Estimator {
    /// Fits the weights to a [`Problem`], or to a plain `n`.
    pub fn new<P>(problem: P) -> Result<Self, Error>
    where
        P: TryInto<Problem, Error: Into<ProblemError>>,
    {
        let problem = problem.try_into().map_err(Into::into)?;
        Self::accept(&problem)?;
        let (layout, mut root) = Layout::of(&problem);
        let mut has_no_solution = false;
        if problem.rules().forbids_three_in_line() {
            in_line::close_squares(&layout, &mut root, 0);
            has_no_solution = in_line::has_three_in_line(problem.fixed());
        }
        has_no_solution = has_no_solution || !drop_closed_lines(&mut root);
        let schedule = Schedule::of(&root, problem.rules());
        let exact = if has_no_solution {
            Some(0)
        } else if schedule.may_count(root.rows()) {
            Endgame::new().count(&root)
        } else {
            None
        };
        if exact.is_none() {
            fit_weights(&mut root);
        }
        Ok(Self { problem, layout, root, schedule, arithmetic: Arithmetic::default(), exact })
    }

    /// Refuses a problem that [`new`](Self::new) would refuse, without any work.
    pub fn accept(problem: &Problem) -> Result<(), Error> {
        match reason_to_refuse(problem) {
            Some(reason) => Err(Error::cannot_estimate(problem, &reason)),
            None => Ok(()),
        }
    }

    /// Chooses other arithmetic, as a check on the default.
    #[must_use]
    pub fn with_arithmetic(self, arithmetic: Arithmetic) -> Self {
        Self { arithmetic, ..self }
    }

    /// Samples on the current rayon pool until the `goal` is met. The result depends on the `seed`,
    /// and not on the threads or the processor.
    pub fn estimate(&self, goal: Goal, seed: Seed) -> Estimate {
        let mut estimation = self.start(goal, seed);
        while !estimation.is_finished() {
            estimation.advance(&Cancel::new());
        }
        estimation.estimate()
    }

    /// The same work as [`estimate`](Self::estimate), in steps that can be watched and stopped.
    pub fn start(&self, goal: Goal, seed: Seed) -> Estimation<'_> {
        Estimation::new(self, goal, seed)
    }
}

/// Why the method cannot take `problem`, if it cannot.
pub(crate) fn reason_to_refuse(problem: &Problem) -> Option<String> {
    let most = match problem.rules() {
        Rules::Classic => MAX_SIDE,
        Rules::NoThreeInLine => MAX_SIDE_WITH_NO_THREE_IN_LINE,
        _ => return Some("the method does not know these rules".to_owned()),
    };
    let shorter_side = problem.size().shorter_side();
    if problem.size().longer_side() > most {
        Some(format!("the limit is {most}x{most}. Use a smaller board"))
    } else if problem.queens() < shorter_side {
        Some(format!(
            "the method needs {shorter_side} queens, one for each line of the board's shorter side"
        ))
    } else if problem.start().is_some() {
        Some("the method takes no start. Give the queens that must stay as fixed queens".to_owned())
    } else {
        None
    }
}

/// Drops the lines that have no open square. Returns false if that shows that there is no solution.
fn drop_closed_lines(root: &mut Remainder) -> bool {
    if root.is_dead_end() {
        return false;
    }
    let mut stage = Stage::new(Arithmetic::default());
    stage.run(root, 0, &mut Rng::new(Seed::default()));
    if stage.forecasts[0].is_zero() {
        return false;
    }
    let with_closed_lines = std::mem::take(root);
    stage.extract(&with_closed_lines, 0, root);
    !root.is_dead_end()
}

fn fit_weights(root: &mut Remainder) {
    let mut stage = Stage::new(Arithmetic::default());
    for _ in 0..FIRST_CORRECTIONS {
        // A stage that fills no row draws no random number.
        stage.run(root, 0, &mut Rng::new(Seed::default()));
        stage.copy_weights(0, &mut root.weights);
    }
}
