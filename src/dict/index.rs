//! Matching one line against many puzzles at once.

use crate::format::Symbols;
use crate::grid::{Puzzle, Value};

/// A set of puzzles has a bit for each, in words of this many.
const WORD_BITS: usize = u64::BITS as usize;

/// For each cell and value, the set of puzzles that allow that value there.
///
/// The puzzles that match a line are the intersection of the sets along it, which is mostly empty
/// after a few cells. Neighbouring lines of a dictionary share long prefixes, so the intersections for
/// the previous line are kept, and work starts at the first cell that differs.
pub(super) struct PuzzleIndex {
    words_per_set: usize,
    side: usize,
    /// The sets, one after another, each at its [`set_number`].
    allowing: Vec<u64>,
    /// The value of each byte that is a symbol.
    value_of: [Value; 256],
    /// The previous line, as far as it was followed.
    prefix: Vec<u8>,
    /// One set after another, of which the k-th holds the puzzles that allow the first k cells of
    /// `prefix`.
    survivors: Vec<u64>,
    /// Whether no puzzle allows `prefix`.
    is_dead_end: bool,
}

impl PuzzleIndex {
    /// Puzzles of another side match nothing. The symbols must be ASCII.
    pub fn new(puzzles: &[&Puzzle], side: usize, symbols: &Symbols) -> Self {
        let area = side * side;
        let words_per_set = puzzles.len().div_ceil(WORD_BITS).max(1);
        let mut allowing = vec![0; area * side * words_per_set];
        for (i, puzzle) in puzzles.iter().enumerate() {
            if puzzle.board().value_count() != side {
                continue;
            }
            for cell in puzzle.board().cells() {
                for value in puzzle.candidates().of(cell) {
                    let set_start = set_number(side, cell.index(), value) * words_per_set;
                    allowing[set_start + i / WORD_BITS] |= 1 << (i % WORD_BITS);
                }
            }
        }
        let mut value_of = [0; 256];
        for value in 1..=side as Value {
            value_of[symbols.char(value) as usize] = value;
        }
        Self {
            words_per_set,
            side,
            allowing,
            value_of,
            prefix: Vec::new(),
            survivors: vec![u64::MAX; (area + 1) * words_per_set],
            is_dead_end: false,
        }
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
            let has_survivors = self.intersect(cell, self.value_of[usize::from(symbol)]);
            self.prefix.push(symbol);
            self.is_dead_end = !has_survivors;
            if self.is_dead_end {
                return false;
            }
        }
        true
    }

    /// Works out the survivors after a cell from those before it, and says whether there are any.
    #[inline]
    fn intersect(&mut self, cell: usize, value: Value) -> bool {
        let words = self.words_per_set;
        let allowing = &self.allowing[set_number(self.side, cell, value) * words..];
        let (before, after) = self.survivors[cell * words..].split_at_mut(words);
        let mut any_bits = 0;
        for ((after, before), allowing) in after.iter_mut().zip(before).zip(allowing) {
            *after = *before & allowing;
            any_bits |= *after;
        }
        any_bits != 0
    }

    /// The puzzles that allow the line for which [`Self::follow`] has just returned `true`, each as
    /// its index in the list that [`Self::new`] got.
    pub fn matches(&self) -> impl Iterator<Item = usize> {
        let last_set = &self.survivors[self.survivors.len() - self.words_per_set..];
        let nonzero_words = last_set.iter().copied().enumerate().filter(|&(_, word)| word != 0);
        nonzero_words.flat_map(|(i, word)| {
            let bits = (0..WORD_BITS).filter(move |bit| word & (1 << bit) != 0);
            bits.map(move |bit| i * WORD_BITS + bit)
        })
    }
}

fn set_number(side: usize, cell: usize, value: Value) -> usize {
    cell * side + usize::from(value - 1)
}
