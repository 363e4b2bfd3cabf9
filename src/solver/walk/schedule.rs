//! How greedy the walk is, over time.
//!
//! It cools, as in simulated annealing, by raising the base and shortening the tabu. A loose
//! formula is solved by a quick sweep from hot to cold and a tight one only by a slow one, so each
//! sweep is longer than the last.

/// The most steps for which a group stays tabu: [`HOTTEST_TENURE`], rounded up.
pub(super) const MAX_TENURE: usize = 3;

/// The tenure at the hot end is the first of these over the mean length of a clause, and at most
/// the second. Long clauses mean a loose formula, which needs little noise. At the cold end the
/// tenure is half as long.
const TENURE_TIMES_LENGTH: f32 = 18.0;
const HOTTEST_TENURE: f32 = 2.5;

/// The base at the hot and at the cold end, as powers of the mean length of a clause. A longer
/// clause has more bad moves, so each must weigh less.
const BASE_POWERS: (f32, f32) = (1.1, 2.1);

/// A higher base changes nothing, and its powers would leave the range of an `f32`.
const MAX_BASE: f32 = 10_000.0;

const STAGES_PER_SWEEP: u32 = 16;

/// The steps of the first sweep, for each group.
const FIRST_SWEEP: f64 = 30.0;

/// How much longer each sweep is than the one before.
const GROWTH: f64 = 1.4;

/// A part of a sweep, in which nothing changes.
pub(super) struct Stage {
    pub base: f32,
    /// In 256ths of a step.
    tenure: usize,
    pub steps: u64,
}

impl Stage {
    /// The tenure, rounded up or down by a random byte.
    pub fn tenure(&self, random: u8) -> usize {
        (self.tenure + usize::from(random)) / 256
    }
}

pub(super) struct Schedule {
    pub groups: usize,
    pub mean_clause_length: f32,
}

impl Schedule {
    /// Stages count from 0, through all sweeps.
    pub fn stage(&self, number: u32) -> Stage {
        let (sweep, place) = (number / STAGES_PER_SWEEP, number % STAGES_PER_SWEEP);
        let cooled = place as f32 / (STAGES_PER_SWEEP - 1) as f32;
        let between = |hot: f32, cold: f32| hot + (cold - hot) * cooled;
        // The temperature, which is one over the logarithm of the base, falls evenly.
        let power = between(BASE_POWERS.0.recip(), BASE_POWERS.1.recip()).recip();
        let sweep_steps = FIRST_SWEEP * self.groups as f64 * GROWTH.powf(sweep.into());
        let tenure = (TENURE_TIMES_LENGTH / self.mean_clause_length).min(HOTTEST_TENURE);
        Stage {
            base: self.mean_clause_length.powf(power).min(MAX_BASE),
            tenure: (256.0 * between(tenure, tenure / 2.0)) as usize,
            steps: (sweep_steps / f64::from(STAGES_PER_SWEEP)).ceil() as u64,
        }
    }
}
