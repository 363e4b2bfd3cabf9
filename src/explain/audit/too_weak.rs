//! Whether a formula has a *stray* model: one that is not a solution of the puzzle.
//!
//! For each thing that the puzzle demands, the solver is asked for a model that breaks it.

use super::houses;
use super::oracle::{load, model_with};
use super::renumbered::RenumberedFormula;
use crate::encode::{Cnf, EncodeOptions, standard_cell_meaning, standard_var};
use crate::grid::{Candidates, Literal, Puzzle, Solution};
use crate::parallel::Budget;
use crate::sat::{Lit, Model};
use crate::solver::SearchError;
use crate::solver::builtin::BatSat;

pub(crate) struct StrayModel {
    /// The values that the model puts in each cell, as pencil marks.
    pub grid: Puzzle,
    /// Why that is not a solution, such as "r1c1 has no value".
    pub cause: String,
}

impl StrayModel {
    fn new(model: &Model, puzzle: &Puzzle) -> Result<Self, SearchError> {
        let board = puzzle.board();
        let mut values = Candidates::none(board);
        for &var in &model.true_vars {
            if let Some((cell, value)) = standard_cell_meaning(board, var) {
                values.insert(cell, value);
            }
        }
        let crowded_cell = board.cells().find(|&cell| values.count(cell) > 1);
        let grid = puzzle.with_candidates(values);
        if let Some(cell) = crowded_cell {
            return Ok(Self { grid, cause: format!("{} has several values", board.name(cell)) });
        }
        match Solution::check(puzzle, grid.givens()) {
            Err(violation) => Ok(Self { grid, cause: violation.to_string() }),
            Ok(_) => Err(SearchError::fault("a counterexample is a solution")),
        }
    }
}

pub(super) fn stray_model(
    formula: &RenumberedFormula,
    puzzle: &Puzzle,
    budget: Budget,
) -> Result<Option<StrayModel>, SearchError> {
    let model = model_breaking_puzzle(formula, puzzle, budget)?;
    model.map(|model| StrayModel::new(&model, puzzle)).transpose()
}

fn model_breaking_puzzle(
    formula: &RenumberedFormula,
    puzzle: &Puzzle,
    budget: Budget,
) -> Result<Option<Model>, SearchError> {
    let theirs = formula.whole();
    let mut solver = load(&theirs, budget)?;
    if let Some(model) = houses::model_breaking_exactly_one(&mut solver, puzzle.rules())? {
        return Ok(Some(model));
    }
    if let Some(model) = model_breaking_candidates(&mut solver, puzzle)? {
        return Ok(Some(model));
    }
    if let Some(model) = model_breaking_added_clause(&mut solver, puzzle)? {
        return Ok(Some(model));
    }
    model_breaking_variant_rule(formula, puzzle, budget)
}

/// A model in which a cell holds a value that its given or its pencil marks rule out.
fn model_breaking_candidates(
    solver: &mut BatSat,
    puzzle: &Puzzle,
) -> Result<Option<Model>, SearchError> {
    let board = puzzle.board();
    for cell in board.cells() {
        for value in puzzle.candidates().ruled_out(cell) {
            let holds_value = standard_var(board, cell, value).positive();
            if let Some(model) = model_with(solver, &[holds_value])? {
                return Ok(Some(model));
            }
        }
    }
    Ok(None)
}

/// A model that breaks one of the clauses that the puzzle has as rules, such as those of `--clauses`.
fn model_breaking_added_clause(
    solver: &mut BatSat,
    puzzle: &Puzzle,
) -> Result<Option<Model>, SearchError> {
    let board = puzzle.board();
    let negated = |literal: &Literal| {
        standard_var(board, literal.cell, literal.value(board)).lit(!literal.holds)
    };
    for clause in puzzle.rules().clauses().iter() {
        let assumptions: Vec<Lit> = clause.iter().map(negated).collect();
        if let Some(model) = model_with(solver, &assumptions)? {
            return Ok(Some(model));
        }
    }
    Ok(None)
}

/// Assumptions cannot say that a rule such as a killer cage is broken. So for each rule, the formula is
/// solved together with one of ours that says so.
fn model_breaking_variant_rule(
    formula: &RenumberedFormula,
    puzzle: &Puzzle,
    budget: Budget,
) -> Result<Option<Model>, SearchError> {
    let rules = puzzle.rules();
    for (index, rule) in rules.variants().iter().enumerate() {
        // A rule that only adds houses, such as `diagonals`, has been checked with the other houses.
        let has_constraints = rules.constraints().any(|(source, _)| std::ptr::eq(source, rule));
        if !has_constraints {
            continue;
        }
        let breaking = puzzle.breaking(index).map_err(SearchError::fault)?;
        let ours = Cnf::new(&breaking, EncodeOptions::default())?;
        let both = formula.together_with(&ours);
        let mut solver = load(&both, budget)?;
        if let Some(model) = model_with(&mut solver, &[])? {
            return Ok(Some(model));
        }
    }
    Ok(None)
}
