//! An automaton unrolled over a fixed number of cells, into a layered decision diagram.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::grid::Edge;

/// For one state: where each value leads, from the lowest on. An entry is the number of a state in the
/// next layer, or `None` if the value breaks the rule.
type Successors = Vec<Option<usize>>;

/// A layer for each cell, with the states that can be reached before that cell is read.
pub(super) struct DecisionDiagram {
    values: RangeInclusive<i64>,
    layers: Vec<Vec<Successors>>,
}

impl DecisionDiagram {
    /// A diagram without layers, for cells that hold these values.
    pub fn new(values: RangeInclusive<i64>) -> Self {
        Self { values, layers: Vec::new() }
    }

    /// Adds the layer for one more cell, which is read in one of `states`. Returns the states after it.
    pub fn push_layer<S: Clone + Ord>(
        &mut self,
        states: &[S],
        mut step: impl FnMut(&S, i64) -> Option<S>,
    ) -> Vec<S> {
        let mut next_states = Interner::default();
        let mut layer = Vec::with_capacity(states.len());
        for state in states {
            let mut successors = Vec::with_capacity(self.values.clone().count());
            for value in self.values.clone() {
                match step(state, value) {
                    Some(next) => successors.push(Some(next_states.number_of(next))),
                    None => successors.push(None),
                }
            }
            layer.push(successors);
        }
        self.layers.push(layer);
        next_states.items
    }

    /// Drops the states that lead to no accepting one, and merges those with the same future, from
    /// the last layer to the first. `accepting` has an item for each state after the last cell.
    ///
    /// `None` if no values are accepted at all.
    pub fn reduced(mut self, accepting: impl Iterator<Item = bool>) -> Option<Self> {
        // For each state of the following layer, its number after merging, or `None` if it is dropped.
        let mut renumbered: Vec<_> = accepting.map(|accepts| accepts.then_some(0)).collect();
        for layer in self.layers.iter_mut().rev() {
            let mut merged = Interner::default();
            let mut numbers = Vec::with_capacity(layer.len());
            for old in layer.iter() {
                let successors: Successors = old.iter().map(|&next| renumbered[next?]).collect();
                if successors.iter().any(Option::is_some) {
                    numbers.push(Some(merged.number_of(successors)));
                } else {
                    numbers.push(None);
                }
            }
            *layer = merged.items;
            renumbered = numbers;
        }
        let start_is_kept = renumbered[0].is_some();
        start_is_kept.then_some(self)
    }

    /// The state of the next layer to which a value leads.
    pub fn successor(&self, layer: usize, state: usize, value: i64) -> Option<usize> {
        let successors = self.layers[layer].get(state)?;
        successors[(value - self.values.start()) as usize]
    }
}

/// Does for the layers of a nondeterministic automaton what [`DecisionDiagram::reduced`] does for a
/// deterministic one. If no values are accepted at all, no edge is left.
pub(super) fn reduce_layers(layers: &mut [Vec<Edge>], accepting: impl Iterator<Item = bool>) {
    // For each state of the following layer that is kept, its number after merging.
    let accepting_states = accepting.enumerate().filter(|&(_, accepts)| accepts);
    let mut renumbered: BTreeMap<usize, usize> =
        accepting_states.map(|(state, _)| (state, 0)).collect();
    for layer in layers.iter_mut().rev() {
        // For each state, the values that lead on from it, each with its target.
        let mut futures = BTreeMap::<usize, BTreeSet<(i64, usize)>>::new();
        for edge in layer.drain(..) {
            if let Some(&to) = renumbered.get(&edge.to) {
                futures.entry(edge.from).or_default().insert((edge.value, to));
            }
        }
        let mut merged = Interner::default();
        renumbered.clear();
        for (state, future) in futures {
            renumbered.insert(state, merged.number_of(future));
        }
        for (from, future) in merged.items.into_iter().enumerate() {
            layer.extend(future.into_iter().map(|(value, to)| Edge { from, value, to }));
        }
    }
}

/// Numbers items from 0 as they first appear, and gives equal items the same number.
pub(super) struct Interner<T> {
    /// The different items, each at its number.
    pub items: Vec<T>,
    numbers: BTreeMap<T, usize>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: BTreeMap::new() }
    }
}

impl<T: Clone + Ord> Interner<T> {
    pub fn number_of(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
