//! How greedy the walk is, over time.
//!
//! It cools, as in simulated annealing, by raising the base and shortening the tabu. A loose
//! formula is solved by a quick sweep from hot to cold and a tight one only by a slow one, so each
//! sweep is longer than the last.
//!
//! The *base* is the factor by which a move's weight falls for each clause that it breaks. The
//! *tenure* is the number of steps for which a group that has changed is tabu, and may not change.

use super::groups::ExactlyOnes;

/// The most steps for which a group stays tabu: [`HOTTEST_TENURE`], rounded up.
pub(super) const MAX_TENURE: usize = 3;

/// The tenure at the hot end is this over the mean length of a clause. Long clauses mean a loose
/// formula, which needs little noise. At the cold end the tenure is half as long.
const TENURE_TIMES_LENGTH: f32 = 18.0;

/// The most that the tenure is at the hot end.
const HOTTEST_TENURE: f32 = 2.5;

/// A tenure is kept in these fractions of a step, so that a random byte can round it.
const TENURE_FRACTIONS: usize = 256;

/// The base at the hot and at the cold end, as powers of the mean length of a clause. A longer
/// clause has more bad moves, so each must weigh less.
const HOT_POWER: f32 = 1.1;
const COLD_POWER: f32 = 2.1;

/// A higher base changes nothing, and its powers would leave the range of an `f32`.
const MAX_BASE: f32 = 10_000.0;

const STAGES_PER_SWEEP: u32 = 16;

/// The steps of the first sweep, for each group.
const FIRST_SWEEP: f64 = 30.0;

/// How much longer each sweep is than the one before.
const GROWTH: f64 = 1.4;

/// A part of a sweep, in which nothing changes.
pub(super) struct SweepStage {
    pub base: f32,
    /// In [`TENURE_FRACTIONS`] of a step.
    tenure: usize,
    pub steps: u64,
}

impl SweepStage {
    /// The tenure, rounded up or down by a random byte.
    pub fn tenure(&self, random: u8) -> usize {
        (self.tenure + usize::from(random)) / TENURE_FRACTIONS
    }
}

pub(super) struct Schedule {
    /// The number of groups that have a choice of variables, and at least 1.
    groups: usize,
    mean_clause_length: f32,
}

impl Schedule {
    /// There must be at least one clause.
    pub fn new(ExactlyOnes { groups, clauses, .. }: &ExactlyOnes) -> Self {
        let groups_with_a_choice = groups.iter().filter(|vars| vars.len() > 1).count();
        Self {
            groups: groups_with_a_choice.max(1),
            mean_clause_length: clauses.items.len() as f32 / clauses.len() as f32,
        }
    }

    /// Stages count from 0, through all sweeps.
    pub fn stage(&self, number: u32) -> SweepStage {
        let sweep = number / STAGES_PER_SWEEP;
        let stage_in_sweep = number % STAGES_PER_SWEEP;
        let cooled = stage_in_sweep as f32 / (STAGES_PER_SWEEP - 1) as f32;
        let between = |hot: f32, cold: f32| hot + (cold - hot) * cooled;

        // The temperature, which is one over the logarithm of the base, falls evenly.
        let power = between(HOT_POWER.recip(), COLD_POWER.recip()).recip();
        let hot_tenure = (TENURE_TIMES_LENGTH / self.mean_clause_length).min(HOTTEST_TENURE);
        let tenure = between(hot_tenure, hot_tenure / 2.0);
        let sweep_steps = FIRST_SWEEP * self.groups as f64 * GROWTH.powf(sweep.into());
        SweepStage {
            base: self.mean_clause_length.powf(power).min(MAX_BASE),
            tenure: (TENURE_FRACTIONS as f32 * tenure) as usize,
            steps: (sweep_steps / f64::from(STAGES_PER_SWEEP)).ceil() as u64,
        }
    }
}
