//! The rules of a puzzle, as data. Only [`Rules::classic`] knows what a row, column or box is.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::{Cell, Shape};

/// A house by its place in the rules.
pub(crate) type HouseId = u16;

/// N cells, in any arrangement, that hold each value once.
#[derive(Clone, Copy)]
pub(crate) struct House<'a> {
    /// What messages call it.
    pub kind: &'static str,
    pub cells: &'a [Cell],
}

#[derive(PartialEq, Eq)]
pub(crate) struct Rules {
    shape: Shape,
    kinds: Vec<&'static str>,
    /// N for each house.
    cells: Vec<Cell>,
    /// The houses of cell c are `houses_of[first_of[c]..first_of[c + 1]]`.
    houses_of: Vec<HouseId>,
    first_of: Vec<u32>,
    longest_overlap: usize,
}

impl Rules {
    /// Every row, then every column, then every box.
    pub fn classic(shape: Shape) -> Arc<Self> {
        // A collection's puzzles mostly have one shape, and then share their rules.
        thread_local!(static LAST: RefCell<Option<Arc<Rules>>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|rules| rules.shape != shape);
            Arc::clone(last.get_or_insert_with(|| {
                let (side, width, height) = (shape.side(), shape.width(), shape.height());
                let tiling = |kind, width: usize| {
                    let (height, across) = (side / width, side / width);
                    (0..side).map(move |house| {
                        let (top, left) = (house / across * height, house % across * width);
                        (
                            kind,
                            (0..side).map(move |i| shape.cell(top + i / width, left + i % width)),
                        )
                    })
                };
                let houses =
                    tiling("row", side).chain(tiling("column", 1)).chain(tiling("box", width));
                Arc::new(Self::new(shape, houses, width.max(height)))
            }))
        })
    }

    fn new(
        shape: Shape,
        houses: impl Iterator<Item = (&'static str, impl Iterator<Item = Cell>)>,
        longest_overlap: usize,
    ) -> Self {
        let (mut kinds, mut cells) = (Vec::new(), Vec::new());
        for (kind, house) in houses {
            kinds.push(kind);
            cells.extend(house);
        }
        // A counting sort by cell, filled from the back so that each cell's houses rise.
        let mut first_of = vec![0; shape.area() + 1];
        cells.iter().for_each(|cell: &Cell| first_of[cell.index()] += 1);
        (0..shape.area()).for_each(|cell| first_of[cell + 1] += first_of[cell]);
        let mut houses_of = vec![0; cells.len()];
        for (place, cell) in cells.iter().enumerate().rev() {
            first_of[cell.index()] -= 1;
            houses_of[first_of[cell.index()] as usize] = (place / shape.side()) as HouseId;
        }
        Self { shape, kinds, cells, houses_of, first_of, longest_overlap }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn house_ids(&self) -> Range<HouseId> {
        0..self.kinds.len() as HouseId
    }

    pub fn house(&self, id: HouseId) -> House<'_> {
        let (id, side) = (usize::from(id), self.shape.side());
        House { kind: self.kinds[id], cells: &self.cells[id * side..][..side] }
    }

    pub fn houses(&self) -> impl Iterator<Item = House<'_>> {
        self.house_ids().map(|id| self.house(id))
    }

    pub fn houses_of(&self, cell: Cell) -> &[HouseId] {
        let cell = cell.index();
        &self.houses_of[self.first_of[cell] as usize..self.first_of[cell + 1] as usize]
    }

    /// No two houses share more cells than this.
    pub fn longest_overlap(&self) -> usize {
        self.longest_overlap
    }

    /// Each run of N houses of one kind, such as the rows. It covers every cell once.
    pub fn tilings(&self) -> impl Iterator<Item = Range<HouseId>> {
        let runs = self.kinds.chunk_by(|a, b| a == b).scan(0, |end, run| {
            let start = std::mem::replace(end, *end + run.len() as HouseId);
            Some(start..*end)
        });
        runs.filter(|run| run.len() == self.shape.side())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({} houses of {} cells)", self.kinds.len(), self.shape.side())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_box_spans_three_columns_and_two_rows() {
        let shape = Shape::new(3, 2).unwrap();
        let rules = Rules::classic(shape);
        let last: Vec<_> = rules.house(17).cells.iter().map(|cell| cell.index()).collect();
        assert_eq!(last, [27, 28, 29, 33, 34, 35]);
        assert_eq!(rules.houses_of(shape.cell(2, 4)), [2, 6 + 4, 12 + 3]);
        assert_eq!(rules.tilings().collect::<Vec<_>>(), [0..6, 6..12, 12..18]);
    }
}
