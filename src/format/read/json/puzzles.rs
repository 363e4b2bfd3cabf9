//! Finding the puzzles in one JSON value.
//!
//! Each object with a known key gives the puzzle under it, at any depth. Failing that, each grid with
//! blanks is a puzzle, and failing that, each full grid.

use super::text::Json;
use crate::format::exchange::{fpuzzles, sudokumaker};
use crate::format::read::error::Cause;
use crate::format::read::input::Line;
use crate::format::read::options::ReadOptions;
use crate::format::read::parts::{self, Notes, Part, Role};
use crate::format::read::record::Record;
use crate::format::read::{grid_text, stored, token, unread};
use crate::grid::Rule;

/// The key of a list of rule lines, as our own output has it.
const RULES: &str = "rules";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// One of several, in a list or on lines. It gets one answer, unless its keys name more puzzles.
    Record,
    /// All that the file holds.
    File,
}

/// The puzzles in a value, damaged ones included.
#[derive(Default)]
struct Found {
    records: Vec<Record>,
    /// A key has said that they are puzzles.
    is_named: bool,
}

impl Found {
    fn one(record: Option<Record>) -> Self {
        Self { records: record.into_iter().collect(), is_named: false }
    }

    fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// What shows that a value holds puzzles, from the strongest evidence down to none.
    fn evidence(&self) -> [bool; 4] {
        let any = |test: fn(&Record) -> bool| self.records.iter().any(test);
        [self.is_named, any(Record::has_blanks), any(|r| r.entry.is_err()), !self.is_empty()]
    }
}

/// Never none: a value without a puzzle is a record whose puzzle is missing.
pub(super) fn read(value: &Line, place: Place, options: &ReadOptions) -> Vec<Record> {
    let breaks = value.text.match_indices('\n').map(|(offset, _)| offset).collect();
    let finder = Finder { whole: value, breaks };
    let json = Json(value.text.trim());
    let found = finder.find(json, options.column.is_none(), options);
    if place == Place::File && !found.is_empty() {
        return found.records;
    }
    finder.as_one_record(json, found, options).records
}

/// Whether a list's item is too much for a row or a cell, so that the list is not one grid.
pub(super) fn is_no_row(item: Json, options: &ReadOptions) -> bool {
    let is_nested = item.is_object() || item.is_list() && item.0[1..].contains(['[', '{']);
    let is_puzzle = |record: Record| record.puzzle().is_some_and(grid_text::repeats_a_value);
    is_nested || grid_text::record_if_grid(&item.text(), 0, options).is_some_and(is_puzzle)
}

struct Finder<'a> {
    whole: &'a Line,
    /// The offset of each line break in it.
    breaks: Vec<usize>,
}

