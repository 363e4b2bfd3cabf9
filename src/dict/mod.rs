//! Dictionaries of full grids: one grid a line, in gzip.

mod cyclic;
mod index;
mod listing;
mod lookup;
mod orders;
mod query;
mod relabelled;
mod write;

pub(crate) use listing::{AllGrids, Listing, approximately};
pub(crate) use lookup::{Dictionary, LookupError};
pub(crate) use query::Query;
pub(crate) use write::Written;
