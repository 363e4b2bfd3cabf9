//! The givens and the rules that are to blame for an unsolvable puzzle.
//!
//! The formula leaves every cell open, and the givens are assumptions. A repair has to take a given
//! out of every core, so each refutation narrows the suspects.

use super::redundant::only_fits;
use crate::grid::{Cell, Puzzle, Solution, Value};
use crate::sat::Lit;
use crate::search::{Inquiry, OpenFormula};
use crate::solver::{Reply, SearchError};

/// How many givens are tried as the first of two that go together. Each costs about as much as the
/// search for a single one.
const FIRST_OF_PAIR_TRIALS: usize = 40;

pub(crate) enum Repair {
    /// The puzzle has a solution as it is.
    Needless,
    /// Any one of these may go. Each comes with the value that its cell then holds, if only one fits.
    AnyOf(Vec<(Cell, Option<Value>)>),
    /// No single given is to blame. These have to go together, and none of them could stay.
    AllOf(Vec<Cell>),
    /// There is no solution even without any given.
    Hopeless,
}

pub(crate) fn repair(puzzle: &Puzzle, inquiry: &Inquiry) -> Result<Repair, SearchError> {
    // A solvable puzzle is spared the larger formula.
    if !inquiry.solutions(puzzle, 1)?.is_empty() {
        return Ok(Repair::Needless);
    }
    let cnf = inquiry.encode(&puzzle.without(puzzle.given_cells().map(|(cell, _)| cell)))?;
    let given = |(cell, value)| Some(Given { cell, value, lit: cnf.term(cell, value).lit()? });
    let givens: Vec<_> = puzzle.given_cells().filter_map(given).collect();
    inquiry.with_open(&cnf, |formula| {
        let Reply::Unsat { core } = solve(formula, &givens, &[])? else {
            return Ok(Repair::Needless);
        };
        let culprits = singles(formula, &givens, &core)?;
        if culprits.is_empty() {
            return Ok(several(formula, &givens, &core)?.map_or(Repair::Hopeless, Repair::AllOf));
        }
        let with_value = |(cell, solution): (Cell, Solution)| {
            let value = solution.at(cell);
            Ok((cell, only_fits(puzzle, cell, value, inquiry)?.then_some(value)))
        };
        culprits.into_iter().map(with_value).collect::<Result<_, _>>().map(Repair::AnyOf)
    })
}

#[derive(Clone, Copy)]
struct Given {
    cell: Cell,
    value: Value,
    lit: Lit,
}

/// Assumes the givens, except for those with these literals.
fn solve(
    formula: &mut OpenFormula,
    givens: &[Given],
    except: &[Lit],
) -> Result<Reply<Solution>, SearchError> {
    let lits = givens.iter().map(|given| given.lit).filter(|lit| !except.contains(lit));
    formula.solve(&lits.collect::<Vec<_>>())
}

/// The givens without any one of which there is a solution, each with such a solution.
fn singles(
    formula: &mut OpenFormula,
    givens: &[Given],
    core: &[Lit],
) -> Result<Vec<(Cell, Solution)>, SearchError> {
    let (mut suspects, mut found) = (core.to_vec(), Vec::new());
    for given in givens {
        if suspects.contains(&given.lit) {
            match solve(formula, givens, &[given.lit])? {
                Reply::Sat(solution) => found.push((given.cell, solution)),
                Reply::Unsat { core } => suspects.retain(|lit| core.contains(lit)),
            }
        }
    }
    Ok(found)
}

/// A minimal set to remove, where no single given will do. `None` if removing all does not help.
fn several(
    formula: &mut OpenFormula,
    givens: &[Given],
    core: &[Lit],
) -> Result<Option<Vec<Cell>>, SearchError> {
    // Two typing errors are best reported as two cells, which the greedy way below does not promise.
    let suspects = givens.iter().filter(|given| core.contains(&given.lit));
    for first in suspects.take(FIRST_OF_PAIR_TRIALS) {
        let rest: Vec<_> = givens.iter().copied().filter(|given| given.lit != first.lit).collect();
        if let Reply::Unsat { core } = solve(formula, &rest, &[])?
            && let Some(&(second, _)) = singles(formula, &rest, &core)?.first()
        {
            return Ok(Some(vec![first.cell.min(second), first.cell.max(second)]));
        }
    }
    let Reply::Sat(mut solution) = formula.solve(&[])? else { return Ok(None) };
    let (mut kept, mut removed) = (Vec::new(), Vec::new());
    for &given in givens {
        kept.push(given);
        if solution.at(given.cell) != given.value {
            match solve(formula, &kept, &[])? {
                Reply::Sat(next) => solution = next,
                Reply::Unsat { .. } => removed.extend(kept.pop().map(|given| given.cell)),
            }
        }
    }
    Ok(Some(removed))
}

/// The rules without any one of which there is a solution. Rules cannot be assumptions, since some
/// change what others mean: a dot lifts `non-consecutive`. So each gets a formula of its own.
/// The many clauses of a file are tried only where nothing else can help.
pub(crate) fn rules_to_blame(
    puzzle: &Puzzle,
    repair: &Repair,
    inquiry: &Inquiry,
) -> Result<Vec<String>, SearchError> {
    let suspects = match repair {
        Repair::Needless => 0,
        Repair::AnyOf(_) | Repair::AllOf(_) => puzzle.rules().variants().len(),
        Repair::Hopeless => usize::MAX,
    };
    let mut found = Vec::new();
    for suspect in puzzle.rules().lines().take(suspects) {
        let others = puzzle.rules().lines().filter(|rule| *rule != suspect);
        if let Ok(rest) = puzzle.under_only(others)
            && !inquiry.solutions(&rest, 1)?.is_empty()
        {
            found.push(suspect.into_owned());
        }
    }
    Ok(found)
}
