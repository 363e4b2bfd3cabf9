//! A file of full grids, each of which should solve one of the puzzles at hand.

use super::Reader;
use crate::format::{ReadError, ReadOptions, StoredSolutions};
use crate::grid::{Puzzle, Solution, Value};

#[derive(Default)]
pub(crate) struct GridList {
    grids: Vec<ListedGrid>,
    /// The reader's warnings.
    pub warnings: Vec<String>,
}

pub(crate) struct ListedGrid {
    pub line: usize,
    pub values: Vec<Value>,
    solves_a_puzzle: bool,
}

impl GridList {
    /// `options` are those of the puzzles' file. A text without any grid is an empty list.
    pub fn read(text: &[u8], options: ReadOptions) -> Result<Self, ReadError> {
        // The layout, the column and the rules describe only the puzzles' file.
        let (layout, column, solutions) = (None, None, StoredSolutions::Read);
        let options = ReadOptions {
            layout,
            column,
            solutions,
            rules: Default::default(),
            ignore_unread: true,
            ..options
        };
        let mut reader = Reader::new(std::io::Cursor::new(text.to_vec()), options);
        let mut grids = Vec::new();
        for entry in &mut reader {
            match entry {
                Ok(entry) => grids.push(ListedGrid {
                    line: entry.line,
                    values: entry.puzzle.givens(),
                    solves_a_puzzle: false,
                }),
                Err(error) if error.is_no_puzzle() => {}
                Err(error) => return Err(error),
            }
        }
        let warnings = std::iter::from_fn(|| reader.take_warning());
        Ok(Self { grids, warnings: warnings.map(|warning| warning.to_string()).collect() })
    }

    /// Reads grids of the puzzle's shape. If the puzzle is `one_of_many` and not all of them solve
    /// it, the list may serve puzzles of other shapes too, and is read without assuming one.
    pub fn read_for(
        text: &[u8],
        options: ReadOptions,
        puzzle: &Puzzle,
        one_of_many: bool,
    ) -> Result<Self, ReadError> {
        let shaped =
            Self::read(text, ReadOptions { shape: Some(puzzle.shape()), ..options.clone() });
        let solves = |grid: &ListedGrid| Solution::check(puzzle, grid.values.clone()).is_ok();
        let fits = |list: &Self| !list.is_empty() && list.grids.iter().all(solves);
        if !one_of_many || shaped.as_ref().is_ok_and(fits) {
            return shaped;
        }
        Self::read(text, options).or(shaped)
    }

    pub fn is_empty(&self) -> bool {
        self.grids.is_empty()
    }

    /// The grids that solve this puzzle, in order. [`Self::stray`] leaves them out.
    pub fn solutions_of(&mut self, puzzle: &Puzzle) -> Vec<Solution> {
        let solutions = self.grids.iter_mut().filter_map(|grid| {
            let solution = Solution::check(puzzle, grid.values.clone()).ok()?;
            grid.solves_a_puzzle = true;
            Some(solution)
        });
        solutions.collect()
    }

    /// The first grid that solves neither a puzzle shown so far nor one of `others`, which are
    /// read only as far as needed.
    pub fn stray(self, mut others: impl Iterator<Item = Puzzle>) -> Option<ListedGrid> {
        let mut strays = self.grids;
        strays.retain(|grid| !grid.solves_a_puzzle);
        while !strays.is_empty()
            && let Some(puzzle) = others.next()
        {
            strays.retain(|grid| Solution::check(&puzzle, grid.values.clone()).is_err());
        }
        strays.into_iter().next()
    }
}
