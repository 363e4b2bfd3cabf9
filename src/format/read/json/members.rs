//! What the members of an object say about the puzzles beside them: rules, solutions and titles.

use std::borrow::Cow;

use super::value::{JsonMember, RawJson};
use crate::format::read::options::ReadOptions;
use crate::format::read::owner::{self, FieldOwner};
use crate::format::read::parts::{self, Notes, Part, Role};
use crate::format::read::record::Record;
use crate::format::read::{stored, unread};

/// A part for each member, in the same order.
pub(super) fn as_parts<'a>(members: &'a [JsonMember], options: &ReadOptions) -> Vec<Part<'a>> {
    let keys: Vec<&str> = members.iter().map(|member| member.key.as_str()).collect();
    let mut parts = Vec::with_capacity(members.len());
    for (member, owner) in members.iter().zip(owner::of_json_keys(&keys)) {
        parts.push(Part {
            name: &member.key,
            role: Role::of(&member.key, options),
            owner,
            text: &member.text,
            is_json: !member.value.is_string(),
        });
    }
    parts
}

/// Gives the record what is to be passed on of these members. Our own `fields` stands for those in it.
pub(super) fn pass_on(record: &mut Record, others: &[Part], options: &ReadOptions) {
    if !options.fields {
        return;
    }
    for part in others {
        let value = RawJson::new(part.text);
        if part.owner == FieldOwner::Fields && part.is_json && value.is_object() {
            let fields =
                value.members().into_iter().map(|member| (member.key, member.value.to_field()));
            record.passthrough.get_or_insert_default().fields.extend(fields);
        } else {
            parts::pass_on(record, &[*part], options);
        }
    }
    parts::void_results_of_other_puzzle(record, others);
}

/// Keeps the value as the record's text, if the caller wants that.
pub(super) fn keep_as_text(record: &mut Record, value: RawJson, options: &ReadOptions) {
    if let Some(passthrough) = record.passthrough_if_wanted(options) {
        passthrough.set_text(value.to_field());
    }
}

/// An object that only groups keys, as `meta` or our own `fields` does, stands for its members.
pub(super) fn notes_at_any_depth(others: &[Part], options: &ReadOptions) -> Notes {
    let is_group = |part: &Part| {
        part.is_json
            && RawJson::new(part.text).is_object()
            && !part.role.is_solution()
            && !unread::is_key_of_rules(part.name, part.text)
    };
    let (groups, plain): (Vec<Part>, Vec<Part>) = others.iter().copied().partition(is_group);
    let mut notes = Notes::of(&plain, options);
    for group in groups {
        let members = RawJson::new(group.text).members();
        notes.add(notes_at_any_depth(&as_parts(&members, options), options));
    }
    notes
}

/// The lines of a value that is a list of our own rule lines. `None` for any other value, such as prose.
pub(super) fn rule_lines(value: RawJson<'_>) -> Option<Vec<Cow<'_, str>>> {
    let items = value.items();
    if !items.iter().all(|item| item.is_string()) {
        return None;
    }
    let lines: Vec<_> = items.iter().map(|item| item.text()).collect();
    lines.iter().any(|line| parts::is_rule_line(line)).then_some(lines)
}

/// Gives each puzzle the solution in the same place of a list, if there are as many of both. A puzzle
/// that has a solution of its own keeps that.
pub(super) fn pair_with_solutions(
    puzzles: &mut [Record],
    solutions: Vec<Record>,
    options: &ReadOptions,
) {
    if solutions.len() != puzzles.len() {
        return;
    }
    for (puzzle, solution) in puzzles.iter_mut().zip(solutions) {
        stored::read_own(puzzle, options);
        puzzle.stored.get_or_insert_with(|| solution.into_stored());
    }
}
