//! Taking each model as BatSat finds it, and blocking it without starting over.
//!
//! A model follows from its decisions by propagation, so the negated decisions block that model and
//! no other (McMillan, 2002; Gebser, Kaufmann and Schaub, 2009). That clause is short, and raised
//! as a conflict it undoes only the last decision. Each solution has one model, so none comes
//! twice.
//!
//! BatSat decides first on the variables that were in recent conflicts. If every blocking clause
//! counted as one, it would decide first on the cells that vary freely, and then solve the hard part
//! of the puzzle again for each of their values. So for a long enumeration each variable gets a
//! *proxy*: a variable that it implies, and that is never decided on. Blocking clauses name those.

use std::ops::{ControlFlow, Range};

use batsat::{Lit, TheoryArg, lbool};

use super::callbacks::SharedFlags;
use super::turns::Turns;
use crate::sat::{Model, Var};

pub(super) struct Enumeration<'a, 't> {
    on_model: &'a mut dyn FnMut(&Model) -> ControlFlow<()>,
    model: Model,
    /// What to add to a variable's index to get its proxy: 0 if there are none.
    proxy_offset: u32,
    /// Copies of the blocking clauses, end to end. The solver holds them as learnt clauses, and may
    /// forget them. Once it has forgotten any clause, each model is checked against the copies.
    blocking_lits: Vec<Lit>,
    /// Where each clause lies in `blocking_lits`.
    blocking_clauses: Vec<Range<usize>>,
    flags: &'a SharedFlags,
    /// The walk stops at the first model that is taken here, as it could propose that one again.
    turns: Option<&'a mut Turns<'t>>,
}

impl<'a, 't> Enumeration<'a, 't> {
    pub fn new(
        vars: usize,
        has_proxies: bool,
        flags: &'a SharedFlags,
        turns: Option<&'a mut Turns<'t>>,
        on_model: &'a mut dyn FnMut(&Model) -> ControlFlow<()>,
    ) -> Self {
        Self {
            on_model,
            model: Model::whole(Vec::new(), vars),
            proxy_offset: if has_proxies { vars as u32 } else { 0 },
            blocking_lits: Vec::new(),
            blocking_clauses: Vec::new(),
            flags,
            turns,
        }
    }

    pub fn models(&self) -> usize {
        self.blocking_clauses.len()
    }

    /// Counts BatSat's work towards the walk's next turn.
    pub fn count_propagations(&mut self, propagations: usize) {
        if let Some(turns) = &mut self.turns {
            turns.advance(propagations);
            self.flags.has_proposal.set(turns.proposal.is_some());
        }
    }

    /// Hands the model over, unless it is an old one, and blocks it. `decisions` are places on the
    /// trail.
    pub fn take_model(&mut self, decisions: impl Iterator<Item = usize>, solver: &mut TheoryArg) {
        self.turns = None;
        if let Some(forgotten) = self.broken_blocking_clause(solver) {
            solver.raise_conflict(forgotten, false);
            return;
        }
        self.read_model(solver);
        let flow = (self.on_model)(&self.model);
        self.flags.has_enough.set(flow.is_break());
        self.block(decisions, solver);
    }

    /// The blocking clause that should have prevented the solver's model, if it has forgotten one.
    fn broken_blocking_clause(&self, solver: &TheoryArg) -> Option<&[Lit]> {
        if !self.flags.has_forgotten.get() {
            return None;
        }
        let is_false = |lit: &Lit| solver.value(lit.var()) == lbool::new(!lit.sign());
        let mut copies =
            self.blocking_clauses.iter().map(|range| &self.blocking_lits[range.clone()]);
        copies.find(|clause| clause.iter().all(is_false))
    }

    fn read_model(&mut self, solver: &TheoryArg) {
        self.model.true_vars.clear();
        for lit in solver.model() {
            let index = lit.var().idx() as usize;
            if lit.sign() && index < self.model.vars {
                self.model.true_vars.push(Var::from_index(index));
            }
        }
    }

    fn block(&mut self, decisions: impl Iterator<Item = usize>, solver: &mut TheoryArg) {
        let start = self.blocking_lits.len();
        for place in decisions {
            let decision = solver.model()[place];
            let proxy = batsat::Var::unsafe_from_idx(decision.var().idx() + self.proxy_offset);
            self.blocking_lits.push(Lit::new(proxy, !decision.sign()));
        }
        // With no decisions the clause is empty, which BatSat does not take. But any conflict before
        // the first decision ends its search, so a clause of one new literal does as well.
        if self.blocking_lits.len() == start {
            self.blocking_lits.push(solver.mk_new_lit());
        }
        self.blocking_clauses.push(start..self.blocking_lits.len());
        solver.raise_conflict(&self.blocking_lits[start..], false);
    }
}
