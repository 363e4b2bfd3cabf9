//! Finding the puzzles in one JSON value.
//!
//! Each object with a known key gives the puzzle under it, at any depth. Failing that, each grid with
//! blanks is a puzzle, and failing that, each full grid.

use super::found::{FoundPuzzles, PuzzleSign};
use super::value::{JsonMember, RawJson};
use super::{lists, members};
use crate::format::exchange::{ExchangeError, Imported, fpuzzles, sudokumaker};
use crate::format::read::error::Cause;
use crate::format::read::input::Line;
use crate::format::read::options::ReadOptions;
use crate::format::read::parts::{self, Part};
use crate::format::read::record::Record;
use crate::format::read::{grid_text, token, unread};
use crate::grid::Value;

/// The key of a list of rule lines, as our own output has it.
const RULES_KEY: &str = "rules";

/// A string of up to this length under a key such as `puzzle` is an id, and not what is left of a grid.
const MAX_ID_LENGTH: usize = 8;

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

/// An object while its puzzles are being taken out. The three lists have an entry for each member.
struct OpenObject<'a> {
    members: &'a [JsonMember<'a>],
    parts: Vec<Part<'a>>,
    /// The member has been read as puzzles or as their rules.
    is_taken: Vec<bool>,
}

impl<'a> OpenObject<'a> {
    fn new(members: &'a [JsonMember<'a>], options: &ReadOptions) -> Self {
        let parts = members::as_parts(members, options);
        Self { members, parts, is_taken: vec![false; members.len()] }
    }

    /// The value with the plainest name for a solution.
    fn solutions(&self) -> Option<RawJson<'a>> {
        let named = (0..self.parts.len()).filter(|&i| self.parts[i].role.is_solution());
        let plainest = named.min_by_key(|&i| self.parts[i].role)?;
        Some(self.members[plainest].value)
    }

    /// Adds the rules under [`RULES_KEY`] to the puzzle, if they are our own rule lines.
    fn take_rules(&mut self, record: &mut Record) {
        let Some(index) = self.parts.iter().position(|part| part.name == RULES_KEY) else { return };
        let lines = members::rule_lines(self.members[index].value);
        self.is_taken[index] = lines.is_some();
        if let Some(lines) = lines {
            record.amend(|entry| Ok(entry.puzzle.with_rules(&lines)?));
        }
    }

    /// The parts that have not been taken.
    fn into_others(self) -> Vec<Part<'a>> {
        let parts = self.parts.into_iter().zip(self.is_taken);
        parts.filter(|&(_, is_taken)| !is_taken).map(|(part, _)| part).collect()
    }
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

    fn invalid_record(&self, value: RawJson, cause: Cause) -> Record {
        Record::on_line(Err(cause), self.line_of(value))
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
            return FoundPuzzles::unnamed(vec![parts::puzzle(&text, line, options)]);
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
        let mut record = self.invalid_record(value, cause);
        let members = value.members();
        parts::keep_as_fields(&mut record, &members::as_parts(&members, options), options);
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
        if let Some(imported) = read_other_programs_puzzle(value, &members) {
            let mut record = grid_text::imported(imported, self.line_of(value), options);
            object.parts.retain(|part| !part.is_json);
            parts::keep_as_fields(&mut record, &object.parts, options);
            return FoundPuzzles::named(vec![record]);
        }
        // Pandas writes a table's column as an object whose keys are the numbers of the rows.
        if members.iter().all(|member| token::is_digits(&member.key)) {
            let values: Vec<RawJson> = members.iter().map(|member| member.value).collect();
            return self.in_collection(&values, wanted, options);
        }
        let options = &*options.or_shape(parts::stated_box(&object.parts));
        let mut found = match self.take_under_known_key(&mut object, options) {
            Some(records) => FoundPuzzles::named(records),
            None => self.take_under_any_key(&mut object, wanted, options),
        };
        match found.records.as_mut_slice() {
            [] => {}
            [record] => describe_one(record, object, options),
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
        let mut known: Vec<usize> =
            (0..object.parts.len()).filter(|&i| object.parts[i].role.is_puzzle()).collect();
        known.sort_by_key(|&i| object.parts[i].role);
        for index in known {
            let member = &object.members[index];
            let mut records = self.find(member.value, GridsWanted::Any, options).records;
            if records.is_empty() && is_lost_puzzle(member) {
                let line = self.line_of(member.value);
                records.push(parts::puzzle(member.text.trim(), line, options));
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
                records.push(self.invalid_record(member.value, Cause::NoGridInJson));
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

/// Gives an object's only puzzle what its other members hold.
fn describe_one(record: &mut Record, mut object: OpenObject, options: &ReadOptions) {
    object.take_rules(record);
    let others = object.into_others();
    members::notes_at_any_depth(&others, options).give_to(record);
    parts::keep_as_fields(record, &others, options);
}

/// `None` unless the object is a puzzle of f-puzzles or of SudokuMaker.
fn read_other_programs_puzzle(
    object: RawJson,
    members: &[JsonMember],
) -> Option<Result<Imported, ExchangeError>> {
    if members.iter().any(|member| fpuzzles::is_grid(&member.key, member.value.source)) {
        return Some(fpuzzles::read(object.source));
    }
    let is_sudokumaker = members.iter().any(|member| sudokumaker::is_signature(&member.key))
        && members.iter().any(|member| member.key == "puzzle" && member.value.is_object());
    is_sudokumaker.then(|| sudokumaker::read(object.source))
}

/// The solution's values, if a list has just two items: a puzzle, and a full grid that completes it.
fn solution_in_pair(in_items: &[FoundPuzzles]) -> Option<Vec<Value>> {
    let [first, second] = in_items else { return None };
    let [puzzle] = first.records.as_slice() else { return None };
    let [solution] = second.records.as_slice() else { return None };
    let solution = solution.entry.as_ref().ok()?;
    solution.completes(puzzle.puzzle()?).then(|| solution.puzzle.givens())
}

/// Whether a member with a key such as `puzzle`, and no grid, is a puzzle that is missing or cut short.
fn is_lost_puzzle(member: &JsonMember) -> bool {
    let text = member.text.trim();
    let is_missing = token::is_blank(text) || token::is_rounded(text) || text == "[]";
    let is_cut_short =
        member.value.is_string() && text.len() > MAX_ID_LENGTH && !token::is_title(text);
    is_missing || is_cut_short
}

/// A solution is no puzzle, and neither is the data of a rule, such as a map of regions. But an object
/// under a key such as `killer` may hold puzzles of that variant.
fn may_hold_puzzles(value: RawJson, part: &Part) -> bool {
    !part.role.is_solution()
        && (value.is_object() || !unread::is_key_of_rules(part.name, part.text))
}

/// Whether an object's members are records: several have the strongest sign of a puzzle, or several are
/// objects with a grid in them.
fn is_collection(
    members: &[JsonMember],
    signs: &[Option<PuzzleSign>],
    strongest: PuzzleSign,
) -> bool {
    let with_strongest_sign = signs.iter().filter(|&&sign| sign == Some(strongest));
    let objects_with_grids = members
        .iter()
        .zip(signs)
        .filter(|(member, sign)| member.value.is_object() && sign.is_some());
    with_strongest_sign.count() > 1 || objects_with_grids.count() > 1
}
