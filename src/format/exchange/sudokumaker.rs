//! The JSON of SudokuMaker, in which each constraint has a numbered type, and cells, edges and
//! corners are numbered too.

use serde_json::Value as Json;

use super::found::ExchangeError::{self, Malformed, Unknown, Unsupported};
use super::found::{Imported, Leftover, credited, list, number, numbers};
use super::rule_list::ray_from;
use crate::format::excerpt;
use crate::grid::{Place, Puzzle, Rule, RuleError, Shape, Value};

const GIVENS: i64 = 0;
const REGIONS: i64 = 1;
const DIFFERENCE: i64 = 200;
const RATIO: i64 = 201;
const ROWS_AND_COLUMNS: i64 = 2003;

/// The types that need nothing but our rule's name, by the key of their cells.
const PLAIN: [(i64, &str, &str); 23] = [
    (10, "diagonal-", ""),
    (11, "diagonal+", ""),
    (12, "anti-king", ""),
    (13, "anti-knight", ""),
    (14, "disjoint", ""),
    (15, "anti-consecutive", ""),
    (100, "even", "cells"),
    (101, "odd", "cells"),
    (102, "maximum", "cells"),
    (103, "minimum", "cells"),
    (305, "extra-region", "cells"),
    (600, "row-indexer", "cells"),
    (601, "column-indexer", "cells"),
    (400, "renban", "lines"),
    (402, "palindrome", "lines"),
    (403, "between", "lines"),
    (405, "sequence", "lines"),
    (407, "lockout", "lines"),
    (409, "double-arrow", "lines"),
    (501, "sandwich", "clues"),
    (502, "x-sum", "clues"),
    (503, "skyscraper", "clues"),
    (504, "numbered-room", "clues"),
];

/// The keys of a constraint that are read here, or that carry no rule.
const KEYS: &str = "type name disabled style regions groups cells clues negative thermometers slow \
    cages lines minDifference singleRegionTotals bulbsWithArrows overrideNegativeRatios \
    overrideNegativeDifferences";

pub(crate) fn is_signature(key: &str) -> bool {
    key == "formatVersion"
}

pub(crate) fn read(text: &str) -> Result<Imported, ExchangeError> {
    let json: Json = serde_json::from_str(text).map_err(|_| ExchangeError::BrokenLink)?;
    let json = &json["puzzle"];
    let (cells, all) = list(&json["cells"])
        .zip(list(&json["constraints"]))
        .ok_or_else(|| Malformed("the puzzle".into()))?;
    let constraints: Vec<&Json> =
        all.iter().filter(|constraint| constraint["disabled"] != true).collect();
    let has = |kind: i64| constraints.iter().any(|constraint| constraint["type"] == kind);
    let size = |key: &str| number(&json[key]).or(number(&json["size"])).unwrap_or(9) as usize;
    let side = size("width");
    if size("height") != side {
        return Err(Unsupported(format!("a board of {side}x{}", size("height"))));
    } else if number(&json["minDigit"]).is_some_and(|least| least != 1)
        || number(&json["maxDigit"]).is_some_and(|most| most != side as i64)
    {
        return Err(Unsupported("a board whose values are not 1 to N".into()));
    } else if json["type"] == "custom" && !has(ROWS_AND_COLUMNS) {
        return Err(Unsupported("a board without the rules for rows and columns".into()));
    }
    let shape = Shape::usual_or_latin(side)?;
    let mut found = Found { shape, constraints: &constraints, rules: Vec::new() };
    if !has(REGIONS) {
        found.add_words("regions", vec![".".into(); shape.area()]);
    }
    let metadata = credited(&json["name"], &json["author"]);
    let mut leftovers = vec![Leftover::Title(metadata.title.clone())];
    if let Some(comment) = json["comment"].as_str() {
        leftovers.push(Leftover::RulesText { key: "comment", text: comment.into() });
    }
    for constraint in &constraints {
        let kind =
            number(&constraint["type"]).ok_or_else(|| Malformed("a constraint's type".into()))?;
        let mut keys = constraint.as_object().into_iter().flatten().map(|(key, _)| key);
        match kind {
            1000 => return Err(Unsupported("a constraint in JavaScript".into())),
            2000..=2002 => {
                let name = constraint["name"].as_str().unwrap_or("a drawing");
                leftovers.push(Leftover::Drawing(name.into()));
            }
            // Fog hides clues from a player, and changes no solution.
            4000 | 4001 => {}
            _ => match (
                keys.find(|key| !KEYS.split(' ').any(|known| known == *key)),
                found.read(kind, constraint),
            ) {
                (Some(key), _) => return Err(Unknown(excerpt(key))),
                (_, Some(true)) => {}
                (_, Some(false)) => return Err(Unknown(format!("type {kind}"))),
                (_, None) => return Err(Malformed(format!("a constraint of type {kind}"))),
            },
        }
    }
    let value =
        |cell: &Json| number(&cell["value"]).map(|value| value.min(Value::MAX.into()) as Value);
    let given = |cell: &Json| {
        if cell["given"] == true && has(GIVENS) { value(cell).unwrap_or(0) } else { 0 }
    };
    let mut givens: Vec<Value> = cells.iter().map(given).collect();
    givens.resize(givens.len().max(shape.area()), 0);
    let puzzle = Puzzle::new(shape, &givens).map_err(|_| Malformed("the list of cells".into()))?;
    let solution =
        cells.iter().map(value).collect::<Option<Vec<_>>>().filter(|all| all.len() == shape.area());
    Ok(Imported {
        puzzle: puzzle.under(found.rules.into_iter().collect::<Result<_, _>>()?)?,
        leftovers,
        solution,
        metadata,
    })
}

