//! Folders that receive files for each puzzle, and may hold those of an earlier run.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use super::output;

/// A file that is named as this run names its own.
pub(super) struct OwnFile {
    pub path: PathBuf,
    /// The place in the input of the puzzle that the name stands for, from 1.
    pub index: u64,
}

/// The files in a folder, if it exists, whose names are `STEM-NUMBER` and an ending that passes the
/// test. They come in order of name.
pub(super) fn own_files(
    directory: &Path,
    stem: &[u8],
    is_own_ending: impl Fn(&str) -> bool,
) -> anyhow::Result<Vec<OwnFile>> {
    let entries = match directory.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        entries => entries.with_context(|| format!("cannot read {}", directory.display()))?,
    };
    let index = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let rest = name.as_encoded_bytes().strip_prefix(stem)?.strip_prefix(b"-")?;
        let (index, ending) = padded_number(str::from_utf8(rest).ok()?, 6)?;
        is_own_ending(ending).then_some(index)
    };
    let files = entries.iter().filter_map(|e| Some(OwnFile { index: index(e)?, path: e.path() }));
    let mut files: Vec<_> = files.collect();
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}

/// The number from 1 that starts the text, if it is padded to just this width, and what follows.
pub(super) fn padded_number(text: &str, width: usize) -> Option<(u64, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    let number = digits.parse().ok().filter(|&number| number > 0)?;
    (format!("{number:0width$}") == digits).then_some((number, rest))
}

/// How many puzzles have to be read to judge these files.
pub(super) fn last_index(files: &[OwnFile]) -> usize {
    files.iter().map(|file| file.index as usize).max().unwrap_or(0)
}

pub(super) fn refusal(file: &OwnFile) -> anyhow::Error {
    anyhow!(
        "{} is from another input or command, and would be replaced or left stale; choose another \
         directory, or give --force to remove such files first",
        file.path.display()
    )
}

/// Removes the files, unless one of them is among the command's inputs.
pub(super) fn remove(files: &[OwnFile], inputs: &[&PathBuf]) -> anyhow::Result<()> {
    for file in files {
        output::ensure_is_none_of(&file.path, inputs.iter().copied())?;
    }
    files.iter().try_for_each(|OwnFile { path, .. }| {
        fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))
    })
}

pub(super) fn create(path: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}
