//! Whether writing a file again would change it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

/// Whether `path` is a regular file with just the bytes that `write` gives. Neither is held whole.
pub(crate) fn holds_exactly(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> bool {
    let compare = || {
        let mut expected = Expected(BufReader::with_capacity(1 << 16, File::open(path)?));
        write(&mut expected)?;
        io::Result::Ok(expected.0.fill_buf()?.is_empty())
    };
    path.is_file() && compare().unwrap_or(false)
}

/// Fails at the first byte that is not the file's.
struct Expected(BufReader<File>);

impl Write for Expected {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let held = self.0.fill_buf()?;
        let length = held.len().min(bytes.len());
        if held[..length] != bytes[..length] {
            return Err(io::ErrorKind::InvalidData.into());
        }
        self.0.consume(length);
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
