//! Binary clauses over cell variables that follow through chains of helpers.
//!
//! Most ways to write at-most-one hide their pairs so. With a helper h, the clauses (¬x ∨ h) and
//! (¬h ∨ ¬y) hide the pair (¬x ∨ ¬y).

use std::collections::{BTreeMap, BTreeSet};

use crate::sat::Lit;

/// Follows the implications from each true cell variable through helpers, up to the next literal of a
/// cell variable. It stops after `max_steps` implications in all.
pub(super) fn hidden_pairs(
    clauses: &[Vec<Lit>],
    is_helper: impl Fn(Lit) -> bool,
    max_steps: usize,
) -> Vec<Vec<Lit>> {
    let implications = implications_with_helpers(clauses, &is_helper);
    let starts = implications.keys().filter(|&&lit| lit.is_positive() && !is_helper(lit));
    let mut pairs = Vec::new();
    let mut steps = 0;
    for &start in starts {
        let mut seen = BTreeSet::from([start]);
        let mut to_follow = vec![start];
        while let Some(lit) = to_follow.pop() {
            let Some(implied_lits) = implications.get(&lit) else { continue };
            for &implied in implied_lits {
                if steps == max_steps {
                    return pairs;
                }
                steps += 1;
                if !is_helper(implied) {
                    pairs.push(vec![!start, implied]);
                } else if seen.insert(implied) {
                    to_follow.push(implied);
                }
            }
        }
    }
    pairs
}

/// The literals that each literal implies by a binary clause that has a helper.
fn implications_with_helpers(
    clauses: &[Vec<Lit>],
    is_helper: impl Fn(Lit) -> bool,
) -> BTreeMap<Lit, Vec<Lit>> {
    let mut implications = BTreeMap::<Lit, Vec<Lit>>::new();
    for clause in clauses {
        if let [a, b] = clause[..]
            && (is_helper(a) || is_helper(b))
        {
            implications.entry(!a).or_default().push(b);
            implications.entry(!b).or_default().push(a);
        }
    }
    implications
}
