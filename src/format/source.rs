//! Files and standard input as numbered puzzles.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{
    Entry, Mismatch, NamedValue, ReadError, ReadOptions, Reader, StoredSolutions, Symbols,
};
use crate::grid::Puzzle;

/// A fault of an input, with the input's name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SourceError {
    #[error("{0} is a directory; name the files in it")]
    Directory(String),
    #[error("cannot open {0}")]
    Open(String, #[source] io::Error),
    #[error("cannot read {0}")]
    Read(String, #[source] io::Error),
    #[error("{0}: {1}")]
    Content(String, Box<ReadError>),
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether the name stands for an open descriptor, and so for no file of its own.
pub(crate) fn is_descriptor(path: &Path) -> bool {
    let names = ["/dev/fd", "/proc/self/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr"];
    is_stdin(path) || names.iter().any(|name| path.starts_with(name))
}

/// Whether this is a regular file under its own name, and not a stream or a descriptor.
pub(crate) fn can_be_read_twice(path: &Path) -> bool {
    path.is_file() && !is_descriptor(path)
}

/// The name of an input in messages.
pub(crate) fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>, SourceError> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    if path.is_dir() {
        return Err(SourceError::Directory(name(path)));
    }
    Ok(Box::new(File::open(path).map_err(|error| SourceError::Open(name(path), error))?))
}

/// One place in a file's sequence of puzzles.
pub(crate) struct Slot {
    pub path: Arc<Path>,
    /// From 1.
    pub index: u64,
    pub entry: Result<Entry, ReadError>,
    /// What is wrong with its stored solution, if that was to be checked.
    pub mismatch: Option<Mismatch>,
    /// The record's other columns, if they were asked for.
    pub fields: Option<Vec<NamedValue>>,
}

impl Slot {
    /// For a file that holds one puzzle, and not as text that the reader takes.
    pub fn of(path: &Path, puzzle: Puzzle, symbols: Symbols) -> Self {
        let entry = Entry { puzzle, line: 1, symbols, on_one_line: false, shape_assumed: false };
        Self { path: path.into(), index: 1, entry: Ok(entry), mismatch: None, fields: None }
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.entry.as_ref().ok().map(|entry| &entry.puzzle)
    }

    pub fn line(&self) -> usize {
        self.entry.as_ref().map_or_else(ReadError::line, |entry| entry.line)
    }

    pub fn on_one_line(&self) -> bool {
        self.entry.as_ref().map_or_else(|error| error.on_one_line, |entry| entry.on_one_line)
    }

    /// Whether an earlier message has said that the file is in no layout that we read.
    pub fn repeats_an_error(&self) -> bool {
        self.entry.as_ref().is_err_and(|error| error.is_repeat)
    }
}

/// The file and line.
impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: line {}", name(&self.path), self.line())
    }
}

/// The puzzles of one file, damaged ones included. An error is a fault of the file as a whole.
///
/// The file is read at `place` and called `path`. The two differ for a copy of a stream.
pub(crate) fn slots(
    place: &Path,
    path: PathBuf,
    options: ReadOptions,
    warn: fn(String),
) -> Box<dyn Iterator<Item = Result<Slot, SourceError>> + Send> {
    match open(place) {
        Ok(input) => slots_in(input, path, options, warn),
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}

/// The same for a file that is open already.
pub(crate) fn slots_in(
    input: impl Read + Send + 'static,
    path: PathBuf,
    options: ReadOptions,
    warn: fn(String),
) -> Box<dyn Iterator<Item = Result<Slot, SourceError>> + Send> {
    let (checks, keeps_fields) = (options.solutions == StoredSolutions::Pair, options.fields);
    let mut reader = Reader::new(input, options);
    let path: Arc<Path> = path.into();
    let mut index = 0;
    Box::new(std::iter::from_fn(move || {
        let record = reader.next_record();
        while let Some(warning) = reader.take_warning() {
            warn(format!("{}: {warning}", name(&path)));
        }
        let record = record?;
        let mismatch = checks.then(|| record.mismatch()).flatten();
        let fields = keeps_fields.then_some(record.fields);
        index += 1;
        Some(match record.item {
            Err(error) if !error.is_one_puzzle() => {
                Err(SourceError::Content(name(&path), error.into()))
            }
            entry => Ok(Slot { path: Arc::clone(&path), index, entry, mismatch, fields }),
        })
    }))
}
