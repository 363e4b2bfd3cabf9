//! Comparing solvers: [`run`] them, [`store`] a row for each run, and [`report`] on the rows.
//! `docs/comparing-solvers.md` gives the method and the file format.

pub(crate) mod report;
pub(crate) mod run;
pub(crate) mod store;
