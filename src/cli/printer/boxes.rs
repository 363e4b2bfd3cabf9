//! The `box` format: drawings, with a line that says what they show.

use std::fmt::Write;

use super::writer::{Headline, headline};
use crate::cli::record::{Explanation, Record, Status};
use crate::format::{Contents, Drawing, Symbols, push_drawn_symbol, push_undrawn_rules};
use crate::grid::{Cell, Puzzle, Value};

pub(super) fn push_box_record(out: &mut String, record: &Record, styled: bool) {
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
    if let (Some(puzzle), true) = (record.puzzle, out[start..].ends_with("┘\n")) {
        push_undrawn_rules(out, puzzle);
    }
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
