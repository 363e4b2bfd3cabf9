//! Lowering a rule: the methods with which the catalogue turns it into houses and constraints.
//!
//! In the rules' code, a value of type `i64` is the number as a player writes it, which may be 0.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::error::RuleErrorKind;
use super::rule::Rule;
use super::unroll::DecisionDiagram;
use crate::grid::constraint::{Automaton, Constraint, Literal, State};
use crate::grid::{Board, Cell, Number};

/// The most work that encoding a puzzle's rules may take, in pairs of values compared. It is about
/// ten seconds' worth, and is counted before anything is built.
const MAX_WORK: u64 = 1 << 30;

// What is held in memory also counts as work.
/// The least that a constraint counts for.
const CONSTRAINT_WORK: u64 = 256;
/// A transition that an automaton may have.
pub(super) const TRANSITION_WORK: u64 = 64;
/// A transition of an automaton that is unrolled here.
const UNROLLED_WORK: u64 = 128;
/// Each pair of the parts that a count is over.
const COUNTED_PAIR_WORK: u64 = 16;
/// A literal, for the rules that make long clauses.
pub(super) const LITERAL_WORK: u64 = 8;

/// Beyond this many, a further house is a plain constraint, so that houses can have short ids.
const MAX_HOUSES: usize = 4096;

/// The cells of a house, with what messages call it.
pub(in crate::grid) struct NamedHouse {
    pub kind: &'static str,
    pub cells: Vec<Cell>,
}

/// What the variant rules add to the rows, columns and regions.
#[derive(Default)]
pub(in crate::grid) struct Lowered {
    pub houses: Vec<NamedHouse>,
    /// Each with the index of the rule that it comes from.
    pub constraints: Vec<(usize, Constraint)>,
    /// What encoding them takes, as [`MAX_WORK`] counts it.
    pub work: u64,
}

pub(super) type LowerResult = Result<(), RuleErrorKind>;

/// What becomes of the automaton of an `automaton` rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Automata {
    /// It is made deterministic. That gives clauses that propagate well, but may take exponentially
    /// many states.
    Determinised,
    AsWritten,
}

/// Gathers the houses and constraints of a puzzle's rules, one rule after another.
pub(super) struct Lowering<'a> {
    pub board: &'a Board,
    /// The boxes, or what replaces them. Each has its cells in row order.
    pub regions: &'a [Vec<Cell>],
    /// All of the puzzle's variant rules, since one may depend on others.
    pub rules: &'a [Rule],
    /// The index in `rules` of the rule that is being lowered.
    pub rule_index: usize,
    pub automata: Automata,
    pub out: Lowered,
    /// Whether this is within [`Self::group`], where nothing is sure to hold and so nothing is a house.
    is_in_group: bool,
}

impl<'a> Lowering<'a> {
    pub fn new(
        board: &'a Board,
        regions: &'a [Vec<Cell>],
        rules: &'a [Rule],
        automata: Automata,
    ) -> Self {
        Self {
            board,
            regions,
            rules,
            rule_index: 0,
            automata,
            out: Lowered::default(),
            is_in_group: false,
        }
    }

    pub fn value_count(&self) -> i64 {
        self.board.value_count() as i64
    }

    /// The numbers that a cell may hold: 0 to 8 under `values 0-8`.
    pub fn numbers(&self) -> RangeInclusive<i64> {
        self.board.numbers()
    }

    pub fn lowest(&self) -> i64 {
        self.board.lowest()
    }

    pub fn highest(&self) -> i64 {
        self.board.highest()
    }

    /// Refuses a rule about regions, unless each cell lies in at most one. A map that has no region
    /// says so clearly, but boxes that do not tile the board may have been expected to.
    pub fn ensure_clear_regions(&mut self) -> LowerResult {
        if self.board.is_classic_but_for_lowest() || !self.rules_named(&["regions"])?.is_empty() {
            return Ok(());
        }
        let cells_in_boxes: usize = self.regions.iter().map(Vec::len).sum();
        ensure_clear(cells_in_boxes > 0, "on a board without boxes or regions")?;
        ensure_clear(cells_in_boxes == self.board.count_on_board(), "where boxes overlap")
    }

