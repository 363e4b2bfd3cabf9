//! Folders that receive files for each puzzle, and may hold those of an earlier run.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use super::output;
use crate::intake::source::entries_of;

/// The least number of digits with which a puzzle's index is written in a file's name.
pub(super) const INDEX_WIDTH: usize = 6;

/// A file with a name that this run could give to one of its own, such as `set-000007.cnf` when the
/// input is `set.txt`. Other files in the folder are left alone.
pub(super) struct OwnFile {
    pub path: PathBuf,
    /// The position in the input of the puzzle that the name stands for, from 1.
    pub index: u64,
}

/// The files in a folder whose names are `STEM-INDEX` and an ending that `is_own_ending` accepts, in
/// order of name. A folder that does not exist has none.
pub(super) fn own_files(
    directory: &Path,
    stem: &[u8],
    is_own_ending: impl Fn(&str) -> bool,
) -> anyhow::Result<Vec<OwnFile>> {
    let entries = match entries_of(directory) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read {}", directory.display()))?,
    };
    let mut files = Vec::new();
    for path in entries {
        let name = path.file_name().unwrap_or_default();
        if let Some((index, ending)) = index_and_ending(name, stem)
            && is_own_ending(ending)
        {
            files.push(OwnFile { path, index });
        }
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}

/// For the name `set-000007.cnf` and the stem `set`, these are 7 and `.cnf`.
fn index_and_ending<'a>(name: &'a OsStr, stem: &[u8]) -> Option<(u64, &'a str)> {
    let after_stem = name.as_encoded_bytes().strip_prefix(stem)?;
    let after_hyphen = str::from_utf8(after_stem).ok()?.strip_prefix('-')?;
    padded_number(after_hyphen, INDEX_WIDTH)
}

/// The number that starts the text, and what follows it. The number must be above 0, and padded with
/// zeros to just this width: at width 4, `0012` and `12345` pass, but `012` and `00012` do not.
pub(super) fn padded_number(text: &str, width: usize) -> Option<(u64, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    let number: u64 = digits.parse().ok()?;
    if number == 0 || format!("{number:0width$}") != digits {
        return None;
    }
    Some((number, rest))
}

/// The greatest index among the files. That many puzzles have to be read to tell whether the files
/// are from this input.
pub(super) fn last_index(files: &[OwnFile]) -> usize {
    files.iter().map(|file| file.index as usize).max().unwrap_or(0)
}

/// The error for a file that is in the way, and does not belong to this input and command.
pub(super) fn refusal(file: &OwnFile) -> anyhow::Error {
    anyhow!(
        "{} is from another input, command or release, and would be replaced or left stale; choose another \
         directory, or give --force to remove such files first",
        file.path.display()
    )
}

/// Removes the files, unless one of them is among the command's inputs.
pub(super) fn remove(files: &[OwnFile], inputs: &[&PathBuf]) -> anyhow::Result<()> {
    for file in files {
        output::ensure_is_none_of(&file.path, inputs.iter().copied())?;
    }
    for OwnFile { path, .. } in files {
        fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    Ok(())
}

pub(super) fn create(path: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}
