//! The `link` format: a line for each puzzle, which is its link or else a status.

use super::writer::Writer;
use crate::cli::printout::{Printout, Status};
use crate::format::{LinkError, Metadata, link};
use crate::grid::{Puzzle, Solution, Value};

#[derive(Default)]
pub(super) struct LinkOutput {
    /// Why the first puzzle that has no link has none.
    fault: Option<String>,
}

fn link_of(puzzle: &Puzzle, printout: &Printout) -> Result<String, LinkError> {
    let none = Metadata::default();
    let metadata = printout.metadata.unwrap_or(&none);
    let stored =
        printout.stored_solution.filter(|values| is_worth_keeping(values, puzzle, metadata));
    link(puzzle, metadata, stored.or(printout.only_solution().as_deref()))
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

impl Writer for LinkOutput {
    fn result(&mut self, out: &mut String, printout: &Printout) {
        // A model whose puzzle is not known is only a full grid.
        let full = || {
            printout
                .solutions
                .first()
                .and_then(|grid| Puzzle::new(grid.shape(), grid.values()).ok())
        };
        let puzzle = if printout.status == Status::Invalid {
            None
        } else {
            printout.puzzle.cloned().or_else(full)
        };
        match puzzle.map(|puzzle| link_of(&puzzle, printout)) {
            Some(Ok(link)) => *out += &link,
            Some(Err(error)) => {
                self.fault.get_or_insert(format!("puzzle {}: {error}", printout.index));
                *out += Status::Invalid.word();
            }
            None => *out += printout.status.word(),
        }
        out.push('\n');
    }

    fn list(&mut self, out: &mut String, printout: &Printout, is_first: bool) {
        if is_first {
            self.result(out, printout);
        }
    }

    fn end_list(&mut self, _: &mut String, _: &Printout) {}

    fn loss(&self) -> Option<String> {
        self.fault.clone()
    }
}
