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

#[derive(Default)]
struct Counts {
    puzzles: AtomicU64,
    /// 0 while unknown.
    total_puzzles: AtomicU64,
    solutions: AtomicU64,
}

/// Counts puzzles. Until the first is done, it counts that one's solutions or says who works on it.
pub(super) struct RunProgress {
    counts: Arc<Counts>,
    progress: Progress,
}

impl RunProgress {
    pub fn start(
        files: Vec<PathBuf>,
        options: ReadOptions,
        limit: Option<u64>,
        search: &Search,
    ) -> Self {
        let (activity, first) = (Arc::clone(&search.activity), search.solver.to_string());
        let counts = Arc::new(Counts::default());
        let shared = Arc::clone(&counts);
        let mut uncounted = Some((files, ReadOptions { ignore_unread: true, ..options }));
        let progress = Progress::start(move || {
            if let Some((files, options)) = uncounted.take()
                && files.iter().all(|path| input::can_be_read_twice(path))
            {
                let shared = Arc::clone(&shared);
                thread::spawn(move || {
                    let records = input::all_records(files, options);
                    shared.total_puzzles.store(records.flatten().count() as u64, Relaxed);
                });
            }
            let (puzzles, solutions) =
                (shared.puzzles.load(Relaxed), shared.solutions.load(Relaxed));
            if puzzles == 0 && solutions > 2 {
                return Snapshot::Count { done: solutions, total: limit, unit: "solutions" };
            }
            let total = Some(shared.total_puzzles.load(Relaxed)).filter(|&total| total > 1);
            if puzzles > 0 {
                return Snapshot::Count { done: puzzles, total, unit: "puzzles" };
            }
            Snapshot::Busy(activity.oldest_race().map_or(format!("{first} at work"), |race| {
                describe_race(&lock(&race.solvers), race.fewest_unsatisfied())
            }))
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
    solvers.iter().for_each(|name| *seeds.entry(name).or_insert(0) += 1);
    let names = seeds.iter().map(|(name, seeds)| match seeds {
        1 => name.to_string(),
        _ => format!("{name} ({seeds} seeds)"),
    });
    let best = fewest_unsatisfied.map_or(String::new(), |count| {
        format!("; the walk's best leaves {count} clauses unsatisfied")
    });
    format!("{} at work{best}", names.collect::<Vec<_>>().join(" and "))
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