struct Found<'a> {
    shape: Shape,
    constraints: &'a [&'a Json],
    rules: Vec<Result<Rule, RuleError>>,
}

/// From 0, in a table of this width.
fn row_and_column(json: &Json, width: usize) -> Option<Place> {
    number(json).map(|index| (index as usize / width, index as usize % width))
}

fn names(places: &[Place]) -> impl Iterator<Item = String> {
    places.iter().map(|(row, column)| format!("r{row}c{column}"))
}

impl Found<'_> {
    fn add(&mut self, name: &str, numbers: &[i64], places: &[Place]) {
        self.rules.push(Rule::new(name, numbers, places, self.shape));
    }

    fn add_words(&mut self, name: &str, words: Vec<String>) {
        self.rules.push(Rule::with_words(name, &words, self.shape));
    }

    fn add_table(&mut self, name: &str, allows: impl Fn(i64, i64) -> bool, places: &[Place]) {
        let values = 1..=self.shape.side() as i64;
        let pairs = values.clone().flat_map(|a| values.clone().map(move |b| (a, b)));
        let pairs = pairs.filter(|&(a, b)| allows(a, b)).map(|(a, b)| format!("{a}-{b}"));
        self.add_words(name, pairs.chain(names(places)).collect());
    }

    fn cells(&self, json: &Json) -> Option<Vec<Place>> {
        let place = |cell| {
            row_and_column(cell, self.shape.side()).map(|(row, column)| (row + 1, column + 1))
        };
        list(json)?.iter().map(place).collect()
    }

    /// Without empty ones.
    fn lines(&self, json: &Json) -> Option<Vec<Vec<Place>>> {
        let lines: Vec<_> =
            list(json)?.iter().map(|line| self.cells(line)).collect::<Option<_>>()?;
        Some(lines.into_iter().filter(|line| !line.is_empty()).collect())
    }

    /// Each row has the edges to the left of its cells, and then those below them.
    fn edge(&self, clue: &Json) -> Option<[Place; 2]> {
        let (half_row, column) = row_and_column(&clue["edge"], self.shape.side())?;
        let (row, column) = (half_row / 2 + 1, column + 1);
        Some(if half_row % 2 == 0 {
            [(row, column - 1), (row, column)]
        } else {
            [(row, column), (row + 1, column)]
        })
    }

    /// The values in each mask of a constraint's `groups`.
    fn groups(&self, json: &Json) -> Option<Vec<Vec<i64>>> {
        let values = |mask: i64| {
            (1..=self.shape.side().min(31) as i64).filter(|v| mask >> v & 1 == 1).collect()
        };
        Some(numbers(&json["groups"])?.into_iter().map(values).collect())
    }

    /// Says whether the type is known. `None` if the constraint is malformed.
    fn read(&mut self, kind: i64, json: &Json) -> Option<bool> {
        let (shape, side, clues) = (self.shape, self.shape.side(), list(&json["clues"])?);
        let with_values = clues.iter().filter(|clue| !clue["value"].is_null());
        match (kind, PLAIN.iter().find(|row| row.0 == kind)) {
            (GIVENS | ROWS_AND_COLUMNS, _) => {}
            (_, Some(&(_, name, ""))) => self.add(name, &[], &[]),
            (_, Some(&(_, name, "cells"))) => match self.cells(&json["cells"])? {
                cells if cells.is_empty() => {}
                cells => self.add(name, &[], &cells),
            },
            (_, Some(&(_, name, "lines"))) => {
                self.lines(&json["lines"])?.iter().for_each(|line| self.add(name, &[], line))
            }
            (_, Some(&(_, name, _))) => {
                for clue in with_values {
                    self.add(
                        name,
                        &[number(&clue["value"])?],
                        &[row_and_column(&clue["outerCell"], side + 2)?],
                    );
                }
            }
            (REGIONS, _) => {
                let regions: Vec<Option<i64>> =
                    list(&json["regions"])?.iter().map(number).collect();
                if !regions
                    .iter()
                    .copied()
                    .eq(shape.cells().map(|cell| Some(shape.box_of(cell) as i64)))
                {
                    let label = |region: Option<i64>| {
                        region.map_or(".".into(), |region| (region + 1).to_string())
                    };
                    self.add_words("regions", regions.into_iter().map(label).collect());
                }
            }
            (16, _) => {
                self.groups(json)?.iter().for_each(|values| self.add("every-square", values, &[]))
            }
            (DIFFERENCE | RATIO, _) => self.dots(kind == RATIO, json)?,
            (202, _) => {
                for clue in clues {
                    match number(&clue["value"])? {
                        10 => self.add("x", &[], &self.edge(clue)?),
                        5 => self.add("v", &[], &self.edge(clue)?),
                        _ => return None,
                    }
                }
                if let banned @ [_, ..] = &numbers(&json["negative"])?[..] {
                    self.add("negative-xv", banned, &[]);
                }
            }
            (300, _) => {
                let name = if json["slow"] == true { "slow-thermo" } else { "thermo" };
                self.lines(&json["thermometers"])?
                    .iter()
                    .for_each(|line| self.add(name, &[], line));
            }
            (301, _) => {
                for cage in list(&json["cages"])? {
                    let total = if cage["value"].is_null() { 0 } else { number(&cage["value"])? };
                    self.add(
                        "killer",
                        &Vec::from_iter((total > 0).then_some(total)),
                        &self.cells(&cage["cells"])?,
                    );
                }
            }
            (302, _) => {
                for cells in self.lines(&json["groups"])? {
                    self.add("clone", &[], &<[Place; 2]>::try_from(cells).ok()?);
                }
            }
            (303, _) => {
                for clue in clues {
                    let (row, column) = row_and_column(&clue["corner"], side + 1)?;
                    let places = [
                        (row, column),
                        (row, column + 1),
                        (row + 1, column),
                        (row + 1, column + 1),
                    ];
                    self.add("quadruple", &numbers(&clue["digits"])?, &places);
                }
            }
            (304, _) => {
                for cage in list(&json["cages"])? {
                    let digits =
                        cage["value"].as_str()?.chars().map(|c| c.to_digit(10).map(i64::from));
                    self.add(
                        "look-and-say",
                        &digits.collect::<Option<Vec<_>>>()?,
                        &self.cells(&cage["cells"])?,
                    );
                }
            }
            (401, _) => {
                let least = [number(&json["minDifference"])?];
                self.lines(&json["lines"])?
                    .iter()
                    .for_each(|line| self.add("whisper", &least, line));
            }
            (404, _) => {
                let name =
                    if json["singleRegionTotals"] == true { "region-total" } else { "region-sum" };
                self.lines(&json["lines"])?.iter().for_each(|line| self.add(name, &[], line));
            }
            (406, _) => self.entropy(json)?,
            (408, _) => {
                for arrows in list(&json["bulbsWithArrows"])? {
                    let bulb = self.cells(&arrows["bulbCells"])?;
                    let length = Vec::from_iter((bulb.len() > 1).then_some(bulb.len() as i64));
                    for line in self.lines(&arrows["arrows"])?.iter().filter(|line| line.len() > 1)
                    {
                        self.add("arrow", &length, &[&bulb, &line[1..]].concat());
                    }
                }
            }
            (500, _) => {
                for clue in with_values {
                    let (start, rises) =
                        (row_and_column(&clue["outerCell"], side + 2)?, clue["diagonal"] == 1);
                    let ways = if rises { [(1, -1), (-1, 1)] } else { [(1, 1), (-1, -1)] };
                    let cells = ways.map(|way| ray_from(start, way, side).split_off(1)).concat();
                    self.add("little-killer", &[number(&clue["value"])?], &cells);
                }
            }
            _ => return Some(false),
        }
        Some(true)
    }

    /// Our negative rules spare the dots of both colours. Here the other colour has to ask for that.
    fn dots(&mut self, is_ratio: bool, json: &Json) -> Option<()> {
        let (name, negative, usual, other, spares) = if is_ratio {
            ("black-dot", "negative-ratio", 2, DIFFERENCE, "overrideNegativeRatios")
        } else {
            ("white-dot", "negative-difference", 1, RATIO, "overrideNegativeDifferences")
        };
        for clue in list(&json["clues"])? {
            let value = number(&clue["value"]).filter(|&value| value != usual);
            self.add(name, value.as_slice(), &self.edge(clue)?);
        }
        let banned = numbers(&json["negative"])?;
        if banned.is_empty() {
            return Some(());
        }
        self.add(negative, &banned, &[]);
        let is_banned = |a: i64, b: i64| {
            banned
                .iter()
                .any(|&k| if is_ratio { a.max(b) == k * a.min(b) } else { (a - b).abs() == k })
        };
        for dots in self.constraints.iter().filter(|c| c["type"] == other && c[spares] == false) {
            for clue in list(&dots["clues"])? {
                if !list(&json["clues"])?.iter().any(|own| own["edge"] == clue["edge"]) {
                    self.add_table("pair", |a, b| !is_banned(a, b), &self.edge(clue)?);
                }
            }
        }
        Some(())
    }

    /// With k groups, any k cells in a row hold a value from each.
    fn entropy(&mut self, json: &Json) -> Option<()> {
        let groups = self.groups(json).filter(|groups| groups.len() > 1)?;
        let group_of = |value| groups.iter().position(|group| group.contains(&value));
        let side = self.shape.side() as i64;
        let are_thirds =
            side % 3 == 0 && (1..=side).all(|v| group_of(v) == Some((3 * (v - 1) / side) as usize));
        for line in self.lines(&json["lines"])? {
            if are_thirds && groups.len() == 3 {
                self.add("entropic", &[], &line);
                continue;
            }
            for cells in line.windows(groups.len().min(line.len())) {
                self.add_table(
                    "all-pairs",
                    |a, b| group_of(a).zip(group_of(b)).is_some_and(|(a, b)| a != b),
                    cells,
                );
            }
        }
        Some(())
    }
}
