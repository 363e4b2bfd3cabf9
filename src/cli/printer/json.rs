//! The `json` format: one object a line for each puzzle.

use std::fmt::Write;

use serde_json::{Value, json};

use super::writer::Writer;
use crate::cli::printout::{Explanation, Printout};
use crate::format::Field;

/// A list of solutions is one object. It is held back up to this size, so that an interrupted run
/// rarely leaves half a line.
const MAX_HELD: usize = 1 << 20;

/// An object is written in three parts, since its status is known only after its solutions.
#[derive(Default)]
pub(super) struct JsonOutput {
    held: String,
    has_solutions: bool,
}

impl JsonOutput {
    fn open(&mut self, printout: &Printout) {
        self.has_solutions = false;
        let _ = write!(
            self.held,
            r#"{{"source":{},"index":{},"line":{},"box":{},"puzzle":{},"solver":{},"solutions":["#,
            json!(printout.source.map(|path| path.to_string_lossy())),
            printout.index,
            json!(printout.line),
            json!(printout.shape().map(|shape| shape.to_string())),
            json!(printout.puzzle_line()),
            json!(printout.solver),
        );
    }

    fn add_solutions(&mut self, printout: &Printout) {
        for line in printout.solution_lines() {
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
fn explained(printout: &Printout, explanation: &Explanation) -> Value {
    let name = |cell| printout.shape().map(|shape| shape.name(cell));
    let names = || explanation.cells().into_iter().map(name).collect::<Vec<_>>();
    match explanation {
        Explanation::None
        | Explanation::Parts(_)
        | Explanation::Marks(_)
        | Explanation::Grid(_) => {
            json!(printout.explanation_line())
        }
        Explanation::Redundant(..) => json!(names()),
        Explanation::AllOf(_) => json!([{"cells": names(), "value": null}]),
        Explanation::AnyOf(suspects) => suspects
            .iter()
            .map(|&(cell, value)| json!({"cells": [name(cell)], "value": value}))
            .collect(),
    }
}

impl Writer for JsonOutput {
    fn result(&mut self, out: &mut String, printout: &Printout) {
        self.open(printout);
        self.add_solutions(printout);
        self.end_list(out, printout);
    }

    fn list(&mut self, out: &mut String, printout: &Printout, is_first: bool) {
        if is_first {
            self.open(printout);
        }
        self.add_solutions(printout);
        if self.held.len() >= MAX_HELD {
            *out += &std::mem::take(&mut self.held);
        }
    }

    fn end_list(&mut self, out: &mut String, printout: &Printout) {
        *out += &std::mem::take(&mut self.held);
        let _ = write!(out, r#"],"status":"{}""#, printout.status.word());
        for (key, text) in printout.credits() {
            let _ = write!(out, r#","{key}":{}"#, json!(text));
        }
        if printout.rules().next().is_some() {
            let _ = write!(out, r#","rules":{}"#, json!(printout.rules().collect::<Vec<_>>()));
        }
        if !printout.unread.is_empty() {
            let _ = write!(out, r#","unread":{}"#, json!(printout.unread));
        }
        if let Some((key, explanation)) = printout.explanation {
            let _ = write!(out, r#","{key}":{}"#, explained(printout, explanation));
        }
        if let Some(rules) = printout.redundant_rules() {
            let texts: Vec<_> = rules.iter().map(|&(_, text)| text).collect();
            let _ = write!(out, r#","redundant_rules":{}"#, json!(texts));
        }
        if let Some(count) = printout.count {
            let _ = write!(out, r#","count":{},"complete":{}"#, count.solutions, count.complete);
        }
        if let Some(certified) = printout.certified {
            let _ = write!(out, r#","certified":{certified}"#);
        }
        if let Some(message) = printout.message {
            let _ = write!(out, r#","message":{}"#, json!(message.to_string()));
        }
        if let Some(fields) = printout.distinct_fields(&[]) {
            let members = fields.iter().map(|(name, field)| match field {
                Field::Text(text) => format!("{}:{}", json!(name), json!(text)),
                Field::Json(json) => format!("{}:{json}", json!(name)),
            });
            let _ = write!(out, r#","fields":{{{}}}"#, members.collect::<Vec<_>>().join(","));
        }
        out.push_str("}\n");
    }
}
