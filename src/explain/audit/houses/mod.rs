//! Whether a formula implies that each cell has one value, and each house each value once.
//!
//! A formula need state only a part of this. The rest follows by the pigeonhole principle, which takes
//! a solver minutes (Demoen and Garcia de la Banda, "Redundant Sudoku Rules", 2012). So the work goes in
//! rounds: the solver proves what it can in a few conflicts ([`group`]), then we do the counting
//! ([`counting`]) and give it the clauses that follow. Each round allows more conflicts than the last.

mod counting;
mod group;

use crate::grid::Rules;
use crate::sat::Model;
use crate::solver::SearchError;
use crate::solver::builtin::BatSat;
use group::{Bound, Effort, Implication};

/// A model in which a cell has no value or several, or a house lacks a value or repeats it.
pub(super) fn model_breaking_exactly_one(
    solver: &mut BatSat,
    rules: &Rules,
) -> Result<Option<Model>, SearchError> {
    let mut groups = group::all_groups(rules);
    let balances = counting::balances(rules);
    let mut effort = Effort::FIRST_ROUND;
    while !groups.iter().all(|group| group.has_both_bounds()) {
        for group in &mut groups {
            for bound in Bound::BOTH {
                if group.has(bound) {
                    continue;
                }
                match group.try_to_prove(bound, solver, effort)? {
                    Implication::Holds => group.mark_implied(bound),
                    Implication::BrokenBy(model) => return Ok(Some(model)),
                    Implication::Undecided => {}
                }
            }
        }
        counting::deduce_bounds(&mut groups, &balances, solver);
        effort = effort.next_round();
    }
    Ok(None)
}
