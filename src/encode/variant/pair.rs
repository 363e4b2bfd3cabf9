//! A relation between two cells, in the support encoding (Gent, "Arc Consistency in SAT", 2002).
//!
//! Each value of one cell needs a *support*: a value of the other cell that goes with it.

use super::builder::Builder;
use crate::encode::Term;
use crate::grid::{Cell, Relation};
use crate::sat::Flow;

/// States that the relation holds. At most 2N clauses, and no helpers.
pub(super) fn require(first: Cell, second: Cell, relation: &Relation, out: &mut Builder) -> Flow {
    require_supports(first, second, |own, other| relation(own, other), out)?;
    require_supports(second, first, |own, other| relation(other, own), out)
}

fn require_supports(
    cell: Cell,
    other_cell: Cell,
    fits: impl Fn(i64, i64) -> bool,
    out: &mut Builder,
) -> Flow {
    let others = out.candidates(other_cell);
    for own in out.candidates(cell) {
        // The other cell has some value anyway, so a value that goes with all needs no clause.
        if others.iter().all(|other| fits(own.value, other.value)) {
            continue;
        }
        let supports = others.iter().filter(|other| fits(own.value, other.value));
        out.implies(own.term, supports.map(|support| support.term))?;
    }
    Ok(())
}

/// A term that is true exactly when the relation holds. One helper, and at most 4N clauses.
pub(super) fn reify(
    first: Cell,
    second: Cell,
    relation: &Relation,
    out: &mut Builder,
) -> Flow<Term> {
    let holds = out.helper()?;
    reify_supports(holds, first, second, |own, other| relation(own, other), out)?;
    reify_supports(holds, second, first, |own, other| relation(other, own), out)?;
    Ok(holds)
}

/// For each value of the cell, the other cell has a support if `holds` is true, and some other
/// value if it is false.
fn reify_supports(
    holds: Term,
    cell: Cell,
    other_cell: Cell,
    fits: impl Fn(i64, i64) -> bool,
    out: &mut Builder,
) -> Flow {
    let others = out.candidates(other_cell);
    for own in out.candidates(cell) {
        let supports = others.iter().filter(|other| fits(own.value, other.value));
        out.clause(supports.map(|other| other.term).chain([!own.term, !holds]))?;
        let conflicts = others.iter().filter(|other| !fits(own.value, other.value));
        out.clause(conflicts.map(|other| other.term).chain([!own.term, holds]))?;
    }
    Ok(())
}
