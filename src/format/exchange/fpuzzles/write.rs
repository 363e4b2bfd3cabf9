//! A puzzle as a SudokuPad link that holds f-puzzles JSON.
//!
//! A link has to tell two readers the same: a program, which reads its keys, and a player, who sees
//! its drawings and its rules text. A puzzle for which either would fail is refused.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value as Json, json};

use super::keys::{
    DIRECTIONS, KeyContents, RuleKey, USUAL_DIFFERENCE, USUAL_RATIO, name_of, names_of,
};
use super::{overlay, rules_text};
use crate::format::sketch::{self, Figure, Obstacle, Sketched};
use crate::format::{Metadata, RulesText, excerpt};
use crate::grid::{Board, Cell, Mark, Puzzle, Rule, Rules, Shape, Value};

#[derive(Debug, thiserror::Error)]
pub(crate) enum LinkError {
    #[error(
        "a link holds only an N by N grid of 1 to N, and no other board or values; use --format svg or grid"
    )]
    Board,
    #[error("a link cannot state `{0}`; use --format grid")]
    NoKey(String),
    #[error("a link cannot state that {0} has no candidate; use --format grid")]
    NoCandidate(String),
    /// The rule in backticks, and perhaps how a link would show it.
    #[error("a link cannot state {0} to a player, since {1}; use --format svg or grid")]
    Undrawable(String, Obstacle),
    #[error(
        "a link cannot state `{0}` beside the setter's words, which explain marks like it; convert \
         with --format grid first, to leave those words out"
    )]
    LikeSetters(String),
    #[error("a link would lose {0}; give --ignore-unread to write it all the same")]
    WouldLose(String),
}

pub(crate) fn link(
    puzzle: &Puzzle,
    metadata: &Metadata,
    solution: Option<&[Value]>,
) -> Result<String, LinkError> {
    let board = puzzle.board();
    let rules = puzzle.rules();
    if !board.is_classic() {
        return Err(LinkError::Board);
    }
    if let Some(decoration) = metadata.decorations.first() {
        return Err(LinkError::WouldLose(excerpt(decoration)));
    }
    // The lines after those of the variant rules are clauses from a file.
    if let Some(clause) = rules.lines().nth(rules.variants().len()) {
        return Err(LinkError::NoKey(excerpt(&clause)));
    }
    let mut writer = LinkWriter { rules, board, json: json!({}) };
    let mut sentences = writer.add_rules(&metadata.rules_text)?;
    let has_pencil_marks = writer.add_grid(&with_candidates_as_marks(puzzle))?;
    if has_pencil_marks && !metadata.rules_text.explains_all(rules) {
        add_new(&mut sentences, Rule::sentence_of_kind("candidates"));
    }
    if metadata.rules_text.text.is_empty() {
        sentences.insert(0, sketch::opening_sentence(rules).into());
    }

    let mut json = writer.json;
    rules_text::write(&mut json, &metadata.rules_text.text, &sentences.join("\n"));
    for (key, text) in metadata.credits() {
        json[key] = json!(text);
    }
    if let Some(values) = solution {
        json["solution"] = json!(values);
    }
    Ok(address_of(&json, board.rows()))
}

/// The link for a puzzle's JSON, which has no `size` yet.
fn address_of(json: &Json, side: usize) -> String {
    // Links are known by how they start, so the size is put first, in place of the opening brace.
    let members = &json.to_string()[1..];
    let text = format!(r#"{{"size":{side},{members}"#);
    let data = lz_str::compress_to_base64(&text);
    let escaped = data.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    format!("https://sudokupad.app/fpuzzles{escaped}")
}

fn with_candidates_as_marks(puzzle: &Puzzle) -> Puzzle {
    let mut marked = puzzle.clone();
    for rule in puzzle.rules().variants().iter().filter(|rule| rule.name() == "candidates") {
        for &cell in &rule.cells {
            marked.keep_only(cell, &rule.numbers);
        }
    }
    marked
}

/// The rule as a player will see it. `None` for `candidates`, which become pencil marks in the grid.
fn restated(rule: &Rule, board: &Board) -> Option<Rule> {
    match rule.name() {
        "candidates" => None,
        // f-puzzles has no such sign, and its setters draw a thermometer.
        "greater-than" => {
            let rising: Vec<_> = rule.cells.iter().rev().map(|&cell| board.place(cell)).collect();
            Some(Rule::new("thermo", &[], &rising, board).unwrap_or_else(|_| rule.clone()))
        }
        _ => Some(rule.clone()),
    }
}

/// `shown` is the rule as [`restated`] has it.
fn undrawable(original: &Rule, shown: &Rule, obstacle: Obstacle) -> LinkError {
    let how = if original.name() == shown.name() { "" } else { " as a thermometer" };
    LinkError::Undrawable(format!("`{}`{how}", excerpt(original.text())), obstacle)
}

/// Two rules are of one family if a player could take the setter's sentence about one to cover the
/// other. We cannot tell how the setter describes a mark, so all lines are one family, as are all shades
/// and all clues outside the grid.
fn family_of(rule: &Rule) -> &'static str {
    match rule.mark() {
        Mark::Line(..) => "lines",
        Mark::Area | Mark::Windows | Mark::Clones | Mark::Tint(_) => "shades",
        Mark::Outside(_) => "clues outside",
        _ => rule.name(),
    }
}

