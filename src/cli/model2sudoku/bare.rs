//! Models that are bare lists of literals, such as PySAT's `[1, -2, 3]`, with no verdict before them.

use std::io::{self, BufRead, Cursor, Read};

/// How much of the first line is looked at to tell a bare list from a solver's output.
const BYTES_TO_JUDGE: u64 = 256;

/// A model of a 4x4 has one true variable for each of its 16 cells.
const FEWEST_TRUE_VARIABLES: usize = 16;

const MAX_MEGABYTES: u64 = 64;

/// Puts a verdict before each bare list of literals. Any other output stays as it is.
pub(super) fn with_verdicts(mut output: impl BufRead + 'static) -> io::Result<Box<dyn BufRead>> {
    let mut start = Vec::new();
    output.by_ref().take(BYTES_TO_JUDGE).read_until(b'\n', &mut start)?;
    let is_bare = starts_bare_list(&start);
    let output = Cursor::new(start).chain(output);
    if !is_bare {
        return Ok(Box::new(output));
    }
    let lists = read_within_limit(output)?;
    Ok(Box::new(Cursor::new(as_solver_output(&lists))))
}

fn starts_bare_list(start: &[u8]) -> bool {
    // This is the whole model of a 1x1, or the first of one literal a line.
    if start.trim_ascii() == b"1" {
        return true;
    }
    let is_in_list = |byte: &u8| byte.is_ascii_digit() || b"[]-, \t\r\n".contains(byte);
    let has_minus_or_bracket =
        start.windows(2).any(|pair| matches!(pair, [b'-' | b'[', b'1'..=b'9']));
    start.iter().all(is_in_list) && (has_minus_or_bracket || starts_with_rising_numbers(start))
}

/// A list of only the true variables has no minus sign to show what it is, but its numbers rise.
fn starts_with_rising_numbers(start: &[u8]) -> bool {
    let numbers = start.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let numbers: Vec<&[u8]> = numbers.take(FEWEST_TRUE_VARIABLES).collect();
    // Numbers of any size compare by their length, and then by their digits.
    let is_less = |left: &&[u8], right: &&[u8]| (left.len(), left) < (right.len(), right);
    numbers.len() == FEWEST_TRUE_VARIABLES && numbers.is_sorted_by(is_less)
}

fn read_within_limit(output: impl Read) -> io::Result<String> {
    let limit = MAX_MEGABYTES << 20;
    let mut text = String::new();
    let length = output.take(limit).read_to_string(&mut text)?;
    if length as u64 == limit {
        let cause = format!("a bare model is longer than the limit of {MAX_MEGABYTES} MB");
        return Err(io::Error::other(cause));
    }
    Ok(text)
}

/// Each list ends at a `]` or a `0`.
fn as_solver_output(lists: &str) -> String {
    let literals = lists.replace(['[', ','], " ").replace(']', " 0 ");
    let mut output = String::new();
    let mut is_in_list = false;
    for word in literals.split_whitespace() {
        if !is_in_list && word != "0" {
            output += "\ns SATISFIABLE\nv";
        }
        output.extend([" ", word]);
        is_in_list = word != "0";
    }
    output + "\n"
}