    /// The puzzle's rules of any of these names.
    pub fn rules_named(&mut self, names: &[&str]) -> Result<Vec<&'a Rule>, RuleErrorKind> {
        self.charge(self.rules.len() as u64)?;
        Ok(self.rules.iter().filter(|rule| names.contains(&rule.name())).collect())
    }

    /// The cells of the region that this cell lies in.
    pub fn region_of(&self, cell: Cell) -> Option<&'a [Cell]> {
        self.regions.iter().map(Vec::as_slice).find(|region| region.binary_search(&cell).is_ok())
    }

    /// Counts work, and fails once the total is above [`MAX_WORK`].
    pub fn charge(&mut self, work: u64) -> LowerResult {
        self.out.work = self.out.work.saturating_add(work);
        if self.out.work <= MAX_WORK { Ok(()) } else { Err(RuleErrorKind::TooLarge) }
    }

    /// Requires the constraint, whose encoding takes this much work.
    pub fn add(&mut self, work: u64, constraint: Constraint) -> LowerResult {
        self.charge(work.max(CONSTRAINT_WORK))?;
        self.out.constraints.push((self.rule_index, constraint));
        Ok(())
    }

    /// The cells all differ. If they are as many as the values, they are a house, which messages
    /// call `kind`.
    pub fn distinct(
        &mut self,
        kind: &'static str,
        cells: impl IntoIterator<Item = Cell>,
    ) -> LowerResult {
        let cells: Vec<Cell> = cells.into_iter().collect();
        let mut seen = BTreeSet::new();
        for &cell in &cells {
            if !seen.insert(cell) {
                return Err(RuleErrorKind::Twice(self.board.name(cell)));
            }
        }
        if self.is_in_group {
            return self.pairs(within(&cells, cells.len()), |a, b| a != b);
        }
        if cells.len() != self.board.house_size() || self.out.houses.len() == MAX_HOUSES {
            let work = (cells.len() * self.board.value_count()) as u64;
            return self.add(work, Constraint::AllDifferent(cells));
        }
        self.out.houses.push(NamedHouse { kind, cells });
        Ok(())
    }

    /// In each pair, the first cell's value stands in the relation to the second's.
    pub fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = (Cell, Cell)>,
        relation: impl Fn(i64, i64) -> bool + Send + Sync + 'static,
    ) -> LowerResult {
        let relation = Arc::new(relation);
        let value_pairs = (self.board.value_count() as u64).pow(2);
        for (first, second) in pairs {
            self.add(value_pairs, Constraint::Pair(first, second, relation.clone()))?;
        }
        Ok(())
    }

    /// Each cell of a line stands in the relation to the next.
    pub fn chain(
        &mut self,
        line: &[Cell],
        relation: impl Fn(i64, i64) -> bool + Send + Sync + 'static,
    ) -> LowerResult {
        self.pairs(within(line, 1), relation)
    }

    /// The values times their factors add up to `total`. A cell may be in several terms.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) -> LowerResult {
        let mut factors = BTreeMap::new();
        for (cell, factor) in terms {
            *factors.entry(cell).or_insert(0) += factor;
        }
        let terms: Vec<_> = factors.into_iter().filter(|&(_, factor)| factor != 0).collect();
        if self.is_in_group {
            return self.sum_by_automaton(terms, total);
        }
        // Adding two halves of the cells compares each sum of one with each sum of the other.
        let range = (terms.len() * self.board.value_count()) as u64;
        let largest_factor =
            terms.iter().map(|(_, factor)| factor.unsigned_abs()).max().unwrap_or(0);
        let work = range.saturating_mul(range.max(largest_factor));
        self.add(work, Constraint::Sum(terms, total))
    }

    /// A sum for a group, which cannot hold a [`Constraint::Sum`].
    fn sum_by_automaton(&mut self, terms: Vec<(Cell, i64)>, total: i64) -> LowerResult {
        let (cells, factors): (Vec<_>, Vec<_>) = terms.into_iter().unzip();
        let add = |&(cells_read, sum): &(usize, i64), value| {
            Some((cells_read + 1, sum + factors[cells_read] * value))
        };
        self.accepted(&cells, (0, 0), add, |&(_, sum)| sum == total)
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
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        let sets: Vec<_> = sets.collect();
        let work = (sets.len() * self.board.value_count() * cells.len()) as u64;
        self.add(work, Constraint::ValueSet(cells, sets))
    }

    pub fn equal_sums(&mut self, left: &[Cell], right: &[Cell]) -> LowerResult {
        self.sum(times(1, left).chain(times(-1, right)), 0)
    }

    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) -> LowerResult {
        self.add(0, Constraint::Clause(literals.into_iter().collect()))
    }

    /// The empty clause, which no grid obeys.
    pub fn contradiction(&mut self) -> LowerResult {
        self.clause([])
    }

    /// The cells hold only values that `allows` accepts.
    pub fn only(&mut self, cells: &[Cell], allows: impl Fn(i64) -> bool) -> LowerResult {
        for value in self.numbers().filter(|&value| !allows(value)) {
            for &cell in cells {
                self.clause([is_not(cell, value)])?;
            }
        }
        Ok(())
    }

    /// Returns all that `lower` adds as one constraint, and does not require it. The caller can make it
    /// a part of another, such as an "or".
    pub fn group(
        &mut self,
        lower: impl FnOnce(&mut Self) -> LowerResult,
    ) -> Result<Constraint, RuleErrorKind> {
        let start = self.out.constraints.len();
        let was_in_group = self.is_in_group;
        self.is_in_group = true;
        lower(self)?;
        self.is_in_group = was_in_group;
        let mut parts: Vec<_> = self.out.constraints.drain(start..).map(|(_, part)| part).collect();
        Ok(if parts.len() == 1 { parts.remove(0) } else { Constraint::all(parts) })
    }

    /// For at least one of the cases, all that `lower` adds for it holds.
    pub fn any<T>(
        &mut self,
        cases: impl IntoIterator<Item = T>,
        lower: impl Fn(&mut Self, T) -> LowerResult,
    ) -> LowerResult {
        let mut groups = Vec::new();
        for case in cases {
            groups.push(self.group(|lowering| lower(lowering, case))?);
        }
        self.add(0, Constraint::any(groups))
    }

    /// The number of parts that hold is one that `allows` accepts.
    pub fn count(
        &mut self,
        parts: impl IntoIterator<Item = Constraint>,
        allows: impl Fn(i64) -> bool,
    ) -> LowerResult {
        let parts = Vec::from_iter(parts);
        let counts = (0..=parts.len()).filter(|&count| allows(count as i64)).collect();
        let work_per_part = CONSTRAINT_WORK + COUNTED_PAIR_WORK * parts.len() as u64;
        self.add(parts.len() as u64 * work_per_part, Constraint::Count(parts, counts))
    }

    /// An automaton with states of any type accepts the cells, which it reads in order.
    ///
    /// It is unrolled here, so that one with too many states is refused. States with the same future
    /// are merged, as in a reduced decision diagram.
    pub fn accepted<S: Clone + Ord>(
        &mut self,
        cells: &[Cell],
        start: S,
        step: impl Fn(&S, i64) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> LowerResult {
        let mut diagram = DecisionDiagram::new(self.numbers());
        let mut states = vec![start];
        for _ in cells {
            self.charge(states.len() as u64 * self.value_count() as u64 * UNROLLED_WORK)?;
            states = diagram.push_layer(&states, &step);
        }
        let Some(diagram) = diagram.reduced(states.iter().map(accepts)) else {
            return self.contradiction();
        };
        let follow = move |(layer, state): State, value: i64| {
            let next = diagram.successor(layer as usize, state as usize, value)?;
            Some((layer + 1, next as i64))
        };
        // The states have been charged for above, and each path that is left ends in an accepting one.
        self.sequence(cells.into(), 0, follow, |_| true)
    }

    /// An automaton whose states are two numbers accepts the cells, which it reads in order. After any
    /// cell it is in one of at most `max_states` states, by which its work is charged.
    pub fn sequence(
        &mut self,
        cells: Vec<Cell>,
        max_states: i64,
        step: impl Fn(State, i64) -> Option<State> + Send + Sync + 'static,
        accepts: impl Fn(State) -> bool + Send + Sync + 'static,
    ) -> LowerResult {
        let transitions =
            (max_states as u64).saturating_mul((cells.len() * self.board.value_count()) as u64);
        let work = transitions.saturating_mul(TRANSITION_WORK);
        let automaton = Automaton { step: Box::new(step), accepts: Box::new(accepts) };
        self.add(work, Constraint::Sequence(cells, automaton))
    }
}

