//! The grid itself: its lines, borders and digits, with the figures of its rules between them.

use super::canvas::{Canvas, Point, stroke};
use super::painter::Layers;
use super::shapes::centre;
use crate::format::drawing::{Contents, Drawing};
use crate::grid::{Cell, Rules, Value};

// The styles of the values that are given, and of all others.
const GIVEN: &str = r##"fill="#000" font-weight="bold""##;
const FOUND: &str = r##"fill="#1d55b3""##;

pub(super) fn draw(drawing: &Drawing, layers: &Layers) -> Canvas {
    let board = drawing.puzzle.board();
    let starred: Vec<Cell> = board.cells().filter(|&cell| (drawing.is_marked)(cell)).collect();
    let mut canvas = Canvas::default();

    for &cell in &starred {
        canvas.rectangle(centre(board, cell), Point::new(1.0, 1.0), 0.0, r##"fill="#ffe9a8""##);
    }
    for layer in [&layers.shading, &layers.glow, &layers.thick_lines, &layers.lines, &layers.badges]
    {
        canvas.append(layer);
    }
    draw_lines(&mut canvas, drawing.puzzle.rules());
    canvas.append(&layers.over);
    canvas.append(&layers.labels);
    for &cell in &starred {
        canvas.text(centre(board, cell) + Point::new(0.34, -0.17), 0.42, GIVEN, "*");
    }
    for cell in board.cells() {
        write_cell(&mut canvas, drawing, cell, layers);
    }
    canvas
}

/// Thin lines between all cells, and thick ones around the regions and the grid.
fn draw_lines(canvas: &mut Canvas, rules: &Rules) {
    let side = rules.board().rows() as f64;
    let mut thin = Vec::new();
    for i in 1..rules.board().rows() {
        let offset = i as f64;
        thin.push([Point::new(offset, 0.0), Point::new(offset, side)]);
        thin.push([Point::new(0.0, offset), Point::new(side, offset)]);
    }
    canvas.lines(thin, &stroke("#777", 0.02));
    let thick = format!(r#"stroke-linecap="square" {}"#, stroke("#000", 0.06));
    canvas.lines(borders(rules), &thick);
    let size = Point::new(side, side);
    canvas.rectangle(size * 0.5, size, 0.0, &thick);
}

/// The edges at which two regions meet.
fn borders(rules: &Rules) -> Vec<[Point; 2]> {
    let board = rules.board();
    let mut borders = Vec::new();
    for cell in board.cells() {
        for next in board.neighbours(cell) {
            if next > cell && rules.region_of(next) != rules.region_of(cell) {
                let from = centre(board, cell);
                let to = centre(board, next);
                let middle = (from + to) * 0.5;
                let half_edge = (to - from).turned() * 0.5;
                borders.push([middle - half_edge, middle + half_edge]);
            }
        }
    }
    borders
}

/// Writes a cell's value, or each of its candidates in a place of its own.
fn write_cell(canvas: &mut Canvas, drawing: &Drawing, cell: Cell, layers: &Layers) {
    let board = drawing.puzzle.board();
    let at = centre(board, cell);
    let values: Vec<Value> = match &drawing.contents {
        Contents::Values(values) if values[cell.index()] == 0 => return,
        Contents::Values(values) => vec![values[cell.index()]],
        Contents::Marks(marks) => marks.candidates().of(cell).collect(),
    };
    let style = if drawing.puzzle.given(cell).is_some() { GIVEN } else { FOUND };
    let longest_symbol = drawing.symbol(board.value_count() as Value);
    let font_size = f64::min(0.58, 0.95 / longest_symbol.chars().count() as f64);
    if let [value] = values[..] {
        canvas.text(at, font_size, style, &drawing.symbol(value));
        return;
    }

    // Candidates stand in a square, as on a keypad. It keeps clear of a cage's outline and total.
    let per_row = (board.value_count() - 1).isqrt() + 1;
    let span = if layers.has_cages { 0.62 } else { 0.78 };
    let lowered_by = if layers.has_cages { 0.08 } else { 0.0 };
    let pitch = span / per_row as f64;
    let offset = |i: usize| (i as f64 + 0.5) * pitch - span / 2.0;
    for value in values {
        let index = usize::from(value - 1);
        let spot = Point::new(offset(index % per_row), offset(index / per_row) + lowered_by);
        canvas.text(at + spot, 1.5 * font_size * pitch, style, &drawing.symbol(value));
    }
}
