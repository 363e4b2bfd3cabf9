//! The few constraints that every variant rule comes down to, each with its check.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Cell, Shape, Value};

/// Says that a cell holds a value, or that it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Literal {
    pub cell: Cell,
    pub value: Value,
    pub holds: bool,
}

impl Literal {
    /// Such as `r1c2!=5`.
    pub fn in_words(self, shape: Shape) -> String {
        format!("{}{}={}", shape.name(self.cell), if self.holds { "" } else { "!" }, self.value)
    }

    pub fn is_true_of(self, grid: &[Value]) -> bool {
        (grid[self.cell.index()] == self.value) == self.holds
    }
}

/// Clauses that are too many to be a rule each, in one flat buffer.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Clauses {
    literals: Vec<Literal>,
    ends: Vec<u32>,
}

impl Clauses {
    pub fn push(&mut self, literal: Literal) {
        self.literals.push(literal);
    }

    pub fn end_clause(&mut self) {
        self.ends.push(self.literals.len() as u32);
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Literal]> {
        let starts = [&0].into_iter().chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.literals[start as usize..end as usize])
    }

    /// The clause as a `clause` rule is written.
    pub fn in_words(clause: &[Literal], shape: Shape) -> String {
        clause.iter().fold("clause".into(), |text, literal| text + " " + &literal.in_words(shape))
    }
}

/// Whether two values go together.
pub(crate) type Relation = Arc<dyn Fn(i64, i64) -> bool + Send + Sync>;

/// What an automaton remembers. It starts as two zeros.
pub(crate) type State = (i64, i64);

/// A deterministic automaton, which reads the values of some cells in order.
pub(crate) struct Automaton {
    /// The state after a further value, or `None` if that breaks the rule.
    pub step: Box<dyn Fn(State, i64) -> Option<State> + Send + Sync>,
    pub accepts: Box<dyn Fn(State) -> bool + Send + Sync>,
}

pub(crate) enum Constraint {
    /// No cell is listed twice.
    AllDifferent(Vec<Cell>),
    Pair(Cell, Cell, Relation),
    /// The values times their factors add up to the total. No cell is listed twice, and no factor
    /// is zero.
    Sum(Vec<(Cell, i64)>, i64),
    /// The cells' values, put in rising order, are one of these lists. None repeats a value.
    ValueSet(Vec<Cell>, Vec<Vec<i64>>),
    /// At least one of these is true.
    Clause(Vec<Literal>),
    /// The automaton accepts the values of these cells.
    Sequence(Vec<Cell>, Automaton),
    /// The number of these that hold is one of those listed, which rise. "Or" and "and" are cases of it.
    Count(Vec<Constraint>, Vec<usize>),
}

impl Constraint {
    pub fn any(parts: Vec<Self>) -> Self {
        let counts = (1..=parts.len()).collect();
        Self::Count(parts, counts)
    }

    pub fn all(parts: Vec<Self>) -> Self {
        let count = parts.len();
        Self::Count(parts, vec![count])
    }

    /// Checks a full grid, in row order.
    pub fn holds(&self, grid: &[Value]) -> bool {
        let at = |cell: &Cell| i64::from(grid[cell.index()]);
        match self {
            Self::AllDifferent(cells) => {
                cells.iter().map(at).collect::<HashSet<_>>().len() == cells.len()
            }
            Self::Pair(a, b, relation) => relation(at(a), at(b)),
            Self::Sum(terms, total) => {
                terms.iter().map(|(cell, factor)| at(cell) * factor).sum::<i64>() == *total
            }
            Self::ValueSet(cells, sets) => {
                let mut values: Vec<_> = cells.iter().map(at).collect();
                values.sort_unstable();
                sets.contains(&values)
            }
            Self::Clause(literals) => literals.iter().any(|literal| literal.is_true_of(grid)),
            Self::Sequence(cells, Automaton { step, accepts }) => {
                cells.iter().map(at).try_fold((0, 0), step).is_some_and(accepts)
            }
            Self::Count(parts, counts) => {
                counts.contains(&parts.iter().filter(|part| part.holds(grid)).count())
            }
        }
    }
}
