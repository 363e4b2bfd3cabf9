//! The file of `--clauses`: further rules, as DIMACS clauses over the cell variables.

use std::collections::HashMap;
use std::fmt::Debug;
use std::io::Read;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, Mutex};

use super::formula_file::{FormulaFile, FormulaFileError};
use crate::grid::{Board, Cell, Clauses, Literal, Value};
use crate::parallel::lock;
use crate::sat::Var;

/// The cell and value that a variable stands for, if any.
pub(crate) type Meaning = Box<dyn Fn(Var) -> Option<(Cell, Value)>>;

/// A numbering of the cell variables. Those are defined in `encode`, which this layer may not import.
///
/// The bounds are those that the public `ReadOptions` has, since it holds one.
pub(crate) trait CellNumbering: Debug + Send + Sync + RefUnwindSafe {
    /// The error says why the numbering has no variables for this board.
    fn meaning(&self, board: &Board) -> Result<Meaning, String>;
}

/// Why the clauses are no rules for some grid.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ClauseFileError {
    #[error("{0}")]
    Numbering(String),
    #[error("the added clauses have the variable {0}, which is no cell variable of {1}")]
    Variable(u32, Board),
}

#[derive(Debug)]
pub(crate) struct ClauseFile {
    formula: FormulaFile,
    numbering: Box<dyn CellNumbering>,
    /// What the clauses say about each board that has been met. All puzzles on a board share that.
    for_board: Mutex<HashMap<Board, Arc<Clauses>>>,
}

impl ClauseFile {
    /// The header may be left out. If it is there, it must have the right number of clauses.
    pub fn read(
        input: impl Read,
        numbering: impl CellNumbering + 'static,
    ) -> Result<Self, FormulaFileError> {
        let formula = FormulaFile::read(input)?;
        let found = formula.size().clauses;
        if let Some(header) = formula.header
            && header.clauses != found
        {
            return Err(FormulaFileError::Miscounted { promised: header.clauses, found });
        }
        Ok(Self { formula, numbering: Box::new(numbering), for_board: Mutex::default() })
    }

    pub fn clauses(&self, board: &Board) -> Result<Arc<Clauses>, ClauseFileError> {
        let mut known = lock(&self.for_board);
        if let Some(clauses) = known.get(board) {
            return Ok(Arc::clone(clauses));
        }
        let clauses = Arc::new(self.translate(board)?);
        known.insert(board.clone(), Arc::clone(&clauses));
        Ok(clauses)
    }

    fn translate(&self, board: &Board) -> Result<Clauses, ClauseFileError> {
        let meaning = self.numbering.meaning(board).map_err(ClauseFileError::Numbering)?;
        let mut clauses = Clauses::default();
        for lits in self.formula.clauses() {
            for lit in lits {
                let Some((cell, value)) = meaning(lit.var()) else {
                    let number = lit.to_dimacs().unsigned_abs();
                    return Err(ClauseFileError::Variable(number, board.clone()));
                };
                clauses.push(Literal::new(board, cell, value, lit.is_positive()));
            }
            clauses.end_clause();
        }
        Ok(clauses)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::grid::Shape;

    /// Has a variable for the value 1 in each cell.
    #[derive(Debug)]
    struct OnlyOnes;

    impl CellNumbering for OnlyOnes {
        fn meaning(&self, board: &Board) -> Result<Meaning, String> {
            let board = board.clone();
            Ok(Box::new(move |var| board.cells().nth(var.index()).map(|cell| (cell, 1))))
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_gives_an_error_or_a_clause_for_each_zero(
            text in "((-?[0-9]{1,2}|0|0|-?214748364[78]|p cnf 64 [0-3]|c|%|é)[ \t\n]){0,12}"
        ) {
            let board = &Board::classic(Shape::new(2, 2).unwrap());
            if let Ok(Ok(clauses)) = ClauseFile::read(text.as_bytes(), OnlyOnes).map(|file| file.clauses(board)) {
                let data = text.lines().take_while(|line| line.trim() != "%").filter(|line| !line.starts_with(['c', 'p']));
                let ends = data.flat_map(str::split_whitespace).filter(|word| word.parse() == Ok(0));
                prop_assert_eq!(clauses.iter().count(), ends.count());
            }
        }
    }
}
