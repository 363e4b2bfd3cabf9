//! What it takes to believe that a formula has no model.
//!
//! A model can be checked against the rules, but UNSAT is only a solver's word. Two things can back
//! that word: a [checked proof](proof), or a [second opinion](second_opinion) from a search of our
//! own. They are used in three ways.
//!
//! | Way | When | What backs it |
//! | --- | --- | --- |
//! | [`confirm`] | By default, after each UNSAT of a program | Its proof, or else a second opinion |
//! | [`certify`](mod@certify) | Under `--certify`, once for each puzzle | Only a proof, whoever answered |
//! | [`recheck`] | In `sudoku-bench`, after a program's timed run | Its proof, or else a second opinion |

mod certify;
mod confirm;
mod kept_proof;
mod proof;
mod recheck;
mod second_opinion;

pub(super) use certify::{Completeness, MAX_SOLUTIONS, certify};
pub(super) use confirm::{Confirmed, Program};
pub(crate) use recheck::{ClaimCheck, FalseUnsat, ProofOutcome, Recheck, UnsatClaim};
pub(super) use second_opinion::Subject;
