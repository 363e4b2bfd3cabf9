//! Saving a formula with its proof, for `--proofs`.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::format::holds_exactly;
use crate::solver::SearchError;
use crate::solver::cleanup::TempFile;

/// A file that has been written in full, but does not have its name yet. If dropped, it is removed.
pub(super) struct Draft {
    temp: TempFile,
    path: PathBuf,
}

impl Draft {
    /// Fails if a file of that name is there already and differs.
    pub fn write(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> Result<(), SearchError>,
    ) -> Result<Self, SearchError> {
        let temp = TempFile::beside(path).map_err(|error| cannot_save(path, error))?;
        let mut out = BufWriter::new(temp.file());
        write(&mut out)?;
        out.flush().map_err(|error| cannot_save(path, error))?;
        drop(out);

        let copy_draft = |to: &mut dyn Write| io::copy(&mut File::open(temp.path())?, to).map(drop);
        if path.exists() && !holds_exactly(path, copy_draft) {
            let error = io::Error::new(io::ErrorKind::AlreadyExists, "another is there");
            return Err(cannot_save(path, error));
        }
        Ok(Self { temp, path: path.into() })
    }

    fn save(&self) -> Result<(), SearchError> {
        fs::rename(self.temp.path(), &self.path).map_err(|error| cannot_save(&self.path, error))
    }
}

/// A proof is of no use without its formula, so both are saved or neither is.
pub(super) fn save_both(proof: &Draft, formula: &Draft) -> Result<(), SearchError> {
    let is_proof_new = !proof.path.exists();
    proof.save()?;
    let saved = formula.save();
    if saved.is_err() && is_proof_new {
        let _ = fs::remove_file(&proof.path);
    }
    saved
}

pub(super) fn cannot_save(path: &Path, error: io::Error) -> SearchError {
    SearchError::Keep(path.into(), error)
}
