//! What the formats that draw show of a record: drawings, each below a caption.

use std::fmt::Write;

use super::writer::{Headline, headline};
use crate::cli::printout::{Explanation, Printout, Status};
use crate::format::{Contents, Drawing, Symbols, push_drawn_symbol};
use crate::grid::{Cell, Puzzle, Solution, Value};

/// Takes a caption, whose lines end in a line break, and what to draw below it. The flag is set for the
/// record's last figure.
pub(super) type Show<'a> = dyn FnMut(&str, Option<&Drawing>, bool) + 'a;

pub(super) fn figures(printout: &Printout, styled: bool, show: &mut Show) {
    let values = |values: &[Value]| Contents::Values(values.into());
    let mut figures: Vec<(String, Contents, Vec<Cell>)> = Vec::new();
    let mut add =
        |caption: &str, contents, marked| figures.push((caption.into(), contents, marked));
    let has_marks = matches!(printout.explanation, Some((_, Explanation::Marks(_))));
    match (headline(printout), printout.puzzle, printout.solutions) {
        (Headline::Count(count), ..) => return show(&count, None, true),
        (Headline::Grid(_, grid), ..) => add("", values(grid), Vec::new()),
        (Headline::Puzzle(puzzle), ..) if has_marks || puzzle.has_pencil_marks() => {
            add("", Contents::Marks(puzzle.clone()), Vec::new());
        }
        (Headline::Puzzle(puzzle), ..) => add("", values(&puzzle.givens()), Vec::new()),
        (Headline::Givens(givens, _), Some(puzzle), _) => {
            let mut caption = String::new();
            push_caption(&mut caption, givens, puzzle, &printout.symbols);
            add(&caption, values(&puzzle.givens()), givens.cells());
        }
        (Headline::Givens(..), None, _) => {}
        // A mistyped puzzle shows only when its givens are drawn.
        (Headline::Word(word), Some(puzzle), solutions)
            if matches!(printout.status, Status::Multiple | Status::Unsolvable) =>
        {
            add(&format!("{word}; the givens as read:\n"), values(&puzzle.givens()), Vec::new());
            if let [first, second] = solutions {
                let caption = "Two solutions, with a star where they differ:\n";
                add(caption, values(first.values()), differences(first, second));
                add("", values(second.values()), differences(first, second));
            }
        }
        (Headline::Word(word), _, [found]) => {
            let caption = format!("{word}\nOne solution, which may not be the only one:\n");
            add(&caption, values(found.values()), Vec::new());
        }
        (Headline::Word(word), ..) => return show(&format!("{word}\n"), None, true),
    }
    let Some(puzzle) = printout.puzzle.cloned().or_else(|| printout.shape().map(Puzzle::empty))
    else {
        return;
    };
    let (count, symbols) = (figures.len(), &*printout.symbols);
    for (place, (caption, contents, marked)) in (1..).zip(figures) {
        let is_marked = &|cell| marked.contains(&cell);
        let drawing = Drawing { puzzle: &puzzle, symbols, contents, is_marked, styled };
        show(&caption, Some(&drawing), place == count);
    }
}

fn differences(a: &Solution, b: &Solution) -> Vec<Cell> {
    a.shape().cells().filter(|&cell| a.at(cell) != b.at(cell)).collect()
}

/// What the stars in a drawing of the givens mean.
fn push_caption(out: &mut String, givens: &Explanation, puzzle: &Puzzle, symbols: &Symbols) {
    out.push_str(match (givens, givens.cells().len()) {
        (Explanation::Redundant(..), 0) if puzzle.given_cells().next().is_none() => "unique\n",
        (Explanation::Redundant(..), 0) => "unique, and every given is needed\n",
        (Explanation::Redundant(..), _) => {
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
