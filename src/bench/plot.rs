//! Cactus and scatter plots as SVG.

use std::collections::HashMap;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::{Ranking, Standing};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(crate) type Drawn<T> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, less the faint yellow.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];
const GRID: RGBColor = RGBColor(225, 225, 225);
const GREY: RGBColor = RGBColor(90, 90, 90);
const FONT: (&str, u32) = ("sans-serif", 18);

/// A longer command line loses its middle, so as to fit beside an axis.
const MAX_NAME: usize = 32;

/// Marks differ in shape too, for print in grey. Five shapes and six colours make thirty pairs.
fn mark(index: usize) -> Vec<(i32, i32)> {
    match index % 5 {
        0 => vec![(-3, -3), (3, -3), (3, 3), (-3, 3)],
        1 => vec![(0, -5), (5, 4), (-5, 4)],
        2 => vec![(0, -5), (4, 0), (0, 5), (-4, 0)],
        3 => vec![(0, 5), (5, -4), (-5, -4)],
        _ => vec![(-4, -4), (4, 4), (4, -4), (-4, 4)],
    }
}

/// The solver's name, with the encoding if several are compared.
fn label(ranking: &Ranking, standing: &Standing) -> String {
    // XML has no way to write most control characters.
    let mut name: Vec<char> = standing.solver.replace(char::is_control, " ").chars().collect();
    if name.len() > MAX_NAME {
        name.splice(MAX_NAME / 2..name.len() - MAX_NAME / 2, ['…']);
    }
    let mut label = String::from_iter(name);
    let encoding = standing.encoding.replace(char::is_control, " ");
    let varies = ranking.standings.iter().any(|other| other.encoding != standing.encoding);
    if varies && !encoding.is_empty() {
        label += &format!(" ({encoding})");
    }
    label + if standing.wrong > 0 { " [wrong answers]" } else { "" }
}

fn render(size: (u32, u32), draw: impl FnOnce(&Area) -> Drawn<()>) -> Drawn<String> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    area.fill(&WHITE)?;
    draw(&area)?;
    area.present()?;
    drop(area);
    Ok(svg)
}

/// From the power of ten below the fastest run to a little past the time-out.
fn time_range(ranking: &Ranking) -> std::ops::Range<f64> {
    let times = ranking
        .standings
        .iter()
        .flat_map(|standing| &standing.rows)
        .filter_map(|row| row.solved_in());
    let timeout = ranking.timeout_s.clamp(1e-5, 1e12);
    10f64.powf(times.fold(timeout / 10.0, f64::min).max(1e-6).log10().floor()) * 0.9..timeout * 1.8
}

fn seconds(time: &f64) -> String {
    format!("{time:.*}", (-time.log10() - 1e-9).ceil().max(0.0) as usize)
}

