//! The `csv` format: a row for each puzzle or, in a list, for each solution.

use std::collections::BTreeMap;

use super::writer::Writer;
use crate::cli::printout::Printout;
use crate::format::{Field, csv_row, printable, printable_lines};

const COLUMNS: [&str; 9] =
    ["source", "index", "box", "puzzle", "status", "solver", "solutions", "count", "complete"];

/// Where `count` stands. It and the rest of our columns are known only when a list ends.
const OUTCOME: usize = 7;

#[derive(Default)]
pub(super) struct CsvOutput {
    /// The input's columns, which the first record fixes.
    carried: Option<Vec<String>>,
    /// The first field that was not among them.
    lost: Option<String>,
    /// A list's latest row waits, since the last one gets the count.
    held: Option<Vec<String>>,
}

fn outcome(printout: &Printout) -> Vec<String> {
    let count = printout.count.map(|c| [c.solutions.to_string(), c.complete.to_string()]);
    let explanation =
        printout.explanation.map(|_| printout.line_without_rules().unwrap_or_default());
    let texts =
        |rules: Vec<(usize, &str)>| rules.iter().map(|rule| rule.1).collect::<Vec<_>>().join("; ");
    let more = [
        printout.certified.map(|c| c.to_string()),
        explanation,
        printout.redundant_rules().map(texts),
    ];
    count.unwrap_or_default().into_iter().chain(more.into_iter().flatten()).collect()
}

impl CsvOutput {
    fn row(&mut self, out: &mut String, printout: &Printout) -> Vec<String> {
        let more = [
            printout.certified.map(|_| "certified"),
            printout.explanation.map(|(key, _)| key),
            printout.redundant_rules().map(|_| "redundant_rules"),
        ];
        let columns: Vec<_> = COLUMNS.into_iter().chain(more.into_iter().flatten()).collect();
        let fields = printout.distinct_fields(&columns).unwrap_or_default();
        let carried = self.carried.get_or_insert_with(|| {
            let carried: Vec<String> = fields.iter().map(|(name, _)| name.clone()).collect();
            let names = columns.iter().copied().chain(carried.iter().map(String::as_str));
            *out += &csv_row(&names.map(printable_lines).collect::<Vec<_>>());
            carried
        });
        let ours = [
            printout.source.map(|path| printable(&path.to_string_lossy())),
            Some(printout.index.to_string()),
            printout.shape().map(|shape| shape.to_string()),
            printout.puzzle_line(),
            Some(printout.status.word().into()),
            printout.solver.map(printable),
            Some(printout.solution_lines().collect::<Vec<_>>().join(" ")),
        ];
        let mut row: Vec<String> =
            ours.into_iter().map(Option::unwrap_or_default).chain(outcome(printout)).collect();
        let mut fields: BTreeMap<_, _> = fields.into_iter().collect();
        for column in carried {
            row.push(match fields.remove(column) {
                Some(Field::Json(json)) if json == "null" => String::new(),
                Some(Field::Text(text) | Field::Json(text)) => text.clone(),
                None => String::new(),
            });
        }
        if self.lost.is_none() {
            self.lost = fields.into_keys().next();
        }
        row
    }
}

impl Writer for CsvOutput {
    fn loss(&self) -> Option<String> {
        let name = self.lost.as_ref()?;
        Some(format!(
            "the field {name:?} has no column, as the first record lacks it; --format json keeps \
             every field"
        ))
    }

    fn result(&mut self, out: &mut String, printout: &Printout) {
        let row = self.row(out, printout);
        *out += &csv_row(&row);
    }

    fn list(&mut self, out: &mut String, printout: &Printout, _: bool) {
        let row = self.row(out, printout);
        out.extend(self.held.replace(row).map(|row| csv_row(&row)));
    }

    /// A list that was cut short by a fault gets a further row for that status.
    fn end_list(&mut self, out: &mut String, printout: &Printout) {
        let mut last = self.held.take().unwrap_or_default();
        if printout.status.shows_grid() {
            last[OUTCOME..]
                .iter_mut()
                .zip(outcome(printout))
                .for_each(|(field, value)| *field = value);
        }
        *out += &csv_row(&last);
        if !printout.status.shows_grid() {
            self.result(out, printout);
        }
    }
}
