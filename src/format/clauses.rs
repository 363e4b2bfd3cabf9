//! A file of DIMACS clauses over the cell variables, which become `clause` rules.

use std::io::{self, BufRead};

use crate::grid::{Cell, Shape, Value};
use crate::sat::{Lit, Var};

/// The cell and value that a numbering gives a variable in a grid of this shape, if any.
pub(crate) type Meaning = fn(Shape, Var) -> Option<(Cell, Value)>;

#[derive(Clone, Debug)]
pub(crate) struct ClauseFile {
    clauses: Vec<Vec<Lit>>,
    meaning: Meaning,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClauseFileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {0}: expected literals, such as `-1 -10 0`, and found {1:?}")]
    Literal(usize, String),
    #[error("the last clause does not end in 0")]
    CutOff,
    #[error("its header promises {0} clauses, and it has {1}")]
    Count(usize, usize),
}

impl ClauseFile {
    /// The header may be left out.
    pub fn read(text: impl BufRead, meaning: Meaning) -> Result<Self, ClauseFileError> {
        let (mut clauses, mut clause, mut promised) = (Vec::new(), Vec::new(), None);
        for (number, line) in (1..).zip(text.lines()) {
            let line = line?;
            let stray =
                |word: &str| ClauseFileError::Literal(number, word.chars().take(20).collect());
            let words: Vec<_> =
                line.split([' ', '\t', '\r']).filter(|word| !word.is_empty()).collect();
            match words[..] {
                [first, ..] if first.starts_with(['c', 'C']) => {}
                ["p", "cnf", _, count] => promised = Some(count.parse().or(Err(stray(count)))?),
                _ => {
                    for word in words {
                        match word.parse().or(Err(stray(word)))? {
                            0 => clauses.push(std::mem::take(&mut clause)),
                            number => {
                                clause.push(Lit::from_dimacs(number).ok_or_else(|| stray(word))?)
                            }
                        }
                    }
                }
            }
        }
        match promised {
            _ if !clause.is_empty() => Err(ClauseFileError::CutOff),
            Some(count) if count != clauses.len() => {
                Err(ClauseFileError::Count(count, clauses.len()))
            }
            _ => Ok(Self { clauses, meaning }),
        }
    }

    /// The clauses as rules, or else the first variable that a grid of this shape does not have.
    pub fn rules(&self, shape: Shape) -> Result<Vec<String>, u32> {
        let word = |lit: &Lit| {
            let number = lit.to_dimacs().unsigned_abs();
            let (cell, value) = (self.meaning)(shape, lit.var()).ok_or(number)?;
            let sign = if lit.is_positive() { "=" } else { "!=" };
            Ok(format!(" {}{sign}{value}", shape.name(cell)))
        };
        let rule = |clause: &Vec<Lit>| {
            [Ok("clause".into())].into_iter().chain(clause.iter().map(word)).collect()
        };
        self.clauses.iter().map(rule).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::grid::Puzzle;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_gives_an_error_or_a_rule_for_each_clause(
            text in "((-?[0-9]{1,2}|0|0|-?214748364[78]|p cnf 64 [0-3]|c|%|é)[ \t\n]){0,12}"
        ) {
            let shape = Shape::new(2, 2).unwrap();
            let meaning: Meaning = |shape, var| (var.index() < 16).then(|| (shape.cell(0, var.index()), 1));
            if let Ok(Ok(rules)) = ClauseFile::read(text.as_bytes(), meaning).map(|file| file.rules(shape)) {
                let data = text.lines().filter(|line| !line.starts_with(['c', 'p']));
                let ends = data.flat_map(str::split_whitespace).filter(|word| word.parse() == Ok(0));
                prop_assert_eq!(rules.len(), ends.count());
                prop_assert!(Puzzle::empty(shape).with_rules(rules).is_ok());
            }
        }
    }
}
