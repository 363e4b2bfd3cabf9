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

/// A block of text ends with the first line that takes it to this size.
const BLOCK_BYTES: usize = 1 << 20;
/// Room for the part of that line which lies beyond.
const BLOCK_SLACK: usize = 4096;

/// A block outweighs a chunk, so a worker takes one at a time, and only a few are made ahead.
const BLOCK_WEIGHT: usize = 4 * CHUNK_WEIGHT;

const COMPRESSION_LEVEL: u32 = 4;

/// RFC 1952: deflate, no flags, no time, an unknown system.
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
/// RFC 1951: an empty block that is marked as the last.
const LAST_BLOCK: [u8; 2] = [3, 0];

/// A sequence of distinct full grids.
pub(super) trait GridSource: Send + 'static {
    /// Appends the next grid as a line without a line feed, or returns `false` if there is none.
    fn push_next(&mut self, out: &mut String) -> bool;

    /// How many arrangements have been covered so far: the grids, and all that were skipped as
    /// invalid.
    fn arrangements(&self) -> f64;
}

/// The totals of a file.
#[derive(Clone, Copy, Default)]
pub(crate) struct Written {
    pub grids: u64,
    pub arrangements: f64,
    pub text_bytes: u64,
    pub file_bytes: u64,
}

/// Writes up to `limit` grids, and shows `tick` how many are done after each block.
pub(super) fn write(
    source: Box<dyn GridSource>,
    limit: u64,
    jobs: NonZeroUsize,
    mut out: impl Write + Send,
    tick: impl Fn(u64) + Sync,
) -> io::Result<Written> {
    let blocks = TextBlocks { source, grids_left: limit };
    let work = |chunk: Vec<Job<TextBlock>>, _: Budget, done: &Done<_>| {
        for Job { index, item } in chunk {
            done(Job { index, item: item.deflate() });
        }
    };
    let mut total = Written::default();
    let mut crc = Crc::new();
    out.write_all(&GZIP_HEADER)?;
    let deliver = |block: io::Result<DeflatedBlock>| {
        let block = block?;
        crc.combine(&block.crc);
        total.grids += block.grids;
        total.arrangements = block.arrangements_so_far;
        total.text_bytes += block.text_bytes;
        total.file_bytes += block.bytes.len() as u64;
        tick(total.grids);
        out.write_all(&block.bytes)
    };
    ordered::run(blocks, jobs, |_| BLOCK_WEIGHT, work, deliver)?;

    // RFC 1952: after the last block come the text's checksum, and its length modulo 2³².
    let mut trailer = LAST_BLOCK.to_vec();
    trailer.extend(crc.sum().to_le_bytes());
    trailer.extend((total.text_bytes as u32).to_le_bytes());
    out.write_all(&trailer)?;
    total.file_bytes += (GZIP_HEADER.len() + trailer.len()) as u64;
    Ok(total)
}

/// The lines of a source, cut into blocks.
struct TextBlocks {
    source: Box<dyn GridSource>,
    /// How many more grids the limit allows, or 0 once the source has run out.
    grids_left: u64,
}

impl Iterator for TextBlocks {
    type Item = TextBlock;

    fn next(&mut self) -> Option<TextBlock> {
        if self.grids_left == 0 {
            return None;
        }
        let mut text = String::with_capacity(BLOCK_BYTES + BLOCK_SLACK);
        let mut grids = 0;
        while text.len() < BLOCK_BYTES && self.grids_left > 0 {
            if self.source.push_next(&mut text) {
                text.push('\n');
                grids += 1;
                self.grids_left -= 1;
            } else {
                self.grids_left = 0;
            }
        }
        Some(TextBlock { text, grids, arrangements_so_far: self.source.arrangements() })
    }
}

struct TextBlock {
    text: String,
    grids: u64,
    /// Those of this block and of all before it.
    arrangements_so_far: f64,
}

struct DeflatedBlock {
    /// They end on a byte boundary and are not marked as the stream's last, so that the next block's
    /// bytes can simply follow.
    bytes: Vec<u8>,
    /// The checksum of the text.
    crc: Crc,
    text_bytes: u64,
    grids: u64,
    arrangements_so_far: f64,
}

impl TextBlock {
    fn deflate(self) -> io::Result<DeflatedBlock> {
        let Self { text, grids, arrangements_so_far } = self;
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(COMPRESSION_LEVEL));
        encoder.write_all(text.as_bytes())?;
        let bytes = encoder.flush_finish()?;
        let mut crc = Crc::new();
        crc.update(text.as_bytes());
        Ok(DeflatedBlock { bytes, crc, text_bytes: text.len() as u64, grids, arrangements_so_far })
    }
}
