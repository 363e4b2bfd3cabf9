//! The few constraints that every variant rule comes down to, each with its check.
//!
//! They speak of the numbers that values stand for, so under `values 0-8` a cell may hold 0.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Board, Cell, Number, Value};

/// Says that a cell holds a number, or that it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Literal {
    pub cell: Cell,
    pub number: Number,
    pub holds: bool,
}

impl Literal {
    pub fn new(board: &Board, cell: Cell, value: Value, holds: bool) -> Self {
        Self { cell, number: board.number_of(value), holds }
    }

    /// Such as `r1c2!=5`.
    pub fn in_words(self, board: &Board) -> String {
        let operator = if self.holds { "=" } else { "!=" };
        format!("{}{operator}{}", board.name(self.cell), self.number)
    }

    /// The value that its number stands for.
    pub fn value(self, board: &Board) -> Value {
        board.value_of(self.number).expect("a literal's number is one of its board's")
    }

    pub fn is_true_of(self, grid: &[Number]) -> bool {
        (grid[self.cell.index()] == self.number) == self.holds
    }
}

/// Clauses that are too many to be a rule each, in one flat buffer.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Clauses {
    literals: Vec<Literal>,
    /// For each clause, the index in `literals` just after its last literal.
    ends: Vec<u32>,
}

impl Clauses {
    /// Adds a literal to the clause that the next [`Self::end_clause`] completes.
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
    pub fn in_words(clause: &[Literal], board: &Board) -> String {
        let mut text = String::from("clause");
        for literal in clause {
            text.push(' ');
            text.push_str(&literal.in_words(board));
        }
        text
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
    /// Whether the rule holds if this is the state after the last cell.
    pub accepts: Box<dyn Fn(State) -> bool + Send + Sync>,
}

/// A move of a nondeterministic automaton that has been unrolled into layers. States are numbered
/// from 0 in each layer. Paths start in state 0, and every state after the last layer accepts.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub from: usize,
    pub value: i64,
    pub to: usize,
}

/// Some cells, of which those that hold one of the values are *members*. There has to be a member, and
/// each has to be reached from any other through neighbouring members.
pub(crate) struct Connection {
    pub cells: Vec<Cell>,
    /// For each of the cells, the indices in `cells` of its neighbours.
    pub neighbours: Vec<Vec<usize>>,
    pub values: Vec<i64>,
    /// No solution has more members than this.
    pub max_members: usize,
}

impl Connection {
    fn holds(&self, grid: &[Number]) -> bool {
        let is_member = |cell: &Cell| self.values.contains(&grid[cell.index()].into());
        let mut unreached: Vec<bool> = self.cells.iter().map(is_member).collect();
        let Some(first) = unreached.iter().position(|&is_member| is_member) else { return false };
        let mut stack = vec![first];
        while let Some(index) = stack.pop() {
            if unreached[index] {
                unreached[index] = false;
                stack.extend(&self.neighbours[index]);
            }
        }
        !unreached.contains(&true)
    }
}

pub(crate) enum Constraint {
    /// The cells hold different values. No cell is listed twice.
    AllDifferent(Vec<Cell>),
    /// The values of the two cells, in this order, stand in the relation.
    Pair(Cell, Cell, Relation),
    /// The values times their factors add up to the total. No cell is listed twice, and no factor
    /// is zero.
    Sum(Vec<(Cell, i64)>, i64),
    /// The cells' values, put in rising order, are one of these lists. No list repeats a value.
    ValueSet(Vec<Cell>, Vec<Vec<i64>>),
    /// At least one of these is true.
    Clause(Vec<Literal>),
    /// The automaton accepts the values of these cells.
    Sequence(Vec<Cell>, Automaton),
    /// Some path through the layers follows the values of these cells. There is a layer for each cell.
    Paths(Vec<Cell>, Vec<Vec<Edge>>),
    /// The cells that hold one of the values form one piece.
    Connected(Connection),
    /// The number of parts that hold is one of the listed counts, which are in rising order. "Or"
    /// and "and" are special cases.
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

    /// Checks a full grid, which has a number for each cell.
    pub fn holds(&self, grid: &[Number]) -> bool {
        let value_of = |cell: &Cell| i64::from(grid[cell.index()]);
        match self {
            Self::AllDifferent(cells) => {
                let values: HashSet<_> = cells.iter().map(value_of).collect();
                values.len() == cells.len()
            }
            Self::Pair(first, second, relation) => relation(value_of(first), value_of(second)),
            Self::Sum(terms, total) => {
                let sum: i64 = terms.iter().map(|(cell, factor)| value_of(cell) * factor).sum();
                sum == *total
            }
            Self::ValueSet(cells, sets) => {
                let mut values: Vec<_> = cells.iter().map(value_of).collect();
                values.sort_unstable();
                sets.contains(&values)
            }
            Self::Clause(literals) => literals.iter().any(|literal| literal.is_true_of(grid)),
            Self::Sequence(cells, Automaton { step, accepts }) => {
                let last_state = cells.iter().map(value_of).try_fold((0, 0), step);
                last_state.is_some_and(accepts)
            }
            Self::Paths(cells, layers) => {
                let mut states = HashSet::from([0]);
                for (cell, layer) in cells.iter().zip(layers) {
                    let is_taken =
                        |edge: &&Edge| edge.value == value_of(cell) && states.contains(&edge.from);
                    states = layer.iter().filter(is_taken).map(|edge| edge.to).collect();
                }
                !states.is_empty()
            }
            Self::Connected(connection) => connection.holds(grid),
            Self::Count(parts, counts) => {
                let holding = parts.iter().filter(|part| part.holds(grid)).count();
                counts.contains(&holding)
            }
        }
    }
}
