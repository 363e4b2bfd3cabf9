//! Someone else's formula in the standard numbering, so that it shares its cell variables with ours.

use std::collections::HashMap;

use crate::encode::{
    Cnf, LinearNumbering, standard_cell_meaning, standard_cell_vars, standard_var,
};
use crate::format::FormulaFile;
use crate::grid::{Board, Candidates, Cell, Literal, Value};
use crate::sat::{Flow, Formula, Lit, Sink, Var};

/// The N³ cell variables come first. Every other variable of the file is a helper, and those follow in
/// the order in which they first occur.
pub(super) struct RenumberedFormula {
    board: Board,
    clauses: Vec<RenumberedClause>,
    /// The name that each helper has in the file.
    helpers: Vec<Var>,
}

pub(super) struct RenumberedClause {
    /// The line of the file on which the clause ends.
    pub line: usize,
    pub lits: Vec<Lit>,
}

impl RenumberedFormula {
    pub fn new(file: &FormulaFile, numbering: LinearNumbering) -> Self {
        let board = numbering.board();
        let mut formula = Self { board: board.clone(), clauses: Vec::new(), helpers: Vec::new() };
        let mut renamed_helpers = HashMap::new();
        for (line, original) in file.lines().zip(file.clauses()) {
            let mut lits = Vec::with_capacity(original.len());
            for lit in original {
                let var = match numbering.meaning(lit.var()) {
                    Some((cell, value)) => standard_var(&board, cell, value),
                    None => *renamed_helpers
                        .entry(lit.var().index())
                        .or_insert_with(|| formula.add_helper(lit.var())),
                };
                lits.push(var.lit(lit.is_positive()));
            }
            formula.clauses.push(RenumberedClause { line, lits });
        }
        formula
    }

    /// Returns the helper's new name.
    fn add_helper(&mut self, name_in_file: Var) -> Var {
        let renamed = Var::from_index(self.cell_vars() + self.helpers.len());
        self.helpers.push(name_in_file);
        renamed
    }

    pub fn clauses(&self) -> &[RenumberedClause] {
        &self.clauses
    }

    /// The number of cell variables.
    pub fn cell_vars(&self) -> usize {
        standard_cell_vars(&self.board)
    }

    fn is_helper(&self, lit: Lit) -> bool {
        lit.var().index() >= self.cell_vars()
    }

    pub fn has_helper_in(&self, clause: &RenumberedClause) -> bool {
        clause.lits.iter().any(|&lit| self.is_helper(lit))
    }

    /// The value that positive unit clauses put in each cell, or else 0. Unit clauses that put several
    /// values in one cell are not givens.
    pub fn givens(&self) -> Vec<Value> {
        let mut placed = Candidates::none(&self.board);
        for clause in &self.clauses {
            if let Some((cell, value)) = clause.placement(&self.board) {
                placed.insert(cell, value);
            }
        }
        self.board.cells().map(|cell| placed.single(cell).unwrap_or(0)).collect()
    }

    /// Removes the unit clauses of [`Self::givens`], and returns the number of their cells.
    pub fn remove_givens(&mut self) -> usize {
        let board = &self.board;
        let givens = self.givens();
        let is_given = |cell: Cell| givens[cell.index()] != 0;
        let states_given = |clause: &RenumberedClause| {
            clause.placement(board).is_some_and(|(cell, _)| is_given(cell))
        };
        self.clauses.retain(|clause| !states_given(clause));
        board.cells().filter(|&cell| is_given(cell)).count()
    }

    /// Such as `r1c1!=1 or not helper 70`. A helper has the number that it has in the file.
    pub fn in_words(&self, clause: &RenumberedClause) -> String {
        if clause.lits.is_empty() {
            return "the empty clause".into();
        }
        let words: Vec<String> = clause.lits.iter().map(|&lit| self.lit_in_words(lit)).collect();
        words.join(" or ")
    }

    fn lit_in_words(&self, lit: Lit) -> String {
        if let Some((cell, value)) = standard_cell_meaning(&self.board, lit.var()) {
            return Literal::new(&self.board, cell, value, lit.is_positive()).in_words(&self.board);
        }
        let name_in_file = self.helpers[lit.var().index() - self.cell_vars()];
        let sign = if lit.is_positive() { "" } else { "not " };
        format!("{sign}helper {}", name_in_file.index() + 1)
    }

    /// The formula that has only the first `count` clauses.
    pub fn prefix(&self, count: usize) -> impl Formula {
        AuditedClauses { formula: self, clauses: &self.clauses[..count], ours: None }
    }

    /// The formula whose models satisfy both this one and `ours`, which has the standard numbering.
    pub fn together_with<'a>(&'a self, ours: &'a Cnf) -> impl Formula {
        AuditedClauses { formula: self, clauses: &self.clauses, ours: Some(ours) }
    }

    pub fn whole(&self) -> impl Formula {
        self.prefix(self.clauses.len())
    }
}

impl RenumberedClause {
    /// The cell and its value, if this is a positive unit clause on a cell variable.
    fn placement(&self, board: &Board) -> Option<(Cell, Value)> {
        match self.lits[..] {
            [lit] if lit.is_positive() => standard_cell_meaning(board, lit.var()),
            _ => None,
        }
    }
}

/// Some clauses of `formula`, as a solver is given them.
struct AuditedClauses<'a> {
    formula: &'a RenumberedFormula,
    clauses: &'a [RenumberedClause],
    /// A formula that goes first. It shares the cell variables, but has helpers of its own.
    ours: Option<&'a Cnf>,
}

impl Formula for AuditedClauses<'_> {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        let formula = self.formula;
        let our_vars = match self.ours {
            Some(ours) => ours.emit(sink)?,
            None => formula.cell_vars(),
        };
        // The audited formula's helpers move up, to make room for ours.
        let our_helpers = our_vars - formula.cell_vars();
        let moved = |&lit: &Lit| {
            let offset = if formula.is_helper(lit) { our_helpers } else { 0 };
            Var::from_index(lit.var().index() + offset).lit(lit.is_positive())
        };
        for clause in self.clauses {
            let lits: Vec<Lit> = clause.lits.iter().map(moved).collect();
            sink.clause(&lits)?;
        }
        Ok(our_vars + formula.helpers.len())
    }
}
