//! Whether a formula forbids a solution of the puzzle.
//!
//! A clause over cell variables allows every solution if our own formula implies it. A clause with a
//! helper cannot be checked so, as our formula says nothing of that helper. For such clauses, we try
//! whether the formula allows some random solutions.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::oracle::{load, model_with, negation};
use super::renumbered::{RenumberedClause, RenumberedFormula};
use crate::encode::{Cnf, EncodeOptions};
use crate::grid::{Board, Puzzle, Solution};
use crate::parallel::Budget;
use crate::sat::{Lit, Model, Var};
use crate::solver::builtin::BatSat;
use crate::solver::{Context, Query, Reply, SearchError};

/// How many random solutions are tried on a formula with helper variables.
pub(crate) const TRIED_GRIDS: usize = 100;

/// Which of the puzzle's solutions a formula allows.
pub(super) enum AllowedSolutions {
    All,
    /// Each of [`TRIED_GRIDS`] random ones.
    AllTried,
    Not(ForbiddenSolution),
}

/// A solution, and the clause that forbids it.
pub(crate) struct ForbiddenSolution {
    pub solution: Solution,
    pub line: usize,
    pub clause_in_words: String,
}

pub(super) fn allowed_solutions(
    formula: &RenumberedFormula,
    puzzle: &Puzzle,
    budget: Budget,
) -> Result<AllowedSolutions, SearchError> {
    let ours = Cnf::new(puzzle, EncodeOptions::default())?;
    let mut our_solver = load(&ours, budget)?;
    let forbidden_by = |clause: &RenumberedClause, model: &Model| {
        Ok(AllowedSolutions::Not(ForbiddenSolution {
            solution: ours.solution(model).map_err(SearchError::fault)?,
            line: clause.line,
            clause_in_words: formula.in_words(clause),
        }))
    };

    for clause in formula.clauses() {
        if formula.has_helper_in(clause) {
            continue;
        }
        if let Some(model) = model_with(&mut our_solver, &negation(&clause.lits))? {
            return forbidden_by(clause, &model);
        }
    }

    // A helper that occurs only in unit clauses, such as an unused number, says nothing about the
    // cells. Those clauses can still contradict each other, but any one grid shows that.
    let helpers_matter = formula
        .clauses()
        .iter()
        .any(|clause| clause.lits.len() > 1 && formula.has_helper_in(clause));
    let trials = if helpers_matter { TRIED_GRIDS } else { 1 };

    let theirs = formula.whole();
    let mut their_solver = load(&theirs, budget)?;
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..trials {
        let Some(model) = random_model(&mut our_solver, puzzle.board(), &mut rng)? else { break };
        let grid = cell_lits(&model, formula.cell_vars());
        if model_with(&mut their_solver, &grid)?.is_none() {
            return forbidden_by(clause_to_blame(formula, &grid, budget)?, &model);
        }
    }
    Ok(if helpers_matter { AllowedSolutions::AllTried } else { AllowedSolutions::All })
}

/// Assumes N random cell variables, and drops those in each core until there is a model.
/// `None` if there is no model at all.
fn random_model(
    solver: &mut BatSat,
    board: &Board,
    rng: &mut ChaCha8Rng,
) -> Result<Option<Model>, SearchError> {
    let mut assumptions = Vec::new();
    for _ in 0..board.value_count() {
        let index = rng.random_range(..board.value_count().pow(3));
        assumptions.push(Var::from_index(index).positive());
    }
    loop {
        match solver.solve(Query::assuming(&assumptions))? {
            Reply::Sat(model) => return Ok(Some(model)),
            Reply::Unsat { core } if core.is_empty() => return Ok(None),
            Reply::Unsat { core } => assumptions.retain(|lit| !core.contains(lit)),
        }
    }
}

/// Each cell variable, with the sign that it has in the model.
fn cell_lits(model: &Model, cell_vars: usize) -> Vec<Lit> {
    let is_true = |var| model.true_vars.binary_search(&var).is_ok();
    (0..cell_vars).map(Var::from_index).map(|var| var.lit(is_true(var))).collect()
}

/// With helpers, it may take several clauses to forbid a grid. This finds by bisection the shortest
/// prefix of the formula that does so, and blames its last clause. The whole formula must forbid the grid.
fn clause_to_blame<'a>(
    formula: &'a RenumberedFormula,
    grid: &[Lit],
    budget: Budget,
) -> Result<&'a RenumberedClause, SearchError> {
    let mut allowing_length = 0;
    let mut forbidding_length = formula.clauses().len();
    while allowing_length + 1 < forbidding_length {
        let length = allowing_length.midpoint(forbidding_length);
        let prefix = formula.prefix(length);
        let mut solver = load(&prefix, budget)?;
        if model_with(&mut solver, grid)?.is_some() {
            allowing_length = length;
        } else {
            forbidding_length = length;
        }
    }
    Ok(&formula.clauses()[forbidding_length - 1])
}
