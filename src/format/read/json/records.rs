//! The puzzles in a JSON value of any structure.
//!
//! Each object or list is judged as it closes. With one puzzle in it, it is a *record*, whose other
//! members are that puzzle's solution and fields. With several, it is a *collection*, whose members
//! are sent on and forgotten, so that a long list is never held.

use std::sync::mpsc::SyncSender;

use serde_json::Value;

use super::list;
use super::variants::{self, RULES};
use crate::format::read::error::{Cause, ReadError, excerpt};
use crate::format::read::event::{Event, Record};
use crate::format::read::options::ReadOptions;
use crate::format::read::parts::{self, GridPart, Role, SolutionName};
use crate::grid::Shape;

/// A value that has been read to its end, under its key if it is in an object.
pub(super) struct Member {
    pub key: String,
    pub line: usize,
    pub value: Value,
    pub grid: Option<GridPart>,
}

/// An object or list that has not closed yet.
struct Container {
    key: String,
    line: usize,
    is_list: bool,
    /// Whether grids in it may be puzzles. They may not below a key such as `solution`, nor outside
    /// the key that `--column` names.
    is_wanted: bool,
    /// Its members are sent as they come: it is a collection, or holds one.
    is_streaming: bool,
    is_collection: bool,
    members: Vec<Member>,
}

pub(super) struct Records {
    pub options: ReadOptions,
    /// The key of the next value.
    pub key: String,
    /// Nobody reads the events any more.
    pub is_abandoned: bool,
    out: SyncSender<Event>,
    open: Vec<Container>,
    /// The key under which the last record had its puzzle.
    puzzle_key: Option<String>,
}

impl Records {
    pub fn new(options: ReadOptions, out: SyncSender<Event>) -> Self {
        Self {
            options,
            key: String::new(),
            is_abandoned: false,
            out,
            open: Vec::new(),
            puzzle_key: None,
        }
    }

    pub fn send(&mut self, event: Event) {
        self.is_abandoned = self.out.send(event).is_err();
    }

    /// Drops the value that was being read.
    pub fn fail(&mut self, error: ReadError) {
        self.open.clear();
        self.send(error.into());
    }

    /// The role of a grid under this key. One that is not wanted may still be a solution.
    fn role(&self, key: &str) -> Role {
        let is_wanted = self.open.last().map_or(self.options.column.is_none(), |c| c.is_wanted);
        match Role::of(key, &self.options) {
            Role::Unknown if !is_wanted => Role::Solution(SolutionName::Other),
            role => role,
        }
    }

    pub fn scalar(&mut self, line: usize, value: Value) {
        let key = std::mem::take(&mut self.key);
        let is_rule = key == RULES || self.open.last().is_some_and(|list| list.key == RULES);
        let text = value.as_str().or(value.is_null().then_some("")).filter(|_| !is_rule);
        let grid = text.and_then(|text| {
            GridPart::of(text, Role::of(&key, &self.options), line, &self.options)
        });
        let grid = grid.map(|grid| match grid.role {
            Role::Unknown => GridPart { role: self.role(&key), ..grid },
            _ => grid,
        });
        self.add(Member { key, line, value, grid });
    }

    pub fn open(&mut self, line: usize, is_list: bool) {
        let (key, members) = (std::mem::take(&mut self.key), Vec::new());
        let is_wanted = !self.role(&key).is_solution();
        let (is_streaming, is_collection) = (false, false);
        self.open.push(Container {
            key,
            line,
            is_list,
            is_wanted,
            is_streaming,
            is_collection,
            members,
        });
    }

    fn add(&mut self, member: Member) {
        let Some(parent) = self.open.last_mut() else { return self.send_member(member, true) };
        // A list may turn out to be the rows of one grid, for as long as it has no other items.
        let is_nested = |value: &Value| value.is_object() || value[0].is_array();
        let most = if parent.is_list && is_nested(&member.value) { 2 } else { Shape::MAX_SIDE };
        let is_too_long = parent.members.len() > most && member.grid.is_some();
        let is_wanted = member.grid.as_ref().is_some_and(|grid| !grid.role.is_solution());
        if parent.is_streaming {
            let is_record = parent.is_collection && parent.is_list;
            self.send_member(member, is_record);
        } else if is_wanted || !is_too_long {
            parent.members.push(member);
            if is_too_long {
                self.start_streaming();
            }
        }
    }

