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
const MAX_PRIOR: f32 = 16.0;

/// The *prior* of each clause: its scale, drawn a little towards one.
pub(super) fn priors(constraints: &ExactlyOnes, budget: Budget) -> Result<Vec<f32>, Stop> {
    let mut estimates = vec![1.0; constraints.vars()];
    let mut scales = vec![1.0; constraints.clauses.len()];
    for _ in 0..ROUNDS {
        budget.check()?;
        for vars in constraints.groups.iter() {
            normalise(&mut estimates, vars);
        }
        for (vars, scale) in constraints.clauses.iter().zip(&mut scales) {
            *scale *= normalise(&mut estimates, vars);
        }
    }
    let prior = |scale: f32| scale.powf(TRUST).clamp(MAX_PRIOR.recip(), MAX_PRIOR);
    Ok(scales.into_iter().map(prior).collect())
}

/// Scales the estimates of these variables to a sum of one, and returns the factor.
fn normalise(estimates: &mut [f32], vars: &[Var]) -> f32 {
    let sum: f32 = vars.iter().map(|var| estimates[var.index()]).sum();
    let scale = sum.recip();
    for var in vars {
        estimates[var.index()] *= scale;
    }
    scale
}
