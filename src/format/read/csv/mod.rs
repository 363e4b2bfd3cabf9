//! CSV: the header, and the column that holds the puzzle.

mod records;

use std::io::Read;

use csv::StringRecord;

use super::error::{Cause, ReadError, excerpt};
use super::event::NamedValue;
use super::input::Input;
use super::options::{Column, ReadOptions};
use super::parts::{self, GridPart, Role};
use super::token;

/// How many records may have to be seen to tell the puzzle's column from its solution's.
const SAMPLE: usize = 32;

/// The one that occurs most often outside quotes.
fn delimiter(text: &str) -> Option<u8> {
    let unquoted = || text.split('"').step_by(2).flat_map(str::bytes);
    let counts = b"|\t;,".map(|mark| (mark, unquoted().filter(|&byte| byte == mark).count()));
    counts.into_iter().filter(|&(_, count)| count > 0).max_by_key(|&(_, n)| n).map(|(mark, _)| mark)
}

fn parser<R: Read>(input: R, delimiter: u8) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(input)
}

/// The other fields of a line without a header, named by their places.
pub(super) fn fields_beside(puzzle: &str, text: &str) -> Vec<NamedValue> {
    let fields = match delimiter(text) {
        Some(mark) => parser(text.as_bytes(), mark).into_records().flatten().next(),
        None => Some(text.split_whitespace().collect()),
    };
    let others = (1..).zip(fields.iter().flatten()).filter(|(_, text)| text.trim() != puzzle);
    others.map(|(place, text): (u32, _)| (place.to_string(), text.into())).collect()
}

/// What a file's first records show.
pub(super) struct Columns {
    delimiter: u8,
    header: Option<Vec<String>>,
    roles: Vec<Role>,
    /// `None` if several columns have as good a claim.
    puzzle: Option<usize>,
    options: ReadOptions,
}

impl Columns {
    /// `None` unless a header stands here, above records with puzzles. With `is_stated`, the header
    /// may be absent.
    pub fn find(input: &mut Input, is_stated: bool, options: &ReadOptions) -> Option<Self> {
        let delimiter = delimiter(&input.peek_line()?).or(is_stated.then_some(b','))?;
        let records = parser(input, delimiter).into_records().map_while(Result::ok);
        let mut records = records
            .enumerate()
            .filter(|(i, fields)| *i == 0 || !is_empty(fields))
            .map(|(_, fields)| fields)
            .peekable();
        let is_header = |fields: &StringRecord| {
            fields.iter().all(|text| GridPart::of(text, Role::Unknown, 0, options).is_none())
                && fields.iter().any(|text| text.matches(char::is_alphabetic).count() > 1)
        };
        let width = records.peek()?.len();
        let header = records.next_if(is_header).map(|names| names.iter().map(clean).collect());
        let name = |i: usize| header.as_ref().map_or("", |names: &Vec<String>| &names[i]);
        let role = |i: usize| match options.column {
            Some(Column::Number(place)) if place == i + 1 => Role::Puzzle,
            _ => Role::of(name(i), options),
        };
        let roles: Vec<Role> = (0..width).map(role).collect();
        let named = roles.iter().position(|&role| role == Role::Puzzle);
        // A title such as `Set 3, hard` has commas too. It shows itself by a field that ends in a
        // number, or by a second line of names below it.
        let is_numbered = |text: &str| text.rsplit(' ').next().is_some_and(token::is_digits);
        let is_names = |next: &StringRecord| is_header(next) && !next.iter().any(token::is_digits);
        let names = || (0..width).map(name).filter(|name| !name.is_empty());
        let is_known = names().count() > 1 && names().any(|n| Role::of(n, options) == Role::Puzzle);
        let is_title = header.is_some()
            && !is_known
            && (names().any(is_numbered) || records.peek().is_some_and(is_names));
        if is_title || header.is_none() && !is_stated {
            return None;
        }
        let mut columns = Self { delimiter, header, roles, puzzle: None, options: options.clone() };
        columns.puzzle =
            if options.column.is_some() { Some(named?) } else { columns.choose(records)? };
        Some(columns)
    }

    /// The column of the first grid with blanks or, failing that, of the first grid at all. `None`
    /// if these are no records of puzzles, and `Some(None)` if several columns could be meant.
    fn choose(&self, records: impl Iterator<Item = StringRecord>) -> Option<Option<usize>> {
        let mut choice = None;
        for fields in records.take(SAMPLE) {
            let mut grids = self.grids(&fields, 0);
            if grids.iter().all(|grid| grid.size == 0) {
                continue;
            }
            let puzzle = parts::take_puzzle(&mut grids)?;
            let is_named = puzzle.role == Role::Puzzle;
            if choice.is_none()
                && fields.len() != self.roles.len()
                && !(is_named && fields.len() > 1)
            {
                return None;
            } else if parts::has_rival(&puzzle, &grids) {
                return Some(None);
            } else if puzzle.has_blanks() || is_named {
                return Some(Some(puzzle.place));
            }
            choice.get_or_insert(Some(puzzle.place));
        }
        choice
    }

    fn grids(&self, fields: &StringRecord, line: usize) -> Vec<GridPart> {
        let grid = |(place, (text, &role))| {
            Some(GridPart { place, ..GridPart::of(text, role, line, &self.options)? })
        };
        fields.iter().zip(&self.roles).enumerate().filter_map(grid).collect()
    }

    /// Why [`Self::find`] found nothing, though the options promise CSV.
    pub fn missing(input: &mut Input, options: &ReadOptions) -> ReadError {
        let column = match &options.column {
            Some(Column::Number(place)) => place.to_string(),
            Some(Column::Name(name)) => format!("`{}`", excerpt(name)),
            None => "of puzzles".into(),
        };
        Cause::NoColumn(column, excerpt(&input.peek_line().unwrap_or_default())).at(1)
    }
}

fn is_empty(fields: &StringRecord) -> bool {
    fields.as_slice().trim().is_empty()
}

/// Files that were joined with `cat` have a byte-order mark before each header.
fn clean(name: &str) -> String {
    name.trim_matches(['\u{feff}', ' ', '"']).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read::testing::*;

    #[test]
    fn a_header_makes_every_record_count() {
        let text =
            format!("Set 3, hard\n\nid;name;quiz\n1;book #3;{P}\n#2;;{Q}\n3;lost\n;;\n4;x;\n");
        assert_eq!(outline(&text), [P, Q, "invalid", "invalid"]);
    }

    #[test]
    fn a_solution_never_stands_in_for_the_first_puzzle() {
        assert_eq!(outline(&format!("start,end\n,{P_SOLVED}\n{P},{P_SOLVED}\n")), ["invalid", P]);
    }

    #[test]
    fn two_columns_of_puzzles_need_a_choice() {
        let text = format!("before,after\n{P},{Q}\n");
        assert_eq!(outline(&text), ["invalid"]);
        for column in [Column::Name("After".into()), Column::Number(2)] {
            let options = ReadOptions { column: Some(column), ..ReadOptions::default() };
            assert_eq!(outline_with(&text, options), [Q]);
        }
    }
}
