//! Which column or key of a record holds its solution.
//!
//! Reading a solution costs as much as reading the puzzle, and few commands need it. So a record keeps
//! the texts that may be its solution, and one is chosen and read only on demand.

use super::options::ReadOptions;
use super::record::{Claim, PossibleSolution, Record};
use super::{grid_text, token};
use crate::grid::Shape;

/// The reasoning that leads to an `answer` is often called `solution`.
pub(super) fn is_prose(text: &str) -> bool {
    text.contains(' ') && token::words(text).filter(|word| token::is_title(word)).count() > 1
}

/// The name counts before the content, or a good `old_solution` would hide a damaged `solution`.
pub(super) fn read_best(
    possible: &[PossibleSolution],
    shape: Shape,
    options: &ReadOptions,
) -> Option<Record> {
    let options = options.or_shape(Some(shape));
    let mut best: Option<((Claim, bool), Record)> = None;
    for PossibleSolution { claim, text } in possible {
        let record = match claim {
            Claim::Unnamed => unnamed_grid(text, shape, &options),
            Claim::Named { .. } | Claim::Ours => Some(grid_text::record(text, 0, &options)),
        };
        let Some(record) = record else { continue };
        // Only among unnamed texts does a full grid go before a damaged one.
        let order = (*claim, *claim == Claim::Unnamed && !record.is_full());
        if best.as_ref().is_none_or(|(best_order, _)| order < *best_order) {
            best = Some((order, record));
        }
    }
    best.map(|(_, record)| record)
}

fn unnamed_grid(text: &str, shape: Shape, options: &ReadOptions) -> Option<Record> {
    if 2 * text.len() <= shape.area() {
        return None;
    }
    grid_text::record_if_grid(text, 0, options).filter(|grid| !grid.has_blanks())
}
