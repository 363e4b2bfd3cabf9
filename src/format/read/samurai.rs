//! Telling a samurai from its 21 rows, and reading it. No other board is ever inferred.
//!
//! A row either leaves its holes out, or has a mark or a blank for each:
//!
//! ```text
//! 020456089107230009        020456089...107230009
//! ```

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::error::Cause;
use super::options::ReadOptions;
use super::record::Entry;
use super::token::{self, BLANK};
use crate::grid::{Board, Puzzle, Value};

/// The number of rows, and of columns.
pub(super) const SIDE: usize = 21;

pub(super) const CELLS: usize = 369;

const GRID_SIDE: usize = 9;

/// With fewer rows of the right length, a text is not even a damaged samurai.
const MIN_FITTING_ROWS: usize = 17;

/// Rows of 21 cells are a samurai, and no 21x21 Sudoku, if less than one in this many givens is out of
/// place: in a hole, or above 9. In a 21x21 Sudoku, over half of them would be.
const GIVENS_PER_FAULT: usize = 10;

/// Whether the caller has asked for nothing that rules a samurai out.
pub(super) fn is_allowed(options: &ReadOptions) -> bool {
    let has_other_box = options.shape.is_some_and(|shape| shape.width() != shape.height());
    options.side().is_none_or(|side| side == GRID_SIDE) && !has_other_box
}

static BOARD: LazyLock<Board> = LazyLock::new(Board::samurai);

/// The row and the column count from 0.
fn is_hole(row: usize, column: usize) -> bool {
    BOARD.find_cell(row, column).is_none()
}

/// The column of each of a row's cells, if it has a right number of them. It may write all its holes,
/// none, or all but those at its end.
fn columns_of(row: usize, cell_count: usize) -> Option<Vec<usize>> {
    if row >= SIDE {
        return None;
    }
    let without_holes: Vec<usize> = (0..SIDE).filter(|&column| !is_hole(row, column)).collect();
    let up_to_last_cell = without_holes[without_holes.len() - 1] + 1;
    if cell_count == without_holes.len() {
        Some(without_holes)
    } else if cell_count == SIDE || cell_count == up_to_last_cell {
        Some((0..cell_count).collect())
    } else {
        None
    }
}

pub(super) fn fits(row: usize, cell_count: usize) -> bool {
    columns_of(row, cell_count).is_some()
}

/// `None` if the token is neither a value nor a blank.
fn value_or_blank(token: &str, options: &ReadOptions) -> Option<Value> {
    let value = match &options.symbols {
        Some(symbols) => token::single_char(token).and_then(|c| symbols.value(c, GRID_SIDE)),
        None => token::number(token).filter(|&number| number <= GRID_SIDE).map(|n| n as Value),
    };
    let is_blank = token == "0" || token.eq_ignore_ascii_case("x") || token::is_blank(token);
    value.or(is_blank.then_some(BLANK))
}

/// A hole may also have a mark of its own, such as `#`.
fn may_fill_hole(token: &str, options: &ReadOptions) -> bool {
    match value_or_blank(token, options) {
        Some(value) => value == BLANK,
        None => !token.contains(char::is_alphanumeric),
    }
}

/// Whether the rows are meant as a samurai, sound or damaged.
pub(super) fn is_meant(rows: &[Vec<&str>], options: &ReadOptions) -> bool {
    if rows.len() != SIDE || !is_allowed(options) {
        return false;
    }
    let fitting = (0..SIDE).filter(|&row| fits(row, rows[row].len()));
    if fitting.clone().count() < MIN_FITTING_ROWS {
        return false;
    }
    // Rows of other lengths than 21 can be nothing else.
    if fitting.clone().filter(|&row| rows[row].len() != SIDE).count() > 1 {
        return true;
    }
    let mut givens = 0;
    let mut faults = 0;
    for row in fitting.filter(|&row| rows[row].len() == SIDE) {
        for (column, token) in rows[row].iter().enumerate() {
            match value_or_blank(token, options) {
                _ if is_hole(row, column) => faults += usize::from(!may_fill_hole(token, options)),
                Some(BLANK) => {}
                Some(_) => givens += 1,
                None => faults += 1,
            }
        }
    }
    givens > GIVENS_PER_FAULT * faults
}

/// Reads 21 rows, each cut into its cells.
pub(super) fn read(rows: &[Vec<&str>], options: &ReadOptions) -> Result<Entry, Cause> {
    let symbols = options.symbols.clone().unwrap_or_default();
    let mut values = Vec::new();
    let mut blank_marks = BTreeSet::new();
    for (row, tokens) in rows.iter().enumerate() {
        let Some(columns) = columns_of(row, tokens.len()) else {
            let expected = (0..SIDE).filter(|&column| !is_hole(row, column)).count();
            return Err(Cause::SamuraiRow { row: row + 1, found: tokens.len(), expected });
        };
        for (column, token) in columns.into_iter().zip(tokens) {
            if !is_hole(row, column) {
                let describe = || symbols.describe(GRID_SIDE);
                let unknown = || Cause::symbol(token, &BOARD, values.len(), describe());
                let value = value_or_blank(token, options).ok_or_else(unknown)?;
                if value == BLANK {
                    blank_marks.insert(*token);
                }
                values.push(value);
            } else if !may_fill_hole(token, options) {
                return Err(Cause::GivenInHole { row: row + 1, column: column + 1 });
            }
        }
    }
    let puzzle = Puzzle::on(&BOARD, &values).expect("there is a value or a blank for each cell");
    check_blanks(&blank_marks, &values)?;
    if rows[0].len() == SIDE {
        check_corners_have_givens(&puzzle)?;
    }
    Ok(Entry::new(puzzle, symbols))
}

/// Of two marks for a blank, one may mean something else: a value 0, or a hole in another board.
fn check_blanks(marks: &BTreeSet<&str>, values: &[Value]) -> Result<(), Cause> {
    if marks.len() <= 1 {
        Ok(())
    } else if marks.contains("0") && !values.contains(&(GRID_SIDE as Value)) {
        Err(Cause::BlankOrValue('0'))
    } else {
        Err(Cause::UnclearSamurai("its cells have two different marks for a blank"))
    }
}

/// Where holes are written, a corner without any given may be a hole too, as beside three grids that lie
/// along a diagonal.
fn check_corners_have_givens(puzzle: &Puzzle) -> Result<(), Cause> {
    let grids = BOARD.grids();
    let givens = Vec::from_iter(puzzle.given_cells().map(|(cell, _)| BOARD.place(cell)));
    let centre = grids[grids.len() / 2];
    for &corner in grids.iter().filter(|&&grid| grid != centre) {
        if !givens.iter().any(|&place| corner.contains(place) && !centre.contains(place)) {
            return Err(Cause::UnclearSamurai("one of its corner grids has no given of its own"));
        }
    }
    Ok(())
}
