//! The rules that the caller adds to every puzzle.

use super::clauses::{ClauseFile, ClauseFileError};
use crate::grid::{Puzzle, Rule, RuleError};

#[derive(Debug, Default)]
pub(crate) struct ExtraRules {
    /// Each is the text of one rule, such as `anti-knight`.
    pub lines: Vec<String>,
    pub clauses: Option<ClauseFile>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExtraRuleError {
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Clauses(#[from] ClauseFileError),
}

impl ExtraRules {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.clauses.is_none()
    }

    pub fn added_to(&self, puzzle: &Puzzle) -> Result<Puzzle, ExtraRuleError> {
        let board = puzzle.board();
        let mut rules = Vec::new();
        for line in &self.lines {
            let rule = Rule::parse(line, board)?;
            rule.check_allows_something()?;
            rules.push(rule);
        }
        let puzzle = puzzle.with_parsed_rules(rules)?;
        let Some(file) = &self.clauses else { return Ok(puzzle) };
        let clauses = file.clauses(board)?;
        Ok(puzzle.with_clauses(clauses)?)
    }
}
