//! Base64 as digits and bits, since other programs pack more than whole bytes into it.

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub(super) const BITS_PER_DIGIT: usize = 6;

pub(super) fn base64_digit(byte: u8) -> Option<usize> {
    ALPHABET.iter().position(|&other| other == byte)
}

/// The digits of a text in Base64 or its URL-safe form. `None` if it has any other character.
pub(super) fn base64_digits(text: &str) -> Option<Vec<usize>> {
    let standard = text.trim_end_matches('=').replace('-', "+").replace('_', "/");
    standard.bytes().map(base64_digit).collect()
}

/// The bits of each digit in turn, each 0 or 1.
pub(super) fn highest_first(
    digits: impl IntoIterator<Item = usize>,
) -> impl Iterator<Item = usize> {
    digits
        .into_iter()
        .flat_map(|digit| (0..BITS_PER_DIGIT).rev().map(move |bit| (digit >> bit) & 1))
}

/// Bits at the end that fill no byte are dropped.
pub(super) fn base64_bytes(text: &str) -> Option<Vec<u8>> {
    let bits: Vec<usize> = highest_first(base64_digits(text)?).collect();
    let byte = |bits: &[usize]| bits.iter().fold(0, |byte, &bit| (byte << 1) | bit as u8);
    Some(bits.chunks_exact(8).map(byte).collect())
}
