//! An axis that has been fitted to its data: its ends, and ticks that have room for their labels.
//!
//! Plotters' own axes cannot show 0 on a log scale, and do not know how wide a label is. So this
//! type takes their place, by implementing the same traits.

use std::ops::Range;

use nqueens_text::show::Unit;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::axis::{Axis, Scale};
use crate::bounds::Bounds;
use crate::extent::Extent;
use crate::shapes::TYPEFACE;

/// The share of an axis that is left empty at each end, so that a symbol there is whole.
const PADDING: f64 = 0.035;
/// Values that span less than this factor are easier to read on a linear scale.
const LEAST_LOG_SPAN: f64 = 5.0;
/// Levels serve as ticks if the closest two are this far apart, as a share of a tick's usual room.
/// Labels are narrower than that room, so they still do not touch.
const LEAST_LEVEL_GAP: f64 = 0.55;
/// An axis of shares that reaches beyond this goes on to 100%. Otherwise a reader could take its
/// top for 100%.
const NEARLY_WHOLE: f64 = 0.6;
/// Values that differ by less than this share of their size are the same but for rounding.
const ROUNDING: f64 = 1e-9;
/// The first digits of round numbers.
const ROUND_DIGITS: [f64; 3] = [1.0, 2.0, 5.0];
/// A decade is a factor of ten. A log scale of fewer decades than this may hold only one power of
/// ten, so it always gets all round numbers.
const FEW_DECADES: f64 = 1.7;
/// On a log scale, the other values span this many times the gap that sets 0 apart from them.
const SPAN_PER_ZERO_GAP: f64 = 5.0;
/// That gap is never less than this many decades, which is a factor of two.
const LEAST_ZERO_GAP: f64 = 0.3;
/// The significant digits of a label. They are enough to hide only the error of rounding.
const LABEL_DIGITS: usize = 6;

pub(crate) struct FittedAxis<'a> {
    axis: &'a Axis,
    /// The value that stands in for 0. Only a log scale has one.
    log_floor: Option<f64>,
    ends: Bounds,
    ticks: Vec<f64>,
    /// The widest that a name may be.
    name_room: i32,
}

/// The part of an axis that a tick's label covers.
struct LabelSpan {
    tick: f64,
    start: i32,
    end: i32,
}

impl<'a> FittedAxis<'a> {
    /// Fits `axis` to `extent`, with room for about `capacity` labels.
    pub(crate) fn new(axis: &'a Axis, extent: Extent, capacity: usize) -> Self {
        let capacity = capacity.max(2);
        if let Some(names) = axis.names() {
            return Self::named(axis, names.len(), capacity);
        }
        let ends = extent.bounds.unwrap_or(Bounds { low: 0.0, high: 0.0 });
        let may_be_log = axis.scale == Scale::Log && ends.low >= 0.0;
        let mut fitted = match extent.least_positive {
            Some(least) if may_be_log && ends.high >= LEAST_LOG_SPAN * least => {
                Self::logarithmic(axis, ends, least, capacity)
            }
            _ => Self::linear(axis, linear_ends(axis, ends), capacity),
        };
        if !axis.levels.is_empty() && fitted.has_room_for_levels(capacity) {
            fitted.ticks.clone_from(&axis.levels);
        }
        fitted
    }

    fn named(axis: &'a Axis, count: usize, capacity: usize) -> Self {
        let stride = count.div_ceil(capacity).max(1);
        let ticks = (0..count).step_by(stride).map(|index| index as f64).collect();
        let ends = Bounds { low: -0.5, high: count.max(1) as f64 - 0.5 };
        Self { axis, log_floor: None, ends, ticks, name_room: i32::MAX }
    }

    fn linear(axis: &'a Axis, ends: Bounds, capacity: usize) -> Self {
        let Bounds { low, high } = ends;
        let finest_step = if axis.unit == Unit::Whole { 1.0 } else { f64::MIN_POSITIVE };
        let step = round_number_from(((high - low) / capacity as f64).max(finest_step));
        let padding = (high - low) * PADDING;
        let start = if low >= 0.0 { (low - padding).max(0.0) } else { low };
        let first_multiple = (start / step).ceil();
        let ticks = (0..=capacity + 1)
            .map(|index| (first_multiple + index as f64) * step)
            .take_while(|&tick| tick <= high + padding)
            .collect();
        Self { axis, log_floor: None, ends, ticks, name_room: i32::MAX }
    }

