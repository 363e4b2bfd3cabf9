//! A puzzle from f-puzzles' JSON.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value as Json};

use super::keys::{KeyContents, RuleKey, USUAL_DIFFERENCE, USUAL_RATIO, is_empty};
use super::{drawings, items, rules_text};
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::imported::{Imported, Leftover};
use crate::format::exchange::json::{credited, list, number, numbers};
use crate::format::exchange::rule_list::{RuleList, region_label};
use crate::format::{Metadata, RulesText, excerpt};
use crate::grid::{Board, Cell, Puzzle, Rule, Shape, Value};

/// Keys that state no rule as data.
const NOTES: [&str; 12] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "successMessage",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "triggereffect",
    "metadata",
];

const FOG_KEYS: [&str; 2] = ["fogofwar", "foglight"];

/// A player's work in a cell.
const CELL_NOTES: [&str; 5] =
    ["centerPencilMarks", "cornerPencilMarks", "highlight", "highlightArray", "parity"];

/// The fields of an item, beside its colours, whose names end in `C`.
const FIELDS: [&str; 11] = [
    "cell",
    "cells",
    "cloneCells",
    "lines",
    "value",
    "values",
    "direction",
    "width",
    "height",
    "size",
    "angle",
];

/// Whether this member is a grid as f-puzzles writes it, with an object for each cell.
pub(crate) fn is_grid(key: &str, json: &str) -> bool {
    key == "grid" && json.chars().filter(|c| !c.is_whitespace()).take(3).eq("[[{".chars())
}

fn malformed(key: &str) -> ExchangeError {
    ExchangeError::Malformed(format!("the key `{key}`"))
}

pub(crate) fn read(text: &str) -> Result<Imported, ExchangeError> {
    let json: Json = serde_json::from_str(text).map_err(|_| ExchangeError::BrokenLink)?;
    let side = number(&json["size"]).ok_or_else(|| malformed("size"))?;
    let board = &Board::classic(Shape::usual_or_latin(side as usize)?);
    let mut reader = KeyReader { json: &json, list: RuleList::new(board), leftovers: Vec::new() };
    let givens = reader.grid()?;
    for (key, value) in json.as_object().into_iter().flatten() {
        reader.member(key, value)?;
    }
    let rules = std::mem::take(&mut reader.list.rules);
    let puzzle =
        Puzzle::on(board, &givens).map_err(|_| malformed("grid"))?.with_parsed_rules(rules)?;
    let metadata = reader.metadata(&puzzle);
    Ok(Imported { puzzle, leftovers: reader.leftovers, solution: solution(&json, board), metadata })
}

fn solution(json: &Json, board: &Board) -> Option<Vec<Value>> {
    let values = numbers(&json["solution"])?;
    if values.len() != board.cell_count() {
        return None;
    }
    values.into_iter().map(|number| as_value(number, board)).collect()
}

/// `None` unless the number is from 1 to N.
fn as_value(number: i64, board: &Board) -> Option<Value> {
    (1..=board.value_count() as i64).contains(&number).then_some(number as Value)
}

/// The objects in `grid`, in row order. `None` unless it has N rows of N.
fn cells_of(grid: &Json, side: usize) -> Option<Vec<&Json>> {
    let with_side_items = |json| list(json).filter(|items| items.len() == side);
    let mut cells = Vec::new();
    for row in with_side_items(grid)? {
        cells.extend(with_side_items(row)?);
    }
    Some(cells)
}

/// What the object of one cell says.
struct CellFields {
    given: Option<Value>,
    /// From 0.
    region: Option<i64>,
    /// Whether the cell holds a value, as a given or not.
    has_value: bool,
}

/// Collects the rules and the leftovers of one puzzle, key by key.
struct KeyReader<'a> {
    json: &'a Json,
    list: RuleList,
    leftovers: Vec<Leftover>,
}

