//! Constraints that need not hold, each as a term that is true exactly when it does (Tseitin, 1968).
//! Both directions are stated, so these helpers too are functions of the cells.

use super::automaton;
use super::builder::Builder;
use crate::encode::Term;
use crate::grid::{Cell, Constraint};
use crate::sat::Flow;

pub(super) fn term(constraint: &Constraint, out: &mut Builder) -> Flow<Term> {
    match constraint {
        Constraint::Clause(literals) => out.any(&out.terms(literals)),
        Constraint::Pair(a, b, relation) => pair(*a, *b, &**relation, out),
        Constraint::Sequence(cells, automaton) => automaton::accepts(cells, automaton, out),
        Constraint::Count(parts, counts) => {
            let cases = count(parts, counts, out)?;
            out.any(&cases)
        }
        Constraint::AllDifferent(_) | Constraint::Sum(..) | Constraint::ValueSet(..) => {
            unreachable!("within a group, the lowering states these as pairs and as a sequence")
        }
    }
}

/// Each value of one cell says which values of the other make the relation hold, and which fail.
fn pair(a: Cell, b: Cell, relation: &dyn Fn(i64, i64) -> bool, out: &mut Builder) -> Flow<Term> {
    let holds = out.helper()?;
    for (cell, other, is_first) in [(a, b, true), (b, a, false)] {
        let others = out.choices(other);
        for (value, choice) in out.choices(cell) {
            let fits = |w| if is_first { relation(value, w) } else { relation(w, value) };
            for (premise, is_wanted) in [(holds, true), (!holds, false)] {
                let partners = others.iter().filter(|&&(w, _)| fits(w) == is_wanted);
                out.clause(partners.map(|&(_, term)| term).chain([!choice, !premise]))?;
            }
        }
    }
    Ok(holds)
}

/// A term for each run of allowed counts, which says that the count lies in it.
pub(super) fn count(parts: &[Constraint], counts: &[usize], out: &mut Builder) -> Flow<Vec<Term>> {
    let terms: Vec<Term> = parts.iter().map(|part| term(part, out)).collect::<Flow<_>>()?;
    let runs = counts.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run[run.len() - 1]));
    let runs: Vec<_> = runs.collect();
    match runs[..] {
        [(1, high)] if high == terms.len() => return Ok(terms),
        [(low, _)] if low == terms.len() => return Ok(vec![out.all(&terms)?]),
        _ => {}
    }
    let needed = |&(low, high): &(usize, usize)| if high == terms.len() { low } else { high + 1 };
    let at_least = counter(&terms, runs.iter().map(needed).max().unwrap_or(0), out)?;
    let above = |high: usize| at_least.get(high + 1).copied().unwrap_or(Term::False);
    runs.iter().map(|&(low, high)| out.all(&[at_least[low], !above(high)])).collect()
}

/// For each k up to `most`, a term that says that at least k of these hold. This is Sinz's sequential
/// counter (2005) with its converse: 4 clauses for each term and k.
fn counter(terms: &[Term], most: usize, out: &mut Builder) -> Flow<Vec<Term>> {
    let mut at_least = vec![Term::False; most + 1];
    at_least[0] = Term::True;
    for &term in terms.iter().filter(|&&term| term != Term::False) {
        for k in (1..=most).rev() {
            let (same, less) = (at_least[k], at_least[k - 1]);
            at_least[k] = if term == Term::True || less == same {
                less
            } else {
                let next = out.helper()?;
                out.implies(same, [next])?;
                out.clause([!less, !term, next])?;
                out.implies(next, [less])?;
                out.implies(next, [same, term])?;
                next
            };
        }
    }
    Ok(at_least)
}
