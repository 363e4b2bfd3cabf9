//! A puzzle as a SudokuPad link that holds f-puzzles JSON.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::fpuzzles::{CELLS, CLUES, LINES, SWITCHES};
use super::ruleset::ruleset;
use crate::format::Metadata;
use crate::grid::{Badge, Cell, Mark, Place, Puzzle, Rule, Shape, Value};

/// The lines that SudokuPad draws by itself. Each other one needs a drawing too.
const DRAWN_LINES: [&str; 3] = ["thermometer", "palindrome", "betweenline"];

#[derive(Debug, thiserror::Error)]
#[error("a link cannot state `{0}`; use --format grid")]
pub(crate) struct Unstatable(String);

pub(crate) fn link(
    puzzle: &Puzzle,
    metadata: Option<&Metadata>,
    solution: Option<&[Value]>,
) -> Result<String, Unstatable> {
    let (shape, rules) = (puzzle.shape(), puzzle.rules());
    let mut out = Out { puzzle: puzzle.clone(), shape, json: json!({}) };
    for (text, rule) in rules.lines_with_rules() {
        let stated = rule.and_then(|rule| out.state(rule));
        stated.ok_or_else(|| Unstatable(crate::format::excerpt(&text)))?;
    }
    out.json["grid"] = out.grid().ok_or(Unstatable("a cell with no candidate".into()))?;
    let mut json = out.json;
    json["ruleset"] = ruleset(&json).into();
    for (key, text) in metadata.into_iter().flat_map(Metadata::credits) {
        json[key] = json!(text);
    }
    if let Some(values) = solution {
        json["solution"] = json!(values);
    }
    // Links are known by how they start, so the size comes first.
    let text = format!(r#"{{"size":{},{}"#, shape.side(), &json.to_string()[1..]);
    let data = lz_str::compress_to_base64(&text).replace('+', "%2B").replace('/', "%2F");
    Ok(format!("https://sudokupad.app/fpuzzles{}", data.replace('=', "%3D")))
}

struct Out {
    /// Its `candidates` rules become pencil marks.
    puzzle: Puzzle,
    shape: Shape,
    json: Json,
}

fn name((row, column): Place) -> String {
    format!("R{row}C{column}")
}

/// Numbers are strings in f-puzzles.
fn valued(mut item: Json, rule: &Rule) -> Json {
    if let Some(number) = rule.numbers.first() {
        item["value"] = number.to_string().into();
    }
    item
}

impl Out {
    fn add(&mut self, key: &str, item: Json) {
        match &mut self.json[key] {
            Json::Array(items) => items.push(item),
            none => *none = json!([item]),
        }
    }

    fn names(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| name(self.shape.place(cell))).collect()
    }

    /// A text that shows a rule which SudokuPad passes over.
    fn label(&mut self, key: &str, place: &str, text: String, size: f64) {
        let item = json!({"cells": [place], "value": text, "fontC": "#000000", "size": size, "fromConstraint": key});
        self.add("text", item);
    }

    fn grid(&mut self) -> Option<Json> {
        let (shape, puzzle, mut cells) = (self.shape, self.puzzle.clone(), Vec::new());
        let has_usual_boxes = !puzzle.is_jigsaw() && Shape::usual(shape.side()) == Some(shape);
        for cell in shape.cells() {
            let values: Vec<Value> = puzzle.candidates().of(cell).collect();
            let mut fields = match values[..] {
                [] => return None,
                [value] => json!({"value": value, "given": true}),
                _ if values.len() == shape.side() => json!({}),
                _ => {
                    let words: Vec<_> = values.iter().map(Value::to_string).collect();
                    let text = words.join(if shape.side() > 9 { " " } else { "" });
                    self.label("givenPencilMarks", &name(shape.place(cell)), text, 0.2);
                    json!({"givenPencilMarks": values})
                }
            };
            if !has_usual_boxes {
                let first = puzzle.rules().regions().start;
                fields["region"] = json!(puzzle.rules().region_of(cell).map(|id| id - first));
            }
            cells.push(fields);
        }
        Some(cells.chunks(shape.side()).collect())
    }

    /// `None` if f-puzzles has no way to.
    fn state(&mut self, rule: &Rule) -> Option<()> {
        let (cells, numbers, puzzle) =
            (self.names(&rule.cells), &rule.numbers[..], self.puzzle.clone());
        let key_in = |keys: &'static str| keys.split(' ').find(|key| rule.is_named(key));
        let named = |name| puzzle.rules().variants().iter().filter(move |rule| rule.name() == name);
        match (rule.name(), numbers) {
            ("regions", _) => {}
            ("diagonals", _) => {
                (self.json["diagonal+"], self.json["diagonal-"]) = (json!(true), json!(true))
            }
            ("anti-consecutive", _)
                if named("white-dot").chain(named("black-dot")).count() == 0 =>
            {
                self.json["nonconsecutive"] = json!(true);
            }
            ("windoku", _) => {
                for window in puzzle.rules().houses().filter(|house| house.kind == "window") {
                    self.add("extraregion", json!({"cells": self.names(window.cells)}));
                }
            }
            ("candidates", _) => {
                for value in
                    (1..=self.shape.side() as Value).filter(|&v| !numbers.contains(&v.into()))
                {
                    rule.cells.iter().for_each(|&cell| self.puzzle.rule_out(cell, value));
                }
            }
            ("negative-xv", [] | [5, 10] | [10, 5]) => self.add("negative", json!("xv")),
            ("negative-difference", []) => self.add("negative", json!("difference")),
            // There it bans the ratios that are used, or else 2.
            ("negative-ratio", _) => {
                let ratio = |dot: &Rule| dot.numbers.first().copied().unwrap_or(2);
                let mut used: BTreeSet<i64> = named("black-dot").map(ratio).collect();
                if used.is_empty() {
                    used.insert(2);
                }
                let is_same = if numbers.is_empty() {
                    used.contains(&2)
                } else {
                    used == numbers.iter().copied().collect()
                };
                is_same.then(|| self.add("negative", json!("ratio")))?;
            }
            ("x" | "v", _) => {
                self.add("xv", json!({"cells": cells, "value": rule.name().to_uppercase()}))
            }
            ("greater-than", _) => {
                self.add("thermometer", json!({"lines": [cells.iter().rev().collect::<Vec<_>>()]}));
            }
            ("odd" | "even" | "minimum" | "maximum", _) => {
                cells.iter().for_each(|cell| self.add(rule.name(), json!({"cell": cell})));
            }
            ("quadruple", _) => self.add("quadruple", json!({"cells": cells, "values": numbers})),
            ("clone", _) => {
                let (own, clones) = cells.split_at(cells.len() / 2);
                self.add("clone", json!({"cells": own, "cloneCells": clones}));
            }
            ("arrow", _) => {
                let (bulb, shaft) =
                    cells.split_at(numbers.first().map_or(1, |&size| size as usize));
                let distance = |&i: &usize| {
                    let [a, b] = [i, bulb.len()].map(|i| self.shape.place(rule.cells[i]));
                    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
                };
                let start = (0..bulb.len()).min_by_key(distance)?;
                let line = [&bulb[start..=start], shaft].concat();
                self.add("arrow", json!({"cells": bulb, "lines": [line]}));
            }
            // There a total of 0 is none, and a line skips the cells that are in no region.
            ("killer" | "little-killer", [0]) | ("modular", [..=2 | 4..]) => return None,
            ("region-sum", _)
                if rule.cells.iter().any(|&c| puzzle.rules().region_of(c).is_none()) =>
            {
                return None;
            }
            _ => {
                match [SWITCHES, LINES, CLUES, CELLS].map(key_in) {
                    [Some(key), ..] => self.json[key] = json!(true),
                    [_, Some(key), ..] => self.line(key, rule, &cells),
                    [.., Some(key), _] => self.clue(key, rule, &cells)?,
                    [.., key] => {
                        self.add(key?, valued(json!({"cells": cells}), rule));
                        if let Mark::Cells(Badge::Letter(letter)) = rule.mark() {
                            for cell in &cells {
                                self.add("cage", json!({"cells": [cell], "value": letter, "fromConstraint": key}));
                            }
                        }
                    }
                }
            }
        }
        Some(())
    }

    fn line(&mut self, key: &str, rule: &Rule, cells: &[String]) {
        self.add(key, valued(json!({"lines": [cells]}), rule));
        let (colour, ends) = match rule.mark() {
            _ if DRAWN_LINES.contains(&key) => return,
            Mark::Line(colour) => (colour, vec![]),
            Mark::Ends(colour, _) => (colour, vec![&cells[0], &cells[cells.len() - 1]]),
            _ => ("#dddddd", vec![&cells[0]]),
        };
        self.add(
            "line",
            json!({"lines": [cells], "outlineC": colour, "width": 0.25, "fromConstraint": key}),
        );
        for end in ends {
            let circle = json!({
                "cells": [end], "baseC": "#ffffff", "outlineC": colour, "width": 0.8, "height": 0.8,
                "fromConstraint": key,
            });
            self.add("circle", circle);
        }
        if let ([number], [first, second, ..]) = (&rule.numbers[..], cells) {
            let text = json!({"cells": [first, second], "value": number.to_string(), "size": 0.3, "fromConstraint": key});
            self.add("text", text);
        }
    }

    fn clue(&mut self, key: &str, rule: &Rule, cells: &[String]) -> Option<()> {
        let ((row, column), step) = rule.ray(self.shape)?;
        // A sandwich is the same from both sides, and stands at the top or left.
        let near = |place: usize| {
            if key == "sandwichsum" && place > self.shape.side() { 0 } else { place }
        };
        let place = name((near(row), near(column)));
        let mut item = valued(json!({"cell": place}), rule);
        if rule.mark() == Mark::Diagonal {
            let direction = [((-1, -1), "UL"), ((-1, 1), "UR"), ((1, -1), "DL"), ((1, 1), "DR")];
            item["direction"] = direction.iter().find(|way| way.0 == step)?.1.into();
            item["cells"] = json!(cells);
        } else if key != "sandwichsum" {
            self.label(key, &place, format!("{}{}", key[..1].to_uppercase(), rule.numbers[0]), 0.5);
        }
        self.add(key, item);
        Some(())
    }
}
