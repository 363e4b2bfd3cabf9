//! Two entries compared on the runs that both have.
//!
//! Times are compared by their ratio, and ratios are averaged by the geometric mean (Fleming and
//! Wallace, "How Not to Lie with Statistics", 1986). So the statistics work on logarithms of ratios.
//!
//! The interval is a percentile bootstrap (Efron, 1979). It resamples puzzles and not runs, because
//! the repeats of one puzzle are alike and would make the interval too narrow. With few puzzles it is
//! too narrow even so, and a difference must therefore pass a permutation test as well.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::standing::Standing;
use super::statistics::{
    RESAMPLES, SIGNIFICANCE_LEVEL, bootstrap_interval, mean, permutation_p_value,
};
use crate::bench::store::Measurement;
use crate::format::printable;

/// A time of zero, in a file made by hand, has no logarithm.
const MIN_SECONDS: f64 = 1e-6;

/// Entry A against entry B. The names of the fields are the keys of `--format json`.
#[derive(Serialize)]
pub(crate) struct Versus {
    pub a: String,
    pub b: String,
    pub puzzles: usize,
    pub runs: usize,
    /// The runs in which A was faster, slower, or as fast.
    pub wins: usize,
    pub losses: usize,
    pub ties: usize,
    /// The geometric mean of A's time over B's, and its 95% interval.
    pub ratio: f64,
    pub low: f64,
    pub high: f64,
    /// The chance that two equal solvers differ this much.
    pub p: f64,
    pub significant: bool,
    /// The runs of each that count as twice the time-out.
    pub unsolved_a: usize,
    pub unsolved_b: usize,
}

/// The runs of A and B on one instance.
pub(super) struct PairedRuns<'a> {
    pub a: &'a Measurement,
    pub b: &'a Measurement,
}

impl PairedRuns<'_> {
    /// The logarithm of A's time over B's, as PAR-2 counts them. It is negative if A is faster.
    fn log_ratio(&self) -> f64 {
        let time_a = self.a.penalised_time().max(MIN_SECONDS);
        let time_b = self.b.penalised_time().max(MIN_SECONDS);
        (time_a / time_b).ln()
    }

    fn puzzle_sha256(&self) -> &str {
        &self.a.id.puzzle_sha256
    }
}

/// The runs on each instance that both entries have. Those of one puzzle are next to each other.
pub(super) fn paired_runs<'a>(a: &Standing<'a>, b: &Standing<'a>) -> Vec<PairedRuns<'a>> {
    let runs_of_b: BTreeMap<_, _> = b.rows.iter().map(|&row| (row.instance(), row)).collect();
    let mut pairs = Vec::new();
    for &run_of_a in &a.rows {
        if let Some(&run_of_b) = runs_of_b.get(&run_of_a.instance()) {
            pairs.push(PairedRuns { a: run_of_a, b: run_of_b });
        }
    }
    pairs.sort_by_key(|pair| pair.a.instance());
    pairs
}

impl Versus {
    /// `None` if they have no run in common.
    pub fn of([a, b]: [&Standing; 2]) -> Option<Self> {
        let pairs = paired_runs(a, b);
        if pairs.is_empty() {
            return None;
        }
        let log_ratio_of_puzzles: Vec<f64> = pairs
            .chunk_by(|pair, next| pair.puzzle_sha256() == next.puzzle_sha256())
            .map(|of_one_puzzle| mean(of_one_puzzle.iter().map(PairedRuns::log_ratio)))
            .collect();
        let interval = bootstrap_interval(&log_ratio_of_puzzles, RESAMPLES);
        let excludes_equal_times = interval.low > 0.0 || interval.high < 0.0;
        let p = permutation_p_value(&log_ratio_of_puzzles, RESAMPLES);
        Some(Self {
            a: printable(&a.name),
            b: printable(&b.name),
            puzzles: log_ratio_of_puzzles.len(),
            runs: pairs.len(),
            wins: pairs.iter().filter(|pair| pair.log_ratio() < 0.0).count(),
            losses: pairs.iter().filter(|pair| pair.log_ratio() > 0.0).count(),
            ties: pairs.iter().filter(|pair| pair.log_ratio() == 0.0).count(),
            ratio: mean(log_ratio_of_puzzles.iter().copied()).exp(),
            low: interval.low.exp(),
            high: interval.high.exp(),
            p,
            significant: p <= SIGNIFICANCE_LEVEL && excludes_equal_times,
            unsolved_a: pairs.iter().filter(|pair| pair.a.solved_in().is_none()).count(),
            unsolved_b: pairs.iter().filter(|pair| pair.b.solved_in().is_none()).count(),
        })
    }
}

impl fmt::Display for Versus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { a, b, puzzles, runs, wins, losses, ties, ratio, low, high, p, .. } = self;
        writeln!(
            f,
            "{a} against {b}, in {runs} runs on {puzzles} puzzles: {wins} wins, {losses} losses, {ties} ties."
        )?;
        writeln!(
            f,
            "{a} takes {ratio:.3} times as long (geometric mean; 95% interval {low:.3} to {high:.3})."
        )?;
        if self.significant {
            let faster = if *ratio < 1.0 { a } else { b };
            writeln!(f, "The difference is significant (p = {p:.4}): {faster} is faster.")?;
        } else {
            writeln!(f, "The difference is not significant (p = {p:.4}): it may be noise.")?;
        }
        let Self { unsolved_a, unsolved_b, .. } = self;
        writeln!(
            f,
            "A time-out or other unsolved run counts as twice the time-out: \
             {unsolved_a} of {a}, {unsolved_b} of {b}."
        )
    }
}