    /// The innermost container is a collection. What waits in those around it comes first.
    fn start_streaming(&mut self) {
        for depth in 0..self.open.len() {
            let is_innermost = depth + 1 == self.open.len();
            let container = &mut self.open[depth];
            container.is_streaming = true;
            container.is_collection |= is_innermost;
            let is_record = is_innermost && container.is_list;
            for member in std::mem::take(&mut container.members) {
                self.send_member(member, is_record);
            }
        }
    }

    /// A member without a puzzle is skipped, as a title or a count would be. But it is invalid if
    /// it `is_record`, like an item in a list of puzzles, or has the key of the last record's puzzle.
    fn send_member(&mut self, member: Member, is_record: bool) {
        variants::warning(&member)
            .into_iter()
            .for_each(|warning| self.send(Event::Warning(warning)));
        let Member { line, value, grid, .. } = member;
        // In a file that holds only solutions, those are the puzzles.
        let takes_any_grid =
            is_record && self.puzzle_key.is_none() && self.options.column.is_none();
        let has_key = self.puzzle_key.as_ref().is_some_and(|key| value.get(key).is_some());
        let is_empty = value.as_object().is_some_and(|object| object.is_empty());
        let record = match grid {
            Some(grid)
                if takes_any_grid
                    || !grid.role.is_solution() && (grid.size > 0 || is_record || has_key) =>
            {
                grid.record
            }
            _ if is_empty || !is_record && !has_key => return,
            _ => {
                let error = Cause::MissingPuzzle.on_line(line).quoting(&value.to_string());
                let fields =
                    value.as_object().into_iter().flatten().filter(|_| self.options.fields);
                let fields = fields.map(|(key, value)| (key.clone(), value.clone())).collect();
                Record { fields, ..Err(error).into() }
            }
        };
        self.send(Event::Record(record));
    }

    pub fn close(&mut self) {
        let Some(container) = self.open.last().filter(|container| !container.is_streaming) else {
            return drop(self.open.pop());
        };
        let (is_fpuzzles, is_rule) = (
            variants::is_fpuzzles(&container.members),
            variants::is_rule(&container.key, &container.members),
        );
        let as_grid = || list::read(container.line, &container.members, &self.options);
        let table = (container.is_list && !is_rule).then(as_grid).flatten();
        if table.is_none() && !is_fpuzzles && !is_rule && is_collection(container) {
            self.start_streaming();
            return drop(self.open.pop());
        }
        let Some(Container { key, line, is_list, is_wanted, mut members, .. }) = self.open.pop()
        else {
            return;
        };
        let role = if is_wanted { Role::Unknown } else { self.role(&key) };
        let mut grid = match table {
            Some(table) => Some(GridPart { role, ..table }),
            None if is_fpuzzles => {
                Some(GridPart { role, ..variants::fpuzzles(line, &mut members, &self.options) })
            }
            None if is_rule => None,
            None => self.record(&mut members),
        };
        if let Some(grid) = grid.as_mut().filter(|grid| !grid.role.is_solution()) {
            grid.role = Role::of(&key, &self.options);
        }
        let value = match is_list {
            true => members.into_iter().map(|member| member.value).collect(),
            false => members.into_iter().map(|member| (member.key, member.value)).collect(),
        };
        self.add(Member { key, line, value, grid });
    }

    fn record(&mut self, members: &mut [Member]) -> Option<GridPart> {
        let places = members.iter_mut().enumerate();
        let mut grids =
            places.filter_map(|(place, m)| Some(GridPart { place, ..m.grid.take()? })).collect();
        let mut puzzle = parts::take_puzzle(&mut grids)?;
        if let Some(other) =
            grids.iter().find(|grid| grid.has_blanks() && grid.role == Role::Unknown)
        {
            let Member { line, key, .. } = &members[other.place];
            self.send(Event::Warning(Cause::MayBeCells(excerpt(key)).at(*line)));
        }
        for (_, member) in members.iter().enumerate().filter(|&(place, _)| place != puzzle.place) {
            let warning = variants::add_rules(member, &mut puzzle.record);
            warning.into_iter().for_each(|warning| self.send(Event::Warning(warning)));
        }
        let Member { key, value, .. } = &members[puzzle.place];
        if !puzzle.role.is_solution() && !key.is_empty() && !value.is_object() {
            self.puzzle_key = Some(key.clone());
        }
        puzzle.record.solution =
            puzzle.record.solution.take().or(parts::solution(puzzle.size, grids));
        let others = (1..)
            .zip(&*members)
            .filter(|(place, _)| self.options.fields && *place != puzzle.place + 1);
        for (place, Member { key, value, .. }) in others {
            let name = if key.is_empty() { usize::to_string(&place) } else { key.clone() };
            puzzle.record.fields.push((name, value.clone()));
        }
        Some(puzzle)
    }
}

