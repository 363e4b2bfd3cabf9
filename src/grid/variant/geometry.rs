//! The rules that go by where cells lie in the grid: on a diagonal, a move apart, or at a position that
//! a value names.

use std::collections::{BTreeSet, HashSet};

use super::error::RuleErrorKind;
use super::lowering::{
    LITERAL_WORK, LowerResult, Lowering, TRANSITION_WORK, ensure, ensure_clear, ensure_values, is,
    is_not,
};
use super::rule::{Rule, ensure_rows_and_columns};
use crate::grid::{Board, Cell, Connection, Constraint};

/// A move of so many rows down and columns to the right.
type GridMove = (isize, isize);

const UP: GridMove = (-1, 0);
const DOWN: GridMove = (1, 0);
const LEFT: GridMove = (0, -1);
const RIGHT: GridMove = (0, 1);

/// All pairs of cells on the board that are one of these moves apart. A move may jump over a hole.
fn pairs_apart(board: &Board, moves: &[GridMove]) -> Vec<(Cell, Cell)> {
    let mut pairs = Vec::new();
    for from in board.cells_on_board() {
        for &by in moves {
            if let Some(to) = board.moved(from, by)
                && !board.is_extra(to)
            {
                pairs.push((from, to));
            }
        }
    }
    pairs
}

/// As [`pairs_apart`], without the pairs that differ anyway because they lie in one row or column. On a
/// raw board none do, and neither do the cells of two grids that only touch.
fn pairs_that_may_repeat(board: &Board, moves: &[GridMove]) -> Vec<(Cell, Cell)> {
    let mut pairs = pairs_apart(board, moves);
    pairs.retain(|&(from, to)| !board.are_in_one_line(from, to));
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
    let values: Vec<i64> = lowering.numbers().filter(|&value| is_wanted(value)).collect();
    for square in board.cells_on_board().filter_map(|cell| square_at(board, cell)) {
        lowering.charge((square.len() * values.len()) as u64 * LITERAL_WORK)?;
        lowering.clause(values.iter().flat_map(|&value| square.map(|cell| is(cell, value))))?;
    }
    Ok(())
}

/// Two cells that are d steps apart do not both hold d.
pub(super) fn anti_taxicab(lowering: &mut Lowering, _: &Rule) -> LowerResult {
    let board = lowering.board;
    ensure_clear(!board.has_placed_grids(), "on a board of grids, where steps may cross a hole")?;
    for value in lowering.numbers().filter(|&value| value > 0) {
        let distance = value as isize;
        for down in 0..=distance.min(board.rows() as isize) {
            let across = distance - down;
            // Of a move and its reverse, only the one that leads down, or else right, is needed.
            let is_straight = down == 0 || across == 0;
            let moves = [(down, across), (down, -across)];
            lowering.charge(board.count_on_board() as u64)?;
            for &by in &moves[..if is_straight { 1 } else { 2 }] {
                for (from, to) in pairs_that_may_repeat(board, &[by]) {
                    lowering.clause([is_not(from, value), is_not(to, value)])?;
                }
            }
        }
    }
    Ok(())
}

/// Among the rule's cells, or else on the whole board, those that hold one of its values form one piece.
pub(super) fn connected(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    ensure_values(lowering, &rule.numbers)?;
    let board = lowering.board;
    let values = Vec::from_iter(BTreeSet::from_iter(rule.numbers.iter().copied()));
    let mut cells = Vec::from_iter(BTreeSet::from_iter(rule.cells.iter().copied()));
    if cells.is_empty() {
        cells = board.cells_on_board().collect();
    }
    let mut max_members = cells.len();
    if !board.is_raw() && !cells.iter().any(|&cell| board.is_extra(cell)) {
        // A row has each value at most once.
        let rows: usize = board.grids().iter().map(|grid| grid.rows()).sum();
        max_members = max_members.min(rows * values.len());
    }
    // The encoding has a helper for each cell and each distance that a member can be from another.
    let work = (cells.len() * max_members) as u64 * TRANSITION_WORK;
    lowering.charge(work + (cells.len() * values.len()) as u64 * LITERAL_WORK)?;
    let neighbours_of = |&cell: &Cell| {
        board.neighbours(cell).filter_map(|next| cells.binary_search(&next).ok()).collect()
    };
    let neighbours = cells.iter().map(neighbours_of).collect();
    lowering.add(0, Constraint::Connected(Connection { cells, neighbours, values, max_members }))
}

/// A cell has 1 above it, or N below it, or does not hold the middle value.
pub(super) fn dutch_flatmates(lowering: &mut Lowering, _: &Rule) -> LowerResult {
    let board = lowering.board;
    ensure_clear(lowering.lowest() == 1, "unless the values start at 1")?;
    let highest = lowering.highest();
    let middle = (highest + 1) / 2;
    for cell in board.cells_on_board() {
        let lowest_above = board.moved(cell, UP).map(|above| is(above, 1));
        let highest_below = board.moved(cell, DOWN).map(|below| is(below, highest));
        let literals = [lowest_above, highest_below, Some(is_not(cell, middle))];
        lowering.clause(literals.into_iter().flatten())?;
    }
    Ok(())
}

