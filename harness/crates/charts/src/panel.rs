//! Lays out and draws one panel, so that all its text has room.
//!
//! From the top, a panel has its title, its plot, and the labels and title of the x axis. The
//! labels and title of the y axis stand left of the plot.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use crate::axis::Scale;
use crate::extent::Extents;
use crate::figure::{Layer, Mark, Panel};
use crate::fitted_axis::FittedAxis;
use crate::layer::PlacedLayer;
use crate::shapes::{
    self, Canvas, Corners, DrawResult, LINE_HEIGHT, MARGIN, Position, TEXT_COLOUR, THIN_STROKE,
    TYPEFACE,
};

/// The height of the labels and the title of the x axis.
const X_LABELS_HEIGHT: i32 = 84;
const Y_TITLE_WIDTH: i32 = LINE_HEIGHT + 8;
/// The room right of the plot, into which its last label may reach.
const OVERHANG: i32 = 36;
/// How far a label of the y axis may reach past the plot. Any further, it could meet one of the x
/// axis.
const Y_OVERHANG: i32 = 6;
/// The room between a label and what is beside it.
const GAP: i32 = 16;
/// The rest of a longer title is left out, so that the plot keeps its room.
const MAX_TITLE_LINES: usize = 6;

// A narrower plot is also lower, so that it keeps its shape.
const WIDE_PANEL: i32 = 1200;
const MEDIUM_PANEL: i32 = 640;
const TALL_PLOT: i32 = 560;
const MEDIUM_PLOT: i32 = 420;
const LOW_PLOT: i32 = 320;
const LOWEST_HEAT_MAP: i32 = 200;
/// A plot grows up to this height to hold the title of its y axis, which is shortened after that.
const TALLEST_PLOT: i32 = 620;

// The room that one label gets along each axis. Names may stand closer than numbers, because each
// of them has to be shown.
const X_NUMBER_ROOM: i32 = 80;
const Y_NUMBER_ROOM: i32 = 56;
const Y_NAME_ROOM: i32 = LINE_HEIGHT - 4;
/// This many are enough for every tenth from 0% to 100%.
const MAX_X_NUMBERS: i32 = 11;
const TICK_LENGTH: i32 = 7;
const GRID_COLOUR: RGBColor = RGBColor(232, 232, 232);
const AXIS_COLOUR: RGBColor = RGBColor(110, 110, 110);

/// The most that two neighbouring trends are moved apart.
const MAX_SHIFT: i32 = 8;
/// The most that the first and the last trend are moved apart.
const MAX_TOTAL_SHIFT: i32 = 48;

/// A panel, with its size.
pub(crate) struct PanelLayout<'a> {
    pub(crate) panel: &'a Panel,
    pub(crate) extents: Extents,
    pub(crate) width: i32,
    pub(crate) height: i32,
}

/// The height that `panel` needs at this `width`.
pub(crate) fn height(panel: &Panel, extents: Extents, width: i32) -> i32 {
    let for_data = match panel.y.names() {
        Some(names) if panel.is_horizontal() => names.len() as i32 * LINE_HEIGHT + LINE_HEIGHT / 2,
        Some(names) => (names.len() as i32 * LINE_HEIGHT).max(LOWEST_HEAT_MAP),
        None if width >= WIDE_PANEL => TALL_PLOT,
        None if width >= MEDIUM_PANEL || panel.y.scale == Scale::Log => MEDIUM_PLOT,
        None => LOW_PLOT,
    };
    // The title depends on the scale that the values get, and not on the number of ticks.
    let y_title = FittedAxis::new(&panel.y, extents.y, 0).title();
    let for_title = TYPEFACE.width(&y_title).min(TALLEST_PLOT);
    plot_top(panel, width) + for_data.max(for_title) + X_LABELS_HEIGHT + MARGIN
}

fn title_lines(panel: &Panel, width: i32) -> Vec<String> {
    let room = width - 2 * MARGIN;
    let lines = panel.title.iter().flat_map(|part| TYPEFACE.wrapped(part, &[':', ' '], room));
    lines.take(MAX_TITLE_LINES).map(|line| TYPEFACE.shortened(&line, room)).collect()
}

fn plot_top(panel: &Panel, width: i32) -> i32 {
    MARGIN + title_lines(panel, width).len() as i32 * LINE_HEIGHT
}

