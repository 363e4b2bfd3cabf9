//! Questions about a puzzle, such as why it has the solutions that it has. None of them lists all solutions.

pub(crate) mod audit;
mod candidates;
mod canonical;
mod propagate;
mod redundant;
mod repair;
mod split;

pub(crate) use candidates::candidates;
pub(crate) use canonical::{CanonicalError, canonical};
pub(crate) use propagate::propagate;
pub(crate) use redundant::{Redundancy, redundant};
pub(crate) use repair::{Repair, SuspectGiven, repair, rules_to_blame};
pub(crate) use split::split;
