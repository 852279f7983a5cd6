//! The best cost and a population's mean cost at each step, from which `by-step.csv` is made.
//!
//! The tally holds how much each sum changes at each step. A trial that has ended changes nothing
//! more, so it keeps its last costs at every later step. Each mean is therefore over all the
//! trials. A mean of only the running trials would get worse whenever a good one finished.
//!
//! Long trials are recorded only on a grid of steps, which keeps the tally short. A *place* is a
//! position in that grid.

mod grid;

use nqueens_board::Problem;
use nqueens_search::{Event, Stop};
use serde::{Deserialize, Serialize};

use crate::history::{Milestone, pairs_of_queens};

/// A population's mean cost is stored as a whole number of billionths. Whole numbers give the same
/// sum in any order, and floats do not.
const MEAN_PARTS: f64 = 1e9;

/// How the trials of one combination went, step by step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ByStep {
    /// The steps of the longest trial.
    longest: u64,
    /// How many trials were that long.
    longest_trials: u64,
    /// For each place of the grid, the trials whose last step is there or before the next place.
    ended: Vec<u64>,
    /// For each place, the trials that were solved since the place before.
    solved: Vec<u64>,
    best_cost: Changes,
    /// It is empty for a search without a population.
    population_cost: Changes,
}

/// A sum over trials, as its change at each place of the grid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Changes {
    /// The trials that got their first value there.
    joined: Vec<u64>,
    changes: Vec<i128>,
}

/// Where all of a combination's trials stood after some number of steps.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// The steps. For a population they are generations, and 0 is the first population.
    pub step: u64,
    /// The trials that took at least this many steps.
    pub running: u64,
    /// The share of the trials that had found a solution.
    pub solved_share: f64,
    /// The mean of each trial's best cost so far. It is missing until every trial has a whole
    /// board.
    pub cost_mean: Option<f64>,
    /// The mean of each trial's mean cost in that generation. It is missing unless every trial has
    /// recorded its population.
    pub population_cost_mean: Option<f64>,
}

impl Point {
    /// The mean of each trial's best fitness so far.
    pub fn fitness_mean(&self, problem: &Problem) -> Option<f64> {
        Some(pairs_of_queens(problem) as f64 - self.cost_mean?)
    }

    /// The mean of each trial's mean fitness in that generation.
    pub fn population_fitness_mean(&self, problem: &Problem) -> Option<f64> {
        Some(pairs_of_queens(problem) as f64 - self.population_cost_mean?)
    }
}

impl ByStep {
    /// Whether it follows no trial.
    pub fn is_empty(&self) -> bool {
        self.ended.is_empty()
    }

    /// The trials that it follows.
    pub(crate) fn trials(&self) -> u64 {
        self.ended.iter().copied().fold(0, u64::saturating_add)
    }

    /// Adds a trial from its history, which ends with its last step.
    pub(crate) fn record(&mut self, milestones: impl Iterator<Item = Milestone>, stop: Stop) {
        let mut steps = 0;
        self.best_cost.record(milestones.map(|milestone| {
            steps = milestone.step;
            (grid::place_from(milestone.step), milestone.cost)
        }));
        *at(&mut self.ended, grid::place_up_to(steps)) += 1;
        if stop == Stop::Solved {
            *at(&mut self.solved, grid::place_from(steps)) += 1;
        }
        self.note_length(steps, 1);
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.note_length(other.longest, other.longest_trials);
        add_each(&mut self.ended, &other.ended);
        add_each(&mut self.solved, &other.solved);
        self.best_cost.merge(&other.best_cost);
        self.population_cost.merge(&other.population_cost);
    }

    /// Takes note that so many `trials` took this many `steps`, in case they are the longest.
    fn note_length(&mut self, steps: u64, trials: u64) {
        if steps > self.longest {
            self.longest = steps;
            self.longest_trials = 0;
        }
        if steps == self.longest {
            self.longest_trials += trials;
        }
    }

    /// A point for each step of the grid. The last is at the end of the longest trial.
    pub fn points(&self) -> Vec<Point> {
        if self.is_empty() {
            return Vec::new();
        }
        let trials = self.trials();
        let places = grid::place_from(self.longest) + 1;
        let best_costs = self.best_cost.means(places, trials);
        let population_costs = self.population_cost.means(places, trials);
        let mut running = trials;
        let mut solved = 0.0;
        let mut points = Vec::with_capacity(places);
        for place in 0..places {
            let step = grid::step_at(place).min(self.longest);
            solved += value_at(&self.solved, place) as f64;
            points.push(Point {
                step,
                running: if step == self.longest { self.longest_trials } else { running },
                solved_share: solved / trials as f64,
                cost_mean: best_costs[place],
                population_cost_mean: population_costs[place].map(|parts| parts / MEAN_PARTS),
            });
            running = running.saturating_sub(value_at(&self.ended, place));
        }
        points
    }
}

impl Changes {
    /// Adds one trial. It has each of `values` from that place of the grid on.
    fn record(&mut self, values: impl Iterator<Item = (usize, u64)>) {
        let mut previous = None;
        for (place, value) in values {
            if previous.is_none() {
                *at(&mut self.joined, place) += 1;
            }
            let change = i128::from(value) - i128::from(previous.unwrap_or(0));
            *at(&mut self.changes, place) += change;
            previous = Some(value);
        }
    }

    fn merge(&mut self, other: &Self) {
        add_each(&mut self.joined, &other.joined);
        add_each(&mut self.changes, &other.changes);
    }

    /// The mean at each of the first `places`. A mean of only some `trials` would be biased, so it
    /// is missing. The sums saturate, because anybody can edit `summary.json`.
    fn means(&self, places: usize, trials: u64) -> Vec<Option<f64>> {
        let mut joined = 0_u64;
        let mut sum = 0_i128;
        let mut means = Vec::with_capacity(places);
        for place in 0..places {
            joined = joined.saturating_add(value_at(&self.joined, place));
            sum = sum.saturating_add(value_at(&self.changes, place));
            means.push((joined == trials).then(|| sum as f64 / trials as f64));
        }
        means
    }
}

/// The entry at `place`. A list leaves out the zeros at its end, so it grows if it is too short.
fn at<T: Clone + Default>(values: &mut Vec<T>, place: usize) -> &mut T {
    if values.len() <= place {
        values.resize(place + 1, T::default());
    }
    &mut values[place]
}

fn value_at<T: Copy + Default>(values: &[T], place: usize) -> T {
    values.get(place).copied().unwrap_or_default()
}

fn add_each<T: Copy + Default + std::ops::AddAssign>(sums: &mut Vec<T>, values: &[T]) {
    for (place, &value) in values.iter().enumerate() {
        *at(sums, place) += value;
    }
}

/// Follows the population of one trial at a time. The trial joins a tally only once it has ended,
/// so one that is cancelled leaves no mark.
#[derive(Debug, Default)]
pub(crate) struct PopulationRecorder {
    /// Places of the grid, each with the mean cost of the latest generation up to there.
    means: Vec<(usize, u64)>,
}

impl PopulationRecorder {
    /// Takes note of a generation, if `event` is one.
    pub(crate) fn see(&mut self, event: &Event<'_>) {
        let Some(mean_cost) = event.mean_cost() else { return };
        let place = grid::place_from(event.steps);
        self.means.pop_if(|(latest, _)| *latest == place);
        self.means.push((place, (mean_cost * MEAN_PARTS).round() as u64));
    }

    /// Adds the trial to `by_step`, and gets ready for the next.
    pub(crate) fn finish(&mut self, by_step: &mut ByStep) {
        by_step.population_cost.record(self.means.drain(..));
    }
}
