//! An assignment with one true variable in each group, and the step from one to the next.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt};

use super::groups::ExactlyOnes;
use super::schedule::{MAX_TENURE, Stage};
use crate::sat::Var;
use crate::solver::lists::Lists;

/// What a step costs beyond weighing its moves, counted in moves.
const STEP_COST: u64 = 60;

/// The assignment, for a formula in which no variable is in more than `WIDTH` clauses.
///
/// A move makes a variable true, and the one that was true in its group false. Its weight is
/// `base^(clauses made - clauses broken)`, times the priors of the new variable's clauses over
/// those of the old one's. That is kept as one factor for each clause and one for each group, so
/// weighing a move takes `WIDTH` look-ups.
pub(super) struct Assignment<const WIDTH: usize> {
    clause_vars: Lists<Var>,
    /// For each variable in `clause_vars`, its group and then its other clauses. A variable in
    /// fewer clauses is padded with the last of `clauses`, which is always satisfied.
    moves: Vec<[u32; WIDTH]>,
    clauses: Vec<ClauseState>,
    groups: Vec<GroupState<WIDTH>>,
    /// The clause's prior, times `base` if it is unsatisfied.
    clause_factors: Vec<f32>,
    /// One for each group, and a spare one for the empty places in `recent`.
    group_factors: Vec<f32>,
    unsatisfied: Vec<u32>,
    base: f32,
    /// `base^-i`.
    break_factors: [f32; 8],
    /// The groups that the last steps changed, the latest first.
    recent: [u32; MAX_TENURE],
    /// The running total of the weights of one clause's moves.
    totals: Vec<f32>,
    rng: Xoshiro256PlusPlus,
}

#[derive(Clone, Copy)]
struct ClauseState {
    true_vars: u32,
    /// The exclusive or of the groups of the true variables, which names the group if there is one.
    groups: u32,
    /// Its place in `unsatisfied`, if it is there.
    place: u32,
    prior: f32,
}

#[derive(Clone, Copy)]
struct GroupState<const WIDTH: usize> {
    var: Var,
    clauses: [u32; WIDTH],
    /// The number of those clauses that have no other true variable.
    breaks: u32,
    /// One over the product of their priors.
    inverse_prior: f32,
}

impl<const WIDTH: usize> Assignment<WIDTH> {
    /// Gives each group in turn a variable that satisfies the most new clauses.
    pub fn greedy(constraints: ExactlyOnes, priors: &[f32], rng: Xoshiro256PlusPlus) -> Self {
        let padding = constraints.clauses.len() as u32;
        let mut clauses_of = vec![[padding; WIDTH]; constraints.vars()];
        for (clause, vars) in (0..).zip(constraints.clauses.iter()) {
            for var in vars {
                clauses_of[var.index()].rotate_right(1);
                clauses_of[var.index()][0] = clause;
            }
        }
        let mut clauses: Vec<_> = (0..)
            .zip(priors)
            .map(|(place, &prior)| ClauseState { true_vars: 0, groups: 0, place, prior })
            .collect();
        clauses.push(ClauseState { true_vars: 2, groups: 0, place: 0, prior: 1.0 });
        let groups = constraints.groups.len();
        let mut state = Self {
            moves: list_moves(&constraints, &clauses_of),
            clause_factors: vec![1.0; clauses.len()],
            clauses,
            groups: Vec::with_capacity(groups),
            group_factors: vec![0.0; groups + 1],
            unsatisfied: (0..padding).collect(),
            base: 1.0,
            break_factors: [1.0; 8],
            recent: [groups as u32; MAX_TENURE],
            totals: vec![0.0; constraints.clauses.iter().map(<[_]>::len).max().unwrap_or(0)],
            clause_vars: constraints.clauses,
            rng,
        };
        for (group, vars) in (0..).zip(constraints.groups.iter()) {
            let is_new = |&&clause: &&u32| state.clauses[clause as usize].true_vars == 0;
            let makes = |var: &Var| clauses_of[var.index()].iter().filter(is_new).count();
            let best = vars.iter().max_by_key(|var| (makes(var), state.rng.next_u32()));
            let var = *best.expect("a group is never empty");
            let clauses = clauses_of[var.index()];
            state.groups.push(GroupState { var, clauses, breaks: 0, inverse_prior: 1.0 });
            state.make_true(group, var, clauses);
        }
        state
    }

    /// Picks an unsatisfied clause and one of its moves. Returns the work done, in moves weighed.
    ///
    /// The groups of the last `stage.tenure` steps are tabu. If that leaves a clause only bad
    /// moves, it takes one all the same, which is what gets the walk out of a local minimum.
    fn step(&mut self, stage: &Stage) -> u64 {
        let random = self.rng.next_u64();
        let (for_clause, for_tenure, for_move) =
            (random & 0xffff_ffff, (random >> 32) as u8, random >> 40);
        let clause =
            self.unsatisfied[((for_clause * self.unsatisfied.len() as u64) >> 32) as usize];
        let (tenure, no_group) = (stage.tenure(for_tenure), self.groups.len() as u32);
        let tabu: [_; MAX_TENURE] =
            std::array::from_fn(|i| if i < tenure { self.recent[i] } else { no_group } as usize);

        let saved = tabu.map(|group| self.group_factors[group]);
        tabu.iter().for_each(|&group| self.group_factors[group] = 0.0);
        let range = self.clause_vars.range(clause as usize);
        let (totals, mut total) = (&mut self.totals[..range.len()], 0.0);
        for (choice, slot) in self.moves[range.clone()].iter().zip(&mut *totals) {
            let factors = choice[1..].iter().map(|&other| self.clause_factors[other as usize]);
            total += factors.fold(self.group_factors[choice[0] as usize], |a, b| a * b);
            *slot = total;
        }
        tabu.iter().zip(saved).for_each(|(&group, factor)| self.group_factors[group] = factor);

        // Counting has no branch to mispredict. If all moves are tabu, it passes the last one.
        let threshold = for_move as f32 / (1 << 24) as f32 * total;
        let passed =
            totals.iter().map(|&total| u32::from(total <= threshold)).sum::<u32>() as usize;
        let changed = match passed < range.len() {
            true => self.make_move(clause, range.start + passed),
            false => no_group,
        };
        self.recent = std::array::from_fn(|i| i.checked_sub(1).map_or(changed, |i| self.recent[i]));
        STEP_COST + range.len() as u64
    }

