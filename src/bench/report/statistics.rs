//! An interval and a test for the mean of a sample, both by resampling.
//!
//! Neither assumes a distribution. Both draw from a fixed seed, so the same values give the same
//! report.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub(super) const RESAMPLES: usize = 10_000;

/// The share of comparisons of equal solvers that may come out significant.
pub(super) const SIGNIFICANCE_LEVEL: f64 = 0.05;

const SEED: u64 = 0;

pub(super) struct ConfidenceInterval {
    pub low: f64,
    pub high: f64,
}

pub(super) fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

/// The 95% interval of the mean, by the percentile bootstrap (Efron and Tibshirani, "An Introduction
/// to the Bootstrap", 1993, chapter 13). There must be a value.
///
/// Each resample draws as many values as there are, with replacement. The interval holds the middle
/// 95% of the resamples' means.
pub(super) fn bootstrap_interval(values: &[f64], resamples: usize) -> ConfidenceInterval {
    let mut rng = ChaCha8Rng::seed_from_u64(SEED);
    let mut means = Vec::with_capacity(resamples);
    for _ in 0..resamples {
        let mut sum: f64 = 0.0;
        for _ in 0..values.len() {
            sum += values.choose(&mut rng).expect("there is a value");
        }
        means.push(sum / values.len() as f64);
    }
    means.sort_by(f64::total_cmp);
    // 2.5%, or one in 40, are cut off at each end.
    let tail = resamples / 40;
    ConfidenceInterval { low: means[tail], high: means[resamples - 1 - tail] }
}

/// The two-sided p-value of the hypothesis that paired differences centre on 0, by Fisher's
/// permutation test ("The Design of Experiments", 1935).
///
/// If two solvers are equal, then swapping their names on any puzzle, which negates that puzzle's
/// difference, gives data that is just as likely. The p-value is the share of random swaps whose sum
/// is at least as far from 0 as the observed one.
pub(super) fn permutation_p_value(differences: &[f64], resamples: usize) -> f64 {
    let mut rng = ChaCha8Rng::seed_from_u64(SEED);
    let observed = differences.iter().sum::<f64>().abs();
    let mut as_far = 0;
    for _ in 0..resamples {
        let mut sum: f64 = 0.0;
        for &difference in differences {
            let keeps_sign: bool = rng.random();
            sum += if keeps_sign { difference } else { -difference };
        }
        if sum.abs() >= observed {
            as_far += 1;
        }
    }
    // The observed data counts as one more resample (Phipson and Smyth, "Permutation P-values Should
    // Never Be Zero", 2010).
    f64::from(as_far + 1) / (resamples + 1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bounds are from SciPy 1.17.1:
    /// `bootstrap((values,), numpy.mean, n_resamples=10**6, method="percentile")`.
    #[test]
    fn the_interval_is_scipys() {
        let values: Vec<f64> = (0..20).map(|i| f64::from(i * i % 17) / 10.0 - 0.5).collect();
        let ConfidenceInterval { low, high } = bootstrap_interval(&values, RESAMPLES);
        assert!((low + 0.04).abs() < 0.01 && (high - 0.46).abs() < 0.01, "{low} {high}");
    }

    /// Each puzzle suits one solver or the other by chance, and each of its runs has noise as well.
    #[test]
    fn about_one_in_twenty_comparisons_of_equal_solvers_is_significant() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut noise = move || (0..4).map(|_| rng.random_range(-0.5..0.5)).sum::<f64>();
        for (puzzles, resamples) in [(8, 3000), (40, 500)] {
            let mut significant = 0;
            for _ in 0..3000 {
                let mut log_ratios = Vec::new();
                for _ in 0..puzzles {
                    let of_puzzle = noise();
                    let of_runs = [noise(), noise(), noise()];
                    log_ratios.push(of_puzzle + mean(of_runs.into_iter()));
                }
                if permutation_p_value(&log_ratios, resamples) <= SIGNIFICANCE_LEVEL {
                    significant += 1;
                }
            }
            assert!((90..=210).contains(&significant), "{significant} on {puzzles} puzzles");
        }
    }

    /// Of the 32 ways to swap, two put all five puzzles on one side.
    #[test]
    fn five_puzzles_are_too_few_to_tell() {
        let p = permutation_p_value(&[1.0, 2.0, 3.0, 4.0, 5.0], RESAMPLES);
        assert!((p - 2.0 / 32.0).abs() < 0.01);
    }
}
