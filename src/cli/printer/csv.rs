//! The `csv` format: a row for each puzzle or, in a list, for each solution.
//!
//! A row has the columns that all commands have, and those of this command's result. Under `--fields`,
//! the results of earlier commands and the user's own fields follow.

use std::mem;

use super::columns;
use super::csv_header::{NamedRow, OutputColumns};
use super::writer::Writer;
use crate::cli::printout::{CommandResult, Explanation, Printout, RunAnswer, RunResult};
use crate::format::{COMMON_COLUMNS, Field, csv_row, printable};

/// At most this many damaged records at the start wait for one that shows the input's fields.
const MAX_WAITING_ROWS: usize = 32;

#[derive(Default)]
pub(super) struct CsvOutput {
    /// `None` until the header has been written.
    columns: Option<OutputColumns>,
    /// The rows that have come before the header could be written.
    waiting_rows: Vec<NamedRow>,
    /// The latest row of a list. It is held back, because the list's last row gets the count.
    held_row: Option<Vec<String>>,
}

/// A column of a command's result, with its value in one row.
struct ResultColumn {
    name: &'static str,
    value: String,
}

impl CsvOutput {
    /// The row's values in the header's order. For the first row, it appends the header and the
    /// waiting rows to `out`.
    fn values(&mut self, out: &mut String, row: NamedRow) -> Vec<String> {
        let columns = self.columns.get_or_insert_with(|| {
            let columns = OutputColumns::of(&row);
            *out += &columns.header();
            columns
        });
        for waiting in mem::take(&mut self.waiting_rows) {
            *out += &csv_row(&columns.values(waiting));
        }
        columns.values(row)
    }

    /// A record that is too damaged to show its fields should not decide that there are none.
    fn should_wait(&self, printout: &Printout) -> bool {
        self.columns.is_none()
            && self.waiting_rows.len() < MAX_WAITING_ROWS
            && printout.passthrough().is_some_and(|passthrough| passthrough.may_lack_fields)
    }
}

impl Writer for CsvOutput {
    fn result(&mut self, out: &mut String, printout: &Printout) {
        let row = named_row(printout);
        if self.should_wait(printout) {
            self.waiting_rows.push(row);
        } else {
            let values = self.values(out, row);
            *out += &csv_row(&values);
        }
    }

    fn list(&mut self, out: &mut String, printout: &Printout, _: bool) {
        let values = self.values(out, named_row(printout));
        if let Some(previous) = self.held_row.replace(values) {
            *out += &csv_row(&previous);
        }
    }

    fn end_list(&mut self, out: &mut String, printout: &Printout) {
        let mut last_row = self.held_row.take().unwrap_or_default();
        let has_ended_well = printout.status.shows_grid();
        if has_ended_well {
            // The count is known only now, so it is filled into the row that was held back.
            last_row.truncate(COMMON_COLUMNS.len());
            let closing_row = self.values(out, named_row(printout));
            last_row.extend(closing_row.into_iter().skip(COMMON_COLUMNS.len()));
            *out += &csv_row(&last_row);
        } else {
            // The list was cut short by a fault, whose status gets a further row.
            *out += &csv_row(&last_row);
            self.result(out, printout);
        }
    }

    fn finish(&mut self, out: &mut String) {
        if let Some(last) = self.waiting_rows.pop() {
            let values = self.values(out, last);
            *out += &csv_row(&values);
        }
    }

    fn loss(&self) -> Option<String> {
        let name = self.columns.as_ref()?.lost.as_ref()?;
        Some(format!(
            "the field {name:?} has no column, as the first record lacks it; --format json keeps \
             every field"
        ))
    }
}

