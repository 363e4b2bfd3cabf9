//! The `csv` format: a row for each puzzle or, in a list, for each solution.

use serde_json::Value;

use super::Writer;
use crate::cli::record::Record;
use crate::cli::terminal;
use crate::format::csv_row;

const COLUMNS: [&str; 9] =
    ["source", "index", "box", "puzzle", "status", "solver", "solutions", "count", "complete"];

/// Where `count` and `complete` stand.
const COUNT: std::ops::Range<usize> = 7..9;

#[derive(Default)]
pub(super) struct Csv {
    /// The input's columns, which the first record fixes.
    carried: Option<Vec<String>>,
    has_warned: bool,
    /// A list's latest row waits, since the last one gets the count.
    held: Option<Vec<String>>,
}

fn count(record: &Record) -> [String; 2] {
    record
        .count
        .map(|count| [count.solutions.to_string(), count.complete.to_string()])
        .unwrap_or_default()
}

impl Csv {
    fn row(&mut self, out: &mut String, record: &Record) -> Vec<String> {
        let mut fields = record.distinct_fields(&COLUMNS).unwrap_or_default();
        let carried = self.carried.get_or_insert_with(|| {
            let carried: Vec<String> = fields.iter().map(|(name, _)| name.clone()).collect();
            *out += &csv_row(&[&COLUMNS.map(String::from)[..], &carried].concat());
            carried
        });
        let ours = [
            record.source.map(|path| path.display().to_string()),
            Some(record.index.to_string()),
            record.shape().map(|shape| shape.to_string()),
            record.puzzle_line(),
            Some(record.status.word().into()),
            record.solver.map(Into::into),
            Some(record.solution_lines().collect::<Vec<_>>().join(" ")),
        ];
        let mut row: Vec<String> =
            ours.into_iter().map(Option::unwrap_or_default).chain(count(record)).collect();
        for column in carried {
            let place = fields.iter().position(|(name, _)| name == column);
            row.push(match place.map(|place| fields.remove(place).1) {
                None | Some(Value::Null) => String::new(),
                Some(Value::String(text)) => text.clone(),
                Some(other) => other.to_string(),
            });
        }
        if let Some((name, _)) = fields.first().filter(|_| !self.has_warned) {
            self.has_warned = true;
            terminal::warning(format_args!(
                "the field {name:?} is left out, as the first record has no such column; \
                 --format json keeps every field"
            ));
        }
        row
    }
}

impl Writer for Csv {
    fn result(&mut self, out: &mut String, record: &Record) {
        let row = self.row(out, record);
        *out += &csv_row(&row);
    }

    fn list(&mut self, out: &mut String, record: &Record, _: bool) {
        let row = self.row(out, record);
        out.extend(self.held.replace(row).map(|row| csv_row(&row)));
    }

    /// A list that was cut short by a fault gets a further row for that status.
    fn end_list(&mut self, out: &mut String, record: &Record) {
        let mut last = self.held.take().unwrap_or_default();
        if record.status.shows_grid() {
            last.splice(COUNT, count(record));
        }
        *out += &csv_row(&last);
        if !record.status.shows_grid() {
            self.result(out, record);
        }
    }
}
