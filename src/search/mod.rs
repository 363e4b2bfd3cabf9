//! The search for solutions: encode, solve, decode, check, block, repeat.
//!
//! [`answer`] makes a [`task`] of each puzzle. The [`schedule`] hands its [`cube`]s to [`ask`], which
//! calls the solver that the [`plan`] has chosen.

mod answer;
mod ask;
mod cube;
mod inquiry;
mod plan;
mod question;
mod schedule;
mod settings;
mod task;

pub(crate) use answer::StreamItem;
pub(crate) use inquiry::{Inquiry, OpenFormula};
pub use question::Uniqueness;
pub(crate) use question::{Ending, Finding, Question};
pub(crate) use settings::Rivals;
pub use settings::Search;

#[cfg(test)]
mod tests;
