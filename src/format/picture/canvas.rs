//! The few SVG elements that pictures are made of. Lengths are in cells.

use std::fmt::Write;
use std::ops::{Add, Mul, Sub};

use crate::format::printable;

/// A cell's side in the document's own units.
const SCALE: f64 = 48.0;

/// The usual width of a character, as a share of the font's size.
pub(super) const CHARACTER_WIDTH: f64 = 0.62;

/// To the right, and down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point(pub f64, pub f64);

impl Point {
    /// Of length 1.
    pub fn direction(self) -> Self {
        self * (1.0 / self.0.hypot(self.1))
    }

    /// By a quarter, clockwise.
    pub fn turned(self) -> Self {
        Self(-self.1, self.0)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

pub(super) fn scaled(length: f64) -> f64 {
    (length * SCALE * 10.0).round() / 10.0
}

/// The attributes of a line.
pub(super) fn stroke(colour: &str, width: f64) -> String {
    format!(r#"stroke="{colour}" stroke-width="{}""#, scaled(width))
}

/// Each `style` is attributes of our own, never a user's text.
#[derive(Default)]
pub(super) struct Canvas(pub String);

impl Canvas {
    pub fn lines<L: AsRef<[Point]>>(&mut self, lines: impl IntoIterator<Item = L>, style: &str) {
        self.0 += r#"<path d=""#;
        for line in lines {
            for (i, &Point(x, y)) in line.as_ref().iter().enumerate() {
                let _ =
                    write!(self.0, "{}{} {}", if i == 0 { 'M' } else { 'L' }, scaled(x), scaled(y));
            }
        }
        let _ = writeln!(self.0, r#"" {style}/>"#);
    }

    /// With the greatest rounding and equal sides, it is a circle.
    pub fn rectangle(&mut self, centre: Point, size: Point, rounding: f64, style: &str) {
        let corner = centre - size * 0.5;
        let [x, y, width, height, rx] = [corner.0, corner.1, size.0, size.1, rounding].map(scaled);
        let _ = writeln!(
            self.0,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{rx}" {style}/>"#
        );
    }

    pub fn circle(&mut self, centre: Point, radius: f64, style: &str) {
        self.rectangle(centre, Point(radius, radius) * 2.0, radius, style);
    }

    /// `>` with its tip here.
    pub fn chevron(&mut self, tip: Point, direction: Point, size: f64, style: &str) {
        let (back, across) = (tip - direction * size, direction.turned() * size);
        self.lines([[back + across, tip, back - across]], style);
    }

    /// The point is the text's middle, or the middle of its left end if the style anchors it there.
    pub fn text(&mut self, at: Point, size: f64, style: &str, text: &str) {
        let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let [x, y, size] = [at.0, at.1 + 0.36 * size, size].map(scaled);
        let _ =
            writeln!(self.0, r#"<text x="{x}" y="{y}" font-size="{size}" {style}>{text}</text>"#);
    }

    pub fn insert(&mut self, at: Point, inner: &Self) {
        self.insert_scaled(at, 1.0, inner);
    }

    pub fn insert_scaled(&mut self, at: Point, scale: f64, inner: &Self) {
        let [x, y] = [at.0, at.1].map(scaled);
        let _ = writeln!(
            self.0,
            "<g transform=\"translate({x} {y}) scale({scale:.2})\">\n{}</g>",
            inner.0
        );
    }
}
