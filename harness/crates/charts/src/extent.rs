//! How far the axes of a figure have to reach.
//!
//! Panels stand side by side so that a reader can compare them. So all axes of a figure that
//! measure the same thing reach equally far.

use crate::axis::Axis;
use crate::bounds::Bounds;
use crate::figure::{Mark, Panel};

/// What one axis has to hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extent {
    /// There are none without any values.
    pub(crate) bounds: Option<Bounds>,
    /// A log scale begins here.
    pub(crate) least_positive: Option<f64>,
}

/// What the two axes of a panel have to hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extents {
    pub(crate) x: Extent,
    pub(crate) y: Extent,
}

impl Extend<f64> for Extent {
    fn extend<Values: IntoIterator<Item = f64>>(&mut self, values: Values) {
        for value in values.into_iter().filter(|value| value.is_finite()) {
            let bounds = self.bounds.get_or_insert(Bounds { low: value, high: value });
            bounds.low = bounds.low.min(value);
            bounds.high = bounds.high.max(value);
            if value > 0.0 {
                self.least_positive = Some(value.min(self.least_positive.unwrap_or(value)));
            }
        }
    }
}

impl Extent {
    fn include(&mut self, other: Self) {
        if let Some(Bounds { low, high }) = other.bounds {
            self.extend([low, high]);
        }
        self.extend(other.least_positive);
    }
}

impl Extents {
    /// The extents of each of `panels`, widened so that axes of the same thing are equal.
    pub(crate) fn shared_by(panels: &[Panel]) -> Vec<Self> {
        let own: Vec<Self> = panels.iter().map(Self::of).collect();
        let is_same =
            |one: &Axis, other: &Axis| one.title == other.title && one.scale == other.scale;
        let mut shared = own.clone();
        for (panel, extents) in panels.iter().zip(&mut shared) {
            for (other, other_extents) in panels.iter().zip(&own) {
                if is_same(&panel.x, &other.x) {
                    extents.x.include(other_extents.x);
                }
                if is_same(&panel.y, &other.y) {
                    extents.y.include(other_extents.y);
                }
            }
        }
        shared
    }

    fn of(panel: &Panel) -> Self {
        let mut extents = Self::default();
        for layer in &panel.layers {
            let reach = if let Mark::Bars { width } = layer.mark { width / 2.0 } else { 0.0 };
            for point in &layer.points {
                extents.x.extend([point.x - reach, point.x + reach]);
                extents.y.extend([point.y]);
                if let Some(range) = point.range {
                    let along = if panel.is_horizontal() { &mut extents.x } else { &mut extents.y };
                    along.extend([range.low, range.high]);
                }
            }
        }
        extents
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Layer, Point, Scale, Style, Unit};

    fn panel(x_title: &str, x: f64, y: f64) -> Panel {
        let axis = |title| Axis::new(title, Scale::Log, Unit::Real);
        let layer = Layer { mark: Mark::Dots, style: Style::BLACK, points: vec![Point::at(x, y)] };
        Panel { title: Vec::new(), x: axis(x_title), y: axis("share"), layers: vec![layer] }
    }

    #[test]
    fn axes_that_measure_the_same_thing_reach_equally_far() {
        let shared = Extents::shared_by(&[panel("steps", 1.0, 0.0), panel("restarts", 9.0, 5.0)]);
        for (extents, x) in shared.iter().zip([1.0, 9.0]) {
            assert_eq!(extents.x.bounds, Some(Bounds { low: x, high: x }));
            assert_eq!(extents.y.bounds, Some(Bounds { low: 0.0, high: 5.0 }));
            assert_eq!(extents.y.least_positive, Some(5.0));
        }
    }
}
