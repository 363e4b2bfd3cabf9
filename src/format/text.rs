//! Bytes to text, for puzzles, solver output, results and dictionaries alike, and text made safe
//! to show.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

pub(crate) type Bytes = Box<dyn Read + Send>;

/// The bytes with which every gzip file starts.
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

const BUFFER_SIZE: usize = 1 << 16;

/// The input's bytes, unpacked if they are gzip.
pub(crate) fn decompress(mut input: impl Read + Send + 'static) -> io::Result<Bytes> {
    let mut start = Vec::new();
    input.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut start)?;
    let is_gzip = start == GZIP_MAGIC;
    let input = Cursor::new(start).chain(input);
    Ok(if is_gzip { Box::new(MultiGzDecoder::new(input)) } else { Box::new(input) })
}

/// The input as valid UTF-8 without a byte-order mark.
pub(crate) fn text(input: impl Read + Send + 'static) -> io::Result<BufReader<Bytes>> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).strip_bom(true);
    let decoded = builder.build(decompress(input)?);
    Ok(BufReader::with_capacity(BUFFER_SIZE, Box::new(decoded)))
}

/// The text with its control characters escaped, as `\n` or `\u{1b}`, so that no terminal obeys them.
pub(crate) fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() {
            out.extend(c.escape_debug());
        } else {
            out.push(c);
        }
    }
    out
}

/// As [`printable`], but line breaks and tabs stay as they are.
pub(crate) fn printable_lines(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for piece in text.split_inclusive(['\n', '\t']) {
        let content = piece.trim_end_matches(['\n', '\t']);
        out += &printable(content);
        out += &piece[content.len()..];
    }
    out
}

/// The start of some text, to be quoted in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let text = text.trim();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}
