//! The rules of a puzzle, as data. Houses are the rows, the columns, the boxes or what replaces
//! them, and those that variant rules add. All else that a variant rule says is constraints.
//!
//! A house holds each value once. A row, column or box with fewer cells than there are values is a
//! *short house*. Its cells only differ, so nothing that counts on a value being there may use it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::house_masks::HouseMasks;
use super::houses::{House, HouseId, HouseList, HousesByCell};
use super::variant::{Lowered, NamedHouse, lower, lower_broken};
use super::{Board, Cell, Clauses, Constraint, Rule, RuleError};

pub(crate) struct Rules {
    board: Board,
    /// For each house, what messages call it.
    kinds: Vec<&'static str>,
    /// The N cells of each house, one house after another.
    cells: Vec<Cell>,
    houses_by_cell: HousesByCell,
    house_masks: Option<HouseMasks>,
    longest_overlap: usize,
    /// The ids of the rows, the columns, and the boxes or regions. A range is empty if those are short.
    rows: Range<HouseId>,
    columns: Range<HouseId>,
    regions: Range<HouseId>,
    short_houses: Vec<NamedHouse>,
    /// For each cell, the number of its box or region, be that a house or a short one.
    region_numbers: Vec<Option<u32>>,
    variants: Vec<Rule>,
    /// Each with the index of its rule in `variants`.
    constraints: Vec<(usize, Constraint)>,
    /// The clauses that a file adds. All puzzles on this board share them.
    clauses: Arc<Clauses>,
    /// About how many steps it takes to encode `constraints`.
    constraint_work: u64,
}

/// The boxes, or the regions of the map that replaces them, with what messages call them.
fn regions_of(board: &Board, variants: &[Rule]) -> (&'static str, Vec<Vec<Cell>>) {
    match variants.iter().find(|rule| rule.is_map()) {
        Some(map) => ("region", map.regions.clone()),
        None => ("box", board.box_groups()),
    }
}

/// For each cell, the number of the region that it lies in.
fn number_regions(board: &Board, regions: &[Vec<Cell>]) -> Vec<Option<u32>> {
    let mut numbers = vec![None; board.cell_count()];
    for (number, region) in (0..).zip(regions) {
        for cell in region {
            numbers[cell.index()] = Some(number);
        }
    }
    numbers
}

