//! An assignment with one true variable in each group, and the step from one to the next.

use std::array;
use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt};

use super::groups::ExactlyOnes;
use super::schedule::{MAX_TENURE, SweepStage};
use crate::sat::{Lists, Var};

/// What a step costs beyond weighing its moves, counted in moves.
const STEP_COST: u64 = 60;

/// The length of the table of powers of the base. It is more than any `WIDTH`, and a power of two,
/// so an index modulo this length is cheap and needs no bounds check.
const BREAK_FACTORS: usize = 8;

/// How many random bits choose a move. An `f32` holds this many exactly.
const MOVE_BITS: u32 = 24;

/// An [`Assignment`] of any `WIDTH`.
pub(super) trait AnyAssignment {
    /// Takes up to `steps`, and stops early at a model.
    fn run(&mut self, stage: &SweepStage, steps: u64) -> StepsTaken;

    /// Makes so many moves, without regard to their weights.
    fn perturb(&mut self, moves: usize);

    fn true_vars(&self) -> Vec<Var>;
}

/// What some steps cost, and what they achieved.
pub(super) struct StepsTaken {
    /// In moves weighed.
    pub work: u64,
    /// The fewest unsatisfied clauses on the way. If it is 0, the assignment is now a model.
    pub fewest_unsatisfied: usize,
}

/// The assignment, for a formula in which no variable is in more than `WIDTH` clauses.
///
/// A move makes a variable true, and the one that was true in its group false. It *makes* the
/// clauses that it satisfies, and *breaks* those that it leaves with no true variable.
///
/// Its weight is `base^(clauses made - clauses broken)`, times the priors of the new variable's
/// clauses over those of the old one's. That is kept as one factor for each clause and one for each
/// group, so weighing a move takes `WIDTH` look-ups.
pub(super) struct Assignment<const WIDTH: usize> {
    clause_vars: Lists<Var>,
    /// For each variable in `clause_vars`, its group and then its other clauses. A variable in
    /// fewer clauses is padded with the last of `clauses`, which is always satisfied.
    moves: Vec<[u32; WIDTH]>,
    clauses: Vec<ClauseState>,
    groups: Vec<GroupState<WIDTH>>,
    /// The clause's prior, times `base` if it is unsatisfied.
    clause_factors: Vec<f32>,
    /// The group's `inverse_prior`, times `base^-breaks`. A spare one at the end is for
    /// [`Self::no_group`].
    group_factors: Vec<f32>,
    /// The clauses that have no true variable, in any order.
    unsatisfied: Vec<u32>,
    base: f32,
    /// Entry i is `base^-i`.
    break_factors: [f32; BREAK_FACTORS],
    /// The groups that the last steps changed, the latest first.
    recent: [u32; MAX_TENURE],
    /// The running total of the weights of one clause's moves.
    totals: Vec<f32>,
    rng: Xoshiro256PlusPlus,
}

#[derive(Clone, Copy)]
struct ClauseState {
    true_vars: u32,
    /// The exclusive or of the groups of the true variables. If only one is true, this is its
    /// group.
    groups_xor: u32,
    /// Its index in `unsatisfied`, if it is there.
    position: u32,
    prior: f32,
}

#[derive(Clone, Copy)]
struct GroupState<const WIDTH: usize> {
    /// The variable that is true.
    var: Var,
    /// The clauses that `var` is in.
    clauses: [u32; WIDTH],
    /// The number of those clauses that have no other true variable.
    breaks: u32,
    /// One over the product of their priors.
    inverse_prior: f32,
}

impl<const WIDTH: usize> Assignment<WIDTH> {
    /// Gives each group in turn a variable that satisfies the most new clauses.
    pub fn greedy(constraints: ExactlyOnes, priors: &[f32], rng: Xoshiro256PlusPlus) -> Self {
        let clauses_of = clauses_by_var(&constraints);
        let clauses = unsatisfied_clauses(priors);
        let group_count = constraints.groups.len();
        let longest_clause = constraints.clauses.iter().map(<[_]>::len).max().unwrap_or(0);
        let mut assignment = Self {
            moves: list_moves(&constraints, &clauses_of),
            clause_factors: vec![1.0; clauses.len()],
            clauses,
            groups: Vec::with_capacity(group_count),
            group_factors: vec![0.0; group_count + 1],
            unsatisfied: (0..constraints.clauses.len() as u32).collect(),
            base: 1.0,
            break_factors: [1.0; BREAK_FACTORS],
            recent: [group_count as u32; MAX_TENURE],
            totals: vec![0.0; longest_clause],
            clause_vars: constraints.clauses,
            rng,
        };
        for (group, vars) in (0..).zip(constraints.groups.iter()) {
            let var = assignment.greedy_choice(vars, &clauses_of);
            let clauses = clauses_of[var.index()];
            assignment.groups.push(GroupState { var, clauses, breaks: 0, inverse_prior: 1.0 });
            assignment.make_true(group, var, clauses);
        }
        assignment
    }

