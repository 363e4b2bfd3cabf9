//! Variant rules in JSON: a whole f-puzzle, or a list of rule lines beside a puzzle.

use serde_json::Value;

use super::records::Member;
use crate::format::read::error::{Cause, ReadError, excerpt};
use crate::format::read::event::Record;
use crate::format::read::options::ReadOptions;
use crate::format::read::parts::{GridPart, Role};
use crate::format::read::variant::{self, fpuzzles};
use crate::grid::Rule;

/// The key of a record's list of rule lines, as our own output has it.
pub(super) const RULES: &str = "rules";

fn has_puzzle(members: &[Member]) -> bool {
    members
        .iter()
        .flat_map(|member| &member.grid)
        .any(|grid| grid.has_blanks() || grid.role == Role::Puzzle)
}

/// An f-puzzle that lacks its `size` still counts, and is then an error. Otherwise its `solution`
/// would be read as the puzzle.
pub(super) fn is_fpuzzles(members: &[Member]) -> bool {
    let member = |key| members.iter().find(|member| member.key == key);
    member("grid").is_some_and(|grid| fpuzzles::is_grid(&grid.value))
        && (member("size").is_some() || !has_puzzle(members))
}

/// Whether a list or object is a part of a rule. It is then no grid, whatever digits it holds.
pub(super) fn is_rule(key: &str, members: &[Member]) -> bool {
    let names_cells = |Member { key, value, .. }: &Member| {
        (key.is_empty() || key.starts_with("cell")) && fpuzzles::names_cells(value)
    };
    key == RULES || members.iter().any(names_cells) && !has_puzzle(members)
}

pub(super) fn fpuzzles(line: usize, members: &mut [Member], options: &ReadOptions) -> GridPart {
    let json = members.iter().map(|member| (member.key.clone(), member.value.clone())).collect();
    let mut record = variant::record(fpuzzles::read(&json), line, options);
    let stored = members.iter_mut().find(|member| member.key == "solution");
    record.solution = stored.and_then(|member| Some(Box::new(member.grid.take()?.record.item)));
    let notes = members.iter().filter(|member| options.fields && member.value.is_string());
    record.fields = notes.map(|member| (member.key.clone(), member.value.clone())).collect();
    let size = record.item.as_ref().map_or(1, |entry| entry.puzzle.shape().area());
    GridPart { place: 0, role: Role::Unknown, size, record }
}

/// A warning for a member that is passed over, if it may hold rules.
pub(super) fn warning(Member { key, line, value, .. }: &Member) -> Option<ReadError> {
    let is_empty = [Value::Null, false.into(), "".into(), Value::Array(Vec::new())].contains(value);
    let is_map = value.as_str().is_some_and(|text| variant::is_map(text, text.len()));
    (is_map || variant::names_rules(key) && !is_empty)
        .then(|| Cause::MayHoldRules(excerpt(key)).at(*line))
}

/// Adds a list of rule lines to the puzzle beside it. Anything else that may be rules, such as a
/// description in words, gets a warning.
pub(super) fn add_rules(member: &Member, record: &mut Record) -> Option<ReadError> {
    let list = member.value.as_array().filter(|_| member.key == RULES);
    let lines = list.and_then(|list| list.iter().map(Value::as_str).collect::<Option<Vec<_>>>());
    match (lines, &record.item) {
        (Some(lines), Ok(entry)) if lines.iter().any(|text| Rule::looks_like_one(text)) => {
            record.item = entry.clone().under(|puzzle| puzzle.with_rules(lines));
            None
        }
        _ => warning(member),
    }
}
