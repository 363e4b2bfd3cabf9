//! A ranking as text.

use std::collections::BTreeSet;

use serde_json::Value;

use super::ranking::{Ranking, Standing};
use crate::format::csv_row;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RankingFormat {
    Table,
    Markdown,
    Csv,
    Json,
}

impl RankingFormat {
    pub const ALL: [Self; 4] = [Self::Table, Self::Markdown, Self::Csv, Self::Json];

    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Markdown => "markdown",
            Self::Csv => "csv",
            Self::Json => "json",
        }
    }
}

/// The fields of `csv`, which are also those of `json`.
const FIELDS: [&str; 14] = [
    "solver",
    "encoding",
    "runs",
    "solved",
    "timeout",
    "error",
    "wrong",
    "par2",
    "par2_min",
    "par2_max",
    "median_s",
    "peak_rss_kb",
    "solver_version",
    "virtual_best_par2",
];

/// The columns of names, which are aligned left.
const NAME_COLUMNS: usize = 3;

pub(crate) fn render(
    ranking: &Ranking,
    format: RankingFormat,
    machines: &BTreeSet<String>,
) -> serde_json::Result<String> {
    let mut objects =
        ranking.standings.iter().map(serde_json::to_value).collect::<Result<Vec<_>, _>>()?;
    let best = ranking.virtual_best.as_ref().map(|best| best.par2);
    objects.iter_mut().for_each(|object| object["virtual_best_par2"] = best.into());
    let field = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        number => number.to_string(),
    };
    match format {
        RankingFormat::Json => Ok(serde_json::to_string_pretty(&objects)? + "\n"),
        RankingFormat::Csv => {
            let rows = objects.iter().map(|object| FIELDS.map(|name| field(&object[name])));
            Ok([FIELDS.map(String::from)]
                .into_iter()
                .chain(rows)
                .map(|row| csv_row(&row))
                .collect())
        }
        RankingFormat::Table | RankingFormat::Markdown => {
            let machines: Vec<_> = machines.iter().map(String::as_str).collect();
            Ok(format!(
                "{}\nTime-out {} s; PAR-2 counts an unsolved run as twice that.\nMachine: {}.\n",
                align(cells(ranking), format == RankingFormat::Markdown),
                ranking.timeout_s,
                machines.join("; "),
            ))
        }
    }
}

fn seconds(time: f64) -> String {
    format!(
        "{time:.*}",
        if time < 0.1 {
            4
        } else if time < 10.0 {
            3
        } else {
            1
        }
    )
}

fn cells(ranking: &Ranking) -> Vec<Vec<String>> {
    let has_spread = ranking.repeats > 1;
    let header =
        ["solver", "version", "encoding", "solved", "timed out", "error", "wrong", "PAR-2 (s)"];
    let header = header
        .into_iter()
        .chain(has_spread.then_some("spread (s)"))
        .chain(["median (s)", "peak (MB)"]);
    let row =
        |standing: &Standing| {
            let mut row = vec![
                standing.solver.into(),
                standing.solver_version.unwrap_or_default().into(),
                standing.encoding.into(),
                format!("{}/{}", standing.solved, standing.runs),
            ];
            row.extend(
                [standing.timeout, standing.error, standing.wrong].map(|count| count.to_string()),
            );
            row.push(seconds(standing.par2));
            row.extend(has_spread.then(|| {
                format!("{} to {}", seconds(standing.par2_min), seconds(standing.par2_max))
            }));
            row.push(standing.median_s.map_or("unsolved".into(), seconds));
            row.push(format!("{:.1}", standing.peak_rss_kb as f64 / 1024.0));
            row
        };
    let rows = ranking.standings.iter().chain(&ranking.virtual_best).map(row);
    [header.map(String::from).collect()].into_iter().chain(rows).collect()
}

fn align(mut rows: Vec<Vec<String>>, markdown: bool) -> String {
    for cell in rows.iter_mut().flatten() {
        let escape =
            |c: char| (markdown && "\\|*_`<[".contains(c)).then_some('\\').into_iter().chain([c]);
        *cell = cell.replace(char::is_control, " ").chars().flat_map(escape).collect();
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    if markdown {
        let rule = |(column, &width)| {
            "-".repeat(width - 1) + if column < NAME_COLUMNS { "-" } else { ":" }
        };
        rows.insert(1, widths.iter().enumerate().map(rule).collect());
    }
    let line = |row: Vec<String>| {
        let pad = |(column, (cell, &width)): (usize, (&String, &usize))| match column < NAME_COLUMNS
        {
            true => format!("{cell:<width$}"),
            false => format!("{cell:>width$}"),
        };
        let cells: Vec<_> = row.iter().zip(&widths).enumerate().map(pad).collect();
        if markdown { format!("| {} |\n", cells.join(" | ")) } else { cells.join("  ") + "\n" }
    };
    rows.into_iter().map(line).collect()
}
