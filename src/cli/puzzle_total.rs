//! How many puzzles the input has, for the progress line.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::thread;

use super::input;
use crate::format::ReadOptions;

/// Counts the puzzles by reading the files a second time, but only once the total is asked for.
pub(super) struct PuzzleTotal {
    /// Empty once the count has begun.
    uncounted_files: Vec<PathBuf>,
    options: ReadOptions,
    total: Arc<OnceLock<u64>>,
}

impl PuzzleTotal {
    pub fn of(files: Vec<PathBuf>, options: &ReadOptions) -> Self {
        let options = ReadOptions { ignore_unread: true, ..options.clone() };
        Self { uncounted_files: files, options, total: Arc::default() }
    }

    /// `None` while the count goes on, if one of the files is a stream, or if there is only one puzzle.
    pub fn get(&mut self) -> Option<u64> {
        let files = std::mem::take(&mut self.uncounted_files);
        if !files.is_empty() && files.iter().all(|path| input::can_be_read_twice(path)) {
            let options = self.options.clone();
            let total = Arc::clone(&self.total);
            thread::spawn(move || {
                total.get_or_init(|| input::all_records(files, options).flatten().count() as u64);
            });
        }
        self.total.get().copied().filter(|&total| total > 1)
    }
}
