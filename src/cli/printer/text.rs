//! The formats that show grids as text: `line`, `grid` and `box`.

use std::fmt::Write;

use super::headline::Headline;
use super::illustration::{Illustration, illustrate};
use super::writer::Writer;
use crate::cli::printout::{Printout, RedundantClues};
use crate::format::{
    push_line, push_native, push_native_puzzle, push_puzzle_line, push_with_cages, push_with_rules,
};
use crate::grid::Puzzle;

#[derive(Clone, Copy)]
pub(super) enum GridStyle {
    Line,
    Native,
    /// `styled` sets givens in bold and starred cells in colour.
    Boxes {
        styled: bool,
    },
}

/// What sets one result apart from the next. Two lists always have an empty line between them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    Tight,
    EmptyLines,
}

pub(super) struct TextOutput {
    style: GridStyle,
    spacing: Spacing,
    has_started: bool,
}

impl TextOutput {
    pub fn new(style: GridStyle, spacing: Spacing) -> Self {
        Self { style, spacing, has_started: false }
    }

    fn push(
        &mut self,
        out: &mut String,
        printout: &Printout,
        headline: Headline,
        spacing: Spacing,
    ) {
        if self.has_started && spacing == Spacing::EmptyLines {
            out.push('\n');
        }
        self.has_started = true;
        match self.style {
            GridStyle::Line => push_as_line(out, printout, headline),
            GridStyle::Native => push_as_native(out, printout, headline),
            GridStyle::Boxes { styled } => push_as_boxes(out, printout, headline, styled),
        }
    }
}

/// These formats have no room for both grids and a status, so a list's status is shown only if the
/// list is empty.
impl Writer for TextOutput {
    fn result(&mut self, out: &mut String, printout: &Printout) {
        self.push(out, printout, Headline::of(printout), self.spacing);
    }

    fn list(&mut self, out: &mut String, printout: &Printout, is_first: bool) {
        let spacing = if is_first { Spacing::EmptyLines } else { self.spacing };
        self.push(out, printout, Headline::of(printout), spacing);
    }

    fn end_list(&mut self, _: &mut String, _: &Printout) {}

    fn empty_list(&mut self, out: &mut String, printout: &Printout) {
        self.push(out, printout, Headline::Status(printout.status), Spacing::EmptyLines);
    }
}

fn push_as_line(out: &mut String, printout: &Printout, headline: Headline) {
    let symbols = &headline.symbols(printout);
    match headline {
        Headline::Count(count) => _ = write!(out, "{count}"),
        Headline::Solution(grid) => push_line(out, grid.board(), grid.values(), symbols),
        Headline::Puzzle(puzzle) | Headline::Canonical(puzzle) => {
            push_puzzle_line(out, puzzle, symbols);
        }
        Headline::Marks(puzzle) => push_line(out, puzzle.board(), &puzzle.marks(), symbols),
        Headline::Redundant(puzzle, clues) => out.push_str(&clues.line(puzzle.board())),
        Headline::Blamed(puzzle, givens) => out.push_str(&givens.line(puzzle.board())),
        Headline::Rating(_, rating) => _ = write!(out, "{rating}"),
        Headline::Status(status) => out.push_str(status.word()),
    }
    out.push('\n');
}

fn push_as_native(out: &mut String, printout: &Printout, headline: Headline) {
    match headline {
        Headline::Solution(grid) => {
            push_native(out, grid.board(), printout.metadata(), printout.rules(), grid.values());
        }
        Headline::Puzzle(puzzle) | Headline::Marks(puzzle) => {
            push_native_puzzle(out, puzzle, printout.metadata());
        }
        Headline::Canonical(form) => push_native_puzzle(out, form, None),
        // A status is a comment, so that the output still reads back.
        Headline::Status(status) => out.extend(["c ", status.word(), "\n"]),
        Headline::Count(_)
        | Headline::Redundant(..)
        | Headline::Blamed(..)
        | Headline::Rating(..) => {
            push_as_line(out, printout, headline);
        }
    }
}

fn push_as_boxes(out: &mut String, printout: &Printout, headline: Headline, styled: bool) {
    let symbols = headline.symbols(printout);
    let mut illustrations = illustrate(printout, headline).into_iter().peekable();
    while let Some(Illustration { caption, grid }) = illustrations.next() {
        out.push_str(&caption);
        if let Headline::Redundant(puzzle, clues) = headline {
            push_redundant_rules(out, puzzle, clues);
        }
        let Some(grid) = grid else { continue };
        // The rules are listed once, below the last grid.
        let is_last = illustrations.peek().is_none();
        if is_last {
            grid.draw(&symbols, styled, |drawing| push_with_rules(out, drawing));
        } else {
            grid.draw(&symbols, styled, |drawing| push_with_cages(out, drawing));
        }
    }
}

fn push_redundant_rules(out: &mut String, puzzle: &Puzzle, clues: &RedundantClues) {
    if clues.rules.len() > 1 && clues.rules.len() == puzzle.rules().lines().count() {
        out.push_str("any one of its rules can go\n");
        return;
    }
    for rule in &clues.rules {
        out.extend(["this rule can go alone: ", &rule.text, "\n"]);
    }
}
