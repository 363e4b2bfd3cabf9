//! Finding the puzzles in one JSON value.
//!
//! Each object with a known key gives the puzzle under it, at any depth. Failing that, each grid with
//! blanks is a puzzle, and failing that, each full grid.

use super::found::{FoundPuzzles, PuzzleSign, is_collection, solution_in_pair};
use super::object::{OpenObject, is_lost_puzzle, may_hold_puzzles, read_other_programs_puzzle};
use super::value::RawJson;
use super::{lists, members};
use crate::format::read::error::Cause;
use crate::format::read::input::Line;
use crate::format::read::options::ReadOptions;
use crate::format::read::owner::FieldOwner;
use crate::format::read::record::Record;
use crate::format::read::{grid_text, parts, token, unread};

/// How much of its file a value is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueScope {
    /// One of several, in a list or on lines. It gets one answer, unless its keys name more puzzles.
    OneRecord,
    WholeFile,
}

/// Which grids count as puzzles.
#[derive(Clone, Copy, PartialEq, Eq)]
enum GridsWanted {
    Any,
    /// Only those under the key that the caller states.
    UnderStatedKey,
}

/// At least one record: a value without a puzzle is a record whose puzzle is missing.
pub(super) fn read(whole: &Line, scope: ValueScope, options: &ReadOptions) -> Vec<Record> {
    let finder = PuzzleFinder::new(whole);
    let value = RawJson::new(whole.text.trim());
    let wanted =
        if options.column.is_some() { GridsWanted::UnderStatedKey } else { GridsWanted::Any };
    let found = finder.find(value, wanted, options);
    if scope == ValueScope::WholeFile && !found.is_empty() {
        return found.records;
    }
    finder.as_one_record(value, found, options)
}

/// Searches the values within one whole value, and knows the line of each.
struct PuzzleFinder<'a> {
    whole: &'a Line,
    /// The offset of each line break in `whole`.
    line_breaks: Vec<usize>,
}

impl<'a> PuzzleFinder<'a> {
    fn new(whole: &'a Line) -> Self {
        let line_breaks = whole.text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { whole, line_breaks }
    }

    fn line_of(&self, value: RawJson) -> usize {
        let start = token::offset_in(&self.whole.text, value.source);
        self.whole.number + self.line_breaks.partition_point(|&offset| offset < start)
    }

    fn invalid_record(&self, value: RawJson, cause: Cause, options: &ReadOptions) -> Record {
        let mut record = Record::on_line(Err(cause), self.line_of(value));
        members::keep_as_text(&mut record, value, options);
        record
    }

    /// The record of a value that should be a grid. `text` is what the value holds.
    fn grid_record(&self, value: RawJson, text: &str, options: &ReadOptions) -> Record {
        let mut record = parts::puzzle(text, self.line_of(value), options);
        members::keep_as_text(&mut record, value, options);
        record
    }

    fn find(&self, value: RawJson, wanted: GridsWanted, options: &ReadOptions) -> FoundPuzzles {
        if value.is_object() {
            return self.in_object(value, wanted, options);
        }
        let items = value.items();
        if lists::are_records(&items, options) {
            return self.in_collection(&items, wanted, options);
        }
        let text = value.text();
        let line = self.line_of(value);
        if wanted == GridsWanted::Any && grid_text::record_if_grid(&text, line, options).is_some() {
            return FoundPuzzles::unnamed(vec![self.grid_record(value, &text, options)]);
        }
        FoundPuzzles::default()
    }

    /// Every item is a record, once any holds a puzzle.
    fn in_collection(
        &self,
        items: &[RawJson],
        wanted: GridsWanted,
        options: &ReadOptions,
    ) -> FoundPuzzles {
        let mut in_items: Vec<FoundPuzzles> =
            items.iter().map(|&item| self.find(item, wanted, options)).collect();
        let Some(first) = in_items.iter().position(|found| !found.is_empty()) else {
            return FoundPuzzles::default();
        };
        let is_named = in_items.iter().any(|found| found.is_named);
        if !is_named {
            // If just one of several objects has a grid, they are taken for the messages of a chat.
            let is_only_grid = in_items[first + 1..].iter().all(FoundPuzzles::is_empty);
            if is_only_grid && items.iter().all(|item| item.is_object()) {
                return in_items.swap_remove(first);
            }
            if let Some(solution) = solution_in_pair(&in_items) {
                let mut puzzle = in_items.swap_remove(0);
                puzzle.records[0].stored = Some(Ok(solution));
                return puzzle;
            }
        }
        let mut records = Vec::new();
        for (&item, found) in items.iter().zip(in_items) {
            records.extend(self.as_one_record(item, found, options));
        }
        FoundPuzzles { records, is_named }
    }

