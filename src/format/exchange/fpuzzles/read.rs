//! A puzzle from f-puzzles' JSON.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value as Json};

use super::keys::{Form, Key, is_empty};
use super::{drawings, items, rules_text};
use crate::format::exchange::found::{
    ExchangeError, Imported, Leftover, credited, list, number, numbers,
};
use crate::format::exchange::rule_list::{RuleList, region_label};
use crate::format::{Metadata, RulesText, excerpt};
use crate::grid::{Puzzle, Rule, Shape, Value};

/// Keys that state no rule as data.
const NOTES: &str = "size grid title author ruleset solution successMessage disabledlogic \
    truecandidatesoptions highlightConflicts triggereffect metadata";

const FOG_KEYS: &str = "fogofwar foglight";

/// A player's work in a cell.
const CELL_NOTES: &str = "centerPencilMarks cornerPencilMarks highlight highlightArray parity";

/// The fields of an item. Any that ends in `C` is a colour.
const FIELDS: &str = "cell cells cloneCells lines value values direction width height size angle";

fn is_among(key: &str, keys: &str) -> bool {
    keys.split(' ').any(|other| other == key)
}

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
    let shape = Shape::usual_or_latin(side as usize)?;
    let mut reader = KeyReader { json: &json, list: RuleList::new(shape), leftovers: Vec::new() };
    let givens = reader.grid()?;
    for (key, value) in json.as_object().into_iter().flatten() {
        reader.member(key, value)?;
    }
    let rules = std::mem::take(&mut reader.list.rules);
    let puzzle = Puzzle::new(shape, &givens).map_err(|_| malformed("grid"))?.under(rules)?;
    let metadata = reader.words(&puzzle);
    Ok(Imported { puzzle, leftovers: reader.leftovers, solution: solution(&json, shape), metadata })
}

fn solution(json: &Json, shape: Shape) -> Option<Vec<Value>> {
    let values = numbers(&json["solution"])?;
    let is_value = |value: &i64| (1..=shape.side() as i64).contains(value);
    let is_grid = values.len() == shape.area() && values.iter().all(is_value);
    is_grid.then(|| values.into_iter().map(|value| value as Value).collect())
}

struct KeyReader<'a> {
    json: &'a Json,
    list: RuleList,
    leftovers: Vec<Leftover>,
}