    fn logarithmic(axis: &'a Axis, ends: Bounds, least_positive: f64, capacity: usize) -> Self {
        let decades = ends.high.log10() - least_positive.log10();
        let is_roomy = decades * ROUND_DIGITS.len() as f64 <= capacity as f64;
        let digits: &[f64] = if is_roomy || decades < FEW_DECADES { &ROUND_DIGITS } else { &[1.0] };
        let padding = 10_f64.powf(decades * PADDING);
        let visible = least_positive / padding..=ends.high * padding;
        let powers = least_positive.log10().floor() as i32..=ends.high.log10().ceil() as i32;
        let stride = (decades / capacity as f64).ceil().max(1.0) as usize;

        let mut ticks = Vec::new();
        if ends.low == 0.0 {
            ticks.push(0.0);
        }
        for power in powers.step_by(stride) {
            let round_numbers = digits.iter().map(|digit| digit * 10_f64.powi(power));
            ticks.extend(round_numbers.filter(|tick| visible.contains(tick)));
        }
        let zero_gap = (decades / SPAN_PER_ZERO_GAP).max(LEAST_ZERO_GAP);
        let log_floor = Some(least_positive / 10_f64.powf(zero_gap));
        Self { axis, log_floor, ends, ticks, name_room: i32::MAX }
    }

    fn has_room_for_levels(&self, capacity: usize) -> bool {
        self.axis.levels.windows(2).all(|pair| {
            let gap = self.position(pair[1]) - self.position(pair[0]);
            gap * capacity as f64 >= LEAST_LEVEL_GAP
        })
    }

    /// Shortens any name that is wider than `name_room`.
    pub(crate) fn with_name_room(self, name_room: i32) -> Self {
        Self { name_room, ..self }
    }

    pub(crate) fn widest_label(&self) -> i32 {
        self.ticks.iter().map(|tick| TYPEFACE.width(&self.format_ext(tick))).max().unwrap_or(0)
    }

    /// Keeps every second tick, or every third, and so on, until no labels touch on an axis of this
    /// `length`. `label_size` tells how much of it a label takes. A label may pass an end by
    /// `overhang`.
    pub(crate) fn thinned(
        mut self,
        length: i32,
        overhang: i32,
        label_size: fn(&str) -> i32,
    ) -> Self {
        let mut spans = Vec::new();
        for &tick in &self.ticks {
            let centre = self.map(&tick, (0, length));
            let reach = label_size(&self.format_ext(&tick)) / 2;
            let span = LabelSpan { tick, start: centre - reach, end: centre + reach };
            if span.start >= -overhang && span.end <= length + overhang {
                spans.push(span);
            }
        }
        let mut stride = 1;
        while any_touch(&spans, stride) {
            stride += 1;
        }
        self.ticks = spans.iter().step_by(stride).map(|span| span.tick).collect();
        self
    }

    pub(crate) fn title(&self) -> String {
        let title = &self.axis.title;
        match self.log_floor {
            Some(_) if self.ends.low == 0.0 => format!("{title} (0, then log)"),
            Some(_) => format!("{title} (log scale)"),
            None => title.clone(),
        }
    }

    /// How far along the axis `value` is, from 0 to 1.
    fn position(&self, value: f64) -> f64 {
        let scaled = |value: f64| match self.log_floor {
            Some(floor) => value.max(floor).ln(),
            None => value,
        };
        let start = scaled(self.ends.low);
        let share = (scaled(value) - start) / (scaled(self.ends.high) - start);
        let padding = if self.axis.names().is_some() { 0.0 } else { PADDING };
        ((share + padding) / (1.0 + 2.0 * padding)).clamp(0.0, 1.0)
    }
}

