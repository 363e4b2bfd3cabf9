//! How series are told apart. The legend stands beside the axes, where it can hide no run.

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn<T> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, less the faint yellow.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];
pub(super) const FONT: (&str, u32) = ("sans-serif", 18);
const ROW_HEIGHT: i32 = 26;
/// SVG leaves the font to the viewer, so this is a generous guess.
const CHAR_WIDTH: u32 = 10;

pub(super) fn colour(index: usize) -> RGBColor {
    COLOURS[index % COLOURS.len()]
}

/// Marks differ in shape too, for print in grey. Five shapes and six colours make thirty pairs.
pub(super) fn mark(index: usize) -> Vec<(i32, i32)> {
    match index % 5 {
        0 => vec![(-3, -3), (3, -3), (3, 3), (-3, 3)],
        1 => vec![(0, -5), (5, 4), (-5, 4)],
        2 => vec![(0, -5), (4, 0), (0, 5), (-4, 0)],
        3 => vec![(0, 5), (5, -4), (-5, -4)],
        _ => vec![(-4, -4), (4, 4), (4, -4), (-4, 4)],
    }
}

/// The sample beside a label. An index picks the colour and the mark.
#[derive(Clone, Copy)]
pub(super) enum Sample {
    Curve(usize),
    Points(usize),
    Solid(RGBColor),
    Dashed(RGBColor),
}

pub(super) struct Legend(pub Vec<(Sample, String)>);

impl Legend {
    pub fn size(&self) -> (u32, u32) {
        let longest = self.0.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0);
        (48 + CHAR_WIDTH * longest as u32, ROW_HEIGHT as u32 * (self.0.len() as u32 + 1))
    }

    pub fn draw(&self, area: &Area) -> Drawn<()> {
        for ((sample, label), row) in self.0.iter().zip(1..) {
            let y = row * ROW_HEIGHT;
            let line = [(4, y), (30, y)];
            match *sample {
                Sample::Curve(i) => {
                    area.draw(&PathElement::new(line, colour(i).stroke_width(2)))?
                }
                Sample::Solid(colour) => area.draw(&PathElement::new(line, colour))?,
                Sample::Dashed(colour) => area.draw(&DashedPathElement::new(line, 6, 4, colour))?,
                Sample::Points(_) => {}
            }
            if let Sample::Curve(i) | Sample::Points(i) = *sample {
                area.draw(&(EmptyElement::at((17, y)) + Polygon::new(mark(i), colour(i))))?;
            }
            area.draw(&Text::new(label.as_str(), (38, y - 6), FONT))?;
        }
        Ok(())
    }
}
