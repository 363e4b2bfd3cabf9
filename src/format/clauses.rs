//! A file of DIMACS clauses over the cell variables, which become `clause` rules.

use std::io::{self, BufRead};

use crate::grid::Shape;

/// Each literal has its sign, and the number that the standard numbering gives it.
#[derive(Clone, Debug, Default)]
pub(crate) struct ClauseFile(Vec<Vec<i32>>);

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
    pub fn read(text: impl BufRead) -> Result<Self, ClauseFileError> {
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
                            literal => clause.push(literal),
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
            _ => Ok(Self(clauses)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The clauses as rules, or else the first variable that a grid of this shape does not have.
    pub fn rules(&self, shape: Shape) -> Result<Vec<String>, u32> {
        let word = |literal: &i32| {
            let (index, side) = (literal.unsigned_abs() as usize - 1, shape.side());
            let name = (index < side.pow(3)).then(|| shape.name(shape.cell(0, index / side)));
            let sign = if *literal < 0 { "!=" } else { "=" };
            Ok(format!(" {}{sign}{}", name.ok_or(literal.unsigned_abs())?, index % side + 1))
        };
        let rule = |clause: &Vec<i32>| {
            [Ok("clause".into())].into_iter().chain(clause.iter().map(word)).collect()
        };
        self.0.iter().map(rule).collect()
    }
}
