//! The formats that show grids: `line`, `grid` and `box`.

use std::borrow::Cow;
use std::fmt::Write;

use crate::cli::record::{Record, Status};
use crate::format::{Drawing, push_line, push_native};
use crate::grid::{Puzzle, Shape, Value};

/// What a format with room for one thing shows.
enum Headline<'a> {
    Count(String),
    Grid(Shape, Cow<'a, [Value]>),
    Word(&'static str),
}

fn headline<'a>(record: &Record<'a>) -> Headline<'a> {
    if let (Status::Generated, Some(puzzle)) = (record.status, record.puzzle) {
        return Headline::Grid(puzzle.shape(), puzzle.givens().into());
    }
    match (record.count, record.solutions.first()) {
        (Some(count), _) => Headline::Count(format!(
            "{}{}\n",
            count.solutions,
            if count.complete { "" } else { "+" }
        )),
        (None, Some(grid)) if record.status.shows_grid() => {
            Headline::Grid(grid.shape(), grid.values().into())
        }
        _ => Headline::Word(record.status.word()),
    }
}

pub(super) fn push_line_record(out: &mut String, record: &Record) {
    match headline(record) {
        Headline::Count(count) => return out.push_str(&count),
        Headline::Grid(shape, values) => push_line(out, shape, &values, &record.symbols),
        Headline::Word(word) => out.push_str(word),
    }
    out.push('\n');
}

/// A status is a comment, so that the output still reads back.
pub(super) fn push_grid_record(out: &mut String, record: &Record) {
    match headline(record) {
        Headline::Count(count) => out.push_str(&count),
        Headline::Grid(shape, values) => push_native(out, shape, &values),
        Headline::Word(word) => out.extend(["c ", word, "\n"]),
    }
}

pub(super) fn push_box_record(out: &mut String, record: &Record, styled: bool) {
    let draw = |out: &mut String, shape, values: &[Value], other: Option<&[Value]>| {
        let empty = Puzzle::empty(shape);
        let puzzle = record.puzzle.unwrap_or(&empty);
        Drawing { puzzle, symbols: &record.symbols, values, other, styled }.push(out);
    };
    match (headline(record), record.puzzle) {
        (Headline::Count(count), _) => out.push_str(&count),
        (Headline::Grid(shape, values), _) => draw(out, shape, &values, None),
        // A mistyped puzzle shows only when its givens are drawn.
        (Headline::Word(word), Some(puzzle))
            if matches!(record.status, Status::Multiple | Status::Unsolvable) =>
        {
            let _ = writeln!(out, "{word}; the givens as read:");
            draw(out, puzzle.shape(), &puzzle.givens(), None);
            if let [first, second] = record.solutions {
                out.push_str("Two solutions, with a star where they differ:\n");
                draw(out, puzzle.shape(), first.values(), Some(second.values()));
                draw(out, puzzle.shape(), second.values(), Some(first.values()));
            }
        }
        (Headline::Word(word), _) => {
            let _ = writeln!(out, "{word}");
            if let [found] = record.solutions {
                out.push_str("One solution, which may not be the only one:\n");
                draw(out, found.shape(), found.values(), None);
            }
        }
    }
}
