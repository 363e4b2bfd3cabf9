//! The compression in f-puzzles' links. The crates for it take no limit on their output.

use std::ops::Range;

use super::found::ExchangeError;

/// The most characters that a link may expand to. A few kilobytes could otherwise fill the memory.
pub(super) const MAX_EXPANDED: usize = 1 << 22;

/// lz-string is LZW over UTF-16 units. Codes 0 and 1 bring in a new unit of 8 or 16 bits, 2 is the
/// end, and each further code is a piece of the text so far.
pub(super) fn decompress(
    bits: &mut impl Iterator<Item = usize>,
) -> Result<Vec<u16>, ExchangeError> {
    let mut number = |width: u32| {
        (0..width)
            .try_fold(0, |number, place| Some(number | bits.next()? << place))
            .ok_or(ExchangeError::BrokenLink)
    };
    let (mut text, mut pieces) = (Vec::new(), vec![0..0; 3]);
    let mut last: Option<Range<usize>> = None;
    loop {
        // The piece that this step will add, which is the last one and one unit more, has a code already.
        let next = last.map(|last| last.start..last.end + 1);
        let start = text.len();
        match number((pieces.len() + next.iter().len()).next_power_of_two().ilog2())? {
            2 => return Ok(text),
            code @ (0 | 1) => {
                text.push(number(8 << code)? as u16);
                pieces.push(start..start + 1);
            }
            code => {
                let piece = if code == pieces.len() { next.as_ref() } else { pieces.get(code) };
                for index in piece.ok_or(ExchangeError::BrokenLink)?.clone() {
                    text.push(text[index]);
                }
            }
        }
        if text.len() > MAX_EXPANDED {
            return Err(ExchangeError::LongLink(MAX_EXPANDED));
        }
        pieces.extend(next);
        last = Some(start..text.len());
    }
}
