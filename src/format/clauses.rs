//! The file of `--clauses`: further rules, as DIMACS clauses over the cell variables.

use std::collections::HashMap;
use std::io::Read;
use std::sync::{Arc, Mutex};

use super::formula_file::{FormulaFile, FormulaFileError};
use crate::grid::{Cell, Clauses, Literal, Shape, Value};
use crate::parallel::lock;
use crate::sat::Var;

/// The cell and value that a numbering gives a variable in a grid of this shape, if any.
pub(crate) type Meaning = fn(Shape, Var) -> Option<(Cell, Value)>;

#[derive(Debug)]
pub(crate) struct ClauseFile {
    formula: FormulaFile,
    meaning: Meaning,
    /// What the clauses say about each shape that has been met. All puzzles of a shape share that.
    for_shape: Mutex<HashMap<Shape, Arc<Clauses>>>,
}

impl ClauseFile {
    /// The header may be left out. If it is there, it must have the right number of clauses.
    pub fn read(input: impl Read, meaning: Meaning) -> Result<Self, FormulaFileError> {
        let formula = FormulaFile::read(input)?;
        let found = formula.size().clauses;
        if let Some(header) = formula.header
            && header.clauses != found
        {
            return Err(FormulaFileError::Miscounted { promised: header.clauses, found });
        }
        Ok(Self { formula, meaning, for_shape: Mutex::default() })
    }

    /// The error is the number of the first variable that a grid of this shape does not have.
    pub fn clauses(&self, shape: Shape) -> Result<Arc<Clauses>, u32> {
        let mut known = lock(&self.for_shape);
        if let Some(clauses) = known.get(&shape) {
            return Ok(Arc::clone(clauses));
        }
        let clauses = Arc::new(self.translate(shape)?);
        known.insert(shape, Arc::clone(&clauses));
        Ok(clauses)
    }

    fn translate(&self, shape: Shape) -> Result<Clauses, u32> {
        let mut clauses = Clauses::default();
        for lits in self.formula.clauses() {
            for lit in lits {
                let Some((cell, value)) = (self.meaning)(shape, lit.var()) else {
                    return Err(lit.to_dimacs().unsigned_abs());
                };
                clauses.push(Literal { cell, value, holds: lit.is_positive() });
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

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_gives_an_error_or_a_clause_for_each_zero(
            text in "((-?[0-9]{1,2}|0|0|-?214748364[78]|p cnf 64 [0-3]|c|%|é)[ \t\n]){0,12}"
        ) {
            let shape = Shape::new(2, 2).unwrap();
            let meaning: Meaning = |shape, var| (var.index() < 16).then(|| (shape.cell_at(var.index()), 1));
            if let Ok(Ok(clauses)) = ClauseFile::read(text.as_bytes(), meaning).map(|file| file.clauses(shape)) {
                let data = text.lines().take_while(|line| line.trim() != "%").filter(|line| !line.starts_with(['c', 'p']));
                let ends = data.flat_map(str::split_whitespace).filter(|word| word.parse() == Ok(0));
                prop_assert_eq!(clauses.iter().count(), ends.count());
            }
        }
    }
}
