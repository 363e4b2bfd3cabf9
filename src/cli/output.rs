//! Standard output, and files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::{input, signals};
use crate::solver::cleanup::TempFile;

pub(super) const STDOUT_FAILED: &str = "cannot write to standard output";

/// Extensions that promise a format, unlike `.txt` or `.out`.
const FORMAT_EXTENSIONS: &str = "7z br bz2 gz lz lz4 lzma tar tgz xz z zip zst \
    bmp eps gif jpeg jpg pdf png ps svg svgz tif tiff webp \
    aig cnf csv html json jsonl lp opb smt2 tex wcnf xml";

/// Standard output without the standard library's line buffer, so that one write stays one write.
pub(super) fn stdout() -> anyhow::Result<File> {
    let descriptor = io::stdout().as_fd().try_clone_to_owned().context(STDOUT_FAILED)?;
    Ok(File::from(descriptor))
}

pub(super) fn print(text: &str) -> anyhow::Result<()> {
    stdout()?.write_all(text.as_bytes()).context(STDOUT_FAILED)
}

/// Lets `write` fill a file, or standard output for `-`. A file takes its name only when it is
/// complete, so a failure leaves an older one as it was.
pub(super) fn write_whole<T>(
    path: &Path,
    write: impl FnOnce(&File) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    if path == Path::new("-") {
        return write(&stdout()?).map_err(|error| explain_io_error(error, STDOUT_FAILED.into()));
    }
    replace(path, write)
        .map_err(|error| explain_io_error(error, format!("cannot write {}", path.display())))
}

/// Only a failed write gets the file's name. Any other error, such as a solver's, explains itself.
fn explain_io_error(error: anyhow::Error, context: String) -> anyhow::Error {
    if error.is::<io::Error>() { error.context(context) } else { error }
}

/// Lets `write` fill a temporary file beside `path`, and renames that when it is complete.
fn replace<T>(path: &Path, write: impl FnOnce(&File) -> anyhow::Result<T>) -> anyhow::Result<T> {
    let old = fs::metadata(path).ok();
    // Renaming cannot replace a device, a pipe or a name like /dev/stdout, so write into those.
    if old.as_ref().is_some_and(|old| !old.is_file() || input::is_descriptor(path)) {
        return write(&File::options().append(true).open(path)?);
    }
    let path = resolve(path)?;
    // A missing directory fails here, so that the error does not name a temporary file.
    let directory = path.parent().unwrap_or(Path::new("/"));
    fs::metadata(directory)?;

    signals::clean_up_on_signal();
    let temp = TempFile::beside(&path)?;
    if let Some(old) = old {
        temp.file().set_permissions(old.permissions())?;
    }
    let result = write(temp.file())?;
    fs::rename(temp.path(), path)?;
    Ok(result)
}

/// Refuses a name that promises another format than the file will have, such as `plot.png` for SVG.
/// `content` is the name of the file's format, and `usual` are that format's extensions.
pub(super) fn ensure_name_fits(path: &Path, usual: &[&str], content: &str) -> anyhow::Result<()> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let promises_a_format = FORMAT_EXTENSIONS.split(' ').any(|known| known == extension);
    ensure!(
        !promises_a_format || usual.contains(&extension.as_str()),
        "{} would hold {content}, despite its name; end the name in .{}",
        path.display(),
        usual.join(" or .")
    );
    Ok(())
}

/// Whether a write to this path lands in a regular file of that name, new or old.
pub(super) fn is_regular(path: &Path) -> bool {
    !input::is_descriptor(path) && (path.is_file() || !path.exists())
}

/// Refuses an output that would replace one of the files that the command needs.
pub(super) fn ensure_is_none_of<'a>(
    path: &Path,
    needed: impl IntoIterator<Item = &'a PathBuf>,
) -> anyhow::Result<()> {
    let Some(target) = regular_file_at(path) else { return Ok(()) };
    for other in needed {
        ensure!(
            regular_file_at(other).as_ref() != Some(&target),
            "{} is named twice, and would be overwritten; choose another output",
            path.display()
        );
    }
    Ok(())
}

/// The full path of a regular file, new or old. `None` for a device or a pipe, which is not replaced.
fn regular_file_at(path: &Path) -> Option<PathBuf> {
    if is_regular(path) { resolve(path).ok() } else { None }
}

/// The file that a write to this path would replace or create, with links followed if it exists.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}
