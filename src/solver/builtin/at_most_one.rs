//! At-most-one constraints without clauses, as in Liffiton and Maglalang's MiniCard (2012).
//!
//! They propagate exactly what the pairwise clauses would, and load in linear time and space.

use batsat::{Lit, TheoryArg, Var, lbool};

/// The constraints as they are loaded. All their literals are positive.
#[derive(Default)]
pub(super) struct Groups {
    members: Vec<Var>,
    ends: Vec<u32>,
}

impl Groups {
    pub fn add(&mut self, lits: &[Lit]) {
        self.members.extend(lits.iter().map(|lit| lit.var()));
        self.ends.push(self.members.len() as u32);
    }

    /// Lists the groups of each variable, by a counting sort.
    pub fn index(self, vars: usize) -> AtMostOne {
        let mut first = vec![0; vars + 1];
        self.members.iter().for_each(|var| first[var.idx() as usize] += 1);
        for var in 0..vars {
            first[var + 1] += first[var];
        }
        let mut groups = vec![(0, 0); self.members.len()];
        let mut start = 0;
        for end in self.ends {
            for var in &self.members[start as usize..end as usize] {
                let next = &mut first[var.idx() as usize];
                *next -= 1;
                groups[*next as usize] = (start, end);
            }
            start = end;
        }
        AtMostOne { members: self.members, first, groups, reasons: vec![Lit::UNDEF; vars] }
    }
}

pub(super) struct AtMostOne {
    members: Vec<Var>,
    /// Variable v is in `groups[first[v]..first[v + 1]]`, each a range of `members`.
    first: Vec<u32>,
    groups: Vec<(u32, u32)>,
    /// For each variable that was made false here, the true literal that did it.
    reasons: Vec<Lit>,
}

impl AtMostOne {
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
