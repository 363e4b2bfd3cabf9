//! A set of values for each cell, as one bit matrix.

use super::{Board, Cell, Value};

/// How many values one word stands for.
const VALUES_PER_WORD: usize = u64::BITS as usize;

/// The values that each cell may hold.
///
/// A cell's set is stored as words of 64 values. Word `w` of all cells lies together in a *plane*,
/// since the rules treat each value alone: a pass over the houses works on one plane at a time. A
/// grid up to side 64 has a single plane, and one of side 100 has two:
///
/// ```text
///           plane 0: values 1 to 64        plane 1: values 65 to 100
/// words:  | r1c1 | r1c2 | ... | r100c100 | r1c1 | r1c2 | ... | r100c100 |
/// ```
///
/// Bit 0 of a word stands for the plane's lowest value, so `0b1010` in plane 0 is the set {2, 4}.
/// The bits beyond the highest value of the grid are 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Candidates {
    board: Board,
    /// This follows from the board, and is stored because every access needs it.
    planes: usize,
    words: Vec<u64>,
}

impl Candidates {
    /// No cell has any candidate.
    pub fn none(board: &Board) -> Self {
        let cell_count = board.cell_count();
        let planes = board.value_count().div_ceil(VALUES_PER_WORD);
        Self { board: board.clone(), planes, words: vec![0; cell_count * planes] }
    }

    /// Every cell has every candidate.
    pub fn all(board: &Board) -> Self {
        let mut all = Self::none(board);
        for plane in 0..all.planes() {
            let word = all.full_word(plane);
            all.plane_mut(plane).fill(word);
        }
        all
    }

    /// Becomes a copy of `other`, which must have the same board.
    pub fn copy_from(&mut self, other: &Self) {
        self.words.copy_from_slice(&other.words);
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn planes(&self) -> usize {
        self.planes
    }

    /// The word that holds every value of a plane.
    fn full_word(&self, plane: usize) -> u64 {
        let values_before = VALUES_PER_WORD * plane;
        let values_in_plane = (self.board.value_count() - values_before).min(VALUES_PER_WORD);
        u64::MAX >> (VALUES_PER_WORD - values_in_plane)
    }

    /// One word for each cell, in row order.
    pub fn plane(&self, plane: usize) -> &[u64] {
        let cell_count = self.board.cell_count();
        &self.words[plane * cell_count..][..cell_count]
    }

    /// The same, to be changed.
    pub fn plane_mut(&mut self, plane: usize) -> &mut [u64] {
        let cell_count = self.board.cell_count();
        &mut self.words[plane * cell_count..][..cell_count]
    }

    /// The plane and the bit that stand for a value.
    pub fn locate(value: Value) -> (usize, u64) {
        let index = usize::from(value - 1);
        (index / VALUES_PER_WORD, 1 << (index % VALUES_PER_WORD))
    }

    pub fn word(&self, plane: usize, cell: Cell) -> u64 {
        self.words[plane * self.board.cell_count() + cell.index()]
    }

    fn word_mut(&mut self, plane: usize, cell: Cell) -> &mut u64 {
        &mut self.words[plane * self.board.cell_count() + cell.index()]
    }

    pub fn contains(&self, cell: Cell, value: Value) -> bool {
        let (plane, bit) = Self::locate(value);
        self.word(plane, cell) & bit != 0
    }

    pub fn insert(&mut self, cell: Cell, value: Value) {
        let (plane, bit) = Self::locate(value);
        *self.word_mut(plane, cell) |= bit;
    }

    pub fn remove(&mut self, cell: Cell, value: Value) {
        let (plane, bit) = Self::locate(value);
        *self.word_mut(plane, cell) &= !bit;
    }

    /// Makes `value` the cell's only candidate.
    pub fn place(&mut self, cell: Cell, value: Value) {
        for plane in 0..self.planes() {
            *self.word_mut(plane, cell) = 0;
        }
        self.insert(cell, value);
    }

    pub fn count(&self, cell: Cell) -> usize {
        (0..self.planes()).map(|plane| self.word(plane, cell).count_ones() as usize).sum()
    }

    /// Whether the cell has no candidate.
    pub fn is_empty_at(&self, cell: Cell) -> bool {
        (0..self.planes()).all(|plane| self.word(plane, cell) == 0)
    }

    /// The number of candidates in all cells.
    pub fn total(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// How many of the cell's candidates are less than `value`.
    pub fn rank(&self, cell: Cell, value: Value) -> usize {
        let (plane, bit) = Self::locate(value);
        let in_lower_planes: u32 =
            (0..plane).map(|lower| self.word(lower, cell).count_ones()).sum();
        let lower_bits = bit - 1;
        let in_own_plane = (self.word(plane, cell) & lower_bits).count_ones();
        (in_lower_planes + in_own_plane) as usize
    }

    /// The cell's candidates, in rising order.
    pub fn of(&self, cell: Cell) -> impl Iterator<Item = Value> {
        (0..self.planes()).flat_map(move |plane| self.in_plane(plane, cell))
    }

    /// The cell's candidates in one plane, in rising order.
    pub fn in_plane(&self, plane: usize, cell: Cell) -> impl Iterator<Item = Value> + use<> {
        values_in(plane, self.word(plane, cell))
    }

    /// The values that are not among the cell's candidates, in rising order.
    pub fn ruled_out(&self, cell: Cell) -> impl Iterator<Item = Value> {
        self.outside_either(self, cell)
    }

    /// The values that the cell lacks here or in `other`, in rising order.
    pub fn outside_either(&self, other: &Self, cell: Cell) -> impl Iterator<Item = Value> {
        (0..self.planes()).flat_map(move |plane| {
            let in_both = self.word(plane, cell) & other.word(plane, cell);
            values_in(plane, self.full_word(plane) & !in_both)
        })
    }

    /// The cell's lowest candidate.
    pub fn first(&self, cell: Cell) -> Option<Value> {
        (0..self.planes()).find_map(|plane| self.in_plane(plane, cell).next())
    }

    /// The cell's candidate, if it has exactly one.
    pub fn single(&self, cell: Cell) -> Option<Value> {
        if self.planes == 1 {
            let word = self.words[cell.index()];
            return word.is_power_of_two().then_some(word.trailing_zeros() as Value + 1);
        }
        let mut single = None;
        for plane in 0..self.planes() {
            let word = self.word(plane, cell);
            if word == 0 {
                continue;
            }
            let has_several = word & (word - 1) != 0;
            if single.is_some() || has_several {
                return None;
            }
            single = values_in(plane, word).next();
        }
        single
    }
}

/// The values in one word of a plane, in rising order.
fn values_in(plane: usize, mut word: u64) -> impl Iterator<Item = Value> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let lowest_bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some((VALUES_PER_WORD * plane + lowest_bit + 1) as Value)
    })
}
