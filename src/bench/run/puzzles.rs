//! The puzzles of a comparison. They are never held in memory: each pass reads their files again.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::bench::store::PuzzleId;
use crate::format::{ReadOptions, Record};
use crate::grid::Puzzle;
use crate::intake::source::{self, SourceError};
use crate::solver::cleanup::TempFile;

pub(crate) struct NamedPuzzle {
    /// The file, with `#K` for the K-th puzzle of a collection.
    pub name: String,
    pub id: PuzzleId,
    pub puzzle: Puzzle,
}

pub(crate) struct PuzzleSet {
    files: Vec<PuzzleSetFile>,
    /// Copies of the inputs that can be read only once, such as pipes. They last as long as the set.
    _copies: Vec<TempFile>,
    options: ReadOptions,
    warn: fn(String),
}

#[derive(Clone)]
struct PuzzleSetFile {
    /// As the user named it.
    name: PathBuf,
    /// Where it is read: at `name`, or in a copy.
    location: PathBuf,
}

impl PuzzleSet {
    /// `warn` gets the warnings of the reader, each time that the puzzles are read.
    pub fn new(
        paths: &[PathBuf],
        options: ReadOptions,
        warn: fn(String),
    ) -> Result<Self, SourceError> {
        let mut files = Vec::new();
        let mut copies = Vec::new();
        for name in source::files_in(paths)? {
            if source::can_be_read_twice(&name) {
                files.push(PuzzleSetFile { location: name.clone(), name });
            } else {
                let copy = temporary_copy(&name)?;
                files.push(PuzzleSetFile { location: copy.path().into(), name });
                copies.push(copy);
            }
        }
        Ok(Self { files, _copies: copies, options, warn })
    }

    /// Reads the puzzles. `timeout` limits the search by which the reader checks that text which it
    /// does not understand, such as a title, is no rule of the puzzle.
    pub fn iter(
        &self,
        timeout: Option<Duration>,
    ) -> impl Iterator<Item = Result<NamedPuzzle, SourceError>> + Send + use<> {
        let options = ReadOptions { timeout, ..self.options.clone() };
        let warn = self.warn;
        let records = self.files.clone().into_iter().flat_map(move |file| {
            with_has_next(source::records(&file.location, &file.name, options.clone(), warn))
        });
        let mut copies = CopyCounter::default();
        records.map(move |(record, has_next)| {
            let Record { path, index, entry, .. } = record?;
            let entry = entry.map_err(|error| SourceError::Content(source::name(&path), error))?;
            let is_in_collection = index > 1 || has_next;
            let name = if is_in_collection {
                format!("{}#{index}", path.display())
            } else {
                path.display().to_string()
            };
            let id = copies.next_id(&entry.puzzle);
            Ok(NamedPuzzle { name, id, puzzle: entry.puzzle })
        })
    }
}

fn temporary_copy(path: &Path) -> Result<TempFile, SourceError> {
    let unreadable = |error| SourceError::Read(source::name(path), error);
    let copy = TempFile::with_suffix(".txt").map_err(unreadable)?;
    let mut input = source::open(path)?;
    io::copy(&mut input, &mut copy.file()).map_err(unreadable)?;
    Ok(copy)
}

/// Each item, and whether another follows it.
fn with_has_next<T>(items: impl Iterator<Item = T>) -> impl Iterator<Item = (T, bool)> {
    let mut items = items.peekable();
    std::iter::from_fn(move || {
        let item = items.next()?;
        let has_next = items.peek().is_some();
        Some((item, has_next))
    })
}

/// Numbers the copies of a puzzle that occurs more than once.
#[derive(Default)]
struct CopyCounter {
    /// How often each puzzle has occurred, by the first 64 bits of its hash. That many tell puzzles
    /// apart, and keep this process small.
    counts: HashMap<u64, u64>,
}

impl CopyCounter {
    fn next_id(&mut self, puzzle: &Puzzle) -> PuzzleId {
        let puzzle_sha256 = PuzzleId::hash(puzzle);
        let key = u64::from_str_radix(&puzzle_sha256[..16], 16).expect("a hash is hexadecimal");
        let count = self.counts.entry(key).or_insert(0);
        *count += 1;
        PuzzleId { puzzle_sha256, puzzle_copy: *count }
    }
}
