//! The grid itself: its lines, borders and digits, with the figures of its rules between them.

use super::canvas::{Canvas, Point, stroke};
use super::painter::Layers;
use super::shapes::centre;
use crate::format::drawing::{Contents, Drawing, push_drawn_symbol};
use crate::grid::{Cell, Rules, Value};

const GIVEN: &str = r##"fill="#000" font-weight="bold""##;
const FOUND: &str = r##"fill="#1d55b3""##;

pub(super) fn draw(drawing: &Drawing, layers: &Layers) -> Canvas {
    let shape = drawing.puzzle.shape();
    let side = shape.side() as f64;
    let starred: Vec<Cell> = shape.cells().filter(|&cell| (drawing.is_marked)(cell)).collect();
    let mut canvas = Canvas::default();

    for &cell in &starred {
        canvas.rectangle(centre(shape, cell), Point(1.0, 1.0), 0.0, r##"fill="#ffe9a8""##);
    }
    for layer in [&layers.shading, &layers.glow, &layers.thick_lines, &layers.lines, &layers.badges]
    {
        canvas.0 += &layer.0;
    }

    let steps = (1..shape.side()).map(|i| i as f64);
    let thin =
        steps.flat_map(|i| [[Point(i, 0.0), Point(i, side)], [Point(0.0, i), Point(side, i)]]);
    canvas.lines(thin, &stroke("#777", 0.02));
    let thick = format!(r#"stroke-linecap="square" {}"#, stroke("#000", 0.06));
    canvas.lines(borders(drawing.puzzle.rules()), &thick);
    canvas.rectangle(Point(side, side) * 0.5, Point(side, side), 0.0, &thick);

    canvas.0 += &layers.over.0;
    canvas.0 += &layers.labels.0;
    for &cell in &starred {
        canvas.text(centre(shape, cell) + Point(0.34, -0.17), 0.42, GIVEN, "*");
    }
    for cell in shape.cells() {
        fill(&mut canvas, drawing, cell, layers.has_cages);
    }
    canvas
}

/// The edges at which two regions meet.
fn borders(rules: &Rules) -> Vec<[Point; 2]> {
    let shape = rules.shape();
    let mut borders = Vec::new();
    for cell in shape.cells() {
        let is_across =
            |&next: &Cell| next > cell && rules.region_of(next) != rules.region_of(cell);
        for next in shape.neighbours(cell).filter(is_across) {
            let (from, to) = (centre(shape, cell), centre(shape, next));
            borders.push([-0.5, 0.5].map(|reach| (from + to) * 0.5 + (to - from).turned() * reach));
        }
    }
    borders
}

/// Writes a cell's value, or each of its candidates in a place of its own.
fn fill(canvas: &mut Canvas, drawing: &Drawing, cell: Cell, has_cages: bool) {
    let shape = drawing.puzzle.shape();
    let at = centre(shape, cell);
    let values: Vec<Value> = match &drawing.contents {
        Contents::Values(values) => Vec::from_iter(Some(values[cell.index()]).filter(|&v| v != 0)),
        Contents::Marks(marks) => marks.candidates().of(cell).collect(),
    };
    let across = (shape.side() - 1).isqrt() + 1;
    let style = if drawing.puzzle.given(cell).is_some() { GIVEN } else { FOUND };
    let mut longest = String::new();
    push_drawn_symbol(&mut longest, shape.side() as Value, drawing.symbols, shape);
    let size = f64::min(0.58, 0.95 / longest.chars().count() as f64);
    // Candidates keep clear of a cage's outline and total.
    let (span, down) = if has_cages { (0.62, 0.08) } else { (0.78, 0.0) };
    for &value in &values {
        let mut text = String::new();
        push_drawn_symbol(&mut text, value, drawing.symbols, shape);
        if values.len() == 1 {
            return canvas.text(at, size, style, &text);
        }
        let place = usize::from(value - 1);
        let pitch = span / across as f64;
        let offset = |i: usize| (i as f64 + 0.5) * pitch - span / 2.0;
        let spot = Point(offset(place % across), offset(place / across) + down);
        canvas.text(at + spot, 1.5 * size * pitch, style, &text);
    }
}
