//! A nondeterministic automaton, unrolled over its cells.
//!
//! Helpers that chose a path would give a solution one model for each path that accepts it. So a helper
//! says instead that its state *can be reached* on the values so far, which depends on the cells alone.
//! That takes a helper for each state of each layer, a clause for each edge, and one for each state and
//! value.
//!
//! If the automaton has to accept, a second pass runs backwards and takes as much again. Its helpers say
//! that a state is *useful*: it lies on some accepting path. From those, unit propagation can rule out
//! values, as it does for a deterministic automaton.

use std::collections::BTreeMap;

use super::automaton::{self, TransitionTerms};
use super::builder::Builder;
use crate::encode::Term;
use crate::grid::{Cell, Edge};
use crate::sat::Flow;

/// A term for each of the states between two cells.
type StateFlags = BTreeMap<usize, Term>;

/// A term that is true exactly when some path follows the values of the cells.
pub(super) fn reify(cells: &[Cell], layers: &[Vec<Edge>], out: &mut Builder) -> Flow<Term> {
    let reachable = reachable_states(cells, layers, out)?;
    out.any(&Vec::from_iter(reachable[cells.len()].values().copied()))
}

/// States that some path follows the values of the cells.
pub(super) fn require(cells: &[Cell], layers: &[Vec<Edge>], out: &mut Builder) -> Flow {
    let reachable = reachable_states(cells, layers, out)?;
    // Every state after the last cell accepts.
    let mut useful_after = reachable[cells.len()].clone();
    out.clause(useful_after.values().copied())?;
    for index in (0..cells.len()).rev() {
        let cell = cells[index];
        let layer = &layers[index];
        let reversed = layer.iter().map(|edge| Edge { from: edge.to, to: edge.from, ..*edge });
        let leads_on = follow(&useful_after, cell, reversed, out)?;
        let mut useful = StateFlags::new();
        for (state, &is_reachable) in &reachable[index] {
            if let Some(&leads_on) = leads_on.get(state) {
                useful.insert(*state, out.all(&[is_reachable, leads_on])?);
            }
        }
        require_supports(&useful, cell, layer, &useful_after, out)?;
        useful_after = useful;
    }
    Ok(())
}

/// The states before each cell and after the last, each with the term that says that it can be reached.
fn reachable_states(
    cells: &[Cell],
    layers: &[Vec<Edge>],
    out: &mut Builder,
) -> Flow<Vec<StateFlags>> {
    let mut reachable = vec![StateFlags::from([(0, Term::True)])];
    for (index, (&cell, layer)) in cells.iter().zip(layers).enumerate() {
        reachable.push(follow(&reachable[index], cell, layer.iter().copied(), out)?);
    }
    Ok(reachable)
}

/// For each state, a term that says that the cell's value leads there from a state whose flag is true.
fn follow(
    flags: &StateFlags,
    cell: Cell,
    edges: impl Iterator<Item = Edge>,
    out: &mut Builder,
) -> Flow<StateFlags> {
    // For each target and each value, the flags of the states from which that value leads there.
    let mut sources = BTreeMap::<usize, BTreeMap<i64, Vec<Term>>>::new();
    for edge in edges {
        if let Some(&source) = flags.get(&edge.from)
            && out.term(cell, edge.value) != Term::False
        {
            sources.entry(edge.to).or_default().entry(edge.value).or_default().push(source);
        }
    }
    let candidates = out.candidates(cell);
    let mut targets = StateFlags::new();
    for (state, sources_by_value) in sources {
        let is_reached = out.helper()?;
        // The cell holds exactly one value, so these clauses settle the helper both ways.
        for candidate in &candidates {
            let sources = sources_by_value.get(&candidate.value).map_or(&[][..], Vec::as_slice);
            for &source in sources {
                out.clause([!candidate.term, !source, is_reached])?;
            }
            out.clause(sources.iter().copied().chain([!candidate.term, !is_reached]))?;
        }
        targets.insert(state, is_reached);
    }
    Ok(targets)
}

/// Redundant clauses. A useful state has a useful neighbour in each direction, and the cell's value has
/// a useful state on each side.
fn require_supports(
    before: &StateFlags,
    cell: Cell,
    layer: &[Edge],
    after: &StateFlags,
    out: &mut Builder,
) -> Flow {
    let mut steps = Vec::new();
    for edge in layer {
        let value = out.term(cell, edge.value);
        let Some(&from) = before.get(&edge.from) else { continue };
        let Some(&to) = after.get(&edge.to) else { continue };
        if value != Term::False {
            steps.push(TransitionTerms { from, value, to });
        }
    }
    automaton::require_partners(&steps, before.values(), cell, after.values(), out)
}
