//! Draws a figure as SVG. Plotters works in whole units, so two of them make a pixel.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Figure, Ink, Layer, Mark, Panel, Point};
use crate::report::page::Escaped;
use crate::report::printable;

const WIDTH: i32 = 1800;
/// The height of a line of text.
const LINE: i32 = 34;
/// A generous width for a character: there are no fonts here to measure.
const CHARACTER: i32 = 13;
const MAX_CHARACTERS: usize = 84;
const MARGIN: i32 = 24;
const X_LABELS: i32 = 84;
const KEY_WIDTH: i32 = 64;
const TEXT: RGBColor = RGBColor(34, 34, 34);

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
type Spot = (i32, i32);

impl Figure {
    pub(in crate::report) fn to_svg(&self) -> String {
        let count = self.panels.len().max(1);
        let rows = count.div_ceil(self.columns);
        let columns = count.div_ceil(rows);
        let heights = self
            .panels
            .chunks(columns)
            .map(|row| row.iter().map(|panel| panel.height(columns)).max().unwrap_or(0));
        let heights: Vec<i32> = heights.collect();
        let keys = self.key_spots(heights.iter().sum::<i32>() + LINE / 2);
        let height = keys.last().map_or(heights.iter().sum(), |(_, y)| y + LINE);

        let mut svg = String::new();
        let canvas = SVGBackend::with_string(&mut svg, (WIDTH as u32, height as u32));
        self.draw(&canvas.into_drawing_area(), columns, &heights, &keys)
            .expect("drawing into a string cannot fail");
        let body = svg.split_once('\n').map_or("", |(_, body)| body);
        // What every element would repeat is said once.
        let body = body.replace(" opacity=\"1\"", "").replace(" font-family=\"sans-serif\"", "");
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"Helvetica, Arial, sans-serif\" \
             stroke-linejoin=\"round\" role=\"img\">\n<desc>{}</desc>\n{body}",
            WIDTH / 2,
            height / 2,
            Escaped(&self.caption)
        )
    }

    /// Where each key of the legend starts: in one line if they fit, else in even columns.
    fn key_spots(&self, top: i32) -> Vec<Spot> {
        let widths = self.legend.iter().map(|key| KEY_WIDTH + text_width(&key.name) + MARGIN);
        let total: i32 = widths.clone().sum();
        if total <= WIDTH - 2 * MARGIN {
            let start = (WIDTH - total) / 2;
            return widths
                .scan(start, |x, width| Some((std::mem::replace(x, *x + width), top)))
                .collect();
        }
        let widest = widths.max().unwrap_or(WIDTH);
        let across = ((WIDTH - 2 * MARGIN) / widest).max(1);
        let left = (WIDTH - across * widest) / 2;
        let spot = |index| (left + index % across * widest, top + index / across * LINE);
        (0..self.legend.len() as i32).map(spot).collect()
    }

    fn draw(&self, canvas: &Canvas<'_>, columns: usize, heights: &[i32], keys: &[Spot]) -> Drawn {
        canvas.fill(&WHITE)?;
        let (width, mut top) = (WIDTH / columns as i32, 0);
        let names = self.panels.iter().map(Panel::y_labels).max().unwrap_or(0);
        for (row, &height) in self.panels.chunks(columns).zip(heights) {
            for (column, panel) in (0..).zip(row) {
                panel.draw(canvas, (column * width, top), (width, height), names)?;
            }
            top += height;
        }
        for (key, &(x, y)) in self.legend.iter().zip(keys) {
            let centre = (x + 26, y);
            if matches!(key.mark, Mark::Trend | Mark::Curve) {
                line(canvas, vec![(x + 2, y), (x + 50, y)], key.ink, 4)?;
            }
            match key.mark {
                Mark::Dots | Mark::Trend | Mark::Curve => symbol(canvas, centre, key.ink, false)?,
                Mark::Crosses => cross(canvas, centre, key.ink)?,
                Mark::Bars(_) | Mark::Tile(_) => {
                    block(canvas, (x + 10, y - 11), (x + 50, y + 11), key.ink)?;
                }
            }
            text(canvas, &key.name, (x + KEY_WIDTH - 4, y), HPos::Left, TEXT)?;
        }
        canvas.present()
    }
}

