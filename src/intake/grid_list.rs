//! A file of full grids, each of which should solve one of the puzzles at hand.

use std::io::Cursor;

use super::Reader;
use crate::format::{ReadError, ReadOptions, StoredSolutions};
use crate::grid::{Board, Puzzle, Solution, Value};

#[derive(Default)]
pub(crate) struct GridList {
    grids: Vec<ListedGrid>,
    /// The reader's warnings.
    pub warnings: Vec<String>,
}

pub(crate) struct ListedGrid {
    pub line: usize,
    values: Vec<Value>,
    /// The board on which it was read.
    board: Board,
    /// [`GridList::solutions_of`] has returned it for some puzzle.
    is_matched: bool,
}

impl ListedGrid {
    /// The error says why it is no solution of this puzzle.
    pub fn as_solution_of(&self, puzzle: &Puzzle) -> Result<Solution, String> {
        // The box may have been guessed, and so may differ. But 1 to 9 is not 0 to 8.
        if self.board.lowest() != puzzle.board().lowest() {
            return Err(format!(
                "it was read as {}; store the solutions of other boards with --format grid",
                self.board
            ));
        }
        Solution::check_slice(puzzle, &self.values).map_err(|violation| violation.to_string())
    }

    fn solves(&self, puzzle: &Puzzle) -> bool {
        self.as_solution_of(puzzle).is_ok()
    }
}

impl GridList {
    /// `options` are those of the puzzles' file. A text without any grid is an empty list.
    pub fn read(text: &[u8], options: ReadOptions) -> Result<Self, ReadError> {
        // The layout, the column and the rules describe only the puzzles' file.
        let options = ReadOptions {
            layout: None,
            column: None,
            rules: Default::default(),
            solutions: StoredSolutions::Read,
            ignore_unread: true,
            ..options
        };
        let mut reader = Reader::new(Cursor::new(text.to_vec()), options);
        let mut list = Self::default();
        for entry in &mut reader {
            match entry {
                Ok(entry) => list.grids.push(ListedGrid {
                    line: entry.line,
                    values: entry.puzzle.givens(),
                    board: entry.puzzle.board().clone(),
                    is_matched: false,
                }),
                Err(error) if error.is_no_puzzle() => {}
                Err(error) => return Err(error),
            }
        }
        while let Some(warning) = reader.take_warning() {
            list.warnings.push(warning.to_string());
        }
        Ok(list)
    }

    /// Reads grids on the puzzle's board.
    pub fn read_for(text: &[u8], options: ReadOptions, puzzle: &Puzzle) -> Result<Self, ReadError> {
        Self::read(text, options.for_board(puzzle.board()))
    }

    /// The same for one puzzle of a collection. Unless all grids solve that puzzle, the list may serve
    /// puzzles of other shapes too, and is read without assuming a shape.
    pub fn read_for_one_of_many(
        text: &[u8],
        options: ReadOptions,
        puzzle: &Puzzle,
    ) -> Result<Self, ReadError> {
        let in_its_shape = Self::read_for(text, options.clone(), puzzle);
        if let Ok(list) = &in_its_shape
            && !list.is_empty()
            && list.grids.iter().all(|grid| grid.solves(puzzle))
        {
            return in_its_shape;
        }
        Self::read(text, options).or(in_its_shape)
    }

    pub fn is_empty(&self) -> bool {
        self.grids.is_empty()
    }

    /// The grids that solve this puzzle, in order. They count as matched from now on.
    pub fn solutions_of(&mut self, puzzle: &Puzzle) -> Vec<Solution> {
        let mut solutions = Vec::new();
        for grid in &mut self.grids {
            if let Ok(solution) = grid.as_solution_of(puzzle) {
                grid.is_matched = true;
                solutions.push(solution);
            }
        }
        solutions
    }

    /// The first grid that is not matched and solves none of `others`. Those are read only as far as
    /// needed.
    pub fn first_unmatched(self, mut others: impl Iterator<Item = Puzzle>) -> Option<ListedGrid> {
        let mut unmatched = self.grids;
        unmatched.retain(|grid| !grid.is_matched);
        while !unmatched.is_empty() {
            let Some(puzzle) = others.next() else { break };
            unmatched.retain(|grid| !grid.solves(&puzzle));
        }
        unmatched.into_iter().next()
    }
}