    /// What was found in a value that should be one record. That record is invalid if the value has no
    /// puzzle, or several that no key names.
    fn as_one_record(
        &self,
        value: RawJson,
        found: FoundPuzzles,
        options: &ReadOptions,
    ) -> Vec<Record> {
        let cause = match found.records.len() {
            0 => Cause::NoGridInJson,
            2.. if !found.is_named => Cause::SeveralColumns,
            _ => return found.records,
        };
        let mut record = self.invalid_record(value, cause, options);
        let members = value.members();
        let mut object = OpenObject::new(&members, options);
        // If a key such as `puzzle` holds an id or prose, that is the text, and not the whole object.
        if let Some(&index) = object.keys_for_puzzles().first() {
            members::keep_as_text(&mut record, members[index].value, options);
            object.is_taken[index] = true;
        }
        members::pass_on(&mut record, &object.into_others(), options);
        vec![record]
    }

    fn in_object(
        &self,
        value: RawJson,
        wanted: GridsWanted,
        options: &ReadOptions,
    ) -> FoundPuzzles {
        let members = value.members();
        let mut object = OpenObject::new(&members, options);
        if let Some(index) = parts::text_refused_earlier(&object.parts) {
            let text = members[index].value;
            let mut record = self.invalid_record(text, Cause::RefusedEarlier, options);
            object.is_taken[index] = true;
            object.describe_only_puzzle(&mut record, options);
            return FoundPuzzles::named(vec![record]);
        }
        if let Some(imported) = read_other_programs_puzzle(value, &members) {
            let mut record = grid_text::imported(imported, self.line_of(value), options);
            object.parts.retain(|part| !part.is_json);
            members::keep_as_text(&mut record, value, options);
            members::pass_on(&mut record, &object.parts, options);
            return FoundPuzzles::named(vec![record]);
        }
        // Pandas writes a table's column as an object whose keys are the numbers of the rows.
        if members.iter().all(|member| token::is_digits(&member.key)) {
            let values: Vec<RawJson> = members.iter().map(|member| member.value).collect();
            return self.in_collection(&values, wanted, options);
        }
        let options = &*object.with_stated_board(options);
        let mut found = match self.take_under_known_key(&mut object, options) {
            Some(records) => FoundPuzzles::named(records),
            None => self.take_under_any_key(&mut object, wanted, options),
        };
        match found.records.as_mut_slice() {
            [] => {}
            [record] => object.describe_only_puzzle(record, options),
            records => self.describe_all(records, object, options),
        }
        found
    }

    /// The puzzles under the plainest key that holds any, or what is left of one. A key such as `puzzle`
    /// that holds an id or prose is passed over.
    fn take_under_known_key(
        &self,
        object: &mut OpenObject,
        options: &ReadOptions,
    ) -> Option<Vec<Record>> {
        for index in object.keys_for_puzzles() {
            let member = &object.members[index];
            let mut records = self.find(member.value, GridsWanted::Any, options).records;
            // In our own output, a grid under another key is never the puzzle.
            let is_own_puzzle = object.parts[index].owner == FieldOwner::Puzzle;
            if records.is_empty() && (is_own_puzzle || is_lost_puzzle(member)) {
                records.push(self.grid_record(member.value, member.text.trim(), options));
            }
            if !records.is_empty() {
                object.is_taken[index] = true;
                return Some(records);
            }
        }
        None
    }

    /// The puzzles of the members with the strongest [`PuzzleSign`]. If there are several such members,
    /// the object is a collection, and its other grids and nulls are records too.
    fn take_under_any_key(
        &self,
        object: &mut OpenObject,
        wanted: GridsWanted,
        options: &ReadOptions,
    ) -> FoundPuzzles {
        let mut in_members = Vec::new();
        for (member, part) in object.members.iter().zip(&object.parts) {
            in_members.push(if may_hold_puzzles(member.value, part) {
                self.find(member.value, wanted, options)
            } else {
                FoundPuzzles::default()
            });
        }
        let signs: Vec<Option<PuzzleSign>> = in_members.iter().map(FoundPuzzles::sign).collect();
        let Some(&strongest) = signs.iter().flatten().max() else {
            return FoundPuzzles::default();
        };
        let is_collection = is_collection(object.members, &signs, strongest);
        let is_taken = |sign: PuzzleSign| {
            sign == strongest || (is_collection && sign.has_key() == strongest.has_key())
        };

        let mut records = Vec::new();
        for (index, found) in in_members.into_iter().enumerate() {
            let member = &object.members[index];
            if is_collection && member.value.is_null() {
                records.push(self.invalid_record(member.value, Cause::NoGridInJson, options));
            } else if signs[index].is_some_and(is_taken) {
                object.is_taken[index] = true;
                // A key above puzzles is their title.
                let unread_in_key = unread::in_prose(&member.key);
                for mut record in found.records {
                    record.unread.add(&unread_in_key);
                    records.push(record);
                }
            }
        }
        FoundPuzzles { records, is_named: strongest.has_key() }
    }

    /// Gives each of an object's puzzles what its other members hold: what may be a rule for all of
    /// them, and perhaps a list with a solution for each.
    fn describe_all(&self, records: &mut [Record], object: OpenObject, options: &ReadOptions) {
        let solutions = object.solutions();
        let notes = members::notes_at_any_depth(&object.into_others(), options);
        for record in records.iter_mut() {
            record.unread.add(&notes.unread);
        }
        if let Some(solutions) = solutions {
            let solutions = self.find(solutions, GridsWanted::Any, options).records;
            members::pair_with_solutions(records, solutions, options);
        }
    }
}
