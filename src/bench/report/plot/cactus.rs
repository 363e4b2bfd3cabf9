//! The cactus plot: for each entry, its solved runs from fastest to slowest. Lower and further right
//! is better.

use plotters::prelude::*;

use super::axes;
use super::legend::{Legend, Sample, entry_label};
use super::style::{Area, DASH, DOT, Drawn, FONT_FAMILY, GAP, GREY, SeriesStyle};
use crate::bench::report::ranking::Ranking;
use crate::bench::report::standing::Standing;

const WIDTH: u32 = 660;
const HEIGHT: u32 = 480;

/// With more runs than this, only some points of a curve get a mark.
const MAX_MARKS: usize = 60;

/// The caption of the time-out's line, and its offset from the left end of that line.
const CAPTION_FONT: (&str, u32) = (FONT_FAMILY, 16);
const CAPTION_OFFSET: (i32, i32) = (12, -14);

pub(crate) fn cactus(ranking: &Ranking) -> Drawn<String> {
    // With one entry, the virtual best would be that entry's own curve.
    let virtual_best = ranking.virtual_best.as_ref().filter(|_| ranking.standings.len() > 1);
    let mut legend = Legend::default();
    for (i, standing) in ranking.standings.iter().enumerate() {
        legend.add(Sample::Curve(SeriesStyle::nth(i)), entry_label(ranking, standing));
    }
    if let Some(best) = virtual_best {
        legend.add(Sample::Dashed(BLACK), entry_label(ranking, best));
    }
    legend.render_beside(WIDTH, HEIGHT, |area| draw_chart(area, ranking, virtual_best))
}

fn draw_chart(area: &Area, ranking: &Ranking, virtual_best: Option<&Standing>) -> Drawn<()> {
    let runs = ranking.standings.iter().map(|standing| standing.runs).max().unwrap_or(0);
    let times = axes::time_range(ranking);
    let mut chart =
        axes::with_margins(area).build_cartesian_2d(0..runs + 1, times.clone().log_scale())?;

    let mut mesh = chart.configure_mesh();
    mesh.x_desc("Runs solved");
    mesh.y_desc("Wall time per run (s)").y_label_formatter(&axes::time_label);
    axes::set_style(&mut mesh);
    mesh.draw()?;

    let timeout_left = (0, ranking.timeout_s);
    let timeout_right = (runs + 1, ranking.timeout_s);
    chart.draw_series(DashedLineSeries::new(
        [timeout_left, timeout_right],
        DOT,
        GAP,
        GREY.into(),
    ))?;
    let caption = Text::new("time-out", CAPTION_OFFSET, CAPTION_FONT.into_font().color(&GREY));
    chart.draw_series([EmptyElement::at(timeout_left) + caption])?;

    for (i, standing) in ranking.standings.iter().enumerate() {
        let style = SeriesStyle::nth(i);
        let points = curve(standing, times.start);
        // Counting from the end gives the slowest solved run a mark.
        let marked = points.iter().rev().step_by(runs / MAX_MARKS + 1);
        chart.draw_series(marked.map(|&point| EmptyElement::at(point) + style.mark()))?;
        chart.draw_series(LineSeries::new(points, style.curve()))?;
    }
    if let Some(best) = virtual_best {
        let points = curve(best, times.start);
        chart.draw_series(DashedLineSeries::new(points, DASH, GAP, BLACK.into()))?;
    }
    Ok(())
}

/// The point (k, t) says that the entry's k-th fastest solved run took t seconds. A time below the
/// axis is raised to `min_time`.
fn curve(standing: &Standing, min_time: f64) -> Vec<(usize, f64)> {
    let times = standing.rows.iter().filter_map(|row| row.solved_in());
    (1..).zip(times.map(|time| time.max(min_time))).collect()
}