/// Whether there is more in it than one puzzle and its solution.
fn is_collection(Container { members, is_list, .. }: &Container) -> bool {
    let all = members.iter().filter_map(|member| member.grid.as_ref());
    let role = if all.clone().any(|grid| grid.role == Role::Puzzle) {
        Role::Puzzle
    } else {
        Role::Unknown
    };
    let longest = all.clone().map(|grid| grid.size).max().unwrap_or(0);
    let is_peer = |grid: &&GridPart| {
        grid.role == role && (*is_list || 2 * grid.size > longest || grid.has_blanks())
    };
    let is_missing = |Member { value, grid, .. }: &Member| {
        grid.as_ref().is_none_or(|grid| grid.role != role)
            && (value.is_null() || value.is_object() || value.is_array() || value == "")
    };
    match all.filter(is_peer).take(3).collect::<Vec<_>>()[..] {
        [] => false,
        [_] => *is_list && members.iter().any(is_missing),
        [a, b] if *is_list => {
            !a.entry().zip(b.entry()).is_some_and(|(a, b)| b.completes(&a.puzzle))
        }
        [a, b] => a.is_full() == b.is_full(),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use crate::format::read::testing::*;

    #[test]
    fn a_grid_is_a_string_a_flat_list_or_a_list_of_rows() {
        let forms = [
            format!("{P:?}"),
            format!("[{}]", rows(P, ",", "null").join(",")),
            format!("[[{}]]", rows(P, ",", "0").join("],[")),
            format!("{:?}", rows(P, "", ".")),
            format!("{:?}", rows(P, " ", "0").join("\n")),
        ];
        for form in forms {
            assert_eq!(outline(&format!(r#"{{"a": {{"n": [1, 2, 3, 4], "b": {form}}}}}"#)), [P]);
            assert_eq!(outline(&format!("[{form},\n{form}]")), [P, P]);
        }
    }

    #[test]
    fn a_solution_is_never_a_puzzle() {
        let texts = [
            format!(r#"{{"end": "{P_SOLVED}", "start": "{P}"}}"#),
            format!(r#"{{"a": {{"cells": "{P}"}}, "b": {{"cells": "{P_SOLVED}"}}}}"#),
            format!(r#"{{"solutions": ["{P_SOLVED}", "{P_SOLVED}"], "all": ["{P}"]}}"#),
            format!(r#"[[7, "{P}", "{P_SOLVED}"]]"#),
        ];
        texts.iter().for_each(|text| assert_eq!(outline(text), [P], "{text}"));
        assert_eq!(outline(&format!(r#"{{"puzzle": "", "end": "{P_SOLVED}"}}"#)), ["invalid"]);
    }

    #[test]
    fn records_keep_their_places_and_their_order() {
        let text = format!(r#"[{{"id": 1}}, {{"v": "{P}"}}, null, {{"v": "{}"}}, {{}}]"#, &P[1..]);
        assert_eq!(outline(&text), ["invalid", P, "invalid", "invalid"]);
        assert_eq!(outline(&format!(r#"{{"easy": ["{Q}"], "hard": ["{P}", "{P}"]}}"#)), [Q, P, P]);
        assert_eq!(outline(&format!("[{}]", vec![format!("{P:?}"); 3000].join(","))), [P; 3000]);
    }

    #[test]
    fn a_broken_line_costs_one_record_and_a_cut_document_is_an_error() {
        let record = format!("{{\"puzzle\": \"{P}\"}}\n");
        let text = format!("{{\"puzzle\": [\n{record}{{\"id\": 2,\n{record}");
        assert_eq!(outline(&text), ["invalid", P, "invalid", P]);
        assert_eq!(outline(&format!("[\n{record},")), ["invalid"]);
    }
}
