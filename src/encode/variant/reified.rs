//! Constraints that need not hold, each as a term that is true exactly when it does (Tseitin,
//! 1968). Both directions are stated, so these helpers too are functions of the cells.

use super::builder::Builder;
use super::{automaton, connected, pair, paths};
use crate::encode::Term;
use crate::grid::Constraint;
use crate::sat::Flow;

/// Consecutive counts that are all allowed, with both ends included.
#[derive(Clone, Copy)]
struct CountRun {
    low: usize,
    high: usize,
}

/// A term that is true exactly when the constraint holds.
fn reify(constraint: &Constraint, out: &mut Builder) -> Flow<Term> {
    match constraint {
        Constraint::Clause(literals) => out.any(&out.terms(literals)),
        Constraint::Pair(first, second, relation) => pair::reify(*first, *second, relation, out),
        Constraint::Sequence(cells, automaton) => automaton::reify(cells, automaton, out),
        Constraint::Paths(cells, layers) => paths::reify(cells, layers, out),
        Constraint::Connected(connection) => connected::reify(connection, out),
        Constraint::Count(parts, counts) => {
            let cases = count(parts, counts, out)?;
            out.any(&cases)
        }
        Constraint::AllDifferent(_) | Constraint::Sum(..) | Constraint::ValueSet(..) => {
            unreachable!("within a group, the lowering states these as pairs and as a sequence")
        }
    }
}

/// Terms of which one is true exactly when the number of parts that hold is among `counts`.
pub(super) fn count(parts: &[Constraint], counts: &[usize], out: &mut Builder) -> Flow<Vec<Term>> {
    let mut terms = Vec::with_capacity(parts.len());
    for part in parts {
        terms.push(reify(part, out)?);
    }
    let runs = runs_of(counts);

    // "Or" and "and" need no counter.
    if let [CountRun { low, high }] = runs[..] {
        if low == 1 && high == terms.len() {
            return Ok(terms);
        }
        if low == terms.len() {
            return Ok(vec![out.all(&terms)?]);
        }
    }

    // The counter has to go one past the end of a run, unless no count can be higher.
    let needed = |run: &CountRun| if run.high == terms.len() { run.low } else { run.high + 1 };
    let most = runs.iter().map(needed).max().unwrap_or(0);
    let at_least = counter(&terms, most, out)?;
    let mut is_in_run = Vec::with_capacity(runs.len());
    for CountRun { low, high } in runs {
        let is_above = at_least.get(high + 1).copied().unwrap_or(Term::False);
        is_in_run.push(out.all(&[at_least[low], !is_above])?);
    }
    Ok(is_in_run)
}

/// For example, the counts 0, 2, 3 and 4 have the runs 0 to 0 and 2 to 4.
fn runs_of(counts: &[usize]) -> Vec<CountRun> {
    let runs = counts.chunk_by(|&count, &next| count + 1 == next);
    runs.map(|run| CountRun { low: run[0], high: run[run.len() - 1] }).collect()
}

/// For each k up to `most`, a term that says that at least k of these hold. This is Sinz's
/// sequential counter (2005) with its converse: at most one helper and 4 clauses for each term and
/// k.
fn counter(terms: &[Term], most: usize, out: &mut Builder) -> Flow<Vec<Term>> {
    let mut at_least = vec![Term::False; most + 1];
    at_least[0] = Term::True;
    for &term in terms.iter().filter(|&&term| term != Term::False) {
        // Downwards, so that `at_least[k - 1]` does not yet count this term.
        for k in (1..=most).rev() {
            at_least[k] = count_term(at_least[k], at_least[k - 1], term, out)?;
        }
    }
    Ok(at_least)
}

/// A term that says that a count is reached with `term` included: either it was `reached` before,
/// or the count `one_below` was and `term` holds.
fn count_term(reached: Term, one_below: Term, term: Term, out: &mut Builder) -> Flow<Term> {
    if term == Term::True || one_below == reached {
        return Ok(one_below);
    }
    let next = out.helper()?;
    out.implies(reached, [next])?;
    out.clause([!one_below, !term, next])?;
    out.implies(next, [one_below])?;
    out.implies(next, [reached, term])?;
    Ok(next)
}
