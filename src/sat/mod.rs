//! Literals, formulas, DIMACS and solver answers. Nothing here knows Sudoku.

mod answer;
mod dimacs;
pub(crate) mod drat;
mod formula;
mod lists;
mod lit;
mod model;
mod pack;
mod payload;
mod shuffle;

pub(crate) use answer::{AfterModel, Answer, AnswerError, Answers};
pub(crate) use dimacs::{DimacsError, DimacsFile, DimacsReader, write_dimacs};
pub use formula::TooLarge;
pub(crate) use formula::{Extended, Flow, Formula, Halt, Limited, Sink, Size, each_pair};
pub(crate) use lists::Lists;
pub(crate) use lit::{Lit, Var};
pub(crate) use model::Model;
pub(crate) use pack::{Demand, Pack};
pub(crate) use payload::{Payload, PayloadError};
pub(crate) use shuffle::Shuffled;
