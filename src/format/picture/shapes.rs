//! The shapes that setters draw, each at any point of a canvas: in the grid, or as a sample in a legend.

use std::collections::BTreeSet;

use super::canvas::{Canvas, Point, stroke};
use crate::format::arrangement::DrawnBoard;
use crate::grid::{Badge, Cell, Colour, Sign};

pub(super) const INK: &str = r##"fill="#000""##;
pub(super) const PAPER: &str = r##"fill="#fff""##;

/// The steps to a cell's four neighbours, clockwise from the right.
pub(super) const SIDES: [Point; 4] =
    [Point::new(1.0, 0.0), Point::new(0.0, 1.0), Point::new(-1.0, 0.0), Point::new(0.0, -1.0)];

const BULB_RADIUS: f64 = 0.4;

pub(super) fn centre(arrangement: &DrawnBoard, cell: Cell) -> Point {
    let (row, column) = arrangement.position_of(cell);
    Point::new(column as f64 + 0.5, row as f64 + 0.5)
}

/// White with a thin black edge.
pub(super) fn outlined() -> String {
    format!("{PAPER} {}", stroke("#000", 0.025))
}

pub(super) fn rounded_stroke(colour: &str, width: f64) -> String {
    format!(r#"stroke-linecap="round" {}"#, stroke(colour, width))
}

pub(super) fn tint(canvas: &mut Canvas, at: Point, colour: Colour) {
    let style = format!(r#"fill="{}" fill-opacity="0.42""#, colour.hex);
    canvas.rectangle(at, Point::new(1.0, 1.0), 0.0, &style);
}

/// `edge` is the style of the edge of a ring or a diamond.
pub(super) fn badge(canvas: &mut Canvas, at: Point, badge: Badge, edge: &str) {
    // The outline keeps a grey badge in sight on a thermometer.
    let grey = format!(r#"fill="{}" {}"#, Colour::GREY.hex, stroke(Colour::SLATE.hex, 0.025));
    let hollow = format!("{PAPER} {edge}");
    match badge {
        Badge::Ring => canvas.circle(at, 0.38, &hollow),
        Badge::Disc => canvas.circle(at, 0.32, &grey),
        Badge::Square => canvas.rectangle(at, Point::new(0.64, 0.64), 0.0, &grey),
        Badge::Diamond => canvas.lines([[0, 1, 2, 3, 0].map(|i| at + SIDES[i] * 0.45)], &hollow),
    }
}

/// The small arrow between a maximum or minimum and its neighbour on this side, drawn within the cell.
pub(super) fn extreme_arrow(canvas: &mut Canvas, at: Point, side: Point, is_maximum: bool) {
    let style = stroke("#444", 0.035);
    if is_maximum {
        canvas.chevron(at + side * 0.45, side, 0.09, &style);
    } else {
        canvas.chevron(at + side * 0.35, side * -1.0, 0.09, &style);
    }
}

/// The bulb is at the start of the path.
pub(super) fn thermometer(canvas: &mut Canvas, path: &[Point], colour: Colour) {
    inset_thermometer(canvas, path, colour.hex, 0.0);
}

/// A thermometer with a thinner white one on top.
pub(super) fn hollow_thermometer(canvas: &mut Canvas, path: &[Point], colour: Colour) {
    thermometer(canvas, path, colour);
    inset_thermometer(canvas, path, "#fff", 0.06);
}

fn inset_thermometer(canvas: &mut Canvas, path: &[Point], colour: &str, inset: f64) {
    canvas.lines([path], &rounded_stroke(colour, 0.3 - 2.0 * inset));
    canvas.circle(path[0], BULB_RADIUS - inset, &format!(r#"fill="{colour}""#));
}

/// The path starts in the bulb, which reaches from the first of its two points to the second.
pub(super) fn arrow(canvas: &mut Canvas, path: &[Point], [first, last]: [Point; 2]) {
    let style = stroke(Colour::SLATE.hex, 0.05);
    let end = path.len() - 1;
    let way = (path[end] - path[end - 1]).direction();
    let mut shaft = path.to_vec();
    shaft[0] = path[0] + (path[1] - path[0]).direction() * BULB_RADIUS;
    shaft[end] = path[end] + way * 0.3;
    canvas.chevron(shaft[end], way, 0.14, &style);
    canvas.lines([shaft], &style);
    let size = last - first + Point::new(2.0, 2.0) * BULB_RADIUS;
    canvas.rectangle((first + last) * 0.5, size, BULB_RADIUS, &style);
}

/// The sign between the middles of two cells. `number` may be empty.
pub(super) fn sign(canvas: &mut Canvas, [from, to]: [Point; 2], sign: Sign, number: &str) {
    let at = (from + to) * 0.5;
    match sign {
        Sign::WhiteDot | Sign::BlackDot => {
            let is_black = sign == Sign::BlackDot;
            let radius = if number.is_empty() { 0.11 } else { 0.15 };
            let style = if is_black { INK.into() } else { outlined() };
            canvas.circle(at, radius, &style);
            if !number.is_empty() {
                canvas.text(at, 0.22, if is_black { PAPER } else { INK }, number);
            }
        }
        Sign::Letter(letter) => {
            canvas.circle(at, 0.15, PAPER);
            canvas.text(at, 0.3, INK, letter);
        }
        Sign::Greater => {
            canvas.circle(at, 0.14, PAPER);
            canvas.chevron(at + (to - from) * 0.06, to - from, 0.12, &stroke("#000", 0.035));
        }
    }
}

/// The small arrow of a clue along a diagonal.
pub(super) fn pointer(canvas: &mut Canvas, at: Point, way: Point) {
    let style = stroke("#000", 0.025);
    canvas.lines([[at + way * 0.24, at + way * 0.43]], &style);
    canvas.chevron(at + way * 0.43, way.direction(), 0.08, &style);
}

/// The outline of the cells with these middles, moved inwards by `inset`. Each piece runs clockwise
/// along one side of one cell.
pub(super) fn outline(middles: &[Point], inset: f64) -> Vec<[Point; 2]> {
    let cell_at = |at: Point| (at.x.floor() as i64, at.y.floor() as i64);
    let cells: BTreeSet<_> = middles.iter().copied().map(cell_at).collect();
    let is_inside = |at: Point| cells.contains(&cell_at(at));
    let mut pieces = Vec::new();
    for &at in middles {
        for outwards in SIDES {
            if is_inside(at + outwards) {
                continue;
            }
            let end_towards = |along: Point| {
                let reach = match (is_inside(at + along), is_inside(at + along + outwards)) {
                    // The outline turns around this cell's corner.
                    (false, _) => 0.5 - inset,
                    // It runs straight on along the next cell.
                    (true, false) => 0.5,
                    // It turns outwards.
                    (true, true) => 0.5 + inset,
                };
                at + outwards * (0.5 - inset) + along * reach
            };
            let clockwise = outwards.turned();
            pieces.push([end_towards(clockwise * -1.0), end_towards(clockwise)]);
        }
    }
    pieces
}
