//! Writing a dictionary.
//!
//! Blocks are deflated in parallel but joined into one gzip member, as pigz does. A file of several
//! members could be cut between two of them and still look whole.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use crate::parallel::Budget;
use crate::parallel::ordered::{self, CHUNK_WEIGHT, Done, Job};

const BLOCK_BYTES: usize = 1 << 20;
const LEVEL: u32 = 4;

/// RFC 1952: deflate, no flags, no time, an unknown system.
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
/// RFC 1951: an empty block that is marked as the last.
const LAST_BLOCK: [u8; 2] = [3, 0];

/// A sequence of distinct full grids.
pub(crate) trait Grids: Send + 'static {
    /// Appends the next grid as a line without its end, or returns `false` once all are given.
    fn push_next(&mut self, out: &mut String) -> bool;

    /// How many arrangements have been covered so far, kept or not.
    fn arrangements(&self) -> f64;
}

/// The totals of a block or a file.
#[derive(Clone, Copy, Default)]
pub(crate) struct Written {
    pub grids: u64,
    pub arrangements: f64,
    pub text_bytes: u64,
    pub file_bytes: u64,
}

/// Writes up to `limit` grids, and shows `tick` how many are done after each block.
pub(crate) fn write(
    mut source: Box<dyn Grids>,
    mut limit: u64,
    jobs: NonZeroUsize,
    mut out: impl Write + Send,
    tick: impl Fn(u64) + Sync,
) -> io::Result<Written> {
    let blocks = std::iter::from_fn(move || {
        if limit == 0 {
            return None;
        }
        let (mut text, mut grids) = (String::with_capacity(BLOCK_BYTES + 4096), 0);
        while text.len() < BLOCK_BYTES && limit > 0 {
            if source.push_next(&mut text) {
                text.push('\n');
                (grids, limit) = (grids + 1, limit - 1);
            } else {
                limit = 0;
            }
        }
        let text_bytes = text.len() as u64;
        Some((
            text,
            Written { grids, arrangements: source.arrangements(), text_bytes, file_bytes: 0 },
        ))
    });
    let work = |jobs: Vec<Job<(String, Written)>>, _: Budget, done: &Done<_>| {
        for Job { index, item: (text, block) } in jobs {
            done(Job { index, item: (deflate(text.as_bytes()), block) });
        }
    };
    let (mut total, mut crc) = (Written::default(), Crc::new());
    out.write_all(&GZIP_HEADER)?;
    ordered::run(
        blocks,
        jobs,
        |_| 4 * CHUNK_WEIGHT,
        work,
        |(deflated, block)| {
            let (bytes, block_crc) = deflated?;
            crc.combine(&block_crc);
            total.grids += block.grids;
            total.arrangements = block.arrangements;
            total.text_bytes += block.text_bytes;
            total.file_bytes += bytes.len() as u64;
            tick(total.grids);
            out.write_all(&bytes)
        },
    )?;
    let trailer =
        [&LAST_BLOCK[..], &crc.sum().to_le_bytes(), &(total.text_bytes as u32).to_le_bytes()]
            .concat();
    out.write_all(&trailer)?;
    total.file_bytes += (GZIP_HEADER.len() + trailer.len()) as u64;
    Ok(total)
}

/// Deflate blocks that end on a byte boundary, and none of which is marked as the last.
fn deflate(text: &[u8]) -> io::Result<(Vec<u8>, Crc)> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(LEVEL));
    encoder.write_all(text)?;
    let mut crc = Crc::new();
    crc.update(text);
    Ok((encoder.flush_finish()?, crc))
}
