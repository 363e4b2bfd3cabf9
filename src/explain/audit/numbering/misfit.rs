//! Signs that a formula which failed its audit is not wrong, but numbered in another way.

use std::collections::BTreeSet;

use super::evidence::Evidence;
use super::fit::{DigitOrder, Fit};
use crate::encode::Numbering;
use crate::grid::{Cell, Puzzle, Shape, Value};
use crate::sat::Var;

/// The numberings that may be advised in place of the stated one, each with its name in `--numbering`.
const NAMED_NUMBERINGS: [(Numbering, &str); 2] =
    [(Numbering::Standard, "standard"), (Numbering::Decimal, "decimal")];

/// A formula fits only if at most this share of its variables are numbers that stand for nothing.
const MAX_UNUSED_PERCENT: usize = 12;

/// Where the shape of the audited grid comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShapeOrigin {
    /// The user gave the box or the puzzle.
    Stated,
    /// It is one of [`Evidence::likely_shapes`].
    Guessed,
}

/// Why a formula's variables do not seem to mean what the audit took them to mean.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("its variables fit --numbering {name}")]
    OtherNumbering { numbering: Numbering, name: &'static str },
    #[error("its variables fit a grid of side {0}")]
    OtherSide(usize),
    #[error("its variables fit no numbering: they start elsewhere, or leave other gaps")]
    Gaps,
    #[error("its variables fit no numbering: many are numbers that this one leaves unused")]
    UnusedNumbers,
    #[error(
        "its variables fit no numbering: they do not count through row, column and value in that order"
    )]
    OtherOrder,
    #[error(
        "its variables fit no numbering: few clauses are about one cell, or one value in one house"
    )]
    FewNaturalClauses,
    #[error("its variables fit no numbering")]
    Unknown,
}

impl Misfit {
    /// For a formula that failed its audit against this puzzle. `None` if its variables do fit, so that
    /// the fault is in its clauses.
    ///
    /// Another numbering or side is advised only if the formula fits that in turn.
    pub fn find(evidence: &Evidence, puzzle: &Puzzle, origin: ShapeOrigin) -> Option<Self> {
        let misfit = likeliest_misfit(evidence, puzzle, origin)?;
        let fits_as_advised = match misfit {
            Self::OtherNumbering { numbering, .. } => {
                let reread = evidence.read_in(numbering);
                match origin {
                    ShapeOrigin::Stated => fits(&reread, puzzle, origin),
                    ShapeOrigin::Guessed => fits_likeliest_shape(&reread),
                }
            }
            Self::OtherSide(_) => fits_likeliest_shape(evidence),
            _ => return Some(misfit),
        };
        Some(if fits_as_advised { misfit } else { Self::Unknown })
    }
}

fn fits(evidence: &Evidence, puzzle: &Puzzle, origin: ShapeOrigin) -> bool {
    evidence.reaches_last_rows(puzzle.shape())
        && likeliest_misfit(evidence, puzzle, origin).is_none()
}

fn fits_likeliest_shape(evidence: &Evidence) -> bool {
    let shape = evidence.likely_shapes()[0];
    fits(evidence, &Puzzle::empty(shape), ShapeOrigin::Guessed)
}

/// Tries each sign of a misfit in turn.
fn likeliest_misfit(evidence: &Evidence, puzzle: &Puzzle, origin: ShapeOrigin) -> Option<Misfit> {
    let shape = puzzle.shape();
    let BestReading { fit, misfit } = best_reading(evidence, shape);
    if misfit.is_some() {
        return misfit;
    }
    if has_many_unused_numbers(evidence, shape) {
        return Some(Misfit::UnusedNumbers);
    }
    // Variant rules may well bring more clauses that are not natural.
    let is_too_unnatural = fit.is_mostly_unnatural() && puzzle.is_classic();
    let is_blind_guess = fit.natural == 0 && origin == ShapeOrigin::Guessed;
    if is_too_unnatural || is_blind_guess {
        return Some(Misfit::FewNaturalClauses);
    }
    if has_unusual_order(evidence, shape) || has_transposed_givens(evidence, puzzle) {
        return Some(Misfit::OtherOrder);
    }
    None
}

/// The reading of the variables that fits best, of those tried so far.
struct BestReading {
    fit: Fit,
    /// How it differs from the audit's reading. `None` if it is that one.
    misfit: Option<Misfit>,
}

impl BestReading {
    fn consider(&mut self, fit: Fit, misfit: Misfit) {
        if fit.beats(&self.fit) {
            *self = Self { fit, misfit: Some(misfit) };
        }
    }
}

/// Holds the audit's reading against another side, each other numbering, and a numbering with gaps.
/// Of two that fit equally well, the earlier wins.
fn best_reading(evidence: &Evidence, shape: Shape) -> BestReading {
    let in_any_shape = evidence.best_fit_in(evidence.numbering());
    let best_side = in_any_shape.shape.side();
    // Other boxes than the stated ones are a fault of the clauses, so only another side is a misfit.
    let mut best = if best_side == shape.side() {
        BestReading { fit: in_any_shape, misfit: None }
    } else {
        let mut audited = BestReading { fit: evidence.fit(shape), misfit: None };
        audited.consider(in_any_shape, Misfit::OtherSide(best_side));
        audited
    };
    for (numbering, name) in NAMED_NUMBERINGS {
        if numbering != evidence.numbering() {
            let fit = evidence.best_fit_in(numbering);
            best.consider(fit, Misfit::OtherNumbering { numbering, name });
        }
    }
    best.consider(evidence.best_fit_without_gaps(), Misfit::Gaps);
    best
}

/// Whether many variables in the sample are numbers that stand for nothing, as 120 does in the decimal
/// numbering. A few may be slips.
fn has_many_unused_numbers(evidence: &Evidence, shape: Shape) -> bool {
    let vars: BTreeSet<Var> = evidence.sample_vars().collect();
    let unused = vars.iter().filter(|&&var| evidence.numbering().leaves_unused(shape, var)).count();
    let of_cells = vars.iter().filter(|&&var| evidence.meaning(shape, var).is_some()).count();
    100 * unused > MAX_UNUSED_PERCENT * (unused + of_cells)
}

/// Only the clauses for the boxes tell the orders apart. So an unusual order counts only if it leaves
/// less than half as many clauses unnatural as the usual one does.
fn has_unusual_order(evidence: &Evidence, shape: Shape) -> bool {
    let sample = evidence.sample_with_hidden_pairs(shape);
    let shapes: Vec<Shape> = Shape::all_of_side(shape.side()).chain([shape]).collect();
    let unnatural_in = |order| Fit::best(&sample, evidence.numbering(), order, &shapes).unnatural;
    let usually_unnatural = unnatural_in(DigitOrder::USUAL);
    DigitOrder::UNUSUAL.into_iter().any(|order| 2 * unnatural_in(order) < usually_unnatural)
}

/// Whether the formula's givens are the puzzle's only once rows and columns are swapped.
fn has_transposed_givens(evidence: &Evidence, puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    let is_given = |(cell, value): (Cell, Value)| puzzle.given(cell) == Some(value);
    let transposed = |(cell, value)| {
        let (row, column) = shape.row_and_column(cell);
        (shape.cell(column, row), value)
    };
    evidence.givens(shape).map(transposed).all(is_given) && !evidence.givens(shape).all(is_given)
}
