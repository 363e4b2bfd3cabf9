//! Whether writing a file again would change it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

const BUFFER_SIZE: usize = 1 << 16;

/// Whether `path` is a regular file with just the bytes that `write` gives. Neither is held whole.
pub(crate) fn holds_exactly(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> bool {
    path.is_file() && compare(path, write).unwrap_or(false)
}

/// A byte that differs is an error. `Ok(false)` means that the file goes on after the written bytes.
fn compare(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<bool> {
    let file = BufReader::with_capacity(BUFFER_SIZE, File::open(path)?);
    let mut writer = ComparingWriter { file };
    write(&mut writer)?;
    Ok(writer.file.fill_buf()?.is_empty())
}

/// A writer that stores nothing, and fails at the first byte that is not the file's next.
struct ComparingWriter {
    file: BufReader<File>,
}

impl Write for ComparingWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let held = self.file.fill_buf()?;
        // At the end of the file this is 0, which `write_all` reports as an error.
        let length = held.len().min(bytes.len());
        if held[..length] != bytes[..length] {
            return Err(io::ErrorKind::InvalidData.into());
        }
        self.file.consume(length);
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
