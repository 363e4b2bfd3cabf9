//! Base64 as digits and bits, since other programs pack more than whole bytes into it.

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub(super) fn base64_digit(byte: u8) -> Option<usize> {
    ALPHABET.iter().position(|&other| other == byte)
}

/// In Base64 or its URL-safe form.
pub(super) fn base64_digits(text: &str) -> Option<Vec<usize>> {
    let standard = text.trim_end_matches('=').replace('-', "+").replace('_', "/");
    standard.bytes().map(base64_digit).collect()
}

/// The six bits of each digit.
pub(super) fn highest_first(
    digits: impl IntoIterator<Item = usize>,
) -> impl Iterator<Item = usize> {
    digits.into_iter().flat_map(|digit| (0..6).rev().map(move |bit| digit >> bit & 1))
}

pub(super) fn base64_bytes(text: &str) -> Option<Vec<u8>> {
    let bits: Vec<usize> = highest_first(base64_digits(text)?).collect();
    let byte = |bits: &[usize]| bits.iter().fold(0, |byte, &bit| byte << 1 | bit as u8);
    Some(bits.chunks_exact(8).map(byte).collect())
}
