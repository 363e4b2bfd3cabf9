//! A nondeterministic automaton, unrolled over its cells.
//!
//! Helpers that chose a path would give a solution one model for each path that accepts it. So a helper
//! says instead that its state *can be reached* on the values so far, which depends on the cells alone.
//! That takes a helper for each state of each layer, a clause for each edge, and one for each state and
//! value.

use std::collections::BTreeMap;

use super::builder::Builder;
use crate::encode::Term;
use crate::grid::{Cell, Edge};
use crate::sat::Flow;

/// For each state between two cells, the term that says that it can be reached.
type Reachable = BTreeMap<usize, Term>;

/// A term that is true exactly when some path follows the values of the cells.
pub(super) fn reify(cells: &[Cell], layers: &[Vec<Edge>], out: &mut Builder) -> Flow<Term> {
    let mut reachable = Reachable::from([(0, Term::True)]);
    for (&cell, layer) in cells.iter().zip(layers) {
        reachable = after_cell(&reachable, cell, layer, out)?;
    }
    out.any(&Vec::from_iter(reachable.into_values()))
}

fn after_cell(
    before: &Reachable,
    cell: Cell,
    layer: &[Edge],
    out: &mut Builder,
) -> Flow<Reachable> {
    // For each state after the cell and each value, the states before it from which that value leads there.
    let mut sources = BTreeMap::<usize, BTreeMap<i64, Vec<Term>>>::new();
    for edge in layer {
        if let Some(&source) = before.get(&edge.from)
            && out.term(cell, edge.value) != Term::False
        {
            sources.entry(edge.to).or_default().entry(edge.value).or_default().push(source);
        }
    }
    let candidates = out.candidates(cell);
    let mut after = Reachable::new();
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
        after.insert(state, is_reached);
    }
    Ok(after)
}
