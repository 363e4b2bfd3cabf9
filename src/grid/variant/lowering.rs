//! Lowering a rule: the methods with which the catalogue turns it into houses and constraints.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::rule::{Rule, RuleErrorKind};
use crate::grid::constraint::{Automaton, Constraint, Literal, State};
use crate::grid::{Cell, Shape, Value};

/// The most work that encoding a puzzle's rules may take, in pairs of values compared. It is about
/// ten seconds' worth, and is counted before anything is built.
const MAX_WORK: u64 = 1 << 30;

/// A constraint, or a transition of an automaton, is also held in memory, so it counts as this much.
const CONSTRAINT_WORK: u64 = 256;
const TRANSITION_WORK: u64 = 64;
const UNROLLED_WORK: u64 = 128;

/// Beyond this many, a further house is a plain constraint, so that houses can have short ids.
const MAX_HOUSES: usize = 4096;

/// The N cells of a house, with what messages call it.
pub(in crate::grid) struct NamedHouse {
    pub kind: &'static str,
    pub cells: Vec<Cell>,
}

/// What the variant rules add to the rows, columns and regions.
#[derive(Default)]
pub(in crate::grid) struct Lowered {
    pub houses: Vec<NamedHouse>,
    /// Each with the place of the rule that it comes from.
    pub constraints: Vec<(usize, Constraint)>,
    /// What encoding them takes, as [`MAX_WORK`] counts it.
    pub work: u64,
}

pub(super) type LowerResult = Result<(), RuleErrorKind>;

pub(super) struct Lowering<'a> {
    pub shape: Shape,
    /// The boxes, or what replaces them.
    pub regions: &'a [Vec<Cell>],
    pub rules: &'a [Rule],
    /// That of the rule at hand among them.
    pub place: usize,
    pub out: Lowered,
    /// Within [`Self::group`], where nothing is sure to hold and so nothing is a house.
    is_in_group: bool,
}

impl<'a> Lowering<'a> {
    pub fn new(shape: Shape, regions: &'a [Vec<Cell>], rules: &'a [Rule]) -> Self {
        Self { shape, regions, rules, place: 0, out: Lowered::default(), is_in_group: false }
    }

    pub fn side(&self) -> i64 {
        self.shape.side() as i64
    }

