//! The compression in f-puzzles' links. The crates for it take no limit on their output.

use std::ops::Range;

use super::error::ExchangeError;

/// The most characters that a link may expand to. A few kilobytes could otherwise fill the memory.
pub(super) const MAX_EXPANDED: usize = 1 << 22;

// The codes that stand for no piece. A new unit's own bits follow its code.
const NEW_8_BIT_UNIT: usize = 0;
const NEW_16_BIT_UNIT: usize = 1;
const END: usize = 2;

/// lz-string is LZW over UTF-16 units. Each code above [`END`] stands for a piece of the text so far.
pub(super) fn decompress(
    bits: &mut impl Iterator<Item = usize>,
) -> Result<Vec<u16>, ExchangeError> {
    let mut text = Vec::new();
    // Where in the text each code's piece is. The entries up to `END` are never used.
    let mut pieces = vec![0..0; END + 1];
    // The piece that the present step will add: the last step's output and one unit more. Its code may
    // be used already.
    let mut pending: Option<Range<usize>> = None;
    loop {
        let start = text.len();
        let code_count = pieces.len() + usize::from(pending.is_some());
        match read_number(bits, code_count.next_power_of_two().ilog2())? {
            END => return Ok(text),
            code @ (NEW_8_BIT_UNIT | NEW_16_BIT_UNIT) => {
                let width = if code == NEW_8_BIT_UNIT { 8 } else { 16 };
                text.push(read_number(bits, width)? as u16);
                pieces.push(start..start + 1);
            }
            code => {
                let piece = if code == pieces.len() { pending.as_ref() } else { pieces.get(code) };
                let piece = piece.ok_or(ExchangeError::BrokenLink)?;
                // The pending piece ends with the first unit that this loop pushes, so copy one at
                // a time.
                for index in piece.clone() {
                    text.push(text[index]);
                }
            }
        }
        if text.len() > MAX_EXPANDED {
            return Err(ExchangeError::LongLink(MAX_EXPANDED));
        }
        pieces.extend(pending);
        pending = Some(start..text.len() + 1);
    }
}

/// A number of `width` bits, the lowest first.
fn read_number(bits: &mut impl Iterator<Item = usize>, width: u32) -> Result<usize, ExchangeError> {
    let mut number = 0;
    for position in 0..width {
        let Some(bit) = bits.next() else { return Err(ExchangeError::BrokenLink) };
        number |= bit << position;
    }
    Ok(number)
}
