//! Signs that a formula is numbered in another way than the audit takes it to be.

use std::collections::BTreeSet;

use super::evidence::Evidence;
use super::fit::{DigitOrder, Fit};
use crate::encode::{LinearNumbering, StatedNumbering};
use crate::grid::{Puzzle, Shape, Value};
use crate::sat::Var;

/// Of the distinct variables in the sample, helpers aside, at most this share may stand for nothing.
/// Numbering a 9x9 without gaps puts about 30% of them on numbers that `decimal` leaves unused, so the
/// limit lies well below that, and still allows for some slips.
const MAX_UNUSED_PERCENT: usize = 12;

/// Where the shape of the audited grid comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShapeOrigin {
    /// The user gave the box or the puzzle.
    Stated,
    /// It is one of [`Evidence::on_likely_grids`], or an expression's default.
    Guessed,
}

/// Why a formula's variables do not seem to mean what one numbering says. The first two messages are
/// advice and stand alone. In the others, "they" are the variables.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("it is numbered in another way: its variables fit --numbering {0}")]
    OtherNumbering(StatedNumbering),
    #[error("its variables fit a grid of side {0}")]
    OtherSide(usize),
    #[error("there are no numbers for a grid of this size")]
    GridTooLarge,
    #[error("they start elsewhere, or leave other gaps")]
    Gaps,
    #[error("many are numbers that it leaves unused")]
    UnusedNumbers,
    #[error("they count through row, column and value in another order")]
    OtherOrder,
    #[error("the givens are the puzzle's only with row, column and value in another order")]
    PermutedGivens,
    #[error("few clauses are about one cell, or one value in one house")]
    FewNaturalClauses,
    #[error("they stop before the last rows")]
    StopsEarly,
    #[error("they seem to mean something else")]
    Unknown,
}

/// Decides whether one formula fits a numbering.
pub(crate) struct FitTest<'a> {
    pub evidence: &'a Evidence,
    pub origin: ShapeOrigin,
    /// All that the user allows. A formula does not fit one of them if it fits another better.
    pub numberings: &'a [StatedNumbering],
}

impl FitTest<'_> {
    /// `numbering` is `stated` on the puzzle's grid. `None` if the variables do fit, so that any fault
    /// is in the clauses.
    ///
    /// Another numbering or side is named only if the formula fits that in turn.
    pub fn misfit(
        &self,
        stated: &StatedNumbering,
        numbering: LinearNumbering,
        puzzle: &Puzzle,
    ) -> Option<Misfit> {
        let misfit = self.likeliest_misfit(stated, numbering, puzzle)?;
        let fits_as_advised = match (&misfit, self.origin) {
            (Misfit::OtherNumbering(other), ShapeOrigin::Stated) => self.fits(other, puzzle),
            (Misfit::OtherNumbering(other), ShapeOrigin::Guessed) => {
                self.fits_likeliest_grid(other)
            }
            (Misfit::OtherSide(_), _) => self.fits_likeliest_grid(stated),
            _ => return Some(misfit),
        };
        Some(if fits_as_advised { misfit } else { Misfit::Unknown })
    }

    fn fits(&self, stated: &StatedNumbering, puzzle: &Puzzle) -> bool {
        let Ok(numbering) = stated.on_grid(puzzle.shape()) else { return false };
        self.evidence.reaches_last_rows(numbering)
            && self.likeliest_misfit(stated, numbering, puzzle).is_none()
    }

    fn fits_likeliest_grid(&self, stated: &StatedNumbering) -> bool {
        let numberings = self.evidence.on_likely_grids(stated);
        let Some(likeliest) = numberings.first() else { return false };
        let guessing = Self { origin: ShapeOrigin::Guessed, ..*self };
        guessing.fits(stated, &Puzzle::empty(likeliest.shape()))
    }

    /// Tries each sign of a misfit in turn.
    fn likeliest_misfit(
        &self,
        stated: &StatedNumbering,
        numbering: LinearNumbering,
        puzzle: &Puzzle,
    ) -> Option<Misfit> {
        let evidence = self.evidence;
        let BestReading { fit, misfit } = self.best_reading(stated, numbering);
        if misfit.is_some() {
            return misfit;
        }
        if has_many_unused_numbers(evidence, numbering) {
            return Some(Misfit::UnusedNumbers);
        }
        // Variant rules may well bring more clauses that are not natural.
        let is_too_unnatural = fit.is_mostly_unnatural() && puzzle.is_classic();
        // A guessed shape needs some clause that bears it out. So does an expression, which may miss
        // the formula's variables altogether.
        let needs_support = self.origin == ShapeOrigin::Guessed || stated.is_expression();
        let is_blind_guess = needs_support && fit.natural == 0;
        if is_too_unnatural || is_blind_guess {
            return Some(Misfit::FewNaturalClauses);
        }
        if has_unusual_order(evidence, numbering) {
            return Some(Misfit::OtherOrder);
        }
        if has_permuted_givens(evidence, numbering, puzzle) {
            return Some(Misfit::PermutedGivens);
        }
        None
    }

    /// Holds the audit's reading against another side, each other numbering, and numberings that have
    /// gaps or start elsewhere. Of two that fit equally well, the earlier wins.
    fn best_reading(&self, stated: &StatedNumbering, numbering: LinearNumbering) -> BestReading {
        let mut best = BestReading { fit: self.evidence.fit(numbering), misfit: None };
        if let Some(in_any_shape) = self.evidence.best_fit_in(stated) {
            let side = in_any_shape.shape.side();
            // Other boxes than the stated ones are a fault of the clauses, so they are no misfit.
            if side == numbering.shape().side() {
                best.fit = in_any_shape;
            } else {
                best.consider(in_any_shape, Misfit::OtherSide(side));
            }
        }
        let expressions = self.numberings.iter().filter(|other| other.is_expression());
        for other in StatedNumbering::NAMED.iter().chain(expressions) {
            if other != stated
                && let Some(fit) = self.evidence.best_fit_in(other)
            {
                best.consider(fit, Misfit::OtherNumbering(other.clone()));
            }
        }
        if let Some(fit) = self.evidence.best_fit_without_gaps(numbering) {
            best.consider(fit, Misfit::Gaps);
        }
        if let Some(fit) = self.evidence.best_fit_off_by_one(numbering) {
            best.consider(fit, Misfit::Gaps);
        }
        best
    }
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

