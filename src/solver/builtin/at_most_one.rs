//! At-most-one constraints without clauses, as in Liffiton and Maglalang's MiniCard (2012).
//!
//! They propagate exactly what the pairwise clauses would, and load in linear time and space.

use std::ops::Range;

use batsat::{Lit, TheoryArg, Var, lbool};

use crate::sat::Lists;

/// Groups of variables, in each of which at most one may be true.
pub(super) struct AtMostOne {
    /// The variables of all groups, end to end.
    members: Vec<Var>,
    /// The groups of variable v are `groups[first[v]..first[v + 1]]`.
    first: Vec<u32>,
    /// Each is a range of `members`.
    groups: Vec<Range<u32>>,
    /// For each variable that was made false here, the true literal that did it.
    reasons: Vec<Lit>,
}

impl AtMostOne {
    /// Lists the groups of each variable, by a counting sort.
    pub fn new(lists: Lists<Var>, vars: usize) -> Self {
        let mut first = vec![0; vars + 1];
        for var in &lists.items {
            first[var.idx() as usize] += 1;
        }
        for index in 0..vars {
            first[index + 1] += first[index];
        }
        // `first[v]` is now the end of v's groups. They are filled in backwards, which leaves it at
        // their start.
        let mut groups = vec![0..0; lists.items.len()];
        for list in 0..lists.len() {
            let range = lists.range(list);
            for var in &lists.items[range.clone()] {
                let next = &mut first[var.idx() as usize];
                *next -= 1;
                groups[*next as usize] = range.start as u32..range.end as u32;
            }
        }
        Self { members: lists.items, first, groups, reasons: vec![Lit::UNDEF; vars] }
    }

    /// Makes false all that shares a group with a true literal. Returns `false` on a conflict.
    pub fn propagate(&mut self, lit: Lit, solver: &mut TheoryArg) -> bool {
        let index = lit.var().idx() as usize;
        let own_groups = self.first[index] as usize..self.first[index + 1] as usize;
        for group in &self.groups[own_groups] {
            for &other in &self.members[group.start as usize..group.end as usize] {
                let value = solver.value(other);
                if value == lbool::UNDEF {
                    self.reasons[other.idx() as usize] = lit;
                    solver.propagate(Lit::new(other, false));
                } else if value == lbool::TRUE && other != lit.var() {
                    solver.raise_conflict(&[!lit, Lit::new(other, false)], false);
                    return false;
                }
            }
        }
        true
    }

    /// Why `lit` was propagated: the one true literal that shares a group with it.
    pub fn explain(&self, lit: Lit) -> &[Lit] {
        std::slice::from_ref(&self.reasons[lit.var().idx() as usize])
    }
}
