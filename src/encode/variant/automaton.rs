//! An automaton, unrolled over its cells (Pesant, "A Regular Language Membership Constraint for
//! Finite Sequences of Variables", 2004).
//!
//! After each cell there is a helper for each state that lies on some accepted path. Exactly one of
//! them is true, and one clause for each transition says which. Redundant support clauses add two
//! for each value of the cell and for each state before or after it.

use std::collections::{BTreeMap, BTreeSet};

use super::builder::Builder;
use crate::encode::Term;
use crate::grid::{Automaton, Cell, State};
use crate::sat::Flow;

/// The state before the first cell.
const START: State = (0, 0);

/// Stands for all states from which no path is accepted.
const DEAD: State = (i64::MIN, i64::MIN);

struct Transition {
    from: State,
    /// Says that the cell holds the value that leads from one state to the other.
    value: Term,
    to: State,
}

/// A transition, with the terms of its states in place of the states.
pub(super) struct TransitionTerms {
    pub from: Term,
    pub value: Term,
    pub to: Term,
}

/// The transitions that read one cell.
type TransitionLayer = Vec<Transition>;

/// The states that the automaton may be in between two cells, each with the term that says so.
type StateTerms = BTreeMap<State, Term>;

/// States that the automaton accepts the values of the cells.
pub(super) fn require(cells: &[Cell], automaton: &Automaton, out: &mut Builder) -> Flow {
    let layers = live_transitions(cells, automaton, out);
    unroll(cells, &layers, out)?;
    Ok(())
}

/// A term that is true exactly when the automaton accepts the values of the cells.
pub(super) fn reify(cells: &[Cell], automaton: &Automaton, out: &mut Builder) -> Flow<Term> {
    if cells.is_empty() {
        return Ok(if (automaton.accepts)(START) { Term::True } else { Term::False });
    }
    let mut layers = live_transitions(cells, automaton, out);
    add_dead_transitions(cells, &mut layers, out);
    let last_states = unroll(cells, &layers, out)?;
    let is_dead = last_states.get(&DEAD).copied().unwrap_or(Term::False);
    Ok(!is_dead)
}

/// For each cell, the transitions that can be reached and that can still lead to acceptance.
fn live_transitions(cells: &[Cell], automaton: &Automaton, out: &Builder) -> Vec<TransitionLayer> {
    // Forwards, list the transitions that can be reached.
    let mut layers = Vec::new();
    let mut states = BTreeSet::from([START]);
    for &cell in cells {
        let candidates = out.candidates(cell);
        let mut layer = Vec::new();
        for &from in &states {
            for candidate in &candidates {
                if let Some(to) = (automaton.step)(from, candidate.value) {
                    layer.push(Transition { from, value: candidate.term, to });
                }
            }
        }
        states = targets(&layer);
        layers.push(layer);
    }
    // Backwards, keep those that lead to an accepting state.
    states.retain(|&state| (automaton.accepts)(state));
    for layer in layers.iter_mut().rev() {
        layer.retain(|transition| states.contains(&transition.to));
        states = layer.iter().map(|transition| transition.from).collect();
    }
    layers
}

/// Adds a transition to [`DEAD`] for each state and value that have no live one.
fn add_dead_transitions(cells: &[Cell], layers: &mut [TransitionLayer], out: &Builder) {
    let mut states = BTreeSet::from([START]);
    for (&cell, layer) in cells.iter().zip(layers) {
        let live: BTreeSet<_> = layer.iter().map(|live| (live.from, live.value)).collect();
        for value in value_terms(cell, out) {
            for &from in &states {
                if !live.contains(&(from, value)) {
                    layer.push(Transition { from, value, to: DEAD });
                }
            }
        }
        states = targets(layer);
    }
}

/// States that the values of the cells follow these transitions. Returns the states after the
/// last cell.
fn unroll(cells: &[Cell], layers: &[TransitionLayer], out: &mut Builder) -> Flow<StateTerms> {
    let mut before = StateTerms::from([(START, Term::True)]);
    for (&cell, layer) in cells.iter().zip(layers) {
        let after = exactly_one_state(targets(layer), out)?;
        encode_layer(&before, cell, layer, &after, out)?;
        before = after;
    }
    Ok(before)
}

fn exactly_one_state(states: BTreeSet<State>, out: &mut Builder) -> Flow<StateTerms> {
    let terms = out.cases(states.len())?;
    out.clause(terms.iter().copied())?;
    out.at_most_one(&terms)?;
    Ok(states.into_iter().zip(terms).collect())
}

fn encode_layer(
    before: &StateTerms,
    cell: Cell,
    layer: &[Transition],
    after: &StateTerms,
    out: &mut Builder,
) -> Flow {
    let with_terms = |Transition { from, value, to }: &Transition| TransitionTerms {
        from: before[from],
        value: *value,
        to: after[to],
    };
    let steps: Vec<TransitionTerms> = layer.iter().map(with_terms).collect();
    for step in &steps {
        out.clause([!step.from, !step.value, step.to])?;
    }
    require_partners(&steps, before.values(), cell, after.values(), out)
}

/// A transition joins a state before the cell, a value and a state after it. This states that whichever
/// of these holds, so does one of its partners of each other kind.
pub(super) fn require_partners<'a>(
    steps: &[TransitionTerms],
    before: impl Iterator<Item = &'a Term> + Clone,
    cell: Cell,
    after: impl Iterator<Item = &'a Term> + Clone,
    out: &mut Builder,
) -> Flow {
    let values = value_terms(cell, out);
    require_partner(before.clone(), steps.iter().map(|step| (step.from, step.value)), out)?;
    require_partner(before.clone(), steps.iter().map(|step| (step.from, step.to)), out)?;
    require_partner(&values, steps.iter().map(|step| (step.value, step.from)), out)?;
    require_partner(&values, steps.iter().map(|step| (step.value, step.to)), out)?;
    require_partner(after.clone(), steps.iter().map(|step| (step.to, step.from)), out)?;
    require_partner(after.clone(), steps.iter().map(|step| (step.to, step.value)), out)
}

/// States that each of the terms implies one of those that it is paired with. A term that is in no
/// pair is therefore false.
fn require_partner<'a>(
    terms: impl IntoIterator<Item = &'a Term>,
    pairs: impl Iterator<Item = (Term, Term)>,
    out: &mut Builder,
) -> Flow {
    let mut partners: BTreeMap<_, _> = terms.into_iter().map(|&term| (term, Vec::new())).collect();
    for (term, partner) in pairs {
        partners.entry(term).or_default().push(partner);
    }
    for (term, one_of) in partners {
        out.implies(term, one_of)?;
    }
    Ok(())
}

/// The states to which these transitions lead.
fn targets(layer: &[Transition]) -> BTreeSet<State> {
    layer.iter().map(|transition| transition.to).collect()
}

fn value_terms(cell: Cell, out: &Builder) -> Vec<Term> {
    out.candidates(cell).into_iter().map(|candidate| candidate.term).collect()
}
