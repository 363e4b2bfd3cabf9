//! Linear sums.
//!
//! The cells are parted into groups within which all differ. A group has a helper for each value,
//! which says that it is in the group, and one for each set of values that the group may hold. So
//! the solver reasons as a person does: a cage of two cells with the total 17 holds 8 and 9. The
//! groups' totals are then added in a tree. A killer cage is one group, and needs no tree.
//!
//! A group with s sets takes at most N + s helpers, and N(s + 2) clauses tie the two kinds
//! together. [`super::integer`] has the paper and the counts for the tree.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::bounds::Bounds;
use super::builder::{Builder, ValueTerm};
use super::integer::Integer;
use super::peers::Peers;
use super::value_sets::value_sets;
use crate::encode::Term;
use crate::grid::{Cell, Rules};
use crate::sat::Flow;

/// Cells that all differ, and the factor that they share.
#[derive(Clone, Copy)]
struct CellGroup<'a> {
    cells: &'a [Cell],
    factor: i64,
}

impl CellGroup<'_> {
    /// The least and the most that the group can add to a sum.
    fn range(self, values: RangeInclusive<i64>) -> Bounds {
        let count = self.cells.len() as i64;
        // The values differ, so they lie at least 0, 1, 2 and so on from either end.
        let spread = count * (count - 1) / 2;
        let lowest_values = count * values.start() + spread;
        let highest_values = count * values.end() - spread;
        Bounds::between(self.factor * lowest_values, self.factor * highest_values)
    }

    fn halves(self) -> [Self; 2] {
        let (left, right) = self.cells.split_at(self.cells.len() / 2);
        [Self { cells: left, ..self }, Self { cells: right, ..self }]
    }
}

/// Encodes the sums of one formula. Sums that have a group in common share its helpers for values.
pub(super) struct Sums<'a> {
    peers: &'a Peers,
    /// For each group of several cells, the terms that say which values it holds.
    contents: BTreeMap<Vec<Cell>, Vec<Term>>,
}

impl<'a> Sums<'a> {
    pub fn new(peers: &'a Peers) -> Self {
        Self { peers, contents: BTreeMap::new() }
    }

    /// States that the values of the cells, times their factors, add up to the total.
    pub fn require(&mut self, terms: &[(Cell, i64)], total: i64, out: &mut Builder) -> Flow {
        let mut by_factor = BTreeMap::<i64, Vec<Cell>>::new();
        for &(cell, factor) in terms {
            by_factor.entry(factor).or_default().push(cell);
        }
        let mut partitions = Vec::new();
        for (factor, cells) in by_factor {
            partitions.push((factor, self.peers.partition(cells)));
        }
        let mut groups = Vec::new();
        for (factor, partition) in &partitions {
            groups.extend(partition.iter().map(|cells| CellGroup { cells, factor: *factor }));
        }
        self.total(&groups, Bounds::exactly(total), out)?;
        Ok(())
    }

    /// The sum of the groups, which has to be within the bounds.
    fn total(&mut self, groups: &[CellGroup], bounds: Bounds, out: &mut Builder) -> Flow<Integer> {
        match *groups {
            [] => {
                let zero = ValueTerm { value: 0, term: Term::True };
                let cases = keep_within([zero], bounds, out)?;
                Integer::of_cases(&cases, 1, out)
            }
            [group] => match self.cases(group, bounds, out)? {
                Some(cases) => Integer::of_cases(&cases, group.factor.abs(), out),
                None => self.total_by_halves(&group.halves(), bounds, out),
            },
            _ => self.total_by_halves(groups, bounds, out),
        }
    }

    /// One node of the tree: the sum of the first half of the groups, plus that of the second.
    fn total_by_halves(
        &mut self,
        groups: &[CellGroup],
        bounds: Bounds,
        out: &mut Builder,
    ) -> Flow<Integer> {
        let (left, right) = groups.split_at(groups.len() / 2);
        let left_total = self.total(left, bounds_without(right, bounds, out.numbers()), out)?;
        let right_total = self.total(right, bounds_without(left, bounds, out.numbers()), out)?;
        left_total.plus(&right_total, bounds, out)
    }

    /// What the group may add within the bounds, each with the term that says so. `None` if it has
    /// too many sets of values, and so has to be halved.
    fn cases(
        &mut self,
        CellGroup { cells, factor }: CellGroup,
        bounds: Bounds,
        out: &mut Builder,
    ) -> Flow<Option<Vec<ValueTerm>>> {
        if let [cell] = *cells {
            let scale = |ValueTerm { value, term }| ValueTerm { value: factor * value, term };
            let cases = out.candidates(cell).into_iter().map(scale);
            return keep_within(cases, bounds, out).map(Some);
        }
        let has_a_place = |&value: &i64| !out.places(cells, value).is_empty();
        let values: Vec<i64> = out.numbers().filter(has_a_place).collect();
        let Some(sets) = value_sets(&values, cells.len(), factor, bounds) else { return Ok(None) };
        let selectors = self.select(cells, &sets, out)?;
        let totals = sets.iter().map(|set| factor * set.iter().sum::<i64>());
        let cases = totals.zip(selectors).map(|(value, term)| ValueTerm { value, term });
        Ok(Some(cases.collect()))
    }

