//! Subsets and fish of any size, by all-different filtering (Régin, "A Filtering Algorithm for
//! Constraints of Difference in CSPs", 1994).
//!
//! A solution matches the cells of a house with the values. Naked and hidden subsets remove exactly
//! the candidates that are in no such matching. A solution also matches the rows with the columns in
//! which they hold one value, and fish remove exactly the places that are in no matching of those.
//!
//! One matching is known, which is the solution's. Any other differs from it by cycles, in which each
//! cell takes the value that the next gives up. So we draw an arc for each candidate, from its cell
//! to the cell that holds its value in the solution. A candidate whose arc is on no cycle can go.

use super::digraph::Digraph;
use crate::grid::{Solution, Value};
use crate::parallel::{StepCounter, Stop};
use crate::simplify::{Candidate, Propagator};

/// One pass over the houses. Returns whether it removed a candidate.
pub(super) fn apply_subsets(
    state: &mut Propagator,
    solution: &Solution,
    work: &mut StepCounter,
) -> Result<bool, Stop> {
    // A node is a cell of the house, and is numbered by its value in the solution.
    let node_of = |value: Value| usize::from(value - 1);
    let mut graph = CandidateGraph::new(solution.board().value_count());
    let mut changed = false;
    for house in state.rules().houses() {
        work.step()?;
        for &cell in house.cells {
            for value in state.open().of(cell) {
                graph.add(Candidate { cell, value }, node_of(solution.at(cell)), node_of(value));
            }
        }
        changed |= graph.rule_out_acyclic(state);
    }
    Ok(changed)
}

/// One pass over the values. Returns whether it removed a candidate.
pub(super) fn apply_fish(
    state: &mut Propagator,
    solution: &Solution,
    work: &mut StepCounter,
) -> Result<bool, Stop> {
    let board = solution.board();
    let side = board.value_count();
    // A node is a row. For each value in turn, this has the row that holds it in each column.
    let mut rows_by_column = vec![0; board.cell_count()];
    for cell in board.cells() {
        let (row, column) = board.row_and_column(cell);
        rows_by_column[usize::from(solution.at(cell) - 1) * side + column] = row;
    }
    let mut graph = CandidateGraph::new(side);
    let mut changed = false;
    for (value, row_by_column) in (1..).zip(rows_by_column.chunks(side)) {
        for row in 0..side {
            work.step()?;
            for (column, &row_in_solution) in row_by_column.iter().enumerate() {
                let cell = board.cell(row, column);
                if state.open().contains(cell, value) {
                    graph.add(Candidate { cell, value }, row, row_in_solution);
                }
            }
        }
        changed |= graph.rule_out_acyclic(state);
    }
    Ok(changed)
}

/// A directed graph on N nodes, with an arc for each of some candidates.
struct CandidateGraph {
    graph: Digraph,
    arcs: Vec<CandidateArc>,
}

struct CandidateArc {
    candidate: Candidate,
    from: usize,
    to: usize,
}

impl CandidateGraph {
    fn new(nodes: usize) -> Self {
        Self { graph: Digraph::new(nodes), arcs: Vec::new() }
    }

    fn add(&mut self, candidate: Candidate, from: usize, to: usize) {
        self.graph.add_arc(from, to);
        self.arcs.push(CandidateArc { candidate, from, to });
    }

    /// Rules out each candidate whose arc is on no cycle, and empties the graph. Returns whether there
    /// was such a candidate.
    fn rule_out_acyclic(&mut self, state: &mut Propagator) -> bool {
        self.graph.find_components();
        let mut changed = false;
        for CandidateArc { candidate, from, to } in self.arcs.drain(..) {
            if !self.graph.are_in_one_component(from, to) {
                state.rule_out(candidate);
                changed = true;
            }
        }
        self.graph.remove_all_arcs();
        changed
    }
}
