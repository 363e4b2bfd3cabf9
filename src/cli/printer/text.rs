//! The formats that show grids: `line`, `grid` and `box`.

use std::borrow::Cow;
use std::fmt::Write;

use super::Writer;
use crate::cli::record::{Record, Status};
use crate::format::{Drawing, push_line, push_native, push_undrawn_rules};
use crate::grid::{Cell, Puzzle, Shape, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TextFormat {
    Line,
    Grid,
    Box { styled: bool },
}

pub(super) struct Text {
    format: TextFormat,
    /// Whether an empty line sets one result apart from the next.
    has_gaps: bool,
    has_started: bool,
}

impl Text {
    pub fn new(format: TextFormat, prints_counts: bool) -> Self {
        Self { format, has_gaps: format != TextFormat::Line && !prints_counts, has_started: false }
    }

    fn push(&mut self, out: &mut String, record: &Record, starts_list: bool) {
        if std::mem::replace(&mut self.has_started, true) && (self.has_gaps || starts_list) {
            out.push('\n');
        }
        match self.format {
            TextFormat::Line => push_line_record(out, record),
            TextFormat::Grid => push_grid_record(out, record),
            TextFormat::Box { styled } => push_box_record(out, record, styled),
        }
    }
}

/// There is no room for both grids and a status, so that shows only in place of an empty list.
impl Writer for Text {
    fn result(&mut self, out: &mut String, record: &Record) {
        self.push(out, record, false);
    }

    fn list(&mut self, out: &mut String, record: &Record, is_first: bool) {
        self.push(out, record, is_first);
    }

    fn end_list(&mut self, _: &mut String, _: &Record) {}

    fn empty_list(&mut self, out: &mut String, record: Record) {
        self.push(out, &Record { count: None, ..record }, true);
    }
}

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

fn push_line_record(out: &mut String, record: &Record) {
    match headline(record) {
        Headline::Count(count) => return out.push_str(&count),
        Headline::Grid(shape, values) => push_line(out, shape, &values, &record.symbols),
        Headline::Word(word) => out.push_str(word),
    }
    out.push('\n');
}

/// A status is a comment, so that the output still reads back.
fn push_grid_record(out: &mut String, record: &Record) {
    match headline(record) {
        Headline::Count(count) => out.push_str(&count),
        Headline::Grid(shape, values) => push_native(out, shape, record.rules(), &values),
        Headline::Word(word) => out.extend(["c ", word, "\n"]),
    }
}

fn push_box_record(out: &mut String, record: &Record, styled: bool) {
    let draw = |out: &mut String, shape, values: &[Value], other: Option<&[Value]>| {
        let empty = Puzzle::empty(shape);
        let puzzle = record.puzzle.unwrap_or(&empty);
        let is_marked =
            &|cell: Cell| other.is_some_and(|other| other[cell.index()] != values[cell.index()]);
        Drawing { puzzle, symbols: &record.symbols, values, is_marked, styled }.push(out);
    };
    let start = out.len();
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
    let has_drawing = out[start..].ends_with("┘\n");
    record.puzzle.iter().filter(|_| has_drawing).for_each(|puzzle| push_undrawn_rules(out, puzzle));
}
