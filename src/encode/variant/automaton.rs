//! An automaton, unrolled over its cells (Pesant, "A Regular Language Membership Constraint for
//! Finite Sequences of Variables", 2004).
//!
//! After each cell there is a helper for each state that lies on some accepted path. Exactly one of
//! them is true, and about one clause for each transition says which.

use std::collections::{BTreeMap, BTreeSet};

use super::builder::Builder;
use crate::encode::Term;
use crate::grid::{Automaton, Cell, State};
use crate::sat::Flow;

struct Transition {
    from: State,
    /// Says that the cell holds the value that leads from one to the other.
    choice: Term,
    to: State,
}

/// Stands for all states from which no path is accepted.
const DEAD: State = (i64::MIN, i64::MIN);

pub(super) fn require(cells: &[Cell], automaton: &Automaton, out: &mut Builder) -> Flow {
    unroll(cells, live_transitions(cells, automaton, out), out).map(drop)
}

/// A term that says whether it accepts. Every value that leads nowhere else leads to a dead state.
pub(super) fn accepts(cells: &[Cell], automaton: &Automaton, out: &mut Builder) -> Flow<Term> {
    let (mut layers, mut states) =
        (live_transitions(cells, automaton, out), BTreeSet::from([(0, 0)]));
    if cells.is_empty() {
        return Ok(if (automaton.accepts)((0, 0)) { Term::True } else { Term::False });
    }
    for (&cell, layer) in cells.iter().zip(&mut layers) {
        let live: BTreeSet<_> = layer.iter().map(|step| (step.from, step.choice)).collect();
        for choice in choices(cell, out) {
            let stuck = states.iter().filter(|&&from| !live.contains(&(from, choice)));
            layer.extend(stuck.map(|&from| Transition { from, choice, to: DEAD }));
        }
        states = layer.iter().map(|step| step.to).collect();
    }
    Ok(!unroll(cells, layers, out)?.get(&DEAD).copied().unwrap_or(Term::False))
}

/// Returns the terms for the states after the last cell.
fn unroll(
    cells: &[Cell],
    layers: Vec<Vec<Transition>>,
    out: &mut Builder,
) -> Flow<BTreeMap<State, Term>> {
    let mut before = BTreeMap::from([((0, 0), Term::True)]);
    for (&cell, layer) in cells.iter().zip(layers) {
        let states: BTreeSet<State> = layer.iter().map(|step| step.to).collect();
        let terms = out.cases(states.len())?;
        out.clause(terms.iter().copied())?;
        out.at_most_one(&terms)?;
        let after: BTreeMap<State, Term> = states.into_iter().zip(terms).collect();
        let steps: Vec<_> =
            layer.iter().map(|t| [before[&t.from], t.choice, after[&t.to]]).collect();
        for [from, choice, to] in &steps {
            out.clause([!*from, !*choice, *to])?;
        }
        // Support clauses. A transition joins a state before, a value and a state after. Whichever
        // of these holds, so does one of its partners of each other kind.
        let all =
            [before.into_values().collect(), choices(cell, out), after.values().copied().collect()];
        for (own, other) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            let mut supports: BTreeMap<_, Vec<_>> =
                all[own].iter().map(|&term| (term, Vec::new())).collect();
            steps.iter().for_each(|step| supports.entry(step[own]).or_default().push(step[other]));
            supports.into_iter().try_for_each(|(term, one_of)| out.implies(term, one_of))?;
        }
        before = after;
    }
    Ok(before)
}

fn choices(cell: Cell, out: &Builder) -> Vec<Term> {
    out.choices(cell).into_iter().map(|(_, term)| term).collect()
}

/// For each cell, the transitions that can be reached and that can still lead to acceptance.
fn live_transitions(cells: &[Cell], automaton: &Automaton, out: &Builder) -> Vec<Vec<Transition>> {
    let (mut layers, mut states) = (Vec::new(), BTreeSet::from([(0, 0)]));
    for &cell in cells {
        let choices = out.choices(cell);
        let layer = states.iter().flat_map(|&from| {
            choices.iter().filter_map(move |&(value, choice)| {
                Some(Transition { from, choice, to: (automaton.step)(from, value)? })
            })
        });
        let layer: Vec<_> = layer.collect();
        states = layer.iter().map(|step| step.to).collect();
        layers.push(layer);
    }
    states.retain(|&state| (automaton.accepts)(state));
    for layer in layers.iter_mut().rev() {
        layer.retain(|step| states.contains(&step.to));
        states = layer.iter().map(|step| step.from).collect();
    }
    layers
}
