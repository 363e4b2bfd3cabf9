//! Whether someone else's formula has just the solutions of a puzzle as its models.
//!
//! It has no other models if it implies each rule, and it has them all if our own formula implies each
//! of its clauses. Each implication is one call under assumptions, and a model is a counterexample.

mod fit;
mod houses;

use std::collections::HashMap;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::encode::{Cnf, EncodeOptions, Numbering, standard_cell_meaning, standard_var};
use crate::format::FormulaFile;
use crate::grid::{Candidates, Literal, Puzzle, Shape, Solution};
use crate::parallel::Budget;
use crate::sat::{Flow, Formula, Lit, Model, Sink, Var};
use crate::solver::builtin::BatSat;
use crate::solver::{Call, Context, Hints, Query, Reply, SearchError};
pub(crate) use fit::{Evidence, Misfit};

/// On so many grids a formula with helper variables is tried.
pub(crate) const TRIED_GRIDS: usize = 100;

pub(crate) enum Audit {
    Equivalent,
    /// Every model is a solution, and each solution that was tried is a model.
    Sound,
    /// What a model puts in each cell, and why that is no solution.
    TooWeak(Puzzle, String),
    /// A solution, and the clause at which it is forbidden: its line, and its literals in words.
    TooStrong(Solution, usize, String),
}

/// The formula in the standard numbering, with its helper variables after the cells.
struct Renumbered {
    shape: Shape,
    /// Each with its line.
    clauses: Vec<(usize, Vec<Lit>)>,
    /// The helpers as the file numbers them.
    helpers: Vec<Var>,
}

impl Renumbered {
    fn new(formula: &FormulaFile, numbering: Numbering, shape: Shape) -> Self {
        let (mut helpers, mut places) = (Vec::new(), HashMap::new());
        let mut rename = |var: Var| match numbering.meaning()(shape, var) {
            Some((cell, value)) => standard_var(shape, cell, value),
            None => *places.entry(var.index()).or_insert_with(|| {
                helpers.push(var);
                Var::from_index(shape.side().pow(3) + helpers.len() - 1)
            }),
        };
        let mut clauses: Vec<_> =
            formula.lines().zip(formula.clauses().map(<[Lit]>::to_vec)).collect();
        let lits = clauses.iter_mut().flat_map(|(_, lits)| lits);
        lits.for_each(|lit| *lit = rename(lit.var()).lit(lit.is_positive()));
        Self { shape, clauses, helpers }
    }

    fn is_helper(&self, lit: &Lit) -> bool {
        lit.var().index() >= self.shape.side().pow(3)
    }

    /// Removes the positive unit clauses on cell variables, and counts their cells. Those that put
    /// several values in one cell are no givens, and stay.
    fn drop_givens(&mut self) -> usize {
        let (shape, mut units) = (self.shape, Candidates::none(self.shape));
        let placement = |lits: &[Lit]| match lits {
            [lit] if lit.is_positive() => standard_cell_meaning(shape, lit.var()),
            _ => None,
        };
        for (cell, value) in self.clauses.iter().filter_map(|(_, lits)| placement(lits)) {
            units.insert(cell, value);
        }
        let is_given = |cell| units.count(cell) == 1;
        self.clauses.retain(|(_, lits)| !placement(lits).is_some_and(|(cell, _)| is_given(cell)));
        shape.cells().filter(|&cell| is_given(cell)).count()
    }

    fn first(&self, count: usize) -> Part<'_> {
        Part { formula: self, count, beside: None }
    }

    fn forbids(&self, place: usize, grid: Solution) -> Audit {
        let (line, lits) = &self.clauses[place];
        let word = |lit: &Lit| match standard_cell_meaning(self.shape, lit.var()) {
            Some((cell, value)) => {
                Literal { cell, value, holds: lit.is_positive() }.in_words(self.shape)
            }
            None => {
                let helper = self.helpers[lit.var().index() - self.shape.side().pow(3)];
                format!(
                    "{}helper {}",
                    if lit.is_positive() { "" } else { "not " },
                    helper.index() + 1
                )
            }
        };
        let words = lits.iter().map(word).collect::<Vec<_>>().join(" or ");
        Audit::TooStrong(
            grid,
            *line,
            if lits.is_empty() { "the empty clause".into() } else { words },
        )
    }
}