impl Panel {
    fn height(&self, columns: usize) -> i32 {
        let plot = match self.y.names() {
            Some(names) if self.is_horizontal() => names.len() as i32 * LINE + LINE / 2,
            Some(names) => (names.len() as i32 * LINE).max(200),
            None => [620, 420, 280][columns.min(3) - 1],
        };
        self.top() + plot + X_LABELS + MARGIN
    }

    fn top(&self) -> i32 {
        MARGIN + self.title.len() as i32 * LINE
    }

    /// The width of what stands left of the plot.
    fn y_labels(&self) -> i32 {
        let title = if self.y.title.is_empty() { 0 } else { LINE + 8 };
        let widest = |names: &[String]| names.iter().map(|name| text_width(name)).max();
        title + self.y.names().and_then(widest).unwrap_or(6 * CHARACTER) + 16
    }

    fn draw(&self, canvas: &Canvas<'_>, corner: Spot, size: Spot, y_labels: i32) -> Drawn {
        let y_labels = y_labels.min(size.0 * 2 / 3);
        let width = size.0 - y_labels - 2 * MARGIN;
        let height = size.1 - self.top() - X_LABELS - MARGIN;
        for (index, title) in (0..).zip(&self.title) {
            let overhang = (text_width(title) - width).max(0) / 2;
            let x = corner.0 + MARGIN / 2 + y_labels + width / 2 - overhang.min(y_labels / 2);
            text(canvas, title, (x, corner.1 + MARGIN + 10 + index * LINE), HPos::Center, TEXT)?;
        }

        let is_horizontal = self.is_horizontal();
        let extent = |along_x: bool| {
            self.layers.iter().flat_map(move |layer| {
                let reach = if let Mark::Bars(width) = layer.mark { width / 2.0 } else { 0.0 };
                layer.points.iter().flat_map(move |point| {
                    let own = if along_x {
                        (point.x - reach, point.x + reach)
                    } else {
                        (point.y, point.y)
                    };
                    let range = point.range.filter(|_| along_x == is_horizontal).unwrap_or(own);
                    [own.0, own.1, range.0, range.1]
                })
            })
        };
        let widest = self.x.names().and_then(|names| names.iter().map(|it| text_width(it)).max());
        let x = self.x.fit(
            extent(true),
            (width / widest.map_or(100, |it| it + 6)).min(if widest.is_some() { 60 } else { 11 })
                as usize,
        );
        let row = if self.y.names().is_some() { LINE - 4 } else { 56 };
        let y = self.y.fit(extent(false), (height / row) as usize);
        let titles = (x.title(), y.title());

        let mut chart = ChartBuilder::on(&canvas.clone().shrink(corner, size))
            .margin(MARGIN)
            .margin_top(self.top())
            .margin_left(MARGIN / 2)
            .margin_right(MARGIN * 3 / 2)
            .x_label_area_size(X_LABELS)
            .y_label_area_size(y_labels)
            .build_cartesian_2d(x, y)?;
        chart
            .configure_mesh()
            .bold_line_style(RGBColor(232, 232, 232).stroke_width(2))
            .axis_style(RGBColor(110, 110, 110).stroke_width(2))
            .set_all_tick_mark_size(7)
            .label_style(font(TEXT))
            .x_desc(clipped(&titles.0))
            .y_desc(clipped(&titles.1))
            .draw()?;
        let spot = |x, y| chart.backend_coord(&(x, y));
        self.layers.iter().try_for_each(|layer| layer.draw(canvas, &spot, is_horizontal))
    }
}