    /// Returns the group that it changed.
    #[inline(always)]
    fn make_move(&mut self, clause: u32, index: usize) -> u32 {
        let mut clauses = self.moves[index];
        let group = std::mem::replace(&mut clauses[0], clause);
        self.make_false(group);
        self.make_true(group, self.clause_vars.items[index], clauses);
        group
    }

    #[inline(always)]
    fn make_false(&mut self, group: u32) {
        for index in self.groups[group as usize].clauses {
            let clause = &mut self.clauses[index as usize];
            clause.true_vars -= 1;
            clause.groups ^= group;
            if clause.true_vars == 0 {
                clause.place = self.unsatisfied.len() as u32;
                self.unsatisfied.push(index);
                self.clause_factors[index as usize] = clause.prior * self.base;
            } else if clause.true_vars == 1 {
                let other = clause.groups;
                self.add_breaks(other, 1);
            }
        }
    }

    #[inline(always)]
    fn make_true(&mut self, group: u32, var: Var, clauses: [u32; WIDTH]) {
        let (mut breaks, mut prior) = (0, 1.0);
        for index in clauses {
            let clause = &mut self.clauses[index as usize];
            let before = *clause;
            clause.true_vars += 1;
            clause.groups ^= group;
            prior *= before.prior;
            if before.true_vars == 0 {
                breaks += 1;
                self.clause_factors[index as usize] = before.prior;
                let last = self.unsatisfied[self.unsatisfied.len() - 1];
                self.clauses[last as usize].place = before.place;
                self.unsatisfied.swap_remove(before.place as usize);
            } else if before.true_vars == 1 {
                self.add_breaks(before.groups, -1);
            }
        }
        self.groups[group as usize] =
            GroupState { var, clauses, breaks, inverse_prior: prior.recip() };
        self.add_breaks(group, 0);
    }

    /// Also brings the group's factor up to date.
    #[inline(always)]
    fn add_breaks(&mut self, index: u32, change: i32) {
        let group = &mut self.groups[index as usize];
        group.breaks = group.breaks.wrapping_add_signed(change);
        let break_factor = self.break_factors[group.breaks as usize % self.break_factors.len()];
        self.group_factors[index as usize] = break_factor * group.inverse_prior;
    }

    fn set_base(&mut self, base: f32) {
        self.base = base;
        self.break_factors = std::array::from_fn(|breaks| base.powi(-(breaks as i32)));
        (0..self.groups.len() as u32).for_each(|group| self.add_breaks(group, 0));
        for &clause in &self.unsatisfied {
            self.clause_factors[clause as usize] = self.clauses[clause as usize].prior * base;
        }
    }
}

fn list_moves<const WIDTH: usize>(
    constraints: &ExactlyOnes,
    clauses_of: &[[u32; WIDTH]],
) -> Vec<[u32; WIDTH]> {
    let mut group_of = vec![0; constraints.vars()];
    for (group, vars) in (0..).zip(constraints.groups.iter()) {
        vars.iter().for_each(|var| group_of[var.index()] = group);
    }
    let mut moves = Vec::with_capacity(constraints.clauses.items.len());
    for (clause, vars) in (0..).zip(constraints.clauses.iter()) {
        moves.extend(vars.iter().map(|var| {
            let clauses = clauses_of[var.index()];
            let mut choice = clauses.map(|other| if other == clause { clauses[0] } else { other });
            choice[0] = group_of[var.index()];
            choice
        }));
    }
    moves
}

/// An [`Assignment`] of any `WIDTH`.
pub(super) trait AnyAssignment {
    /// Takes up to `steps`, and stops early at a model. Returns the work done and the fewest
    /// unsatisfied clauses on the way.
    fn run(&mut self, stage: &Stage, steps: u64) -> (u64, usize);

    /// Makes so many moves, without regard to their weights.
    fn perturb(&mut self, moves: usize);

    fn true_vars(&self) -> Vec<Var>;
}

impl<const WIDTH: usize> AnyAssignment for Assignment<WIDTH> {
    fn run(&mut self, stage: &Stage, steps: u64) -> (u64, usize) {
        if stage.base != self.base {
            self.set_base(stage.base);
        }
        let (mut work, mut fewest) = (STEP_COST, self.unsatisfied.len());
        for _ in 0..steps {
            if fewest == 0 {
                break;
            }
            work += self.step(stage);
            fewest = fewest.min(self.unsatisfied.len());
        }
        (work, fewest)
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
