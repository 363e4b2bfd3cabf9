//! The rules of a puzzle, as data. Houses are the rows, the columns, the boxes or what replaces
//! them, and those that variant rules add. All else that a variant rule says is constraints.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::variant::{Lowered, lower, lower_broken};
use super::{Cell, Clauses, Constraint, Rule, RuleError, Shape};

/// A house by its place in the rules.
pub(crate) type HouseId = u16;

/// N cells, in any arrangement, that hold each value once.
#[derive(Clone, Copy)]
pub(crate) struct House<'a> {
    /// What messages call it.
    pub kind: &'static str,
    pub cells: &'a [Cell],
}

pub(crate) struct Rules {
    shape: Shape,
    kinds: Vec<&'static str>,
    /// N for each house.
    cells: Vec<Cell>,
    /// The houses of cell c are `houses_of[first_of[c]..first_of[c + 1]]`.
    houses_of: Vec<HouseId>,
    first_of: Vec<u32>,
    longest_overlap: usize,
    /// How many boxes or regions follow the rows and columns.
    regions: usize,
    variants: Vec<Rule>,
    /// Each with the place of its rule in `variants`.
    constraints: Vec<(usize, Constraint)>,
    /// Those of a file, which all puzzles of this shape share.
    clauses: Arc<Clauses>,
    work: u64,
}

/// The N rectangles of this width that cover the grid.
fn rectangles(shape: Shape, width: usize) -> impl Iterator<Item = Vec<Cell>> {
    let (side, height) = (shape.side(), shape.side() / width);
    (0..side).map(move |house| {
        let (top, left) = (house / height * height, house % height * width);
        (0..side).map(|i| shape.cell(top + i / width, left + i % width)).collect()
    })
}

impl Rules {
    /// Every row, then every column, then every box.
    pub fn classic(shape: Shape) -> Arc<Self> {
        // A collection's puzzles mostly have one shape, and then share their rules.
        thread_local!(static LAST: RefCell<Option<Arc<Rules>>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|rules| rules.shape != shape);
            Arc::clone(last.get_or_insert_with(|| {
                let boxes = rectangles(shape, shape.width()).collect();
                Arc::new(Self::new(shape, ("box", boxes), Vec::new(), Lowered::default()))
            }))
        })
    }

    /// These rules and some more. One that is there already is not added again.
    pub fn with(&self, more: Vec<Rule>) -> Result<Self, RuleError> {
        self.with_only([self.variants.clone(), more].concat())
    }

    /// Other variant rules, with the same added clauses.
    pub fn with_only(&self, mut variants: Vec<Rule>) -> Result<Self, RuleError> {
        let (shape, mut seen) = (self.shape, HashSet::new());
        variants.retain(|rule| seen.insert(rule.text().to_owned()));
        let regions = match variants.iter().find(|rule| rule.is_map()) {
            Some(map) => ("region", map.regions.clone()),
            None => ("box", rectangles(shape, shape.width()).collect()),
        };
        let lowered = lower(shape, &regions.1, &variants)?;
        Ok(Self {
            clauses: Arc::clone(&self.clauses),
            ..Self::new(shape, regions, variants, lowered)
        })
    }

    /// The rows, columns and regions, and that the variant rule in this place is broken.
    pub fn breaking(&self, place: usize) -> Result<Self, RuleError> {
        let regions: Vec<_> = self.regions().map(|id| self.house(id).cells.to_vec()).collect();
        let lowered = lower_broken(self.shape, &regions, &self.variants, place)?;
        Ok(Self::new(self.shape, ("region", regions), self.variants.clone(), lowered))
    }

    pub fn with_clauses(self, clauses: Arc<Clauses>) -> Self {
        Self { clauses, ..self }
    }

    fn new(
        shape: Shape,
        (region_kind, regions): (&'static str, Vec<Vec<Cell>>),
        variants: Vec<Rule>,
        Lowered { houses, constraints, work }: Lowered,
    ) -> Self {
        let longest_overlap =
            if variants.is_empty() { shape.width().max(shape.height()) } else { shape.side() };
        let rows = rectangles(shape, shape.side()).map(|cells| ("row", cells));
        let columns = rectangles(shape, 1).map(|cells| ("column", cells));
        let (regions, named) =
            (regions.len(), regions.into_iter().map(|cells| (region_kind, cells)));
        let houses = rows.chain(columns).chain(named).chain(houses);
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
        Self {
            shape,
            kinds,
            cells,
            houses_of,
            first_of,
            longest_overlap,
            regions,
            variants,
            constraints,
            clauses: Arc::default(),
            work,
        }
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

    /// The cells of each window of windoku.
    pub fn windows(&self) -> impl Iterator<Item = &[Cell]> {
        self.houses().filter(|house| house.kind == "window").map(|house| house.cells)
    }

    pub fn houses_of(&self, cell: Cell) -> &[HouseId] {
        let cell = cell.index();
        &self.houses_of[self.first_of[cell] as usize..self.first_of[cell + 1] as usize]
    }

    /// No two houses share more cells than this.
    pub fn longest_overlap(&self) -> usize {
        self.longest_overlap
    }

    /// The boxes, or the regions that replace them. Those may leave cells out.
    pub fn regions(&self) -> Range<HouseId> {
        let lines = 2 * self.shape.side();
        lines as HouseId..(lines + self.regions) as HouseId
    }

    pub fn region_of(&self, cell: Cell) -> Option<HouseId> {
        self.houses_of(cell).iter().copied().find(|house| self.regions().contains(house))
    }

    /// The rows, the columns and, if they cover every cell, the regions.
    pub fn tilings(&self) -> impl Iterator<Item = Range<HouseId>> {
        let side = self.shape.side() as HouseId;
        [0..side, side..2 * side, self.regions()]
            .into_iter()
            .filter(move |ids| ids.len() == usize::from(side))
    }

    pub fn variants(&self) -> &[Rule] {
        &self.variants
    }

    /// Whether the houses are all that there is to obey.
    pub fn has_only_houses(&self) -> bool {
        self.constraints.is_empty() && self.clauses.is_empty()
    }

    /// About how many steps it takes to encode all that is not classic.
    pub fn work(&self) -> u64 {
        let further_houses = (self.kinds.len() as u64).saturating_sub(3 * self.shape.side() as u64);
        self.work
            + self.clauses.iter().count() as u64
            + further_houses * (self.shape.side() as u64).pow(3)
    }

    pub fn clauses(&self) -> &Clauses {
        &self.clauses
    }

    /// All that is not classic, as the rule lines that read back to it.
    pub fn lines(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let clauses =
            self.clauses.iter().map(|clause| Clauses::in_words(clause, self.shape).into());
        self.variants.iter().map(|rule| rule.text().into()).chain(clauses)
    }

    /// The same, each with its variant rule. An added clause has none.
    pub fn lines_with_rules(&self) -> impl Iterator<Item = (Cow<'_, str>, Option<&Rule>)> {
        self.lines().zip(self.variants.iter().map(Some).chain(std::iter::repeat(None)))
    }

    /// Each with the rule that it comes from.
    pub fn constraints(&self) -> impl Iterator<Item = (&Rule, &Constraint)> {
        self.constraints.iter().map(|(rule, constraint)| (&self.variants[*rule], constraint))
    }
}

/// All else follows from the shape and the variant rules.
impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        let lines = |rules| Self::lines(rules).collect::<HashSet<_>>();
        std::ptr::eq(self, other) || self.shape == other.shape && lines(self) == lines(other)
    }
}

impl Eq for Rules {}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.lines()).finish()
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