/// For each solver, its solved runs from fastest to slowest. Lower and further right is better.
pub(crate) fn cactus(ranking: &Ranking) -> Drawn<String> {
    let runs = ranking.standings.iter().map(|standing| standing.runs).max().unwrap_or(0);
    let range = time_range(ranking);
    // The legend keeps to the upper half, above the quick runs with which every curve starts.
    render((760, 480.max(2 * 26 * ranking.standings.len() as u32 + 150)), |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(16)
            .x_label_area_size(52)
            .y_label_area_size(76)
            .build_cartesian_2d(0..runs + 1, range.clone().log_scale())?;
        let mut mesh = chart.configure_mesh();
        mesh.x_desc("Runs solved").y_desc("Wall time per run (s)").y_label_formatter(&seconds);
        mesh.label_style(FONT)
            .axis_desc_style(FONT)
            .bold_line_style(GRID)
            .light_line_style(TRANSPARENT)
            .draw()?;
        let limit = [0, runs + 1].map(|x| (x, ranking.timeout_s));
        chart.draw_series(DashedLineSeries::new(limit, 2, 4, GREY.into()))?;
        let caption = Text::new("time-out", (12, -14), ("sans-serif", 16).into_font().color(&GREY));
        chart.draw_series([EmptyElement::at(limit[0]) + caption])?;

        let points = |standing: &Standing| -> Vec<(usize, f64)> {
            (1..)
                .zip(standing.rows.iter().filter_map(|row| Some(row.solved_in()?.max(range.start))))
                .collect()
        };
        for (i, standing) in ranking.standings.iter().enumerate() {
            let (colour, points) = (COLOURS[i % COLOURS.len()], points(standing));
            let marked = points.iter().rev().step_by(runs / 60 + 1);
            chart.draw_series(
                marked.map(|&at| EmptyElement::at(at) + Polygon::new(mark(i), colour)),
            )?;
            let series = chart.draw_series(LineSeries::new(points, colour.stroke_width(2)))?;
            series.label(label(ranking, standing)).legend(move |(x, y)| {
                EmptyElement::at((x + 10, y))
                    + PathElement::new([(-12, 0), (12, 0)], colour.stroke_width(2))
                    + Polygon::new(mark(i), colour)
            });
        }
        if let Some(best) = ranking.virtual_best.as_ref().filter(|_| ranking.standings.len() > 1) {
            let series = chart.draw_series(DashedLineSeries::new(
                points(best),
                6,
                4,
                BLACK.stroke_width(1),
            ))?;
            series
                .label(label(ranking, best))
                .legend(|(x, y)| DashedPathElement::new([(x - 2, y), (x + 24, y)], 6, 4, BLACK));
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::Coordinate(12, 36)).label_font(FONT);
        legend.background_style(WHITE.mix(0.85)).border_style(GRID).draw()
    })
}

/// The two best solvers against each other, run by run. `None` if there is only one.
pub(crate) fn scatter(ranking: &Ranking) -> Option<Drawn<String>> {
    let [first, second, ..] = &ranking.standings[..] else { return None };
    let (range, limit) = (time_range(ranking), ranking.timeout_s);
    let others: HashMap<_, _> =
        second.rows.iter().map(|row| ((&row.id, row.repeat), row.solved_in())).collect();
    let pairs = first
        .rows
        .iter()
        .filter_map(|row| Some((row.solved_in(), *others.get(&(&row.id, row.repeat))?)));
    let (solved, unsolved): (Vec<_>, Vec<_>) = pairs.partition(|(x, y)| x.and(*y).is_some());
    Some(render((600, 580), |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(16)
            .x_label_area_size(52)
            .y_label_area_size(76)
            .build_cartesian_2d(range.clone().log_scale(), range.clone().log_scale())?;
        let axis = |standing| format!("{}: wall time (s)", label(ranking, standing));
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(axis(first))
            .y_desc(axis(second))
            .x_label_formatter(&seconds)
            .y_label_formatter(&seconds);
        mesh.label_style(FONT)
            .axis_desc_style(FONT)
            .bold_line_style(GRID)
            .light_line_style(TRANSPARENT)
            .draw()?;
        let border = [(range.start, limit), (limit, limit), (limit, range.start)];
        chart.draw_series(DashedLineSeries::new(border, 2, 4, GREY.into()))?;
        chart
            .draw_series(LineSeries::new([(range.start, range.start), (limit, limit)], GREY))?
            .label("equal time")
            .legend(|(x, y)| PathElement::new([(x, y), (x + 20, y)], GREY));
        for (i, (caption, pairs)) in
            [("solved by both", solved), ("unsolved, drawn at the time-out", unsolved)]
                .into_iter()
                .enumerate()
        {
            let place = |time: Option<f64>| time.unwrap_or(limit).max(range.start);
            let marks = pairs.into_iter().map(|(x, y)| {
                EmptyElement::at((place(x), place(y))) + Polygon::new(mark(i), COLOURS[i])
            });
            chart.draw_series(marks)?.label(caption).legend(move |(x, y)| {
                EmptyElement::at((x + 10, y)) + Polygon::new(mark(i), COLOURS[i])
            });
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::Coordinate(12, 40)).label_font(FONT);
        legend.background_style(WHITE.mix(0.85)).border_style(GRID).draw()
    }))
}