impl KeyReader<'_> {
    /// Notes something that is not read, once.
    fn add_leftover(&mut self, leftover: Leftover) {
        if !self.leftovers.contains(&leftover) {
            self.leftovers.push(leftover);
        }
    }

    /// The title, the author and the setter's rules in words. As the title and those words may state a
    /// rule, they are leftovers too.
    fn metadata(&mut self, puzzle: &Puzzle) -> Metadata {
        let json = self.json;
        let mut metadata = credited(&json["title"], &json["author"]);
        let parts = rules_text::split(json);
        // If all the words are ours, then the keys state every rule, whatever the title says.
        if parts.is_some_and(|parts| parts.setters.is_empty()) {
            return metadata;
        }
        self.add_leftover(Leftover::Title(metadata.title.clone()));
        let ruleset = match parts {
            Some(parts) => parts.setters.into(),
            None => json["ruleset"].clone(),
        };
        let mut texts = Vec::new();
        for (key, value) in [("ruleset", &ruleset), ("rules", &json["metadata"]["rules"])] {
            if !is_empty(value) {
                let text = value.as_str().map_or_else(|| value.to_string(), String::from);
                self.add_leftover(Leftover::RulesText { key, text: text.clone() });
                texts.push(text);
            }
        }
        texts.dedup();
        let mut rules_text = RulesText::new(texts.join("\n\n"));
        rules_text.set_explained(puzzle.rules());
        if let Some(parts) = parts {
            rules_text.our_sentences = parts.ours.lines().map(String::from).collect();
        }
        drawings::note_colours(json, &mut rules_text);
        metadata.rules_text = rules_text;
        metadata
    }

    /// Returns the givens, and adds the regions and the candidates.
    fn grid(&mut self) -> Result<Vec<Value>, ExchangeError> {
        let board = &self.list.board.clone();
        let objects =
            cells_of(&self.json["grid"], board.rows()).ok_or_else(|| malformed("grid"))?;
        let mut givens = Vec::new();
        let mut labels = Vec::new();
        let mut is_jigsaw = false;
        let mut has_entries = false;
        for (cell, object) in board.cells().zip(objects) {
            let fields = self.cell(cell, object)?;
            givens.push(fields.given.unwrap_or(0));
            labels.push(region_label(fields.region));
            is_jigsaw |= fields.region != Some(board.box_of(cell) as i64);
            has_entries |= fields.has_value;
        }
        if is_jigsaw {
            self.list.rules.insert(0, Rule::with_words("regions", &labels, board)?);
        }
        if has_entries && givens.iter().all(|&value| value == 0) {
            self.add_leftover(Leftover::Entries);
        }
        Ok(givens)
    }

    /// Reads the object of one cell, and adds a rule if that lists the cell's candidates.
    fn cell(&mut self, cell: Cell, object: &Json) -> Result<CellFields, ExchangeError> {
        let board = &self.list.board.clone();
        let fault = || malformed("grid");
        let usual_box = board.box_of(cell) as i64;
        let mut fields = CellFields { given: None, region: Some(usual_box), has_value: false };
        for (key, value) in object.as_object().ok_or_else(fault)? {
            match key.as_str() {
                "given" if value == true => {
                    let number = number(&object["value"]).ok_or_else(fault)?;
                    fields.given = Some(as_value(number, board).ok_or_else(fault)?);
                }
                "given" if value == false || value.is_null() => {}
                "given" => return Err(fault()),
                "region" if value.is_null() || value == -1 => fields.region = None,
                "region" => fields.region = Some(number(value).ok_or_else(fault)?),
                "givenPencilMarks" | "c" | "cArray" | "value" if is_empty(value) => {}
                // A given hides the marks that its cell had before.
                "givenPencilMarks" if object["given"] == true => {}
                "givenPencilMarks" => {
                    let values = numbers(value).ok_or_else(fault)?;
                    self.list.add("candidates", &values, &[board.place(cell)])?;
                }
                "c" | "cArray" => self.add_leftover(Leftover::Drawing("coloured cells".into())),
                "value" => fields.has_value = true,
                note if CELL_NOTES.contains(&note) => {}
                _ => return Err(ExchangeError::Unknown(excerpt(key))),
            }
        }
        Ok(fields)
    }

    /// Reads one member of the puzzle's object.
    fn member(&mut self, name: &str, value: &Json) -> Result<(), ExchangeError> {
        let items = || list(value).ok_or_else(|| malformed(name));
        match RuleKey::named(name) {
            Some(RuleKey { contents: KeyContents::Switch, .. }) => match value {
                Json::Bool(true) => self.list.add(name, &[], &[])?,
                Json::Bool(false) | Json::Null => {}
                _ => return Err(malformed(name)),
            },
            Some(key) => {
                for (position, item) in (1..).zip(items()?) {
                    self.item(key, position, item)?;
                }
            }
            None if drawings::KEYS.contains(&name) => {
                for drawing in items()? {
                    if name == "cage" && drawings::is_fog(drawing) {
                        self.add_leftover(Leftover::Fog);
                    } else if !drawings::is_harmless(drawing, self.json) {
                        self.add_leftover(Leftover::Drawing(format!("a drawn {name}")));
                    }
                }
            }
            None if name == "negative" => {
                // Each kind counts once, however often it is listed.
                let kinds: BTreeMap<String, &Json> =
                    items()?.iter().map(|item| (item.to_string(), item)).collect();
                for item in kinds.into_values() {
                    self.negative(item)?;
                }
            }
            None if FOG_KEYS.contains(&name) && !is_empty(value) => {
                self.add_leftover(Leftover::Fog);
            }
            None if FOG_KEYS.contains(&name) || NOTES.contains(&name) => {}
            None => return Err(ExchangeError::Unknown(excerpt(name))),
        }
        Ok(())
    }

    /// `position` is that of the item in its list, from 1.
    fn item(&mut self, key: &RuleKey, position: usize, item: &Json) -> Result<(), ExchangeError> {
        for field in item.as_object().into_iter().flat_map(Map::keys) {
            let is_echo = drawings::ECHO_FIELDS.contains(&field.as_str());
            if !FIELDS.contains(&field.as_str()) && !is_echo && !field.ends_with('C') {
                return Err(ExchangeError::Unknown(format!("{}.{}", key.name, excerpt(field))));
            }
        }
        if key.name == "killercage" && drawings::is_fog(item) {
            self.add_leftover(Leftover::Fog);
            return Ok(());
        }
        let fault = || ExchangeError::Malformed(format!("item {position} of `{}`", key.name));
        let statements = items::statements(key, item, self.json, self.list.board.rows());
        for statement in statements.ok_or_else(fault)? {
            self.list.add(statement.name, &statement.numbers, &statement.places)?;
        }
        Ok(())
    }

    /// Reads one item of the list `negative`.
    fn negative(&mut self, item: &Json) -> Result<(), ExchangeError> {
        match item.as_str() {
            Some("foglight") => self.add_leftover(Leftover::Fog),
            Some("xv") => self.list.add("negative-xv", &[], &[])?,
            // In a link of release 0.2.0, this means our rule without numbers.
            Some("difference") if rules_text::is_first_rules_text(self.json) => {
                self.list.add("negative-difference", &[], &[])?;
            }
            Some("difference") if is_empty(&self.json["difference"]) => {
                let fault = "bans no difference, as there is no dot; is `nonconsecutive` meant?";
                return Err(ExchangeError::Unclear("`negative: difference`".into(), fault));
            }
            Some("difference") => {
                let banned = self.banned_numbers("difference", USUAL_DIFFERENCE);
                self.list.add("negative-difference", &banned, &[])?;
            }
            Some("ratio") => {
                let banned = self.banned_numbers("ratio", USUAL_RATIO);
                self.list.add("negative-ratio", &banned, &[])?;
            }
            _ => return Err(ExchangeError::Unknown(excerpt(&format!("negative: {item}")))),
        }
        Ok(())
    }

    /// The numbers for our negative rule about the dots under this key.
    ///
    /// In f-puzzles, a negative rule bans just the numbers that its dots have. Ours, without
    /// numbers, bans those and the usual one. So it needs numbers only if no dot has the usual one.
    fn banned_numbers(&self, key: &str, usual: i64) -> Vec<i64> {
        let dots = list(&self.json[key]).unwrap_or_default().iter();
        let on_dots: BTreeSet<i64> =
            dots.map(|dot| number(&dot["value"]).unwrap_or(usual)).collect();
        if on_dots.contains(&usual) { Vec::new() } else { on_dots.into_iter().collect() }
    }
}
