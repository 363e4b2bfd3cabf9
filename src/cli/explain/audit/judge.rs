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
    /// Judges the formula in the first numbering that fits it.
    ///
    /// The test of fit only weighs signs, while a pass is a proof. So a pass goes before a fault in an
    /// earlier numbering that seemed to fit too, and it counts even if no numbering seemed to fit.
    pub fn judge(&self, formula: &FormulaFile) -> anyhow::Result<Judgement> {
        let budget = Budget::default().within(self.timeout);
        let auditor = Auditor { flags: self, formula, evidence: Evidence::new(formula), budget };
        let mut first_fault = None;
        let mut rejected = Vec::new();
        for numbering in self.numberings {
            match auditor.judge_if_it_fits(numbering)? {
                Attempt::Judged(judgement) if judgement.status.is_pass() => return Ok(judgement),
                Attempt::Judged(judgement) => first_fault = first_fault.or(Some(judgement)),
                Attempt::Misfit(misfit) => rejected.push(Rejected { numbering, misfit }),
            }
        }
        if let Some(fault) = first_fault {
            return Ok(fault);
        }
        for numbering in self.numberings {
            if let Some(pass) = auditor.first_pass(numbering, &auditor.grids(numbering))? {
                return Ok(pass);
            }
        }
        bail!(refusal::message(&rejected))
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
    fn judge_if_it_fits(&self, numbering: &StatedNumbering) -> anyhow::Result<Attempt> {
        let grids = self.grids(numbering);
        let Some((&likeliest, others)) = grids.split_first() else {
            return Ok(Attempt::Misfit(Misfit::GridTooLarge));
        };
        if let Some(misfit) = self.misfit(numbering, likeliest) {
            return Ok(Attempt::Misfit(misfit));
        }
        let puzzle = self.flags.puzzle_of(likeliest.shape())?;
        let judgement = self.audit(numbering, likeliest, &puzzle)?;
        if judgement.status.is_pass() {
            return Ok(Attempt::Judged(judgement));
        }
        if let Some(pass) = self.first_pass(numbering, others)? {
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

    /// The numbering on each grid that the formula may have, the likeliest first.
    fn grids(&self, numbering: &StatedNumbering) -> Vec<LinearNumbering> {
        match self.flags.stated_shape.or(numbering.default_shape()) {
            Some(shape) => numbering.on_grid(shape).into_iter().collect(),
            None => self.evidence.likely_grids(numbering),
        }
    }

    fn misfit(&self, numbering: &StatedNumbering, grid: LinearNumbering) -> Option<Misfit> {
        let origin = match self.flags.stated_shape {
            Some(_) => ShapeOrigin::Stated,
            None => ShapeOrigin::Guessed,
        };
        let test = FitTest { evidence: &self.evidence, origin, numberings: self.flags.numberings };
        // A wrong numbering may suggest a grid that the rules do not fit. That must not end the search
        // for the right numbering, so the test then goes without the rules.
        let shape = grid.shape();
        let puzzle = self.flags.puzzle_of(shape).unwrap_or_else(|_| Puzzle::empty(shape));
        test.misfit(numbering, grid, &puzzle)
    }

    /// The judgement for the first of these grids on which the formula passes. A grid that the rules do
    /// not fit is left out.
    fn first_pass(
        &self,
        numbering: &StatedNumbering,
        grids: &[LinearNumbering],
    ) -> anyhow::Result<Option<Judgement>> {
        for &grid in grids {
            let Ok(puzzle) = self.flags.puzzle_of(grid.shape()) else { continue };
            let judgement = self.audit(numbering, grid, &puzzle)?;
            if judgement.status.is_pass() {
                return Ok(Some(judgement));
            }
        }
        Ok(None)
    }

    fn audit(
        &self,
        numbering: &StatedNumbering,
        grid: LinearNumbering,
        puzzle: &Puzzle,
    ) -> anyhow::Result<Judgement> {
        let givens = match self.flags.stated_puzzle {
            Some(_) => UnitGivens::Keep,
            None => UnitGivens::SetAside,
        };
        let audit = audit(self.formula, grid, puzzle, givens, self.budget)?;
        Ok(Judgement::of(audit, puzzle, numbering))
    }
}
