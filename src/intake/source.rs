//! Files and standard input as numbered records.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Reader;
use super::remedy::with_remedy;
use crate::format::{ReadError, ReadOptions, Record, SharedPath, excerpt, is_puzzle_line};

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
    if is_stdin(path) {
        "standard input".into()
    } else if let Some(text) = typed_puzzle(path) {
        excerpt(text)
    } else {
        path.display().to_string()
    }
}

/// A puzzle or a link may be typed in place of a file's name. This is its text, unless a file of that
/// name exists.
fn typed_puzzle(path: &Path) -> Option<&str> {
    let text = path.to_str()?;
    (is_puzzle_line(text) && path.symlink_metadata().is_err()).then_some(text)
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>, SourceError> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    if let Some(text) = typed_puzzle(path) {
        return Ok(Box::new(io::Cursor::new(text.to_owned())));
    }
    if path.is_dir() {
        return Err(SourceError::Directory(name(path)));
    }
    let file = File::open(path).map_err(|error| SourceError::Open(name(path), error))?;
    Ok(Box::new(file))
}

/// The paths, with each directory replaced by the files below it, in order of name. Hidden files,
/// notes, plots and results in a directory are left out.
pub(crate) fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, SourceError> {
    let mut files = Vec::new();
    for path in paths {
        if is_stdin(path) || !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let mut entries = entries_of(path).map_err(|error| SourceError::Read(name(path), error))?;
        entries.retain(|entry| may_hold_puzzles(entry));
        entries.sort();
        files.extend(files_in(&entries)?);
    }
    Ok(files)
}

/// The paths of a directory's files and subdirectories, in no particular order.
pub(crate) fn entries_of(directory: &Path) -> io::Result<Vec<PathBuf>> {
    directory.read_dir()?.map(|entry| Ok(entry?.path())).collect()
}

fn may_hold_puzzles(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let has_other_start = [".", "readme", "license"].iter().any(|start| name.starts_with(start));
    let has_other_end = [".md", ".svg", ".jsonl"].iter().any(|end| name.ends_with(end));
    !has_other_start && !has_other_end
}

/// The records of one file, damaged ones included. An error is a fault of the file as a whole.
///
/// The file is read at `location`, and its records name `path`. The two differ where a stream has
/// been copied to a temporary file.
pub(crate) fn records(
    location: &Path,
    path: &Path,
    options: ReadOptions,
    warn: fn(String),
) -> Box<dyn Iterator<Item = Result<Record, SourceError>> + Send> {
    match open(location) {
        Ok(input) => Box::new(FileRecords::new(input, path, options, warn)),
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}

/// The records of an open file, each with its path and index.
pub(crate) struct FileRecords {
    reader: Reader,
    path: SharedPath,
    options: ReadOptions,
    warn: fn(String),
    last_index: u64,
}

impl FileRecords {
    /// `warn` gets each of the reader's warnings, with the file's name.
    pub fn new(
        input: impl Read + Send + 'static,
        path: &Path,
        options: ReadOptions,
        warn: fn(String),
    ) -> Self {
        let reader = Reader::new(input, options.clone());
        Self { reader, path: SharedPath::new(path), options, warn, last_index: 0 }
    }
}

impl Iterator for FileRecords {
    type Item = Result<Record, SourceError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.reader.next_record();
        if let Some(warning) = self.reader.take_warning() {
            (self.warn)(format!("{}: {}", name(&self.path), with_remedy(&warning)));
        }
        self.last_index += 1;
        match next? {
            Ok(mut record) => {
                record.path = self.path.clone();
                record.index = self.last_index;
                record.check_and_release_solution(&self.options);
                Some(Ok(record))
            }
            Err(error) => Some(Err(SourceError::Content(name(&self.path), error))),
        }
    }
}
