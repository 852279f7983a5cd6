//! A stage with one particle in each lane of a vector. [`plain`](super::plain) is its twin.
//!
//! The lanes never mix, and no product is fused with a sum. So every processor gives the same bits.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x8, u32x8};
use nqueens_search::Rng;

use super::{
    ByLine, DOUBLINGS, LANES, LEAST_SUM, LEAST_WEIGHT, Line, MOST_WEIGHT, STEP, Stage, fractions,
    pieces,
};
use crate::remainder::{OpenSquare, Remainder};
use crate::wide::Wide;

/// A number for each particle, which never straddles two lines of the cache.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Aligned([f32; LANES]);

pub(super) fn run_fastest(stage: &mut Stage, remainder: &Remainder, rng: &mut Rng) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return avx2.vectorize(
            #[inline(always)]
            || run(avx2, stage, remainder, rng),
        );
    }
    run_portable(stage, remainder, rng);
}

pub(super) fn run_portable(stage: &mut Stage, remainder: &Remainder, rng: &mut Rng) {
    run(nqueens_cpu::baseline(), stage, remainder, rng);
}

#[inline(always)]
fn run<S: Simd>(simd: S, stage: &mut Stage, remainder: &Remainder, rng: &mut Rng) {
    let lines = &mut stage.lines[..remainder.weights.len()];
    for (line, &weight) in lines.iter_mut().zip(&remainder.weights) {
        line.weight = f32x8::splat(simd, weight).into();
        line.load = f32x8::splat(simd, 0.0).into();
    }
    let mut particles = Particles { simd, lines: &mut stage.lines, scratch: &mut stage.scratch };

    let mut inverse_chance = Product::new(simd);
    let mut forecast = Product::new(simd);
    for piece in pieces(remainder.rows(), stage.drawn.len()) {
        for row in piece.clone() {
            let drawn = &mut stage.drawn[row];
            inverse_chance.multiply(particles.draw(remainder.row(row), fractions(rng), drawn));
        }
        // Only the last forecast counts, but a dead end stays one.
        forecast = Product { least_factor: forecast.least_factor, ..Product::new(simd) };
        particles.correct(remainder, piece.end, &mut stage.open_lanes, &mut forecast);
    }
    stage.inverse_chances = inverse_chance.lanes();
    stage.forecasts = forecast.lanes();
}

struct Particles<'a, S> {
    simd: S,
    lines: &'a mut ByLine<Line>,
    scratch: &'a mut [Aligned],
}

impl<S: Simd> Particles<'_, S> {
    /// Puts the weight of each square of a row in `scratch`, after its first item. Returns their
    /// sum.
    #[inline(always)]
    fn weigh(&mut self, row: &[OpenSquare]) -> f32x8<S> {
        let simd = self.simd;
        let mut sum = f32x8::splat(simd, 0.0);
        for (&[column, rising, falling], slot) in row.iter().zip(&mut self.scratch[1..=row.len()]) {
            let weight = f32x8::simd_from(simd, self.lines[usize::from(column)].weight)
                * f32x8::simd_from(simd, self.lines[usize::from(rising)].weight)
                * f32x8::simd_from(simd, self.lines[usize::from(falling)].weight);
            slot.0 = weight.into();
            sum += weight;
        }
        sum
    }

    /// Draws a square of the row for each particle. Returns one over its chance, or 0 at a dead
    /// end.
    #[inline(always)]
    fn draw(
        &mut self,
        row: &[OpenSquare],
        fractions: [f32; LANES],
        drawn: &mut [u16; LANES],
    ) -> f32x8<S> {
        let simd = self.simd;
        let zero = f32x8::splat(simd, 0.0);
        let total = self.weigh(row);
        let scale = f32x8::splat(simd, 1.0) / (total + LEAST_SUM);
        let target = f32x8::simd_from(simd, fractions) * total;

        // The first item of `scratch` is always 0, so square `i` owns the stretch from item `i` to
        // the next.
        let mut so_far = zero;
        let mut passed = u32x8::splat(simd, 0);
        for (&square, slot) in row.iter().zip(&mut self.scratch[1..=row.len()]) {
            let weight = f32x8::simd_from(simd, slot.0);
            so_far += weight;
            slot.0 = so_far.into();
            // A comparison that holds is -1.
            passed -= so_far.simd_le(target).to_vector().bitcast::<u32x8<S>>();

            // A line that is passed over has one row less in which to get its queen.
            let growth = weight * scale + 1.0;
            for line in square {
                let weight = &mut self.lines[usize::from(line)].weight;
                *weight = (f32x8::simd_from(simd, *weight) * growth).into();
            }
        }

        let passed: [u32; LANES] = passed.into();
        let mut stretches = [0.0; LANES];
        for lane in 0..LANES {
            let index = (passed[lane] as usize).min(row.len() - 1);
            stretches[lane] = self.scratch[index + 1].0[lane] - self.scratch[index].0[lane];
            drawn[lane] = row[index][0];
            for line in row[index] {
                self.lines[usize::from(line)].weight[lane] = 0.0;
            }
        }
        total.simd_gt(zero).select(total / f32x8::simd_from(simd, stretches), zero)
    }

    /// Corrects the weights for the rows after the first `filled`, and multiplies in their
    /// forecast.
    #[inline(always)]
    fn correct(
        &mut self,
        remainder: &Remainder,
        filled: usize,
        mut open_lanes: &mut [u8],
        forecast: &mut Product<S>,
    ) {
        let simd = self.simd;
        let zero = f32x8::splat(simd, 0.0);
        let mut concentration = zero;
        for row in filled..remainder.rows() {
            let row = remainder.row(row);
            let sum = self.weigh(row);
            forecast.multiply(sum);
            let scale = f32x8::splat(simd, 1.0) / (sum + LEAST_SUM);
            let (of_row, of_later_rows) = open_lanes.split_at_mut(row.len());
            for ((&square, slot), open) in row.iter().zip(&self.scratch[1..=row.len()]).zip(of_row)
            {
                let chance = f32x8::simd_from(simd, slot.0) * scale;
                *open = chance.simd_gt(zero).to_bitmask() as u8;
                concentration += chance * chance;
                for line in square {
                    let load = &mut self.lines[usize::from(line)].load;
                    *load = (f32x8::simd_from(simd, *load) + chance).into();
                }
            }
            open_lanes = of_later_rows;
        }
        forecast.multiply_by_power_of_two(concentration * DOUBLINGS);

        let lines = &mut self.lines[..remainder.weights.len()];
        let (required, optional) = lines.split_at_mut(remainder.required_lines());
        for line in required {
            forecast.multiply(rescale::<S, true>(simd, line));
        }
        // The product of two of these factors cannot overflow.
        let (pairs, last) = optional.as_chunks_mut::<2>();
        for [first, second] in pairs {
            forecast.multiply(rescale::<S, false>(simd, first) * rescale::<S, false>(simd, second));
        }
        for line in last {
            forecast.multiply(rescale::<S, false>(simd, line));
        }
    }
}

