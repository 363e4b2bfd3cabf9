//! The names of the files in `--out-dir`. The seventh puzzle of `set.txt` goes to `set-000007.cnf`.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::bail;

use crate::cli::folder::{self, INDEX_WIDTH, OwnFile};
use crate::cli::input;
use crate::format::Record;

/// What the names start with. It is `puzzle` for an input that is no file.
fn stem(input: &Path) -> &OsStr {
    match input.file_stem() {
        Some(stem) if input.exists() && !input::is_stdin(input) => stem,
        _ => "puzzle".as_ref(),
    }
}

/// The file for the record's formula.
pub(super) fn target(directory: &Path, record: &Record) -> PathBuf {
    let mut name = stem(&record.path).to_owned();
    name.push(format!("-{:0INDEX_WIDTH$}.cnf", record.index));
    directory.join(name)
}

/// The files in the directory that are named as the formulas of this input are.
pub(super) fn own_files(directory: &Path, input: &Path) -> anyhow::Result<Vec<OwnFile>> {
    folder::own_files(directory, stem(input).as_encoded_bytes(), |ending| ending == ".cnf")
}

/// Refuses two inputs such as `a/set.txt` and `b/set.csv`.
pub(super) fn ensure_distinct(inputs: &[PathBuf]) -> anyhow::Result<()> {
    let mut input_by_stem = HashMap::new();
    for path in inputs {
        if let Some(other) = input_by_stem.insert(stem(path), path) {
            bail!(
                "the formulas of {} and {} would have the same names",
                input::name(other),
                input::name(path)
            );
        }
    }
    Ok(())
}
