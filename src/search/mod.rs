//! The search for solutions: encode, solve, decode, check, block, repeat.
//!
//! [`answer`] makes a [`task`] of each puzzle. The [`schedule`] hands its [`cube`]s to [`ask`], which
//! calls the solver that the [`plan`] has chosen.

mod answer;
mod ask;
mod cube;
mod inquiry;
mod lookahead;
mod plan;
mod question;
mod schedule;
mod settings;
mod task;
mod unsat;

pub(crate) use answer::StreamItem;
pub(crate) use inquiry::{Inquiry, OpenFormula};
pub(crate) use lookahead::has_further_solution;
pub use question::Uniqueness;
pub(crate) use question::{Ending, Finding, Question};
pub(crate) use settings::Rivals;
pub use settings::Search;
pub(crate) use unsat::{FalseUnsat, ProofOutcome, Recheck};

#[cfg(test)]
mod tests;