/// Corrects a line's weight by its load, and clears the load. Returns the line's factor of the
/// forecast.
#[inline(always)]
fn rescale<S: Simd, const IS_REQUIRED: bool>(simd: S, line: &mut Line) -> f32x8<S> {
    let zero = f32x8::splat(simd, 0.0);
    let weight = f32x8::simd_from(simd, line.weight);
    let load = f32x8::simd_from(simd, line.load);
    let excess = if IS_REQUIRED { load } else { load + weight };
    let corrected = weight / (excess * STEP + (1.0 - STEP));
    let corrected = corrected.max(LEAST_WEIGHT).min(MOST_WEIGHT);
    line.weight = load.simd_gt(zero).select(corrected, zero).into();
    line.load = zero.into();
    weight.simd_gt(zero).select(excess / weight, f32x8::splat(simd, 1.0))
}

/// A product in each lane. It keeps its exponents apart, so that it cannot overflow.
struct Product<S: Simd> {
    mantissa: f32x8<S>,
    /// The sum of the exponents as `f32` stores them, each with its bias.
    biased_exponent: u32x8<S>,
    factors: i32,
    least_factor: f32x8<S>,
}

impl<S: Simd> Product<S> {
    const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    const EXPONENT_BIAS: i32 = f32::MAX_EXP - 1;

    #[inline(always)]
    fn new(simd: S) -> Self {
        let one = f32x8::splat(simd, 1.0);
        Self {
            mantissa: one,
            biased_exponent: u32x8::splat(simd, 0),
            factors: 0,
            least_factor: one,
        }
    }

    #[inline(always)]
    fn multiply(&mut self, factor: f32x8<S>) {
        let bits: u32x8<S> = (self.mantissa * factor).bitcast();
        let fraction = bits & ((1 << Self::MANTISSA_BITS) - 1);
        self.mantissa = (fraction | 1_f32.to_bits()).bitcast();
        self.biased_exponent += bits >> Self::MANTISSA_BITS;
        self.factors += 1;
        self.least_factor = self.least_factor.min(factor);
    }

    /// Between whole powers it follows a straight line, which is near enough for a forecast.
    #[inline(always)]
    fn multiply_by_power_of_two(&mut self, power: f32x8<S>) {
        let whole: u32x8<S> = power.to_int();
        self.biased_exponent += whole;
        self.multiply(power - whole.to_float::<f32x8<S>>() + 1.0);
    }

    #[inline(always)]
    fn lanes(&self) -> [Wide; LANES] {
        let bias = self.factors * Self::EXPONENT_BIAS;
        let mut products = [Wide::ZERO; LANES];
        for (lane, product) in products.iter_mut().enumerate() {
            if self.least_factor[lane] > 0.0 {
                let exponent = self.biased_exponent[lane] as i32 - bias;
                *product = Wide::new(self.mantissa[lane].into(), exponent);
            }
        }
        products
    }
}
