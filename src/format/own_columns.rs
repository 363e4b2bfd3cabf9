//! The columns and keys of our own CSV and JSON output, by which a later command knows them again.
//!
//! A row of our CSV has the [`COMMON_COLUMNS`], then `count` and `complete`, then any number of whole
//! [`RESULT_SETS`], and then the user's fields. So the user's fields start at the first column that
//! begins no whole set: `grade` alone is the user's, and `grade,score,depth,givens` is ours. If the
//! user's fields would begin with a whole set, the writer puts a prefix on the first of them.

use serde_json::{Value, json};

use super::field::Field;

/// Every record of our output has these, in both formats.
pub(crate) const COMMON_COLUMNS: [&str; 7] =
    ["source", "index", "box", "puzzle", "status", "solver", "solutions"];

/// Goes before the name of a user's column that could be taken for one of ours.
pub(crate) const INPUT_PREFIX: &str = "input";

/// The results for which our CSV always has columns, even if the command does not give them.
const STANDING_SETS: [ResultSet; 2] = [
    &[("solutions", Spelling::Grids)],
    &[("count", Spelling::Literal), ("complete", Spelling::Literal)],
];

/// All other results. A command gives a whole set, in this order, or none of it.
const RESULT_SETS: [ResultSet; 6] = [
    &[("certified", Spelling::Literal)],
    &[("candidates", Spelling::Text)],
    &[("redundant", Spelling::Cells), ("redundant_rules", Spelling::Rules)],
    &[("repair", Spelling::Choices)],
    &[
        ("grade", Spelling::Text),
        ("score", Spelling::Literal),
        ("depth", Spelling::Literal),
        ("givens", Spelling::Literal),
    ],
    &[("canonical", Spelling::Text)],
];

/// The names of results that are given together, each with its spelling.
type ResultSet = &'static [(&'static str, Spelling)];

/// How a result is written in JSON, and how in CSV.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spelling {
    /// A string, and the same text.
    Text,
    /// A number, `true` or `false`, alike in both.
    Literal,
    /// A list of lines, and the lines with spaces between them.
    Grids,
    /// `["r1c1","r2c2"]` and `r1c1 r2c2`. An empty list is `none`.
    Cells,
    /// A list of rules, and the rules with semicolons between them.
    Rules,
    /// A list of objects with `cells`, and `r1c1 r2c2` for two choices or `r1c1+r2c2` for one.
    Choices,
}

/// One of the results in our output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ResultName {
    pub name: &'static str,
    /// The first name in its set, such as `count` for `complete`.
    pub set: &'static str,
    /// Its place in that set, from 0.
    pub place: usize,
    spelling: Spelling,
}

fn names_in(set: ResultSet) -> impl Iterator<Item = ResultName> {
    let (first, _) = set[0];
    let numbered = set.iter().enumerate();
    numbered.map(move |(place, &(name, spelling))| ResultName { name, set: first, place, spelling })
}

/// `solutions`, `count` and `complete`.
pub(super) fn standing_results() -> impl Iterator<Item = ResultName> {
    STANDING_SETS.into_iter().flat_map(names_in)
}

/// The results of the whole sets with which these CSV columns begin, in the columns' order.
pub(crate) fn leading_results(columns: &[&str]) -> Vec<ResultName> {
    let mut results = Vec::new();
    loop {
        let rest = &columns[results.len()..];
        let comes_next = |set: &ResultSet| {
            set.len() <= rest.len() && set.iter().zip(rest).all(|(&(name, _), &next)| name == next)
        };
        match RESULT_SETS.into_iter().find(comes_next) {
            Some(set) => results.extend(names_in(set)),
            None => return results,
        }
    }
}

/// The results of the whole sets among these JSON keys, whose order means nothing.
pub(super) fn results_among(keys: &[&str]) -> Vec<ResultName> {
    let is_whole = |set: &ResultSet| set.iter().all(|(name, _)| keys.contains(name));
    RESULT_SETS.into_iter().filter(is_whole).flat_map(names_in).collect()
}

/// A result that an earlier command of ours wrote, in either format.
#[derive(Clone, Debug)]
pub(crate) struct EarlierResult {
    pub result: ResultName,
    pub value: Field,
}

impl EarlierResult {
    /// Whether it is only the empty place that our output has for `solutions` or a count.
    pub(super) fn is_placeholder(&self) -> bool {
        let is_empty = matches!(self.value.written().trim(), "" | "[]" | "null");
        is_empty && standing_results().any(|standing| standing == self.result)
    }

    /// As the command that gave it would have written it in CSV.
    pub fn to_csv(&self) -> String {
        let Field::Json(json) = &self.value else { return self.value.to_csv() };
        let Ok(Value::Array(items)) = serde_json::from_str(json) else {
            return self.value.to_csv();
        };
        match self.result.spelling {
            Spelling::Text | Spelling::Literal => self.value.to_csv(),
            Spelling::Cells | Spelling::Choices if items.is_empty() => "none".into(),
            Spelling::Grids | Spelling::Cells => join(&items, " "),
            Spelling::Rules => join(&items, "; "),
            Spelling::Choices => {
                let mut choices = Vec::new();
                for cells in items.iter().filter_map(|choice| choice["cells"].as_array()) {
                    choices.push(join(cells, "+"));
                }
                choices.join(" ")
            }
        }
    }

    /// As the command that gave it would have written it in JSON. But CSV does not hold the `value`
    /// of a repair, so that is null.
    pub fn to_json(&self) -> String {
        let Field::Text(text) = &self.value else { return self.value.to_json() };
        let text = text.trim();
        // A spreadsheet saves `true` as `TRUE`.
        let literal = text.to_lowercase();
        let value = match (self.result.spelling, text) {
            (Spelling::Rules, "") | (Spelling::Cells | Spelling::Choices, "none") => json!([]),
            (_, "") => Value::Null,
            (Spelling::Literal, _) if is_literal(&literal) => return literal,
            (Spelling::Text | Spelling::Literal, _) => json!(text),
            (Spelling::Grids | Spelling::Cells, _) => split(text, " "),
            (Spelling::Rules, _) => split(text, "; "),
            (Spelling::Choices, _) => {
                let choice = |cells| json!({"cells": split(cells, "+"), "value": null});
                text.split(' ').map(choice).collect()
            }
        };
        value.to_string()
    }
}

fn is_literal(text: &str) -> bool {
    matches!(serde_json::from_str(text), Ok(Value::Number(_) | Value::Bool(_)))
}

fn join(strings: &[Value], separator: &str) -> String {
    let texts: Vec<&str> = strings.iter().filter_map(Value::as_str).collect();
    texts.join(separator)
}

fn split(text: &str, separator: &str) -> Value {
    text.split(separator).collect()
}
