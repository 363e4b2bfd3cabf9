//! What `run` shows while it works.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use crate::cli::input;
use crate::cli::progress::{Progress, Snapshot};
use crate::format::ReadOptions;

#[derive(Default)]
struct Counts {
    puzzles: AtomicU64,
    /// 0 while unknown.
    total_puzzles: AtomicU64,
    solutions: AtomicU64,
}

/// Counts puzzles or, for as long as the first one yields them, its solutions.
pub(super) struct RunProgress {
    counts: Arc<Counts>,
    progress: Progress,
}

impl RunProgress {
    pub fn start(files: Vec<PathBuf>, options: ReadOptions, limit: Option<u64>) -> Self {
        let counts = Arc::new(Counts::default());
        let shared = Arc::clone(&counts);
        let mut uncounted = Some((files, options));
        let progress = Progress::start(move || {
            if let Some((files, options)) = uncounted.take()
                && files.iter().all(|path| input::can_be_read_twice(path))
            {
                let shared = Arc::clone(&shared);
                thread::spawn(move || {
                    let slots =
                        files.into_iter().flat_map(|path| input::slots(path, options.clone()));
                    shared.total_puzzles.store(slots.flatten().count() as u64, Relaxed);
                });
            }
            let (puzzles, solutions) =
                (shared.puzzles.load(Relaxed), shared.solutions.load(Relaxed));
            if puzzles == 0 && solutions > 2 {
                return Snapshot { done: solutions, total: limit, unit: "solutions" };
            }
            let total = Some(shared.total_puzzles.load(Relaxed)).filter(|&total| total > 1);
            Snapshot { done: puzzles, total, unit: "puzzles" }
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