    /// The puzzle's rules of any of these names.
    pub fn rules_named(&mut self, names: &[&str]) -> Result<Vec<&'a Rule>, RuleErrorKind> {
        self.charge(self.rules.len() as u64)?;
        Ok(self.rules.iter().filter(|rule| names.contains(&rule.name())).collect())
    }

    /// The cell so many rows down and columns to the right, if that is in the grid.
    pub fn moved(&self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let (row, column) = self.shape.row_and_column(cell);
        let step =
            |from: usize, by| from.checked_add_signed(by).filter(|&to| to < self.shape.side());
        Some(self.shape.cell(step(row, down)?, step(column, right)?))
    }

    /// All pairs of cells that are one of these moves apart.
    pub fn apart(&self, moves: &[(isize, isize)]) -> Vec<(Cell, Cell)> {
        let from = |cell| moves.iter().filter_map(move |&by| Some((cell, self.moved(cell, by)?)));
        self.shape.cells().flat_map(from).collect()
    }

    /// The pairs of orthogonal neighbours that have none of these marks between them.
    pub fn unmarked(&mut self, marks: &[&str]) -> Result<Vec<(Cell, Cell)>, RuleErrorKind> {
        let marked =
            self.rules_named(marks)?.into_iter().map(|rule| (rule.cells[0], rule.cells[1]));
        let marked: HashSet<_> = marked.map(|(a, b)| (a.min(b), a.max(b))).collect();
        Ok(self
            .apart(&[(0, 1), (1, 0)])
            .into_iter()
            .filter(|pair| !marked.contains(pair))
            .collect())
    }

    /// Each two by two cells.
    pub fn squares(&self) -> Vec<[Cell; 4]> {
        let square = |cell| {
            Some([
                cell,
                self.moved(cell, (0, 1))?,
                self.moved(cell, (1, 0))?,
                self.moved(cell, (1, 1))?,
            ])
        };
        self.shape.cells().filter_map(square).collect()
    }

    /// The region that holds the cell, and the cell's place in it.
    pub fn region_of(&self, cell: Cell) -> Option<(&'a [Cell], usize)> {
        self.regions.iter().find_map(|cells| Some((&cells[..], cells.binary_search(&cell).ok()?)))
    }

    pub fn charge(&mut self, work: u64) -> LowerResult {
        self.out.work = self.out.work.saturating_add(work);
        if self.out.work <= MAX_WORK { Ok(()) } else { Err(RuleErrorKind::TooLarge) }
    }

    fn add(&mut self, work: u64, constraint: Constraint) -> LowerResult {
        self.charge(work.max(CONSTRAINT_WORK))?;
        self.out.constraints.push((self.place, constraint));
        Ok(())
    }

    /// Cells that all differ. If they are N, they are a house, which messages call `kind`.
    pub fn distinct(
        &mut self,
        kind: &'static str,
        cells: impl IntoIterator<Item = Cell>,
    ) -> LowerResult {
        let (cells, mut seen): (Vec<_>, _) = (cells.into_iter().collect(), BTreeSet::new());
        if let Some(&twice) = cells.iter().find(|&&cell| !seen.insert(cell)) {
            return Err(RuleErrorKind::Twice(self.shape.name(twice)));
        } else if self.is_in_group {
            return self.pairs(within(&cells, cells.len()), |a, b| a != b);
        } else if cells.len() != self.shape.side() || self.out.houses.len() == MAX_HOUSES {
            return self
                .add((cells.len() * self.shape.side()) as u64, Constraint::AllDifferent(cells));
        }
        self.out.houses.push(NamedHouse { kind, cells });
        Ok(())
    }

    pub fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = (Cell, Cell)>,
        relation: impl Fn(i64, i64) -> bool + Send + Sync + 'static,
    ) -> LowerResult {
        let (relation, work) = (Arc::new(relation), self.shape.area() as u64);
        pairs
            .into_iter()
            .try_for_each(|(a, b)| self.add(work, Constraint::Pair(a, b, relation.clone())))
    }

    /// Each cell of a line stands in the relation to the next.
    pub fn chain(
        &mut self,
        line: &[Cell],
        relation: impl Fn(i64, i64) -> bool + Send + Sync + 'static,
    ) -> LowerResult {
        self.pairs(within(line, 1), relation)
    }

    /// The values times their factors add up to `total`.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) -> LowerResult {
        let mut factors = BTreeMap::new();
        terms.into_iter().for_each(|(cell, factor)| *factors.entry(cell).or_insert(0) += factor);
        let terms: Vec<_> = factors.into_iter().filter(|&(_, factor)| factor != 0).collect();
        // Adding two halves of the cells compares each sum of one with each sum of the other.
        let range = (terms.len() * self.shape.side()) as u64;
        let largest = terms.iter().map(|(_, factor)| factor.unsigned_abs()).max().unwrap_or(0);
        if self.is_in_group {
            let (cells, factors): (Vec<_>, Vec<_>) = terms.into_iter().unzip();
            let add = |&(place, sum): &(usize, i64), value| {
                Some((place + 1, sum + factors[place] * value))
            };
            return self.accepted(&cells, (0, 0), add, |&(_, sum)| sum == total);
        }
        let work = range.saturating_mul(range).max(range.saturating_mul(largest));
        self.add(work, Constraint::Sum(terms, total))
    }

    /// Says which sets of values some cells that differ may hold. That has to follow from the rule's
    /// other constraints: it only helps a solver, and so is left out within a group.
    pub fn hint_sets(
        &mut self,
        cells: &[Cell],
        sets: impl Iterator<Item = Vec<i64>>,
    ) -> LowerResult {
        if self.is_in_group || cells.len() < 2 {
            return Ok(());
        }
        let (mut cells, sets) = (cells.to_vec(), Vec::from_iter(sets));
        cells.sort_unstable();
        self.add(
            (sets.len() * self.shape.side() * cells.len()) as u64,
            Constraint::ValueSet(cells, sets),
        )
    }

    pub fn equal_sums(&mut self, left: &[Cell], right: &[Cell]) -> LowerResult {
        self.sum(times(1, left).chain(times(-1, right)), 0)
    }

    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) -> LowerResult {
        self.add(0, Constraint::Clause(literals.into_iter().collect()))
    }

    /// What `state` says, as one constraint that need not hold.
    pub fn group(
        &mut self,
        state: impl FnOnce(&mut Self) -> LowerResult,
    ) -> Result<Constraint, RuleErrorKind> {
        let (start, was_in_group) = (self.out.constraints.len(), self.is_in_group);
        self.is_in_group = true;
        state(self)?;
        self.is_in_group = was_in_group;
        let mut parts: Vec<_> = self.out.constraints.drain(start..).map(|(_, part)| part).collect();
        Ok(if parts.len() == 1 { parts.remove(0) } else { Constraint::all(parts) })
    }

    /// `state` holds for at least one of the cases.
    pub fn any<T>(
        &mut self,
        cases: impl IntoIterator<Item = T>,
        state: impl Fn(&mut Self, T) -> LowerResult,
    ) -> LowerResult {
        let groups = cases.into_iter().map(|case| self.group(|l| state(l, case)));
        let groups = groups.collect::<Result<_, _>>()?;
        self.add(0, Constraint::any(groups))
    }

    /// The number of parts that hold passes the test.
    pub fn count(
        &mut self,
        parts: impl IntoIterator<Item = Constraint>,
        allows: impl Fn(i64) -> bool,
    ) -> LowerResult {
        let parts = Vec::from_iter(parts);
        let counts = (0..=parts.len()).filter(|&count| allows(count as i64)).collect();
        let work = parts.len() as u64 * (CONSTRAINT_WORK + 16 * parts.len() as u64);
        self.add(work, Constraint::Count(parts, counts))
    }

    /// An automaton with states of any kind reads the cells in order. It is unrolled here, so that one
    /// that blows up is refused, and states with the same future are merged, as in a reduced
    /// decision diagram.
    pub fn accepted<S: Clone + Ord>(
        &mut self,
        cells: &[Cell],
        start: S,
        mut step: impl FnMut(&S, i64) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> LowerResult {
        let (values, mut states, mut layers) = (1..=self.side(), vec![start], Vec::new());
        for _ in cells {
            self.charge(states.len() as u64 * self.side() as u64 * UNROLLED_WORK)?;
            let mut next = Numbered::default();
            let row = |state| values.clone().map(|v| Some(next.of(step(state, v)?))).collect();
            layers.push(states.iter().map(row).collect::<Vec<Vec<Option<usize>>>>());
            states = next.items;
        }
        let mut merged: Vec<_> = states.iter().map(|state| accepts(state).then_some(0)).collect();
        for layer in layers.iter_mut().rev() {
            let mut rows = Numbered::default();
            let merge = |row: &Vec<Option<usize>>| {
                let row: Vec<_> = row.iter().map(|&to| merged[to?]).collect();
                row.iter().any(Option::is_some).then(|| rows.of(row))
            };
            merged = layer.iter().map(merge).collect();
            *layer = rows.items;
        }
        let is_possible = merged[0].is_some();
        let step = move |(place, state): State, value: i64| {
            let to = layers[place as usize].get(state as usize)?[value as usize - 1]?;
            Some((place + 1, to as i64))
        };
        if is_possible { self.sequence(cells.into(), 0, step, |_| true) } else { self.clause([]) }
    }

    /// The cells hold only values that pass the test.
    pub fn only(&mut self, cells: &[Cell], allows: impl Fn(i64) -> bool) -> LowerResult {
        for value in (1..=self.side()).filter(|&value| !allows(value)) {
            cells.iter().try_for_each(|&cell| self.clause([is(cell, value, false)]))?;
        }
        Ok(())
    }

    /// An automaton reads the cells in order. It is in at most `states` states after any cell.
    pub fn sequence(
        &mut self,
        cells: Vec<Cell>,
        states: i64,
        step: impl Fn(State, i64) -> Option<State> + Send + Sync + 'static,
        accepts: impl Fn(State) -> bool + Send + Sync + 'static,
    ) -> LowerResult {
        let transitions = (states as u64).saturating_mul((cells.len() * self.shape.side()) as u64);
        let automaton = Automaton { step: Box::new(step), accepts: Box::new(accepts) };
        self.add(
            transitions.saturating_mul(TRANSITION_WORK),
            Constraint::Sequence(cells, automaton),
        )
    }
}

