//! Which variable says that a cell holds a value. [`super::decimal`] renames the standard ones.

use std::sync::OnceLock;

use super::Term;
use crate::grid::{Candidates, Cell, Puzzle, Shape, Value};
use crate::sat::{Lit, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// All N³, as [`standard_var`] has them.
    Standard,
    /// Only those that the givens leave open.
    Compact,
    /// 100r + 10c + d, for sides up to 9.
    Decimal,
}

/// The variable for `cell` holding `value` when all N³ are numbered: r·N² + c·N + d in DIMACS.
pub(crate) fn standard_var(shape: Shape, cell: Cell, value: Value) -> Var {
    Var::from_index(cell.index() * shape.side() + usize::from(value - 1))
}

/// The inverse of [`standard_var`].
pub(super) fn standard_meaning(shape: Shape, var: Var) -> (Cell, Value) {
    let (cell, value) = (var.index() / shape.side(), var.index() % shape.side());
    (shape.cell(0, cell), value as Value + 1)
}

/// The same for any variable: `None` for a helper.
pub(crate) fn standard_cell_meaning(shape: Shape, var: Var) -> Option<(Cell, Value)> {
    (var.index() < shape.side().pow(3)).then(|| standard_meaning(shape, var))
}

/// The cell variables of a formula, split into those that are *open*, which the clauses for the
/// rules speak of, and those that the givens have *settled*.
#[derive(Debug)]
pub(super) struct Variables {
    open: Candidates,
    /// The value of each cell that has no open variable because it is given, else 0.
    settled: Vec<Value>,
    compact: Option<Compact>,
}

#[derive(Debug)]
struct Compact {
    /// The index of each cell's first variable, and after them the number of variables.
    first: Vec<u32>,
    /// Built on first use, by when the formula's size has been checked.
    meanings: OnceLock<Vec<(Cell, Value)>>,
}

impl Variables {
    /// Leaves all N³ variables open.
    pub fn textbook(shape: Shape) -> Self {
        Self { open: Candidates::all(shape), settled: vec![0; shape.area()], compact: None }
    }

    /// Settles the variables of given cells, and those of a given's value in the given's houses.
    pub fn reduced(puzzle: &Puzzle, compact: bool) -> Self {
        let shape = puzzle.shape();
        let settled = puzzle.givens();
        let open = puzzle.open_candidates(&settled);
        let compact = compact.then(|| {
            let mut first = Vec::with_capacity(shape.area() + 1);
            first.push(0);
            for cell in shape.cells() {
                first.push(first[cell.index()] + open.count(cell) as u32);
            }
            Compact { first, meanings: OnceLock::new() }
        });
        Self { open, settled, compact }
    }

    pub fn shape(&self) -> Shape {
        self.open.shape()
    }

    pub fn is_compact(&self) -> bool {
        self.compact.is_some()
    }

    /// The number of cell variables. Helper variables follow them.
    pub fn vars(&self) -> usize {
        let shape = self.shape();
        match &self.compact {
            Some(compact) => compact.first[shape.area()] as usize,
            None => shape.area() * shape.side(),
        }
    }

    pub fn open(&self) -> &Candidates {
        &self.open
    }

    pub fn settled(&self) -> &[Value] {
        &self.settled
    }

    /// What stands for `cell` holding `value`.
    pub fn term(&self, cell: Cell, value: Value) -> Term {
        match self.open.contains(cell, value) {
            true => Term::Lit(self.nth(cell, self.open.rank(cell, value), value)),
            false if self.settled[cell.index()] == value => Term::True,
            false => Term::False,
        }
    }

    /// Visits the open variables of a cell, by rising value.
    pub fn for_each_open(&self, cell: Cell, mut visit: impl FnMut(Value, Lit)) {
        let values = self.open.of(cell).enumerate();
        values.for_each(|(rank, value)| visit(value, self.nth(cell, rank, value)));
    }

    fn nth(&self, cell: Cell, rank: usize, value: Value) -> Lit {
        match &self.compact {
            Some(compact) => Var::from_index(compact.first[cell.index()] as usize + rank),
            None => standard_var(self.shape(), cell, value),
        }
        .positive()
    }

    /// What each variable says, or `None` for a helper.
    pub fn meaning(&self, var: Var) -> Option<(Cell, Value)> {
        let Some(compact) = &self.compact else {
            return standard_cell_meaning(self.shape(), var);
        };
        let meanings = compact.meanings.get_or_init(|| {
            let mut meanings = Vec::with_capacity(self.vars());
            for cell in self.shape().cells() {
                self.for_each_open(cell, |value, _| meanings.push((cell, value)));
            }
            meanings
        });
        meanings.get(var.index()).copied()
    }
}
