//! Our part in BatSat's search.
//!
//! A model follows from its decisions by propagation, so the negated decisions block that model and
//! no other (McMillan, 2002; Gebser, Kaufmann and Schaub, 2009). That clause is short, and raised
//! as a conflict it undoes only the last decision. Each solution has one model, so none comes
//! twice.
//!
//! A conflict raises the activity of its variables. Blocking clauses would so push the freest
//! choices to the root of the search, and the hard part would be solved anew below each. For a long
//! enumeration they therefore name proxies of the decisions, whose activity counts for nothing.

use std::cell::Cell;
use std::ops::{ControlFlow, Range};

use batsat::{Lit, Theory, TheoryArg, lbool};

use super::at_most_one::AtMostOne;
use crate::sat::{Model, Var};

/// What the hook and the solver's callbacks tell each other.
#[derive(Default)]
pub(super) struct Signals {
    /// The solver has dropped a learnt clause.
    pub forgot: Cell<bool>,
    /// No more models are wanted.
    pub satisfied: Cell<bool>,
}

/// The state before a decision.
#[derive(Clone, Copy)]
struct Level {
    /// Its place on the trail.
    decision: usize,
    assigned: usize,
}

pub(super) struct Hook<'a> {
    at_most_one: AtMostOne,
    /// How much of the trail has been seen.
    head: usize,
    /// How many variables of the formula are in that part.
    assigned: usize,
    levels: Vec<Level>,
    on_model: &'a mut dyn FnMut(&Model) -> ControlFlow<()>,
    model: Model,
    /// What to add to a variable's index to get its proxy: 0 if there are none.
    proxy_offset: u32,
    /// The solver holds blocking clauses as learnt ones. Once it forgot any, these copies count.
    blocking_lits: Vec<Lit>,
    blocking_clauses: Vec<Range<usize>>,
    signals: &'a Signals,
}

impl<'a> Hook<'a> {
    pub fn new(
        at_most_one: AtMostOne,
        vars: usize,
        has_proxies: bool,
        signals: &'a Signals,
        on_model: &'a mut dyn FnMut(&Model) -> ControlFlow<()>,
    ) -> Self {
        Self {
            at_most_one,
            head: 0,
            assigned: 0,
            levels: Vec::new(),
            on_model,
            model: Model { true_vars: Vec::new(), vars, terminated: true },
            proxy_offset: if has_proxies { vars as u32 } else { 0 },
            blocking_lits: Vec::new(),
            blocking_clauses: Vec::new(),
            signals,
        }
    }

    pub fn models(&self) -> usize {
        self.blocking_clauses.len()
    }

    /// Hands the model over, unless it is an old one, and blocks it.
    fn take_model(&mut self, solver: &mut TheoryArg) {
        let is_false = |lit: &Lit| solver.value(lit.var()) == lbool::TRUE;
        let copies = self.blocking_clauses.iter().take_while(|_| self.signals.forgot.get());
        let mut copies = copies.map(|range| &self.blocking_lits[range.clone()]);
        if let Some(forgotten) = copies.find(|clause| clause.iter().all(is_false)) {
            return solver.raise_conflict(forgotten, false);
        }
        let true_vars = solver.model().iter().filter(|lit| lit.sign());
        let true_vars =
            true_vars.map(|lit| lit.var().idx() as usize).filter(|&i| i < self.model.vars);
        self.model.true_vars.clear();
        self.model.true_vars.extend(true_vars.map(Var::from_index));
        self.signals.satisfied.set((self.on_model)(&self.model).is_break());

        let start = self.blocking_lits.len();
        self.blocking_lits.extend(self.levels.iter().map(|level| {
            let proxy = solver.model()[level.decision].var().idx() + self.proxy_offset;
            Lit::new(batsat::Var::unsafe_from_idx(proxy), false)
        }));
        // BatSat takes no empty clause, but ends on any conflict before the first decision.
        if self.levels.is_empty() {
            self.blocking_lits.push(solver.mk_new_lit());
        }
        self.blocking_clauses.push(start..self.blocking_lits.len());
        solver.raise_conflict(&self.blocking_lits[start..], false);
    }
}

impl Theory for Hook<'_> {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        let end = solver.model().len();
        while let Some(&lit) = solver.model().get(self.head) {
            self.head += 1;
            if (lit.var().idx() as usize) < self.model.vars {
                self.assigned += 1;
                if lit.sign() && !self.at_most_one.propagate(lit, solver) {
                    return;
                }
            }
        }
        // Taking the model here spares the solver emptying its heap to learn that it has one.
        if self.head == end && self.assigned == self.model.vars {
            self.take_model(solver);
        }
    }

    fn final_check(&mut self, _: &mut TheoryArg) {
        unreachable!("`partial_check` blocks every model");
    }

    /// BatSat decides only after a `partial_check` that added nothing, so `head` is the trail's
    /// end.
    fn create_level(&mut self) {
        self.levels.push(Level { decision: self.head, assigned: self.assigned });
    }

    fn pop_levels(&mut self, levels: usize) {
        let kept = self.levels.len() - levels;
        Level { decision: self.head, assigned: self.assigned } = self.levels[kept];
        self.levels.truncate(kept);
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }

    fn explain_propagation(&mut self, lit: Lit) -> &[Lit] {
        self.at_most_one.explain(lit)
    }
}
