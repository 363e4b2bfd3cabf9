//! Our part in BatSat's search: it follows the trail, propagates at-most-one and notices models.
//!
//! This relies on five things that BatSat 0.6.0 does but does not promise, which is why
//! `Cargo.toml` pins it. `TheoryArg::model` is the trail, in order. A decision comes only after a
//! `partial_check` that added nothing. A conflict before the first decision ends the search,
//! whatever its clause. `stop` is asked before each `partial_check`. And `on_delete_clause` is
//! called for every learnt clause that is forgotten while it could still be false.

use batsat::{Lit, Theory, TheoryArg};

use super::at_most_one::AtMostOne;
use super::enumeration::Enumeration;

/// The state before a decision.
#[derive(Clone, Copy)]
struct Level {
    /// The decision's place on the trail.
    decision: usize,
    /// How many variables of the formula were assigned.
    assigned: usize,
}

pub(super) struct Hook<'a, 'e, 't> {
    at_most_one: &'a mut AtMostOne,
    vars: usize,
    /// How much of the trail has been seen.
    head: usize,
    /// How many variables of the formula are in that part.
    assigned: usize,
    levels: Vec<Level>,
    /// Without one, the search ends at its first model.
    enumeration: Option<&'a mut Enumeration<'e, 't>>,
}

impl<'a, 'e, 't> Hook<'a, 'e, 't> {
    pub fn new(
        at_most_one: &'a mut AtMostOne,
        vars: usize,
        enumeration: Option<&'a mut Enumeration<'e, 't>>,
    ) -> Self {
        Self { at_most_one, vars, head: 0, assigned: 0, levels: Vec::new(), enumeration }
    }

    /// Goes through the new part of the trail. Returns `false` on a conflict.
    fn propagate(&mut self, solver: &mut TheoryArg) -> bool {
        while let Some(&lit) = solver.model().get(self.head) {
            self.head += 1;
            let is_proxy = lit.var().idx() as usize >= self.vars;
            if is_proxy {
                continue;
            }
            self.assigned += 1;
            if lit.sign() {
                let is_consistent = self.at_most_one.propagate(lit, solver);
                if !is_consistent {
                    return false;
                }
            }
        }
        true
    }
}

impl Theory for Hook<'_, '_, '_> {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        let start = self.head;
        let end = solver.model().len();
        let is_consistent = self.propagate(solver);
        let Some(enumeration) = &mut self.enumeration else { return };
        let has_added_nothing = is_consistent && self.head == end;
        // BatSat itself notices a model only after it has emptied its heap of variables. Taking the
        // model here saves that.
        if has_added_nothing && self.assigned == self.vars {
            enumeration.take_model(self.levels.iter().map(|level| level.decision), solver);
        } else {
            enumeration.count_propagations(self.head - start);
        }
    }

    /// `partial_check` has seen the whole assignment already.
    fn final_check(&mut self, _: &mut TheoryArg) {}

    /// BatSat decides only after a `partial_check` that added nothing, so `head` is the trail's
    /// end.
    fn create_level(&mut self) {
        self.levels.push(Level { decision: self.head, assigned: self.assigned });
    }

    fn pop_levels(&mut self, levels: usize) {
        let kept = self.levels.len() - levels;
        let first_undone = self.levels[kept];
        self.head = first_undone.decision;
        self.assigned = first_undone.assigned;
        self.levels.truncate(kept);
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }

    fn explain_propagation(&mut self, lit: Lit) -> &[Lit] {
        self.at_most_one.explain(lit)
    }
}
