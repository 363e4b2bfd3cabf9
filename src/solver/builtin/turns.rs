//! The turns that the walk takes during BatSat's search.
//!
//! The walk runs inside the hook, so BatSat takes the same path as it would alone until the walk
//! has something to propose. Turns are measured in work and not in time, so a seed always gives the
//! same model.

use std::cell::OnceCell;
use std::sync::atomic::AtomicUsize;

use crate::parallel::Budget;
use crate::sat::{Formula, Var};
use crate::solver::Call;
use crate::solver::walk::Walk;

/// BatSat's turn is this many propagations, or one for each variable if that is more. The first is
/// enough for an easy formula, on which the walk then never starts.
const PROPAGATIONS_PER_TURN: u64 = 1 << 16;

/// How many moves the walk weighs for each of BatSat's propagations. This gives it a little over
/// half of the time.
const MOVES_PER_PROPAGATION: u64 = 135;

/// Where a rival does conflict-driven search too, the walk's turns are this many times as long.
const LONGER_BESIDE_A_RIVAL: u64 = 8;

/// Where many models are wanted, BatSat's first turn is this many times as long. Once it has one
/// model it lists others at next to no cost, whereas the walk has to search for each.
const LONGER_FIRST_FOR_MANY: u64 = 32;

#[derive(Clone, Copy)]
pub(in crate::solver) struct WalkOptions<'a> {
    /// Any but 0 varies the conflict-driven search too.
    pub seed: u64,
    /// Another solver does conflict-driven search on the same formula.
    pub has_rival: bool,
    /// Is lowered to the fewest clauses that the walk has left unsatisfied.
    pub fewest_unsatisfied: &'a AtomicUsize,
}

pub(super) struct Turns<'a> {
    formula: &'a dyn Formula,
    walking: WalkOptions<'a>,
    budget: Budget<'a>,
    /// Built at its first turn.
    walk: OnceCell<Option<Walk>>,
    /// The length of BatSat's present turn, and of its later ones.
    turn: u64,
    later_turn: u64,
    /// What BatSat has done of its turn, and what is left of the walk's.
    propagations: u64,
    moves_left: u64,
    pub proposal: Option<Vec<Var>>,
}

impl<'a> Turns<'a> {
    pub fn new(
        formula: &'a dyn Formula,
        vars: usize,
        walking: WalkOptions<'a>,
        Call { budget, hints, .. }: Call<'a>,
    ) -> Self {
        let (walk, later_turn) = (OnceCell::new(), PROPAGATIONS_PER_TURN.max(vars as u64));
        let turn = later_turn * if hints.wants_many { LONGER_FIRST_FOR_MANY } else { 1 };
        let (propagations, moves_left, proposal) = Default::default();
        Self {
            formula,
            walking,
            budget,
            walk,
            turn,
            later_turn,
            propagations,
            moves_left,
            proposal,
        }
    }

    /// Counts BatSat's work, and lets the walk run if its turn has come. Says whether there is a
    /// proposal.
    pub fn advance(&mut self, propagations: usize) -> bool {
        let WalkOptions { seed, has_rival, fewest_unsatisfied } = self.walking;
        self.propagations += propagations as u64;
        if self.propagations >= self.turn {
            let longer = if has_rival { LONGER_BESIDE_A_RIVAL } else { 1 };
            self.moves_left =
                std::mem::take(&mut self.propagations) * MOVES_PER_PROPAGATION * longer;
            self.turn = self.later_turn;
            self.walk.get_or_init(|| Walk::new(self.formula, seed, self.budget));
        }
        if let Some(Some(walk)) = self.walk.get_mut() {
            self.proposal = walk.run(&mut self.moves_left, self.budget, fewest_unsatisfied);
        }
        self.proposal.is_some()
    }
}
