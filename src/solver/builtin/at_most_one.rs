//! At-most-one constraints without clauses, as in Liffiton and Maglalang's MiniCard (2012).
//!
//! They propagate exactly what the pairwise clauses would, and load in linear time and space.

use batsat::{Lit, TheoryArg, Var, lbool};

use crate::solver::lists::Lists;

/// Groups of variables, in each of which at most one may be true.
pub(super) struct AtMostOne {
    members: Vec<Var>,
    /// Variable v is in `groups[first[v]..first[v + 1]]`, each a range of `members`.
    first: Vec<u32>,
    groups: Vec<(u32, u32)>,
    /// For each variable that was made false here, the true literal that did it.
    reasons: Vec<Lit>,
}

impl AtMostOne {
    /// Lists the groups of each variable, by a counting sort.
    pub fn new(lists: Lists<Var>, vars: usize) -> Self {
        let mut first = vec![0; vars + 1];
        lists.items.iter().for_each(|var| first[var.idx() as usize] += 1);
        (0..vars).for_each(|var| first[var + 1] += first[var]);
        let mut groups = vec![(0, 0); lists.items.len()];
        for range in (0..lists.len()).map(|index| lists.range(index)) {
            for var in &lists.items[range.clone()] {
                let next = &mut first[var.idx() as usize];
                *next -= 1;
                groups[*next as usize] = (range.start as u32, range.end as u32);
            }
        }
        Self { members: lists.items, first, groups, reasons: vec![Lit::UNDEF; vars] }
    }

    /// Makes false all that shares a group with a true literal. Returns `false` on a conflict.
    pub fn propagate(&mut self, lit: Lit, solver: &mut TheoryArg) -> bool {
        let index = lit.var().idx() as usize;
        for &(start, end) in
            &self.groups[self.first[index] as usize..self.first[index + 1] as usize]
        {
            for &other in &self.members[start as usize..end as usize] {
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

    pub fn explain(&self, lit: Lit) -> &[Lit] {
        std::slice::from_ref(&self.reasons[lit.var().idx() as usize])
    }
}