/// The ends of a linear axis that holds `data`. They are never the same.
fn linear_ends(axis: &Axis, data: Bounds) -> Bounds {
    let is_from_zero = axis.scale != Scale::Linear && axis.levels.is_empty();
    let low = if is_from_zero { data.low.min(0.0) } else { data.low };
    let high = data.high;
    if axis.unit == Unit::Share && (high > NEARLY_WHOLE || high == 0.0) {
        Bounds { low, high: 1.0 }
    } else if high - low > high.abs() * ROUNDING {
        Bounds { low, high }
    } else if high > 0.0 {
        // There is only one value, and it goes in the middle.
        Bounds { low: 0.0, high: 2.0 * high }
    } else {
        Bounds { low, high: 1.0 }
    }
}

/// The first round number that is at least `least`.
fn round_number_from(least: f64) -> f64 {
    let decade = 10_f64.powf(least.log10().floor());
    let mut round_numbers = ROUND_DIGITS.into_iter().map(|digit| digit * decade);
    round_numbers.find(|&number| number >= least).unwrap_or(10.0 * decade)
}

/// Whether any labels touch when only one in `stride` is kept.
fn any_touch(spans: &[LabelSpan], stride: usize) -> bool {
    let kept: Vec<&LabelSpan> = spans.iter().step_by(stride).collect();
    kept.windows(2).any(|pair| pair[0].end > pair[1].start)
}

impl Ranged for FittedAxis<'_> {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        start + (self.position(*value) * f64::from(end - start)).round() as i32
    }

    /// Plotters asks twice: for the ticks, and for the light lines between them, which we omit.
    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    /// It is endless, so that the line of the axis runs through the padding too.
    fn range(&self) -> Range<f64> {
        f64::NEG_INFINITY..f64::INFINITY
    }
}

impl ValueFormatter<f64> for FittedAxis<'_> {
    fn format_ext(&self, value: &f64) -> String {
        let Some(names) = self.axis.names() else {
            return self.axis.unit.label(*value, LABEL_DIGITS);
        };
        match names.get(*value as usize) {
            Some(name) => TYPEFACE.shortened(name, self.name_room),
            None => String::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extent(values: &[f64]) -> Extent {
        let mut extent = Extent::default();
        extent.extend(values.iter().copied());
        extent
    }

    fn labels(scale: Scale, unit: Unit, values: &[f64]) -> Vec<String> {
        let axis = Axis::new("", scale, unit);
        let fitted = FittedAxis::new(&axis, extent(values), 6);
        fitted.ticks.iter().map(|tick| fitted.format_ext(tick)).collect()
    }

    #[test]
    fn an_axis_with_zero_is_not_called_plain_log() {
        let axis = Axis::new("cost", Scale::Log, Unit::Whole);
        assert_eq!(FittedAxis::new(&axis, extent(&[1.0, 99.0]), 6).title(), "cost (log scale)");
        assert_eq!(
            FittedAxis::new(&axis, extent(&[0.0, 1.0, 99.0]), 6).title(),
            "cost (0, then log)"
        );
    }

    #[test]
    fn a_narrow_range_of_levels_fills_its_axis() {
        let sizes = vec![6.0, 8.0, 12.0];
        let axis = Axis { levels: sizes.clone(), ..Axis::new("", Scale::Log, Unit::Whole) };
        let fitted = FittedAxis::new(&axis, extent(&sizes), 6);
        assert_eq!(fitted.ends, Bounds { low: 6.0, high: 12.0 });
    }

    #[test]
    fn ticks_are_round_and_short() {
        assert_eq!(
            labels(Scale::Log, Unit::Whole, &[0.0, 1.0, 1e3]),
            ["0", "1", "10", "100", "1k"]
        );
        assert_eq!(
            labels(Scale::FromZero, Unit::Share, &[0.3]),
            ["0%", "5%", "10%", "15%", "20%", "25%", "30%"]
        );
        assert_eq!(labels(Scale::Log, Unit::Seconds, &[1e-5, 2e-3]), ["10 µs", "100 µs", "1 ms"]);
        assert_eq!(labels(Scale::FromZero, Unit::Whole, &[]), ["0", "1"]);
    }
}
