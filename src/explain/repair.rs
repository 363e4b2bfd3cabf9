//! The givens and the rules that are to blame for an unsolvable puzzle.
//!
//! The formula leaves every cell open, and the givens are assumptions. A repair has to take a given
//! out of every core, so each refutation narrows the suspects.

use super::redundant::is_forced;
use crate::encode::Cnf;
use crate::grid::{Cell, Puzzle, Solution, Value};
use crate::sat::Lit;
use crate::search::{ActiveSearch, OpenFormula};
use crate::solver::{Reply, SearchError};

/// How many givens are tried as the first of two that go together. Each costs about as much as the
/// search for a single one.
const FIRST_OF_PAIR_TRIALS: usize = 40;

pub(crate) enum Repair {
    /// The puzzle has a solution as it is.
    Needless,
    /// Any one of these may go.
    AnyOf(Vec<SuspectGiven>),
    /// No single given is to blame. These have to go together, and none of them could stay.
    AllOf(Vec<Cell>),
    /// There is no solution even without any given.
    Hopeless,
}

/// A given whose removal alone makes the puzzle solvable, and which may thus be mistyped.
pub(crate) struct SuspectGiven {
    pub cell: Cell,
    /// The value that the cell holds once the given is gone, if only one fits.
    pub correction: Option<Value>,
}

/// A given, with the literal by which it is assumed.
#[derive(Clone, Copy)]
struct AssumedGiven {
    cell: Cell,
    value: Value,
    lit: Lit,
}

/// A [`SuspectGiven`] whose correction has yet to be worked out.
struct Culprit {
    cell: Cell,
    /// A solution of the puzzle without that given.
    solution: Solution,
}

pub(crate) fn repair(puzzle: &Puzzle, search: &ActiveSearch) -> Result<Repair, SearchError> {
    // The formula with every cell open is larger, and a solvable puzzle does not need it.
    if !search.solutions(puzzle, 1)?.is_empty() {
        return Ok(Repair::Needless);
    }
    let without_givens = puzzle.without(puzzle.given_cells().map(|(cell, _)| cell));
    let cnf = search.encode(&without_givens)?;
    let givens = assumed_givens(puzzle, &cnf);
    search.with_open(&cnf, |formula| {
        let Reply::Unsat { core } = solve_with(formula, &givens)? else {
            return Ok(Repair::Needless);
        };
        let culprits = single_culprits(formula, &givens, &core)?;
        if !culprits.is_empty() {
            return Ok(Repair::AnyOf(with_corrections(puzzle, &culprits, search)?));
        }
        // Two typing errors are best reported as two cells, which the greedy search does not promise.
        if let Some(pair) = pair_to_remove(formula, &givens, &core)? {
            return Ok(Repair::AllOf(pair.into()));
        }
        match minimal_set_to_remove(formula, &givens)? {
            Some(cells) => Ok(Repair::AllOf(cells)),
            None => Ok(Repair::Hopeless),
        }
    })
}

fn assumed_givens(puzzle: &Puzzle, cnf: &Cnf) -> Vec<AssumedGiven> {
    let mut givens = Vec::new();
    for (cell, value) in puzzle.given_cells() {
        if let Some(lit) = cnf.term(cell, value).lit() {
            givens.push(AssumedGiven { cell, value, lit });
        }
    }
    givens
}

fn solve_with<'a>(
    formula: &mut OpenFormula,
    givens: impl IntoIterator<Item = &'a AssumedGiven>,
) -> Result<Reply<Solution>, SearchError> {
    let assumptions: Vec<Lit> = givens.into_iter().map(|given| given.lit).collect();
    formula.solve(&assumptions)
}

fn all_but<'a>(
    givens: &'a [AssumedGiven],
    left_out: &AssumedGiven,
) -> impl Iterator<Item = &'a AssumedGiven> {
    givens.iter().filter(|given| given.lit != left_out.lit)
}

