//! Groups of variables of which exactly one must be true, and asking the solver whether that is so.

use crate::encode::standard_var;
use crate::explain::audit::oracle::negation;
use crate::grid::{Board, Cell, HouseId, Rules, Value};
use crate::sat::{Lit, Model, Var};
use crate::solver::builtin::BatSat;
use crate::solver::{Context, Query, Reply, SearchError};

/// One half of "exactly one".
#[derive(Clone, Copy)]
pub(super) enum Bound {
    AtLeastOne,
    AtMostOne,
}

impl Bound {
    pub const BOTH: [Self; 2] = [Self::AtLeastOne, Self::AtMostOne];

    pub fn opposite(self) -> Self {
        match self {
            Self::AtLeastOne => Self::AtMostOne,
            Self::AtMostOne => Self::AtLeastOne,
        }
    }
}

/// Whether the formula implies a bound.
pub(super) enum Implication {
    Holds,
    BrokenBy(Model),
    /// The solver could not tell with the effort that it was allowed.
    Undecided,
}

/// How hard the solver tries to prove one bound.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    conflicts_per_clause: u64,
    /// Once this many of the bound's clauses are undecided, the rest are not tried.
    max_undecided_clauses: u64,
}

impl Effort {
    pub const FIRST_ROUND: Self = Self { conflicts_per_clause: 8, max_undecided_clauses: 1 };

    pub fn next_round(self) -> Self {
        Self {
            conflicts_per_clause: 4 * self.conflicts_per_clause,
            max_undecided_clauses: 2 * self.max_undecided_clauses,
        }
    }
}

/// The variables of one cell, or of one value in one house.
pub(super) struct Group {
    vars: Vec<Var>,
    has_at_least_one: bool,
    has_at_most_one: bool,
}

impl Group {
    fn new(vars: impl Iterator<Item = Var>) -> Self {
        Self { vars: vars.collect(), has_at_least_one: false, has_at_most_one: false }
    }

    /// Whether the formula is known to imply the bound.
    pub fn has(&self, bound: Bound) -> bool {
        match bound {
            Bound::AtLeastOne => self.has_at_least_one,
            Bound::AtMostOne => self.has_at_most_one,
        }
    }

    pub fn has_both_bounds(&self) -> bool {
        self.has_at_least_one && self.has_at_most_one
    }

    pub fn mark_implied(&mut self, bound: Bound) {
        match bound {
            Bound::AtLeastOne => self.has_at_least_one = true,
            Bound::AtMostOne => self.has_at_most_one = true,
        }
    }

    /// The clauses that state the bound. At-most-one is written pairwise.
    pub fn clauses(&self, bound: Bound) -> Vec<Vec<Lit>> {
        match bound {
            Bound::AtLeastOne => vec![self.vars.iter().map(|var| var.positive()).collect()],
            Bound::AtMostOne => {
                let mut pairs = Vec::new();
                for (i, later) in self.vars.iter().enumerate() {
                    for earlier in &self.vars[..i] {
                        pairs.push(vec![earlier.lit(false), later.lit(false)]);
                    }
                }
                pairs
            }
        }
    }

    /// Asks the solver, for each clause of the bound, for a model that breaks it.
    pub fn try_to_prove(
        &self,
        bound: Bound,
        solver: &mut BatSat,
        effort: Effort,
    ) -> Result<Implication, SearchError> {
        let max_conflicts = Some(effort.conflicts_per_clause);
        let mut undecided_clauses = 0;
        for clause in self.clauses(bound) {
            let assumptions = negation(&clause);
            match solver.solve(Query { max_conflicts, ..Query::assuming(&assumptions) }) {
                Ok(Reply::Unsat { .. }) => {}
                Ok(Reply::Sat(model)) => return Ok(Implication::BrokenBy(model)),
                Err(SearchError::GaveUp) => undecided_clauses += 1,
                Err(error) => return Err(error),
            }
            if undecided_clauses == effort.max_undecided_clauses {
                break;
            }
        }
        Ok(if undecided_clauses == 0 { Implication::Holds } else { Implication::Undecided })
    }
}

/// An index into the list that [`all_groups`] returns.
pub(super) type GroupId = usize;

/// The groups of the cells, and then those of each value in each house.
pub(super) fn all_groups(rules: &Rules) -> Vec<Group> {
    let board = rules.board();
    let mut groups = Vec::new();
    for cell in board.cells() {
        groups.push(Group::new(values(board).map(|value| standard_var(board, cell, value))));
    }
    for house in rules.houses() {
        for value in values(board) {
            let vars = house.cells.iter().map(|&cell| standard_var(board, cell, value));
            groups.push(Group::new(vars));
        }
    }
    groups
}

pub(super) fn cell_group(cell: Cell) -> GroupId {
    cell.index()
}

pub(super) fn house_group(board: &Board, house: HouseId, value: Value) -> GroupId {
    board.cell_count() + usize::from(house) * board.value_count() + usize::from(value - 1)
}

pub(super) fn values(board: &Board) -> impl Iterator<Item = Value> {
    board.values()
}