/// A formula's first clauses, perhaps after one of ours with which they share the cell variables.
struct Part<'a> {
    formula: &'a Renumbered,
    count: usize,
    beside: Option<&'a Cnf>,
}

impl Formula for Part<'_> {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        let (formula, cells) = (self.formula, self.formula.shape.side().pow(3));
        let taken = self.beside.map_or(Ok(cells), |cnf| cnf.emit(sink))?;
        let shift = |lit: &Lit| {
            let offset = if formula.is_helper(lit) { taken - cells } else { 0 };
            Var::from_index(lit.var().index() + offset).lit(lit.is_positive())
        };
        for (_, lits) in &formula.clauses[..self.count] {
            sink.clause(&lits.iter().map(shift).collect::<Vec<_>>())?;
        }
        Ok(taken + formula.helpers.len())
    }
}

/// With `skips_givens`, the formula's own givens are set aside. Also says how many those were.
pub(crate) fn audit(
    formula: &FormulaFile,
    numbering: Numbering,
    puzzle: &Puzzle,
    skips_givens: bool,
    budget: Budget,
) -> Result<(Audit, usize), SearchError> {
    let mut formula = Renumbered::new(formula, numbering, puzzle.shape());
    let givens = if skips_givens { formula.drop_givens() } else { 0 };
    // This goes first, as it names a line. Also, that a contradictory formula has no stray model may be
    // very hard to prove.
    let converse = check_converse(&formula, puzzle, budget)?;
    if matches!(converse, Audit::TooStrong(..)) {
        return Ok((converse, givens));
    }
    match stray_model(&formula, puzzle, budget)? {
        Some(model) => Ok((too_weak(&model, puzzle)?, givens)),
        None => Ok((converse, givens)),
    }
}

fn too_weak(model: &Model, puzzle: &Puzzle) -> Result<Audit, SearchError> {
    let (shape, mut held) = (puzzle.shape(), Candidates::none(puzzle.shape()));
    let placements = model.true_vars.iter().filter_map(|&var| standard_cell_meaning(shape, var));
    placements.for_each(|(cell, value)| held.insert(cell, value));
    let crowded = shape.cells().find(|&cell| held.count(cell) > 1);
    let grid = puzzle.with_candidates(held);
    let cause = match (crowded, Solution::check(puzzle, grid.givens())) {
        (Some(cell), _) => format!("{} has several values", shape.name(cell)),
        (None, Err(violation)) => violation.to_string(),
        (None, Ok(_)) => return Err(SearchError::fault("a counterexample is a solution")),
    };
    Ok(Audit::TooWeak(grid, cause))
}

/// A model that is no solution.
fn stray_model(
    formula: &Renumbered,
    puzzle: &Puzzle,
    budget: Budget,
) -> Result<Option<Model>, SearchError> {
    let (shape, rules, whole) =
        (puzzle.shape(), puzzle.rules(), formula.first(formula.clauses.len()));
    let mut oracle = load(&whole, budget)?;
    if let Some(model) = houses::stray_model(&mut oracle, rules)? {
        return Ok(Some(model));
    }
    let lit = |cell, value, holds| standard_var(shape, cell, value).lit(holds);
    let marks = puzzle.candidates();
    let ruled_out = shape
        .cells()
        .flat_map(|c| marks.outside_either(marks, c).map(move |v| vec![lit(c, v, true)]));
    let broken =
        |clause: &[Literal]| clause.iter().map(|l| lit(l.cell, l.value, !l.holds)).collect();
    for assumptions in ruled_out.chain(rules.clauses().iter().map(broken)) {
        if let Some(model) = oracle.solve(Query::assuming(&assumptions))?.into_model() {
            return Ok(Some(model));
        }
    }
    for (place, rule) in rules.variants().iter().enumerate() {
        if !rules.constraints().any(|(source, _)| std::ptr::eq(source, rule)) {
            continue;
        }
        let cnf = Cnf::new(
            &puzzle.breaking(place).map_err(SearchError::fault)?,
            EncodeOptions::default(),
        )?;
        if let Some(model) = load(&Part { beside: Some(&cnf), ..whole }, budget)?
            .solve(Query::assuming(&[]))?
            .into_model()
        {
            return Ok(Some(model));
        }
    }
    Ok(None)
}

