//! What BatSat asks and tells us during its search.

use std::cell::Cell;
use std::rc::Rc;

use batsat::ClauseKind;

use super::proof::ProofLog;
use crate::parallel::Budget;
use crate::sat::drat::Step;

/// What the enumeration and the callbacks tell each other. BatSat borrows both during its search, so
/// neither can borrow the other.
#[derive(Default)]
pub(super) struct SharedFlags {
    /// The solver has dropped a learnt clause.
    pub has_forgotten: Cell<bool>,
    /// No more models are wanted.
    pub has_enough: Cell<bool>,
    /// The search has to stop, so that what the walk proposes can be tried.
    pub has_proposal: Cell<bool>,
}

pub(super) struct Callbacks<'a> {
    pub budget: Budget<'a>,
    pub flags: Rc<SharedFlags>,
    pub proof: Option<ProofLog>,
    /// The search stops when this reaches zero.
    pub conflicts_left: u64,
}

impl batsat::Callbacks for Callbacks<'_> {
    fn stop(&self) -> bool {
        self.flags.has_enough.get()
            || self.flags.has_proposal.get()
            || self.conflicts_left == 0
            || self.budget.is_spent()
    }

    fn on_new_clause(&mut self, clause: &[batsat::Lit], kind: ClauseKind) {
        if let ClauseKind::Learnt | ClauseKind::Theory = kind {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            if let Some(proof) = &mut self.proof {
                proof.log(Step::Add, clause);
            }
        }
    }

    fn on_delete_clause(&mut self, clause: &[batsat::Lit]) {
        if let Some(proof) = &mut self.proof {
            proof.log(Step::Delete, clause);
        }
        self.flags.has_forgotten.set(true);
    }
}
