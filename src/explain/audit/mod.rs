//! Whether the models of someone else's formula are exactly the solutions of a puzzle.
//!
//! The formula is first put into the standard numbering ([`renumbered`]). Then it may have two faults:
//!
//! - It forbids a solution, unless our own formula implies each of its clauses ([`too_strong`]).
//! - It has a model that is no solution, unless it implies each rule ([`too_weak`]).
//!
//! Each implication is one call to the solver under assumptions, and a model is a counterexample.
//!
//! A right formula seems faulty too if its variables are misread. [`numbering`] looks for signs of that.

mod houses;
mod numbering;
mod oracle;
mod renumbered;
mod too_strong;
mod too_weak;

use crate::encode::LinearNumbering;
use crate::format::FormulaFile;
use crate::grid::{Clash, Puzzle};
use crate::parallel::Budget;
use crate::solver::SearchError;
pub(crate) use numbering::{Evidence, FitTest, Misfit, ShapeOrigin};
use renumbered::RenumberedFormula;
use too_strong::AllowedSolutions;
pub(crate) use too_strong::{ForbiddenSolution, TRIED_GRIDS};
pub(crate) use too_weak::StrayModel;

/// How a formula's models compare with a puzzle's solutions.
pub(crate) enum AuditOutcome {
    Equivalent,
    /// Every model is a solution, and each solution that was tried is a model.
    Sound,
    TooWeak(StrayModel),
    /// The formula may be too weak as well.
    TooStrong(ForbiddenSolution),
}

pub(crate) struct Audit {
    pub outcome: AuditOutcome,
    pub givens_set_aside: usize,
    /// Two givens that clash: of the formula, or else of the puzzle.
    pub clash: Option<Clash>,
}

/// What to do with the givens that a formula states, as positive unit clauses.
#[derive(Clone, Copy)]
pub(crate) enum UnitGivens {
    Keep,
    /// Judge only the other clauses, for when the formula's puzzle is not known.
    SetAside,
}

/// `numbering` must be for the puzzle's shape.
pub(crate) fn audit(
    file: &FormulaFile,
    numbering: LinearNumbering,
    puzzle: &Puzzle,
    givens: UnitGivens,
    budget: Budget,
) -> Result<Audit, SearchError> {
    let mut formula = RenumberedFormula::new(file, numbering);
    let clash = Clash::find(puzzle.rules(), &formula.givens()).or_else(|| puzzle.clash());
    let givens_set_aside = match givens {
        UnitGivens::Keep => 0,
        UnitGivens::SetAside => formula.remove_givens(),
    };
    let outcome = compare(&formula, puzzle, budget)?;
    Ok(Audit { outcome, givens_set_aside, clash })
}

/// Looks for a forbidden solution first, because that fault comes with a line to look at. Also, it may
/// be very hard to prove that a contradictory formula has no stray model.
fn compare(
    formula: &RenumberedFormula,
    puzzle: &Puzzle,
    budget: Budget,
) -> Result<AuditOutcome, SearchError> {
    let unless_too_weak = match too_strong::allowed_solutions(formula, puzzle, budget)? {
        AllowedSolutions::All => AuditOutcome::Equivalent,
        AllowedSolutions::AllTried => AuditOutcome::Sound,
        AllowedSolutions::Not(forbidden) => return Ok(AuditOutcome::TooStrong(forbidden)),
    };
    match too_weak::stray_model(formula, puzzle, budget)? {
        Some(stray) => Ok(AuditOutcome::TooWeak(stray)),
        None => Ok(unless_too_weak),
    }
}
