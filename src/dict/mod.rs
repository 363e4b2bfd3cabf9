//! Dictionaries of full grids: one grid a line, in gzip.

mod cyclic;
mod index;
mod lookup;
mod orders;
mod relabelled;
mod write;

pub(crate) use cyclic::Cyclic;
pub(crate) use lookup::{Dictionary, LookupError};
pub(crate) use relabelled::Relabelled;
pub(crate) use write::{Grids, Written, write};