impl Finder<'_> {
    fn line(&self, value: Json) -> usize {
        let offset = value.0.as_ptr() as usize - self.whole.text.as_ptr() as usize;
        self.whole.number + self.breaks.partition_point(|&other| other < offset)
    }

    fn fault(&self, value: Json, cause: Cause) -> Record {
        Record::on_line(Err(cause), self.line(value))
    }

    /// `takes_any` says whether a grid counts without a key that names it.
    fn find(&self, value: Json, takes_any: bool, options: &ReadOptions) -> Found {
        if value.is_object() {
            return self.in_object(value, takes_any, options);
        }
        let items = if value.is_list() { value.items() } else { Vec::new() };
        if is_collection(&items, options) {
            return self.in_collection(&items, takes_any, options);
        }
        let (text, line) = (value.text(), self.line(value));
        let is_grid = takes_any && grid_text::record_if_grid(&text, line, options).is_some();
        Found::one(is_grid.then(|| parts::puzzle(&text, line, options)))
    }

    /// Every item is a record, once any holds a puzzle.
    fn in_collection(&self, items: &[Json], takes_any: bool, options: &ReadOptions) -> Found {
        let mut all: Vec<Found> =
            items.iter().map(|&item| self.find(item, takes_any, options)).collect();
        let is_named = all.iter().any(|found| found.is_named);
        let count = all.iter().filter(|found| !found.is_empty()).count();
        if count == 0 {
            return Found::default();
        } else if count == 1 && !is_named && items.iter().all(|item| item.is_object()) {
            // The messages of a chat, of which one has the grid.
            return all.into_iter().find(|found| !found.is_empty()).unwrap_or_default();
        } else if let [first, second] = &mut all[..]
            && let ([puzzle], [solution]) = (&mut first.records[..], &second.records[..])
            && let (false, Some(open), Ok(full)) = (is_named, puzzle.puzzle(), &solution.entry)
            && full.completes(open)
        {
            puzzle.stored = Some(Ok(full.puzzle.givens()));
            return all.swap_remove(0);
        }
        let each =
            items.iter().zip(all).map(|(&item, found)| self.as_one_record(item, found, options));
        Found { records: each.flat_map(|found| found.records).collect(), is_named }
    }

    fn as_one_record(&self, value: Json, found: Found, options: &ReadOptions) -> Found {
        let cause = match found.records.len() {
            0 => Cause::NoGridInJson,
            2.. if !found.is_named => Cause::SeveralColumns,
            _ => return found,
        };
        let mut record = self.fault(value, cause);
        let members = value.members();
        let texts: Vec<_> = members.iter().map(|(_, value)| value.text()).collect();
        parts::carry(&mut record, &as_parts(&members, &texts, options), options);
        Found::one(Some(record))
    }

    fn in_object(&self, object: Json, takes_any: bool, options: &ReadOptions) -> Found {
        let members = object.members();
        let texts: Vec<_> = members.iter().map(|(_, value)| value.text()).collect();
        let mut parts = as_parts(&members, &texts, options);
        let is_fpuzzle = members.iter().any(|(key, value)| fpuzzles::is_grid(key, value.0));
        let is_sudokumaker = members.iter().any(|(key, _)| sudokumaker::is_signature(key))
            && members.iter().any(|(key, value)| key == "puzzle" && value.is_object());
        if is_fpuzzle || is_sudokumaker {
            let found =
                if is_fpuzzle { fpuzzles::read(object.0) } else { sudokumaker::read(object.0) };
            let mut record = grid_text::imported(found, self.line(object), options);
            let notes = parts.iter().filter(|part| options.fields && !part.is_json);
            record.fields = notes.map(parts::field).collect();
            return Found { records: vec![record], is_named: true };
        }
        let values: Vec<Json> = members.iter().map(|&(_, value)| value).collect();
        // A table's column, as pandas writes it.
        if members.iter().all(|(key, _)| token::is_digits(key)) {
            return self.in_collection(&values, takes_any, options);
        }
        let options = &*options.or_shape(parts::stated_box(&parts));
        let mut is_taken = vec![false; parts.len()];
        let mut found = match self.under_known_key(&parts, &values, options) {
            Some((place, found)) => {
                is_taken[place] = true;
                found
            }
            None => self.under_any_key(&parts, &values, &mut is_taken, takes_any, options),
        };
        let rules = parts.iter().position(|part| part.name == RULES);
        if let (Some(place), [record]) = (rules, &mut found.records[..]) {
            is_taken[place] = add_rules(record, values[place]);
        }
        let solutions = parts.iter().zip(&values).filter(|(part, _)| part.role.is_solution());
        let solutions = solutions.min_by_key(|(part, _)| part.role).map(|(_, &value)| value);
        let mut taken = is_taken.into_iter();
        parts.retain(|_| taken.next() == Some(false));
        if let [record] = &mut found.records[..] {
            notes_at_any_depth(&parts, options).give_to(record);
            parts::carry(record, &parts, options);
        } else if !found.is_empty() {
            self.attach_to_all(&mut found.records, &parts, solutions, options);
        }
        found
    }

    /// The plainest key that holds a puzzle, or what is left of one. An id or prose gives way.
    fn under_known_key(
        &self,
        parts: &[Part],
        values: &[Json],
        options: &ReadOptions,
    ) -> Option<(usize, Found)> {
        let mut places: Vec<_> = (0..parts.len()).filter(|&i| parts[i].role.is_puzzle()).collect();
        places.sort_by_key(|&place| parts[place].role);
        let named = |records| Found { records, is_named: true };
        for &place in &places {
            let (value, text) = (values[place], parts[place].text.trim());
            let found = self.find(value, true, options);
            if !found.is_empty() {
                return Some((place, named(found.records)));
            }
            let is_lost = token::is_blank(text) || token::is_rounded(text) || text == "[]";
            let is_cut = value.is_string() && text.len() > 8 && !token::is_title(text);
            if is_lost || is_cut {
                return Some((place, named(vec![parts::puzzle(text, self.line(value), options)])));
            }
        }
        None
    }

    /// The members with the strongest evidence of a puzzle. If there are several, the object is a
    /// collection, and its other grids and nulls are records too.
    fn under_any_key(
        &self,
        parts: &[Part],
        values: &[Json],
        is_taken: &mut [bool],
        takes_any: bool,
        options: &ReadOptions,
    ) -> Found {
        let find = |(part, &value): (&Part, &Json)| {
            let is_other = part.role.is_solution()
                || !value.is_object() && unread::is_key_of_rules(part.name, part.text);
            if is_other { Found::default() } else { self.find(value, takes_any, options) }
        };
        let all: Vec<Found> = parts.iter().zip(values).map(find).collect();
        let Some(best) = all.iter().filter(|f| !f.is_empty()).map(Found::evidence).max() else {
            return Found::default();
        };
        let is_like_best = |found: &Found| found.evidence()[..2] == best[..2] && !found.is_empty();
        let is_best = |found: &Found| {
            if best[..2] == [false; 2] { found.evidence() == best } else { is_like_best(found) }
        };
        let is_collection = all.iter().filter(|found| is_best(found)).count() > 1
            || all
                .iter()
                .zip(values)
                .filter(|(f, value)| !f.is_empty() && value.is_object())
                .count()
                > 1;
        let mut records = Vec::new();
        for (place, found) in all.into_iter().enumerate() {
            if is_collection && values[place].0 == "null" {
                records.push(self.fault(values[place], Cause::NoGridInJson));
            } else if is_best(&found)
                || is_collection && !found.is_empty() && found.is_named == best[0]
            {
                is_taken[place] = true;
                // A key above puzzles is their title.
                let unread_in_key = unread::in_prose(parts[place].name);
                for mut record in found.records {
                    record.unread.add(&unread_in_key);
                    records.push(record);
                }
            }
        }
        Found { records, is_named: best[0] }
    }

    /// What stands beside a collection: things unread in all of it, and perhaps as many solutions.
    fn attach_to_all(
        &self,
        records: &mut [Record],
        others: &[Part],
        solutions: Option<Json>,
        options: &ReadOptions,
    ) {
        let notes = notes_at_any_depth(others, options);
        let solutions =
            solutions.map_or(Vec::new(), |value| self.find(value, true, options).records);
        let is_paired = solutions.len() == records.len();
        let mut solutions = solutions.into_iter();
        for record in records {
            record.unread.add(&notes.unread);
            if is_paired {
                // A record's own solution goes before the one in the same place of the list.
                let listed = solutions.next().map(Record::into_stored);
                stored::read_own(record, options);
                record.stored = record.stored.take().or(listed);
            }
        }
    }
}

