//! What an output format does, and the one thing in a record that the text formats show.

use crate::cli::printout::{Explanation, Printout, Status};
use crate::grid::{Puzzle, Shape, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(in crate::cli) enum OutputFormat {
    /// One line a grid, in the input's symbols
    Line,
    /// The native format, in numbers
    Grid,
    /// Ruled boxes
    Box,
    /// JSON Lines
    Json,
    /// The same fields as json, under a header
    Csv,
    /// One picture of all puzzles, with their rules drawn
    Svg,
    /// A SudokuPad link for each puzzle
    Link,
}

/// One output format. It appends to `out` what is ready to be printed.
pub(super) trait Writer: Send {
    /// The whole result for one puzzle.
    fn result(&mut self, out: &mut String, printout: &Printout);

    /// One solution in a puzzle's list.
    fn list(&mut self, out: &mut String, printout: &Printout, is_first: bool);

    /// The status that closes a list of one or more solutions.
    fn end_list(&mut self, out: &mut String, printout: &Printout);

    /// The status in place of a list.
    fn empty_list(&mut self, out: &mut String, printout: Printout) {
        self.result(out, &printout);
    }

    /// What follows the last record.
    fn finish(&mut self, _out: &mut String) {}

    /// Whether it has no room for further records.
    fn is_full(&self) -> bool {
        false
    }

    /// What has had no place in this format so far, if anything.
    fn loss(&self) -> Option<String> {
        None
    }
}

pub(super) enum Headline<'a> {
    Count(String),
    Grid(Shape, &'a [Value]),
    /// A puzzle, with its pencil marks if it has any.
    Puzzle(&'a Puzzle),
    /// Some of the puzzle's givens, and the line that names them.
    Givens(&'a Explanation, String),
    Word(&'static str),
}

pub(super) fn headline<'a>(printout: &Printout<'a>) -> Headline<'a> {
    if let (Status::Generated | Status::Read, Some(puzzle)) = (printout.status, printout.puzzle) {
        return Headline::Puzzle(puzzle);
    }
    match printout.explanation.map(|(_, explanation)| explanation) {
        None | Some(Explanation::None) => {}
        Some(Explanation::Marks(puzzle) | Explanation::Grid(puzzle)) => {
            return Headline::Puzzle(puzzle);
        }
        Some(givens) => {
            return Headline::Givens(givens, printout.explanation_line().unwrap_or_default());
        }
    }
    match (printout.count, printout.solutions.first()) {
        (Some(count), _) => Headline::Count(format!(
            "{}{}\n",
            count.solutions,
            if count.complete { "" } else { "+" }
        )),
        (None, Some(grid)) if printout.status.shows_grid() => {
            Headline::Grid(grid.shape(), grid.values())
        }
        _ => Headline::Word(printout.status.word()),
    }
}
