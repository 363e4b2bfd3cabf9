//! The scatter plot: two entries against each other, with a point for each instance that both have.

use plotters::prelude::*;

use super::axes;
use super::legend::{Legend, Sample, entry_label};
use super::style::{Area, DOT, Drawn, GAP, GREY, SeriesStyle};
use crate::bench::report::ranking::Ranking;
use crate::bench::report::standing::Standing;
use crate::bench::report::versus::paired_runs;
use crate::bench::store::Measurement;

const WIDTH: u32 = 600;
const HEIGHT: u32 = 580;
const MAX_LABELS_PER_AXIS: usize = 8;

const SOLVED: SeriesStyle = SeriesStyle::nth(0);
const UNSOLVED: SeriesStyle = SeriesStyle::nth(1);

/// The times of `a` run along the x-axis, and those of `b` along the y-axis.
pub(crate) fn scatter(ranking: &Ranking, [a, b]: [&Standing; 2]) -> Drawn<String> {
    let mut legend = Legend::default();
    legend.add(Sample::Points(SOLVED), "solved by both");
    legend.add(Sample::Points(UNSOLVED), "unsolved (at time-out)");
    legend.add(Sample::Solid(GREY), "equal time");
    legend.render_beside(WIDTH, HEIGHT, |area| draw_chart(area, ranking, a, b))
}

fn draw_chart(area: &Area, ranking: &Ranking, a: &Standing, b: &Standing) -> Drawn<()> {
    let times = axes::time_range(ranking);
    let mut chart = axes::with_margins(area)
        .build_cartesian_2d(times.clone().log_scale(), times.clone().log_scale())?;

    let title = |standing| format!("{}: wall time (s)", entry_label(ranking, standing));
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(title(a)).x_labels(MAX_LABELS_PER_AXIS).x_label_formatter(&axes::time_label);
    mesh.y_desc(title(b)).y_labels(MAX_LABELS_PER_AXIS).y_label_formatter(&axes::time_label);
    axes::set_style(&mut mesh);
    mesh.draw()?;

    let min_time = times.start;
    let timeout = ranking.timeout_s;
    let timeout_lines = [(min_time, timeout), (timeout, timeout), (timeout, min_time)];
    chart.draw_series(DashedLineSeries::new(timeout_lines, DOT, GAP, GREY.into()))?;
    let diagonal = [(min_time, min_time), (timeout, timeout)];
    chart.draw_series(LineSeries::new(diagonal, GREY))?;

    let coordinate = |run: &Measurement| run.solved_in().unwrap_or(timeout).max(min_time);
    let mut solved = Vec::new();
    let mut unsolved = Vec::new();
    for pair in paired_runs(a, b) {
        let point = EmptyElement::at((coordinate(pair.a), coordinate(pair.b)));
        if pair.a.solved_in().is_some() && pair.b.solved_in().is_some() {
            solved.push(point + SOLVED.mark());
        } else {
            unsolved.push(point + UNSOLVED.mark());
        }
    }
    chart.draw_series(solved)?;
    chart.draw_series(unsolved)?;
    Ok(())
}
