//! Puzzles as SVG: a [`Panel`] for each grid, on one sheet.
//!
//! `format::sketch` decides what is drawn. [`painter`] draws each figure with the [`shapes`], [`grid`]
//! puts those between the grid's lines and its digits, and [`panel`] adds the words around it.

mod canvas;
mod grid;
mod list;
mod painter;
mod panel;
mod shapes;

use canvas::{Canvas, Point, scaled};
pub(crate) use painter::DAGGER;
pub(crate) use panel::{Panel, Words};

const MARGIN: f64 = 0.3;

/// The room above a panel for its puzzle's number.
const NUMBER_HEIGHT: f64 = 0.5;

/// One document, with the panels in rows of up to four. Each comes with the number of its puzzle,
/// which is shown if there are several.
pub(crate) fn sheet(panels: &[(usize, Panel)]) -> String {
    let is_numbered = panels.iter().any(|(number, _)| *number != panels[0].0);
    let above = if is_numbered { NUMBER_HEIGHT } else { 0.0 };
    let columns = panels.len().isqrt().clamp(3, 4).min(panels.len()).max(1);
    let pitch = panels.iter().map(|(_, panel)| panel.size.0).fold(0.0, f64::max) + 2.0 * MARGIN;
    let mut canvas = Canvas::default();
    let mut top = 0.0;
    for row in panels.chunks(columns) {
        for (column, (number, panel)) in row.iter().enumerate() {
            let corner = Point(column as f64 * pitch + MARGIN, top + MARGIN);
            if is_numbered {
                let style = r##"fill="#000" font-weight="bold" text-anchor="start""##;
                canvas.text(corner + Point(0.0, 0.2), 0.36, style, &format!("No. {number}"));
            }
            canvas.insert(corner + Point(0.0, above), &panel.canvas);
        }
        let tallest = row.iter().map(|(_, panel)| panel.size.1).fold(0.0, f64::max);
        top += above + tallest + 2.0 * MARGIN;
    }
    let [width, height] = [pitch * columns as f64, top].map(scaled);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"
 font-family="Helvetica, Arial, sans-serif" text-anchor="middle" fill="none" stroke-linejoin="round">
<rect width="100%" height="100%" fill="#fff"/>
{}</svg>
"##,
        canvas.0
    )
}
