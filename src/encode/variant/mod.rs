//! The clauses for the constraints of variant rules. They are the same under every encoding.
//!
//! Every helper variable here is a function of the cells, so each solution keeps exactly one model.

mod automaton;
mod builder;
mod cages;
mod integer;
mod peers;
mod reified;
mod sum;
mod unions;
mod value_sets;

use super::amo::Encoder;
use super::numbering::Variables;
use crate::grid::{Cell, Constraint, Relation, Rules};
use crate::sat::Flow;
use builder::Builder;
use peers::Peers;
use sum::Sums;

pub(super) fn constraints(rules: &Rules, variables: &Variables, out: &mut Encoder) -> Flow {
    if rules.has_only_houses() {
        return Ok(());
    }
    let (out, peers) = (&mut Builder::new(variables, out), Peers::new(rules));
    let mut sums = Sums::new(&peers);
    let mut last = None;
    for (rule, constraint) in rules.constraints() {
        if last.replace(rule).is_none_or(|last| !std::ptr::eq(last, rule)) {
            out.label(format_args!("rule {}", rule.text()));
        }
        match constraint {
            Constraint::AllDifferent(cells) => {
                out.values().try_for_each(|value| out.at_most_one(&out.places(cells, value)))?
            }
            Constraint::Pair(a, b, relation) => pair(*a, *b, relation, out)?,
            Constraint::Sum(terms, total) => sums.add(terms, *total, out)?,
            Constraint::ValueSet(cells, sets) => {
                let selectors = sums.select(cells, sets, out)?;
                out.clause(selectors)?
            }
            Constraint::Clause(literals) => out.clause(out.terms(literals))?,
            Constraint::Sequence(cells, automaton) => automaton::require(cells, automaton, out)?,
            Constraint::Count(parts, counts) => {
                let cases = reified::count(parts, counts, out)?;
                out.clause(cases)?
            }
        }
    }
    out.label(format_args!("the clauses that were added"));
    rules.clauses().iter().try_for_each(|literals| out.clause(out.terms(literals)))?;
    out.label(format_args!("cages that follow from the totals of whole houses"));
    for (cells, total) in cages::implied(rules, &peers) {
        sums.add(&cells.iter().map(|&cell| (cell, 1)).collect::<Vec<_>>(), total, out)?;
    }
    out.label(format_args!("sums that follow from adding up others"));
    for (cells, total) in unions::implied(rules, &peers) {
        sums.add(&cells.iter().map(|&cell| (cell, 1)).collect::<Vec<_>>(), total, out)?;
    }
    out.label(format_args!("what the values in a cage mean for the houses around it"));
    sums.link_to_houses(rules, out)
}

/// The support encoding (Gent, "Arc Consistency in SAT", 2002): each value of one cell needs a value
/// of the other that goes with it. At most 2N clauses, and no helpers.
fn pair(a: Cell, b: Cell, relation: &Relation, out: &mut Builder) -> Flow {
    for (cell, other, is_first) in [(a, b, true), (b, a, false)] {
        let others = out.choices(other);
        for (value, holds) in out.choices(cell) {
            let fits = |w| if is_first { relation(value, w) } else { relation(w, value) };
            if !others.iter().all(|&(w, _)| fits(w)) {
                out.implies(
                    holds,
                    others.iter().filter(|&&(w, _)| fits(w)).map(|&(_, term)| term),
                )?;
            }
        }
    }
    Ok(())
}
