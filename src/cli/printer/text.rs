//! The formats that show grids: `line`, `grid` and `box`.

use std::fmt::Write;

use super::Writer;
use crate::cli::record::{Explanation, Record, Status};
use crate::format::{
    Contents, Drawing, Symbols, marks_as_rules, push_drawn_symbol, push_line, push_native,
    push_undrawn_rules,
};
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
    Grid(Shape, &'a [Value]),
    /// A puzzle, with its pencil marks if it has any.
    Puzzle(&'a Puzzle),
    /// Some of the puzzle's givens, and the line that names them.
    Givens(&'a Explanation, String),
    Word(&'static str),
}

fn headline<'a>(record: &Record<'a>) -> Headline<'a> {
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

fn push_line_record(out: &mut String, record: &Record) {
    match headline(record) {
        Headline::Count(count) => return out.push_str(&count),
        Headline::Grid(shape, values) => push_line(out, shape, values, &record.symbols),
        Headline::Puzzle(_) => {
            out.extend(record.explanation_line().or_else(|| record.puzzle_line()))
        }
        Headline::Givens(_, line) => out.push_str(&line),
        Headline::Word(word) => out.push_str(word),
    }
    out.push('\n');
}

/// A status is a comment, so that the output still reads back.
fn push_grid_record(out: &mut String, record: &Record) {
    match headline(record) {
        Headline::Count(count) => out.push_str(&count),
        Headline::Grid(shape, values) => push_native(out, shape, record.rules(), values),
        Headline::Puzzle(puzzle) => {
            let marks = marks_as_rules(puzzle);
            let rules = record.rules().chain(marks.iter().map(String::as_str));
            push_native(out, puzzle.shape(), rules, &puzzle.givens());
        }
        Headline::Givens(_, line) => out.extend([&line, "\n"]),
        Headline::Word(word) => out.extend(["c ", word, "\n"]),
    }
}

fn push_box_record(out: &mut String, record: &Record, styled: bool) {
    let draw_with = |out: &mut String, shape, contents, is_marked: &dyn Fn(Cell) -> bool| {
        let empty = Puzzle::empty(shape);
        let puzzle = record.puzzle.unwrap_or(&empty);
        Drawing { puzzle, symbols: &record.symbols, contents, is_marked, styled }.push(out);
    };
    let draw = |out: &mut String, shape, values: &[Value], other: Option<&[Value]>| {
        let differs =
            |cell: Cell| other.is_some_and(|other| other[cell.index()] != values[cell.index()]);
        draw_with(out, shape, Contents::Values(values.into()), &differs);
    };
    let has_marks = matches!(record.explanation, Some((_, Explanation::Marks(_))));
    let start = out.len();
    match (headline(record), record.puzzle) {
        (Headline::Count(count), _) => out.push_str(&count),
        (Headline::Grid(shape, values), _) => draw(out, shape, values, None),
        (Headline::Puzzle(puzzle), _) if has_marks || puzzle.has_pencil_marks() => {
            draw_with(out, puzzle.shape(), Contents::Marks(puzzle.clone()), &|_| false);
        }
        (Headline::Puzzle(puzzle), _) => draw(out, puzzle.shape(), &puzzle.givens(), None),
        (Headline::Givens(givens, _), puzzle) => {
            let Some(puzzle) = puzzle else { return };
            let cells = givens.cells();
            push_caption(out, givens, puzzle, &record.symbols);
            draw_with(out, puzzle.shape(), Contents::Values(puzzle.givens()), &|cell| {
                cells.contains(&cell)
            });
        }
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

/// What the stars in a drawing of the givens mean.
fn push_caption(out: &mut String, givens: &Explanation, puzzle: &Puzzle, symbols: &Symbols) {
    out.push_str(match (givens, givens.cells().len()) {
        (Explanation::Redundant(_), 0) => "unique, and every given is needed\n",
        (Explanation::Redundant(_), _) => {
            "unique, and it stays so without any one given that has a star\n"
        }
        (Explanation::AllOf(_), _) => {
            "unsolvable, and no one given is to blame; remove all that have a star\n"
        }
        (_, 0) => "solvable, so there is nothing to repair\n",
        (_, 1) => "unsolvable, because of the given that has a star\n",
        _ => "unsolvable; removing any one given that has a star makes it solvable\n",
    });
    let Explanation::AnyOf(suspects) = givens else { return };
    for &(cell, value) in suspects {
        let Some(value) = value else { continue };
        let verb = if suspects.len() == 1 { "should" } else { "would then" };
        let _ = write!(out, "{} {verb} hold ", puzzle.shape().name(cell));
        push_drawn_symbol(out, value, symbols, puzzle.shape());
        out.push('\n');
    }
}
