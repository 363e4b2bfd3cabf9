//! What `run` shows while it works.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use crate::cli::input;
use crate::cli::progress::{Progress, Snapshot};
use crate::format::ReadOptions;
use crate::parallel::lock;
use crate::search::Search;

/// `--unique` looks for two solutions. Only more than that show that solutions are being counted.
const FEWEST_SOLUTIONS_SHOWN: u64 = 3;

#[derive(Default)]
struct RunCounts {
    puzzles: AtomicU64,
    /// 0 while unknown.
    total_puzzles: AtomicU64,
    solutions: AtomicU64,
}

impl RunCounts {
    /// `None` while there is nothing worth counting. `limit` is that of `--limit`.
    fn snapshot(&self, limit: Option<u64>) -> Option<Snapshot> {
        let puzzles = self.puzzles.load(Relaxed);
        let solutions = self.solutions.load(Relaxed);
        if puzzles > 0 {
            let total = Some(self.total_puzzles.load(Relaxed)).filter(|&total| total > 1);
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
    pub fn start(
        files: Vec<PathBuf>,
        options: ReadOptions,
        limit: Option<u64>,
        search: &Search,
    ) -> Self {
        let activity = Arc::clone(&search.activity);
        let first_solver = search.solver.to_string();
        let counts = Arc::new(RunCounts::default());
        let watched = Arc::clone(&counts);
        let mut uncounted_files = Some(files);
        let progress = Progress::start(move || {
            // The files are read a second time only once the progress line is shown.
            if let Some(files) = uncounted_files.take() {
                count_in_background(files, &options, Arc::clone(&watched));
            }
            if let Some(count) = watched.snapshot(limit) {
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

/// Finds the total number of puzzles, unless one of the files is a stream.
fn count_in_background(files: Vec<PathBuf>, options: &ReadOptions, counts: Arc<RunCounts>) {
    if !files.iter().all(|path| input::can_be_read_twice(path)) {
        return;
    }
    let options = ReadOptions { ignore_unread: true, ..options.clone() };
    thread::spawn(move || {
        let total = input::all_records(files, options).flatten().count();
        counts.total_puzzles.store(total as u64, Relaxed);
    });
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
