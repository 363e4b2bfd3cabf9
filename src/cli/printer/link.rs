//! The `link` format: a line for each puzzle, which is its link or else a status.

use super::writer::Writer;
use crate::cli::record::{Record, Status};
use crate::format::{LinkError, Metadata, link};
use crate::grid::{Puzzle, Solution, Value};

#[derive(Default)]
pub(super) struct Link {
    /// Why the first puzzle that has no link has none.
    fault: Option<String>,
}

fn link_of(puzzle: &Puzzle, record: &Record) -> Result<String, LinkError> {
    let none = Metadata::default();
    let metadata = record.metadata.unwrap_or(&none);
    let stored = record.stored_solution.filter(|values| is_worth_keeping(values, puzzle, metadata));
    link(puzzle, metadata, stored.or(record.only_solution().as_deref()))
}

/// A wrong solution would tell a player that the right one is wrong.
fn is_worth_keeping(solution: &[Value], puzzle: &Puzzle, metadata: &Metadata) -> bool {
    // The setter's words may give the marks another meaning than ours. Then only the givens can judge.
    if metadata.rules_text.explains_all(puzzle.rules()) {
        let mut cells = puzzle.shape().cells().zip(solution);
        return cells.all(|(cell, &value)| puzzle.candidates().contains(cell, value));
    }
    Solution::check(puzzle, solution.to_vec()).is_ok()
}

impl Writer for Link {
    fn result(&mut self, out: &mut String, record: &Record) {
        // A model whose puzzle is not known is only a full grid.
        let full = || {
            record.solutions.first().and_then(|grid| Puzzle::new(grid.shape(), grid.values()).ok())
        };
        let puzzle = if record.status == Status::Invalid {
            None
        } else {
            record.puzzle.cloned().or_else(full)
        };
        match puzzle.map(|puzzle| link_of(&puzzle, record)) {
            Some(Ok(link)) => *out += &link,
            Some(Err(error)) => {
                self.fault.get_or_insert(format!("puzzle {}: {error}", record.index));
                *out += Status::Invalid.word();
            }
            None => *out += record.status.word(),
        }
        out.push('\n');
    }

    fn list(&mut self, out: &mut String, record: &Record, is_first: bool) {
        if is_first {
            self.result(out, record);
        }
    }

    fn end_list(&mut self, _: &mut String, _: &Record) {}

    fn loss(&self) -> Option<String> {
        self.fault.clone()
    }
}
