//! What the formats that draw, `box` and `svg`, show of a result: grids, each below a caption.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::Write;

use super::headline::Headline;
use crate::cli::printout::{BlamedGivens, Printout, RedundantClues, Status};
use crate::explain::SuspectGiven;
use crate::format::{Contents, Drawing, Symbols, push_drawn_symbol};
use crate::grid::{Cell, Puzzle, Solution};

pub(super) struct Illustration<'a> {
    /// Whole lines, each of which ends in a line break. There may be none.
    pub caption: String,
    pub grid: Option<StarredGrid<'a>>,
}

/// A grid in which some cells may have a star.
pub(super) struct StarredGrid<'a> {
    /// It gives the grid its regions and rules, and tells the givens from the other values.
    puzzle: Cow<'a, Puzzle>,
    contents: Contents,
    starred: Vec<Cell>,
}

impl<'a> StarredGrid<'a> {
    fn new(puzzle: Cow<'a, Puzzle>, contents: Contents) -> Self {
        Self { puzzle, contents, starred: Vec::new() }
    }

    fn of_givens(puzzle: &'a Puzzle) -> Self {
        Self::new(Cow::Borrowed(puzzle), Contents::Values(puzzle.givens()))
    }

    fn of_solution(solution: &Solution, puzzle: Option<&'a Puzzle>) -> Self {
        let puzzle = match puzzle {
            Some(puzzle) => Cow::Borrowed(puzzle),
            None => Cow::Owned(Puzzle::empty_on(solution.board())),
        };
        Self::new(puzzle, Contents::Values(solution.values().into()))
    }

    fn with_stars(self, starred: Vec<Cell>) -> Self {
        Self { starred, ..self }
    }

    fn with_caption(self, caption: impl Into<String>) -> Illustration<'a> {
        Illustration { caption: caption.into(), grid: Some(self) }
    }

    fn without_caption(self) -> Illustration<'a> {
        self.with_caption(String::new())
    }

    /// Hands the grid to `render` as a drawing.
    pub fn draw<T>(self, symbols: &Symbols, styled: bool, render: impl FnOnce(&Drawing) -> T) -> T {
        let Self { puzzle, contents, starred } = self;
        let starred: HashSet<Cell> = starred.into_iter().collect();
        let is_marked = &|cell| starred.contains(&cell);
        render(&Drawing { puzzle: &puzzle, symbols, contents, is_marked, styled })
    }
}

pub(super) fn illustrate<'a>(
    printout: &Printout<'a>,
    headline: Headline<'a>,
) -> Vec<Illustration<'a>> {
    // What was found is drawn over the puzzle as it was read, so that its givens stand out.
    let over_puzzle = |shown: &'a Puzzle, contents| {
        let puzzle = printout.puzzle().unwrap_or(shown);
        StarredGrid::new(Cow::Borrowed(puzzle), contents).without_caption()
    };
    let illustration = match headline {
        Headline::Status(status) => return illustrate_status(status, printout),
        Headline::Count(count) => Illustration { caption: format!("{count}\n"), grid: None },
        Headline::Solution(grid) => {
            StarredGrid::of_solution(grid, printout.puzzle()).without_caption()
        }
        Headline::Puzzle(shown) => over_puzzle(shown, givens_or_marks(shown)),
        Headline::Marks(shown) => over_puzzle(shown, Contents::Marks(shown.clone())),
        Headline::Rating(puzzle, rating) => {
            let grid = StarredGrid::new(Cow::Borrowed(puzzle), givens_or_marks(puzzle));
            grid.with_caption(format!("{rating}\n"))
        }
        Headline::Canonical(form) => StarredGrid::of_givens(form).without_caption(),
        Headline::Redundant(puzzle, clues) => {
            let caption = redundancy_caption(clues, puzzle);
            StarredGrid::of_givens(puzzle).with_stars(clues.givens.clone()).with_caption(caption)
        }
        Headline::Blamed(puzzle, givens) => {
            let caption = repair_caption(givens, puzzle, &printout.symbols());
            StarredGrid::of_givens(puzzle).with_stars(givens.cells()).with_caption(caption)
        }
    };
    vec![illustration]
}

/// The puzzle's givens, or its pencil marks if it has any.
fn givens_or_marks(puzzle: &Puzzle) -> Contents {
    if puzzle.has_pencil_marks() {
        Contents::Marks(puzzle.clone())
    } else {
        Contents::Values(puzzle.givens())
    }
}

fn illustrate_status<'a>(status: Status, printout: &Printout<'a>) -> Vec<Illustration<'a>> {
    let word = status.word();
    // The cause may be a mistyped given, which shows only when the givens are drawn.
    if let Some(puzzle) = printout.puzzle()
        && matches!(status, Status::Multiple | Status::Unsolvable)
    {
        let caption = format!("{word}; the givens as read:\n");
        let mut illustrations = vec![StarredGrid::of_givens(puzzle).with_caption(caption)];
        if let [first, second] = printout.solutions() {
            illustrations.extend(compare(first, second, puzzle));
        }
        return illustrations;
    }
    if let [solution] = printout.solutions() {
        let caption = format!("{word}\nOne solution, which may not be the only one:\n");
        return vec![StarredGrid::of_solution(solution, printout.puzzle()).with_caption(caption)];
    }
    vec![Illustration { caption: format!("{word}\n"), grid: None }]
}

fn compare<'a>(first: &Solution, second: &Solution, puzzle: &'a Puzzle) -> [Illustration<'a>; 2] {
    let differs = |&cell: &Cell| first.at(cell) != second.at(cell);
    let differences: Vec<Cell> = puzzle.board().cells().filter(differs).collect();
    let starred =
        |solution| StarredGrid::of_solution(solution, Some(puzzle)).with_stars(differences.clone());
    let caption = "Two solutions, with a star where they differ:\n";
    [starred(first).with_caption(caption), starred(second).without_caption()]
}

fn redundancy_caption(clues: &RedundantClues, puzzle: &Puzzle) -> &'static str {
    if !clues.givens.is_empty() {
        "unique, and it stays so without any one given that has a star\n"
    } else if puzzle.given_cells().next().is_some() {
        "unique, and every given is needed\n"
    } else {
        "unique\n"
    }
}

fn repair_caption(givens: &BlamedGivens, puzzle: &Puzzle, symbols: &Symbols) -> String {
    let BlamedGivens::AnyOf(suspects) = givens else {
        return "unsolvable, and no one given is to blame; remove all that have a star\n".into();
    };
    let mut caption = String::from(match suspects.len() {
        0 => "solvable, so there is nothing to repair\n",
        1 => "unsolvable, because of the given that has a star\n",
        _ => "unsolvable; removing any one given that has a star makes it solvable\n",
    });
    let verb = if suspects.len() == 1 { "should" } else { "would then" };
    for &SuspectGiven { cell, correction } in suspects {
        let Some(value) = correction else { continue };
        let _ = write!(caption, "{} {verb} hold ", puzzle.board().name(cell));
        push_drawn_symbol(&mut caption, value, symbols, puzzle.board());
        caption.push('\n');
    }
    caption
}
