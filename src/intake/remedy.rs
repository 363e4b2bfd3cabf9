//! The flags that would help after an error of the reader, which itself names none.

use crate::format::{Cause, ReadError};
use crate::grid::Shape;

/// The error as `line N: cause; remedy`.
pub(super) fn with_remedy(error: &ReadError) -> String {
    format!("line {}: {}", error.line(), cause_with_remedy(error))
}

/// The error as `cause; remedy`, or just its cause if no flag would help.
pub(crate) fn cause_with_remedy(error: &ReadError) -> String {
    match remedy(error) {
        Some(remedy) => format!("{}; {remedy}", error.cause),
        None => error.cause.to_string(),
    }
}

fn remedy(error: &ReadError) -> Option<String> {
    let remedy = match &*error.cause {
        Cause::GridOrLines(side) => return Some(choice_of_boxes(*side)),
        Cause::UnclearBox(_) | Cause::Margins => "give --box",
        Cause::GivenInHole { .. } => "if it is a 21x21 Sudoku, give --box 7x3",
        Cause::UnclearSamurai(_) | Cause::SamuraiLine => {
            "describe the board below a line `p 3 3`, as with `board samurai`"
        }
        Cause::BoardWithoutBox => "add that, or give --box",
        Cause::BlankOrValue(_) => "give --symbols",
        Cause::NoGridInJson | Cause::NoGridInFirstJson(_) => {
            "if a key holds one, name that with --column"
        }
        Cause::SeveralColumns => "choose one with --column",
        Cause::Unread { .. } if error.is_timed_out() => {
            "give --ignore-unread, or a longer --timeout if the command has that flag"
        }
        Cause::Unread { unread, .. } if unread.describes_board() => {
            "describe the board between `p W H` and the cells, or give --ignore-unread"
        }
        Cause::Unread { unread, .. } if unread.states_more_than_names() => {
            "give --ignore-unread, and add with --rule any rule that is missing"
        }
        Cause::Unread { .. } => "add it with --rule, or give --ignore-unread",
        Cause::MayBeSolution => "--check takes it for the solution",
        _ => return None,
    };
    Some(remedy.into())
}

/// For example, 16 lines of 16 cells are one grid with 4x4 boxes, or 16 grids with 2x2 boxes.
fn choice_of_boxes(side: usize) -> String {
    let root = side.isqrt();
    let small_box = match Shape::usual(root) {
        Some(shape) => shape.to_string(),
        None => format!("{root}x1"),
    };
    format!("give --box {root}x{root} or --box {small_box}")
}
