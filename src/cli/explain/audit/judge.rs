//! Choosing the numbering and the puzzle to audit one formula with.

use std::time::Duration;

use anyhow::{Context, bail};

use super::judgement::{AuditStatus, Judgement};
use super::refusal::{self, Rejected};
use crate::encode::{LinearNumbering, StatedNumbering};
use crate::explain::audit::{Evidence, FitTest, Misfit, ShapeOrigin, UnitGivens, audit};
use crate::format::{ExtraRules, FormulaFile};
use crate::grid::{Puzzle, Shape};
use crate::parallel::Budget;

/// A numbering that does not fit is still audited, but on a guessed grid only up to this side. High
/// variable numbers can suggest a 64x64, and the audit would then have to solve an empty one.
const MAX_GUESSED_SIDE_FOR_MISFIT: usize = 25;

/// What the flags say of every formula.
pub(super) struct FormulaJudge<'a> {
    /// In the order in which they are tried.
    pub numberings: &'a [StatedNumbering],
    pub stated_puzzle: Option<Puzzle>,
    /// That of the stated puzzle, or else of `--box`.
    pub stated_shape: Option<Shape>,
    /// The rules for the empty grid. A stated puzzle has them already.
    pub rules: &'a ExtraRules,
    pub timeout: Option<Duration>,
}

impl FormulaJudge<'_> {
    /// If the formula passes in any numbering, that is reported. Otherwise its fault in the first
    /// numbering that fits is reported. The test of fit only weighs signs, while a pass is a proof.
    ///
    /// If several numberings fit, one in which the formula is only too weak is preferred. Every clause is
    /// true of the puzzle in that numbering, which a misreading would hardly bring about.
    pub fn judge(&self, formula: &FormulaFile) -> anyhow::Result<Judgement> {
        let budget = Budget::default().within(self.timeout);
        let auditor = Auditor { flags: self, formula, evidence: Evidence::new(formula), budget };
        // Each is a fault of the formula, or an error such as a time-out.
        let mut failures = Vec::new();
        let mut rejected = Vec::new();
        for stated in self.numberings {
            match auditor.judge_if_it_fits(stated) {
                Ok(Attempt::Judged(pass)) if pass.status.is_pass() => return Ok(pass),
                Ok(Attempt::Judged(fault)) => failures.push(Ok(fault)),
                Ok(Attempt::Misfit(misfit)) => {
                    rejected.push(Rejected { numbering: stated, misfit });
                }
                Err(error) => failures.push(Err(error)),
            }
        }
        for &Rejected { numbering: stated, .. } in &rejected {
            match auditor.pass_despite_misfit(stated) {
                Ok(Some(pass)) => return Ok(pass),
                Ok(None) => {}
                Err(error) => failures.push(Err(error)),
            }
        }
        if failures.is_empty() {
            bail!(refusal::message(&rejected));
        }
        let first_too_weak = failures.iter().position(|failure| {
            failure.as_ref().is_ok_and(|fault| fault.status == AuditStatus::TooWeak)
        });
        failures.remove(first_too_weak.unwrap_or(0))
    }

    /// The stated puzzle, or else the empty grid of this shape.
    fn puzzle_of(&self, shape: Shape) -> anyhow::Result<Puzzle> {
        match &self.stated_puzzle {
            Some(puzzle) => Ok(puzzle.clone()),
            None => self.rules.added_to(&Puzzle::empty(shape)).context("the rules do not fit it"),
        }
    }
}

/// What comes of trying one numbering.
enum Attempt {
    Judged(Judgement),
    Misfit(Misfit),
}

/// Audits one formula, in any numbering.
struct Auditor<'a> {
    flags: &'a FormulaJudge<'a>,
    formula: &'a FormulaFile,
    evidence: Evidence,
    /// All numberings share it.
    budget: Budget<'a>,
}

