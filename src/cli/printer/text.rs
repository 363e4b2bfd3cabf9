//! The formats that show grids: `line`, `grid` and `box`.

use super::figures::figures;
use super::writer::{Format, Headline, Writer, headline};
use crate::cli::record::Record;
use crate::format::{marks_as_rules, push_line, push_native, push_with_rules};

pub(super) struct Text {
    format: Format,
    styled: bool,
    /// Whether an empty line sets one result apart from the next.
    has_gaps: bool,
    has_started: bool,
}

impl Text {
    pub fn new(format: Format, styled: bool, prints_counts: bool) -> Self {
        Self {
            format,
            styled,
            has_gaps: format != Format::Line && !prints_counts,
            has_started: false,
        }
    }

    fn push(&mut self, out: &mut String, record: &Record, starts_list: bool) {
        if std::mem::replace(&mut self.has_started, true) && (self.has_gaps || starts_list) {
            out.push('\n');
        }
        match self.format {
            Format::Line => push_line_record(out, record),
            Format::Grid => push_grid_record(out, record),
            _ => figures(record, self.styled, &mut |caption, drawing, is_last| {
                out.push_str(caption);
                push_redundant_rules(out, record);
                drawing.inspect(|drawing| push_with_rules(out, drawing, is_last));
            }),
        }
    }
}

/// There is no room for both grids and a status, so that shows only in place of an empty list.
impl Writer for Text {
    fn result(&mut self, out: &mut String, record: &Record) {
        self.push(out, record, false);
    }

    fn list(&mut self, out: &mut String, record: &Record, is_first: bool) {
        self.push(out, record, is_first);
    }

    fn end_list(&mut self, _: &mut String, _: &Record) {}

    fn empty_list(&mut self, out: &mut String, record: Record) {
        self.push(out, &Record { count: None, ..record }, true);
    }
}

fn push_line_record(out: &mut String, record: &Record) {
    match headline(record) {
        Headline::Count(count) => return out.push_str(&count),
        Headline::Grid(shape, values) => push_line(out, shape, values, &record.symbols),
        Headline::Puzzle(_) => {
            out.extend(record.explanation_line().or_else(|| record.puzzle_line()))
        }
        Headline::Givens(_, line) => out.push_str(&line),
        Headline::Word(word) => out.push_str(word),
    }
    out.push('\n');
}

/// A status is a comment, so that the output still reads back.
fn push_grid_record(out: &mut String, record: &Record) {
    match headline(record) {
        Headline::Count(count) => out.push_str(&count),
        Headline::Grid(shape, values) => {
            push_native(out, shape, record.metadata, record.rules(), values)
        }
        Headline::Puzzle(puzzle) => {
            let marks = marks_as_rules(puzzle);
            let rules = record.rules().chain(marks.into_iter().map(Into::into));
            push_native(out, puzzle.shape(), record.metadata, rules, &puzzle.givens());
        }
        Headline::Givens(_, line) => out.extend([&line, "\n"]),
        Headline::Word(word) => out.extend(["c ", word, "\n"]),
    }
}

fn push_redundant_rules(out: &mut String, record: &Record) {
    let rules = record.redundant_rules().unwrap_or_default();
    if rules.len() > 1 && rules.len() == record.rules().count() {
        return out.push_str("any one of its rules can go\n");
    }
    for (_, text) in rules {
        out.extend(["this rule can go alone: ", text, "\n"]);
    }
}
