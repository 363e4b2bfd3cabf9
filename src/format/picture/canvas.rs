//! The few SVG elements that pictures are made of. Lengths are in cells.

use std::fmt::Write;
use std::ops::{Add, Mul, Sub};

use crate::format::printable;

/// A cell's side in the document's own units.
const SCALE: f64 = 48.0;

/// The usual width of a character, as a share of the font's size.
pub(super) const CHARACTER_WIDTH: f64 = 0.62;

/// How far a text's baseline lies below its middle, as a share of the font's size.
const BASELINE_DROP: f64 = 0.36;

/// A position or a step. `x` runs to the right, and `y` down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The same step, scaled to a length of 1.
    pub fn direction(self) -> Self {
        self * (1.0 / self.x.hypot(self.y))
    }

    /// The step after a quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A length in the document's own units, to one decimal place.
pub(super) fn scaled(length: f64) -> f64 {
    (length * SCALE * 10.0).round() / 10.0
}

/// The attributes of a line.
pub(super) fn stroke(colour: &str, width: f64) -> String {
    format!(r#"stroke="{colour}" stroke-width="{}""#, scaled(width))
}

/// A run of SVG elements. Each `style` is written unescaped, so it must be attributes of our own, and
/// never a user's text.
#[derive(Default)]
pub(super) struct Canvas {
    svg: String,
}

impl Canvas {
    pub fn svg(&self) -> &str {
        &self.svg
    }

    pub fn is_empty(&self) -> bool {
        self.svg.is_empty()
    }

    /// One path, with a line through each list of points.
    pub fn lines<L: AsRef<[Point]>>(&mut self, lines: impl IntoIterator<Item = L>, style: &str) {
        self.svg += r#"<path d=""#;
        for line in lines {
            for (i, point) in line.as_ref().iter().enumerate() {
                let command = if i == 0 { 'M' } else { 'L' };
                let _ = write!(self.svg, "{command}{} {}", scaled(point.x), scaled(point.y));
            }
        }
        let _ = writeln!(self.svg, r#"" {style}/>"#);
    }

    /// `rounding` is the radius of the corners.
    pub fn rectangle(&mut self, centre: Point, size: Point, rounding: f64, style: &str) {
        let corner = centre - size * 0.5;
        let [x, y, width, height, rx] = [corner.x, corner.y, size.x, size.y, rounding].map(scaled);
        let _ = writeln!(
            self.svg,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{rx}" {style}/>"#
        );
    }

    /// A circle is written as a square with fully rounded corners.
    pub fn circle(&mut self, centre: Point, radius: f64, style: &str) {
        self.rectangle(centre, Point::new(radius, radius) * 2.0, radius, style);
    }

    /// A `>` that points in this direction.
    pub fn chevron(&mut self, tip: Point, direction: Point, size: f64, style: &str) {
        let back = tip - direction * size;
        let across = direction.turned() * size;
        self.lines([[back + across, tip, back - across]], style);
    }

    /// The point is the text's middle, or the middle of its left end if the style anchors it there.
    pub fn text(&mut self, at: Point, size: f64, style: &str, text: &str) {
        let text = escaped(text);
        let [x, y, size] = [at.x, at.y + BASELINE_DROP * size, size].map(scaled);
        let _ =
            writeln!(self.svg, r#"<text x="{x}" y="{y}" font-size="{size}" {style}>{text}</text>"#);
    }

    /// Draws another canvas on top of this one.
    pub fn append(&mut self, layer: &Self) {
        self.svg += &layer.svg;
    }

    /// Draws another canvas with its origin at this point.
    pub fn insert(&mut self, at: Point, inner: &Self) {
        self.insert_scaled(at, 1.0, inner);
    }

    pub fn insert_scaled(&mut self, at: Point, scale: f64, inner: &Self) {
        let [x, y] = [at.x, at.y].map(scaled);
        let _ = writeln!(
            self.svg,
            "<g transform=\"translate({x} {y}) scale({scale:.2})\">\n{}</g>",
            inner.svg
        );
    }
}

/// The text as XML may hold it. XML has no way to write U+FFFE, U+FFFF or most control characters.
fn escaped(text: &str) -> String {
    let allowed = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
