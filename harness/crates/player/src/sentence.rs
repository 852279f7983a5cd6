//! Each step of a search in words.
//!
//! The words begin with a short heading and a colon. The page prints that heading in bold.
//!
//! They never say "uphill" or "downhill", because uphill means better in some courses and worse in
//! others. They say whether the cost goes up or down. Only the `kind` of a step, which is for
//! programs, has those words. There `downhill` means that the cost goes down.

use std::cmp::Ordering;

use nqueens_board::Problem;
use nqueens_search::{Change, Detail, Run, Stop};
use nqueens_text::show::{Unit, counted, grouped};

use crate::moves::{Moves, move_in_words};
use crate::neighbours::Neighbours;
use crate::state::{Next, State};
use crate::terrain::Terrain;

/// The significant digits of a chance or a temperature.
const DIGITS: usize = 3;

/// Says what follows each state of one trial. A solver may report no reasons for its steps. The
/// sentences then come from its boards and costs alone.
#[derive(Debug)]
pub struct Narrator<'a> {
    /// What the trial solves.
    pub problem: &'a Problem,
    /// How the search moves its queens.
    pub moves: Moves,
    /// Whether the search is a hill climber.
    pub is_hill_climber: bool,
    /// The result of the trial, once it has ended.
    pub run: Option<Run>,
}

/// What followed one state.
pub(crate) struct Narration {
    /// One word for it. The page chooses the colour of the sentence by this word.
    pub(crate) kind: &'static str,
    pub(crate) sentence: String,
    /// What kind of board it is, if an attempt is stuck there.
    pub(crate) terrain: Option<Terrain>,
}

impl Narration {
    fn new(kind: &'static str, sentence: impl Into<String>) -> Self {
        Self { kind, sentence: sentence.into(), terrain: None }
    }
}

