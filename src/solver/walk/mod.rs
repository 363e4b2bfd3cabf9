//! Local search over exactly-one constraints, after probSAT (Balint and Schöning, 2012).
//!
//! The walk keeps one variable true in each of some disjoint groups, and moves until the other
//! constraints hold too. It finds models of large, loose formulas on which conflict-driven search
//! stalls. It cannot show that there is none, and it sees only the exactly-one constraints, so what
//! it finds is a proposal that a complete solver has to confirm.

mod assignment;
mod groups;
mod priors;
mod schedule;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::parallel::Budget;
use crate::sat::{Formula, Limited, Var};
use assignment::{AnyAssignment, Assignment, StepsTaken};
use groups::ExactlyOnes;
use schedule::{Schedule, SweepStage};

/// The inner loop is compiled for variables in up to this many clauses, and again for [`WIDE`].
const NARROW: usize = 3;
const WIDE: usize = 5;

/// How many steps are taken between two looks at the budget.
const CHECK_EVERY: u64 = 1024;

pub(super) struct Walk {
    assignment: Box<dyn AnyAssignment>,
    schedule: Schedule,
    stage_number: u32,
    /// The present stage. Its `steps` count down as they are taken.
    stage: SweepStage,
    /// The hashes of the assignments that were proposed.
    proposed: HashSet<u64>,
    /// How many random moves lead away from an assignment that was proposed. It doubles for as
    /// long as the walk falls back into an old one.
    perturbation: usize,
}

impl Walk {
    /// `None` if the formula has nothing to walk on, or the budget ends.
    pub fn new(formula: &dyn Formula, seed: u64, budget: Budget) -> Option<Self> {
        let constraints = ExactlyOnes::of(&Limited(formula, budget), WIDE as u8).ok()?;
        if constraints.clauses.len() == 0 {
            return None;
        }
        let schedule = Schedule::new(&constraints);
        let priors = priors::priors(&constraints, budget).ok()?;
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let assignment: Box<dyn AnyAssignment> = if constraints.width() <= NARROW {
            Box::new(Assignment::<NARROW>::greedy(constraints, &priors, rng))
        } else {
            Box::new(Assignment::<WIDE>::greedy(constraints, &priors, rng))
        };
        Some(Self {
            assignment,
            stage_number: 0,
            stage: schedule.stage(0),
            schedule,
            proposed: HashSet::new(),
            perturbation: 1,
        })
    }

    /// Walks until it has a new proposal, which is the true variable of each group, or until `work`
    /// or the budget is used up. Work is counted in moves weighed. `fewest_unsatisfied` is lowered
    /// whenever the walk leaves fewer clauses unsatisfied, unless it leaves none.
    pub fn run(
        &mut self,
        work: &mut u64,
        budget: Budget,
        fewest_unsatisfied: &AtomicUsize,
    ) -> Option<Vec<Var>> {
        while *work > 0 && !budget.is_spent() {
            let taken = self.take_steps();
            *work = work.saturating_sub(taken.work);
            if taken.fewest_unsatisfied > 0 {
                fewest_unsatisfied.fetch_min(taken.fewest_unsatisfied, Relaxed);
                continue;
            }
            let true_vars = self.assignment.true_vars();
            *work = work.saturating_sub(true_vars.len() as u64);
            let hash = self.proposed.hasher().hash_one(&true_vars);
            let is_new = self.proposed.insert(hash);
            self.perturbation = if is_new { 1 } else { true_vars.len().min(2 * self.perturbation) };
            self.assignment.perturb(self.perturbation);
            if is_new {
                return Some(true_vars);
            }
        }
        None
    }

    /// Takes up to [`CHECK_EVERY`] steps of the present stage, or of the next if that one is over.
    fn take_steps(&mut self) -> StepsTaken {
        if self.stage.steps == 0 {
            self.stage_number += 1;
            self.stage = self.schedule.stage(self.stage_number);
        }
        let steps = self.stage.steps.min(CHECK_EVERY);
        self.stage.steps -= steps;
        self.assignment.run(&self.stage, steps)
    }
}