    /// A *selector* for each set: a term that says that the cells hold those values and no others.
    pub fn select(
        &mut self,
        cells: &[Cell],
        sets: &[Vec<i64>],
        out: &mut Builder,
    ) -> Flow<Vec<Term>> {
        let contents = self.contents(cells, out)?;
        let selectors = out.cases(sets.len())?;
        for (value, &is_held) in out.numbers().zip(contents) {
            let all = sets.iter().zip(&selectors);
            let with_value = all.clone().filter(|(set, _)| set.contains(&value));
            equate_with_any(is_held, with_value.map(|(_, &selector)| selector), out)?;
            let without_value = all.filter(|(set, _)| !set.contains(&value));
            equate_with_any(!is_held, without_value.map(|(_, &selector)| selector), out)?;
        }
        Ok(selectors)
    }

    /// For each value, a term that says that one of the cells holds it. They are made on first use.
    fn contents(&mut self, cells: &[Cell], out: &mut Builder) -> Flow<&[Term]> {
        if !self.contents.contains_key(cells) {
            let mut terms = Vec::new();
            for value in out.numbers() {
                terms.push(out.any(&out.places(cells, value))?);
            }
            self.contents.insert(cells.into(), terms);
        }
        Ok(&self.contents[cells])
    }

    /// Adds clauses that follow from the others, but that propagation would not find.
    pub fn link_to_houses(&self, rules: &Rules, out: &mut Builder) -> Flow {
        for (group, contents) in &self.contents {
            let houses = rules.houses_of(group[0]).iter().map(|&id| rules.house(id).cells);
            let peers = self.peers_among(houses.clone(), group);
            exclude_from_peers(contents, &peers, out)?;
            for house in houses {
                if group.iter().all(|cell| house.contains(cell)) {
                    require_in_rest_of_house(contents, group, house, out)?;
                }
            }
        }
        Ok(())
    }

    /// The cells of these houses that see the whole group, in row order.
    fn peers_among<'h>(
        &self,
        houses: impl Iterator<Item = &'h [Cell]>,
        group: &[Cell],
    ) -> Vec<Cell> {
        let mut peers: Vec<Cell> = houses.flatten().copied().collect();
        peers.sort_unstable();
        peers.dedup();
        peers.retain(|&cell| self.peers.sees_all(cell, group));
        peers
    }
}

/// A value that a group holds is in no cell that sees the whole group.
fn exclude_from_peers(contents: &[Term], peers: &[Cell], out: &mut Builder) -> Flow {
    for (value, &is_held) in out.numbers().zip(contents) {
        for place in out.places(peers, value) {
            out.implies(is_held, [!place])?;
        }
    }
    Ok(())
}

/// A value that is missing from a group within a house is in the rest of that house.
fn require_in_rest_of_house(
    contents: &[Term],
    group: &[Cell],
    house: &[Cell],
    out: &mut Builder,
) -> Flow {
    let rest: Vec<Cell> = house.iter().copied().filter(|cell| !group.contains(cell)).collect();
    for (value, &is_held) in out.numbers().zip(contents) {
        out.implies(!is_held, out.places(&rest, value))?;
    }
    Ok(())
}

/// States that `term` is true exactly when one of the selectors is.
fn equate_with_any(
    term: Term,
    selectors: impl Iterator<Item = Term> + Clone,
    out: &mut Builder,
) -> Flow {
    for selector in selectors.clone() {
        out.implies(selector, [term])?;
    }
    out.implies(term, selectors)
}

/// The bounds on the rest of a sum, once these groups are taken out of it.
fn bounds_without(groups: &[CellGroup], bounds: Bounds, values: RangeInclusive<i64>) -> Bounds {
    groups.iter().fold(bounds, |rest, group| rest.minus(group.range(values.clone())))
}

/// Rules out the cases beyond the bounds, and returns the others.
fn keep_within(
    cases: impl IntoIterator<Item = ValueTerm>,
    bounds: Bounds,
    out: &mut Builder,
) -> Flow<Vec<ValueTerm>> {
    let mut kept = Vec::new();
    for case in cases {
        if bounds.contains(case.value) {
            kept.push(case);
        } else {
            out.clause([!case.term])?;
        }
    }
    Ok(kept)
}
