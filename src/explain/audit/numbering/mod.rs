//! Which grid a formula speaks of, and whether it is numbered as we were told.
//!
//! A clause is *natural* if its literals have one sign and are about one cell, or one value in one house.
//! Most clauses over the cell variables are, but only under the right numbering and shape. So [`fit`]
//! counts them under one reading of the variables, [`evidence`] chooses the clauses to count and guesses
//! the shape, and [`misfit`] says whether another reading does better than the stated one.

mod evidence;
mod fit;
mod hidden_pairs;
mod misfit;

pub(crate) use evidence::Evidence;
pub(crate) use misfit::{FitTest, Misfit, ShapeOrigin};
