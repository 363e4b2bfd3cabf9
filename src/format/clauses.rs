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
            if let Ok(Ok(rules)) = ClauseFile::read(text.as_bytes()).map(|file| file.rules(shape)) {
                let data = text.lines().filter(|line| !line.starts_with(['c', 'p']));
                let ends = data.flat_map(str::split_whitespace).filter(|word| word.parse() == Ok(0));
                prop_assert_eq!(rules.len(), ends.count());
                prop_assert!(Puzzle::empty(shape).with_rules(rules).is_ok());
            }
        }
    }
}
