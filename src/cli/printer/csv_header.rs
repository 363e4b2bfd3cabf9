//! The columns of the `csv` format, which the first record fixes, and how each row fills them.

use std::collections::BTreeMap;

use super::columns;
use crate::format::{csv_row, leading_results, printable_lines};

/// One row's values, each with its name, before they are put into the header's order.
pub(super) struct NamedRow {
    /// The common columns and this command's results. Every row has the same ones.
    pub own: Vec<(&'static str, String)>,
    /// The results of earlier commands for which this command has no column.
    pub earlier: Vec<(&'static str, String)>,
    /// The user's fields, under the names that they had in the input.
    pub fields: Vec<(String, String)>,
    /// Under `--fields`: a variant's rules. They are written like a last field that is called `rules`.
    pub rules: Option<String>,
}

pub(super) struct OutputColumns {
    /// The names in [`NamedRow::own`].
    own: Vec<&'static str>,
    earlier: Vec<&'static str>,
    fields: Vec<String>,
    /// The names that a field can have only with a prefix.
    reserved: Vec<&'static str>,
    /// The name of the first value that had no column.
    pub lost: Option<String>,
}

impl OutputColumns {
    pub fn of(row: &NamedRow) -> Self {
        let own: Vec<_> = row.own.iter().map(|&(name, _)| name).collect();
        let earlier: Vec<_> = row.earlier.iter().map(|&(name, _)| name).collect();
        let mut reserved = [own.as_slice(), &earlier].concat();
        let field_names = names_of_fields(row);
        // The next command would take fields that begin like a set of our results for those results.
        if let Some(first) = leading_results(&field_names).first() {
            reserved.push(first.name);
        }
        let fields = columns::distinct_names(&field_names, &reserved);
        Self { own, earlier, fields, reserved, lost: None }
    }

    pub fn header(&self) -> String {
        let ours = self.own.iter().chain(&self.earlier).copied();
        let names = ours.chain(self.fields.iter().map(String::as_str));
        csv_row(&names.map(printable_lines).collect::<Vec<_>>())
    }

    /// A value for each column, which is empty if the row lacks it.
    pub fn values(&mut self, row: NamedRow) -> Vec<String> {
        let field_names = columns::distinct_names(&names_of_fields(&row), &self.reserved);
        let has_column_for_rules =
            field_names.last().is_some_and(|name| self.fields.contains(name));
        let loses_rules = row.rules.is_some() && !has_column_for_rules;
        let field_values = row.fields.into_iter().map(|(_, value)| value).chain(row.rules);
        let mut fields: BTreeMap<_, _> = field_names.into_iter().zip(field_values).collect();
        let mut earlier: BTreeMap<_, _> = row.earlier.into_iter().collect();

        let mut values = Vec::new();
        for (name, value) in row.own {
            // Without its rules, the next command would take the puzzle for a classic one.
            let is_withheld = loses_rules && name == "puzzle";
            values.push(if is_withheld { String::new() } else { value });
        }
        for name in &self.earlier {
            values.push(earlier.remove(name).unwrap_or_default());
        }
        for name in &self.fields {
            values.push(fields.remove(name).unwrap_or_default());
        }
        if self.lost.is_none() {
            self.lost = earlier.into_keys().map(String::from).chain(fields.into_keys()).next();
        }
        values
    }
}

fn names_of_fields(row: &NamedRow) -> Vec<&str> {
    let mut names: Vec<&str> = row.fields.iter().map(|(name, _)| name.as_str()).collect();
    if row.rules.is_some() {
        names.push("rules");
    }
    names
}
