//! The JSON of f-puzzles and its extensions. Each key that states a rule is also a name of that rule.

use serde_json::{Map, Value as Json};

use super::found::{ExchangeError, Imported, Leftover, credited, list, number, numbers};
use super::rule_list::ray_from;
use super::ruleset::ruleset;
use crate::format::excerpt;
use crate::grid::{Place, Puzzle, Rule, Shape, Value, parse_cell_name};

/// Keys that state no rule as data.
const NOTES: &str = "size grid title author ruleset solution successMessage disabledlogic \
    truecandidatesoptions highlightConflicts fogofwar foglight triggereffect metadata";

/// A player's work in a cell.
const CELL_NOTES: &str = "centerPencilMarks cornerPencilMarks highlight highlightArray parity";

const DRAWINGS: &str = "line circle rectangle text cage";

/// A drawing with one of these keys echoes a rule that another key should state.
const ECHOES: &str = "fromConstraint isNewConstraint isLLConstraint fromRangskSolver";

pub(super) const SWITCHES: &str =
    "diagonal+ diagonal- antiknight antiking disjointgroups nonconsecutive";

/// The rules that hold for each of an item's `lines`.
pub(super) const LINES: &str = "thermometer slowthermometer palindrome renban whispers betweenline \
    regionsumline entropicline modularline zipperline doublearrow nabner lockout";

/// Those that have its `cell` or `cells`.
pub(super) const CELLS: &str = "killercage extraregion difference ratio odd even minimum maximum quadruple \
    rowindexer columnindexer boxindexer arrow clone xv";

/// These are no rule without a `value`.
pub(super) const CLUES: &str = "sandwichsum xsum skyscraper littlekillersum";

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

fn places(names: &[Json]) -> Option<Vec<Place>> {
    names.iter().map(|name| parse_cell_name(name.as_str()?)).collect()
}

fn is_empty(json: &Json) -> bool {
    list(json).is_some_and(<[Json]>::is_empty) || json.as_str().is_some_and(|s| s.trim().is_empty())
}

pub(crate) fn read(text: &str) -> Result<Imported, ExchangeError> {
    let json: Json = serde_json::from_str(text).map_err(|_| ExchangeError::BrokenLink)?;
    let side = number(&json["size"]).ok_or_else(|| malformed("size"))? as usize;
    let shape = Shape::usual_or_latin(side)?;
    let mut found = Found { json: &json, shape, rules: Vec::new(), leftovers: Vec::new() };
    let givens = found.grid()?;
    for (key, value) in json.as_object().into_iter().flatten() {
        found.member(key, value)?;
    }
    let metadata = credited(&json["title"], &json["author"]);
    found.pass_over_words(&metadata.title);
    let puzzle = Puzzle::new(shape, &givens).map_err(|_| malformed("grid"))?.under(found.rules)?;
    let is_grid = |values: &Vec<i64>| {
        values.len() == shape.area() && values.iter().all(|v| (1..=side as i64).contains(v))
    };
    let solution = numbers(&json["solution"]).filter(is_grid);
    let solution = solution.map(|values| values.into_iter().map(|value| value as Value).collect());
    Ok(Imported { puzzle, leftovers: found.leftovers, solution, metadata })
}

struct Found<'a> {
    json: &'a Json,
    shape: Shape,
    rules: Vec<Rule>,
    leftovers: Vec<Leftover>,
}

/// A rule's name, numbers and cells.
type Statement<'a> = (&'a str, Vec<i64>, Vec<Place>);

