//! Linear sums.
//!
//! The cells are parted into groups within which all differ. A group has a helper for each value,
//! which says that it is in the group, and one for each set of values that the group may hold. So
//! the solver reasons as a person does: a cage of two cells with the total 17 holds 8 and 9. The
//! groups' totals are then added in a tree. A killer cage is one group, and needs no tree.

use std::collections::BTreeMap;

use super::builder::Builder;
use super::integer::{Bounds, Integer, ordered};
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

pub(super) struct Sums<'a> {
    peers: &'a Peers,
    /// For each group of several cells, the terms that say which values it holds.
    contents: BTreeMap<Vec<Cell>, Vec<Term>>,
}

impl<'a> Sums<'a> {
    pub fn new(peers: &'a Peers) -> Self {
        Self { peers, contents: BTreeMap::new() }
    }

    pub fn add(&mut self, terms: &[(Cell, i64)], total: i64, out: &mut Builder) -> Flow {
        let mut by_factor = BTreeMap::<i64, Vec<Cell>>::new();
        terms.iter().for_each(|&(cell, factor)| by_factor.entry(factor).or_default().push(cell));
        let parts =
            by_factor.into_iter().map(|(factor, cells)| (factor, self.peers.partition(cells)));
        let parts: Vec<_> = parts.collect();
        let groups = parts.iter().flat_map(|(factor, groups)| {
            groups.iter().map(|cells| CellGroup { cells, factor: *factor })
        });
        self.total(&groups.collect::<Vec<_>>(), (total, total), out).map(drop)
    }

    /// The sum of the groups, which has to be within the bounds.
    fn total(&mut self, groups: &[CellGroup], bounds: Bounds, out: &mut Builder) -> Flow<Integer> {
        let halves;
        let groups = match *groups {
            [] => return Integer::of_cases(&within(vec![(0, Term::True)], bounds, out)?, 1, out),
            [group] => match self.cases(group, bounds, out)? {
                Some(cases) => return Integer::of_cases(&cases, group.factor.abs(), out),
                None => {
                    let (left, right) = group.cells.split_at(group.cells.len() / 2);
                    halves = [left, right].map(|cells| CellGroup { cells, ..group });
                    &halves
                }
            },
            _ => groups,
        };
        let (left, right) = groups.split_at(groups.len() / 2);
        let side = *out.values().end();
        let beside = |others: &[CellGroup]| {
            let ranges = others.iter().map(|group| group.range(side));
            ranges.fold(bounds, |(low, high), (least, most)| (low - most, high - least))
        };
        let (left, right) =
            (self.total(left, beside(right), out)?, self.total(right, beside(left), out)?);
        left.plus(&right, bounds, out)
    }

    /// What the group may add within the bounds, each with the term that says so. `None` if it has
    /// too many sets of values, and so has to be halved.
    fn cases(
        &mut self,
        group: CellGroup,
        bounds: Bounds,
        out: &mut Builder,
    ) -> Flow<Option<Vec<(i64, Term)>>> {
        let CellGroup { cells, factor } = group;
        if let [cell] = cells {
            let cases = out.choices(*cell).into_iter().map(|(value, term)| (factor * value, term));
            return within(cases.collect(), bounds, out).map(Some);
        }
        let values: Vec<_> = out.values().filter(|&v| !out.places(cells, v).is_empty()).collect();
        let Some(sets) = value_sets(&values, cells.len(), factor, bounds) else { return Ok(None) };
        let selectors = self.select(cells, &sets, out)?;
        Ok(Some(sets.iter().map(|set| factor * set.iter().sum::<i64>()).zip(selectors).collect()))
    }

    /// A term for each set, which says that the group holds it. It holds no other.
    pub fn select(
        &mut self,
        cells: &[Cell],
        sets: &[Vec<i64>],
        out: &mut Builder,
    ) -> Flow<Vec<Term>> {
        let contents = self.contents(cells, out)?;
        let selectors = out.cases(sets.len())?;
        for (value, &holds) in out.values().zip(contents) {
            for (term, is_in) in [(holds, true), (!holds, false)] {
                let agree =
                    sets.iter().zip(&selectors).filter(|(set, _)| set.contains(&value) == is_in);
                agree.clone().try_for_each(|(_, &selector)| out.implies(selector, [term]))?;
                out.implies(term, agree.map(|(_, &selector)| selector))?;
            }
        }
        Ok(selectors)
    }

    fn contents(&mut self, cells: &[Cell], out: &mut Builder) -> Flow<&[Term]> {
        if !self.contents.contains_key(cells) {
            let terms = out.values().map(|value| out.any(&out.places(cells, value)));
            self.contents.insert(cells.into(), terms.collect::<Flow<_>>()?);
        }
        Ok(&self.contents[cells])
    }

    /// Clauses that follow from the others, but that propagation would not find. A value in a group
    /// leaves every cell that sees the whole group. And a value that is missing from a group in a
    /// house is in the rest of that house.
    pub fn link_to_houses(&self, rules: &Rules, out: &mut Builder) -> Flow {
        for (cells, contents) in &self.contents {
            let houses = || rules.houses_of(cells[0]).iter().map(|&id| rules.house(id).cells);
            let mut peers: Vec<_> = houses().flatten().copied().collect();
            peers.sort_unstable();
            peers.dedup();
            peers.retain(|&cell| self.peers.sees_all(cell, cells));
            for (value, &holds) in out.values().zip(contents) {
                out.places(&peers, value)
                    .iter()
                    .try_for_each(|&place| out.implies(holds, [!place]))?;
            }
            for house in houses().filter(|house| cells.iter().all(|cell| house.contains(cell))) {
                let rest: Vec<_> =
                    house.iter().copied().filter(|cell| !cells.contains(cell)).collect();
                for (value, &holds) in out.values().zip(contents) {
                    out.implies(!holds, out.places(&rest, value))?;
                }
            }
        }
        Ok(())
    }
}

impl CellGroup<'_> {
    /// The least and the most that it can add.
    fn range(self, side: i64) -> Bounds {
        let count = self.cells.len() as i64;
        let least = count * (count + 1) / 2;
        ordered(self.factor * least, self.factor * (count * (side + 1) - least))
    }
}

/// Rules out the cases beyond the bounds, and returns the others.
fn within(
    cases: Vec<(i64, Term)>,
    (low, high): Bounds,
    out: &mut Builder,
) -> Flow<Vec<(i64, Term)>> {
    let (inside, outside): (Vec<_>, Vec<_>) =
        cases.into_iter().partition(|(value, _)| (low..=high).contains(value));
    outside.into_iter().try_for_each(|(_, term)| out.clause([!term])).map(|()| inside)
}
