//! Text that travels through any solver, as variables that unit clauses fix, one for each bit.
//!
//! It is a stored format. Numbers are big-endian, and each byte starts with its highest bit.
//!
//! | Field | Bytes |
//! | --- | --- |
//! | The marker | 8 |
//! | The version | 1 |
//! | The length of the data | 4 |
//! | The data, which is the text under raw DEFLATE | That length |
//! | The CRC-32 of the version, the length and the data | 4 |

use std::io::{self, Read, Write};

use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use super::{Lit, Model, Var};

/// Random bits, with a 1 at both ends. A payload is found by them and not by its place, since users
/// add variables of their own.
const MARKER: u64 = 0xb7d1_53c9_6e2a_f485;

/// The version and the length.
const HEADER_BYTES: usize = 5;
const CHECKSUM_BYTES: usize = 4;

const MAX_TEXT_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Payload {
    /// All that follows the marker.
    bytes: Vec<u8>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PayloadError {
    #[error("is cut off")]
    CutOff,
    #[error("is damaged")]
    Damaged,
    #[error("is longer than {} MB", MAX_TEXT_BYTES >> 20)]
    TooLong,
    #[error("is of version {0}, which needs a newer release")]
    Newer(u8),
}

impl Payload {
    /// `version` tells a reader how the text is to be understood.
    pub fn new(text: &str, version: u8) -> Result<Self, PayloadError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(PayloadError::TooLong);
        }
        let data = deflate(text).expect("memory takes every write");
        let mut bytes = vec![version];
        bytes.extend((data.len() as u32).to_be_bytes());
        bytes.extend(data);
        bytes.extend(checksum(&bytes));
        Ok(Self { bytes })
    }

    /// The number of its variables, and so of its unit clauses.
    pub fn vars(&self) -> usize {
        u64::BITS as usize + 8 * self.bytes.len()
    }

    /// The literals that spell it, on the variables from index `first`.
    pub fn units(&self, first: usize) -> impl Iterator<Item = Lit> {
        let bytes = MARKER.to_be_bytes().into_iter().chain(self.bytes.iter().copied());
        let bits = bytes.flat_map(|byte| (0..8).map(move |bit| byte & bit_mask(bit) != 0));
        (first..).zip(bits).map(|(index, bit)| Var::from_index(index).lit(bit))
    }

    /// The first payload in the model, if it has any.
    pub fn find(model: &Model) -> Result<Option<Self>, PayloadError> {
        let mut ones: Vec<usize> = model.true_vars.iter().map(|var| var.index()).collect();
        ones.sort_unstable();
        let Some(start) = index_after_marker(&ones) else { return Ok(None) };
        let read = |length: usize| {
            if start + 8 * length > model.vars {
                return Err(PayloadError::CutOff);
            }
            Ok(bytes_at(&ones, start, length))
        };
        let header = read(HEADER_BYTES)?;
        let data_bytes = u32::from_be_bytes([header[1], header[2], header[3], header[4]]) as usize;
        let bytes = read(HEADER_BYTES + data_bytes + CHECKSUM_BYTES)?;
        let (checked, stored_checksum) = bytes.split_at(HEADER_BYTES + data_bytes);
        if stored_checksum != checksum(checked) {
            return Err(PayloadError::Damaged);
        }
        Ok(Some(Self { bytes }))
    }

    pub fn version(&self) -> u8 {
        self.bytes[0]
    }

    pub fn text(&self) -> Result<String, PayloadError> {
        let data = &self.bytes[HEADER_BYTES..self.bytes.len() - CHECKSUM_BYTES];
        // One byte more than the limit shows that the text is too long.
        let mut inflated = DeflateDecoder::new(data).take(MAX_TEXT_BYTES as u64 + 1);
        let mut text = String::new();
        match inflated.read_to_string(&mut text) {
            Ok(..=MAX_TEXT_BYTES) => Ok(text),
            Ok(_) => Err(PayloadError::TooLong),
            Err(_) => Err(PayloadError::Damaged),
        }
    }
}

fn deflate(text: &str) -> io::Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes())?;
    encoder.finish()
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_be_bytes()
}

/// Bit 0 of a byte is its highest.
fn bit_mask(bit: usize) -> u8 {
    0x80 >> bit
}

/// The index of the variable that follows the first marker. `ones` has the indices of the true
/// variables, in rising order.
fn index_after_marker(ones: &[usize]) -> Option<usize> {
    // The values of the 64 variables up to `index`. The marker ends in a 1, so it is enough to
    // compare at the true variables.
    let mut window = 0u64;
    let mut previous = 0;
    for &index in ones {
        window = window.unbounded_shl((index - previous) as u32) | 1;
        if window == MARKER {
            return Some(index + 1);
        }
        previous = index;
    }
    None
}

/// The `length` bytes that the variables from index `start` spell.
fn bytes_at(ones: &[usize], start: usize, length: usize) -> Vec<u8> {
    let first = ones.partition_point(|&index| index < start);
    let bits = ones[first..].iter().map(|index| index - start);
    let mut bytes = vec![0; length];
    for bit in bits.take_while(|&bit| bit < 8 * length) {
        bytes[bit / 8] |= bit_mask(bit % 8);
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn model(lits: impl Iterator<Item = Lit>, vars: usize) -> Model {
        Model::whole(lits.filter(|lit| lit.is_positive()).map(Lit::var).collect(), vars)
    }

    #[test]
    fn it_is_found_among_other_true_variables() {
        let payload = Payload::new("a text", 1).unwrap();
        let end = 100 + payload.vars();
        let others = (0..100).chain(end..end + 9).map(|index| Var::from_index(index).positive());
        let found = Payload::find(&model(others.chain(payload.units(100)), end + 9));
        assert_eq!(found.unwrap().unwrap().text().unwrap(), "a text");
    }

    #[test]
    fn any_wrong_bit_after_the_marker_is_noticed_and_so_is_any_cut() {
        let payload = Payload::new("a text", 1).unwrap();
        for index in 64..payload.vars() {
            let flip = |lit: Lit| if lit.var().index() == index { !lit } else { lit };
            assert!(Payload::find(&model(payload.units(0).map(flip), payload.vars())).is_err());
            let cut = model(payload.units(0).take(index), index);
            assert_eq!(Payload::find(&cut), Err(PayloadError::CutOff));
        }
    }

    #[test]
    fn data_that_expands_past_the_limit_is_refused() {
        let mut deflate = DeflateEncoder::new(vec![1, 0, 0, 0, 0], Compression::fast());
        deflate.write_all(&vec![b' '; MAX_TEXT_BYTES + 1]).unwrap();
        let bytes = [deflate.finish().unwrap(), vec![0; CHECKSUM_BYTES]].concat();
        assert_eq!(Payload { bytes }.text(), Err(PayloadError::TooLong));
    }
}
