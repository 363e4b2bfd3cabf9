//! The legend. It stands beside the axes, where it can hide no run. Lengths are in pixels.

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::style::{Area, DASH, Drawn, FONT, GAP, SeriesStyle};
use crate::bench::report::ranking::Ranking;
use crate::bench::report::standing::Standing;
use crate::format::printable;

const ROW_HEIGHT: i32 = 26;

/// Where the parts of a row lie, from the legend's left edge.
const SAMPLE_START: i32 = 4;
const SAMPLE_END: i32 = 30;
const SAMPLE_MIDDLE: i32 = (SAMPLE_START + SAMPLE_END) / 2;
const LABEL_START: i32 = 38;

/// How far the top of a label is above its sample's line.
const LABEL_RISE: i32 = 6;
const RIGHT_MARGIN: u32 = 10;

/// SVG leaves the font to the viewer, so this is a generous guess.
const CHAR_WIDTH: u32 = 10;

/// A solver's name with more characters than this loses its middle, so as to fit beside an axis.
const MAX_NAME: usize = 32;

/// What is drawn beside a label.
#[derive(Clone, Copy)]
pub(super) enum Sample {
    /// A line with a mark on it.
    Curve(SeriesStyle),
    /// A mark alone.
    Points(SeriesStyle),
    Solid(RGBColor),
    Dashed(RGBColor),
}

impl Sample {
    fn draw(self, area: &Area, y: i32) -> Drawn<()> {
        let line = [(SAMPLE_START, y), (SAMPLE_END, y)];
        let middle = EmptyElement::at((SAMPLE_MIDDLE, y));
        match self {
            Self::Curve(style) => {
                area.draw(&PathElement::new(line, style.curve()))?;
                area.draw(&(middle + style.mark()))
            }
            Self::Points(style) => area.draw(&(middle + style.mark())),
            Self::Solid(colour) => area.draw(&PathElement::new(line, colour)),
            Self::Dashed(colour) => area.draw(&DashedPathElement::new(line, DASH, GAP, colour)),
        }
    }
}

#[derive(Default)]
pub(super) struct Legend {
    rows: Vec<LegendRow>,
}

struct LegendRow {
    sample: Sample,
    label: String,
}

impl Legend {
    pub fn add(&mut self, sample: Sample, label: impl Into<String>) {
        self.rows.push(LegendRow { sample, label: label.into() });
    }

    /// An SVG that has this legend to the right of a chart of the given size.
    pub fn render_beside(
        &self,
        chart_width: u32,
        chart_height: u32,
        draw_chart: impl FnOnce(&Area) -> Drawn<()>,
    ) -> Drawn<String> {
        let size = (chart_width + self.width(), chart_height.max(self.height()));
        let mut svg = String::new();
        // The areas borrow `svg` to the end of this block.
        {
            let whole = SVGBackend::with_string(&mut svg, size).into_drawing_area();
            whole.fill(&WHITE)?;
            let (left, right) = whole.split_horizontally(chart_width);
            draw_chart(&left)?;
            self.draw(&right)?;
            whole.present()?;
        }
        Ok(svg)
    }

    fn width(&self) -> u32 {
        let longest = self.rows.iter().map(|row| row.label.chars().count()).max().unwrap_or(0);
        LABEL_START as u32 + CHAR_WIDTH * longest as u32 + RIGHT_MARGIN
    }

    fn height(&self) -> u32 {
        ROW_HEIGHT as u32 * (self.rows.len() as u32 + 1)
    }

    fn draw(&self, area: &Area) -> Drawn<()> {
        let mut y = 0;
        for LegendRow { sample, label } in &self.rows {
            y += ROW_HEIGHT;
            sample.draw(area, y)?;
            area.draw(&Text::new(label.as_str(), (LABEL_START, y - LABEL_RISE), FONT))?;
        }
        Ok(())
    }
}

/// The solver's name, with its encoding and its at-most-one form if the entries differ in those.
pub(super) fn entry_label(ranking: &Ranking, standing: &Standing) -> String {
    let entries = &ranking.standings;
    let encodings_differ = entries.iter().any(|other| other.encoding != standing.encoding);
    let forms_differ = entries.iter().any(|other| other.amo != standing.amo);
    let mut details = Vec::new();
    if encodings_differ {
        details.push(standing.encoding);
    }
    if forms_differ {
        details.extend(standing.amo);
    }
    // The virtual best has an empty encoding.
    details.retain(|detail| !detail.is_empty());

    // XML has no way to write most control characters, so none may reach the label.
    let mut label = shortened(&printable(standing.solver));
    if !details.is_empty() {
        let details = details.join(", ").replace(char::is_control, " ");
        label += &format!(" ({details})");
    }
    if standing.wrong > 0 {
        label += " [wrong answers]";
    }
    label
}

fn shortened(name: &str) -> String {
    let mut chars: Vec<char> = name.chars().collect();
    if chars.len() > MAX_NAME {
        let middle = MAX_NAME / 2..chars.len() - MAX_NAME / 2;
        chars.splice(middle, ['…']);
    }
    String::from_iter(chars)
}