impl PanelLayout<'_> {
    /// The width that it needs left of the plot.
    pub(crate) fn y_labels_width(&self) -> i32 {
        let title_width = if self.panel.y.title.is_empty() { 0 } else { Y_TITLE_WIDTH };
        title_width + self.y_axis().widest_label().max(2 * GAP) + GAP
    }

    /// Draws the panel with its top left at `corner`, and returns the corners of its bars.
    pub(crate) fn draw(
        &self,
        canvas: &Canvas<'_>,
        corner: Position,
        y_labels_width: i32,
    ) -> DrawResult<Vec<Corners>> {
        let plot_left = MARGIN / 2 + y_labels_width;
        let plot_width = self.width - plot_left - OVERHANG;
        self.draw_title(canvas, corner, plot_left + plot_width / 2)?;

        let x_axis = self.x_axis(plot_width);
        let y_axis = self.y_axis();
        let x_title = TYPEFACE.shortened(&x_axis.title(), plot_width + 2 * OVERHANG);
        let y_title = TYPEFACE.shortened(&y_axis.title(), self.plot_height());
        let mut chart = ChartBuilder::on(&canvas.clone().shrink(corner, (self.width, self.height)))
            .margin(MARGIN)
            .margin_top(plot_top(self.panel, self.width))
            .margin_left(MARGIN / 2)
            .margin_right(OVERHANG)
            .x_label_area_size(X_LABELS_HEIGHT)
            .y_label_area_size(y_labels_width)
            .build_cartesian_2d(x_axis, y_axis)?;
        chart
            .configure_mesh()
            .bold_line_style(GRID_COLOUR.stroke_width(THIN_STROKE))
            .axis_style(AXIS_COLOUR.stroke_width(THIN_STROKE))
            .set_all_tick_mark_size(TICK_LENGTH)
            .label_style(shapes::font(TEXT_COLOUR))
            .x_desc(x_title)
            .y_desc(y_title)
            .draw()?;

        let mut bars = Vec::new();
        let layers = &self.panel.layers;
        for (layer, shift) in layers.iter().zip(sideways_shifts(layers, plot_width)) {
            let locate = |x_value, y_value| {
                let (x, y) = chart.backend_coord(&(x_value, y_value));
                (x + shift, y)
            };
            let placed =
                PlacedLayer { layer, locate: &locate, is_horizontal: self.panel.is_horizontal() };
            placed.draw(canvas)?;
            bars.extend(placed.bars());
        }
        Ok(bars)
    }

    /// Each line stands over the middle of the plot, unless it would then leave the panel.
    fn draw_title(
        &self,
        canvas: &Canvas<'_>,
        (left, top): Position,
        plot_middle: i32,
    ) -> DrawResult {
        let mut y = top + MARGIN + 2;
        for line in title_lines(self.panel, self.width) {
            let furthest_right = self.width - MARGIN - TYPEFACE.width(&line) / 2;
            let x = left + plot_middle.min(furthest_right);
            shapes::text(canvas, &line, (x, y), HPos::Center, TEXT_COLOUR)?;
            y += LINE_HEIGHT;
        }
        Ok(())
    }

    fn plot_height(&self) -> i32 {
        self.height - plot_top(self.panel, self.width) - X_LABELS_HEIGHT - MARGIN
    }

    fn x_axis(&self, plot_width: i32) -> FittedAxis<'_> {
        let axis = &self.panel.x;
        let name_room = (plot_width / 2 - GAP).max(0);
        let names = axis.names().unwrap_or_default();
        let capacity = match names.iter().map(|name| TYPEFACE.width(name)).max() {
            Some(widest) => plot_width / (widest.min(name_room) + GAP),
            None => (plot_width / X_NUMBER_ROOM).min(MAX_X_NUMBERS),
        };
        let label_width = |label: &str| TYPEFACE.width(label) + GAP;
        FittedAxis::new(axis, self.extents.x, capacity as usize).with_name_room(name_room).thinned(
            plot_width,
            OVERHANG + GAP / 2,
            label_width,
        )
    }

    fn y_axis(&self) -> FittedAxis<'_> {
        let axis = &self.panel.y;
        let plot_height = self.plot_height();
        let label_room = if axis.names().is_some() { Y_NAME_ROOM } else { Y_NUMBER_ROOM };
        // A row of dots needs less of the width than a heat map does.
        let name_room =
            if self.panel.is_horizontal() { self.width * 3 / 5 } else { self.width / 3 };
        FittedAxis::new(axis, self.extents.y, (plot_height / label_room) as usize)
            .with_name_room(name_room)
            .thinned(plot_height, Y_OVERHANG, |_| Y_NAME_ROOM)
    }
}

/// How far right each layer moves, so that whiskers at one x stand side by side.
fn sideways_shifts(layers: &[Layer], plot_width: i32) -> Vec<i32> {
    let has_whiskers = |layer: &Layer| {
        layer.mark == Mark::Trend && layer.points.iter().any(|point| point.range.is_some())
    };
    let count = layers.iter().filter(|layer| has_whiskers(layer)).count() as i32;
    let most_points = layers.iter().map(|layer| layer.points.len()).max().unwrap_or(0) as i32;
    // The whiskers at one x may take up half of the way to the next.
    let room = MAX_TOTAL_SHIFT.min(plot_width / (2 * most_points).max(1));
    let step = MAX_SHIFT.min(room / count.max(1));

    let mut shifts = Vec::new();
    let mut shifted = 0;
    for layer in layers {
        if has_whiskers(layer) {
            shifts.push((2 * shifted + 1 - count) * step / 2);
            shifted += 1;
        } else {
            shifts.push(0);
        }
    }
    shifts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bounds::Bounds;
    use crate::{Point, Style};

    #[test]
    fn whiskers_at_one_x_stand_side_by_side() {
        let point = Point { range: Some(Bounds { low: 0.0, high: 2.0 }), ..Point::at(8.0, 1.0) };
        let marks = [Mark::Trend, Mark::Trend, Mark::Trend, Mark::Crosses];
        let layers = marks.map(|mark| Layer { mark, style: Style::BLACK, points: vec![point] });
        assert_eq!(sideways_shifts(&layers, 1800), [-MAX_SHIFT, 0, MAX_SHIFT, 0]);
    }
}
