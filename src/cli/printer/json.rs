//! The `json` format: one object a line for each puzzle.

use std::fmt::{Display, Write};
use std::mem;

use serde_json::{Value, json};

use super::columns;
use super::writer::Writer;
use crate::cli::printout::{
    BlamedGivens, CommandResult, Explanation, Printout, RedundantClues, RunAnswer, RunResult,
};
use crate::format::{EarlierResult, Field, extra_line};
use crate::grid::Cell;

/// A list of solutions is one object. It is held back up to this size, so that an interrupted run
/// rarely leaves half a line.
const MAX_HELD: usize = 1 << 20;

/// An object is written in three parts, since its status is known only after its solutions: the
/// members before `solutions`, each solution, and the members after them.
#[derive(Default)]
pub(super) struct JsonOutput {
    /// The start of the current object, as far as it has not been printed.
    held: String,
    has_solutions: bool,
    /// The items of the list `extra` so far. That list follows the solutions, and so has to wait for all.
    extra_items: String,
}

impl JsonOutput {
    fn open_object(&mut self, printout: &Printout) {
        self.has_solutions = false;
        let puzzle = match printout.refused_text() {
            Some(text) => text.to_json(),
            None => json!(columns::puzzle_line(printout)).to_string(),
        };
        let _ = write!(
            self.held,
            r#"{{"source":{},"index":{},"line":{},"box":{},"puzzle":{},"solver":{},"solutions":["#,
            json!(printout.source().map(|path| path.to_string_lossy())),
            printout.index(),
            json!(printout.line()),
            json!(printout.shape().map(|shape| shape.to_string())),
            puzzle,
            json!(printout.solver()),
        );
    }

    fn add_solutions(&mut self, printout: &Printout) {
        let earlier = printout.earlier_results().find(|earlier| earlier.result.name == "solutions");
        let earlier_lines = earlier.map(EarlierResult::to_csv).unwrap_or_default();
        let earlier_lines = earlier_lines.split_whitespace().map(String::from);
        for line in columns::solution_lines(printout).chain(earlier_lines) {
            if self.has_solutions {
                self.held.push(',');
            }
            self.has_solutions = true;
            let _ = write!(self.held, "{}", json!(line));
        }
        for solution in printout.solutions() {
            if !solution.board().extra_blocks().is_empty() {
                let comma = if self.extra_items.is_empty() { "" } else { "," };
                let line = extra_line(solution, &printout.symbols());
                let _ = write!(self.extra_items, "{comma}{}", json!(line));
            }
        }
    }

