//! The output formats, and what each of them has to do.

use crate::cli::printout::Printout;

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
    fn empty_list(&mut self, out: &mut String, printout: &Printout) {
        self.result(out, printout);
    }

    /// What follows the last result.
    fn finish(&mut self, _out: &mut String) {}

    /// Whether it has no room for further results.
    fn is_full(&self) -> bool {
        false
    }

    /// A message about what this format has had to leave out so far, if anything.
    fn loss(&self) -> Option<String> {
        None
    }
}
