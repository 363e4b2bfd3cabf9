//! Scores.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Results;
use super::measurement::{Measurement, RunStatus};

/// The scores of one solver under one encoding. Counts are of runs, and times in seconds.
#[derive(Serialize)]
pub(crate) struct Standing<'a> {
    pub solver: &'a str,
    pub encoding: &'a str,
    pub runs: usize,
    pub solved: usize,
    pub timeout: usize,
    pub error: usize,
    pub wrong: usize,
    /// The mean time, with an unsolved run counted as twice the time-out.
    pub par2: f64,
    /// The least and greatest PAR-2 of a single repeat.
    pub par2_min: f64,
    pub par2_max: f64,
    /// Over all runs, so `None` when it falls on an unsolved one.
    pub median_s: Option<f64>,
    pub peak_rss_kb: u64,
    pub solver_version: Option<&'a str>,
    #[serde(skip)]
    pub(super) rows: Vec<&'a Measurement>,
}

pub(crate) struct Ranking<'a> {
    /// Best first, and last the solvers that were ever wrong.
    pub standings: Vec<Standing<'a>>,
    /// For each puzzle and repeat, the best run of a solver that was never wrong.
    pub virtual_best: Option<Standing<'a>>,
    pub timeout_s: f64,
    pub repeats: u64,
}

fn penalised(row: &Measurement) -> f64 {
    row.solved_in().unwrap_or(2.0 * row.timeout_s)
}

fn par2(rows: &[&Measurement]) -> f64 {
    rows.iter().map(|row| penalised(row)).sum::<f64>() / rows.len() as f64
}

fn group<'a, K: Ord>(
    rows: impl Iterator<Item = &'a Measurement>,
    key: impl Fn(&'a Measurement) -> K,
) -> Vec<Vec<&'a Measurement>> {
    let mut groups = BTreeMap::<K, Vec<_>>::new();
    rows.for_each(|row| groups.entry(key(row)).or_default().push(row));
    groups.into_values().collect()
}

impl<'a> Standing<'a> {
    /// There must be a row.
    fn of(mut rows: Vec<&'a Measurement>) -> Self {
        rows.sort_by(|a, b| penalised(a).total_cmp(&penalised(b)));
        let count = |status| rows.iter().filter(|row| row.status == status).count();
        let repeats = group(rows.iter().copied(), |row| row.repeat);
        let middle = rows[(rows.len() - 1) / 2].solved_in().zip(rows[rows.len() / 2].solved_in());
        Self {
            solver: &rows[0].solver,
            encoding: &rows[0].encoding,
            runs: rows.len(),
            solved: count(RunStatus::Sat) + count(RunStatus::Unsat),
            timeout: count(RunStatus::Timeout),
            error: count(RunStatus::Error),
            wrong: count(RunStatus::Wrong),
            par2: par2(&rows),
            par2_min: repeats.iter().map(|rows| par2(rows)).fold(f64::INFINITY, f64::min),
            par2_max: repeats.iter().map(|rows| par2(rows)).fold(0.0, f64::max),
            median_s: middle.map(|(low, high)| low.midpoint(high)),
            peak_rss_kb: rows.iter().map(|row| row.peak_rss_kb).max().unwrap_or(0),
            solver_version: rows[0].solver_version.as_deref(),
            rows,
        }
    }
}

impl<'a> Ranking<'a> {
    /// `None` if there are no rows.
    pub fn of(results: &'a Results) -> Option<Self> {
        let rows = results.rows();
        let mut liars: Vec<_> = rows
            .iter()
            .filter(|row| row.status == RunStatus::Wrong)
            .map(|row| &*row.solver)
            .collect();
        liars.sort_unstable();
        liars.dedup();
        let entries = group(rows.iter(), |row| (&row.solver, &row.encoding));
        let mut standings: Vec<_> = entries.into_iter().map(Standing::of).collect();
        standings.sort_by(|a, b| {
            liars
                .contains(&a.solver)
                .cmp(&liars.contains(&b.solver))
                .then(a.par2.total_cmp(&b.par2))
        });
        let honest = rows.iter().filter(|row| !liars.contains(&&*row.solver));
        let instances = group(honest, |row| (&row.id, row.repeat)).into_iter();
        let best: Vec<_> = instances
            .filter_map(|runs| {
                runs.into_iter().min_by(|a, b| penalised(a).total_cmp(&penalised(b)))
            })
            .collect();
        let virtual_best = (!best.is_empty()).then(|| Standing {
            solver: "virtual best",
            encoding: "",
            solver_version: None,
            ..Standing::of(best)
        });
        let repeats = rows.iter().map(|row| row.repeat).max()?;
        Some(Self { standings, virtual_best, timeout_s: rows[0].timeout_s, repeats })
    }
}
