//! Works out the temperature of each proposal from the parameters.
//!
//! A user may set any of the first temperature, the final one and the cooling rate, or none.
//! [`Settings::plan`] fills in the rest from the size of the problem and from the budget.

use libm::{exp, expm1, log, log1p};
use nqueens_search::{Budget, Restarts, SolverError};

use super::levels::{Levels, ROUNDING_MARGIN};
use crate::settings::{
    AutoValue, chosen_values, default_restarts, default_temperature, require, require_chance,
    require_positive, scaled_restarts,
};

/// A default schedule has this many proposals for each move that a board has. Its length then grows
/// with the board, and each move is proposed many times.
const PROPOSALS_PER_MOVE: u64 = 100;

/// How the temperature falls from T₀ at the rate c, the `cooling`. The formulas give the k-th
/// temperature, from k = 0. An attempt ends when that reaches the final temperature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Schedule {
    /// T₀ × cᵏ, for c between 0 and 1.
    #[default]
    Geometric,
    /// T₀ − c × k, for c above 0.
    Linear,
    /// T₀ / (1 + c × ln(1 + k)), for c above 0.
    Logarithmic,
}

/// What the user chose. `None` leaves a value to the [`Scale`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Settings {
    pub(super) schedule: Schedule,
    pub(super) temperature: Option<f64>,
    pub(super) final_temperature: Option<f64>,
    pub(super) cooling: Option<f64>,
    pub(super) proposals: u64,
    pub(super) growth: f64,
    pub(super) accept: Option<f64>,
    pub(super) restarts: Option<Restarts>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            schedule: Schedule::default(),
            temperature: None,
            final_temperature: None,
            cooling: None,
            proposals: 1,
            growth: 1.0,
            accept: None,
            restarts: None,
        }
    }
}

/// The defaults that suit one problem.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// The number of moves from any board.
    pub(super) moves: u64,
    temperature: f64,
    length: u64,
}

impl Scale {
    /// A schedule for a search in which one more pair raises the energy by `rise`.
    pub(super) fn new(moves: u64, rise: f64) -> Self {
        let temperature = rise * default_temperature(moves);
        Self { moves, temperature, length: moves.max(1).saturating_mul(PROPOSALS_PER_MOVE) }
    }
}

impl Settings {
    pub(super) fn validate(&self) -> Result<(), SolverError> {
        if let Some(first) = self.temperature {
            require_positive("temperature", first)?;
        }
        if let Some(last) = self.final_temperature {
            // Only a linear schedule can reach 0.
            if last != 0.0 || self.schedule != Schedule::Linear {
                require_positive("final-temperature", last)?;
            }
            if let Some(first) = self.temperature {
                let wanted = format_args!("at most `temperature` ({first})");
                require(last <= first, "final-temperature", wanted, last)?;
            }
        }
        if let Some(cooling) = self.cooling {
            require_positive("cooling", cooling)?;
            let cools = cooling < 1.0 || self.schedule != Schedule::Geometric;
            require(cools, "cooling", "below 1 for a geometric schedule", cooling)?;
        }
        require(self.proposals > 0, "proposals", "at least 1", self.proposals)?;
        let grows = self.growth >= 1.0 && self.growth.is_finite();
        require(grows, "growth", "a finite number of at least 1", self.growth)?;
        if let Some(chance) = self.accept {
            require_chance("accept", chance)?;
        }
        Ok(())
    }

    /// Whether a schedule ends the attempt. With only a fixed chance to `accept`, none does.
    fn has_schedule(&self) -> bool {
        self.accept.is_none()
            || self.temperature.or(self.final_temperature).or(self.cooling).is_some()
    }

    /// Whether the cooling rate is given, but the final temperature is not.
    ///
    /// A textbook rate such as 0.95, applied at each proposal, makes the search cold long before
    /// each queen has been moved. So in this case the temperature alone does not end the attempt.
    fn is_open_ended(&self) -> bool {
        self.cooling.is_some() && self.final_temperature.is_none()
    }

    pub(super) fn restarts(&self) -> Restarts {
        let has_one_attempt = self.temperature.or(self.final_temperature).or(self.accept).is_some();
        self.restarts.unwrap_or(default_restarts(has_one_attempt))
    }

    /// Chooses every value that the user has not set.
    pub(super) fn plan(&self, scale: Scale, budget: &Budget) -> Plan {
        let Self { schedule, proposals, growth, .. } = *self;
        let levels = Levels { first: proposals.max(1), growth };
        let twice_last = self.final_temperature.map_or(0.0, |last| (2.0 * last).min(f64::MAX));
        let first = self.temperature.unwrap_or(scale.temperature.max(twice_last));
        let last = self.final_temperature.unwrap_or(first.min(scale.temperature) / 2.0);
        // How far the temperature falls. It is measured so that the fall after k levels is
        // rate × k, or rate × ln(1 + k) for a logarithmic schedule.
        let fall = match schedule {
            Schedule::Geometric => log(first) - log(last),
            Schedule::Linear => first - last,
            Schedule::Logarithmic => first / last - 1.0,
        };
        let (rate, level_count) = match (self.cooling, schedule) {
            (Some(cooling), Schedule::Geometric) => (-log(cooling), round_up(fall / -log(cooling))),
            (Some(cooling), Schedule::Linear) => (cooling, round_up(fall / cooling)),
            (Some(cooling), Schedule::Logarithmic) => (cooling, round_up(expm1(fall / cooling))),
            (None, _) => {
                let length = allowed_proposals(budget).unwrap_or(scale.length);
                let level_count = levels.level_of(length.saturating_sub(1)) + 1;
                let span = level_count as f64;
                let span = if schedule == Schedule::Logarithmic { log1p(span) } else { span };
                ((fall / span).min(f64::MAX), level_count)
            }
        };
        let length = if self.has_schedule() { levels.proposals_in(level_count) } else { u64::MAX };
        let plan = Plan { schedule, first, last, rate, levels, length };
        if !self.is_open_ended() {
            return plan;
        }
        let has_one_attempt = self.restarts() == Restarts::AtMost(0);
        let least = allowed_proposals(budget).filter(|_| has_one_attempt).unwrap_or(scale.length);
        Plan { last: 0.0, length: length.max(least), ..plan }
    }

