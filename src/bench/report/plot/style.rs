//! The colours, marks and font that the plots share. Lengths are in pixels.

use plotters::coord::Shift;
use plotters::prelude::*;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn<T> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

pub(super) const FONT_FAMILY: &str = "sans-serif";
pub(super) const FONT: (&str, u32) = (FONT_FAMILY, 18);

/// For lines that guide the eye, such as the time-out.
pub(super) const GREY: RGBColor = RGBColor(90, 90, 90);

const CURVE_WIDTH: u32 = 2;

/// The lengths of a dash, of a dot, and of the gap after either.
pub(super) const DASH: u32 = 6;
pub(super) const DOT: u32 = 2;
pub(super) const GAP: u32 = 4;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, less the faint yellow.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

/// The corners of each mark, as offsets to the right and down from its point.
const MARKS: [&[(i32, i32)]; 5] = [
    &[(-3, -3), (3, -3), (3, 3), (-3, 3)], // square
    &[(0, -5), (5, 4), (-5, 4)],           // triangle that points up
    &[(0, -5), (4, 0), (0, 5), (-4, 0)],   // diamond
    &[(0, 5), (5, -4), (-5, -4)],          // triangle that points down
    &[(-4, -4), (4, 4), (4, -4), (-4, 4)], // bow tie
];

/// How one series of points looks. Series differ in shape as well as in colour, for print in grey.
#[derive(Clone, Copy)]
pub(super) struct SeriesStyle {
    pub colour: RGBColor,
    corners: &'static [(i32, i32)],
}

impl SeriesStyle {
    /// Five shapes and six colours make thirty styles before one repeats.
    pub const fn nth(index: usize) -> Self {
        Self { colour: COLOURS[index % COLOURS.len()], corners: MARKS[index % MARKS.len()] }
    }

    pub fn mark(self) -> Polygon<(i32, i32)> {
        Polygon::new(self.corners, self.colour)
    }

    pub fn curve(self) -> ShapeStyle {
        self.colour.stroke_width(CURVE_WIDTH)
    }
}
