//! The scores of one entry.
//!
//! The main score is PAR-2, the penalised average runtime by which the SAT Competition ranks solvers.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::Serialize;

use super::statistics::mean;
use crate::bench::store::{Measurement, RankedEntry, RunStatus};

/// The scores of one solver under one encoding and at-most-one form. Counts are of runs, and times
/// are in seconds. The names of the fields are the keys of `--format json`.
#[derive(Clone, Serialize)]
pub(crate) struct Standing<'a> {
    pub solver: &'a str,
    pub encoding: &'a str,
    pub amo: Option<&'a str>,
    /// The shortest name that tells this entry from the others.
    #[serde(skip)]
    pub name: String,
    pub runs: usize,
    pub solved: usize,
    pub sat: usize,
    pub unsat: usize,
    /// Those of `unsat` that no proof or confirmation backs.
    pub unchecked: usize,
    pub timeout: usize,
    pub memout: usize,
    pub error: usize,
    pub wrong: usize,
    /// The mean time, with an unsolved run counted as twice the time-out.
    pub par2: f64,
    /// The least and greatest PAR-2 of a single repeat.
    pub par2_min: f64,
    pub par2_max: f64,
    /// The median time of all runs, or `None` if it falls on an unsolved one.
    pub median_s: Option<f64>,
    pub peak_rss_kb: u64,
    /// The median over the solved runs. `None` unless they all report their conflicts, as those that
    /// do would be a biased sample.
    pub conflicts: Option<u64>,
    /// The median size of the formulas that its solver was given. `None` unless all their sizes are known.
    pub variables: Option<u64>,
    pub clauses: Option<u64>,
    pub solver_version: Option<&'a str>,
    /// Fastest first, by the time that PAR-2 counts.
    #[serde(skip)]
    pub(super) rows: Vec<&'a Measurement>,
}

impl<'a> Standing<'a> {
    /// There must be a row.
    pub(super) fn of(mut rows: Vec<&'a Measurement>) -> Self {
        rows.sort_by(|a, b| by_penalised_time(a, b));
        let fastest = rows[0];
        let count = |status| rows.iter().filter(|row| row.status == status).count();
        let backed = rows.iter().filter(|row| row.is_backed).count();
        let repeats = group_by(rows.iter().copied(), |row| row.repeat);
        let par2_of_repeats: Vec<_> = repeats.values().map(|rows| par2(rows)).collect();
        let solved = || rows.iter().filter(|row| row.solved_in().is_some());
        let with_formula = || rows.iter().filter(|row| !row.has_encoder_failed());
        Self {
            solver: &fastest.solver,
            encoding: &fastest.encoding,
            amo: fastest.amo.as_deref(),
            name: fastest.entry().to_string(),
            runs: rows.len(),
            solved: solved().count(),
            sat: count(RunStatus::Sat),
            unsat: count(RunStatus::Unsat),
            unchecked: count(RunStatus::Unsat) - backed,
            timeout: count(RunStatus::Timeout),
            memout: count(RunStatus::Memout),
            error: count(RunStatus::Error),
            wrong: count(RunStatus::Wrong),
            par2: par2(&rows),
            par2_min: par2_of_repeats.iter().copied().fold(f64::INFINITY, f64::min),
            par2_max: par2_of_repeats.iter().copied().fold(0.0, f64::max),
            median_s: median_time(&rows),
            peak_rss_kb: rows.iter().map(|row| row.peak_rss_kb).max().unwrap_or(0),
            conflicts: median_count(solved().map(|row| row.conflicts)),
            variables: median_count(with_formula().map(|row| row.variables)),
            clauses: median_count(with_formula().map(|row| row.clauses)),
            solver_version: fastest.solver_version.as_deref(),
            rows,
        }
    }

    pub(super) fn entry(&self) -> RankedEntry<'a> {
        RankedEntry { solver: self.solver, encoding: self.encoding, amo: self.amo }
    }

    /// The ways to name this entry, in order of preference: `kissat`, `kissat:triad`,
    /// `kissat:pairwise` and `kissat:triad:pairwise`.
    pub(super) fn names(&self) -> Vec<String> {
        let Self { solver, encoding, .. } = self;
        let mut names = vec![solver.to_string(), format!("{solver}:{encoding}")];
        if let Some(amo) = self.amo {
            names.push(format!("{solver}:{amo}"));
            names.push(format!("{solver}:{encoding}:{amo}"));
        }
        names
    }
}

pub(super) fn by_penalised_time(a: &Measurement, b: &Measurement) -> Ordering {
    a.penalised_time().total_cmp(&b.penalised_time())
}

/// The rows that have each key, in the order in which they came.
pub(super) fn group_by<'a, K: Ord>(
    rows: impl IntoIterator<Item = &'a Measurement>,
    key: impl Fn(&'a Measurement) -> K,
) -> BTreeMap<K, Vec<&'a Measurement>> {
    let mut groups: BTreeMap<K, Vec<_>> = BTreeMap::new();
    for row in rows {
        groups.entry(key(row)).or_default().push(row);
    }
    groups
}

fn par2(rows: &[&Measurement]) -> f64 {
    mean(rows.iter().map(|row| row.penalised_time()))
}

/// The rows must be sorted by time. Of an even number, this takes the mean of the middle two.
fn median_time(rows: &[&Measurement]) -> Option<f64> {
    let lower = rows[(rows.len() - 1) / 2].solved_in()?;
    let upper = rows[rows.len() / 2].solved_in()?;
    Some(lower.midpoint(upper))
}

/// `None` if any count is unknown. Of an even number, this takes the greater of the middle two.
fn median_count(counts: impl Iterator<Item = Option<u64>>) -> Option<u64> {
    let mut counts: Vec<u64> = counts.collect::<Option<_>>()?;
    counts.sort_unstable();
    counts.get(counts.len() / 2).copied()
}
