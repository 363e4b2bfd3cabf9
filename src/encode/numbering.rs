//! Which variable says that a cell holds a value. [`super::decimal`] renames the standard ones.

use std::sync::OnceLock;

use super::Term;
use crate::grid::{Board, Candidates, Cell, Puzzle, Value};
use crate::sat::{Lit, Var};

/// How the cell variables of our own formulas are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// All of them, as [`standard_var`] has them.
    Standard,
    /// Only those that the givens leave open.
    Compact,
    /// 100r + 10c + d, for sides up to 9.
    Decimal,
}

impl Numbering {
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Compact => "compact",
            Self::Decimal => "decimal",
        }
    }
}

/// The variable for `cell` holding `value` in the standard numbering, which has N variables for each of
/// the board's slots. On a classic grid that is r·N² + c·N + d in DIMACS.
#[inline]
pub(crate) fn standard_var(board: &Board, cell: Cell, value: Value) -> Var {
    Var::from_index(board.slot_of(cell) * board.value_count() + usize::from(value - 1))
}

/// The number of variables in the standard numbering, with those of any holes: N³ on a classic grid.
pub(crate) fn standard_cell_vars(board: &Board) -> usize {
    board.slot_count() * board.value_count()
}

/// The inverse of [`standard_var`]. `None` for a helper, and for a variable of a hole.
#[inline]
pub(crate) fn standard_cell_meaning(board: &Board, var: Var) -> Option<(Cell, Value)> {
    let cell = board.cell_in_slot(var.index() / board.value_count())?;
    let value = (var.index() % board.value_count()) as Value + 1;
    Some((cell, value))
}

/// The variables that the standard numbering has for holes. They stand for nothing, and are false.
pub(super) fn hole_vars(board: &Board) -> impl Iterator<Item = Var> {
    let count = board.value_count();
    let holes = (0..board.slot_count()).filter(|&slot| board.cell_in_slot(slot).is_none());
    holes.flat_map(move |slot| (slot * count..(slot + 1) * count).map(Var::from_index))
}

/// The cell variables of a formula, split into those that are *open*, which the clauses for the
/// rules speak of, and those that the givens have *settled*.
#[derive(Debug)]
pub(super) struct Variables {
    open: Candidates,
    /// The value of each cell that has no open variable because it is given, else 0.
    settled: Vec<Value>,
    compact: Option<Box<Compact>>,
}

/// The tables of the compact numbering.
#[derive(Debug)]
struct Compact {
    /// The index of each cell's first variable, and after them the number of variables.
    first: Vec<u32>,
    /// The cell and value of each variable. Built on first use, by when the formula's size has
    /// been checked.
    meanings: OnceLock<Vec<(Cell, Value)>>,
}

impl Compact {
    fn new(open: &Candidates) -> Self {
        let mut first = Vec::with_capacity(open.board().cell_count() + 1);
        let mut vars = 0;
        for cell in open.board().cells() {
            first.push(vars);
            vars += open.count(cell) as u32;
        }
        first.push(vars);
        Self { first, meanings: OnceLock::new() }
    }
}

impl Variables {
    /// Leaves all variables open.
    pub fn textbook(board: &Board) -> Self {
        Self { open: Candidates::all(board), settled: vec![0; board.cell_count()], compact: None }
    }

    /// Settles the variables of given cells, and those of a given's value in the given's houses.
    pub fn reduced(puzzle: &Puzzle, is_compact: bool) -> Self {
        let settled = puzzle.givens();
        let open = puzzle.open_candidates(&settled);
        let compact = is_compact.then(|| Box::new(Compact::new(&open)));
        Self { open, settled, compact }
    }

    pub fn board(&self) -> &Board {
        self.open.board()
    }

    pub fn is_compact(&self) -> bool {
        self.compact.is_some()
    }

    /// The number of cell variables. Helper variables follow them.
    pub fn vars(&self) -> usize {
        let board = self.board();
        match &self.compact {
            Some(compact) => compact.first[board.cell_count()] as usize,
            None => standard_cell_vars(board),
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
        if self.open.contains(cell, value) {
            Term::Lit(self.open_lit(cell, self.open.rank(cell, value), value))
        } else if self.settled[cell.index()] == value {
            Term::True
        } else {
            Term::False
        }
    }

    /// Visits the open variables of a cell, by rising value.
    #[inline]
    pub fn for_each_open(&self, cell: Cell, mut visit: impl FnMut(Value, Lit)) {
        let mut rank = 0;
        for plane in 0..self.open.planes() {
            for value in self.open.in_plane(plane, cell) {
                visit(value, self.open_lit(cell, rank, value));
                rank += 1;
            }
        }
    }

    /// The literal of an open value. `rank` is the number of the cell's open values below it.
    fn open_lit(&self, cell: Cell, rank: usize, value: Value) -> Lit {
        let var = match &self.compact {
            Some(compact) => Var::from_index(compact.first[cell.index()] as usize + rank),
            None => standard_var(self.board(), cell, value),
        };
        var.positive()
    }

    /// The cell and value that the variable stands for, or `None` for a helper.
    pub fn meaning(&self, var: Var) -> Option<(Cell, Value)> {
        let Some(compact) = &self.compact else {
            return standard_cell_meaning(self.board(), var);
        };
        let meanings = compact.meanings.get_or_init(|| {
            let mut meanings = Vec::with_capacity(self.vars());
            for cell in self.board().cells() {
                self.for_each_open(cell, |value, _| meanings.push((cell, value)));
            }
            meanings
        });
        meanings.get(var.index()).copied()
    }
}
