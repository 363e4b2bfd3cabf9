//! The rules that go by where cells lie in the grid: on a diagonal, a move apart, or at a position that
//! a value names.

use std::collections::{BTreeSet, HashSet};

use super::error::RuleErrorKind;
use super::lowering::{LITERAL_WORK, LowerResult, Lowering, ensure, ensure_values, is, is_not};
use super::rule::Rule;
use crate::grid::{Board, Cell};

/// A move of so many rows down and columns to the right.
type GridMove = (isize, isize);

const UP: GridMove = (-1, 0);
const DOWN: GridMove = (1, 0);
const LEFT: GridMove = (0, -1);
const RIGHT: GridMove = (0, 1);

/// All pairs of cells that are one of these moves apart.
fn pairs_apart(board: &Board, moves: &[GridMove]) -> Vec<(Cell, Cell)> {
    let mut pairs = Vec::new();
    for from in board.cells() {
        for &by in moves {
            if let Some(to) = board.moved(from, by) {
                pairs.push((from, to));
            }
        }
    }
    pairs
}

/// The pairs of cells that share a side, and have no rule of one of these names between them.
pub(super) fn unmarked_neighbours(
    lowering: &mut Lowering,
    marks: &[&str],
) -> Result<Vec<(Cell, Cell)>, RuleErrorKind> {
    let mut marked = HashSet::new();
    for rule in lowering.rules_named(marks)? {
        let first = rule.cells[0];
        let second = rule.cells[1];
        marked.insert((first.min(second), first.max(second)));
    }
    let mut pairs = pairs_apart(lowering.board, &[RIGHT, DOWN]);
    pairs.retain(|pair| !marked.contains(pair));
    Ok(pairs)
}

/// The 2x2 square with this top left cell, if it fits in the grid.
fn square_at(board: &Board, top_left: Cell) -> Option<[Cell; 4]> {
    let top_right = board.moved(top_left, RIGHT)?;
    let bottom_left = board.moved(top_left, DOWN)?;
    let bottom_right = board.moved(top_right, DOWN)?;
    Some([top_left, top_right, bottom_left, bottom_right])
}

/// Each 2x2 square holds a value that is wanted.
pub(super) fn every_square(
    lowering: &mut Lowering,
    is_wanted: impl Fn(i64) -> bool,
) -> LowerResult {
    let board = lowering.board;
    let values: Vec<i64> = (1..=lowering.value_count()).filter(|&value| is_wanted(value)).collect();
    for square in board.cells().filter_map(|cell| square_at(board, cell)) {
        lowering.charge((square.len() * values.len()) as u64 * LITERAL_WORK)?;
        lowering.clause(values.iter().flat_map(|&value| square.map(|cell| is(cell, value))))?;
    }
    Ok(())
}

/// Two cells that are d steps apart do not both hold d. Those in one row or column differ anyway.
pub(super) fn anti_taxicab(lowering: &mut Lowering, _: &Rule) -> LowerResult {
    for value in 2..=lowering.value_count() {
        let distance = value as isize;
        for down in 1..distance {
            let across = distance - down;
            for by in [(down, across), (down, -across)] {
                for (from, to) in pairs_apart(lowering.board, &[by]) {
                    lowering.clause([is_not(from, value), is_not(to, value)])?;
                }
            }
        }
    }
    Ok(())
}

/// A cell has 1 above it, or N below it, or does not hold the middle value.
pub(super) fn dutch_flatmates(lowering: &mut Lowering, _: &Rule) -> LowerResult {
    let board = lowering.board;
    let highest = lowering.value_count();
    let middle = (highest + 1) / 2;
    for cell in board.cells() {
        let lowest_above = board.moved(cell, UP).map(|above| is(above, 1));
        let highest_below = board.moved(cell, DOWN).map(|below| is(below, highest));
        let literals = [lowest_above, highest_below, Some(is_not(cell, middle))];
        lowering.clause(literals.into_iter().flatten())?;
    }
    Ok(())
}

/// If the pointer holds X, then the X-th of the cells holds `value`. If `only_if` names a cell, this
/// is required only when the named cell holds `value`.
pub(super) fn points_at(
    lowering: &mut Lowering,
    pointer: Cell,
    cells: &[Cell],
    value: i64,
    only_if: Option<Cell>,
) -> LowerResult {
    let exemption = only_if.map(|cell| is_not(cell, value));
    for position in 1..=lowering.value_count() {
        let target = cells.get(position as usize - 1).map(|&cell| is(cell, value));
        let literals = [Some(is_not(pointer, position)), target, exemption];
        lowering.clause(literals.into_iter().flatten())?;
    }
    Ok(())
}

/// The second cell points at one of the later cells, which holds the same value as the first.
pub(super) fn value_indexer(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let source = rule.cells[0];
    let pointer = rule.cells[1];
    for value in 1..=lowering.value_count() {
        points_at(lowering, pointer, &rule.cells[2..], value, Some(source))?;
    }
    Ok(())
}

