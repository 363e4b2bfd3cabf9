//! One question to the solver: is there a solution that is not blocked yet?

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use super::cube::Cube;
use super::{Search, SearchError};
use crate::encode::{Cnf, EncodeOptions, propagate};
use crate::grid::Solution;
use crate::parallel::Budget;
use crate::sat::{Formula, Model, Size, TooLarge};
use crate::solver::{Accept, Call, Verdict};

/// Up to this side, a program that gets one puzzle gets it in the standard numbering, so that a
/// wrapper script can read the formula. Beyond it, the N³ unit clauses would be most of the work.
const STANDARD_NUMBERING_UP_TO: usize = 64;

/// A formula with at most this many open variables, as many as a sparse 16x16 has, is light: it
/// takes a solver little longer to solve than to start.
const LIGHT_UP_TO: u64 = 1500;

pub(super) fn is_light(cnf: &Cnf) -> bool {
    cnf.open_vars() <= LIGHT_UP_TO
}

/// Takes each new solution, and says whether more are wanted.
pub(super) type Visit<'a> = dyn FnMut(&Solution) -> ControlFlow<()> + 'a;

impl Search {
    /// The cube's formula, with a blocking clause for each solution found.
    pub(super) fn encode(&self, cube: &Cube, compact: bool) -> Result<Cnf, TooLarge> {
        // A textbook encoding is wanted as it is, and a kept formula as `sudoku2cnf` writes it.
        let textbook = self.options.encoding.is_textbook();
        let options = EncodeOptions { compact: compact && !textbook, ..self.options };
        // A grid with more open variables will pass the limit on clauses, and is best refused soon.
        let max_open = (options.max_clauses / 8).max(1 << 20);
        let mut cnf = match textbook || self.keep.is_some() {
            true => Cnf::new(&cube.puzzle, options)?,
            false => Cnf::from_equivalent(
                cube.puzzle.clone(),
                &propagate(&cube.puzzle, max_open),
                options,
            )?,
        };
        cube.found.iter().for_each(|solution| cnf.exclude(solution.clone()));
        Ok(cnf)
    }

    /// Asks until the cube holds `quota` solutions or is exhausted, or `visit` breaks.
    pub(super) fn fill(
        &self,
        cube: &mut Cube,
        quota: usize,
        budget: Budget,
        visit: &mut Visit,
    ) -> Result<(), SearchError> {
        let is_seen_outside = self.solver.external().is_some() || self.keep.is_some();
        let compact = !is_seen_outside || cube.puzzle.shape().side() > STANDARD_NUMBERING_UP_TO;
        let mut flow = ControlFlow::Continue(());
        while !cube.exhausted && cube.found.len() < quota && flow.is_continue() {
            let cnf = self.encode(cube, compact)?;
            let call = Call {
                budget,
                is_light: is_light(&cnf),
                wants_many: quota > 2,
                transcript: self.keep.as_deref().map(|dir| keep(dir, cube, &cnf)).transpose()?,
            };
            let mut blocked: HashSet<Solution> = cube.found.iter().cloned().collect();
            let may_have_more = self.call(&cnf, call, &mut |model| {
                let solution = check(&cnf, model, |solution| !blocked.insert(solution.clone()))?;
                flow = visit(&solution);
                cube.found.push(solution);
                Ok(if cube.found.len() < quota { flow } else { ControlFlow::Break(()) })
            })?;
            cube.exhausted = !may_have_more;
        }
        Ok(())
    }

    /// Calls the solver, and says whether there may be more models.
    pub(super) fn call(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<bool, SearchError> {
        if call.budget.is_spent() {
            return Err(SearchError::TimedOut);
        }
        let start = Instant::now();
        let verdict = self.solver.solve(formula, call, accept);
        if let Some(stats) = &self.stats {
            let solving = start.elapsed();
            stats.add(Size::of(formula, u64::MAX)?, solving);
        }
        match verdict? {
            Verdict::Sat => Ok(true),
            Verdict::Unsat => Ok(false),
            Verdict::GaveUp => Err(SearchError::GaveUp),
            Verdict::OutOfTime => Err(SearchError::TimedOut),
        }
    }
}

/// The model's solution, if it is one and is new.
pub(super) fn check(
    cnf: &Cnf,
    model: &Model,
    is_repeat: impl FnOnce(&Solution) -> bool,
) -> Result<Solution, String> {
    let solution = cnf.solution(model).map_err(|error| error.to_string())?;
    match is_repeat(&solution) {
        true => Err("the model repeats a solution that was blocked".into()),
        false => Ok(solution),
    }
}

/// Saves the formula as `puzzle-K-R.cnf`, for puzzle K and round R, and opens its answer's file.
fn keep(directory: &Path, cube: &Cube, cnf: &Cnf) -> Result<File, SearchError> {
    let stem = directory.join(format!("puzzle-{:06}-{:04}", cube.serial, cube.found.len() + 1));
    let save = || -> io::Result<File> {
        let mut formula = BufWriter::new(File::create(stem.with_extension("cnf"))?);
        cnf.write(&mut formula)?;
        formula.flush()?;
        File::create(stem.with_extension("out"))
    };
    save().map_err(|error| SearchError::Keep(stem.with_extension("cnf"), error))
}
