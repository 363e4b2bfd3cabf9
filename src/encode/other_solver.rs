//! A formula for a caller who brings their own solver. Literals are numbers, as in DIMACS.

use super::numbering::standard_var;
use super::{Cnf, DecodeError};
use crate::grid::{Solution, Value};
use crate::sat::{Flow, Formula, Lit, Model, Sink, Var};

impl Cnf {
    /// Hands each clause to `take`, and returns the number of variables. These are the clauses that
    /// [`write`](Self::write) writes, in the same order and without the closing 0.
    ///
    /// This solves a puzzle with the crate `batsat`. Any solver that takes clauses will do.
    ///
    /// ```
    /// use batsat::{BasicSolver, Lit, SolverInterface, lbool};
    /// use sudoku_dimacs::{Cnf, EncodeOptions, Puzzle};
    ///
    /// let puzzle: Puzzle = "1... ..1. .2.. ...3".parse()?;
    /// let cnf = Cnf::new(&puzzle, EncodeOptions::default())?;
    ///
    /// // BatSat counts variables from 0, and DIMACS from 1.
    /// let mut solver = BasicSolver::default();
    /// cnf.for_each_clause(|numbers| {
    ///     let mut clause = Vec::new();
    ///     for &number in numbers {
    ///         let var = solver.var_of_int(number.unsigned_abs() - 1);
    ///         clause.push(Lit::new(var, number > 0));
    ///     }
    ///     solver.add_clause_reuse(&mut clause);
    /// });
    /// assert_eq!(solver.solve_limited(&[]), lbool::TRUE);
    ///
    /// let mut model = Vec::new();
    /// for (number, &value) in (1..).zip(solver.get_model()) {
    ///     model.push(if value == lbool::TRUE { number } else { -number });
    /// }
    /// let solution = cnf.decode_literals(&model)?;
    /// assert_eq!(solution.to_string(), "1432231432414123");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn for_each_clause(&self, take: impl FnMut(&[i32])) -> usize {
        let mut sink = NumberSink { take, numbers: Vec::new() };
        self.emit(&mut sink).expect("the sink never halts, and `new` has checked the size")
    }

    /// The variable that is true if this cell holds this value. Rows and columns count from 0, and
    /// values from 1.
    ///
    /// It is `None` for a cell or a value that the grid does not have. With
    /// [`compact`](crate::EncodeOptions::compact), it is also `None` where the givens settle the matter.
    ///
    /// ```
    /// use sudoku_dimacs::{Cnf, EncodeOptions};
    ///
    /// let cnf = Cnf::new(&"1... ..1. .2.. ...3".parse()?, EncodeOptions::default())?;
    /// assert_eq!(cnf.variable(1, 2, 3), Some(1 * 16 + 2 * 4 + 3));
    /// assert_eq!(cnf.variable(4, 0, 1), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn variable(&self, row: usize, column: usize, value: Value) -> Option<i32> {
        let board = self.puzzle.board();
        if !board.values().contains(&value) {
            return None;
        }
        let cell = board.find_cell(row, column)?;
        let lit = if self.variables.is_compact() {
            self.term(cell, value).lit()?
        } else {
            standard_var(board, cell, value).positive()
        };
        Some(lit.to_dimacs())
    }

    /// The grid of a model, checked against the rules and the givens. The literals may come in any
    /// order. A variable that is left out counts as false, and a 0 is passed over.
    pub fn decode_literals(&self, literals: &[i32]) -> Result<Solution, DecodeError> {
        let mut lits: Vec<Lit> =
            literals.iter().filter_map(|&number| Lit::from_dimacs(number.into())).collect();
        lits.sort_unstable();
        lits.dedup();
        if let Some(pair) = lits.windows(2).find(|pair| pair[0].var() == pair[1].var()) {
            let number = pair[0].var().positive().to_dimacs();
            let message = format!("the model is wrong: variable {number} is both true and false");
            return Err(DecodeError::Invalid(message));
        }
        let vars = lits.last().map_or(0, |highest| highest.var().index() + 1);
        let true_vars: Vec<Var> =
            lits.iter().filter(|lit| lit.is_positive()).map(|lit| lit.var()).collect();
        let solution = self.solution(&Model::whole(true_vars, vars));
        solution.map_err(|error| DecodeError::Invalid(error.to_string()))
    }
}

struct NumberSink<F> {
    take: F,
    /// A buffer for the clause at hand.
    numbers: Vec<i32>,
}

impl<F: FnMut(&[i32])> Sink for NumberSink<F> {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        self.numbers.clear();
        self.numbers.extend(lits.iter().map(|lit| lit.to_dimacs()));
        (self.take)(&self.numbers);
        Ok(())
    }
}
