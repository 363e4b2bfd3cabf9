//! The choices that change how a formula is written, but not what it says.

use super::Decimal;
use crate::sat::Payload;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WriteOptions<'a> {
    /// Where the puzzle came from, for the comments.
    pub origin: Option<&'a str>,
    /// Renames the variables. The formula must be of this shape, and not compact.
    pub decimal: Option<Decimal>,
    /// Goes on variables after all others. The formula must be in the standard numbering.
    pub payload: Option<&'a Payload>,
    /// The seed for a random order of clauses and literals, with the givens still first.
    pub shuffle: Option<u64>,
}