impl Found<'_> {
    fn add(&mut self, (name, numbers, places): Statement) -> Result<(), ExchangeError> {
        self.rules.push(Rule::new(name, &numbers, &places, self.shape)?);
        Ok(())
    }

    fn pass_over(&mut self, leftover: Leftover) {
        if !self.leftovers.contains(&leftover) {
            self.leftovers.push(leftover);
        }
    }

    /// A link that we wrote has our own rules text, and all of its rules are read.
    fn pass_over_words(&mut self, title: &str) {
        let json = self.json;
        if json["ruleset"] == ruleset(json) {
            return;
        }
        self.pass_over(Leftover::Title(title.into()));
        for (key, value) in [("ruleset", &json["ruleset"]), ("rules", &json["metadata"]["rules"])] {
            if !is_empty(value) {
                let text = value.as_str().map_or_else(|| value.to_string(), String::from);
                self.pass_over(Leftover::RulesText { key, text });
            }
        }
    }

    /// Returns the givens, and adds the regions and the candidates.
    fn grid(&mut self) -> Result<Vec<Value>, ExchangeError> {
        let (shape, side, fault) = (self.shape, self.shape.side(), || malformed("grid"));
        let row = |row| list(row).filter(|cells| cells.len() == side);
        let rows = row(&self.json["grid"]).ok_or_else(fault)?;
        let rows: Vec<&[Json]> = rows.iter().map(row).collect::<Option<_>>().ok_or_else(fault)?;
        let (mut givens, mut labels) = (vec![0; shape.area()], Vec::new());
        let (mut is_jigsaw, mut has_entries) = (false, false);
        for (cell, fields) in shape.cells().zip(rows.into_iter().flatten()) {
            let usual = Some(shape.box_of(cell) as i64);
            let mut region = usual;
            for (key, value) in fields.as_object().ok_or_else(fault)? {
                match key.as_str() {
                    "given" if value == true => {
                        let value =
                            number(&fields["value"]).filter(|v| (1..=side as i64).contains(v));
                        givens[cell.index()] = value.ok_or_else(fault)? as Value;
                    }
                    "given" if value != false && !value.is_null() => return Err(fault()),
                    "region" if value.is_null() || value == -1 => region = None,
                    "region" => region = Some(number(value).ok_or_else(fault)?),
                    "givenPencilMarks" | "c" | "cArray" | "value" if is_empty(value) => {}
                    "givenPencilMarks" => {
                        let values = numbers(value).ok_or_else(fault)?;
                        self.add(("candidates", values, vec![shape.place(cell)]))?;
                    }
                    "c" | "cArray" => self.pass_over(Leftover::Drawing("coloured cells".into())),
                    "value" => has_entries = true,
                    _ if key == "given" || is_among(key, CELL_NOTES) => {}
                    _ => return Err(ExchangeError::Unknown(excerpt(key))),
                }
            }
            is_jigsaw |= region != usual;
            labels.push(region.map_or(".".into(), |region| (region + 1).to_string()));
        }
        if is_jigsaw {
            self.rules.insert(0, Rule::with_words("regions", &labels, shape)?);
        }
        if has_entries && givens.iter().all(|&value| value == 0) {
            self.pass_over(Leftover::Entries);
        }
        Ok(givens)
    }

    fn member(&mut self, key: &str, value: &Json) -> Result<(), ExchangeError> {
        let items = || list(value).ok_or_else(|| malformed(key));
        if is_among(key, SWITCHES) {
            if !value.is_null() && value.as_bool().ok_or_else(|| malformed(key))? {
                self.add((key, Vec::new(), Vec::new()))?;
            }
        } else if is_among(key, DRAWINGS) {
            if !items()?.iter().all(|drawing| self.is_harmless(drawing)) {
                self.pass_over(Leftover::Drawing(format!("a drawn {key}")));
            }
        } else if key == "negative" {
            items()?.iter().try_for_each(|item| self.negative(item))?;
        } else if [LINES, CELLS, CLUES].iter().any(|keys| is_among(key, keys)) {
            for (place, item) in (1..).zip(items()?) {
                let is_known = |field: &&String| {
                    is_among(field, FIELDS) || is_among(field, ECHOES) || field.ends_with('C')
                };
                let mut fields = item.as_object().into_iter().flat_map(Map::keys);
                if let Some(field) = fields.find(|field| !is_known(field)) {
                    return Err(ExchangeError::Unknown(format!("{key}.{}", excerpt(field))));
                }
                let fault = || ExchangeError::Malformed(format!("item {place} of `{key}`"));
                let statements = self.statements(key, item).ok_or_else(fault)?;
                statements.into_iter().try_for_each(|statement| self.add(statement))?;
            }
        } else if !is_among(key, NOTES) {
            return Err(ExchangeError::Unknown(excerpt(key)));
        }
        Ok(())
    }

    /// Whether the drawing only shows a rule that a key states, or holds a note for the player's app.
    fn is_harmless(&self, drawing: &Json) -> bool {
        let is_stated = |key: &str| !is_empty(&self.json[key]);
        let notes = ["msgcorrect:", "title:", "author:", "solution:"];
        if let Some(text) = drawing["value"].as_str()
            && notes.iter().any(|note| text.starts_with(note))
        {
            return true;
        } else if drawing["fromConstraint"] == "givenPencilMarks" {
            let place = drawing["cells"][0].as_str().and_then(parse_cell_name).unwrap_or((0, 0));
            let cell = &self.json["grid"][place.0.wrapping_sub(1)][place.1.wrapping_sub(1)];
            return !is_empty(&cell["givenPencilMarks"]);
        } else if let Some(name) = drawing["fromConstraint"].as_str() {
            let key = name.to_lowercase().replace(' ', "");
            let mut keys = [LINES, CELLS, CLUES].into_iter().flat_map(|keys| keys.split(' '));
            return keys.any(|real| (key.contains(real) || real.contains(&key)) && is_stated(real));
        }
        ECHOES.split(' ').any(|mark| drawing.get(mark).is_some())
            && LINES.split(' ').chain(CLUES.split(' ')).any(is_stated)
    }

    fn negative(&mut self, item: &Json) -> Result<(), ExchangeError> {
        let dots = list(&self.json["ratio"]).unwrap_or_default().iter();
        let mut ratios: Vec<i64> = dots.map(|dot| number(&dot["value"]).unwrap_or(2)).collect();
        ratios.sort_unstable();
        ratios.dedup();
        match item.as_str() {
            Some("foglight") => Ok(()),
            Some("xv") => self.add(("negative-xv", Vec::new(), Vec::new())),
            Some("difference") => self.add(("negative-difference", Vec::new(), Vec::new())),
            Some("ratio") if ratios.contains(&2) => {
                self.add(("negative-ratio", Vec::new(), Vec::new()))
            }
            Some("ratio") => self.add(("negative-ratio", ratios, Vec::new())),
            _ => Err(ExchangeError::Unknown(excerpt(&format!("negative: {item}")))),
        }
    }

    /// What one item of a key's list says. `None` if it is malformed.
    fn statements<'k>(&self, key: &'k str, item: &Json) -> Option<Vec<Statement<'k>>> {
        let value = item.as_object()?.get("value").unwrap_or(&Json::Null);
        let word = value.as_str().unwrap_or_default().trim().to_lowercase();
        let own = || match list(&item["cells"])? {
            [] => places(std::slice::from_ref(&item["cell"])),
            several => places(several),
        };
        let lines = || item["lines"].as_array()?.iter().map(|line| places(list(line)?)).collect();
        let lines: Option<Vec<Vec<Place>>> = lines();
        match (key, &*word) {
            ("xv", "x") => return Some(vec![("x", Vec::new(), own()?)]),
            ("xv", "v") => return Some(vec![("v", Vec::new(), own()?)]),
            ("killercage", "fow" | "foglight") => return Some(Vec::new()),
            _ => {}
        }
        let mut totals = if is_empty(value) { Vec::new() } else { vec![number(value)?] };
        totals.retain(|&total| total != 0 || !is_among(key, "killercage littlekillersum"));
        let cells = match key {
            _ if totals.is_empty() && (key == "xv" || is_among(key, CLUES)) => Vec::new(),
            "littlekillersum" => vec![little_killer(item, self.shape.side())?],
            "clone" => {
                let (own, clones) = (own()?, places(list(&item["cloneCells"])?)?);
                (own.len() == clones.len()).then(|| vec![[own, clones].concat()])?
            }
            "arrow" if totals.is_empty() => {
                // Each line starts in the bulb. The rule needs the bulb's length only if that is above one.
                let bulb = own()?;
                if bulb.len() > 1 {
                    totals.push(bulb.len() as i64);
                }
                let shafts = lines?.into_iter().filter(|line| line.len() > 1);
                shafts.map(|line| [&bulb[..], &line[1..]].concat()).collect()
            }
            "arrow" | "xv" => return None,
            "regionsumline" => {
                let region = |&(row, column): &Place| {
                    self.json["grid"][row.wrapping_sub(1)][column.wrapping_sub(1)].get("region")
                };
                let has_region = |place: &Place| region(place).is_none_or(|r| number(r).is_some());
                lines?
                    .into_iter()
                    .map(|line| line.into_iter().filter(has_region).collect())
                    .collect()
            }
            _ if is_among(key, LINES) => lines?,
            _ => {
                totals.extend(numbers(&item["values"])?);
                vec![own()?]
            }
        };
        Some(cells.into_iter().map(|places| (key, totals.clone(), places)).collect())
    }
}

/// The cells along which a little killer's clue points.
fn little_killer(item: &Json, side: usize) -> Option<Vec<Place>> {
    let (down, right) = match &*item["direction"].as_str()?.trim().to_uppercase() {
        "UL" => (-1, -1),
        "UR" => (-1, 1),
        "DL" => (1, -1),
        "DR" => (1, 1),
        _ => return None,
    };
    Some(ray_from(parse_cell_name(item["cell"].as_str()?)?, (down, right), side).split_off(1))
}
