//! The formats that show grids: `line`, `grid` and `box`.

use super::figures::figures;
use super::writer::{Headline, OutputFormat, Writer, headline};
use crate::cli::printout::Printout;
use crate::format::{marks_as_rules, push_line, push_native, push_with_rules};

pub(super) struct TextOutput {
    format: OutputFormat,
    styled: bool,
    /// Whether an empty line sets one result apart from the next.
    has_gaps: bool,
    has_started: bool,
}

impl TextOutput {
    pub fn new(format: OutputFormat, styled: bool, prints_counts: bool) -> Self {
        Self {
            format,
            styled,
            has_gaps: format != OutputFormat::Line && !prints_counts,
            has_started: false,
        }
    }

    fn push(&mut self, out: &mut String, printout: &Printout, starts_list: bool) {
        if std::mem::replace(&mut self.has_started, true) && (self.has_gaps || starts_list) {
            out.push('\n');
        }
        match self.format {
            OutputFormat::Line => push_line_record(out, printout),
            OutputFormat::Grid => push_grid_record(out, printout),
            _ => figures(printout, self.styled, &mut |caption, drawing, is_last| {
                out.push_str(caption);
                push_redundant_rules(out, printout);
                drawing.inspect(|drawing| push_with_rules(out, drawing, is_last));
            }),
        }
    }
}

/// There is no room for both grids and a status, so that shows only in place of an empty list.
impl Writer for TextOutput {
    fn result(&mut self, out: &mut String, printout: &Printout) {
        self.push(out, printout, false);
    }

    fn list(&mut self, out: &mut String, printout: &Printout, is_first: bool) {
        self.push(out, printout, is_first);
    }

    fn end_list(&mut self, _: &mut String, _: &Printout) {}

    fn empty_list(&mut self, out: &mut String, printout: Printout) {
        self.push(out, &Printout { count: None, ..printout }, true);
    }
}

fn push_line_record(out: &mut String, printout: &Printout) {
    match headline(printout) {
        Headline::Count(count) => return out.push_str(&count),
        Headline::Grid(shape, values) => push_line(out, shape, values, &printout.symbols),
        Headline::Puzzle(_) => {
            out.extend(printout.explanation_line().or_else(|| printout.puzzle_line()))
        }
        Headline::Givens(_, line) => out.push_str(&line),
        Headline::Word(word) => out.push_str(word),
    }
    out.push('\n');
}

/// A status is a comment, so that the output still reads back.
fn push_grid_record(out: &mut String, printout: &Printout) {
    match headline(printout) {
        Headline::Count(count) => out.push_str(&count),
        Headline::Grid(shape, values) => {
            push_native(out, shape, printout.metadata, printout.rules(), values)
        }
        Headline::Puzzle(puzzle) => {
            let marks = marks_as_rules(puzzle);
            let rules = printout.rules().chain(marks.into_iter().map(Into::into));
            push_native(out, puzzle.shape(), printout.metadata, rules, &puzzle.givens());
        }
        Headline::Givens(_, line) => out.extend([&line, "\n"]),
        Headline::Word(word) => out.extend(["c ", word, "\n"]),
    }
}

fn push_redundant_rules(out: &mut String, printout: &Printout) {
    let rules = printout.redundant_rules().unwrap_or_default();
    if rules.len() > 1 && rules.len() == printout.rules().count() {
        return out.push_str("any one of its rules can go\n");
    }
    for (_, text) in rules {
        out.extend(["this rule can go alone: ", text, "\n"]);
    }
}