    fn close_object(&mut self, out: &mut String, printout: &Printout) {
        *out += &mem::take(&mut self.held);
        out.push(']');
        if !self.extra_items.is_empty() {
            push_member(out, "extra", format_args!("[{}]", mem::take(&mut self.extra_items)));
        }
        push_member(out, "status", format_args!(r#""{}""#, printout.status.word()));
        push_puzzle_members(out, printout);
        match &printout.result {
            CommandResult::Run(run) => push_run_members(out, run),
            CommandResult::Explained { explanation, .. } => {
                push_explanation_members(out, explanation, printout);
            }
            _ => {}
        }
        // Earlier solutions have been written already, in the list that every object has.
        for earlier in
            printout.earlier_results().filter(|earlier| earlier.result.name != "solutions")
        {
            push_member(out, earlier.result.name, earlier.to_json());
        }
        if let Some(message) = printout.message {
            push_member(out, "message", json!(message.to_string()));
        }
        if let Some(passthrough) = printout.passthrough() {
            push_member(out, "fields", object_of(&passthrough.fields));
        }
        out.push_str("}\n");
    }
}

impl Writer for JsonOutput {
    fn result(&mut self, out: &mut String, printout: &Printout) {
        self.open_object(printout);
        self.add_solutions(printout);
        self.close_object(out, printout);
    }

    fn list(&mut self, out: &mut String, printout: &Printout, is_first: bool) {
        if is_first {
            self.open_object(printout);
        }
        self.add_solutions(printout);
        if self.held.len() >= MAX_HELD {
            *out += &mem::take(&mut self.held);
        }
    }

    fn end_list(&mut self, out: &mut String, printout: &Printout) {
        self.close_object(out, printout);
    }
}

/// `value` has to display as JSON.
fn push_member(out: &mut String, key: &str, value: impl Display) {
    let _ = write!(out, r#","{key}":{value}"#);
}

/// What the puzzle has beside its cells. A member that would be empty is left out.
fn push_puzzle_members(out: &mut String, printout: &Printout) {
    for (key, text) in printout.credits() {
        push_member(out, key, json!(text));
    }
    // A record without a puzzle has no metadata, but it may have kept a title and an author.
    if printout.metadata().is_none()
        && let Some(passthrough) = printout.passthrough()
    {
        for (key, credit) in &passthrough.credits {
            push_member(out, key, credit.to_json());
        }
    }
    if let Some(rules) = printout.rules_as_json() {
        push_member(out, "rules", rules);
    }
    let unread = printout.unread();
    if !unread.is_empty() {
        push_member(out, "unread", json!(unread));
    }
}

fn push_run_members(out: &mut String, run: &RunResult) {
    if let RunAnswer::Count(count) = run.answer {
        push_member(out, "count", count.solutions);
        push_member(out, "complete", count.is_complete);
    }
    if let Some(certified) = run.certified {
        push_member(out, "certified", certified);
    }
}

fn push_explanation_members(out: &mut String, explanation: &Explanation, printout: &Printout) {
    push_member(out, explanation.key(), explanation_value(explanation, printout));
    if let Explanation::Redundant(clues) = explanation {
        let rules = clues.as_ref().map_or(Vec::new(), RedundantClues::rule_texts);
        push_member(out, "redundant_rules", json!(rules));
    }
    if let Explanation::Rating(rated) = explanation {
        for (key, number) in columns::rating_numbers(rated.as_ref()) {
            push_member(out, key, number.as_deref().unwrap_or("null"));
        }
    }
}

/// Pencil marks are a line, and redundant givens a list. A repair is a list of choices, each of which
/// lists the cells that go together.
fn explanation_value(explanation: &Explanation, printout: &Printout) -> Value {
    let Some(board) = printout.board() else { return Value::Null };
    let symbols = printout.symbols();
    let names = |cells: &[Cell]| -> Value { cells.iter().map(|&cell| board.name(cell)).collect() };
    match explanation {
        Explanation::Candidates(Some(marks)) => json!(columns::marks_line(marks, &symbols)),
        Explanation::Propagate(Some(left)) => json!(columns::propagated_line(left, &symbols)),
        Explanation::Redundant(Some(clues)) => names(&clues.givens),
        Explanation::Repair { givens: Some(BlamedGivens::AllOf(cells)), .. } => {
            json!([{"cells": names(cells), "value": null}])
        }
        Explanation::Repair { givens: Some(BlamedGivens::AnyOf(suspects)), .. } => {
            let mut choices = Vec::new();
            for suspect in suspects {
                let number = suspect.correction.map(|value| board.number_of(value));
                choices.push(json!({"cells": names(&[suspect.cell]), "value": number}));
            }
            Value::Array(choices)
        }
        Explanation::Rating(Some(rated)) => json!(rated.rating.grade.name()),
        Explanation::Canonical(Some(form)) => json!(columns::canonical_line(form)),
        Explanation::Candidates(None)
        | Explanation::Rating(None)
        | Explanation::Canonical(None)
        | Explanation::Propagate(None)
        | Explanation::Redundant(None)
        | Explanation::Repair { givens: None, .. } => Value::Null,
    }
}

fn object_of(fields: &[(String, Field)]) -> String {
    let mut members = Vec::new();
    let names: Vec<&str> = fields.iter().map(|(name, _)| name.as_str()).collect();
    for (name, (_, field)) in columns::distinct_names(&names, &[]).iter().zip(fields) {
        members.push(format!("{}:{}", json!(name), field.to_json()));
    }
    format!("{{{}}}", members.join(","))
}

/// JSON lets a string hold DEL and the C1 control characters as they are. This escapes those too.
pub(super) fn escape_all_controls(json: &str) -> String {
    let mut out = String::with_capacity(json.len());
    for character in json.chars() {
        if character.is_control() && !character.is_ascii_whitespace() {
            let _ = write!(out, "\\u{:04x}", u32::from(character));
        } else {
            out.push(character);
        }
    }
    out
}
