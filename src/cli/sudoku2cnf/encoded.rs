//! One puzzle's formula, ready to be written.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::cli::output;
use crate::encode::{Cnf, WriteOptions};
use crate::format::holds_exactly;
use crate::sat::{Payload, Size};

/// A formula that is within the limits, and how it is to be written.
pub(super) struct Encoded {
    pub cnf: Cnf,
    pub size: Size,
    /// The name of the puzzle's file, for a comment.
    pub origin: String,
    /// The puzzle, if the formula is to carry it.
    pub payload: Option<Payload>,
    /// The seed of `--shuffle`.
    pub shuffle: Option<u64>,
}

impl Encoded {
    /// `-` stands for standard output.
    pub fn write(&self, target: &Path) -> anyhow::Result<()> {
        output::write_whole(target, |mut file| {
            if is_gzip(target) {
                let mut gzip = GzEncoder::new(file, Compression::default());
                self.write_to(&mut gzip)?;
                gzip.try_finish()?;
            } else {
                self.write_to(&mut file)?;
            }
            Ok(())
        })
    }

    /// Whether the file holds just the bytes that this formula would be written as.
    pub fn is_in(&self, file: &Path) -> bool {
        holds_exactly(file, |out| self.write_to(out))
    }

    fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let options = WriteOptions {
            origin: Some(&self.origin),
            payload: self.payload.as_ref(),
            shuffle: self.shuffle,
        };
        self.cnf.write_counted(out, self.size, options)
    }
}

pub(super) fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}
