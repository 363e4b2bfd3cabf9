//! A forward DRAT checker.
//!
//! It holds a set of clauses, and the *units* that unit propagation derives from them. Invariant:
//! if the formula has a model, so have these clauses and units together. A lemma keeps that true if
//! it is *RUP*, which means that assuming it false propagates to a conflict, or if it is *RAT*: on
//! its first literal, every resolvent with a clause or unit is RUP. A deletion keeps it true
//! anyway. So once the units conflict, the formula has no model.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use crate::parallel::{Budget, StepCounter};
use crate::sat::{Flow, Formula, Halt, Lit, Sink, Var};

/// How many steps are taken or literals propagated between two looks at the budget.
const CHECK_EVERY: u32 = 256;

type ClauseId = u32;

#[derive(Clone, Copy)]
struct Watch {
    clause: ClauseId,
    /// One of the clause's literals. While that is true, the clause needs no visit.
    blocker: Lit,
}

/// What a visit to a clause means for the watch that led to it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WatchUpdate {
    Keep,
    /// The clause is watched by another literal now, or has been deleted.
    Remove,
    /// All the clause's literals are false. The watch is kept.
    Conflict,
}

#[derive(Default)]
pub(super) struct Checker<'a> {
    lits: Vec<Lit>,
    /// Each is a range of `lits`, empty once deleted. Its first two literals are watched.
    clauses: Vec<Range<usize>>,
    /// By literal: whether it is true, and the clauses that watch it.
    is_true: Vec<bool>,
    watches: Vec<Vec<Watch>>,
    /// By literal: whether the clause that is being taken has it already. Else all false.
    is_seen: Vec<bool>,
    /// The true literals: the units and, during the check of a lemma, what follows from it.
    trail: Vec<Lit>,
    /// How many literals of the trail have been propagated.
    propagated: usize,
    is_refuted: bool,

    /// The clauses by their literals in any order. Made only if the proof deletes.
    by_content: HashMap<u64, Vec<ClauseId>>,
    /// How many of `clauses` have been entered in `by_content`.
    in_by_content: usize,
    /// By literal, the clauses that hold it. Made only if a lemma is not RUP.
    occurrences: HashMap<Lit, Vec<ClauseId>>,
    /// How many of `clauses` have been entered in `occurrences`.
    in_occurrences: usize,

    /// A proof may bring in variables with any number. They are renamed to follow the formula's.
    formula_vars: usize,
    new_vars: HashMap<Var, Var>,
    work: StepCounter<'a>,
}

impl Sink for Checker<'_> {
    /// Takes a clause on trust.
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        let start = self.lits.len();
        self.append_distinct(lits);
        let is_true = &self.is_true;
        let is_false = |lit: Lit| is_true[(!lit).index()];
        let clause = &mut self.lits[start..];
        // The false literals go last, so that the watches are on others.
        clause.sort_by_key(|&lit| is_false(lit));
        let open = clause.iter().take_while(|&&lit| !is_false(lit)).count();
        let is_satisfied = clause.iter().any(|lit| is_true[lit.index()]);
        match clause[..open] {
            // Units are never taken back, so a clause that one satisfies need not be kept.
            _ if is_satisfied => {}
            [] => self.is_refuted = true,
            [unit] => {
                // Nothing backtracks over this assumption, so the literal stays true as a unit.
                let conflicts = self.conflicts_if_false(&[!unit])?;
                self.is_refuted |= conflicts;
            }
            [first, second, ..] => {
                let clause = ClauseId::try_from(self.clauses.len()).or(Err(Halt))?;
                self.watches[first.index()].push(Watch { clause, blocker: second });
                self.watches[second.index()].push(Watch { clause, blocker: first });
                self.clauses.push(start..self.lits.len());
                return Ok(());
            }
        }
        self.lits.truncate(start);
        Ok(())
    }
}

impl<'a> Checker<'a> {
    /// This and the other calls halt when the budget ends.
    pub fn new(formula: &dyn Formula, budget: Budget<'a>) -> Flow<Self> {
        let mut checker = Self { work: budget.checked_every(CHECK_EVERY), ..Self::default() };
        checker.formula_vars = formula.emit(&mut checker)?;
        Ok(checker)
    }

