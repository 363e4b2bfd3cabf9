//! The search for solutions: encode, solve, decode, check, block, repeat.
//!
//! [`answer`] and [`stream`] make a [`task`] of each puzzle, and [`strategy`] decides how it will be
//! solved. The [`schedule`] hands one [`cube`] of a task to [`ask`], or several to [`packing`]. `ask`
//! tries the [`lookahead`], and then the [`solvers`]. [`unsat`] backs the claim that there is no
//! further solution.

mod active;
mod answer;
mod ask;
mod cube;
mod formula;
mod lookahead;
mod packing;
mod question;
mod queue;
mod schedule;
mod settings;
mod solvers;
mod strategy;
mod stream;
mod task;
mod unsat;

pub(crate) use active::{ActiveSearch, OpenFormula};
pub(crate) use lookahead::has_further_solution;
pub use question::Uniqueness;
pub(crate) use question::{Ending, Finding, Question};
pub use settings::Search;
pub(crate) use settings::SolverChoice;
pub(crate) use stream::StreamItem;
pub(crate) use unsat::{ClaimCheck, FalseUnsat, ProofOutcome, Recheck, UnsatClaim};

#[cfg(test)]
mod tests;
