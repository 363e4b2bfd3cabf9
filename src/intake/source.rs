//! Files and standard input as numbered puzzles.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Reader;
use crate::format::{
    Cause, Entry, Field, Mismatch, ReadError, ReadOptions, Record, StoredSolutions, Strength,
    Symbols, excerpt, is_puzzle_line,
};
use crate::grid::{Puzzle, Shape, Value};

/// A fault of an input, with the input's name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SourceError {
    #[error("{0} is a directory; name the files in it")]
    Directory(String),
    #[error("cannot open {0}")]
    Open(String, #[source] io::Error),
    #[error("cannot read {0}")]
    Read(String, #[source] io::Error),
    #[error("{}: {}", .0, with_remedy(.1))]
    Content(String, ReadError),
}

/// The error, and the flag that would help.
pub(crate) fn with_remedy(error: &ReadError) -> String {
    let remedy = match &*error.cause {
        Cause::UnclearBox(_) | Cause::Margins => "give --box".into(),
        Cause::GridOrLines(side) => {
            let root = side.isqrt();
            let small = Shape::usual(root).map_or(format!("{root}x1"), |shape| shape.to_string());
            format!("give --box {root}x{root} or --box {small}")
        }
        Cause::BlankOrValue(_) => "give --symbols".into(),
        Cause::NoGridInJson | Cause::NoGridInFirstJson(_) => {
            "if a key holds one, name that with --column".into()
        }
        Cause::SeveralColumns => "choose one with --column".into(),
        Cause::Unread { .. } if error.is_timed_out() => {
            "give --ignore-unread, or a longer --timeout if the command has that flag".into()
        }
        Cause::Unread { unread, .. } if unread.states_more_than_names() => {
            "give --ignore-unread, and add with --rule any rule that is missing".into()
        }
        Cause::Unread { .. } => "add it with --rule, or give --ignore-unread".into(),
        Cause::MayBeSolution => "--check takes it for the solution".into(),
        _ => return error.to_string(),
    };
    format!("{error}; {remedy}")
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
    match as_puzzle(path) {
        _ if is_stdin(path) => "standard input".into(),
        Some(text) => excerpt(text),
        None => path.display().to_string(),
    }
}

/// The argument as text, if it is no file but itself a puzzle or a link.
fn as_puzzle(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| is_puzzle_line(text) && path.symlink_metadata().is_err())
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>, SourceError> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    if let Some(text) = as_puzzle(path) {
        return Ok(Box::new(io::Cursor::new(text.to_owned())));
    } else if path.is_dir() {
        return Err(SourceError::Directory(name(path)));
    }
    Ok(Box::new(File::open(path).map_err(|error| SourceError::Open(name(path), error))?))
}

/// The paths, with each directory replaced by its files in order of name. Hidden files, notes, plots
/// and results are left out.
pub(crate) fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, SourceError> {
    let is_puzzles = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        ![".", "readme", "license"].iter().any(|start| name.starts_with(start))
            && ![".md", ".svg", ".jsonl"].iter().any(|end| name.ends_with(end))
    };
    let mut files = Vec::new();
    for path in paths {
        if is_stdin(path) || !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let inner =
            path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut inner: Vec<PathBuf> =
            inner.map_err(|error| SourceError::Read(name(path), error))?;
        inner.retain(is_puzzles);
        inner.sort();
        files.append(&mut files_in(&inner)?);
    }
    Ok(files)
}

/// One place in a file's sequence of puzzles.
pub(crate) struct Slot {
    pub path: Arc<Path>,
    /// From 1.
    pub index: u64,
    pub entry: Result<Entry, ReadError>,
    /// The solution that its file has, if that was to be kept.
    pub stored_solution: Option<Vec<Value>>,
    /// What is wrong with its stored solution, if that was to be checked.
    pub mismatch: Option<Mismatch>,
    /// The record's other columns, if they were asked for.
    pub fields: Option<Vec<(String, Field)>>,
    /// What was not read, though it may be a rule.
    pub unread: Vec<String>,
    pub on_one_line: bool,
    /// How much of the puzzle's time has gone on checking that what was not read changes nothing.
    pub spent: Duration,
}

impl Slot {
    /// For a file that holds one puzzle, and not as text that the reader takes.
    pub fn of(path: &Path, puzzle: Puzzle, symbols: Symbols) -> Self {
        Self::new(
            path.into(),
            1,
            Record::new(Ok(Entry::new(puzzle, symbols)), 1),
            &ReadOptions::default(),
        )
    }

    fn new(path: Arc<Path>, index: u64, record: Record, options: &ReadOptions) -> Self {
        let mismatch =
            if options.solutions == StoredSolutions::Pair { record.mismatch() } else { None };
        let Record { entry, on_one_line, fields, unread, stored, .. } = record;
        let stored_solution = stored.and_then(Result::ok).filter(|_| options.keeps_solutions);
        let fields = options.fields.then_some(fields);
        let unread = unread.quotes(Strength::Mentioned);
        Self {
            path,
            index,
            entry,
            stored_solution,
            mismatch,
            fields,
            unread,
            on_one_line,
            spent: Duration::ZERO,
        }
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.entry.as_ref().ok().map(|entry| &entry.puzzle)
    }

    pub fn line(&self) -> usize {
        self.entry.as_ref().map_or_else(ReadError::line, |entry| entry.line)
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
    let mut reader = Reader::new(input, options.clone());
    let path: Arc<Path> = path.into();
    let mut index = 0;
    Box::new(std::iter::from_fn(move || {
        let record = reader.next_record();
        if let Some(advice) = reader.take_warning() {
            warn(format!("{}: {}", name(&path), with_remedy(&advice)));
        }
        index += 1;
        Some(match record? {
            Ok((record, spent)) => {
                Ok(Slot { spent, ..Slot::new(Arc::clone(&path), index, record, &options) })
            }
            Err(error) => Err(SourceError::Content(name(&path), error)),
        })
    }))
}