/// The diagonal from the top left.
pub(super) fn falling_diagonal(lowering: &mut Lowering, _: &Rule) -> LowerResult {
    let board = lowering.board;
    lowering.distinct("diagonal", (0..board.rows()).map(|i| board.cell(i, i)))
}

/// The diagonal from the bottom left.
pub(super) fn rising_diagonal(lowering: &mut Lowering, _: &Rule) -> LowerResult {
    let board = lowering.board;
    let last = board.rows() - 1;
    lowering.distinct("diagonal", (0..=last).map(|i| board.cell(last - i, i)))
}

/// Windows of a box's size, one cell apart from each other and from the edge.
pub(super) fn windoku(lowering: &mut Lowering, _: &Rule) -> LowerResult {
    let board = lowering.board;
    let width = board.shape().width();
    ensure(width == board.shape().height(), "square boxes; give other windows with extra-region")?;
    let starts = (0..width - 1).map(|i| 1 + i * (width + 1));
    for top in starts.clone() {
        for left in starts.clone() {
            let cells =
                (0..board.shape().side()).map(|i| board.cell(top + i / width, left + i % width));
            lowering.distinct("window", cells)?;
        }
    }
    Ok(())
}

/// The cells at the same position of each region differ.
pub(super) fn disjoint_groups(lowering: &mut Lowering, _: &Rule) -> LowerResult {
    let regions = lowering.regions;
    for position in 0..lowering.board.shape().side() {
        lowering.distinct("disjoint group", regions.iter().map(|region| region[position]))?;
    }
    Ok(())
}

/// Cells that are a chess piece's move apart differ. `moves` need only have those that lead down, since
/// the others join the same pairs of cells.
pub(super) fn chess(lowering: &mut Lowering, moves: &[GridMove]) -> LowerResult {
    for (from, to) in pairs_apart(lowering.board, moves) {
        lowering.distinct("chess move", [from, to])?;
    }
    Ok(())
}

/// Each of the rule's cells stands in the relation to its neighbours, except to those that a rule of
/// the same name marks too.
pub(super) fn extremum(
    lowering: &mut Lowering,
    rule: &Rule,
    relation: fn(i64, i64) -> bool,
) -> LowerResult {
    let alike = lowering.rules_named(&[rule.name()])?;
    // A rule within `or` or `and` is not among the puzzle's own, so it is added here.
    let marked: HashSet<_> = alike.iter().chain([&rule]).flat_map(|rule| &rule.cells).collect();
    let mut pairs = Vec::new();
    for &cell in &rule.cells {
        for by in [RIGHT, DOWN, LEFT, UP] {
            if let Some(neighbour) = lowering.board.moved(cell, by)
                && !marked.contains(&neighbour)
            {
                pairs.push((cell, neighbour));
            }
        }
    }
    lowering.pairs(pairs, relation)
}

/// A value occurs at least k times in four cells if it occurs in every choice of 5 - k of them.
pub(super) fn quadruple(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    ensure_values(lowering, &rule.numbers)?;
    let values: BTreeSet<i64> = rule.numbers.iter().copied().collect();
    for value in values {
        let times = rule.numbers.iter().filter(|&&other| other == value).count() as u32;
        // A choice has a bit for each of the four cells.
        let choices = (0..=0b1111u32).filter(|choice| choice.count_ones() == 5 - times);
        for choice in choices {
            let chosen = (0..4).filter(|i| choice & (1 << i) != 0);
            lowering.clause(chosen.map(|i| is(rule.cells[i], value)))?;
        }
    }
    Ok(())
}

pub(super) fn column_indexer(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let board = lowering.board;
    for &cell in &rule.cells {
        let (row, column) = board.row_and_column(cell);
        let own_row: Vec<_> = (0..board.columns()).map(|i| board.cell(row, i)).collect();
        indexer(lowering, &own_row, column)?;
    }
    Ok(())
}

pub(super) fn row_indexer(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let board = lowering.board;
    for &cell in &rule.cells {
        let (row, column) = board.row_and_column(cell);
        let own_column: Vec<_> = (0..board.rows()).map(|i| board.cell(i, column)).collect();
        indexer(lowering, &own_column, row)?;
    }
    Ok(())
}

pub(super) fn box_indexer(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    for &cell in &rule.cells {
        let region =
            lowering.region_of(cell).ok_or(RuleErrorKind::Needs("cells that lie in a region"))?;
        let index = region.partition_point(|&other| other < cell);
        indexer(lowering, region, index)?;
    }
    Ok(())
}

/// If `house[index]`, the p-th cell of the house, holds d, then the d-th cell holds p. In a house the
/// converse follows, so that gets its clause too.
fn indexer(lowering: &mut Lowering, house: &[Cell], index: usize) -> LowerResult {
    let cell = house[index];
    let position = index as i64 + 1;
    for (value, &target) in (1..).zip(house) {
        lowering.clause([is(cell, value), is_not(target, position)])?;
        lowering.clause([is_not(cell, value), is(target, position)])?;
    }
    Ok(())
}
