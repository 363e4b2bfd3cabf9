//! Reading one formula, and choosing the puzzle to audit it against.

use std::cell::LazyCell;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};

use super::judgement::{AuditStatus, Judgement};
use crate::cli::{input, terminal};
use crate::encode::Numbering;
use crate::explain::audit::{Evidence, Misfit, ShapeOrigin, UnitGivens, audit};
use crate::format::{ExtraRules, FormulaFile};
use crate::grid::{Puzzle, Shape};
use crate::parallel::Budget;
use crate::sat::Size;

/// What the flags say of every formula.
pub(super) struct FormulaJudge<'a> {
    pub numbering: Numbering,
    pub stated_puzzle: Option<Puzzle>,
    pub stated_box: Option<Shape>,
    /// The rules for the empty grid. A stated puzzle has them already.
    pub rules: &'a ExtraRules,
    pub timeout: Option<Duration>,
}

impl FormulaJudge<'_> {
    /// Audits the formula with each shape that it may have, until it passes with one. If it passes with
    /// none, the fault that it has with the likeliest shape is reported.
    pub fn judge(&self, path: &Path) -> anyhow::Result<Judgement> {
        let budget = Budget::default().within(self.timeout);
        let formula = read_formula(path)?;
        let evidence = LazyCell::new(|| Evidence::new(&formula, self.numbering));
        let stated_shape = self.stated_puzzle.as_ref().map(Puzzle::shape).or(self.stated_box);
        let (shapes, origin) = match stated_shape {
            Some(shape) => (vec![shape], ShapeOrigin::Stated),
            None => (evidence.likely_shapes(), ShapeOrigin::Guessed),
        };
        let givens = match self.stated_puzzle {
            Some(_) => UnitGivens::Keep,
            None => UnitGivens::SetAside,
        };

        let mut first_fault = None;
        for shape in shapes {
            self.numbering.check_fits(shape)?;
            let puzzle = self.puzzle_of(shape)?;
            let audit = audit(&formula, self.numbering, &puzzle, givens, budget)?;
            let judgement = Judgement::of(audit, &puzzle);
            // A pass proves that the variables were read rightly. Only a fault leaves that in doubt.
            if judgement.status.is_pass() {
                return Ok(judgement);
            }
            if first_fault.is_none() {
                first_fault = Some((judgement, puzzle));
            }
        }
        let (judgement, puzzle) = first_fault.expect("some shape is the likeliest");
        check_numbering(&evidence, &puzzle, origin, judgement.status)?;
        Ok(judgement)
    }

    /// The stated puzzle, or else the empty grid of this shape.
    fn puzzle_of(&self, shape: Shape) -> anyhow::Result<Puzzle> {
        match &self.stated_puzzle {
            Some(puzzle) => Ok(puzzle.clone()),
            None => self.rules.added_to(&Puzzle::empty(shape)).context("the rules do not fit it"),
        }
    }
}

/// Warns if the header has too few variables, or the wrong number of clauses.
fn read_formula(path: &Path) -> anyhow::Result<FormulaFile> {
    let formula = FormulaFile::read(input::text(path)?)?;
    let Size { vars, clauses } = formula.size();
    ensure!(clauses > 0 || formula.header.is_some(), "it has no clauses");
    if let Some(header) = formula.header
        && (header.vars < vars || header.clauses != clauses)
    {
        terminal::warning(format_args!(
            "{}: the header says {} variables and {} clauses, but there are {vars} and {clauses}",
            input::name(path),
            header.vars,
            header.clauses
        ));
    }
    Ok(formula)
}

/// Fails if the formula's fault more likely comes from misreading its variables.
fn check_numbering(
    evidence: &Evidence,
    puzzle: &Puzzle,
    origin: ShapeOrigin,
    fault: AuditStatus,
) -> Result<(), Misfit> {
    if let Some(misfit) = Misfit::find(evidence, puzzle, origin) {
        return Err(misfit);
    }
    // A formula that stops after the first rows may just be unfinished. But an unfinished formula
    // forbids no solution, so one that does is numbered in some other way.
    if fault == AuditStatus::TooStrong && !evidence.reaches_last_rows(puzzle.shape()) {
        return Err(Misfit::Unknown);
    }
    Ok(())
}
