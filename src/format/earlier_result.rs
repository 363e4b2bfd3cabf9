//! A result of an earlier command of ours, and how it moves between JSON and CSV.

use serde_json::{Value, json};

use super::field::Field;
use super::own_columns::{ResultName, Spelling, results_in_every_csv};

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
        is_empty && results_in_every_csv().any(|result| result == self.result)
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
