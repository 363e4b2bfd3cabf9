//! A ranking as a table for people to read.

use super::grouping::{Grouping, RankedGroup};
use super::ranking::Ranking;
use super::standing::Standing;
use super::typeset::{self, Alignment, Markup};

/// One table for all groups. `whole` is the ranking over all of them, which decides the columns.
pub(super) fn render(
    whole: &Ranking,
    groups: &[RankedGroup],
    by: Option<Grouping>,
    markup: Markup,
) -> String {
    let columns = shown_columns(whole, by);
    let mut header = Vec::new();
    let mut alignments = Vec::new();
    if let Some(grouping) = by {
        header.push(grouping.name().to_string());
        alignments.push(Alignment::Left);
    }
    for column in &columns {
        header.push(column.heading.to_string());
        alignments.push(column.alignment);
    }

    let mut rows = vec![header];
    for RankedGroup { name, ranking } in groups {
        let virtual_best = match by {
            Some(Grouping::Puzzle) => None,
            Some(Grouping::Family) | None => ranking.virtual_best.as_ref(),
        };
        for standing in ranking.standings.iter().chain(virtual_best) {
            let mut row = Vec::new();
            if by.is_some() {
                row.push(name.clone());
            }
            row.extend(columns.iter().map(|column| (column.cell)(standing)));
            rows.push(row);
        }
    }
    typeset::table(rows, &alignments, markup)
}

/// A column that would say nothing about any entry is left out.
fn shown_columns(whole: &Ranking, by: Option<Grouping>) -> Vec<TableColumn> {
    let has_amo = whole.standings.iter().any(|entry| entry.amo.is_some());
    let has_unsat = whole.standings.iter().any(|entry| entry.unsat > 0);
    let has_memout = whole.standings.iter().any(|entry| entry.memout > 0);
    let has_conflicts = whole.standings.iter().any(|entry| entry.conflicts.is_some());
    let has_sizes = whole.standings.iter().any(|entry| entry.clauses.is_some());

    let columns = [
        left("solver", |entry| entry.solver.into()),
        left("version", version).shown_if(by.is_none()),
        left("encoding", |entry| entry.encoding.into()),
        left("amo", |entry| entry.amo.unwrap_or_default().into()).shown_if(has_amo),
        right("solved", |entry| format!("{}/{}", entry.solved, entry.runs)),
        right("UNSAT", |entry| entry.unsat.to_string()).shown_if(has_unsat),
        right("unchecked", |entry| entry.unchecked.to_string()).shown_if(has_unsat),
        right("timed out", |entry| entry.timeout.to_string()),
        right("memout", |entry| entry.memout.to_string()).shown_if(has_memout),
        right("error", |entry| entry.error.to_string()),
        right("wrong", |entry| entry.wrong.to_string()),
        right("PAR-2 (s)", |entry| seconds(entry.par2)),
        right("spread (s)", spread).shown_if(whole.repeats > 1),
        right("median (s)", |entry| entry.median_s.map_or("unsolved".into(), seconds)),
        right("peak (MB)", |entry| format!("{:.1}", entry.peak_rss_kb as f64 / 1024.0)),
        right("conflicts", |entry| count(entry.conflicts)).shown_if(has_conflicts),
        right("variables", |entry| count(entry.variables)).shown_if(has_sizes),
        right("clauses", |entry| count(entry.clauses)).shown_if(has_sizes),
    ];
    columns.into_iter().filter(|column| column.is_shown).collect()
}

struct TableColumn {
    heading: &'static str,
    alignment: Alignment,
    cell: fn(&Standing) -> String,
    is_shown: bool,
}

impl TableColumn {
    fn shown_if(self, is_shown: bool) -> Self {
        Self { is_shown, ..self }
    }
}

fn left(heading: &'static str, cell: fn(&Standing) -> String) -> TableColumn {
    TableColumn { heading, alignment: Alignment::Left, cell, is_shown: true }
}

fn right(heading: &'static str, cell: fn(&Standing) -> String) -> TableColumn {
    TableColumn { heading, alignment: Alignment::Right, cell, is_shown: true }
}

fn version(entry: &Standing) -> String {
    entry.solver_version.unwrap_or_default().into()
}

fn spread(entry: &Standing) -> String {
    format!("{} to {}", seconds(entry.par2_min), seconds(entry.par2_max))
}

fn count(count: Option<u64>) -> String {
    count.map(|count| count.to_string()).unwrap_or_default()
}

/// The shorter the time, the more decimals: 0.0123, 1.234 and 12.3.
fn seconds(time: f64) -> String {
    match time {
        ..0.1 => format!("{time:.4}"),
        ..10.0 => format!("{time:.3}"),
        _ => format!("{time:.1}"),
    }
}
