//! Two entries compared on the runs that both have.
//!
//! The interval is a percentile bootstrap (Efron, 1979). It resamples puzzles and not runs, because
//! the repeats of one puzzle are alike and would make the interval too narrow. With few puzzles it is
//! too narrow even so, and a difference must therefore pass a permutation test as well.

use std::collections::BTreeMap;
use std::fmt;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::Serialize;

use super::ranking::Standing;
use crate::bench::store::Measurement;
use crate::format::printable;

const RESAMPLES: usize = 10_000;

/// The share of comparisons of equal solvers that may come out significant.
const LEVEL: f64 = 0.05;

/// A time of zero, in a file made by hand, has no logarithm.
const MIN_SECONDS: f64 = 1e-6;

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

/// For each instance that both entries have, their two runs.
pub(super) fn pairs<'a>(a: &Standing<'a>, b: &Standing<'a>) -> Vec<[&'a Measurement; 2]> {
    let others: BTreeMap<_, _> = b.rows.iter().map(|&row| (row.instance(), row)).collect();
    let pair = |&row: &&'a Measurement| Some([row, *others.get(&row.instance())?]);
    let mut pairs: Vec<_> = a.rows.iter().filter_map(pair).collect();
    pairs.sort_by_key(|[row, _]| row.instance());
    pairs
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

/// The 95% interval of the mean. The same values give the same interval.
fn interval(values: &[f64], resamples: usize) -> (f64, f64) {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let resample = |_| mean(values.iter().map(|own| *values.choose(&mut rng).unwrap_or(own)));
    let mut means: Vec<f64> = (0..resamples).map(resample).collect();
    means.sort_by(f64::total_cmp);
    (means[resamples / 40], means[resamples - 1 - resamples / 40])
}

/// Fisher's permutation test. If the solvers are equal, then swapping their names on any puzzle
/// gives data that is just as likely. This is the share of such swaps with a mean as far from 0.
fn p_value(values: &[f64], resamples: usize) -> f64 {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let observed = values.iter().sum::<f64>().abs();
    let swapped = |_| values.iter().map(|&v| if rng.random() { v } else { -v }).sum::<f64>().abs();
    let as_far = (0..resamples).map(swapped).filter(|&sum| sum >= observed).count();
    (as_far + 1) as f64 / (resamples + 1) as f64
}

impl Versus {
    /// `None` if they have no run in common.
    pub fn of([a, b]: [&Standing; 2]) -> Option<Self> {
        let pairs = Some(pairs(a, b)).filter(|pairs| !pairs.is_empty())?;
        let log_ratio = |pair: &[&Measurement; 2]| {
            let [a, b] = pair.map(|row| row.penalised().max(MIN_SECONDS));
            (a / b).ln()
        };
        let puzzles = pairs.chunk_by(|[a, _], [b, _]| a.id.puzzle_sha256 == b.id.puzzle_sha256);
        let logs: Vec<f64> = puzzles.map(|runs| mean(runs.iter().map(log_ratio))).collect();
        let (low, high) = interval(&logs, RESAMPLES);
        let p = p_value(&logs, RESAMPLES);
        let count = |holds: fn(f64) -> bool| pairs.iter().filter(|p| holds(log_ratio(p))).count();
        let unsolved = |i: usize| pairs.iter().filter(|p| p[i].solved_in().is_none()).count();
        Some(Self {
            a: printable(&a.name),
            b: printable(&b.name),
            puzzles: logs.len(),
            runs: pairs.len(),
            wins: count(|log| log < 0.0),
            losses: count(|log| log > 0.0),
            ties: count(|log| log == 0.0),
            ratio: mean(logs.iter().copied()).exp(),
            low: low.exp(),
            high: high.exp(),
            p,
            significant: p <= LEVEL && (low > 0.0 || high < 0.0),
            unsolved_a: unsolved(0),
            unsolved_b: unsolved(1),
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
        let (of_a, of_b) = (self.unsolved_a, self.unsolved_b);
        writeln!(
            f,
            "A time-out or other unsolved run counts as twice the time-out: {of_a} of {a}, {of_b} of {b}."
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bounds are from SciPy 1.17.1:
    /// `bootstrap((values,), numpy.mean, n_resamples=10**6, method="percentile")`.
    #[test]
    fn the_interval_is_scipys() {
        let values: Vec<f64> = (0..20).map(|i| f64::from(i * i % 17) / 10.0 - 0.5).collect();
        let (low, high) = interval(&values, RESAMPLES);
        assert!((low + 0.04).abs() < 0.01 && (high - 0.46).abs() < 0.01, "{low} {high}");
    }

    /// Each puzzle suits one solver or the other by chance, and each of its runs has noise as well.
    #[test]
    fn about_one_in_twenty_comparisons_of_equal_solvers_is_significant() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut noise = move || (0..4).map(|_| rng.random_range(-0.5..0.5)).sum::<f64>();
        for (puzzles, resamples) in [(8, 3000), (40, 500)] {
            let is_significant = |_: &usize| {
                let log_ratio = |_| noise() + mean((0..3).map(|_| noise()));
                p_value(&(0..puzzles).map(log_ratio).collect::<Vec<_>>(), resamples) <= LEVEL
            };
            let significant = (0..3000).filter(is_significant).count();
            assert!((90..=210).contains(&significant), "{significant} on {puzzles} puzzles");
        }
    }

    /// Of the 32 ways to swap, two put all five puzzles on one side.
    #[test]
    fn five_puzzles_are_too_few_to_tell() {
        assert!((p_value(&[1.0, 2.0, 3.0, 4.0, 5.0], RESAMPLES) - 2.0 / 32.0).abs() < 0.01);
    }
}