fn add_new(sentences: &mut Vec<String>, sentence: &str) {
    if !sentences.iter().any(|known| known == sentence) {
        sentences.push(sentence.into());
    }
}

/// The item with the rule's number, if it has one, as its `value`. Numbers are strings in f-puzzles.
fn with_value(mut item: Json, rule: &Rule) -> Json {
    if let Some(number) = rule.numbers.first() {
        item["value"] = number.to_string().into();
    }
    item
}

struct LinkWriter<'a> {
    rules: &'a Rules,
    board: &'a Board,
    json: Json,
}

impl LinkWriter<'_> {
    /// Adds an item to the list under this key.
    fn add(&mut self, key: &str, item: Json) {
        match &mut self.json[key] {
            Json::Array(items) => items.push(item),
            missing => *missing = json!([item]),
        }
    }

    /// Adds each rule's key and drawings. Returns the sentences that the setter's words need beside
    /// them.
    fn add_rules(&mut self, setters: &RulesText) -> Result<Vec<String>, LinkError> {
        let variants = self.rules.variants();
        // The rules as a player will see them, and the index of each among the variants.
        let mut indices = Vec::new();
        let mut shown = Vec::new();
        for (index, rule) in variants.iter().enumerate() {
            if let Some(rule) = restated(rule, self.board) {
                indices.push(index);
                shown.push(rule);
            }
        }
        let mut sentences = setters.our_sentences.clone();
        let mut setters_families = HashSet::new();
        for (index, sketched) in indices.into_iter().zip(sketch::sketch(&shown, self.rules)) {
            let Sketched { rule, figure, sentence } = &sketched;
            let original = &variants[index];
            self.add_keys(rule).ok_or_else(|| LinkError::NoKey(excerpt(original.text())))?;
            let is_explained = setters.explains(index);
            if is_explained {
                setters_families.insert(family_of(rule));
            } else if let Err(obstacle) = figure {
                return Err(undrawable(original, rule, *obstacle));
            } else if setters_families.contains(&family_of(rule)) {
                return Err(LinkError::LikeSetters(excerpt(original.text())));
            }
            // The setter's words cannot know of a letter that we have put before a clue.
            let has_our_letter =
                matches!(figure, Ok(Figure::Clue(clue)) if !clue.letter.is_empty());
            if !is_explained || has_our_letter {
                add_new(&mut sentences, sentence);
            }
            let explanation = is_explained.then_some(setters);
            for echo in overlay::for_rule(&sketched, explanation, self.board) {
                self.add(echo.list, echo.drawing);
            }
        }
        Ok(sentences)
    }

    /// Adds the key `grid`, and a drawing of each cell's pencil marks. Returns whether there are any.
    fn add_grid(&mut self, puzzle: &Puzzle) -> Result<bool, LinkError> {
        let board = self.board;
        let has_usual_boxes =
            !puzzle.is_jigsaw() && Shape::usual(board.rows()) == Some(board.shape());
        let mut has_pencil_marks = false;
        let mut cells = Vec::new();
        for cell in board.cells() {
            let values: Vec<Value> = puzzle.candidates().of(cell).collect();
            let mut fields = match values[..] {
                [] => return Err(LinkError::NoCandidate(board.name(cell))),
                [value] => json!({"value": value, "given": true}),
                _ if values.len() == board.value_count() => json!({}),
                _ => {
                    has_pencil_marks = true;
                    let echo = overlay::for_pencil_marks(cell, &values, board);
                    self.add(echo.list, echo.drawing);
                    json!({"givenPencilMarks": values})
                }
            };
            if !has_usual_boxes {
                let region = self.rules.region_of(cell);
                fields["region"] = json!(region);
            }
            cells.push(fields);
        }
        self.json["grid"] = cells.chunks(board.columns()).collect();
        Ok(has_pencil_marks)
    }

    /// The numbers on the puzzle's dots of one colour.
    fn numbers_on(&self, name: &str) -> BTreeSet<i64> {
        let dots = self.rules.variants().iter().filter(|rule| rule.name() == name);
        dots.flat_map(|dot| self.numbers_of(dot)).collect()
    }

    fn numbers_of(&self, rule: &Rule) -> BTreeSet<i64> {
        rule.numbers_among(self.rules.variants(), self.board).into_iter().collect()
    }

    /// Adds the keys that say the rule. `None` if f-puzzles has none.
    fn add_keys(&mut self, rule: &Rule) -> Option<()> {
        let cells = names_of(&rule.cells, self.board);
        let has_no_region = |cell: &Cell| self.rules.region_of(*cell).is_none();
        match (rule.name(), &rule.numbers[..]) {
            // `add_grid` writes each cell's region.
            ("regions", _) => {}
            ("diagonals", _) => {
                self.json["diagonal+"] = true.into();
                self.json["diagonal-"] = true.into();
            }
            ("windoku", _) => {
                for window in self.rules.windows() {
                    self.add("extraregion", json!({"cells": names_of(window, self.board)}));
                }
            }
            ("anti-consecutive" | "negative-difference" | "negative-ratio" | "negative-xv", _) => {
                self.negative(rule)?;
            }
            ("x" | "v", _) => {
                self.add("xv", json!({"cells": cells, "value": rule.name().to_uppercase()}));
            }
            ("odd" | "even" | "minimum" | "maximum", _) => {
                for cell in cells {
                    self.add(rule.name(), json!({"cell": cell}));
                }
            }
            ("quadruple", values) => {
                self.add("quadruple", json!({"cells": cells, "values": values}));
            }
            ("clone", _) => {
                let (originals, clones) = cells.split_at(cells.len() / 2);
                self.add("clone", json!({"cells": originals, "cloneCells": clones}));
            }
            ("arrow", _) => self.arrow(rule, &cells)?,
            // In f-puzzles a total of 0 is none, the modulus is always 3, and a region sum line skips
            // the cells that are in no region.
            ("killer" | "little-killer", [0]) => return None,
            ("modular", &[modulus]) if modulus != 3 => return None,
            ("region-sum", _) if rule.cells.iter().any(has_no_region) => return None,
            _ => self.add_under_own_key(rule, &cells)?,
        }
        Some(())
    }

    fn add_under_own_key(&mut self, rule: &Rule, cells: &[String]) -> Option<()> {
        let key = RuleKey::of(rule)?;
        match key.contents {
            KeyContents::Switch => self.json[key.name] = true.into(),
            KeyContents::Lines => self.add(key.name, with_value(json!({"lines": [cells]}), rule)),
            KeyContents::Cells => self.add(key.name, with_value(json!({"cells": cells}), rule)),
            KeyContents::Clue => {
                let (place, step) = rule.ray(self.board)?;
                let mut item = with_value(json!({"cell": name_of(place)}), rule);
                if rule.name() == "little-killer" {
                    let &(direction, _) = DIRECTIONS.iter().find(|&&(_, way)| way == step)?;
                    item["direction"] = direction.into();
                    item["cells"] = json!(cells);
                }
                self.add(key.name, item);
            }
        }
        Some(())
    }

    /// In f-puzzles a negative rule bans just the numbers that its dots have, and any dot lifts it.
    /// `None` if the rule says something else.
    fn negative(&mut self, rule: &Rule) -> Option<()> {
        let banned = self.numbers_of(rule);
        let mut differences = self.numbers_on("white-dot");
        let mut ratios = self.numbers_on("black-dot");
        match rule.name() {
            "anti-consecutive" if differences.is_empty() && ratios.is_empty() => {
                self.json["nonconsecutive"] = true.into();
            }
            "negative-xv" if banned == BTreeSet::from([5, 10]) => self.add("negative", "xv".into()),
            "negative-ratio" => {
                if ratios.is_empty() {
                    ratios.insert(USUAL_RATIO);
                }
                if banned != ratios {
                    return None;
                }
                self.add("negative", "ratio".into());
            }
            // More programs know `nonconsecutive` than `difference`, so it says as much as it can.
            "negative-difference" => {
                if banned.contains(&USUAL_DIFFERENCE) {
                    self.json["nonconsecutive"] = true.into();
                    if banned.len() == 1 {
                        return Some(());
                    }
                    differences.insert(USUAL_DIFFERENCE);
                }
                if banned != differences {
                    return None;
                }
                self.add("negative", "difference".into());
            }
            _ => return None,
        }
        Some(())
    }

    /// The line starts at the cell of the bulb that is nearest to the shaft.
    fn arrow(&mut self, rule: &Rule, cells: &[String]) -> Option<()> {
        let (bulb, shaft) = cells.split_at(rule.bulb_size());
        let squared_distance = |&index: &usize| {
            let (down, right) = self.board.offset(rule.cells[index], rule.cells[bulb.len()]);
            down * down + right * right
        };
        let start = (0..bulb.len()).min_by_key(squared_distance)?;
        let line = [&bulb[start..=start], shaft].concat();
        self.add("arrow", json!({"cells": bulb, "lines": [line]}));
        Some(())
    }
}