impl Narrator<'_> {
    /// Why the trial ended. A trial that failed counts as interrupted.
    pub fn stop(&self) -> Stop {
        self.run.map_or(Stop::Cancelled, |trial| trial.stop)
    }

    /// How many queens are still to be placed, if any are.
    pub(crate) fn missing(&self, state: &State) -> Option<usize> {
        let needed = self.problem.queens() as usize;
        (state.queens < needed).then(|| needed - state.queens)
    }

    /// How many moves would lower the cost. It is known only for a hill climber, and only if the
    /// trace keeps the board.
    pub(crate) fn better_neighbours(&self, state: &State) -> Option<u64> {
        if !self.is_hill_climber {
            return None;
        }
        let neighbours = Neighbours::of(state.board.as_ref()?, self.problem, self.moves)?;
        Some(neighbours.better)
    }

    pub(crate) fn narrate(&self, state: &State) -> Narration {
        let Some(next) = &state.next else { return self.ending(state, self.stop()) };
        match (next.change, next.detail) {
            (Change::Start | Change::Restart, _) => self.restarting(state, next),
            (Change::Place(_), _) => self.placing(state, next),
            (_, Some(Detail::TakenBack(queens))) => self.backtracking(state, next, queens),
            (Change::Stay, Some(Detail::Proposal { proposed, rise, .. })) => {
                self.refusing(state, next, proposed, rise)
            }
            (Change::Stay, _) => {
                Narration::new("stay", "No change: this step leaves the board as it is.")
            }
            _ => match next.mean_cost {
                Some(mean_cost) => next_generation(state, next, mean_cost),
                None => self.moving(state, next),
            },
        }
    }

    fn restarting(&self, state: &State, next: &Next) -> Narration {
        let restart = if next.queens < self.problem.queens() as usize {
            "Restart: the search begins again, with new random choices.".to_owned()
        } else {
            format!("Restart: the next attempt begins at cost {}.", grouped(next.cost))
        };
        let Some(Detail::After(stop)) = next.detail else {
            return Narration::new("restart", restart);
        };
        let Narration { sentence, terrain, .. } = self.ending(state, stop);
        Narration { kind: "restart", sentence: format!("{sentence} {restart}"), terrain }
    }

    /// The search looked at the `proposed` move, and did not make it. `rise` is in the search's own
    /// measure of a board, which is not always the cost.
    fn refusing(&self, state: &State, next: &Next, proposed: Change, rise: i64) -> Narration {
        let action = self.action(proposed);
        let effect = if rise > 0 { format!("worse by {rise}") } else { "no better".to_owned() };
        let chance = chance_of_move(next);
        let cost = change_of_cost(state.cost, next.cost);
        let sentence = format!(
            "Refused: the search does not {action}. That would be {effect}.{chance} The cost {cost}."
        );
        Narration::new("refused", sentence)
    }

    fn moving(&self, state: &State, next: &Next) -> Narration {
        let (kind, heading) = match next.cost.cmp(&state.cost) {
            Ordering::Less => ("downhill", "Better"),
            Ordering::Equal => ("sideways", "Sideways move"),
            Ordering::Greater => ("uphill", "Worse"),
        };
        let mut sentence = heading.to_owned();
        if let Some(Detail::Sideways { count, limit }) = next.detail {
            sentence += &format!(" {} of {}", grouped(count), grouped(limit));
        }
        let action = self.action(next.change);
        let cost = change_of_cost(state.cost, next.cost);
        sentence += &format!(": {action}. The cost {cost}.{}", chance_of_move(next));

        let tabu_squares = state.tabu.as_ref().map_or(0, Vec::len) as u64;
        let keeps_energy = matches!(next.detail, Some(Detail::Proposal { rise: ..=0, .. }));
        if tabu_squares > 0 {
            sentence += &format!(" The search avoids {}.", counted(tabu_squares, "tabu square"));
        } else if keeps_energy && next.cost > state.cost {
            sentence += " This search measures a board by its energy, and that does not go up.";
        }
        Narration::new(kind, sentence)
    }

    /// A step of a search that adds one queen at a time.
    fn placing(&self, state: &State, next: &Next) -> Narration {
        let action = self.action(next.change);
        let open = match state.open.as_deref() {
            None => String::new(),
            Some([]) => " No square is open.".to_owned(),
            Some(open) => format!(" The board has {}.", counted(open.len() as u64, "open square")),
        };
        if state.taken_back() == 0 {
            return Narration::new("place", format!("Next queen: {action}.{open}"));
        }
        let queens = counted(state.taken_back(), "queen");
        Narration::new("backtrack", format!("Dead end: take back {queens}, and {action}.{open}"))
    }

    /// A step of a search that backtracks while all its queens stay on the board.
    fn backtracking(&self, state: &State, next: &Next, taken_back: u64) -> Narration {
        let queens = counted(taken_back, "queen");
        let action = match next.change {
            Change::Stay => "keep the next one on its first square".to_owned(),
            change => self.action(change),
        };
        let cost = change_of_cost(state.cost, next.cost);
        let sentence = format!("Dead end: take back {queens}, and {action}. The cost {cost}.");
        Narration::new("backtrack", sentence)
    }

    /// The end of the trial, or of one attempt.
    fn ending(&self, state: &State, stop: Stop) -> Narration {
        let is_users_program = self.run.is_some_and(|trial| trial.reported.is_some());
        let (kind, sentence) = match stop {
            Stop::Solved => return Narration::new("solved", self.success(state)),
            Stop::LocalMinimum if is_users_program => {
                ("stopped", "Stopped: the program ended without a solution.")
            }
            Stop::LocalMinimum => return self.stuck(state),
            Stop::SidewaysLimit => {
                ("stuck", "Stuck: no move lowers the cost, and the sideways moves are used up.")
            }
            Stop::ScheduleEnded => ("stopped", "Stopped: the schedule has come to its end."),
            Stop::Cutoff => ("stopped", "Cut off: this attempt has reached its limit of steps."),
            Stop::Crashed => ("stopped", "Stopped: the program crashed."),
            Stop::Budget => ("stopped", "Stopped: the trial has reached its limit of work."),
            Stop::Timeout => ("stopped", "Stopped: the trial has reached its time limit."),
            Stop::NoSolution => ("stopped", "No solution: this problem has none."),
            _ => ("stopped", "Stopped: the search was interrupted."),
        };
        Narration::new(kind, sentence)
    }

    fn success(&self, state: &State) -> String {
        let solutions = self.run.map_or(1, |trial| trial.solutions);
        if solutions > 1 {
            return format!("Solved: all {} have been found.", counted(solutions, "solution"));
        }
        let sentence = if state.cost > 0 || self.missing(state).is_some() {
            "Solved: the search returned a solution, but did not report the steps that led to it."
        } else if self.problem.rules().forbids_three_in_line() {
            "Solved: no two queens attack each other, and no three are in line."
        } else {
            "Solved: no two queens attack each other."
        };
        sentence.to_owned()
    }

    fn stuck(&self, state: &State) -> Narration {
        let terrain = match &state.board {
            // The moves of its best board do not explain why a population is stuck.
            Some(board) if state.mean_cost.is_none() => {
                Terrain::of(board, self.problem, self.moves)
            }
            _ => None,
        };
        let step = if self.moves == Moves::Swap { "swap" } else { "move" };
        let why = match terrain {
            Some(Terrain::StrictLocalMinimum) => {
                format!("every {step} raises the cost. This is a strict local minimum.")
            }
            Some(Terrain::Plateau) => format!(
                "no {step} lowers the cost, but some {step}s keep it the same. This is a plateau."
            ),
            Some(Terrain::Improvable) => {
                format!("the search stops here, although a {step} would lower the cost.")
            }
            None => "the search finds nothing better.".to_owned(),
        };
        Narration { kind: "stuck", sentence: format!("Stuck: {why}"), terrain }
    }

    fn action(&self, change: Change) -> String {
        move_in_words(change, self.problem.size())
    }
}

fn next_generation(state: &State, next: &Next, mean_cost: f64) -> Narration {
    let best = change_of_cost(state.cost, next.cost);
    let sentence =
        format!("Next generation: the best cost {best}. The mean cost becomes {mean_cost:.2}.");
    Narration::new("generation", sentence)
}

/// The words that follow "the cost" in a sentence.
fn change_of_cost(before: u64, after: u64) -> String {
    let from = grouped(before);
    let to = grouped(after);
    match after.cmp(&before) {
        Ordering::Less => format!("goes down from {from} to {to}"),
        Ordering::Equal => format!("stays at {to}"),
        Ordering::Greater => format!("goes up from {from} to {to}"),
    }
}

/// A sentence on how likely the search was to make a move, with a space before it. It is empty if
/// chance played no part.
fn chance_of_move(next: &Next) -> String {
    let Some(Detail::Proposal { chance, temperature, .. }) = next.detail else {
        return String::new();
    };
    let percent = match chance {
        ..0.0001 => "under 0.01%".to_owned(),
        _ => Unit::Share.label(chance, DIGITS),
    };
    match temperature {
        Some(temperature) if chance < 1.0 => {
            let temperature = Unit::Real.label(temperature, DIGITS);
            format!(" At temperature {temperature}, the chance of this move was {percent}.")
        }
        None if 0.0 < chance && chance < 1.0 => format!(" The chance of this move was {percent}."),
        _ => String::new(),
    }
}