/// Gives equal items the same number, from 0.
pub(super) struct Numbered<T> {
    pub items: Vec<T>,
    numbers: BTreeMap<T, usize>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: BTreeMap::new() }
    }
}

impl<T: Clone + Ord> Numbered<T> {
    pub fn of(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

/// Says that the cell holds the value.
pub(super) fn holds(cell: Cell, value: i64) -> Constraint {
    Constraint::Clause(vec![is(cell, value, true)])
}

/// `value` must be one of the grid's.
pub(super) fn is(cell: Cell, value: i64, holds: bool) -> Literal {
    Literal { cell, value: value as Value, holds }
}

pub(super) fn times(factor: i64, cells: &[Cell]) -> impl Iterator<Item = (Cell, i64)> {
    cells.iter().map(move |&cell| (cell, factor))
}

/// The pairs of a line's cells that are at most `distance` steps apart, the earlier one first.
pub(super) fn within(line: &[Cell], distance: usize) -> impl Iterator<Item = (Cell, Cell)> {
    let from = move |i: usize| line[i + 1..].iter().take(distance).map(move |&to| (line[i], to));
    (0..line.len()).flat_map(from)
}

pub(super) fn ensure_values(l: &Lowering, values: &[i64]) -> LowerResult {
    match values.iter().find(|value| !(1..=l.side()).contains(value)) {
        Some(value) => Err(RuleErrorKind::OffGrid(format!("the value {value}"), l.shape.side())),
        None => Ok(()),
    }
}

pub(super) fn ensure(condition: bool, need: &'static str) -> LowerResult {
    if condition { Ok(()) } else { Err(RuleErrorKind::Needs(need)) }
}

/// The two ends of a line, and then its inner cells.
pub(super) fn ends_first(line: &[Cell]) -> Vec<Cell> {
    let mut cells = line.to_vec();
    cells.rotate_right(1);
    cells
}
