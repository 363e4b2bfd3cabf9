//! The `json` format: one object a line for each puzzle.

use std::fmt::Write;

use serde_json::{Value, json};

use super::writer::Writer;
use crate::cli::record::{Explanation, Record};
use crate::format::Field;

/// A list of solutions is one object. It is held back up to this size, so that an interrupted run
/// rarely leaves half a line.
const MAX_HELD: usize = 1 << 20;

/// An object is written in three parts, since its status is known only after its solutions.
#[derive(Default)]
pub(super) struct Json {
    held: String,
    has_solutions: bool,
}

impl Json {
    fn open(&mut self, record: &Record) {
        self.has_solutions = false;
        let _ = write!(
            self.held,
            r#"{{"source":{},"index":{},"line":{},"box":{},"puzzle":{},"solver":{},"solutions":["#,
            json!(record.source.map(|path| path.to_string_lossy())),
            record.index,
            json!(record.line),
            json!(record.shape().map(|shape| shape.to_string())),
            json!(record.puzzle_line()),
            json!(record.solver),
        );
    }

    fn add_solutions(&mut self, record: &Record) {
        for line in record.solution_lines() {
            let comma = if std::mem::replace(&mut self.has_solutions, true) { "," } else { "" };
            let _ = write!(self.held, "{comma}{}", json!(line));
        }
    }
}

/// JSON lets a string hold DEL and the C1 control characters as they are. This escapes those too.
pub(super) fn printable(json: &str) -> String {
    let mut out = String::with_capacity(json.len());
    for c in json.chars() {
        if c.is_control() && !c.is_ascii_whitespace() {
            let _ = write!(out, "\\u{:04x}", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out
}

/// Pencil marks are a line, and givens a list. A repair is a list of choices, each of which lists the
/// cells that go together.
fn explained(record: &Record, explanation: &Explanation) -> Value {
    let name = |cell| record.shape().map(|shape| shape.name(cell));
    let names = || explanation.cells().into_iter().map(name).collect::<Vec<_>>();
    match explanation {
        Explanation::None
        | Explanation::Parts(_)
        | Explanation::Marks(_)
        | Explanation::Grid(_) => {
            json!(record.explanation_line())
        }
        Explanation::Redundant(..) => json!(names()),
        Explanation::AllOf(_) => json!([{"cells": names(), "value": null}]),
        Explanation::AnyOf(suspects) => suspects
            .iter()
            .map(|&(cell, value)| json!({"cells": [name(cell)], "value": value}))
            .collect(),
    }
}

impl Writer for Json {
    fn result(&mut self, out: &mut String, record: &Record) {
        self.open(record);
        self.add_solutions(record);
        self.end_list(out, record);
    }

    fn list(&mut self, out: &mut String, record: &Record, is_first: bool) {
        if is_first {
            self.open(record);
        }
        self.add_solutions(record);
        if self.held.len() >= MAX_HELD {
            *out += &std::mem::take(&mut self.held);
        }
    }

    fn end_list(&mut self, out: &mut String, record: &Record) {
        *out += &std::mem::take(&mut self.held);
        let _ = write!(out, r#"],"status":"{}""#, record.status.word());
        for (key, text) in record.credits() {
            let _ = write!(out, r#","{key}":{}"#, json!(text));
        }
        if record.rules().next().is_some() {
            let _ = write!(out, r#","rules":{}"#, json!(record.rules().collect::<Vec<_>>()));
        }
        if !record.unread.is_empty() {
            let _ = write!(out, r#","unread":{}"#, json!(record.unread));
        }
        if let Some((key, explanation)) = record.explanation {
            let _ = write!(out, r#","{key}":{}"#, explained(record, explanation));
        }
        if let Some(rules) = record.redundant_rules() {
            let texts: Vec<_> = rules.iter().map(|&(_, text)| text).collect();
            let _ = write!(out, r#","redundant_rules":{}"#, json!(texts));
        }
        if let Some(count) = record.count {
            let _ = write!(out, r#","count":{},"complete":{}"#, count.solutions, count.complete);
        }
        if let Some(certified) = record.certified {
            let _ = write!(out, r#","certified":{certified}"#);
        }
        if let Some(message) = record.message {
            let _ = write!(out, r#","message":{}"#, json!(message));
        }
        if let Some(fields) = record.distinct_fields(&[]) {
            let members = fields.iter().map(|(name, field)| match field {
                Field::Text(text) => format!("{}:{}", json!(name), json!(text)),
                Field::Json(json) => format!("{}:{json}", json!(name)),
            });
            let _ = write!(out, r#","fields":{{{}}}"#, members.collect::<Vec<_>>().join(","));
        }
        out.push_str("}\n");
    }
}
