//! How likely each clause's variables are to be true, before any search.
//!
//! A variable in short clauses is more likely true than one in long ones. Scaling the variables of
//! each group and clause in turn to a sum of one estimates by how much (Sinkhorn and Knopp, 1967).
//! The estimate for a variable is the product of the scales of its group and its clauses.

use super::groups::ExactlyOnes;
use crate::parallel::{Budget, Stop};
use crate::sat::Var;

/// More rounds do not help the walk.
const ROUNDS: usize = 3;

/// The walk does best when it trusts the estimate a little less than fully.
const TRUST: f32 = 0.8;

/// No prior is further from one than this factor, so that their products stay within an `f32`.
const MOST: f32 = 16.0;

/// The scale of each clause.
pub(super) fn priors(constraints: &ExactlyOnes, budget: Budget) -> Result<Vec<f32>, Stop> {
    let mut estimates = vec![1.0; constraints.vars()];
    let mut normalise = |vars: &[Var]| {
        let scale = vars.iter().map(|var| estimates[var.index()]).sum::<f32>().recip();
        vars.iter().for_each(|var| estimates[var.index()] *= scale);
        scale
    };
    let mut scales = vec![1.0; constraints.clauses.len()];
    for _ in 0..ROUNDS {
        budget.check()?;
        constraints.groups.iter().for_each(|vars| _ = normalise(vars));
        for (vars, scale) in constraints.clauses.iter().zip(&mut scales) {
            *scale *= normalise(vars);
        }
    }
    Ok(scales.into_iter().map(|scale: f32| scale.powf(TRUST).clamp(MOST.recip(), MOST)).collect())
}
