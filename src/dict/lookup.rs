//! Reading a dictionary, once, for any number of puzzles.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use super::index::Index;
use crate::format::{self, Bytes, ReadError, ReadOptions, Symbols};
use crate::grid::{Clash, Puzzle, Rules, Shape, Value};
use crate::intake::Reader;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LookupError {
    #[error("the dictionary is cut off or corrupt")]
    Io(#[from] io::Error),
    #[error("the dictionary is cut off or corrupt")]
    Layout(#[from] ReadError),
    #[error("the dictionary is cut off or corrupt: line {0} is not a full grid of side {1}")]
    NotAGrid(usize, usize),
    #[error("the dictionary is empty")]
    Empty,
}

/// A list of full grids of one side.
pub(crate) struct Dictionary {
    first: Vec<Value>,
    body: Body,
}

enum Body {
    /// One grid a line, as `build` writes it, in some order of the default symbols.
    Lines(BufReader<Bytes>, Symbols),
    /// Any other layout, as `run --all` may write it.
    Grids(Box<Reader>),
}

/// Has no branches, so that it compiles to vector instructions.
fn has_only_symbols(line: &[u8], side: usize) -> bool {
    let (digits, letters) = (side.min(9) as u8, side.saturating_sub(9) as u8);
    line.iter().fold(true, |all, b| {
        all & ((b.wrapping_sub(b'1') < digits) | (b.wrapping_sub(b'A') < letters))
    })
}

/// A quick test for damage. Every full grid holds each symbol N times, so all have the same sum,
/// and changing one cell changes it.
fn checksum(line: &[u8]) -> u8 {
    line.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}

/// Whether the values are a Latin square, as a full grid of any box shape is.
fn is_grid(values: &[Value], side: usize) -> bool {
    let obeys = |latin| Clash::find(&Rules::classic(latin), values).is_none();
    values.len() == side * side && !values.contains(&0) && Shape::new(side, 1).is_ok_and(obeys)
}

/// The longest side that has one default symbol a value.
const MAX_ONE_SYMBOL_SIDE: usize = 35;

impl Dictionary {
    pub fn open(
        input: impl Read + Send + 'static,
        options: ReadOptions,
    ) -> Result<Self, LookupError> {
        let mut input = format::decompress(input)?;
        let mut head = Vec::new();
        input.by_ref().take(2 * MAX_ONE_SYMBOL_SIDE.pow(2) as u64).read_to_end(&mut head)?;
        let line =
            head.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_end().to_vec();
        let side = line.len().isqrt();
        let input: Bytes = Box::new(Cursor::new(head).chain(input));
        let dictionary = if (1..=MAX_ONE_SYMBOL_SIDE).contains(&side)
            && side * side == line.len()
            && has_only_symbols(&line, side)
        {
            // `--symbols` may describe only the puzzles. It is applied to the dictionary too if
            // every one of its symbols occurs in the first line.
            let spells = |symbols: &Symbols| {
                symbols.count() == side
                    && (1..=side as Value)
                        .all(|value| line.iter().any(|&byte| symbols.char(value) == byte.into()))
            };
            let symbols = options.symbols.filter(spells).unwrap_or_default();
            let first = line
                .iter()
                .map(|&symbol| symbols.value(symbol.into(), side).unwrap_or(0))
                .collect();
            Self { first, body: Body::Lines(BufReader::with_capacity(1 << 18, input), symbols) }
        } else {
            // Each match is checked against its puzzle, so a title in the dictionary changes nothing.
            let mut reader = Reader::new(input, ReadOptions { ignore_unread: true, ..options });
            let first = match reader.next() {
                Some(Err(error)) if !error.is_no_puzzle() => return Err(error.into()),
                Some(Ok(entry)) => entry.puzzle.givens(),
                _ => return Err(LookupError::Empty),
            };
            Self { first, body: Body::Grids(reader.into()) }
        };
        match is_grid(&dictionary.first, dictionary.side()) {
            true => Ok(dictionary),
            false => Err(LookupError::NotAGrid(1, dictionary.side())),
        }
    }

    pub fn side(&self) -> usize {
        self.first.len().isqrt()
    }

    /// Whether the dictionary's grids are of this shape, going by the first.
    pub fn suits(&self, shape: Shape) -> bool {
        shape.side() == self.side() && Clash::find(&Rules::classic(shape), &self.first).is_none()
    }

    /// Shows `on_match` each grid that fits a puzzle's givens, with that puzzle's place, and
    /// returns the number of grids. It always reads to the end, where gzip has its checksum.
    pub fn scan<E: From<LookupError>>(
        self,
        puzzles: &[&Puzzle],
        mut on_match: impl FnMut(usize, &[Value]) -> Result<(), E>,
    ) -> Result<u64, E> {
        let side = self.side();
        let reader = match self.body {
            Body::Lines(input, symbols) => {
                return scan_lines(input, side, Index::new(puzzles, side, &symbols), on_match);
            }
            Body::Grids(reader) => reader,
        };
        let rest = reader.map(|entry| entry.map(|entry| (entry.line, entry.puzzle.givens())));
        let mut count = 0;
        for grid in [Ok((1, self.first))].into_iter().chain(rest) {
            let (line, values) = grid.map_err(LookupError::from)?;
            if !is_grid(&values, side) {
                return Err(LookupError::NotAGrid(line, side).into());
            }
            let allows = |puzzle: &Puzzle| {
                puzzle.shape().side() == side
                    && puzzle
                        .shape()
                        .cells()
                        .zip(&values)
                        .all(|(cell, &value)| puzzle.candidates().contains(cell, value))
            };
            (0..puzzles.len())
                .filter(|&i| allows(puzzles[i]))
                .try_for_each(|i| on_match(i, &values))?;
            count += 1;
        }
        Ok(count)
    }
}

fn scan_lines<E: From<LookupError>>(
    mut input: BufReader<Bytes>,
    side: usize,
    mut index: Index,
    mut on_match: impl FnMut(usize, &[Value]) -> Result<(), E>,
) -> Result<u64, E> {
    let area = side * side;
    let (mut lines, mut grids, mut first_sum) = (0, 0, None);
    let mut take = |line: &[u8]| -> Result<(), E> {
        lines += 1;
        if line.is_empty() {
            return Ok(());
        }
        let sum = checksum(line);
        if line.len() != area
            || !has_only_symbols(line, side)
            || sum != *first_sum.get_or_insert(sum)
        {
            return Err(LookupError::NotAGrid(lines, side).into());
        }
        grids += 1;
        if !index.follow(line) {
            return Ok(());
        }
        let values = index.values(line);
        index.matches().try_for_each(|puzzle| on_match(puzzle, &values))
    };
    let mut odd_line = Vec::new();
    loop {
        // Nearly all lines are read in the buffer, without a copy. A line is copied only if it
        // straddles the buffer's end, is empty or ends in CR LF.
        let buffer = input.fill_buf().map_err(LookupError::from)?;
        let is_plain = |line: &&[u8]| line[area] == b'\n' && line[0] > b' ';
        let mut used = 0;
        for line in buffer.chunks_exact(area + 1).take_while(is_plain) {
            take(&line[..area])?;
            used += line.len();
        }
        input.consume(used);
        odd_line.clear();
        if input
            .by_ref()
            .take(2 * area as u64 + 2)
            .read_until(b'\n', &mut odd_line)
            .map_err(LookupError::from)?
            == 0
        {
            return Ok(grids);
        }
        take(odd_line.trim_ascii_end())?;
    }
}
