//! Text that travels through any solver, as variables that unit clauses fix, one for each bit.
//!
//! It is a stored format. The fields are the marker, the version, the length of the data, the data,
//! which is the text under raw DEFLATE, and the CRC-32 of the three before it. Numbers are
//! big-endian, and each byte starts with its highest bit.

use std::io::{Read, Write};

use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use super::{Lit, Model, Var};

/// Random bits, with a 1 at both ends. A payload is found by them and not by its place, since users
/// add variables of their own.
const MARKER: u64 = 0xb7d1_53c9_6e2a_f485;
const VERSION: u8 = 1;

/// The version and the length.
const HEADER_BYTES: usize = 5;
const CHECKSUM_BYTES: usize = 4;

const MAX_TEXT_BYTES: usize = 64 << 20;

/// All that follows the marker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Payload(Vec<u8>);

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

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_be_bytes()
}

impl Payload {
    pub fn new(text: &str) -> Result<Self, PayloadError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(PayloadError::TooLong);
        }
        let mut deflate = DeflateEncoder::new(Vec::new(), Compression::default());
        let data = deflate.write_all(text.as_bytes()).and_then(|()| deflate.finish());
        let data = data.expect("memory takes every write");
        let mut bytes = [&[VERSION][..], &(data.len() as u32).to_be_bytes(), &data].concat();
        bytes.extend(checksum(&bytes));
        Ok(Self(bytes))
    }

    /// The number of its variables, and so of its unit clauses.
    pub fn vars(&self) -> usize {
        u64::BITS as usize + 8 * self.0.len()
    }

    /// The literals that spell it, on the variables from index `first`.
    pub fn units(&self, first: usize) -> impl Iterator<Item = Lit> {
        let bytes = MARKER.to_be_bytes().into_iter().chain(self.0.iter().copied());
        let bits = bytes.flat_map(|byte| (0..8).rev().map(move |place| byte >> place & 1 == 1));
        (first..).zip(bits).map(|(index, bit)| Var::from_index(index).lit(bit))
    }

    /// The first one in the model, if any.
    pub fn find(model: &Model) -> Result<Option<Self>, PayloadError> {
        let mut ones: Vec<usize> = model.true_vars.iter().map(|var| var.index()).collect();
        ones.sort_unstable();
        let (mut window, mut last) = (0u64, 0);
        let ends_marker = |&index: &usize| {
            window = window.unbounded_shl((index - last) as u32) | 1;
            last = index;
            window == MARKER
        };
        let Some(end) = ones.iter().position(ends_marker) else { return Ok(None) };
        let (start, ones) = (ones[end] + 1, &ones[end + 1..]);
        let read = |length: usize| {
            if start + 8 * length > model.vars {
                return Err(PayloadError::CutOff);
            }
            let mut bytes = vec![0; length];
            for bit in ones.iter().map(|index| index - start).take_while(|&bit| bit < 8 * length) {
                bytes[bit / 8] |= 0x80 >> (bit % 8);
            }
            Ok(bytes)
        };
        let header = read(HEADER_BYTES)?;
        let length = u32::from_be_bytes([header[1], header[2], header[3], header[4]]) as usize;
        let bytes = read(HEADER_BYTES + length + CHECKSUM_BYTES)?;
        let (checked, sum) = bytes.split_at(HEADER_BYTES + length);
        if sum != checksum(checked) {
            return Err(PayloadError::Damaged);
        }
        Ok(Some(Self(bytes)))
    }

    pub fn text(&self) -> Result<String, PayloadError> {
        if self.0[0] != VERSION {
            return Err(PayloadError::Newer(self.0[0]));
        }
        let data = DeflateDecoder::new(&self.0[HEADER_BYTES..self.0.len() - CHECKSUM_BYTES]);
        let mut text = String::new();
        match data.take(MAX_TEXT_BYTES as u64 + 1).read_to_string(&mut text) {
            Ok(..=MAX_TEXT_BYTES) => Ok(text),
            Ok(_) => Err(PayloadError::TooLong),
            Err(_) => Err(PayloadError::Damaged),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn model(lits: impl Iterator<Item = Lit>, vars: usize) -> Model {
        Model::whole(lits.filter(|lit| lit.is_positive()).map(Lit::var).collect(), vars)
    }

    #[test]
    fn it_is_found_among_other_true_variables() {
        let payload = Payload::new("a text").unwrap();
        let end = 100 + payload.vars();
        let others = (0..100).chain(end..end + 9).map(|index| Var::from_index(index).positive());
        let found = Payload::find(&model(others.chain(payload.units(100)), end + 9));
        assert_eq!(found.unwrap().unwrap().text().unwrap(), "a text");
    }

    #[test]
    fn any_wrong_bit_after_the_marker_is_noticed_and_so_is_any_cut() {
        let payload = Payload::new("a text").unwrap();
        for index in 64..payload.vars() {
            let flip = |lit: Lit| if lit.var().index() == index { !lit } else { lit };
            assert!(Payload::find(&model(payload.units(0).map(flip), payload.vars())).is_err());
            let cut = model(payload.units(0).take(index), index);
            assert_eq!(Payload::find(&cut), Err(PayloadError::CutOff));
        }
    }

    #[test]
    fn data_that_expands_past_the_limit_is_refused() {
        let mut deflate = DeflateEncoder::new(vec![VERSION, 0, 0, 0, 0], Compression::fast());
        deflate.write_all(&vec![b' '; MAX_TEXT_BYTES + 1]).unwrap();
        let bytes = [deflate.finish().unwrap(), vec![0; CHECKSUM_BYTES]].concat();
        assert_eq!(Payload(bytes).text(), Err(PayloadError::TooLong));
    }
}
