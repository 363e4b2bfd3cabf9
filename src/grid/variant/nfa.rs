//! The nondeterministic automaton of an `automaton` rule, and the subset construction that makes it
//! deterministic.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::unroll::Interner;

/// The most states and transitions that the subset construction may visit. One subset can be large,
/// so it is not enough to limit the number of subsets.
const MAX_VISITS: usize = 1 << 22;

/// A nondeterministic automaton that starts in state 0.
#[derive(Default)]
pub(super) struct Nfa {
    /// Sorted, so that those for one state and symbol lie together.
    transitions: BTreeSet<LabelledEdge>,
    accepting: HashSet<u32>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LabelledEdge {
    from: u32,
    symbol: u8,
    to: u32,
}

impl Nfa {
    pub fn add_transition(&mut self, from: u32, symbol: u8, to: u32) {
        self.transitions.insert(LabelledEdge { from, symbol, to });
    }

    pub fn add_accepting(&mut self, state: u32) {
        self.accepting.insert(state);
    }

    pub fn transition_count(&self) -> usize {
        self.transitions.len()
    }

    /// Whether no state has two transitions on one symbol.
    pub fn is_deterministic(&self) -> bool {
        let mut seen = HashSet::new();
        self.transitions.iter().all(|transition| seen.insert((transition.from, transition.symbol)))
    }

    /// The states to which the symbol leads from any of these.
    pub fn step(&self, states: &BTreeSet<u32>, symbol: u8) -> BTreeSet<u32> {
        states.iter().flat_map(|&state| self.successors(state, symbol)).collect()
    }

    /// Whether any of these states accepts.
    pub fn accepts(&self, states: &BTreeSet<u32>) -> bool {
        states.iter().any(|state| self.accepting.contains(state))
    }

    fn successors(&self, from: u32, symbol: u8) -> impl Iterator<Item = u32> {
        let first = LabelledEdge { from, symbol, to: 0 };
        let last = LabelledEdge { from, symbol, to: u32::MAX };
        self.transitions.range(first..=last).map(|transition| transition.to)
    }
}

/// A deterministic automaton whose states are numbered subsets of an [`Nfa`]'s. It is built only as
/// far as it is asked for.
pub(super) struct SubsetConstruction {
    nfa: Nfa,
    subsets: Interner<BTreeSet<u32>>,
    /// The steps that have been worked out, by subset and symbol.
    steps: HashMap<(usize, u8), Option<usize>>,
    visits_left: usize,
}

impl SubsetConstruction {
    /// The number of the subset that has only the start state.
    pub const START: usize = 0;

    pub fn new(nfa: Nfa) -> Self {
        let mut subsets = Interner::default();
        subsets.number_of(BTreeSet::from([0]));
        Self { nfa, subsets, steps: HashMap::new(), visits_left: MAX_VISITS }
    }

    /// The subset after a symbol. `None` if it is empty.
    pub fn step(&mut self, subset: usize, symbol: u8) -> Option<usize> {
        if let Some(&known) = self.steps.get(&(subset, symbol)) {
            return known;
        }
        let states = &self.subsets.items[subset];
        let successors = states.iter().flat_map(|&state| self.nfa.successors(state, symbol));
        let successors: Vec<u32> = successors.take(self.visits_left).collect();
        self.visits_left = self.visits_left.saturating_sub(states.len() + successors.len());
        let next = if successors.is_empty() {
            None
        } else {
            Some(self.subsets.number_of(BTreeSet::from_iter(successors)))
        };
        self.steps.insert((subset, symbol), next);
        next
    }

    pub fn accepts(&self, subset: usize) -> bool {
        self.nfa.accepts(&self.subsets.items[subset])
    }

    /// Whether [`MAX_VISITS`] has been reached. If so, the steps may have left states out.
    pub fn is_over_limit(&self) -> bool {
        self.visits_left == 0
    }
}
