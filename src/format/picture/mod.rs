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
pub(crate) use panel::{Captions, Panel};

const MARGIN: f64 = 0.3;

/// The room above a panel for its puzzle's number.
const NUMBER_HEIGHT: f64 = 0.5;

/// One document, with the panels in rows of up to four. Each comes with the number of its puzzle,
/// which is shown if there are several.
pub(crate) fn sheet(panels: &[(usize, Panel)]) -> String {
    let first_number = panels.first().map(|(number, _)| number);
    let is_numbered = panels.iter().any(|(number, _)| Some(number) != first_number);
    let above = if is_numbered { NUMBER_HEIGHT } else { 0.0 };
    let columns = column_count(panels.len());
    let widest = panels.iter().map(|(_, panel)| panel.width).fold(0.0, f64::max);
    let pitch = widest + 2.0 * MARGIN;
    let mut canvas = Canvas::default();
    let mut top = 0.0;
    for row in panels.chunks(columns) {
        for (column, (number, panel)) in row.iter().enumerate() {
            let corner = Point::new(column as f64 * pitch + MARGIN, top + MARGIN);
            if is_numbered {
                let style = r##"fill="#000" font-weight="bold" text-anchor="start""##;
                canvas.text(corner + Point::new(0.0, 0.2), 0.36, style, &format!("No. {number}"));
            }
            canvas.insert(corner + Point::new(0.0, above), &panel.canvas);
        }
        let tallest = row.iter().map(|(_, panel)| panel.height).fold(0.0, f64::max);
        top += above + tallest + 2.0 * MARGIN;
    }
    document(&canvas, pitch * columns as f64, top)
}

/// Three columns, or four from 16 panels on, but none that would stay empty. Four panels make a square.
fn column_count(panels: usize) -> usize {
    match panels {
        0 | 1 => 1,
        2 | 4 => 2,
        3 | 5..16 => 3,
        _ => 4,
    }
}

fn document(canvas: &Canvas, width: f64, height: f64) -> String {
    let width = scaled(width);
    let height = scaled(height);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"
 font-family="Helvetica, Arial, sans-serif" text-anchor="middle" fill="none" stroke-linejoin="round">
<rect width="100%" height="100%" fill="#fff"/>
{}</svg>
"##,
        canvas.svg()
    )
}
