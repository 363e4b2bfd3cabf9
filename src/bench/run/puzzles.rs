//! The puzzles of a comparison. They are read twice, to check them and to run them, and never held.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::bench::store::PuzzleId;
use crate::format::ReadOptions;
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
    /// Each file as it was named, and where it can be read.
    files: Vec<(PathBuf, PathBuf)>,
    /// Copies of the inputs that can be read only once.
    _copies: Vec<TempFile>,
    options: ReadOptions,
    warn: fn(String),
}

impl PuzzleSet {
    /// `warn` gets the warnings of the reader, each time that the puzzles are read.
    pub fn new(
        paths: &[PathBuf],
        options: ReadOptions,
        warn: fn(String),
    ) -> Result<Self, SourceError> {
        let (mut files, mut copies) = (Vec::new(), Vec::new());
        for path in source::files_in(paths)? {
            let mut place = path.clone();
            if !source::can_be_read_twice(&path) {
                let unreadable = |error| SourceError::Read(source::name(&path), error);
                let copy = TempFile::with_suffix(".txt").map_err(unreadable)?;
                io::copy(&mut source::open(&path)?, &mut copy.file()).map_err(unreadable)?;
                place = copy.path().into();
                copies.push(copy);
            }
            files.push((path, place));
        }
        Ok(Self { files, _copies: copies, options, warn })
    }

    /// `timeout` is for the check of a puzzle's unread text.
    pub fn iter(
        &self,
        timeout: Option<Duration>,
    ) -> impl Iterator<Item = Result<NamedPuzzle, SourceError>> + Send + use<> {
        let options = ReadOptions { timeout, ..self.options.clone() };
        let warn = self.warn;
        let slots = self.files.clone().into_iter().flat_map(move |(name, place)| {
            let mut slots = source::slots(&place, name, options.clone(), warn).peekable();
            std::iter::from_fn(move || Some((slots.next()?, slots.peek().is_some())))
        });
        let mut copies = HashMap::new();
        slots.map(move |(slot, has_next)| {
            let slot = slot?;
            let in_file = |error| SourceError::Content(source::name(&slot.path), error);
            let puzzle = slot.entry.map_err(in_file)?.puzzle;
            let index =
                if has_next || slot.index > 1 { format!("#{}", slot.index) } else { String::new() };
            let puzzle_sha256 = PuzzleId::hash(&puzzle);
            // 64 bits of the hash tell puzzles apart, and keep this process small.
            let key = u64::from_str_radix(&puzzle_sha256[..16], 16).expect("a hash is hexadecimal");
            let copy = copies.entry(key).or_insert(0);
            *copy += 1;
            let id = PuzzleId { puzzle_sha256, puzzle_copy: *copy };
            Ok(NamedPuzzle { name: format!("{}{index}", slot.path.display()), id, puzzle })
        })
    }
}