    pub fn is_refuted(&self) -> bool {
        self.is_refuted
    }

    pub fn into_units(self) -> Vec<Lit> {
        self.trail
    }

    /// Adds the clause if it is RUP or RAT, and says whether it is.
    pub fn add_lemma(&mut self, lemma: &[Lit]) -> Flow<bool> {
        let lemma = self.rename(lemma)?;
        let units = self.trail.len();
        // If the pivot's negation is a unit, their resolvent is the lemma itself, and is not RUP.
        let pivot = lemma.first().copied().filter(|&pivot| !self.holds(!pivot));
        let mut follows = self.conflicts_if_false(&lemma)?;
        if !follows && let Some(pivot) = pivot {
            follows = self.is_rat(pivot)?;
        }
        self.backtrack(units);
        if follows {
            self.clause(&lemma)?;
        }
        Ok(follows)
    }

    /// With the lemma assumed false: whether each clause with the pivot's negation conflicts if its
    /// other literals are false too.
    fn is_rat(&mut self, pivot: Lit) -> Flow<bool> {
        self.update_occurrences();
        let assumed = self.trail.len();
        let candidates = self.occurrences.entry(!pivot).or_default();
        candidates.retain(|&id| !self.clauses[id as usize].is_empty());
        for id in candidates.clone() {
            self.work.step().or(Err(Halt))?;
            let rest: Vec<Lit> =
                self.lits_of(id).iter().copied().filter(|&lit| lit != !pivot).collect();
            let conflicts = self.conflicts_if_false(&rest)?;
            self.backtrack(assumed);
            if !conflicts {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Enters the clauses that were added since the last call.
    fn update_occurrences(&mut self) {
        for id in self.in_occurrences..self.clauses.len() {
            for &lit in &self.lits[self.clauses[id].clone()] {
                self.occurrences.entry(lit).or_default().push(id as ClauseId);
            }
        }
        self.in_occurrences = self.clauses.len();
    }

    /// Deletes the clause, and says whether it did. A clause that a unit satisfies stays: it may be
    /// that unit's reason, and solvers delete reasons though they go on using the unit.
    pub fn delete(&mut self, clause: &[Lit]) -> Flow<bool> {
        let mut clause = self.rename(clause)?;
        clause.sort_unstable();
        clause.dedup();
        self.update_by_content();
        let key = hash(&clause);
        let Some(mut same_hash) = self.by_content.remove(&key) else { return Ok(false) };
        let is_same = |lits: &[Lit]| {
            lits.len() == clause.len() && lits.iter().all(|lit| clause.binary_search(lit).is_ok())
        };
        let is_satisfied = clause.iter().any(|&lit| self.holds(lit));
        let position = if is_satisfied {
            None
        } else {
            same_hash.iter().position(|&id| is_same(self.lits_of(id)))
        };
        if let Some(position) = position {
            let id = same_hash.swap_remove(position);
            self.clauses[id as usize] = 0..0;
        }
        if !same_hash.is_empty() {
            self.by_content.insert(key, same_hash);
        }
        Ok(position.is_some())
    }

    /// Enters the clauses that were added since the last call.
    fn update_by_content(&mut self) {
        for id in self.in_by_content..self.clauses.len() {
            let id = id as ClauseId;
            let key = hash(self.lits_of(id));
            self.by_content.entry(key).or_default().push(id);
        }
        self.in_by_content = self.clauses.len();
    }

    /// Assumes that all the literals are false, and propagates.
    fn conflicts_if_false(&mut self, lits: &[Lit]) -> Flow<bool> {
        for &lit in lits {
            if self.holds(lit) {
                return Ok(true);
            }
            if !self.holds(!lit) {
                self.assign(!lit);
            }
        }
        while let Some(&lit) = self.trail.get(self.propagated) {
            self.work.step().or(Err(Halt))?;
            self.propagated += 1;
            let conflicts = self.visit_watchers(!lit);
            if conflicts {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Visits the clauses that watch a literal that has become false, up to the first conflict.
    /// Says whether there was one.
    #[inline]
    fn visit_watchers(&mut self, falsified: Lit) -> bool {
        let mut watches = mem::take(&mut self.watches[falsified.index()]);
        let mut conflicts = false;
        // One pass both visits the clauses and closes the gaps that removed watches leave.
        watches.retain_mut(|watch| {
            if conflicts || self.holds(watch.blocker) {
                return true;
            }
            let update = self.visit(watch, falsified);
            conflicts = update == WatchUpdate::Conflict;
            update != WatchUpdate::Remove
        });
        self.watches[falsified.index()] = watches;
        conflicts
    }

    /// Finds the clause another literal to watch. If it has none, it is a unit or a conflict.
    fn visit(&mut self, watch: &mut Watch, falsified: Lit) -> WatchUpdate {
        let is_true = &self.is_true;
        let range = self.clauses[watch.clause as usize].clone();
        let [first, second, rest @ ..] = &mut self.lits[range] else {
            // The clause has been deleted.
            return WatchUpdate::Remove;
        };
        // From here on, the false literal is the second.
        if *first == falsified {
            mem::swap(first, second);
        }
        watch.blocker = *first;
        if is_true[first.index()] {
            return WatchUpdate::Keep;
        }
        if let Some(not_false) = rest.iter_mut().find(|lit| !is_true[(!**lit).index()]) {
            mem::swap(second, not_false);
            self.watches[second.index()].push(*watch);
            return WatchUpdate::Remove;
        }
        if self.holds(!watch.blocker) {
            return WatchUpdate::Conflict;
        }
        self.assign(watch.blocker);
        WatchUpdate::Keep
    }

    fn holds(&self, lit: Lit) -> bool {
        self.is_true[lit.index()]
    }

    fn assign(&mut self, lit: Lit) {
        self.is_true[lit.index()] = true;
        self.trail.push(lit);
    }

    /// Shortens the trail to `length`, which must be a point at which all had been propagated.
    fn backtrack(&mut self, length: usize) {
        for lit in self.trail.drain(length..) {
            self.is_true[lit.index()] = false;
        }
        self.propagated = length;
    }

    fn lits_of(&self, id: ClauseId) -> &[Lit] {
        &self.lits[self.clauses[id as usize].clone()]
    }

    /// Appends each of these literals to `self.lits`, but for repeats.
    fn append_distinct(&mut self, lits: &[Lit]) {
        for &lit in lits {
            self.declare(lit.var());
            let is_seen = &mut self.is_seen[lit.index()];
            if !*is_seen {
                *is_seen = true;
                self.lits.push(lit);
            }
        }
        for lit in lits {
            self.is_seen[lit.index()] = false;
        }
    }

    /// Makes room for the variable in the tables that go by literal.
    fn declare(&mut self, var: Var) {
        let lits = 2 * (var.index() + 1);
        if self.is_true.len() < lits {
            self.is_true.resize(lits, false);
            self.is_seen.resize(lits, false);
            self.watches.resize_with(lits, Vec::new);
        }
    }

    /// A step's literals, with the proof's own variables numbered after the formula's.
    fn rename(&mut self, lits: &[Lit]) -> Flow<Vec<Lit>> {
        self.work.step().or(Err(Halt))?;
        let mut renamed = Vec::with_capacity(lits.len());
        for lit in lits {
            let mut var = lit.var();
            if var.index() >= self.formula_vars {
                let next = Var::from_index(self.formula_vars + self.new_vars.len());
                var = *self.new_vars.entry(var).or_insert(next);
            }
            self.declare(var);
            renamed.push(var.lit(lit.is_positive()));
        }
        Ok(renamed)
    }
}

/// A hash that is the same for any order of the literals, since it is a sum over them.
fn hash(lits: &[Lit]) -> u64 {
    /// 2⁶⁴ over the golden ratio, as in Fibonacci hashing.
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut sum = 0u64;
    for lit in lits {
        let bits = (lit.index() as u64 + 1).wrapping_mul(MULTIPLIER);
        sum = sum.wrapping_add(bits ^ (bits >> 29));
    }
    sum
}
