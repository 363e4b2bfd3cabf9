//! Sudoku to DIMACS CNF and back, with any SAT solver.
//!
//! [`Reader`] reads puzzles of any box shape, [`Cnf`] encodes one and decodes a solver's answer,
//! and [`Search`] drives a [`Solver`] to solve or enumerate. A [`Solution`] exists only after a
//! check against the rules and the givens. A search confirms another program's UNSAT, and a
//! [certified](Search::certified) one checks a proof of it, whoever answered.
//!
//! To bring a solver of your own, see [`Cnf::for_each_clause`].
//!
//! The default feature `cli` builds the commands. A library needs none of it, and can turn it off.
//!
//! ```
//! use std::ops::ControlFlow;
//! use sudoku_dimacs::{Puzzle, Search, Solver, Uniqueness};
//!
//! let search = Search::new(Solver::builtin());
//!
//! let puzzle: Puzzle = ".234 3412 2143 4321".parse()?;
//! let solution = search.solve(&puzzle)?.expect("the puzzle has a solution");
//! assert_eq!(solution.to_string(), "1234341221434321");
//! assert_eq!(search.uniqueness(&puzzle)?, Uniqueness::Unique(solution));
//!
//! let empty: Puzzle = "................".parse()?;
//! let count = search.enumerate(&empty, |_solution| ControlFlow::Continue(()))?;
//! assert_eq!(count, 288);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]
// The lower modules have parts that only the commands use.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// A module imports only from the groups below its own.
#[doc(hidden)]
#[cfg(feature = "cli")]
pub mod cli;

#[cfg(feature = "cli")]
mod bench;
#[cfg(feature = "cli")]
mod dict;
#[cfg(feature = "cli")]
mod explain;
#[cfg(feature = "cli")]
mod generate;

mod intake;

mod search;

#[cfg(feature = "cli")]
mod rate;

mod encode;
mod format;
mod simplify;
mod solver;

mod grid;
mod sat;

mod parallel;

pub use encode::{Amo, Cnf, DecodeError, EncodeOptions, Encoding};
pub use format::{Entry, ReadError, ReadOptions, Symbols, SymbolsError};
pub use grid::{
    Board, Clash, Puzzle, PuzzleError, RuleError, Shape, ShapeError, Solution, Value, Violation,
};
pub use intake::Reader;
pub use sat::TooLarge;
pub use search::{Search, Uniqueness};
pub use solver::{SearchError, Solver, SolverError};
