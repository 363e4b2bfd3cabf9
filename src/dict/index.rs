//! Matching one line against many puzzles at once.

use crate::format::Symbols;
use crate::grid::{Puzzle, Value};

/// For each cell and symbol, the set of puzzles that allow it there.
///
/// A line's matches are the intersection along it, which is mostly empty after a few cells. Lines
/// in a dictionary share long prefixes, so the intersections of the last line are kept.
pub(super) struct Index {
    /// The length of a set, at 64 puzzles a word.
    words: usize,
    side: usize,
    allowing: Vec<u64>,
    value_of: [Value; 256],
    /// The last line, as far as it was followed, and the set before its first cell and after each.
    prefix: Vec<u8>,
    survivors: Vec<u64>,
    /// The last line failed at the end of `prefix`.
    is_dead_end: bool,
}

impl Index {
    /// Puzzles of another side match nothing. The symbols must be ASCII.
    pub fn new(puzzles: &[&Puzzle], side: usize, symbols: &Symbols) -> Self {
        let words = puzzles.len().div_ceil(64).max(1);
        let mut allowing = vec![0; side.pow(3) * words];
        for (i, puzzle) in
            puzzles.iter().enumerate().filter(|(_, puzzle)| puzzle.shape().side() == side)
        {
            for cell in puzzle.shape().cells() {
                for value in puzzle.candidates().of(cell) {
                    allowing[(cell.index() * side + usize::from(value - 1)) * words + i / 64] |=
                        1 << (i % 64);
                }
            }
        }
        let mut value_of = [0; 256];
        (1..=side as Value).for_each(|value| value_of[symbols.char(value) as usize] = value);
        let survivors = vec![u64::MAX; (side * side + 1) * words];
        Self { words, side, allowing, value_of, prefix: Vec::new(), survivors, is_dead_end: false }
    }

    pub fn values(&self, line: &[u8]) -> Vec<Value> {
        line.iter().map(|&symbol| self.value_of[usize::from(symbol)]).collect()
    }

    /// Whether any puzzle allows the line, which must have a symbol for each cell.
    pub fn follow(&mut self, line: &[u8]) -> bool {
        if self.is_dead_end && line.starts_with(&self.prefix) {
            return false;
        }
        let shared = self.prefix.iter().zip(line).take_while(|(old, new)| old == new).count();
        self.prefix.truncate(shared);
        for (cell, &symbol) in line.iter().enumerate().skip(shared) {
            let slot = cell * self.side + usize::from(self.value_of[usize::from(symbol)] - 1);
            let (before, after) = self.survivors[cell * self.words..].split_at_mut(self.words);
            let mut any = 0;
            for ((after, before), allowing) in
                after.iter_mut().zip(before).zip(&self.allowing[slot * self.words..])
            {
                *after = *before & allowing;
                any |= *after;
            }
            self.prefix.push(symbol);
            self.is_dead_end = any == 0;
            if self.is_dead_end {
                return false;
            }
        }
        true
    }

    /// The puzzles that allow the line for which [`Self::follow`] has just returned `true`.
    pub fn matches(&self) -> impl Iterator<Item = usize> {
        let last = &self.survivors[self.survivors.len() - self.words..];
        let words = last.iter().enumerate().filter(|(_, word)| **word != 0);
        words.flat_map(|(i, word)| {
            (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| 64 * i + bit)
        })
    }
}