/// An object that only groups keys, as `meta` or our own `fields` does, stands for its members.
fn notes_at_any_depth(others: &[Part], options: &ReadOptions) -> Notes {
    let is_group = |part: &Part| {
        part.is_json
            && Json(part.text).is_object()
            && !part.role.is_solution()
            && !unread::is_key_of_rules(part.name, part.text)
    };
    let (groups, plain): (Vec<Part>, Vec<Part>) = others.iter().copied().partition(is_group);
    let mut notes = Notes::of(&plain, options);
    for group in groups {
        let members = Json(group.text).members();
        let texts: Vec<_> = members.iter().map(|(_, value)| value.text()).collect();
        notes.add(notes_at_any_depth(&as_parts(&members, &texts, options), options));
    }
    notes
}

fn as_parts<'a>(
    members: &'a [(String, Json)],
    texts: &'a [impl AsRef<str>],
    options: &ReadOptions,
) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    for ((name, value), text) in members.iter().zip(texts) {
        let (role, text, is_json) = (Role::of(name, options), text.as_ref(), !value.is_string());
        parts.push(Part { name, role, text, is_json });
    }
    parts
}

/// Whether a list's items are records, and not the rows or cells of one grid.
fn is_collection(items: &[Json], options: &ReadOptions) -> bool {
    let area = |item: &Json| {
        let record = grid_text::record_if_grid(&item.text(), 0, options)?;
        record.puzzle().map(|puzzle| puzzle.shape().area())
    };
    // N items of N cells may be one large grid, but any other number of them cannot.
    let small_grids = || items.iter().filter_map(area).filter(|&area| area != items.len()).count();
    items.iter().any(|&item| is_no_row(item, options)) || 2 * small_grids() >= items.len().max(1)
}

/// Says whether the value is a list of our own rule lines, and not prose.
fn add_rules(record: &mut Record, value: Json) -> bool {
    let items = value.items();
    let lines: Vec<_> =
        items.iter().filter(|item| item.is_string()).map(|item| item.text()).collect();
    let are_rules =
        lines.len() == items.len() && lines.iter().any(|line| Rule::looks_like_one(line));
    if are_rules {
        record.amend(|entry| Ok(entry.puzzle.with_rules(&lines)?));
    }
    are_rules
}
