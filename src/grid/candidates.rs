//! A set of values for each cell, as one bit matrix.

use super::{Cell, Shape, Value};

/// The values that each cell may hold.
///
/// A set is stored as words of 64 values. Word `w` of all cells lies together in a *plane*, since
/// the rules treat each value alone: a pass over the houses works on one plane at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Candidates {
    shape: Shape,
    /// These two follow from the shape, and every access needs them.
    area: usize,
    planes: usize,
    words: Vec<u64>,
}

impl Candidates {
    pub fn none(shape: Shape) -> Self {
        let (area, planes) = (shape.area(), shape.side().div_ceil(64));
        Self { shape, area, planes, words: vec![0; area * planes] }
    }

    pub fn all(shape: Shape) -> Self {
        let mut all = Self::none(shape);
        for plane in 0..all.planes() {
            let word = all.full_word(plane);
            all.plane_mut(plane).fill(word);
        }
        all
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn planes(&self) -> usize {
        self.planes
    }

    /// The word that holds every value of a plane.
    fn full_word(&self, plane: usize) -> u64 {
        u64::MAX >> (64 - (self.shape.side() - 64 * plane).min(64))
    }

    /// One word for each cell, in row order.
    pub fn plane_mut(&mut self, plane: usize) -> &mut [u64] {
        &mut self.words[plane * self.area..][..self.area]
    }

    /// The plane and the bit that stand for a value.
    pub fn locate(value: Value) -> (usize, u64) {
        let index = usize::from(value - 1);
        (index / 64, 1 << (index % 64))
    }

    pub fn word(&self, plane: usize, cell: Cell) -> u64 {
        self.words[plane * self.area + cell.index()]
    }

    pub fn contains(&self, cell: Cell, value: Value) -> bool {
        let (plane, bit) = Self::locate(value);
        self.word(plane, cell) & bit != 0
    }

    pub fn insert(&mut self, cell: Cell, value: Value) {
        let (plane, bit) = Self::locate(value);
        self.words[plane * self.area + cell.index()] |= bit;
    }

    pub fn remove(&mut self, cell: Cell, value: Value) {
        let (plane, bit) = Self::locate(value);
        self.words[plane * self.area + cell.index()] &= !bit;
    }

    /// Makes `value` the cell's only candidate.
    pub fn place(&mut self, cell: Cell, value: Value) {
        for plane in 0..self.planes() {
            self.words[plane * self.area + cell.index()] = 0;
        }
        self.insert(cell, value);
    }

    pub fn count(&self, cell: Cell) -> usize {
        (0..self.planes()).map(|plane| self.word(plane, cell).count_ones() as usize).sum()
    }

    /// The number of candidates in all cells.
    pub fn total(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// How many of the cell's candidates are less than `value`.
    pub fn rank(&self, cell: Cell, value: Value) -> usize {
        let (plane, bit) = Self::locate(value);
        let below: u32 = (0..plane).map(|plane| self.word(plane, cell).count_ones()).sum();
        (below + (self.word(plane, cell) & (bit - 1)).count_ones()) as usize
    }

    /// The cell's candidates, in rising order.
    pub fn of(&self, cell: Cell) -> impl Iterator<Item = Value> {
        (0..self.planes()).flat_map(move |plane| values_in(plane, self.word(plane, cell)))
    }

    /// The values that the cell lacks here or in `other`, in rising order.
    pub fn outside_either(&self, other: &Self, cell: Cell) -> impl Iterator<Item = Value> {
        (0..self.planes()).flat_map(move |plane| {
            let in_both = self.word(plane, cell) & other.word(plane, cell);
            values_in(plane, self.full_word(plane) & !in_both)
        })
    }

    pub fn first(&self, cell: Cell) -> Option<Value> {
        (0..self.planes()).find_map(|plane| values_in(plane, self.word(plane, cell)).next())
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
            if word != 0 {
                if single.is_some() || word & (word - 1) != 0 {
                    return None;
                }
                single = values_in(plane, word).next();
            }
        }
        single
    }
}

/// The values in one word of a plane, in rising order.
fn values_in(plane: usize, mut word: u64) -> impl Iterator<Item = Value> {
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            (64 * plane + bit + 1) as Value
        })
    })
}
