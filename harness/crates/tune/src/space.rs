//! The settings that may be tried, and how new ones are drawn.
//!
//! A setting is a point with a coordinate from 0 to 1 for each parameter. So the search can measure
//! distances and take steps without knowing any parameter's type or range.

use nqueens_board::Problem;
use nqueens_plan::limits::Limits;
use nqueens_registry::{Config, Registry};
use nqueens_search::Rng;
use nqueens_text::settings::Settings;
use nqueens_text::{Error, Result, refuse};

use crate::dimension::{Dimension, MIDDLE};

/// The standard deviation of a draw around a good candidate, as a share of each range. It is wide
/// at first, so that the search does not settle too early.
const SPREAD: f64 = 0.35;
/// The spread is multiplied by this in each generation.
const NARROWING: f64 = 0.9;
/// We do not know how narrow the optimum is, so the draws need both small and large steps. Each
/// takes this share of the spread, and a random part of the next share.
const MIN_SPREAD_SHARE: f64 = 0.2;
const RANDOM_SPREAD_SHARE: f64 = 0.8;
/// The chance that a draw gives a parameter a new random value. Only in this way can a choice such
/// as `moves` change.
const RESET_CHANCE: f64 = 0.12;

/// A place from 0 to 1 along each dimension.
pub(crate) type Point = Vec<f64>;

/// One parameter that is varied.
#[derive(Debug)]
pub(crate) struct Axis {
    pub(crate) key: String,
    /// Its values, as they were typed.
    pub(crate) values: String,
    dimension: Dimension,
}

/// An algorithm, and the values that some of its parameters may take.
#[derive(Debug)]
pub struct Space<'a> {
    default: Config<'a>,
    axes: Vec<Axis>,
    nearest_to_default: Point,
    holds_default: bool,
}

impl<'a> Space<'a> {
    /// Varies `algorithm` over the `given` parameters and values. With none, it takes those that
    /// the registry suggests.
    pub fn new(
        registry: &'a Registry,
        algorithm: &str,
        given: &Settings,
        problem: &Problem,
    ) -> Result<Self> {
        let default = registry.config(algorithm)?;
        let solver = registry.solver(&default, problem)?;
        let axes = axes(&default, given, problem)?;

        let budget = Limits::default().in_sweep(&*solver, problem);
        let sized = default.sized(problem).map_err(Error::input)?;
        let default_values = sized.resolved(&*solver, problem, &budget);
        let mut nearest_to_default = Point::new();
        let mut has_every_default = true;
        for Axis { key, dimension, .. } in &axes {
            let value = default_values.get(key);
            nearest_to_default.push(match value {
                Some(value) => dimension.place_nearest(value),
                None => dimension.snap(MIDDLE),
            });
            has_every_default &= value.is_some_and(|value| dimension.contains(value));
        }
        let holds_default = given.is_empty() || has_every_default;
        Ok(Self { default, axes, nearest_to_default, holds_default })
    }

    pub(crate) fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// The algorithm as it was named.
    pub(crate) fn default(&self) -> &Config<'a> {
        &self.default
    }

    pub(crate) fn nearest_to_default(&self) -> &Point {
        &self.nearest_to_default
    }

    /// Whether the default may win. It may not if it lies outside the values that the user gave.
    pub(crate) fn holds_default(&self) -> bool {
        self.holds_default
    }

    /// The setting at `point`.
    pub(crate) fn config(&self, point: &Point) -> Result<Config<'a>> {
        let mut config = self.default.clone();
        for (axis, &place) in self.axes.iter().zip(point) {
            config.fix(&axis.key, &axis.dimension.at(place))?;
        }
        Ok(config)
    }

    /// For each axis, whether neighbouring values are alike.
    pub(crate) fn ordered_axes(&self) -> Vec<bool> {
        self.axes.iter().map(|axis| axis.dimension.is_ordered()).collect()
    }

    /// A draw from the whole space.
    pub(crate) fn anywhere(&self, rng: &mut Rng) -> Point {
        self.axes.iter().map(|axis| axis.dimension.snap(rng.unit())).collect()
    }

    /// A draw around one of the `elite`.
    pub(crate) fn near(&self, elite: &[&Point], generation: i32, rng: &mut Rng) -> Point {
        let parent = elite[rng.below(elite.len() as u32) as usize];
        let share = MIN_SPREAD_SHARE + RANDOM_SPREAD_SHARE * rng.unit();
        let spread = SPREAD * libm::pow(NARROWING, generation.into()) * share;
        let mut point = parent.clone();
        for (Axis { dimension, .. }, place) in self.axes.iter().zip(&mut point) {
            if rng.chance(RESET_CHANCE) {
                *place = dimension.snap(rng.unit());
            } else if dimension.is_ordered() {
                *place = dimension.snap((*place + spread * nearly_normal(rng)).clamp(0.0, 1.0));
            }
        }
        point
    }
}

/// The parameters to vary: those that are `given`, or else those that the registry suggests.
fn axes(default: &Config<'_>, given: &Settings, problem: &Problem) -> Result<Vec<Axis>> {
    if let Some((key, _)) = given.iter().find(|(key, _)| default.fixes(key)) {
        refuse!("`{key}` is fixed in --algorithm, so it cannot be tuned; give it only in --set");
    }
    let mut ranges: Vec<(&str, &str)> = given.iter().collect();
    if ranges.is_empty() {
        ranges = Vec::from_iter(default.tuning_space());
    }
    if ranges.is_empty() {
        return Err(nothing_to_tune(default));
    }
    let mut axes = Vec::new();
    for (key, values) in ranges {
        let dimension = Dimension::parse(default, key, values, problem)?;
        axes.push(Axis { key: key.to_owned(), values: values.to_owned(), dimension });
    }
    Ok(axes)
}

fn nothing_to_tune(default: &Config<'_>) -> Error {
    let open: Vec<_> = default.keys().filter(|key| !default.fixes(key)).collect();
    let advice = if open.is_empty() {
        "; choose an algorithm with parameters".to_owned()
    } else {
        format!(" by default; give --set PARAMETER=LOW..HIGH for one of {}", open.join(", "))
    };
    Error::input(format!("{} has nothing to tune{advice}", default.label()))
}

/// Nearly a standard normal number. The sum of three uniform numbers has the mean 1.5 and the
/// standard deviation 0.5.
fn nearly_normal(rng: &mut Rng) -> f64 {
    2.0 * (rng.unit() + rng.unit() + rng.unit() - 1.5)
}
