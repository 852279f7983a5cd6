//! Draws a whole figure as SVG: its panels in a grid, and its legend under them.

use plotters::prelude::*;

use crate::extent::Extents;
use crate::figure::Figure;
use crate::html::Escaped;
use crate::legend::Legend;
use crate::panel::{self, PanelLayout};
use crate::shapes::{Canvas, Corners, DrawResult};

/// The width of a figure that fills the report's page.
pub const PAGE_WIDTH: i32 = 1800;
/// The width of a figure that fills the screen of a phone.
pub const PHONE_WIDTH: i32 = 700;
/// Plotters works in whole units, and this many keep its lines smooth.
pub const UNITS_PER_PIXEL: i32 = 2;
/// A narrower panel would be mostly labels.
const NARROWEST_PANEL: i32 = PAGE_WIDTH / 3;
/// Plotters repeats these attributes on many elements. We remove them to keep the file small. Each
/// is either a default of SVG, or is set once in our opening tag.
const REPEATED: [&str; 4] =
    [" opacity=\"1\"", " font-family=\"sans-serif\"", " font-size=\"25\"", " stroke=\"none\""];

/// A figure that has been drawn.
#[derive(Debug)]
pub struct Drawing {
    /// The whole `<svg>` element.
    pub svg: String,
    /// Where its bars are, in the order of their panels, layers and points.
    pub bars: Vec<Corners>,
}

/// Draws `figure` at this `width`. Its height follows from what it holds.
pub fn draw(figure: &Figure, width: i32) -> Drawing {
    let rows = lay_out_panels(figure, width);
    let panels_height = rows.iter().map(|row| row[0].height).sum();
    let legend = Legend::new(&figure.legend, width, panels_height);
    let height = legend.bottom().unwrap_or(panels_height);

    let mut drawn = String::new();
    let backend = SVGBackend::with_string(&mut drawn, (width as u32, height as u32));
    let bars = draw_parts(&backend.into_drawing_area(), &rows, &legend)
        .expect("drawing into a string cannot fail");

    // Plotters' first line is its opening tag, which ours replaces.
    let mut body = drawn.split_once('\n').map_or("", |(_, body)| body).to_owned();
    for attribute in REPEATED {
        body = body.replace(attribute, "");
    }
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"Helvetica, Arial, sans-serif\" \
         font-size=\"25\" stroke-linejoin=\"round\" role=\"img\">\n<desc>{}</desc>\n{body}",
        width / UNITS_PER_PIXEL,
        height / UNITS_PER_PIXEL,
        Escaped(&figure.caption)
    );
    Drawing { svg, bars }
}

/// Rows of panels that are as evenly filled as they can be. No row is empty.
fn lay_out_panels(figure: &Figure, figure_width: i32) -> Vec<Vec<PanelLayout<'_>>> {
    let count = figure.panels.len().max(1);
    let most_columns = figure.columns.min((figure_width / NARROWEST_PANEL).max(1) as usize);
    let row_count = count.div_ceil(most_columns);
    let columns = count.div_ceil(row_count);
    let width = figure_width / columns as i32;

    let all_extents = Extents::shared_by(&figure.panels);
    let mut rows = Vec::new();
    for (panels, extents) in figure.panels.chunks(columns).zip(all_extents.chunks(columns)) {
        // All the panels of a row get the height of the tallest.
        let mut height = 0;
        for (panel, &extents) in panels.iter().zip(extents) {
            height = height.max(panel::height(panel, extents, width));
        }
        let mut row = Vec::new();
        for (panel, &extents) in panels.iter().zip(extents) {
            row.push(PanelLayout { panel, extents, width, height });
        }
        rows.push(row);
    }
    rows
}

fn draw_parts(
    canvas: &Canvas<'_>,
    rows: &[Vec<PanelLayout<'_>>],
    legend: &Legend<'_>,
) -> DrawResult<Vec<Corners>> {
    canvas.fill(&WHITE)?;
    // Every panel gets the same room for its labels, so that the plots line up.
    let y_labels_width = rows.iter().flatten().map(PanelLayout::y_labels_width).max().unwrap_or(0);
    let mut bars = Vec::new();
    let mut top = 0;
    for row in rows {
        let mut left = 0;
        for panel in row {
            bars.extend(panel.draw(canvas, (left, top), y_labels_width)?);
            left += panel.width;
        }
        top += row[0].height;
    }
    legend.draw(canvas)?;
    canvas.present()?;
    Ok(bars)
}
