//! Text that is passed over, though it may be a rule. `docs/formats.md` has the table that this follows.
//!
//! [`prose`] judges titles and comments, and [`field`] the other columns and keys of a record. Each
//! returns an [`Unread`]. Whether the puzzle may still be answered is decided in `intake`.

mod everyday;
mod field;
mod gist;
mod list;
mod prose;
mod variant;
mod words;

pub(super) use field::{in_field, in_rules_text, is_key_of_rules};
pub(crate) use list::{Strength, Unread};
pub(super) use prose::{check_is_no_rule_line, in_board_line, in_prose};
