//! The margins, the grid and the logarithmic axis of time that the plots share.

use std::ops::Range;

use plotters::chart::MeshStyle;
use plotters::prelude::*;

use super::style::{Area, FONT};
use crate::bench::report::ranking::Ranking;

const GRID_COLOUR: RGBColor = RGBColor(225, 225, 225);

/// A logarithmic axis can reach neither zero nor infinity, so it is laid out within these bounds, in
/// seconds.
const MIN_TIME: f64 = 1e-6;
const MIN_TIMEOUT: f64 = 1e-5;
const MAX_TIMEOUT: f64 = 1e12;

/// The factors by which the axis reaches past its lowest power of ten, and past the time-out.
const ROOM_BELOW: f64 = 0.9;
const ROOM_ABOVE: f64 = 1.8;

pub(super) fn with_margins<'a, 'b>(
    area: &'a Area<'b>,
) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(16).x_label_area_size(52).y_label_area_size(76);
    builder
}

/// Sets the font of the axes, and a grid that has only its major lines.
pub(super) fn set_style<X: Ranged, Y: Ranged>(mesh: &mut MeshStyle<X, Y, SVGBackend>) {
    mesh.label_style(FONT).axis_desc_style(FONT);
    mesh.bold_line_style(GRID_COLOUR).light_line_style(TRANSPARENT);
}

/// From the power of ten below the fastest run to a little past the time-out. The range spans at
/// least a factor of ten.
pub(super) fn time_range(ranking: &Ranking) -> Range<f64> {
    let timeout = ranking.timeout_s.clamp(MIN_TIMEOUT, MAX_TIMEOUT);
    let rows = ranking.standings.iter().flat_map(|standing| &standing.rows);
    let times = rows.filter_map(|row| row.solved_in());
    let fastest = times.fold(timeout / 10.0, f64::min).max(MIN_TIME);
    let power_of_ten = 10f64.powf(fastest.log10().floor());
    power_of_ten * ROOM_BELOW..timeout * ROOM_ABOVE
}

/// A time with just enough decimals for its first digit: 0.01, 0.1, 1 and 10.
pub(super) fn time_label(time: &f64) -> String {
    // A power of ten that rounding has left slightly too small must not get a further decimal.
    let tolerance = 1e-9;
    let decimals = (-time.log10() - tolerance).ceil().max(0.0) as usize;
    format!("{time:.decimals$}")
}