impl Auditor<'_> {
    /// Audits the formula with each shape that it may have, until it passes with one. If it passes with
    /// none, the fault that it has with the likeliest shape is reported.
    fn judge_if_it_fits(&self, stated: &StatedNumbering) -> anyhow::Result<Attempt> {
        let numberings = self.on_likely_grids(stated);
        let Some((&likeliest, others)) = numberings.split_first() else {
            return Ok(Attempt::Misfit(Misfit::GridTooLarge));
        };
        if let Some(misfit) = self.misfit(stated, likeliest) {
            return Ok(Attempt::Misfit(misfit));
        }
        let puzzle = self.flags.puzzle_of(likeliest.shape())?;
        let judgement = self.audit(stated, likeliest, &puzzle)?;
        if judgement.status.is_pass() {
            return Ok(Attempt::Judged(judgement));
        }
        if let Some(pass) = self.first_pass(stated, others)? {
            return Ok(Attempt::Judged(pass));
        }
        // A formula that stops after the first rows may just be unfinished. But an unfinished formula
        // forbids no solution, so one that does is numbered in some other way.
        if judgement.status == AuditStatus::TooStrong && !self.evidence.reaches_last_rows(likeliest)
        {
            return Ok(Attempt::Misfit(Misfit::StopsEarly));
        }
        Ok(Attempt::Judged(judgement))
    }

    fn pass_despite_misfit(&self, stated: &StatedNumbering) -> anyhow::Result<Option<Judgement>> {
        let mut numberings = self.on_likely_grids(stated);
        if self.flags.stated_shape.is_none() {
            numberings.retain(|numbering| numbering.shape().side() <= MAX_GUESSED_SIDE_FOR_MISFIT);
        }
        self.first_pass(stated, &numberings)
    }

    /// The numbering on each grid that the formula may have, the likeliest first.
    fn on_likely_grids(&self, stated: &StatedNumbering) -> Vec<LinearNumbering> {
        match stated.shape(self.flags.stated_shape) {
            Some(shape) => stated.on_grid(shape).into_iter().collect(),
            None => self.evidence.on_likely_grids(stated),
        }
    }

    fn misfit(&self, stated: &StatedNumbering, numbering: LinearNumbering) -> Option<Misfit> {
        let origin = match self.flags.stated_shape {
            Some(_) => ShapeOrigin::Stated,
            None => ShapeOrigin::Guessed,
        };
        let test = FitTest { evidence: &self.evidence, origin, numberings: self.flags.numberings };
        // A wrong numbering may suggest a grid that the rules do not fit. That must not end the search
        // for the right numbering, so the test then goes without the rules.
        let shape = numbering.shape();
        let puzzle = self.flags.puzzle_of(shape).unwrap_or_else(|_| Puzzle::empty(shape));
        test.misfit(stated, numbering, &puzzle)
    }

    /// The judgement for the first of these numberings in which the formula passes. One whose grid the
    /// rules do not fit is left out.
    fn first_pass(
        &self,
        stated: &StatedNumbering,
        numberings: &[LinearNumbering],
    ) -> anyhow::Result<Option<Judgement>> {
        for &numbering in numberings {
            let Ok(puzzle) = self.flags.puzzle_of(numbering.shape()) else { continue };
            let judgement = self.audit(stated, numbering, &puzzle)?;
            if judgement.status.is_pass() {
                return Ok(Some(judgement));
            }
        }
        Ok(None)
    }

    fn audit(
        &self,
        stated: &StatedNumbering,
        numbering: LinearNumbering,
        puzzle: &Puzzle,
    ) -> anyhow::Result<Judgement> {
        let givens = match self.flags.stated_puzzle {
            Some(_) => UnitGivens::Keep,
            None => UnitGivens::SetAside,
        };
        let audit = audit(self.formula, numbering, puzzle, givens, self.budget)?;
        Ok(Judgement::of(audit, puzzle, stated))
    }
}
