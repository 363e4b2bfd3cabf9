//! The `csv` format: a row for each puzzle or, in a list, for each solution.
//!
//! A row has three parts: the columns that all commands have, those of this command's result, and
//! under `--fields` the input's own.

use std::collections::BTreeMap;

use super::columns;
use super::writer::Writer;
use crate::cli::printout::{CommandResult, Explanation, Printout, RunAnswer, RunResult};
use crate::format::{Field, csv_row, printable, printable_lines};

const COMMON_COLUMNS: [&str; 7] =
    ["source", "index", "box", "puzzle", "status", "solver", "solutions"];

#[derive(Default)]
pub(super) struct CsvOutput {
    /// The names of the input's columns. The first printout fixes them, and writes the header.
    input_columns: Option<Vec<String>>,
    /// The name of the first field that was not among those columns.
    lost_field: Option<String>,
    /// The latest row of a list. It is held back, because the list's last row gets the count.
    held_row: Option<Vec<String>>,
}

/// A column of a command's result, with its value in one row.
struct ResultColumn {
    name: &'static str,
    value: String,
}

impl CsvOutput {
    /// Makes the printout's row. Before the first row, it appends the header to `out`.
    fn row(&mut self, out: &mut String, printout: &Printout) -> Vec<String> {
        let result = result_columns(printout);
        let mut own_names = COMMON_COLUMNS.to_vec();
        own_names.extend(result.iter().map(|column| column.name));
        let fields = match printout.result {
            CommandResult::Run(RunResult { fields: Some(fields), .. }) => {
                columns::with_distinct_names(fields, &own_names)
            }
            _ => Vec::new(),
        };
        if self.input_columns.is_none() {
            let input_names: Vec<String> = fields.iter().map(|(name, _)| name.clone()).collect();
            *out += &header(&own_names, &input_names);
            self.input_columns = Some(input_names);
        }
        let mut row = Vec::with_capacity(own_names.len() + fields.len());
        row.extend(common_values(printout));
        row.extend(result.into_iter().map(|column| column.value));
        self.push_fields(&mut row, fields.into_iter().collect());
        row
    }

    /// Appends a value for each of the input's columns, which is empty if this record lacks the field.
    fn push_fields(&mut self, row: &mut Vec<String>, mut fields: BTreeMap<String, &Field>) {
        for name in self.input_columns.iter().flatten() {
            row.push(match fields.remove(name) {
                Some(Field::Json(json)) if json == "null" => String::new(),
                Some(Field::Text(text) | Field::Json(text)) => text.clone(),
                None => String::new(),
            });
        }
        if self.lost_field.is_none() {
            self.lost_field = fields.into_keys().next();
        }
    }
}

impl Writer for CsvOutput {
    fn result(&mut self, out: &mut String, printout: &Printout) {
        let row = self.row(out, printout);
        *out += &csv_row(&row);
    }

    fn list(&mut self, out: &mut String, printout: &Printout, _: bool) {
        let row = self.row(out, printout);
        if let Some(previous) = self.held_row.replace(row) {
            *out += &csv_row(&previous);
        }
    }

    fn end_list(&mut self, out: &mut String, printout: &Printout) {
        let mut last_row = self.held_row.take().unwrap_or_default();
        let has_ended_well = printout.status.shows_grid();
        if has_ended_well {
            // The count is known only now, so it is filled into the row that was held back.
            let values = &mut last_row[COMMON_COLUMNS.len()..];
            for (value, column) in values.iter_mut().zip(result_columns(printout)) {
                *value = column.value;
            }
            *out += &csv_row(&last_row);
        } else {
            // The list was cut short by a fault, whose status gets a further row.
            *out += &csv_row(&last_row);
            self.result(out, printout);
        }
    }

    fn loss(&self) -> Option<String> {
        let name = self.lost_field.as_ref()?;
        Some(format!(
            "the field {name:?} has no column, as the first record lacks it; --format json keeps \
             every field"
        ))
    }
}

fn header(own_names: &[&str], input_names: &[String]) -> String {
    let names = own_names.iter().copied().chain(input_names.iter().map(String::as_str));
    csv_row(&names.map(printable_lines).collect::<Vec<_>>())
}

fn common_values(printout: &Printout) -> [String; COMMON_COLUMNS.len()] {
    let values = [
        printout.source().map(|path| printable(&path.to_string_lossy())),
        Some(printout.index().to_string()),
        printout.shape().map(|shape| shape.to_string()),
        columns::puzzle_line(printout),
        Some(printout.status.word().into()),
        printout.solver().map(printable),
        Some(columns::solution_lines(printout).collect::<Vec<_>>().join(" ")),
    ];
    values.map(Option::unwrap_or_default)
}

/// All printouts of one command have the same columns. `count` and `complete` are always among them.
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
        }
        _ => {}
    }
    result
}

fn explanation_line(explanation: &Explanation, printout: &Printout) -> Option<String> {
    let shape = printout.shape()?;
    let symbols = printout.symbols();
    Some(match explanation {
        Explanation::Candidates(marks) => columns::marks_line(marks.as_ref()?, &symbols),
        Explanation::Propagate(left) => columns::propagated_line(left.as_ref()?, &symbols),
        Explanation::Redundant(clues) => clues.as_ref()?.line_of_givens(shape),
        Explanation::Repair { givens, .. } => givens.as_ref()?.line(shape),
    })
}
