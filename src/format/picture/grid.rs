//! The grid itself: its lines, borders and digits, with the figures of its rules between them.

use std::ops::Range;

use super::canvas::{Canvas, Point, stroke};
use super::painter::Layers;
use super::shapes::centre;
use crate::format::arrangement::DrawnBoard;
use crate::format::drawing::{Contents, Drawing};
use crate::grid::{Cell, Value};

// The styles of the values that are given, and of all others.
const GIVEN: &str = r##"fill="#000" font-weight="bold""##;
const FOUND: &str = r##"fill="#1d55b3""##;

pub(super) fn draw(drawing: &Drawing, arrangement: &DrawnBoard, layers: &Layers) -> Canvas {
    let board = drawing.puzzle.board();
    let starred: Vec<Cell> = board.cells().filter(|&cell| (drawing.is_marked)(cell)).collect();
    let mut canvas = Canvas::default();

    for &cell in &starred {
        canvas.rectangle(
            centre(arrangement, cell),
            Point::new(1.0, 1.0),
            0.0,
            r##"fill="#ffe9a8""##,
        );
    }
    for layer in [&layers.shading, &layers.glow, &layers.thick_lines, &layers.lines, &layers.badges]
    {
        canvas.append(layer);
    }
    draw_lines(&mut canvas, arrangement);
    canvas.append(&layers.over);
    canvas.append(&layers.labels);
    for &cell in &starred {
        canvas.text(centre(arrangement, cell) + Point::new(0.34, -0.17), 0.42, GIVEN, "*");
    }
    for cell in board.cells() {
        write_cell(&mut canvas, drawing, cell, centre(arrangement, cell), layers);
    }
    canvas
}

/// Thin lines between all cells, and thick ones around the regions and around the cells.
fn draw_lines(canvas: &mut Canvas, arrangement: &DrawnBoard) {
    let thin = long_lines(arrangement, |[first, second]| first.is_some() && second.is_some());
    canvas.lines(thin, &stroke("#777", 0.02));
    let thick = format!(r#"stroke-linecap="square" {}"#, stroke("#000", 0.06));
    canvas.lines(borders(arrangement), &thick);
    if arrangement.is_rectangle() {
        let size = Point::new(arrangement.columns() as f64, arrangement.rows() as f64);
        canvas.rectangle(size * 0.5, size, 0.0, &thick);
    } else {
        let outline =
            long_lines(arrangement, |[first, second]| first.is_some() != second.is_some());
        canvas.lines(outline, &thick);
    }
}

/// Lines along the edges that `is_wanted` picks by what lies on their two sides. Edges that continue each
/// other make one line.
fn long_lines(
    arrangement: &DrawnBoard,
    is_wanted: impl Fn([Option<Cell>; 2]) -> bool,
) -> Vec<[Point; 2]> {
    let rows = arrangement.rows();
    let columns = arrangement.columns();
    let point = |column: usize, row: usize| Point::new(column as f64, row as f64);
    let mut lines = Vec::new();
    for index in 0..=rows.max(columns) {
        for run in runs(rows, |row| is_wanted(arrangement.across_left(row, index))) {
            lines.push([point(index, run.start), point(index, run.end)]);
        }
        for run in runs(columns, |column| is_wanted(arrangement.across_top(index, column))) {
            lines.push([point(run.start, index), point(run.end, index)]);
        }
    }
    lines
}

/// The longest ranges below `end` in which every number is wanted.
fn runs(end: usize, is_wanted: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for number in (0..end).filter(|&number| is_wanted(number)) {
        match runs.last_mut() {
            Some(run) if run.end == number => run.end += 1,
            _ => runs.push(number..number + 1),
        }
    }
    runs
}

/// The edges at which two regions meet.
fn borders(arrangement: &DrawnBoard) -> Vec<[Point; 2]> {
    let board = arrangement.board();
    let mut borders = Vec::new();
    for cell in board.cells() {
        for next in board.neighbours(cell) {
            if next > cell && arrangement.is_border([Some(cell), Some(next)]) {
                let from = centre(arrangement, cell);
                let to = centre(arrangement, next);
                let middle = (from + to) * 0.5;
                let half_edge = (to - from).turned() * 0.5;
                borders.push([middle - half_edge, middle + half_edge]);
            }
        }
    }
    borders
}

/// Writes a cell's value, or each of its candidates in a place of its own.
fn write_cell(canvas: &mut Canvas, drawing: &Drawing, cell: Cell, at: Point, layers: &Layers) {
    let board = drawing.puzzle.board();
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