fn named_row(printout: &Printout) -> NamedRow {
    let mut own: Vec<_> = COMMON_COLUMNS.into_iter().zip(common_values(printout)).collect();
    own.extend(result_columns(printout).into_iter().map(|column| (column.name, column.value)));
    let mut earlier = Vec::new();
    let mut kept_results: Vec<_> = printout.earlier_results().collect();
    // JSON's keys may have been sorted, but the next command knows our columns by their order.
    kept_results.sort_by_key(|kept| (kept.result.set, kept.result.place));
    for kept in kept_results {
        // `solutions`, `count` and `complete` have their columns even if this command leaves them empty.
        match own.iter_mut().find(|(name, _)| *name == kept.result.name) {
            Some((_, value)) => *value = kept.to_csv(),
            None => earlier.push((kept.result.name, kept.to_csv())),
        }
    }
    let rules = printout.passthrough().and_then(|_| printout.rules_as_json());
    NamedRow { own, earlier, fields: fields(printout), rules }
}

/// The user's fields. CSV has no columns of its own for a title or an author, so those that came as
/// keys of JSON are fields too.
fn fields(printout: &Printout) -> Vec<(String, String)> {
    let Some(passthrough) = printout.passthrough() else { return Vec::new() };
    let mut fields = Vec::new();
    for (name, field) in &passthrough.fields {
        fields.push((name.clone(), field.to_csv()));
    }
    for (key, credit) in &passthrough.credits {
        let is_among_fields = fields.iter().any(|(name, _)| name.trim().eq_ignore_ascii_case(key));
        if !is_among_fields {
            fields.push((key.clone(), credit.to_csv()));
        }
    }
    fields
}

fn common_values(printout: &Printout) -> [String; COMMON_COLUMNS.len()] {
    let values = [
        printout.source().map(|path| printable(&path.to_string_lossy())),
        Some(printout.index().to_string()),
        printout.shape().map(|shape| shape.to_string()),
        printout.refused_text().map(Field::to_csv).or_else(|| columns::puzzle_line(printout)),
        Some(printout.status.word().into()),
        printout.solver().map(printable),
        Some(columns::solution_lines(printout).collect::<Vec<_>>().join(" ")),
    ];
    values.map(Option::unwrap_or_default)
}

/// All printouts of one command have the same columns. `count` and `complete` are always among them.
/// Any others have to be a set in `format/own_columns.rs`, or the next command takes them for the user's.
fn result_columns(printout: &Printout) -> Vec<ResultColumn> {
    let mut result = Vec::new();
    let mut add = |name, value: Option<String>| {
        result.push(ResultColumn { name, value: value.unwrap_or_default() });
    };
    let count = match printout.result {
        CommandResult::Run(RunResult { answer: RunAnswer::Count(count), .. }) => Some(count),
        _ => None,
    };
    add("count", count.map(|count| count.solutions.to_string()));
    add("complete", count.map(|count| count.is_complete.to_string()));
    match printout.result {
        CommandResult::Run(RunResult { certified: Some(certified), .. }) => {
            add("certified", Some(certified.to_string()));
        }
        CommandResult::Explained { explanation, .. } => {
            add(explanation.key(), explanation_line(explanation, printout));
            if let Explanation::Redundant(clues) = explanation {
                add("redundant_rules", clues.as_ref().map(|clues| clues.rule_texts().join("; ")));
            }
            if let Explanation::Rating(rated) = explanation {
                for (name, number) in columns::rating_numbers(rated.as_ref()) {
                    add(name, number);
                }
            }
        }
        _ => {}
    }
    result
}

fn explanation_line(explanation: &Explanation, printout: &Printout) -> Option<String> {
    let board = printout.board()?;
    let symbols = printout.symbols();
    Some(match explanation {
        Explanation::Candidates(marks) => columns::marks_line(marks.as_ref()?, &symbols),
        Explanation::Propagate(left) => columns::propagated_line(left.as_ref()?, &symbols),
        Explanation::Redundant(clues) => clues.as_ref()?.line_of_givens(board),
        Explanation::Repair { givens, .. } => givens.as_ref()?.line(board),
        Explanation::Rating(rated) => rated.as_ref()?.rating.grade.name().into(),
        Explanation::Canonical(form) => columns::canonical_line(form.as_ref()?),
    })
}