fn check_converse(
    formula: &Renumbered,
    puzzle: &Puzzle,
    budget: Budget,
) -> Result<Audit, SearchError> {
    let ours = Cnf::new(puzzle, EncodeOptions::default())?;
    let (mut reference, mut has_helpers) = (load(&ours, budget)?, false);
    let grid_of = |model: Model| ours.solution(&model).map_err(SearchError::fault);
    for (place, (_, lits)) in formula.clauses.iter().enumerate() {
        if lits.iter().any(|lit| formula.is_helper(lit)) {
            // A variable that is only pinned, such as an unused number, says nothing about the cells.
            has_helpers |= lits.len() > 1;
        } else if let Some(model) = reference
            .solve(Query::assuming(&lits.iter().map(|&lit| !lit).collect::<Vec<_>>()))?
            .into_model()
        {
            return Ok(formula.forbids(place, grid_of(model)?));
        }
    }
    let (shape, whole) = (puzzle.shape(), formula.first(formula.clauses.len()));
    let (mut theirs, mut rng) = (load(&whole, budget)?, ChaCha8Rng::seed_from_u64(0));
    let all_vars = || (0..shape.side().pow(3)).map(Var::from_index);
    for _ in 0..if has_helpers { TRIED_GRIDS } else { 1 } {
        let Some(model) = random_model(&mut reference, shape, &mut rng)? else { break };
        let grid: Vec<_> =
            all_vars().map(|var| var.lit(model.true_vars.binary_search(&var).is_ok())).collect();
        if theirs.solve(Query::assuming(&grid))?.into_model().is_some() {
            continue;
        }
        // The clause to blame is the last of the fewest first clauses that forbid the grid.
        let (mut allowing, mut forbidding) = (0, formula.clauses.len());
        while allowing + 1 < forbidding {
            let middle = allowing.midpoint(forbidding);
            let allows = load(&formula.first(middle), budget)?
                .solve(Query::assuming(&grid))?
                .into_model()
                .is_some();
            *(if allows { &mut allowing } else { &mut forbidding }) = middle;
        }
        return Ok(formula.forbids(forbidding - 1, grid_of(model)?));
    }
    Ok(if has_helpers { Audit::Sound } else { Audit::Equivalent })
}

/// Assumes some random values, less those that stand in the way.
fn random_model(
    oracle: &mut BatSat,
    shape: Shape,
    rng: &mut ChaCha8Rng,
) -> Result<Option<Model>, SearchError> {
    let random = |_| Var::from_index(rng.random_range(..shape.side().pow(3))).positive();
    let mut assumptions: Vec<Lit> = (0..shape.side()).map(random).collect();
    loop {
        let core = match oracle.solve(Query::assuming(&assumptions))? {
            Reply::Sat(model) => return Ok(Some(model)),
            Reply::Unsat { core } => core,
        };
        if core.is_empty() {
            return Ok(None);
        }
        assumptions.retain(|lit| !core.contains(lit));
    }
}

fn load<'a>(formula: &'a dyn Formula, budget: Budget<'a>) -> Result<BatSat<'a>, SearchError> {
    let hints = Hints { has_other_constraints: true, ..Hints::default() };
    BatSat::new(formula, Call::new(budget, hints))
}
