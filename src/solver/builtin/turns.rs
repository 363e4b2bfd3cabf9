//! The turns that the walk takes during BatSat's search.
//!
//! The walk runs inside the hook, so BatSat takes the same path as it would alone until the walk
//! has something to propose. Turns are measured in work and not in time, so a seed always gives the
//! same model.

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
pub(crate) struct WalkOptions<'a> {
    /// Seeds the walk. Any but 0 varies BatSat's search too.
    pub seed: u64,
    /// Another solver does conflict-driven search on the same formula.
    pub has_rival: bool,
    /// For the progress line: the walk lowers this to the fewest clauses that it has left unsatisfied.
    pub fewest_unsatisfied: &'a AtomicUsize,
}

pub(super) struct Turns<'a> {
    formula: &'a dyn Formula,
    options: WalkOptions<'a>,
    budget: Budget<'a>,
    /// `None` before the walk's first turn, and after it if the formula does not suit the walk.
    walk: Option<Walk>,
    has_had_turn: bool,
    /// The length of BatSat's present turn, in propagations.
    turn_length: u64,
    /// The length of each turn after its first.
    later_turn_length: u64,
    /// What BatSat has done of its present turn.
    propagations: u64,
    /// What is left of the walk's turn.
    moves_left: u64,
    /// The true variables of a model that the walk has found, and BatSat has yet to confirm.
    pub proposal: Option<Vec<Var>>,
}

impl<'a> Turns<'a> {
    pub fn new(
        formula: &'a dyn Formula,
        vars: usize,
        options: WalkOptions<'a>,
        call: Call<'a>,
    ) -> Self {
        let later_turn_length = PROPAGATIONS_PER_TURN.max(vars as u64);
        let longer = if call.hints.wants_many_models { LONGER_FIRST_FOR_MANY } else { 1 };
        Self {
            formula,
            options,
            budget: call.budget,
            walk: None,
            has_had_turn: false,
            turn_length: later_turn_length * longer,
            later_turn_length,
            propagations: 0,
            moves_left: 0,
            proposal: None,
        }
    }

    /// Counts BatSat's work, and lets the walk run if its turn has come.
    pub fn advance(&mut self, propagations: usize) {
        self.propagations += propagations as u64;
        if self.propagations >= self.turn_length {
            self.begin_walks_turn();
        }
        if let Some(walk) = &mut self.walk {
            let fewest_unsatisfied = self.options.fewest_unsatisfied;
            self.proposal = walk.run(&mut self.moves_left, self.budget, fewest_unsatisfied);
        }
    }

    fn begin_walks_turn(&mut self) {
        let longer = if self.options.has_rival { LONGER_BESIDE_A_RIVAL } else { 1 };
        self.moves_left = self.propagations * MOVES_PER_PROPAGATION * longer;
        self.propagations = 0;
        self.turn_length = self.later_turn_length;
        if !self.has_had_turn {
            self.has_had_turn = true;
            self.walk = Walk::new(self.formula, self.options.seed, self.budget);
        }
    }
}