impl Rules {
    /// Every row, then every column, then every box.
    pub fn of_board(board: &Board) -> Arc<Self> {
        // A collection's puzzles mostly have one board, and then share their rules.
        thread_local!(static LAST: RefCell<Option<Arc<Rules>>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            if last.as_ref().is_some_and(|rules| rules.board != *board) {
                *last = None;
            }
            let rules = last.get_or_insert_with(|| {
                Arc::new(Self::new(
                    board,
                    "box",
                    board.box_groups(),
                    Vec::new(),
                    Lowered::default(),
                ))
            });
            Arc::clone(rules)
        })
    }

    /// These rules and some more. A rule that is there already is not added again.
    pub fn with(&self, more: Vec<Rule>) -> Result<Self, RuleError> {
        self.with_only([self.variants.clone(), more].concat())
    }

    /// Other variant rules, with the same added clauses.
    pub fn with_only(&self, variants: Vec<Rule>) -> Result<Self, RuleError> {
        let variants = without_repeats(variants);
        let (region_kind, regions) = regions_of(&self.board, &variants);
        let lowered = lower(&self.board, &regions, &variants)?;
        let rules = Self::new(&self.board, region_kind, regions, variants, lowered);
        Ok(rules.with_clauses(Arc::clone(&self.clauses)))
    }

    /// The cells of each box, or of each region of the map that replaces the boxes.
    pub(crate) fn region_cells(&self) -> Vec<Vec<Cell>> {
        let (_, regions) = regions_of(&self.board, &self.variants);
        regions
    }

    /// Rules that keep the rows, columns and regions, and say only that the variant rule at this
    /// index is broken.
    pub fn breaking(&self, index: usize) -> Result<Self, RuleError> {
        let regions = self.region_cells();
        let lowered = lower_broken(&self.board, &regions, &self.variants, index)?;
        Ok(Self::new(&self.board, "region", regions, self.variants.clone(), lowered))
    }

    pub fn with_clauses(self, clauses: Arc<Clauses>) -> Self {
        Self { clauses, ..self }
    }

    /// `lowered` is what the `variants` come down to.
    fn new(
        board: &Board,
        region_kind: &'static str,
        regions: Vec<Vec<Cell>>,
        variants: Vec<Rule>,
        lowered: Lowered,
    ) -> Self {
        let region_numbers = number_regions(board, &regions);
        let mut houses = HouseList::default();
        let rows = houses.add("row", board.row_groups(), board);
        let columns = houses.add("column", board.column_groups(), board);
        let regions = houses.add(region_kind, regions, board);
        for house in lowered.houses {
            houses.add(house.kind, vec![house.cells], board);
        }
        let houses_by_cell = HousesByCell::new(board, &houses.cells);
        let house_masks = houses.masks(board);
        let longest_overlap = if variants.is_empty() && board.is_classic_but_for_lowest() {
            board.shape().width().max(board.shape().height())
        } else {
            board.house_size()
        };
        Self {
            board: board.clone(),
            kinds: houses.kinds,
            cells: houses.cells,
            houses_by_cell,
            house_masks,
            longest_overlap,
            rows,
            columns,
            regions,
            short_houses: houses.short,
            region_numbers,
            variants,
            constraints: lowered.constraints,
            clauses: Arc::default(),
            constraint_work: lowered.work,
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn house_ids(&self) -> Range<HouseId> {
        0..self.kinds.len() as HouseId
    }

    pub fn house(&self, id: HouseId) -> House<'_> {
        let id = usize::from(id);
        let size = self.board.house_size();
        House { kind: self.kinds[id], cells: &self.cells[id * size..][..size] }
    }

    pub fn houses(&self) -> impl Iterator<Item = House<'_>> {
        self.house_ids().map(|id| self.house(id))
    }

    /// The cells of each window of windoku.
    pub fn windows(&self) -> impl Iterator<Item = &[Cell]> {
        let houses = self.houses().filter(|house| house.kind == "window").map(|house| house.cells);
        // A window that has fewer cells than there are values is a constraint, and not a house.
        let others = self.constraints().filter_map(|(rule, constraint)| match constraint {
            Constraint::AllDifferent(cells) if rule.name() == "windoku" => Some(&cells[..]),
            _ => None,
        });
        houses.chain(others)
    }

    pub fn houses_of(&self, cell: Cell) -> &[HouseId] {
        self.houses_by_cell.of(cell)
    }

    /// The masks of the houses and the short houses. `None` if those are too many.
    pub(super) fn house_masks(&self) -> Option<&HouseMasks> {
        self.house_masks.as_ref()
    }

    /// No two houses share more cells than this.
    pub fn longest_overlap(&self) -> usize {
        self.longest_overlap
    }

    /// The rows, columns, boxes and regions that have fewer cells than there are values.
    pub fn short_houses(&self) -> impl Iterator<Item = House<'_>> {
        self.short_houses.iter().map(|house| House { kind: house.kind, cells: &house.cells })
    }

    /// The rows, unless they are short.
    pub fn rows(&self) -> Range<HouseId> {
        self.rows.clone()
    }

    /// The columns, unless they are short.
    pub fn columns(&self) -> Range<HouseId> {
        self.columns.clone()
    }

    /// The boxes, or the regions that replace them, unless they are short.
    pub fn regions(&self) -> Range<HouseId> {
        self.regions.clone()
    }

    /// The number of the cell's box or region, from 0. A cell may lie in none. One that lies in the boxes
    /// of two grids has the later one.
    pub fn region_of(&self, cell: Cell) -> Option<u32> {
        self.region_numbers[cell.index()]
    }

    /// The rows, the columns and the regions, as far as they are houses that have each cell of the
    /// board exactly once. The rows of a samurai do not, since they overlap.
    pub fn tilings(&self) -> impl Iterator<Item = Range<HouseId>> {
        // Rows, columns and boxes leave out no cell, and regions share none. So it is enough to count.
        let is_tiling = |ids: &Range<HouseId>| {
            ids.len() * self.board.house_size() == self.board.count_on_board()
        };
        [self.rows(), self.columns(), self.regions()].into_iter().filter(is_tiling)
    }

    pub fn variants(&self) -> &[Rule] {
        &self.variants
    }

    /// Whether a map of regions replaces the boxes.
    pub fn is_jigsaw(&self) -> bool {
        self.variants.iter().any(Rule::is_map)
    }

    /// Whether the houses are all that there is to obey, and each cell lies in one.
    pub fn has_only_houses(&self) -> bool {
        let has_cells_in_no_house = self.board.is_raw() || !self.board.extra_blocks().is_empty();
        self.constraints.is_empty()
            && self.clauses.is_empty()
            && self.short_houses.is_empty()
            && !has_cells_in_no_house
    }

    /// The line of the first rule that is more than houses.
    pub fn first_beyond_houses(&self) -> Option<Cow<'_, str>> {
        match self.constraints().next() {
            Some((rule, _)) => Some(rule.text().into()),
            // The added clauses come after the variant rules.
            None => self.lines().nth(self.variants.len()),
        }
    }

    /// About how many steps it takes to encode all that is not classic.
    pub fn work(&self) -> u64 {
        let values = self.board.value_count() as u64;
        let houses = (self.kinds.len() + self.short_houses.len()) as u64;
        let further_houses = houses.saturating_sub(3 * values);
        let clause_count = self.clauses.iter().count() as u64;
        self.constraint_work + clause_count + further_houses * values.pow(3)
    }

    pub fn clauses(&self) -> &Clauses {
        &self.clauses
    }

    /// The rule lines that read back to these rules, on this board.
    pub fn lines(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let clauses =
            self.clauses.iter().map(|clause| Clauses::in_words(clause, &self.board).into());
        self.variants.iter().map(|rule| rule.text().into()).chain(clauses)
    }

    /// [`Self::lines`], each with its variant rule. An added clause has none.
    pub fn lines_with_rules(&self) -> impl Iterator<Item = (Cow<'_, str>, Option<&Rule>)> {
        self.lines().enumerate().map(|(index, line)| (line, self.variants.get(index)))
    }

    /// Each constraint, with the rule that it comes from.
    pub fn constraints(&self) -> impl Iterator<Item = (&Rule, &Constraint)> {
        self.constraints.iter().map(|(rule, constraint)| (&self.variants[*rule], constraint))
    }
}

/// Keeps the first of the rules that have the same text.
fn without_repeats(rules: Vec<Rule>) -> Vec<Rule> {
    let mut seen = HashSet::new();
    let mut kept = Vec::with_capacity(rules.len());
    for rule in rules {
        if seen.insert(rule.text().to_owned()) {
            kept.push(rule);
        }
    }
    kept
}

/// Compares the board and the rule lines in any order, since all else follows from those.
impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        let lines = |rules| Self::lines(rules).collect::<HashSet<_>>();
        std::ptr::eq(self, other) || (self.board == other.board && lines(self) == lines(other))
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
    use crate::grid::Shape;

    #[test]
    fn a_wide_box_spans_three_columns_and_two_rows() {
        let board = &Board::classic(Shape::new(3, 2).unwrap());
        let rules = Rules::of_board(board);
        let last: Vec<_> = rules.house(17).cells.iter().map(|cell| cell.index()).collect();
        assert_eq!(last, [27, 28, 29, 33, 34, 35]);
        assert_eq!(rules.houses_of(board.cell(2, 4)), [2, 6 + 4, 12 + 3]);
        assert_eq!(rules.tilings().collect::<Vec<_>>(), [0..6, 6..12, 12..18]);
    }
}
