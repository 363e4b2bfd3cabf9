//! What `run` shows while it works.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::cli::progress::{Progress, Snapshot};
use crate::cli::puzzle_total::PuzzleTotal;
use crate::parallel::lock;
use crate::search::Search;

/// `--unique` looks for two solutions. Only more than that show that solutions are being counted.
const FEWEST_SOLUTIONS_SHOWN: u64 = 3;

#[derive(Default)]
struct RunCounts {
    puzzles: AtomicU64,
    solutions: AtomicU64,
}

impl RunCounts {
    /// `None` while there is nothing worth counting. `total` is the number of puzzles, and `limit`
    /// is that of `--limit`.
    fn snapshot(&self, total: Option<u64>, limit: Option<u64>) -> Option<Snapshot> {
        let puzzles = self.puzzles.load(Relaxed);
        let solutions = self.solutions.load(Relaxed);
        if puzzles > 0 {
            Some(Snapshot::Count { done: puzzles, total, unit: "puzzles" })
        } else if solutions >= FEWEST_SOLUTIONS_SHOWN {
            Some(Snapshot::Count { done: solutions, total: limit, unit: "solutions" })
        } else {
            None
        }
    }
}

/// Counts puzzles. Until the first is done, it counts that one's solutions or says who works on it.
pub(super) struct RunProgress {
    counts: Arc<RunCounts>,
    progress: Progress,
}

impl RunProgress {
    pub fn start(mut total: PuzzleTotal, limit: Option<u64>, search: &Search) -> Self {
        let activity = Arc::clone(&search.activity);
        let first_solver = search.solver.to_string();
        let counts = Arc::new(RunCounts::default());
        let watched = Arc::clone(&counts);
        let progress = Progress::start(move || {
            if let Some(count) = watched.snapshot(total.get(), limit) {
                return count;
            }
            Snapshot::Busy(match activity.oldest_race() {
                Some(race) => describe_race(&lock(&race.solvers), race.fewest_unsatisfied()),
                None => format!("{first_solver} at work"),
            })
        });
        Self { counts, progress }
    }

    pub fn add_puzzle(&self) {
        self.counts.puzzles.fetch_add(1, Relaxed);
    }

    pub fn add_solution(&self) {
        if self.progress.is_shown() {
            self.counts.solutions.fetch_add(1, Relaxed);
        }
    }
}

/// `solvers` has a name once for each seed that it runs with.
fn describe_race(solvers: &[String], fewest_unsatisfied: Option<usize>) -> String {
    let mut seeds = BTreeMap::new();
    for name in solvers {
        *seeds.entry(name).or_insert(0) += 1;
    }
    let names = seeds.iter().map(|(name, seeds)| match seeds {
        1 => name.to_string(),
        _ => format!("{name} ({seeds} seeds)"),
    });
    let names = names.collect::<Vec<_>>().join(" and ");
    match fewest_unsatisfied {
        Some(count) => {
            format!("{names} at work; the walk's best leaves {count} clauses unsatisfied")
        }
        None => format!("{names} at work"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_race_shows_its_solvers_and_the_best_walk() {
        let solvers = ["kissat", "builtin", "builtin"].map(String::from);
        assert_eq!(super::describe_race(&solvers[..1], None), "kissat at work");
        assert_eq!(
            super::describe_race(&solvers, Some(4)),
            "builtin (2 seeds) and kissat at work; the walk's best leaves 4 clauses unsatisfied"
        );
    }
}