/// Says that the cell holds the value, which must be one of the grid's.
pub(super) fn is(cell: Cell, value: i64) -> Literal {
    Literal { cell, number: value as Number, holds: true }
}

/// The negation of [`is`].
pub(super) fn is_not(cell: Cell, value: i64) -> Literal {
    Literal { cell, number: value as Number, holds: false }
}

/// The terms of a sum in which each of the cells has this factor.
pub(super) fn times(factor: i64, cells: &[Cell]) -> impl Iterator<Item = (Cell, i64)> {
    cells.iter().map(move |&cell| (cell, factor))
}

/// The pairs of a line's cells that are at most `distance` steps apart, the earlier one first.
pub(super) fn within(line: &[Cell], distance: usize) -> impl Iterator<Item = (Cell, Cell)> {
    line.iter().enumerate().flat_map(move |(i, &earlier)| {
        let later_cells = line[i + 1..].iter().take(distance);
        later_cells.map(move |&later| (earlier, later))
    })
}

/// The two ends of a line, and then its inner cells.
pub(super) fn ends_first(line: &[Cell]) -> Vec<Cell> {
    let mut cells = line.to_vec();
    cells.rotate_right(1);
    cells
}

/// Refuses the rule unless each number is a value of the grid.
pub(super) fn ensure_values(lowering: &Lowering, values: &[i64]) -> LowerResult {
    match values.iter().find(|value| !lowering.numbers().contains(value)) {
        Some(value) => {
            Err(RuleErrorKind::OffGrid(format!("the value {value}"), lowering.board.clone()))
        }
        None => Ok(()),
    }
}

/// Refuses the rule unless the condition holds. `place` completes the message "it has no clear
/// meaning ...".
pub(super) fn ensure_clear(condition: bool, place: &'static str) -> LowerResult {
    if condition { Ok(()) } else { Err(RuleErrorKind::Unclear(place)) }
}

/// Refuses the rule unless the condition holds. `need` completes the message "it needs ...".
pub(super) fn ensure(condition: bool, need: &'static str) -> LowerResult {
    if condition { Ok(()) } else { Err(RuleErrorKind::Needs(need)) }
}
