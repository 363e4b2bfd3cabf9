//! The techniques by which a person solves a puzzle, from the easiest to the hardest.

use super::matching;
use super::rating::Grade;
use super::trials::{self, TrialKind};
use crate::grid::Solution;
use crate::parallel::{StepCounter, Stop};
use crate::simplify::{Propagator, Singles, lock_candidates};

#[derive(Clone, Copy)]
pub(super) enum Technique {
    Singles(Singles),
    LockedCandidates,
    Subsets,
    Fish,
    Trials(TrialKind),
}

/// A technique's place in this list, from 1, is the whole part of a score.
pub(super) const LADDER: [Technique; 9] = [
    Technique::Singles(Singles::Hidden),
    Technique::Singles(Singles::Both),
    Technique::LockedCandidates,
    Technique::Subsets,
    Technique::Fish,
    // This finds what the XY-wing and the XYZ-wing do.
    Technique::Trials(TrialKind::Short { singles: Singles::Naked, rounds: 1 }),
    Technique::Trials(TrialKind::Short { singles: Singles::Both, rounds: 1 }),
    Technique::Trials(TrialKind::Short { singles: Singles::Both, rounds: 2 }),
    Technique::Trials(TrialKind::Full),
];

impl Technique {
    pub fn grade(self) -> Grade {
        match self {
            Self::Singles(_) => Grade::Easy,
            Self::LockedCandidates => Grade::Medium,
            Self::Subsets | Self::Fish => Grade::Hard,
            Self::Trials(_) => Grade::Expert,
        }
    }

    /// One pass over the grid. Returns whether it removed a candidate.
    ///
    /// For any technique but singles, `state` must have no single left to place. `solution` is a
    /// solution of the puzzle. It saves work, and does not change what is removed.
    pub fn apply(
        self,
        state: &mut Propagator,
        solution: &Solution,
        work: &mut StepCounter,
    ) -> Result<bool, Stop> {
        match self {
            Self::Singles(kind) => {
                let open_before = state.open_cells();
                state.place_singles(kind, work)?;
                Ok(state.open_cells() < open_before)
            }
            Self::LockedCandidates => lock_candidates(state, work),
            Self::Subsets => matching::apply_subsets(state, solution, work),
            Self::Fish => matching::apply_fish(state, solution, work),
            Self::Trials(trial) => trials::try_wrong_candidates(state, trial, solution, work),
        }
    }
}
