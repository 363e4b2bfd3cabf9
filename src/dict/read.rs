//! Reading a dictionary, once, for any number of puzzles.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use super::index::PuzzleIndex;
use crate::format::{self, Bytes, ReadError, ReadOptions, Symbols};
use crate::grid::{Board, Clash, Puzzle, Rules, Shape, Value};
use crate::intake::Reader;

/// The longest side at which each value has a default symbol: 1 to 9, and then A to Z.
const MAX_ONE_SYMBOL_SIDE: usize = 35;

/// How much is read to find the layout. That is more than the longest line of symbols.
const HEAD_BYTES: u64 = 2 * MAX_ONE_SYMBOL_SIDE.pow(2) as u64;

const BUFFER_BYTES: usize = 1 << 18;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LookupError {
    #[error("the dictionary is cut off or corrupt")]
    Io(#[from] io::Error),
    #[error("the dictionary is cut off or corrupt")]
    Layout(#[from] ReadError),
    #[error("the dictionary is cut off or corrupt: line {line} is not a full grid of side {side}")]
    NotAGrid { line: usize, side: usize },
    #[error("the dictionary is empty")]
    Empty,
}

/// A list of full grids of one side.
pub(crate) struct Dictionary {
    first_grid: Vec<Value>,
    body: DictionaryBody,
}

enum DictionaryBody {
    /// One grid a line, as `build` writes it, in some order of the default symbols. The input still
    /// holds the first grid.
    Lines { input: BufReader<Bytes>, symbols: Symbols },
    /// Any other layout, as `run --all` may write it. The reader is past the first grid.
    Other(Box<Reader>),
}

impl Dictionary {
    pub fn open(
        input: impl Read + Send + 'static,
        options: ReadOptions,
    ) -> Result<Self, LookupError> {
        let mut input = format::decompress(input)?;
        let mut head = Vec::new();
        input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let first_line = head.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let first_line = first_line.trim_ascii_end().to_vec();
        let input: Bytes = Box::new(Cursor::new(head).chain(input));

        let dictionary = if is_line_of_symbols(&first_line) {
            Self::of_lines(input, &first_line, options.symbols)
        } else {
            Self::of_other_layout(input, options)?
        };
        let side = dictionary.side();
        if !is_latin_square(&dictionary.first_grid, side) {
            return Err(LookupError::NotAGrid { line: 1, side });
        }
        Ok(dictionary)
    }

    fn of_lines(input: Bytes, first_line: &[u8], symbols: Option<Symbols>) -> Self {
        let side = first_line.len().isqrt();
        // `--symbols` may describe only the puzzles. It is applied to the dictionary too if the first
        // line is written in those symbols.
        let symbols = match symbols {
            Some(symbols) if has_every_symbol(first_line, &symbols, side) => symbols,
            _ => Symbols::default(),
        };
        let value = |&symbol: &u8| symbols.value(symbol.into(), side).unwrap_or(0);
        let first_grid = first_line.iter().map(value).collect();
        let input = BufReader::with_capacity(BUFFER_BYTES, input);
        Self { first_grid, body: DictionaryBody::Lines { input, symbols } }
    }

    fn of_other_layout(input: Bytes, options: ReadOptions) -> Result<Self, LookupError> {
        // Each match is checked against its puzzle, so a title in the dictionary changes nothing.
        let mut reader = Reader::new(input, ReadOptions { ignore_unread: true, ..options });
        let first_grid = match reader.next() {
            Some(Ok(entry)) => entry.puzzle.givens(),
            Some(Err(error)) if !error.is_no_puzzle() => return Err(error.into()),
            Some(Err(_)) | None => return Err(LookupError::Empty),
        };
        Ok(Self { first_grid, body: DictionaryBody::Other(Box::new(reader)) })
    }

    pub fn side(&self) -> usize {
        self.first_grid.len().isqrt()
    }

    /// Whether the dictionary's grids are of this shape, going by the first.
    pub fn suits(&self, shape: Shape) -> bool {
        shape.side() == self.side() && obeys_classic_rules(&self.first_grid, shape)
    }

    /// Shows `on_match` each grid that fits a puzzle's givens, with that puzzle's index, and returns
    /// the number of grids. It always reads to the end, where gzip has its checksum.
    pub fn scan<E: From<LookupError>>(
        self,
        puzzles: &[&Puzzle],
        on_match: impl FnMut(usize, &[Value]) -> Result<(), E>,
    ) -> Result<u64, E> {
        let side = self.side();
        match self.body {
            DictionaryBody::Lines { input, symbols } => {
                let index = PuzzleIndex::new(puzzles, side, &symbols);
                scan_lines(input, LineMatcher::new(side, index), on_match)
            }
            DictionaryBody::Other(reader) => {
                scan_other_layout(&self.first_grid, *reader, puzzles, on_match)
            }
        }
    }
}

/// Compares each grid with each puzzle.
fn scan_other_layout<E: From<LookupError>>(
    first_grid: &[Value],
    rest: Reader,
    puzzles: &[&Puzzle],
    mut on_match: impl FnMut(usize, &[Value]) -> Result<(), E>,
) -> Result<u64, E> {
    let side = first_grid.len().isqrt();
    let mut report_matches = |grid: &[Value]| -> Result<(), E> {
        for (i, puzzle) in puzzles.iter().enumerate() {
            if puzzle.allows(grid) {
                on_match(i, grid)?;
            }
        }
        Ok(())
    };
    report_matches(first_grid)?;
    let mut grids = 1;
    for entry in rest {
        let entry = entry.map_err(LookupError::from)?;
        let grid = entry.puzzle.givens();
        if !is_latin_square(&grid, side) {
            return Err(LookupError::NotAGrid { line: entry.line, side }.into());
        }
        report_matches(&grid)?;
        grids += 1;
    }
    Ok(grids)
}

fn scan_lines<E: From<LookupError>>(
    mut input: BufReader<Bytes>,
    mut matcher: LineMatcher,
    mut on_match: impl FnMut(usize, &[Value]) -> Result<(), E>,
) -> Result<u64, E> {
    let area = matcher.side * matcher.side;
    let max_line_bytes = 2 * area as u64 + 2;
    let mut copied_line = Vec::new();
    loop {
        // Nearly all lines are read in the buffer, without a copy.
        let buffer = input.fill_buf().map_err(LookupError::from)?;
        let mut used = 0;
        for line in buffer.chunks_exact(area + 1) {
            let is_plain = line[area] == b'\n' && line[0] > b' ';
            if !is_plain {
                break;
            }
            matcher.match_line(&line[..area], &mut on_match)?;
            used += line.len();
        }
        input.consume(used);

        // The next line may straddle the buffer's end, be empty or end in CR LF, so it is copied.
        copied_line.clear();
        let mut limited = input.by_ref().take(max_line_bytes);
        limited.read_until(b'\n', &mut copied_line).map_err(LookupError::from)?;
        if copied_line.is_empty() {
            return Ok(matcher.grids);
        }
        matcher.match_line(copied_line.trim_ascii_end(), &mut on_match)?;
    }
}

/// Takes the lines of a dictionary in turn, checks each for damage, and matches it with the puzzles.
struct LineMatcher {
    side: usize,
    index: PuzzleIndex,
    /// The [`checksum`] of the first grid, once that has been seen.
    expected_checksum: Option<u8>,
    lines: usize,
    /// The number of lines that were not empty.
    grids: u64,
}

impl LineMatcher {
    fn new(side: usize, index: PuzzleIndex) -> Self {
        Self { side, index, expected_checksum: None, lines: 0, grids: 0 }
    }

    #[inline]
    fn match_line<E: From<LookupError>>(
        &mut self,
        line: &[u8],
        on_match: &mut impl FnMut(usize, &[Value]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.lines += 1;
        if line.is_empty() {
            return Ok(());
        }
        let side = self.side;
        let sum = checksum(line);
        let expected_sum = *self.expected_checksum.get_or_insert(sum);
        if line.len() != side * side || !has_only_symbols(line, side) || sum != expected_sum {
            return Err(LookupError::NotAGrid { line: self.lines, side }.into());
        }
        self.grids += 1;
        if self.index.follow(line) {
            let grid = self.index.values(line);
            for puzzle in self.index.matches() {
                on_match(puzzle, &grid)?;
            }
        }
        Ok(())
    }
}

/// Whether the line has a default symbol for each cell of a square.
fn is_line_of_symbols(line: &[u8]) -> bool {
    let side = line.len().isqrt();
    (1..=MAX_ONE_SYMBOL_SIDE).contains(&side)
        && side * side == line.len()
        && has_only_symbols(line, side)
}

/// Whether every byte is one of the first `side` default symbols. The loop has no branches, so that
/// it compiles to vector instructions.
fn has_only_symbols(line: &[u8], side: usize) -> bool {
    let digits = side.min(9) as u8;
    let letters = side.saturating_sub(9) as u8;
    let mut are_all_symbols = true;
    for byte in line {
        let is_digit = byte.wrapping_sub(b'1') < digits;
        let is_letter = byte.wrapping_sub(b'A') < letters;
        are_all_symbols &= is_digit | is_letter;
    }
    are_all_symbols
}

/// Whether there are just `side` symbols, and each occurs in the line.
fn has_every_symbol(line: &[u8], symbols: &Symbols, side: usize) -> bool {
    let occurs = |value| line.iter().any(|&byte| char::from(byte) == symbols.char(value));
    symbols.count() == side && (1..=side as Value).all(occurs)
}

/// A quick test for damage. Every full grid holds each symbol N times, so all have the same sum,
/// and changing one cell changes it.
fn checksum(line: &[u8]) -> u8 {
    line.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}

/// Whether the values are a full Latin square, as a full grid of any box shape is.
fn is_latin_square(values: &[Value], side: usize) -> bool {
    if values.len() != side * side || values.contains(&0) {
        return false;
    }
    // Boxes that are one row high add nothing to the rules for rows and columns.
    Shape::new(side, 1).is_ok_and(|shape| obeys_classic_rules(values, shape))
}

fn obeys_classic_rules(values: &[Value], shape: Shape) -> bool {
    Clash::find(&Rules::of_board(&Board::classic(shape)), values).is_none()
}
