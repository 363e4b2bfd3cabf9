//! The columns of a CSV file, as its first line shows them.

use crate::format::csv_row::unescape_formula;
use crate::format::exchange::iss::short_killer;
use crate::format::read::options::{Column, ReadOptions};
use crate::format::read::owner::{self, FieldOwner};
use crate::format::read::parts::Role;
use crate::format::read::{grid_text, token};

pub(super) struct CsvHeader {
    /// The header's fields, trimmed. Empty if the first line is a record.
    written: Vec<String>,
    /// Each column's name, or else its number from 1.
    pub names: Vec<String>,
    /// What each column's name says of its content.
    pub roles: Vec<Role>,
    pub owners: Vec<FieldOwner>,
    /// The names as the user wrote them, before our own output gave any a prefix or an apostrophe.
    pub original_names: Vec<String>,
}

impl CsvHeader {
    /// The columns of a file whose first line is `line`, with these fields.
    pub fn new(line: &str, fields: &[String], options: &ReadOptions) -> Self {
        let written = if is_header(line, fields, options) { trimmed(fields) } else { Vec::new() };
        let mut names = Vec::new();
        let mut roles = Vec::new();
        for index in 0..fields.len() {
            let number = index + 1;
            let name = match written.get(index) {
                Some(name) if !name.is_empty() => name.clone(),
                _ => number.to_string(),
            };
            let is_stated = options.column == Some(Column::Number(number));
            roles.push(if is_stated { Role::Puzzle { rank: 0 } } else { Role::of(&name, options) });
            names.push(name);
        }
        let name_slices: Vec<&str> = names.iter().map(String::as_str).collect();
        let owners = owner::of_csv_columns(&name_slices);
        let is_ours = owners.contains(&FieldOwner::Puzzle);
        let mut original_names = Vec::new();
        for name in owner::without_prefixes(&name_slices, &owners) {
            original_names.push(if is_ours { unescape_formula(name) } else { name }.to_owned());
        }
        Self { written, names, roles, owners, original_names }
    }

    /// The column `puzzle`, if the file is our own output.
    pub fn own_puzzle_column(&self) -> Option<usize> {
        self.owners.iter().position(|&owner| owner == FieldOwner::Puzzle)
    }

    /// Whether the file has a header line.
    pub fn is_written(&self) -> bool {
        !self.written.is_empty()
    }

    /// Whether the line may show a CSV file by itself: it names several columns, or one for puzzles.
    pub fn suggests_csv(&self) -> bool {
        self.is_written() && (self.column_named_for_puzzles().is_some() || width(&self.written) > 1)
    }

    pub fn column_count(&self) -> usize {
        self.names.len()
    }

    /// The column with the plainest name for a puzzle, or the one that the caller states.
    pub fn column_named_for_puzzles(&self) -> Option<usize> {
        let named = (0..self.column_count()).filter(|&column| self.roles[column].is_puzzle());
        named.min_by_key(|&column| self.roles[column])
    }

    /// Whether a record has a field for each column, if empty fields at the end of either are left aside.
    pub fn fits(&self, fields: &[String]) -> bool {
        fields.len() >= width(&self.written) && width(fields) <= self.column_count()
    }

    pub fn is_repeated_in(&self, fields: &[String]) -> bool {
        trimmed(fields) == self.written
    }
}

/// A header has a name of at least two letters, and no grid, sound or damaged. The commas of a short
/// killer line part no fields.
fn is_header(line: &str, fields: &[String], options: &ReadOptions) -> bool {
    let is_grid = |field: &String| grid_text::record(field, 0, options).entry.is_ok();
    let is_name = |field: &String| field.matches(char::is_alphabetic).count() > 1;
    !fields.iter().any(is_grid)
        && !short_killer::is_in(line)
        && fields.iter().any(is_name)
        && !token::words(line).any(token::is_puzzle_word)
}

/// The number of fields, without empty ones at the end.
pub(super) fn width(fields: &[String]) -> usize {
    fields.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1)
}

fn trimmed(fields: &[String]) -> Vec<String> {
    fields.iter().map(|field| field.trim().to_owned()).collect()
}