/// `core` comes from the refutation of all these givens. A culprit is in every core, so only a given
/// that has been in each one so far is tried.
fn single_culprits(
    formula: &mut OpenFormula,
    givens: &[AssumedGiven],
    core: &[Lit],
) -> Result<Vec<Culprit>, SearchError> {
    let mut suspects = core.to_vec();
    let mut culprits = Vec::new();
    for given in givens {
        if !suspects.contains(&given.lit) {
            continue;
        }
        match solve_with(formula, all_but(givens, given))? {
            Reply::Sat(solution) => culprits.push(Culprit { cell: given.cell, solution }),
            Reply::Unsat { core } => suspects.retain(|lit| core.contains(lit)),
        }
    }
    Ok(culprits)
}

/// Each culprit's cell, with the value that it should hold if only one fits.
fn with_corrections(
    puzzle: &Puzzle,
    culprits: &[Culprit],
    search: &ActiveSearch,
) -> Result<Vec<SuspectGiven>, SearchError> {
    let mut suspects = Vec::new();
    for culprit in culprits {
        let value = culprit.solution.at(culprit.cell);
        let is_only_value = is_forced(puzzle, culprit.cell, value, search)?;
        let correction = is_only_value.then_some(value);
        suspects.push(SuspectGiven { cell: culprit.cell, correction });
    }
    Ok(suspects)
}

/// Two givens without which there is a solution, in reading order. It removes a given of the core, and
/// looks for a single culprit among the rest.
fn pair_to_remove(
    formula: &mut OpenFormula,
    givens: &[AssumedGiven],
    core: &[Lit],
) -> Result<Option<[Cell; 2]>, SearchError> {
    let suspects = givens.iter().filter(|given| core.contains(&given.lit));
    for first in suspects.take(FIRST_OF_PAIR_TRIALS) {
        let rest: Vec<AssumedGiven> = all_but(givens, first).copied().collect();
        let Reply::Unsat { core: core_of_rest } = solve_with(formula, &rest)? else { continue };
        let culprits = single_culprits(formula, &rest, &core_of_rest)?;
        if let Some(second) = culprits.first() {
            return Ok(Some([first.cell.min(second.cell), first.cell.max(second.cell)]));
        }
    }
    Ok(None)
}

/// Starts without any givens, and greedily puts back each one that still leaves a solution. Returns the
/// others, or `None` if there is no solution to start from.
fn minimal_set_to_remove(
    formula: &mut OpenFormula,
    givens: &[AssumedGiven],
) -> Result<Option<Vec<Cell>>, SearchError> {
    let Reply::Sat(mut solution) = formula.solve(&[])? else { return Ok(None) };
    let mut kept = Vec::new();
    let mut removed = Vec::new();
    for &given in givens {
        kept.push(given);
        if solution.at(given.cell) == given.value {
            continue;
        }
        match solve_with(formula, &kept)? {
            Reply::Sat(next) => solution = next,
            Reply::Unsat { .. } => {
                kept.pop();
                removed.push(given.cell);
            }
        }
    }
    Ok(Some(removed))
}

/// The rules without any one of which there is a solution. Rules cannot be assumptions, since some
/// change what others mean: a dot lifts `non-consecutive`. So each gets a formula of its own.
pub(crate) fn rules_to_blame(
    puzzle: &Puzzle,
    repair: &Repair,
    search: &ActiveSearch,
) -> Result<Vec<String>, SearchError> {
    // The lines list the variant rules, and then the clauses from a file. Those may be many, so they
    // are tried only if removing givens cannot help.
    let lines_to_try = match repair {
        Repair::Needless => 0,
        Repair::AnyOf(_) | Repair::AllOf(_) => puzzle.rules().variants().len(),
        Repair::Hopeless => usize::MAX,
    };
    let mut blamed = Vec::new();
    for suspect in puzzle.rules().lines().take(lines_to_try) {
        let others = puzzle.rules().lines().filter(|rule| *rule != suspect);
        let Ok(without_suspect) = puzzle.under_only(others) else { continue };
        if !search.solutions(&without_suspect, 1)?.is_empty() {
            blamed.push(suspect.into_owned());
        }
    }
    Ok(blamed)
}
