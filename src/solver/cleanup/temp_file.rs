//! Temporary files, which are removed even if a signal ends the process.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

use super::registry::{Registration, Resource, pass_gate};

/// How many bytes are written to see whether the disk is full.
const PROBE_BYTES: usize = 1 << 16;

/// A file that is removed when this is dropped, unless it was moved elsewhere.
pub(crate) struct TempFile {
    file: NamedTempFile,
    _registration: Registration,
}

impl TempFile {
    fn new(builder: &mut Builder, directory: &Path) -> io::Result<Self> {
        let _open = pass_gate();
        // The registration removes the file, so `tempfile` need not.
        let file = builder.disable_cleanup(true).tempfile_in(directory)?;
        let registration = Registration::new(Resource::File(file.path().into()));
        Ok(Self { file, _registration: registration })
    }

    /// A file in `TMPDIR`.
    pub fn with_suffix(suffix: &str) -> io::Result<Self> {
        let mut builder = Builder::new();
        builder.prefix("sudoku-").suffix(suffix);
        Self::new(&mut builder, &std::env::temp_dir()).map_err(in_tmpdir)
    }

    /// A file that can be renamed to `path`, and has the permissions of any new file.
    pub fn beside(path: &Path) -> io::Result<Self> {
        let mut builder = Builder::new();
        builder.prefix(".sudoku-").permissions(fs::Permissions::from_mode(0o666));
        Self::new(&mut builder, path.parent().unwrap_or(Path::new("/")))
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }
}

/// A file in `TMPDIR` that has no name, and so needs no removing.
pub(crate) fn unnamed_file() -> io::Result<File> {
    tempfile::tempfile().map_err(in_tmpdir)
}

/// Rewords the error of a temporary file, so that it names the directory in which those go.
pub(crate) fn in_tmpdir(error: io::Error) -> io::Error {
    let directory = std::env::temp_dir();
    let cause = if directory.exists() { error.to_string() } else { "it does not exist".into() };
    io::Error::new(error.kind(), format!("cannot use {} as TMPDIR: {cause}", directory.display()))
}

/// On a full disk a solver loses its output without a word. So before one is blamed for what it
/// wrote, and while its files still take their room, this makes sure that it could have written
/// more.
pub(crate) fn ensure_room_in_tmpdir() -> io::Result<()> {
    unnamed_file()?.write_all(&[1; PROBE_BYTES]).map_err(in_tmpdir)
}