impl Layer {
    fn draw(
        &self,
        canvas: &Canvas<'_>,
        spot: &dyn Fn(f64, f64) -> Spot,
        is_horizontal: bool,
    ) -> Drawn {
        let ink = self.ink;
        let centre = |point: &Point| spot(point.x, point.y);
        let ends = |point: &Point| {
            let end =
                |value| if is_horizontal { spot(value, point.y) } else { spot(point.x, value) };
            point.range.map(|(low, high)| (end(low), end(high)))
        };
        let mut path: Vec<Spot> = self.points.iter().map(centre).collect();
        path.dedup();
        match &self.mark {
            Mark::Dots | Mark::Trend => {
                if self.mark == Mark::Trend {
                    line(canvas, path, ink, 3)?;
                }
                // Symbols that crowd each other would only hide the line.
                let stride =
                    if self.mark == Mark::Trend { self.points.len().div_ceil(40) } else { 1 };
                for (index, point) in self.points.iter().enumerate() {
                    if let Some((low, high)) = ends(point) {
                        line(canvas, vec![low, high], ink, 3)?;
                    }
                    if index % stride == 0 || point.is_hollow {
                        symbol(canvas, centre(point), ink, point.is_hollow)?;
                    }
                }
                Ok(())
            }
            Mark::Curve => {
                let (mut band, upper): (Vec<_>, Vec<_>) =
                    self.points.iter().filter_map(ends).unzip();
                band.extend(upper.into_iter().rev());
                if !band.is_empty() {
                    canvas.draw(&Polygon::new(band, ink.colour.mix(0.13)))?;
                }
                let marked = crate::report::spread(path.iter().copied(), 5);
                line(canvas, path, ink, 4)?;
                marked.into_iter().skip(1).try_for_each(|at| symbol(canvas, at, ink, false))
            }
            Mark::Crosses => path.into_iter().try_for_each(|at| cross(canvas, at, ink)),
            Mark::Bars(width) => self.points.iter().try_for_each(|point| {
                let (low, high) = point.range.unwrap_or((0.0, point.y));
                let (left, top) = spot(point.x - width / 2.0, high);
                let (right, bottom) = spot(point.x + width / 2.0, low);
                block(canvas, (left + 1, top), ((right - 1).max(left + 2), bottom), ink)
            }),
            Mark::Tile(label) => self.points.iter().try_for_each(|point| {
                let (left, top) = spot(point.x - 0.5, point.y + 0.5);
                let (right, bottom) = spot(point.x + 0.5, point.y - 0.5);
                block(canvas, (left + 1, top + 1), (right - 1, bottom - 1), ink)?;
                if text_width(label) + 6 > right - left {
                    let mark = if point.is_hollow {
                        label.trim_start_matches(|c| !"*†".contains(c))
                    } else {
                        return Ok(());
                    };
                    return text(
                        canvas,
                        mark,
                        centre(point),
                        HPos::Center,
                        if ink.is_dark() { WHITE } else { TEXT },
                    );
                }
                text(
                    canvas,
                    label,
                    centre(point),
                    HPos::Center,
                    if ink.is_dark() { WHITE } else { TEXT },
                )
            }),
        }
    }
}

fn line(canvas: &Canvas<'_>, path: Vec<Spot>, ink: Ink, width: u32) -> Drawn {
    canvas.draw(&PathElement::new(path, ink.colour.stroke_width(width)))
}

fn block(canvas: &Canvas<'_>, top_left: Spot, bottom_right: Spot, ink: Ink) -> Drawn {
    canvas.draw(&Rectangle::new([top_left, bottom_right], ink.colour.filled()))
}

fn symbol(canvas: &Canvas<'_>, (x, y): Spot, ink: Ink, is_hollow: bool) -> Drawn {
    let corners: Vec<Spot> = ink.symbol.iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
    if !is_hollow {
        return canvas.draw(&Polygon::new(corners, ink.colour));
    }
    let outline = [&corners[..], &corners[..2]].concat();
    canvas.draw(&Polygon::new(corners, WHITE))?;
    line(canvas, outline, ink, 3)
}

fn cross(canvas: &Canvas<'_>, centre: Spot, ink: Ink) -> Drawn {
    canvas.draw(&Cross::new(centre, 9, ink.colour.stroke_width(2)))
}

fn text(canvas: &Canvas<'_>, words: &str, at: Spot, side: HPos, colour: RGBColor) -> Drawn {
    canvas.draw(&Text::new(clipped(words), at, font(colour).pos(Pos::new(side, VPos::Center))))
}

fn font(colour: RGBColor) -> TextStyle<'static> {
    // Plotters divides this by 1.24, which makes 25.
    ("sans-serif", 31).into_font().color(&colour)
}

fn text_width(text: &str) -> i32 {
    text.chars().take(MAX_CHARACTERS + 1).count() as i32 * CHARACTER
}

pub(super) fn clipped(text: &str) -> String {
    let ellipsis = text.chars().nth(MAX_CHARACTERS).map(|_| '…');
    printable(text).take(MAX_CHARACTERS).chain(ellipsis).collect()
}
