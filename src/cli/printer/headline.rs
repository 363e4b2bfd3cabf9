//! The one thing in a record that the text formats show.

use crate::cli::record::{Explanation, Record, Status};
use crate::grid::{Puzzle, Shape, Value};

pub(super) enum Headline<'a> {
    Count(String),
    Grid(Shape, &'a [Value]),
    /// A puzzle, with its pencil marks if it has any.
    Puzzle(&'a Puzzle),
    /// Some of the puzzle's givens, and the line that names them.
    Givens(&'a Explanation, String),
    Word(&'static str),
}

pub(super) fn headline<'a>(record: &Record<'a>) -> Headline<'a> {
    if let (Status::Generated | Status::Read, Some(puzzle)) = (record.status, record.puzzle) {
        return Headline::Puzzle(puzzle);
    }
    match record.explanation.map(|(_, explanation)| explanation) {
        None | Some(Explanation::None) => {}
        Some(Explanation::Marks(puzzle) | Explanation::Grid(puzzle)) => {
            return Headline::Puzzle(puzzle);
        }
        Some(givens) => {
            return Headline::Givens(givens, record.explanation_line().unwrap_or_default());
        }
    }
    match (record.count, record.solutions.first()) {
        (Some(count), _) => Headline::Count(format!(
            "{}{}\n",
            count.solutions,
            if count.complete { "" } else { "+" }
        )),
        (None, Some(grid)) if record.status.shows_grid() => {
            Headline::Grid(grid.shape(), grid.values())
        }
        _ => Headline::Word(record.status.word()),
    }
}