    /// The variable of a group that is in the most unsatisfied clauses. Chance breaks a tie.
    fn greedy_choice(&mut self, vars: &[Var], clauses_of: &[[u32; WIDTH]]) -> Var {
        let is_unsatisfied = |clause: u32| self.clauses[clause as usize].true_vars == 0;
        let mut best = vars[0];
        let mut best_score = (0, 0);
        for &var in vars {
            let clauses = &clauses_of[var.index()];
            let makes = clauses.iter().filter(|&&clause| is_unsatisfied(clause)).count();
            let score = (makes, self.rng.next_u32());
            if score >= best_score {
                best = var;
                best_score = score;
            }
        }
        best
    }

    /// Stands in `recent` for a step that changed nothing.
    #[inline(always)]
    fn no_group(&self) -> u32 {
        self.groups.len() as u32
    }

    /// Picks an unsatisfied clause and one of its moves. Returns the work done, in moves weighed.
    ///
    /// The groups of the last `stage.tenure` steps are tabu. If that leaves a clause only bad
    /// moves, it takes one all the same, which is what gets the walk out of a local minimum.
    fn step(&mut self, stage: &SweepStage) -> u64 {
        // One draw serves three choices, with 32, 8 and 24 bits.
        let random = self.rng.next_u64();
        let clause_bits = random as u32;
        let tenure_bits = (random >> u32::BITS) as u8;
        let move_bits = random >> (u64::BITS - MOVE_BITS);

        let clause = self.unsatisfied[scale_to_index(clause_bits, self.unsatisfied.len())];
        let moves = self.clause_vars.range(clause as usize);
        let total = self.weigh_moves(moves.clone(), stage.tenure(tenure_bits));

        // The chosen move is the first whose running total is above a random threshold. Counting
        // those that are not has no branch to mispredict. If all moves are tabu, it counts them
        // all.
        let threshold = move_bits as f32 / (1 << MOVE_BITS) as f32 * total;
        let totals = &self.totals[..moves.len()];
        let chosen =
            totals.iter().map(|&total| u32::from(total <= threshold)).sum::<u32>() as usize;
        let changed_group = if chosen < moves.len() {
            self.make_move(clause, moves.start + chosen)
        } else {
            self.no_group()
        };

        self.recent.copy_within(..MAX_TENURE - 1, 1);
        self.recent[0] = changed_group;
        STEP_COST + moves.len() as u64
    }

    /// Fills `totals` for these moves, and returns their total weight. A move weighs nothing if
    /// one of the last `tenure` steps changed its group.
    #[inline(always)]
    fn weigh_moves(&mut self, moves: Range<usize>, tenure: usize) -> f32 {
        // The factors of the tabu groups are zero for now, so the inner loop needs no test for
        // them.
        let no_group = self.no_group();
        let tabu: [u32; MAX_TENURE] =
            array::from_fn(|age| if age < tenure { self.recent[age] } else { no_group });
        let saved_factors = tabu.map(|group| self.group_factors[group as usize]);
        for group in tabu {
            self.group_factors[group as usize] = 0.0;
        }

        let totals = &mut self.totals[..moves.len()];
        let mut total = 0.0;
        for (group_and_clauses, running_total) in self.moves[moves].iter().zip(totals) {
            let mut weight = self.group_factors[group_and_clauses[0] as usize];
            for &clause in &group_and_clauses[1..] {
                weight *= self.clause_factors[clause as usize];
            }
            total += weight;
            *running_total = total;
        }

        for (&group, &factor) in tabu.iter().zip(&saved_factors) {
            self.group_factors[group as usize] = factor;
        }
        total
    }

    /// Makes the move at this index of `moves`, which is one of this clause's. Returns the group
    /// that it changed.
    #[inline(always)]
    fn make_move(&mut self, clause: u32, index: usize) -> u32 {
        // With this clause in place of the group, the entry lists all the variable's clauses.
        let mut clauses = self.moves[index];
        let group = clauses[0];
        clauses[0] = clause;
        self.make_false(group);
        self.make_true(group, self.clause_vars.items[index], clauses);
        group
    }

    /// Makes the group's true variable false.
    #[inline(always)]
    fn make_false(&mut self, group: u32) {
        for index in self.groups[group as usize].clauses {
            let clause = &mut self.clauses[index as usize];
            clause.true_vars -= 1;
            clause.groups_xor ^= group;
            if clause.true_vars == 0 {
                clause.position = self.unsatisfied.len() as u32;
                self.unsatisfied.push(index);
                self.clause_factors[index as usize] = clause.prior * self.base;
            } else if clause.true_vars == 1 {
                // The clause now rests on one group alone.
                let sole_group = clause.groups_xor;
                self.add_breaks(sole_group, 1);
            }
        }
    }

