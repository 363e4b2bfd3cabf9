//! Sudoku to DIMACS CNF and back, with any SAT solver.
//!
//! [`Reader`] reads puzzles of any box shape, [`Cnf`] encodes one and decodes a solver's answer,
//! and [`Search`] drives a [`Solver`] to solve or enumerate. A [`Solution`] exists only after a
//! check against the rules and the givens. A verdict of UNSAT is taken on trust.
//!
//! ```
//! use std::ops::ControlFlow;
//! use sudoku_dimacs::{Puzzle, Search, Solver};
//!
//! let search = Search::new(Solver::builtin());
//!
//! let puzzle: Puzzle = ".234 3412 2143 4321".parse()?;
//! let solution = search.solve(&puzzle)?.expect("the puzzle has a solution");
//! assert_eq!(solution.values()[..4], [1, 2, 3, 4]);
//!
//! let empty: Puzzle = "................".parse()?;
//! let count = search.enumerate(&empty, |_solution| ControlFlow::Continue(()))?;
//! assert_eq!(count, 288);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

// A module imports only from the groups below its own.
#[doc(hidden)]
pub mod cli;

mod bench;
mod dict;
mod generate;

mod search;

mod encode;
mod format;
mod solver;

mod grid;
mod sat;

mod parallel;

pub use encode::{Amo, Cnf, DecodeError, EncodeOptions, Encoding};
pub use format::{Entry, ReadError, ReadOptions, Reader, Symbols, SymbolsError};
pub use grid::{Clash, Puzzle, PuzzleError, Shape, ShapeError, Solution, Value, Violation};
pub use sat::TooLarge;
pub use search::{Search, SearchError};
pub use solver::{Solver, SolverError};
