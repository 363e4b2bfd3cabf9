//! The *minlex* form of a classic puzzle: the least of all the lines that its symmetries give.
//!
//! A symmetry renames the values, reorders the bands, the stacks and the lines within them, and may
//! transpose a grid with square boxes. A 9x9 has 3,359,232 of them even without the renaming, so the
//! form is built row by row instead. After each row, only the [`Arrangement`]s that tie for the least
//! rows so far are kept, and in a usual puzzle those are soon very few.

mod arrangement;
mod next_row;

use crate::grid::{Puzzle, Value};
use crate::parallel::{Budget, Stop};
use arrangement::{Arrangement, GivenRow, MAX_SIDE};
use next_row::NextRow;

/// How many arrangements may tie, which bounds the memory. It is more than a 9x9 with 3x3 boxes has
/// in all, and more than tie on a full row of a Latin square.
const MAX_TIES: usize = 4_000_000;

/// How many arrangements are extended between two looks at the budget.
const CHECK_EVERY: u32 = 1024;

/// Why a puzzle gets no canonical form.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CanonicalError {
    #[error("only a classic puzzle has a canonical form, and this one has variant rules")]
    Variant,
    #[error(
        "only a classic puzzle has a canonical form, and this one has another board or other values"
    )]
    Board,
    #[error("only givens have a canonical form, and this puzzle has pencil marks")]
    PencilMarks,
    #[error("canonical forms go up to side {MAX_SIDE}, and this puzzle has side {0}")]
    Side(usize),
    #[error("over {MAX_TIES} orders of its rows and columns tie, which is too many to compare")]
    TooManyTies,
    #[error("the search was stopped")]
    Stopped(Stop),
}

/// The puzzle's minlex form. It need not have a solution.
pub(crate) fn canonical(puzzle: &Puzzle, budget: Budget) -> Result<Puzzle, CanonicalError> {
    let shape = puzzle.shape();
    let side = shape.side();
    if !puzzle.board().is_classic() {
        return Err(CanonicalError::Board);
    }
    if !puzzle.is_classic() {
        return Err(CanonicalError::Variant);
    }
    if side > MAX_SIDE {
        return Err(CanonicalError::Side(side));
    }
    if puzzle.has_pencil_marks() {
        return Err(CanonicalError::PencilMarks);
    }

    let mut upright: [GivenRow; MAX_SIDE] = Default::default();
    let mut transposed: [GivenRow; MAX_SIDE] = Default::default();
    for (row, givens) in puzzle.givens().chunks(side).enumerate() {
        for (column, &value) in givens.iter().enumerate() {
            upright[row][column] = value as u8;
            transposed[column][row] = value as u8;
        }
    }

    let mut ties = vec![Arrangement::new(false)];
    if shape.width() == shape.height() {
        ties.push(Arrangement::new(true));
    }
    let mut spare_buffer = Vec::new();
    let mut work = budget.checked_every(CHECK_EVERY);
    let mut form = Vec::with_capacity(side * side);
    for _ in 0..side {
        let mut next = NextRow::new(shape, spare_buffer);
        for tie in &ties {
            work.step().map_err(CanonicalError::Stopped)?;
            let rows = if tie.is_transposed { &transposed } else { &upright };
            for row in tie.next_rows(shape) {
                let mut extended = *tie;
                extended.take_row(row);
                next.offer(extended, &rows[row]);
                if next.ties.len() > MAX_TIES {
                    return Err(CanonicalError::TooManyTies);
                }
            }
        }
        form.extend(next.least[..side].iter().map(|&value| Value::from(value)));
        spare_buffer = std::mem::replace(&mut ties, next.ties);
        // Taking the same blank rows in another order gives the same arrangement.
        ties.sort_unstable();
        ties.dedup();
    }
    Ok(Puzzle::new(shape, &form).expect("the form has the puzzle's size and values"))
}