    /// Makes `var`, which is in these clauses, the true variable of a group that has none.
    #[inline(always)]
    fn make_true(&mut self, group: u32, var: Var, clauses: [u32; WIDTH]) {
        let mut breaks = 0;
        let mut prior = 1.0;
        for index in clauses {
            let clause = &mut self.clauses[index as usize];
            let before = *clause;
            clause.true_vars += 1;
            clause.groups_xor ^= group;
            prior *= before.prior;
            if before.true_vars == 0 {
                breaks += 1;
                self.clause_factors[index as usize] = before.prior;
                self.remove_unsatisfied(before.position);
            } else if before.true_vars == 1 {
                // The clause no longer rests on one group alone.
                self.add_breaks(before.groups_xor, -1);
            }
        }
        self.groups[group as usize] =
            GroupState { var, clauses, breaks, inverse_prior: prior.recip() };
        self.update_group_factor(group);
    }

    #[inline(always)]
    fn remove_unsatisfied(&mut self, position: u32) {
        let last = self.unsatisfied[self.unsatisfied.len() - 1];
        self.clauses[last as usize].position = position;
        self.unsatisfied.swap_remove(position as usize);
    }

    #[inline(always)]
    fn add_breaks(&mut self, group: u32, change: i32) {
        let breaks = &mut self.groups[group as usize].breaks;
        *breaks = breaks.wrapping_add_signed(change);
        self.update_group_factor(group);
    }

    #[inline(always)]
    fn update_group_factor(&mut self, group: u32) {
        let state = &self.groups[group as usize];
        let break_factor = self.break_factors[state.breaks as usize % BREAK_FACTORS];
        self.group_factors[group as usize] = break_factor * state.inverse_prior;
    }

    fn set_base(&mut self, base: f32) {
        self.base = base;
        self.break_factors = array::from_fn(|breaks| base.powi(-(breaks as i32)));
        for group in 0..self.groups.len() as u32 {
            self.update_group_factor(group);
        }
        for &clause in &self.unsatisfied {
            self.clause_factors[clause as usize] = self.clauses[clause as usize].prior * base;
        }
    }
}

impl<const WIDTH: usize> AnyAssignment for Assignment<WIDTH> {
    fn run(&mut self, stage: &SweepStage, steps: u64) -> StepsTaken {
        if stage.base != self.base {
            self.set_base(stage.base);
        }
        let mut work = STEP_COST;
        let mut fewest_unsatisfied = self.unsatisfied.len();
        for _ in 0..steps {
            if fewest_unsatisfied == 0 {
                break;
            }
            work += self.step(stage);
            fewest_unsatisfied = fewest_unsatisfied.min(self.unsatisfied.len());
        }
        StepsTaken { work, fewest_unsatisfied }
    }

    fn perturb(&mut self, moves: usize) {
        for _ in 0..moves {
            let clause = self.rng.random_range(0..self.clause_vars.len());
            let index = self.rng.random_range(self.clause_vars.range(clause));
            self.make_move(clause as u32, index);
        }
    }

    fn true_vars(&self) -> Vec<Var> {
        self.groups.iter().map(|group| group.var).collect()
    }
}

/// Maps 32 random bits to an index below `length`, with no division.
#[inline(always)]
fn scale_to_index(bits: u32, length: usize) -> usize {
    ((u64::from(bits) * length as u64) >> u32::BITS) as usize
}

/// The state of each clause while no variable is true, and after them that of the padding.
fn unsatisfied_clauses(priors: &[f32]) -> Vec<ClauseState> {
    let mut clauses = Vec::with_capacity(priors.len() + 1);
    for (position, &prior) in (0..).zip(priors) {
        clauses.push(ClauseState { true_vars: 0, groups_xor: 0, position, prior });
    }
    // With two true variables that no move takes away, the padding is never made or broken.
    clauses.push(ClauseState { true_vars: 2, groups_xor: 0, position: 0, prior: 1.0 });
    clauses
}

/// For each variable, the clauses that it is in, the last first, and then padding.
fn clauses_by_var<const WIDTH: usize>(constraints: &ExactlyOnes) -> Vec<[u32; WIDTH]> {
    let padding = constraints.clauses.len() as u32;
    let mut clauses_of = vec![[padding; WIDTH]; constraints.vars()];
    for (clause, vars) in (0..).zip(constraints.clauses.iter()) {
        for var in vars {
            let clauses = &mut clauses_of[var.index()];
            clauses.copy_within(..WIDTH - 1, 1);
            clauses[0] = clause;
        }
    }
    clauses_of
}

/// The entries of [`Assignment::moves`].
fn list_moves<const WIDTH: usize>(
    constraints: &ExactlyOnes,
    clauses_of: &[[u32; WIDTH]],
) -> Vec<[u32; WIDTH]> {
    let mut group_of = vec![0; constraints.vars()];
    for (group, vars) in (0..).zip(constraints.groups.iter()) {
        for var in vars {
            group_of[var.index()] = group;
        }
    }
    let mut moves = Vec::with_capacity(constraints.clauses.items.len());
    for (clause, vars) in (0..).zip(constraints.clauses.iter()) {
        for var in vars {
            // The variable's first clause takes this clause's slot, which frees its own for the
            // group.
            let clauses = clauses_of[var.index()];
            let mut entry = clauses.map(|other| if other == clause { clauses[0] } else { other });
            entry[0] = group_of[var.index()];
            moves.push(entry);
        }
    }
    moves
}
