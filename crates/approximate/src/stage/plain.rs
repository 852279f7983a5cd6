//! A stage without vectors, one particle after another. It is the twin of
//! [`vectors`](super::vectors).
//!
//! The weights and the draws are in single precision, as they are there, so both draw the same
//! squares. But the chance of each draw is worked out here in double precision. Rounding in the
//! weights cannot bias an estimate, and rounding in the chances can.

use nqueens_search::Rng;

use super::{
    DOUBLINGS, LANES, LEAST_SUM, LEAST_WEIGHT, MOST_WEIGHT, STEP, Stage, fractions, pieces,
};
use crate::remainder::{OpenSquare, Remainder};
use crate::wide::Wide;

pub(super) fn run(stage: &mut Stage, remainder: &Remainder, rng: &mut Rng) {
    let fractions: Vec<[f32; LANES]> = stage.drawn.iter().map(|_| fractions(rng)).collect();
    for lane in 0..LANES {
        run_particle(stage, remainder, &fractions, lane);
    }
}

fn run_particle(stage: &mut Stage, remainder: &Remainder, fractions: &[[f32; LANES]], lane: usize) {
    let mut weights = remainder.weights.clone();
    let mut inverse_chance = Wide::ONE;
    let mut forecast = Wide::ONE;
    let mut is_open = Vec::new();
    for piece in pieces(remainder.rows(), stage.drawn.len()) {
        for row in piece.clone() {
            let (square, factor) = draw(remainder.row(row), &mut weights, fractions[row][lane]);
            stage.drawn[row][lane] = square[0];
            inverse_chance = inverse_chance * factor;
        }
        let is_dead_end = forecast.is_zero();
        (forecast, is_open) = correct(remainder, piece.end, &mut weights);
        if is_dead_end {
            forecast = Wide::ZERO;
        }
    }

    stage.inverse_chances[lane] = inverse_chance;
    stage.forecasts[lane] = forecast;
    for (line, weight) in stage.lines.iter_mut().zip(weights) {
        line.weight[lane] = weight;
    }
    for (open_lanes, is_open) in stage.open_lanes.iter_mut().zip(is_open) {
        *open_lanes = *open_lanes & !(1 << lane) | u8::from(is_open) << lane;
    }
}

/// The weight of each square of a row.
fn weigh(row: &[OpenSquare], weights: &[f32]) -> Vec<f32> {
    row.iter()
        .map(|square| square.iter().map(|&line| weights[usize::from(line)]).product())
        .collect()
}

/// Puts a queen in the row. Returns its square, and one over its chance, or 0 at a dead end.
fn draw(row: &[OpenSquare], weights: &mut [f32], fraction: f32) -> (OpenSquare, f64) {
    let precise_weight = |square: &OpenSquare| -> f64 {
        square.iter().map(|&line| f64::from(weights[usize::from(line)])).product()
    };
    let square_weights = weigh(row, weights);
    let total: f32 = square_weights.iter().sum();
    let mut so_far = 0.0;
    let index = square_weights.iter().position(|weight| {
        so_far += weight;
        so_far > fraction * total
    });
    let Some(index) = index else { return (row[0], 0.0) };
    let inverse_chance = row.iter().map(precise_weight).sum::<f64>() / precise_weight(&row[index]);

    let scale = 1.0 / (total + LEAST_SUM);
    for (&square, square_weight) in row.iter().zip(square_weights) {
        for line in square {
            weights[usize::from(line)] *= square_weight * scale + 1.0;
        }
    }
    for line in row[index] {
        weights[usize::from(line)] = 0.0;
    }
    (row[index], inverse_chance)
}

/// Corrects the weights for the rows after the first `filled`. Returns the forecast, and which
/// squares of those rows are open.
fn correct(remainder: &Remainder, filled: usize, weights: &mut [f32]) -> (Wide, Vec<bool>) {
    let mut forecast = Wide::ONE;
    let mut is_open = Vec::new();
    let mut loads = vec![0.0; weights.len()];
    let mut concentration = 0.0;
    for row in filled..remainder.rows() {
        let row = remainder.row(row);
        let square_weights = weigh(row, weights);
        let sum: f32 = square_weights.iter().sum();
        forecast = forecast * f64::from(sum);
        for (&square, square_weight) in row.iter().zip(square_weights) {
            let chance = square_weight * (1.0 / (sum + LEAST_SUM));
            is_open.push(chance > 0.0);
            concentration += chance * chance;
            for line in square {
                loads[usize::from(line)] += chance;
            }
        }
    }
    let doublings = concentration * DOUBLINGS;
    forecast = forecast * Wide::new(f64::from(doublings.fract() + 1.0), doublings as i32);

    for (line, (weight, load)) in weights.iter_mut().zip(loads).enumerate() {
        // A line that may stay empty should have a load of 1 less its weight.
        let excess = if line < remainder.required_lines() { load } else { load + *weight };
        if *weight > 0.0 {
            forecast = forecast * f64::from(excess / *weight);
        }
        let corrected = *weight / (excess * STEP + (1.0 - STEP));
        *weight = if load > 0.0 { corrected.clamp(LEAST_WEIGHT, MOST_WEIGHT) } else { 0.0 };
    }
    (forecast, is_open)
}