/// Whether many variables in the sample are numbers that stand for nothing, as 120 does in the decimal
/// numbering. A few may be slips.
fn has_many_unused_numbers(evidence: &Evidence, numbering: LinearNumbering) -> bool {
    let mut vars: BTreeSet<Var> = evidence.sample_vars().collect();
    // A formula of nothing but unit clauses would otherwise fit any numbering.
    if vars.is_empty() {
        vars.extend(&evidence.units);
    }
    let unused = vars.iter().filter(|&&var| numbering.leaves_unused(var)).count();
    let of_cells = vars.iter().filter(|&&var| numbering.meaning(var).is_some()).count();
    100 * unused > MAX_UNUSED_PERCENT * (unused + of_cells)
}

/// Only the clauses for the boxes tell the orders apart. So an unusual order counts only if it leaves
/// less than half as many clauses unnatural as the usual one does.
fn has_unusual_order(evidence: &Evidence, numbering: LinearNumbering) -> bool {
    let sample = evidence.sample_with_hidden_pairs(numbering);
    let shapes = || Shape::all_of_side(numbering.shape().side()).chain([numbering.shape()]);
    let unnatural_in = |order| {
        let numberings = shapes().map(|shape| numbering.with_boxes(shape));
        Fit::best(&sample, numberings, order).expect("the audited shape is among them").unnatural
    };
    let usually_unnatural = unnatural_in(DigitOrder::USUAL);
    DigitOrder::UNUSUAL.into_iter().any(|order| 2 * unnatural_in(order) < usually_unnatural)
}

/// Whether the formula's givens are the puzzle's only once row, column and value change places. Without
/// clauses for the boxes, nothing else shows their order.
fn has_permuted_givens(evidence: &Evidence, numbering: LinearNumbering, puzzle: &Puzzle) -> bool {
    let board = puzzle.board();
    let are_given_in = |order: [usize; 3]| {
        evidence.givens(numbering).all(|(cell, value)| {
            let (row, column) = board.row_and_column(cell);
            let coordinates = [row, column, usize::from(value - 1)];
            let [row, column, value_index] = order.map(|position| coordinates[position]);
            puzzle.given(board.cell(row, column)) == Some(value_index as Value + 1)
        })
    };
    let other_orders = [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    !are_given_in([0, 1, 2]) && other_orders.into_iter().any(are_given_in)
}