    pub(super) fn scaled(&self, scale: Scale, budget: &Budget) -> Vec<(&'static str, f64)> {
        let plan = self.plan(scale, budget);
        let is_geometric = self.schedule == Schedule::Geometric;
        let cooling = if is_geometric { exp(-plan.rate) } else { plan.rate };
        let has_schedule = self.has_schedule();
        chosen_values([
            AutoValue::new("temperature", plan.first)
                .unless_given(self.temperature)
                .only_if(has_schedule),
            AutoValue::new("final-temperature", plan.last)
                .unless_given(self.final_temperature)
                .only_if(has_schedule && !self.is_open_ended()),
            AutoValue::new("cooling", cooling).unless_given(self.cooling).only_if(has_schedule),
            scaled_restarts(self.restarts, self.restarts()),
        ])
    }
}

/// The proposals that a given budget leaves after the start. A time limit does not count, because
/// a trial that ends in time must not depend on the clock.
fn allowed_proposals(budget: &Budget) -> Option<u64> {
    if !budget.is_given() {
        return None;
    }
    let after_start = budget.evaluation_limit().map(|limit| limit.saturating_sub(1));
    after_start.into_iter().chain(budget.step_limit()).min()
}

/// Rounds up to at least 1, but ignores a rounding error: 1 falls to 0.1 in nine steps of 0.1, not
/// ten.
fn round_up(level_count: f64) -> u64 {
    (libm::ceil(level_count * (1.0 - ROUNDING_MARGIN)) as u64).max(1)
}

/// A schedule in which every value has been chosen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    schedule: Schedule,
    first: f64,
    last: f64,
    /// The cooling rate. For a geometric schedule it is minus its logarithm, which stays precise
    /// for a rate near 1.
    rate: f64,
    levels: Levels,
    /// The proposals of a whole attempt.
    pub(super) length: u64,
}

impl Plan {
    /// The temperature of an attempt's proposal, counted from 0.
    pub(super) fn temperature(&self, proposal: u64) -> f64 {
        let level = self.levels.level_of(proposal) as f64;
        let temperature = match self.schedule {
            Schedule::Geometric => self.first * exp(-self.rate * level),
            Schedule::Linear => self.first - self.rate * level,
            Schedule::Logarithmic => self.first / (1.0 + self.rate * log1p(level)),
        };
        temperature.max(self.last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCALE: Scale = Scale { moves: 56, temperature: 0.25, length: 1000 };

    fn settings(schedule: Schedule, last: f64, cooling: Option<f64>) -> Settings {
        let temperature = Some(1.0);
        let final_temperature = Some(last);
        Settings { schedule, temperature, final_temperature, cooling, ..Settings::default() }
    }

    #[test]
    fn each_schedule_follows_its_formula_to_the_final_temperature() {
        for (schedule, last, cooling, third, level_count) in [
            (Schedule::Geometric, 0.001, 0.999, 0.998_001, 6905),
            (Schedule::Geometric, 0.125, 0.5, 0.25, 3),
            (Schedule::Linear, 0.1, 0.1, 0.8, 9),
            (Schedule::Logarithmic, 0.2, 2.0, 1.0 / (1.0 + 2.0 * log(3.0)), 7),
        ] {
            let settings = Settings { proposals: 10, ..settings(schedule, last, Some(cooling)) };
            let plan = settings.plan(SCALE, &Budget::unlimited().max_steps(7));
            assert_eq!(plan.length, 10 * level_count, "{schedule:?}");
            assert_eq!(plan.temperature(9), 1.0);
            assert!((plan.temperature(20) - third).abs() < 1e-12, "{schedule:?}");
        }
    }

    #[test]
    fn a_rate_without_an_end_cools_on_for_a_whole_attempt() {
        let none = Budget::unlimited();
        let given = Budget::unlimited().max_steps(5000);
        let alone = |cooling| Settings { cooling: Some(cooling), ..Settings::default() };
        let once = Settings { temperature: Some(1.0), ..alone(0.95) };
        let length = |settings: Settings, budget| settings.plan(SCALE, budget).length;
        assert_eq!([length(alone(0.95), &none), length(alone(0.95), &given)], [1000, 1000]);
        assert_eq!([length(once, &none), length(once, &given)], [1000, 5000]);
        assert_eq!(length(alone(0.9999), &none), 6932);
        let late = once.plan(SCALE, &none).temperature(900);
        assert!((late / libm::pow(0.95, 900.0) - 1.0).abs() < 1e-9);
    }

    #[test]
    fn a_default_rate_spreads_the_schedule_over_a_given_budget() {
        let none = Budget::unlimited;
        for schedule in [Schedule::Geometric, Schedule::Linear, Schedule::Logarithmic] {
            for (budget, length) in [
                (none(), 1000),
                (none().timeout(std::time::Duration::from_secs(1)), 1000),
                (none().max_steps(50), 50),
                (none().max_steps(1 << 40).max_evaluations(1 << 30), (1 << 30) - 1),
            ] {
                let plan = settings(schedule, 0.1, None).plan(SCALE, &budget);
                assert_eq!(plan.length, length);
                assert!(plan.temperature(length - 1) > 0.1);
                assert!(plan.temperature(length) < 0.1 + 1e-12);
            }
        }
    }
}
