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
//!
//! This relies on five things that BatSat 0.6.0 does but does not promise, which is why
//! `Cargo.toml` pins it. `TheoryArg::model` is the trail, in order. A decision comes only after a
//! `partial_check` that added nothing. A conflict before the first decision ends the search,
//! whatever its clause. `stop` is asked before each `partial_check`. And `on_delete_clause` is
//! called for every learnt clause that is forgotten while it could still be false.

use std::cell::Cell;
use std::ops::{ControlFlow, Range};

use batsat::{Lit, Theory, TheoryArg, lbool};

use super::at_most_one::AtMostOne;
use super::turns::Turns;
use crate::sat::{Model, Var};

/// What the hook and the solver's callbacks tell each other.
#[derive(Default)]
pub(super) struct Signals {
    /// The solver has dropped a learnt clause.
    pub forgot: Cell<bool>,
    /// No more models are wanted.
    pub has_enough: Cell<bool>,
    /// The search has to stop, so that what the walk proposes can be tried.
    pub has_proposal: Cell<bool>,
}

/// The state before a decision.
#[derive(Clone, Copy)]
struct Level {
    /// Its place on the trail.
    decision: usize,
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
            if (lit.var().idx() as usize) < self.vars {
                self.assigned += 1;
                if lit.sign() && !self.at_most_one.propagate(lit, solver) {
                    return false;
                }
            }
        }
        true
    }
}

pub(super) struct Enumeration<'a, 't> {
    on_model: &'a mut dyn FnMut(&Model) -> ControlFlow<()>,
    model: Model,
    /// What to add to a variable's index to get its proxy: 0 if there are none.
    proxy_offset: u32,
    /// The solver holds blocking clauses as learnt ones, and may forget them. From then on, each
    /// model is compared with these copies.
    blocking_lits: Vec<Lit>,
    blocking_clauses: Vec<Range<usize>>,
    signals: &'a Signals,
    /// The walk stops at the first model that is taken here, as it could propose that one again.
    turns: Option<&'a mut Turns<'t>>,
}

impl<'a, 't> Enumeration<'a, 't> {
    pub fn new(
        vars: usize,
        has_proxies: bool,
        signals: &'a Signals,
        turns: Option<&'a mut Turns<'t>>,
        on_model: &'a mut dyn FnMut(&Model) -> ControlFlow<()>,
    ) -> Self {
        Self {
            on_model,
            model: Model::whole(Vec::new(), vars),
            proxy_offset: if has_proxies { vars as u32 } else { 0 },
            blocking_lits: Vec::new(),
            blocking_clauses: Vec::new(),
            signals,
            turns,
        }
    }

    pub fn models(&self) -> usize {
        self.blocking_clauses.len()
    }

    /// Hands the model over, unless it is an old one, and blocks it.
    fn take_model(&mut self, levels: &[Level], solver: &mut TheoryArg) {
        self.turns = None;
        let is_false = |lit: &Lit| solver.value(lit.var()) == lbool::new(!lit.sign());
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
        self.signals.has_enough.set((self.on_model)(&self.model).is_break());

        let start = self.blocking_lits.len();
        self.blocking_lits.extend(levels.iter().map(|level| {
            let decision = solver.model()[level.decision];
            let proxy = batsat::Var::unsafe_from_idx(decision.var().idx() + self.proxy_offset);
            Lit::new(proxy, !decision.sign())
        }));
        // BatSat takes no empty clause, but ends on any conflict before the first decision.
        if levels.is_empty() {
            self.blocking_lits.push(solver.mk_new_lit());
        }
        self.blocking_clauses.push(start..self.blocking_lits.len());
        solver.raise_conflict(&self.blocking_lits[start..], false);
    }
}

impl Theory for Hook<'_, '_, '_> {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        let (start, end) = (self.head, solver.model().len());
        let is_consistent = self.propagate(solver);
        let Some(enumeration) = &mut self.enumeration else { return };
        // Taking the model here spares the solver emptying its heap to learn that it has one.
        if is_consistent && self.head == end && self.assigned == self.vars {
            enumeration.take_model(&self.levels, solver);
        } else if let Some(turns) = &mut enumeration.turns {
            enumeration.signals.has_proposal.set(turns.advance(self.head - start));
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
