//! The clauses for the constraints of variant rules, and for short houses. They are the same under
//! every encoding.
//!
//! Every helper variable here is a function of the cells, so each solution keeps exactly one model.

mod automaton;
mod bounds;
mod builder;
mod cages;
mod connected;
mod integer;
mod pair;
mod paths;
mod peers;
mod plain_sum;
mod reified;
mod sum;
mod unions;
mod value_sets;

use super::amo::Encoder;
use super::numbering::Variables;
use crate::grid::{Cell, Constraint, Rules};
use crate::sat::Flow;
use builder::Builder;
use peers::Peers;
use sum::Sums;

pub(super) fn constraints(rules: &Rules, variables: &Variables, out: &mut Encoder) -> Flow {
    if rules.has_only_houses() {
        return Ok(());
    }
    let out = &mut Builder::new(variables, out);
    let peers = Peers::new(rules);
    let mut sums = Sums::new(&peers);

    for house in rules.short_houses() {
        let first = rules.board().name(house.cells[0]);
        out.label(format_args!("the {} of {first} has no value twice", house.kind));
        require_all_different(house.cells, out)?;
    }

    // A rule may have several constraints in a row, which share one label.
    let mut labelled = None;
    for (rule, constraint) in rules.constraints() {
        if labelled.is_none_or(|labelled| !std::ptr::eq(labelled, rule)) {
            out.label(format_args!("rule {}", rule.text()));
            labelled = Some(rule);
        }
        require(constraint, &mut sums, out)?;
    }
    out.label(format_args!("the clauses that were added"));
    for literals in rules.clauses().iter() {
        out.clause(out.terms(literals))?;
    }

    // The rest follows from the clauses above, and is there to shorten the search.
    out.label(format_args!("cages that follow from the totals of whole houses"));
    for cage in cages::implied(rules, &peers) {
        sums.require(&cage.terms(), cage.total, out)?;
    }
    out.label(format_args!("sums that follow from adding up others"));
    for union in unions::implied(rules, &peers) {
        sums.require(&union.terms(), union.total, out)?;
    }
    out.label(format_args!("what the values in a cage mean for the houses around it"));
    sums.link_to_houses(rules, out)
}

/// States that the constraint holds.
fn require(constraint: &Constraint, sums: &mut Sums, out: &mut Builder) -> Flow {
    match constraint {
        Constraint::AllDifferent(cells) => require_all_different(cells, out),
        Constraint::Pair(first, second, relation) => pair::require(*first, *second, relation, out),
        Constraint::Sum(terms, total) => sums.require(terms, *total, out),
        Constraint::ValueSet(cells, sets) => {
            let selectors = sums.select(cells, sets, out)?;
            out.clause(selectors)
        }
        Constraint::Clause(literals) => out.clause(out.terms(literals)),
        Constraint::Sequence(cells, automaton) => automaton::require(cells, automaton, out),
        Constraint::Paths(cells, layers) => paths::require(cells, layers, out),
        Constraint::Connected(connection) => {
            let is_connected = connected::reify(connection, out)?;
            out.clause([is_connected])
        }
        Constraint::Count(parts, counts) => {
            let cases = reified::count(parts, counts, out)?;
            out.clause(cases)
        }
    }
}

fn require_all_different(cells: &[Cell], out: &mut Builder) -> Flow {
    for value in out.numbers() {
        out.at_most_one(&out.places(cells, value))?;
    }
    Ok(())
}
