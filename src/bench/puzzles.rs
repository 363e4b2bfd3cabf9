//! The puzzles of a comparison. They are read twice, to check them and to run them, and never held.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::puzzle_id::PuzzleId;
use crate::format::ReadOptions;
use crate::grid::Puzzle;
use crate::intake::source::{self, SourceError};
use crate::solver::cleanup::TempFile;

#[derive(Debug, thiserror::Error)]
pub(crate) enum PuzzleSetError {
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error("cannot create a temporary file")]
    TempFile(#[source] io::Error),
}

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
    copies: Vec<TempFile>,
    options: ReadOptions,
    warn: fn(String),
}

impl PuzzleSet {
    /// `warn` gets the warnings of the reader, each time that the puzzles are read.
    pub fn new(
        paths: &[PathBuf],
        options: ReadOptions,
        warn: fn(String),
    ) -> Result<Self, PuzzleSetError> {
        let mut set = Self { files: Vec::new(), copies: Vec::new(), options, warn };
        paths.iter().try_for_each(|path| set.add(path))?;
        Ok(set)
    }

    /// A directory adds its files in order of name, except hidden files, notes, plots and results.
    fn add(&mut self, path: &Path) -> Result<(), PuzzleSetError> {
        let unreadable = |error| SourceError::Read(source::name(path), error);
        if path.is_dir() && !source::is_stdin(path) {
            let entries = path.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
            let mut names: Vec<_> =
                entries.map_err(unreadable)?.iter().map(|entry| entry.file_name()).collect();
            names.sort();
            names.retain(|name| {
                let name = name.to_string_lossy().to_lowercase();
                !([".", "readme", "license"].iter().any(|start| name.starts_with(start))
                    || [".md", ".svg", ".jsonl"].iter().any(|end| name.ends_with(end)))
            });
            return names.iter().try_for_each(|name| self.add(&path.join(name)));
        } else if source::can_be_read_twice(path) {
            self.files.push((path.into(), path.into()));
        } else {
            let copy = TempFile::with_suffix(".txt").map_err(PuzzleSetError::TempFile)?;
            io::copy(&mut source::open(path)?, &mut copy.file()).map_err(unreadable)?;
            self.files.push((path.into(), copy.path().into()));
            self.copies.push(copy);
        }
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = Result<NamedPuzzle, SourceError>> + Send + use<> {
        let (options, warn) = (self.options.clone(), self.warn);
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