/// The cell at this position, counted from 1. There is none at 0, or beyond the last.
fn nth(cells: &[Cell], position: i64) -> Option<Cell> {
    cells.get((position as usize).checked_sub(1)?).copied()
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
    for position in lowering.numbers() {
        let target = nth(cells, position).map(|cell| is(cell, value));
        let literals = [Some(is_not(pointer, position)), target, exemption];
        lowering.clause(literals.into_iter().flatten())?;
    }
    Ok(())
}

/// The second cell points at one of the later cells, which holds the same value as the first.
pub(super) fn value_indexer(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let source = rule.cells[0];
    let pointer = rule.cells[1];
    for value in lowering.numbers() {
        points_at(lowering, pointer, &rule.cells[2..], value, Some(source))?;
    }
    Ok(())
}

fn ensure_diagonals(board: &Board) -> LowerResult {
    ensure_clear(!board.has_placed_grids(), "on a board of grids; list each with extra-region")?;
    ensure_clear(board.rows() == board.columns(), "on a board that is not square")
}

/// The diagonal from the top left.
pub(super) fn falling_diagonal(lowering: &mut Lowering, _: &Rule) -> LowerResult {
    let board = lowering.board;
    ensure_diagonals(board)?;
    lowering.distinct("diagonal", (0..board.rows()).map(|i| board.cell(i, i)))
}

/// The diagonal from the bottom left.
pub(super) fn rising_diagonal(lowering: &mut Lowering, _: &Rule) -> LowerResult {
    let board = lowering.board;
    ensure_diagonals(board)?;
    let last = board.rows() - 1;
    lowering.distinct("diagonal", (0..=last).map(|i| board.cell(last - i, i)))
}

/// Windows of a box's size, one cell apart from each other and from the edge.
pub(super) fn windoku(lowering: &mut Lowering, _: &Rule) -> LowerResult {
    let board = lowering.board;
    let width = board.shape().width();
    ensure(width == board.shape().height(), "square boxes; give other windows with extra-region")?;
    ensure_clear(!board.has_placed_grids(), "on a board of grids; list each with extra-region")?;
    ensure_clear(!board.boxes().is_empty(), "on a board without boxes")?;
    let starts = |length: usize| (1..length - width).step_by(width + 1);
    for top in starts(board.rows()) {
        for left in starts(board.columns()) {
            let cells =
                (0..board.shape().side()).map(|i| board.cell(top + i / width, left + i % width));
            lowering.distinct("window", cells)?;
        }
    }
    Ok(())
}

/// The cells at the same position of each region differ.
pub(super) fn disjoint_groups(lowering: &mut Lowering, _: &Rule) -> LowerResult {
    ensure_clear(!lowering.board.has_placed_grids(), "on a board of grids")?;
    lowering.ensure_clear_regions()?;
    let regions = lowering.regions;
    for position in 0..lowering.board.shape().side() {
        lowering.distinct("disjoint group", regions.iter().map(|region| region[position]))?;
    }
    Ok(())
}

/// Cells that are a chess piece's move apart differ. `moves` need only have those that lead down or
/// right, since the others join the same pairs of cells.
pub(super) fn chess(lowering: &mut Lowering, moves: &[GridMove]) -> LowerResult {
    for (from, to) in pairs_that_may_repeat(lowering.board, moves) {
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

fn ensure_cells_in_lines(board: &Board, rule: &Rule) -> LowerResult {
    ensure_rows_and_columns(board)?;
    ensure(!rule.cells.iter().any(|&cell| board.is_extra(cell)), "cells that lie on the board")
}

pub(super) fn column_indexer(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let board = lowering.board;
    ensure_cells_in_lines(board, rule)?;
    for &cell in &rule.cells {
        let (row, column) = board.row_and_column(cell);
        let own_row: Vec<_> = (0..board.columns()).map(|i| board.cell(row, i)).collect();
        indexer(lowering, &own_row, column)?;
    }
    Ok(())
}

pub(super) fn row_indexer(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let board = lowering.board;
    ensure_cells_in_lines(board, rule)?;
    for &cell in &rule.cells {
        let (row, column) = board.row_and_column(cell);
        let own_column: Vec<_> = (0..board.rows()).map(|i| board.cell(i, column)).collect();
        indexer(lowering, &own_column, row)?;
    }
    Ok(())
}

pub(super) fn box_indexer(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    lowering.ensure_clear_regions()?;
    for &cell in &rule.cells {
        // Finding its region takes a search through the regions.
        lowering.charge(lowering.regions.len() as u64)?;
        let region =
            lowering.region_of(cell).ok_or(RuleErrorKind::Needs("cells that lie in a region"))?;
        let index = region.partition_point(|&other| other < cell);
        indexer(lowering, region, index)?;
    }
    Ok(())
}

/// If `house[index]`, the p-th cell of the house, holds d, then the d-th cell holds p. Since p is in the
/// house at most once, the converse follows, and gets its clause too.
fn indexer(lowering: &mut Lowering, house: &[Cell], index: usize) -> LowerResult {
    let cell = house[index];
    let position = index as i64 + 1;
    if !lowering.numbers().contains(&position) {
        return lowering.contradiction();
    }
    for value in lowering.numbers() {
        let Some(target) = nth(house, value) else {
            lowering.clause([is_not(cell, value)])?;
            continue;
        };
        lowering.clause([is(cell, value), is_not(target, position)])?;
        lowering.clause([is_not(cell, value), is(target, position)])?;
    }
    Ok(())
}