impl KeyReader<'_> {
    fn pass_over(&mut self, leftover: Leftover) {
        if !self.leftovers.contains(&leftover) {
            self.leftovers.push(leftover);
        }
    }

    /// Passes over the title and the setter's rules in words, and returns them.
    fn words(&mut self, puzzle: &Puzzle) -> Metadata {
        let json = self.json;
        let mut metadata = credited(&json["title"], &json["author"]);
        let parts = rules_text::split(json);
        // If all the words are ours, we wrote the link from rules that say all, whatever its title.
        if let Some(("", _)) = parts {
            return metadata;
        }
        self.pass_over(Leftover::Title(metadata.title.clone()));
        let ruleset = parts.map_or_else(|| json["ruleset"].clone(), |(setters, _)| setters.into());
        let mut texts = Vec::new();
        for (key, value) in [("ruleset", &ruleset), ("rules", &json["metadata"]["rules"])] {
            if !is_empty(value) {
                let text = value.as_str().map_or_else(|| value.to_string(), String::from);
                self.pass_over(Leftover::RulesText { key, text: text.clone() });
                texts.push(text);
            }
        }
        texts.dedup();
        let mut rules_text = RulesText::new(texts.join("\n\n"));
        rules_text.set_explained(puzzle.rules());
        if let Some((_, ours)) = parts {
            rules_text.our_sentences = ours.lines().map(String::from).collect();
        }
        drawings::note_colours(json, &mut rules_text);
        metadata.rules_text = rules_text;
        metadata
    }

    /// Returns the givens, and adds the regions and the candidates.
    fn grid(&mut self) -> Result<Vec<Value>, ExchangeError> {
        let shape = self.list.shape;
        let fault = || malformed("grid");
        let row = |row| list(row).filter(|cells| cells.len() == shape.side());
        let rows = row(&self.json["grid"]).ok_or_else(fault)?;
        let rows: Vec<&[Json]> = rows.iter().map(row).collect::<Option<_>>().ok_or_else(fault)?;
        let mut givens = vec![0; shape.area()];
        let mut labels = Vec::new();
        let mut is_jigsaw = false;
        let mut has_entries = false;
        for (cell, fields) in shape.cells().zip(rows.into_iter().flatten()) {
            let usual = Some(shape.box_of(cell) as i64);
            let mut region = usual;
            for (key, value) in fields.as_object().ok_or_else(fault)? {
                match key.as_str() {
                    "given" if value == true => {
                        let is_value = |value: &i64| (1..=shape.side() as i64).contains(value);
                        let value = number(&fields["value"]).filter(is_value);
                        givens[cell.index()] = value.ok_or_else(fault)? as Value;
                    }
                    "given" if value != false && !value.is_null() => return Err(fault()),
                    "region" if value.is_null() || value == -1 => region = None,
                    "region" => region = Some(number(value).ok_or_else(fault)?),
                    "givenPencilMarks" | "c" | "cArray" | "value" if is_empty(value) => {}
                    // A given hides the marks that its cell had before.
                    "givenPencilMarks" if fields["given"] == true => {}
                    "givenPencilMarks" => {
                        let values = numbers(value).ok_or_else(fault)?;
                        self.list.add("candidates", &values, &[shape.place(cell)])?;
                    }
                    "c" | "cArray" => self.pass_over(Leftover::Drawing("coloured cells".into())),
                    "value" => has_entries = true,
                    _ if key == "given" || is_among(key, CELL_NOTES) => {}
                    _ => return Err(ExchangeError::Unknown(excerpt(key))),
                }
            }
            is_jigsaw |= region != usual;
            labels.push(region_label(region));
        }
        if is_jigsaw {
            self.list.rules.insert(0, Rule::with_words("regions", &labels, shape)?);
        }
        if has_entries && givens.iter().all(|&value| value == 0) {
            self.pass_over(Leftover::Entries);
        }
        Ok(givens)
    }

    fn member(&mut self, name: &str, value: &Json) -> Result<(), ExchangeError> {
        let items = || list(value).ok_or_else(|| malformed(name));
        match Key::named(name) {
            Some(Key { form: Form::Switch, .. }) => match value {
                Json::Bool(true) => self.list.add(name, &[], &[])?,
                Json::Bool(false) | Json::Null => {}
                _ => return Err(malformed(name)),
            },
            Some(key) => {
                for (place, item) in (1..).zip(items()?) {
                    self.item(key, place, item)?;
                }
            }
            None if drawings::KEYS.contains(&name) => {
                for drawing in items()? {
                    if name == "cage" && drawings::is_fog(drawing) {
                        self.pass_over(Leftover::Fog);
                    } else if !drawings::is_harmless(drawing, self.json) {
                        self.pass_over(Leftover::Drawing(format!("a drawn {name}")));
                    }
                }
            }
            None if name == "negative" => {
                // A text counts once, however often it is listed.
                let kinds: BTreeMap<String, &Json> =
                    items()?.iter().map(|item| (item.to_string(), item)).collect();
                for item in kinds.into_values() {
                    self.negative(item)?;
                }
            }
            None if is_among(name, FOG_KEYS) && !is_empty(value) => self.pass_over(Leftover::Fog),
            None if is_among(name, FOG_KEYS) || is_among(name, NOTES) => {}
            None => return Err(ExchangeError::Unknown(excerpt(name))),
        }
        Ok(())
    }

    /// `place` is that of the item in its list, from 1.
    fn item(&mut self, key: &Key, place: usize, item: &Json) -> Result<(), ExchangeError> {
        for field in item.as_object().into_iter().flat_map(Map::keys) {
            let is_echo = drawings::ECHO_FIELDS.contains(&field.as_str());
            if !is_among(field, FIELDS) && !is_echo && !field.ends_with('C') {
                return Err(ExchangeError::Unknown(format!("{}.{}", key.name, excerpt(field))));
            }
        }
        if key.name == "killercage" && drawings::is_fog(item) {
            self.pass_over(Leftover::Fog);
            return Ok(());
        }
        let fault = || ExchangeError::Malformed(format!("item {place} of `{}`", key.name));
        let statements = items::statements(key, item, self.json, self.list.shape.side());
        for statement in statements.ok_or_else(fault)? {
            self.list.add(statement.name, &statement.numbers, &statement.places)?;
        }
        Ok(())
    }

    /// The numbers on the dots under this key.
    fn numbers_on(&self, key: &str, usual: i64) -> Vec<i64> {
        let dots = list(&self.json[key]).unwrap_or_default().iter();
        let all: BTreeSet<i64> = dots.map(|dot| number(&dot["value"]).unwrap_or(usual)).collect();
        all.into_iter().collect()
    }

    /// A negative rule bans the numbers that its dots have. Ours bans the usual one as well, unless it
    /// is given numbers.
    fn negative(&mut self, item: &Json) -> Result<(), ExchangeError> {
        let (name, used, usual) = match item.as_str() {
            Some("foglight") => {
                self.pass_over(Leftover::Fog);
                return Ok(());
            }
            Some("xv") => return Ok(self.list.add("negative-xv", &[], &[])?),
            // Release 0.2.0 wrote this for our rule as it is.
            Some("difference") if rules_text::is_first_rules_text(self.json) => {
                return Ok(self.list.add("negative-difference", &[], &[])?);
            }
            Some("difference") if is_empty(&self.json["difference"]) => {
                let fault = "bans no difference, as there is no dot; is `nonconsecutive` meant?";
                return Err(ExchangeError::Unclear("`negative: difference`".into(), fault));
            }
            Some("difference") => ("negative-difference", self.numbers_on("difference", 1), 1),
            Some("ratio") => ("negative-ratio", self.numbers_on("ratio", 2), 2),
            _ => return Err(ExchangeError::Unknown(excerpt(&format!("negative: {item}")))),
        };
        let banned = if used.contains(&usual) { &[] } else { &used[..] };
        Ok(self.list.add(name, banned, &[])?)
    }
}
