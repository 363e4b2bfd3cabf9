//! The `link` format: a line for each puzzle, which is its link or else a status.

use super::writer::Writer;
use crate::cli::printout::{Explanation, Printout, Status};
use crate::format::{LinkError, Metadata, Record, link};
use crate::grid::{Puzzle, Solution, Value};

#[derive(Default)]
pub(super) struct LinkOutput {
    /// The error of the first puzzle for which no link could be made.
    fault: Option<String>,
}

/// The puzzle to link to. A model whose puzzle is not known gives a full grid.
fn puzzle_to_link(printout: &Printout) -> Option<Puzzle> {
    if printout.status == Status::Invalid {
        return None;
    }
    if let Some(puzzle) = printout.puzzle() {
        return Some(puzzle.clone());
    }
    let grid = printout.solutions().first()?;
    Puzzle::on(grid.board(), grid.values()).ok()
}

/// The link holds the solution that was stored with the puzzle, or else its only one if that is known.
fn link_of(puzzle: &Puzzle, printout: &Printout) -> Result<String, LinkError> {
    let no_metadata = Metadata::default();
    // The title and the solution belong to the puzzle as it was read.
    if let Some(Explanation::Canonical(Some(form))) = printout.explanation() {
        return link(form, &no_metadata, None);
    }
    let metadata = printout.metadata().unwrap_or(&no_metadata);
    if let Some(stored) = printout.record.and_then(Record::stored_solution)
        && is_worth_keeping(stored, puzzle, metadata)
    {
        return link(puzzle, metadata, Some(stored));
    }
    link(puzzle, metadata, printout.only_solution().as_deref())
}

/// A stored solution that is wrong is left out, or the link would tell a player that the right one is
/// wrong.
fn is_worth_keeping(solution: &[Value], puzzle: &Puzzle, metadata: &Metadata) -> bool {
    // The setter's rules text may give the marks another meaning than ours. The solution is then
    // checked only against the givens.
    if metadata.rules_text.explains_all(puzzle.rules()) {
        return puzzle.allows(solution);
    }
    Solution::check_slice(puzzle, solution).is_ok()
}

impl Writer for LinkOutput {
    fn result(&mut self, out: &mut String, printout: &Printout) {
        match puzzle_to_link(printout).map(|puzzle| link_of(&puzzle, printout)) {
            Some(Ok(link)) => *out += &link,
            Some(Err(error)) => {
                self.fault.get_or_insert(format!("puzzle {}: {error}", printout.index()));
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
