//! CSV records, of which one column holds the puzzle.

use std::io::Read;

use csv::StringRecord;

use super::error::{Cause, ReadError, excerpt};
use super::event::{Event, NamedValue, Record};
use super::input::Input;
use super::options::{Column, ReadOptions, StoredSolutions};
use super::parts::{self, GridPart, Role};
use super::{comment, line, plain, token, variant};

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

    pub fn read(self, input: Input) -> impl Iterator<Item = Event> {
        let rules = self.header.iter().flatten().find(|name| variant::names_rules(name));
        let warning =
            rules.map(|name| Event::Warning(Cause::MayHoldRules(excerpt(name)).at(input.line)));
        let (mut parser, mut fields) = (Some(parser(input, self.delimiter)), StringRecord::new());
        let events = std::iter::from_fn(move || {
            let more = parser.as_mut()?.read_record(&mut fields);
            let breaks = fields.as_slice().trim_end_matches('\n').matches('\n').count();
            let line = parser.as_ref()?.get_ref().last_line.saturating_sub(breaks);
            let cause = match (more, self.puzzle) {
                (Ok(more), Some(column)) => {
                    return more.then(|| self.events(&fields, column, line));
                }
                (Ok(_), None) => Cause::SeveralColumns,
                (Err(error), _) => Cause::Io(error.into()),
            };
            parser.take().map(|_| vec![cause.at(line).into()])
        });
        warning.into_iter().chain(events.flatten())
    }

    fn events(&self, fields: &StringRecord, column: usize, line: usize) -> Vec<Event> {
        let (options, delimiter) = (&self.options, char::from(self.delimiter));
        let is_header = |names: &Vec<String>| {
            names.iter().eq(fields.iter().map(clean).collect::<Vec<_>>().iter())
        };
        let mut record = parts::field(fields.get(column).unwrap_or_default(), line, options);
        if is_empty(fields) || record.item.is_err() && self.header.as_ref().is_some_and(is_header) {
            return Vec::new();
        }
        let (found, expected) = (fields.len(), self.roles.len());
        if self.is_text(fields, column, &record) {
            let text = fields.iter().collect::<Vec<_>>().join(&delimiter.to_string());
            let events: Vec<_> = plain::read(line, &text, options).collect();
            if !events.is_empty() || !self.may_be_record(fields, &record) {
                return events;
            } else if options.solutions != StoredSolutions::Pair {
                let cause = Cause::MayBeRecord { text: excerpt(&text), found, expected };
                return vec![Event::Warning(cause.at(line))];
            }
            // A check must pass over nothing that may be a record.
            record.item = record.item.or(Err(Cause::FieldCount { found, expected }.on_line(line)));
        }
        let others = || fields.iter().enumerate().filter(|&(place, _)| place != column);
        let holds_records = |text: &str| {
            text.contains('\n')
                && text.contains(delimiter)
                && line::words(text).any(token::looks_like_puzzle)
        };
        if others().any(|(_, text)| holds_records(text)) {
            record.item = Err(Cause::OpenQuote.on_line(line));
        }
        if record.item.is_ok() && self.holds_next_record(fields, column) {
            record.item = Err(Cause::CrowdedLine.on_line(line));
        }
        for (place, text) in others().filter(|_| options.fields) {
            let name =
                self.header.as_ref().and_then(|names| names.get(place)).filter(|n| !n.is_empty());
            record.fields.push((name.cloned().unwrap_or((place + 1).to_string()), text.into()));
        }
        if let (Ok(entry), StoredSolutions::Pair) = (&record.item, options.solutions) {
            let mut others = self.grids(fields, line);
            others.retain(|other| other.place != column);
            record.solution = parts::solution(entry.puzzle.shape().area(), others);
        }
        let map =
            others().map(|(_, text)| text.trim()).find(|text| variant::is_map(text, text.len()));
        let warning = map.map(|text| Event::Warning(Cause::MayHoldRules(excerpt(text)).at(line)));
        warning.into_iter().chain([Event::Record(record)]).collect()
    }

    /// Whether a line break was lost. The last field has then run into the next record's first, and
    /// that record's puzzle ends the field that lies one field less than a record further on.
    fn holds_next_record(&self, fields: &StringRecord, column: usize) -> bool {
        let (own, further) = (&fields[column], self.roles.len() - 1);
        let next = fields.get(column + further).filter(|_| fields.len() > 2 * further);
        let end = next.and_then(|text| text.get(text.len().checked_sub(own.len())?..));
        let grid = |text| GridPart::of(text, Role::Unknown, 0, &self.options);
        end.filter(|&end| end != own).and_then(grid).is_some_and(|grid| grid.has_blanks())
    }

    /// A `c` that is a field by itself is an id, unless it stands in the puzzle's column.
    fn is_comment(&self, fields: &StringRecord) -> bool {
        let is_id = &fields[0] == "c" && self.puzzle != Some(0);
        comment::split(&fields[0], &self.options).0.is_empty() && !fields[0].is_empty() && !is_id
    }

    /// Whether the line is no record, but a comment, a note or a line of totals.
    fn is_text(&self, fields: &StringRecord, column: usize, record: &Record) -> bool {
        // With the header's number of fields, `#2,PUZZLE` has the id `#2`, and only `#PUZZLE,2` is
        // commented out.
        if fields.len() == self.roles.len() {
            return column == 0 && self.is_comment(fields);
        }
        let is_damaged_grid = |text| {
            GridPart::of(text, Role::Puzzle, 0, &self.options).is_some_and(|grid| grid.size > 0)
        };
        let is_damaged_record = fields.len() > 1
            && (token::is_digits(&fields[0]) || fields.get(column).is_some_and(is_damaged_grid));
        self.is_comment(fields) || record.item.is_err() && !is_damaged_record
    }

    /// Whether such a line may be what is left of a record: `e,oops`, a lone id such as `17`, or an
    /// id such as `#2` before a puzzle. A total is not: a word, and then only amounts.
    fn may_be_record(&self, fields: &StringRecord, record: &Record) -> bool {
        let first = fields[0].trim();
        let has_digit = first.contains(|c: char| c.is_ascii_digit());
        let values = || fields.iter().skip(1).map(str::trim).filter(|text| !text.is_empty());
        let is_total = !has_digit
            && first.len() != 1
            && values().next().is_some()
            && values().all(|text| text.starts_with(|c: char| c.is_ascii_digit()));
        match fields.len() {
            1 => has_digit && first.chars().all(char::is_alphanumeric),
            _ if self.is_comment(fields) => !first.contains(' ') && record.item.is_ok(),
            _ => !is_total,
        }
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
    fn comments_totals_and_a_second_header_are_skipped() {
        let text = format!("id,puzzle,n\n1,{P},2\n# more\n\u{feff}id,puzzle,n\n2,{Q},3\nTotal,5\n");
        assert_eq!(outline(&text), [P, Q]);
        assert_eq!(outline(&format!("puzzle,n\n{P},2\nc,a comment\n")), [P]);
    }

    #[test]
    fn a_record_that_is_cut_short_is_never_skipped_in_silence() {
        let with = |line: &str| outline(&format!("id,puzzle,n\na,{P},1\n{line}\nc,{Q},3\n"));
        for left in [6, 30] {
            assert_eq!(with(&format!("b,{}", &P[..left])), [P, "invalid", Q]);
        }
        for line in ["b,oops", "b,", "b,00", "p2,3", "2", "P11", &format!("#2,{P},Times, May")] {
            assert_eq!(with(line), [P, Q, "warning at 3"], "{line}");
        }
    }

    #[test]
    fn a_check_passes_over_footers_in_silence() {
        let options = ReadOptions { solutions: StoredSolutions::Pair, ..ReadOptions::default() };
        let comment = format!("# removed, {Q}");
        for line in ["2024-05-01", "count=3", "Mean,2.5%", "Total,6.67E+21", ",5", &comment] {
            let text = format!("id,puzzle,n\na,{P},1\n{line}\n");
            assert_eq!(outline_with(&text, options.clone()), [P], "{line}");
        }
    }

    #[test]
    fn a_surplus_field_or_a_large_count_is_no_second_puzzle() {
        let small = ".234341221434321";
        for (header, record, puzzle) in [
            ("id,puzzle,made", format!("1,{small},2024-05-01 10:00:00,"), small),
            ("puzzle,time", format!("{small},0.8333333333333334,x"), small),
            ("id,puzzle,canonical", format!("1,{P},{Q},"), P),
            ("id,start,count", format!("1,{P},5.9584e+80"), P),
        ] {
            assert_eq!(outline(&format!("{header}\n{record}\n")), [puzzle], "{record}");
        }
    }

    #[test]
    fn a_check_answers_every_line_that_may_be_a_record() {
        let text = format!("id,puzzle,n\na,{P},1\nb,oops\nc,oops\n4\n#5,{Q},Times, May\nTotal,5\n");
        let options = ReadOptions { solutions: StoredSolutions::Pair, ..ReadOptions::default() };
        assert_eq!(outline_with(&text, options), [P, "invalid", "invalid", "invalid", Q]);
    }

    #[test]
    fn a_puzzle_that_was_rounded_to_a_number_is_a_damaged_record() {
        let text = format!("id,puzzle,n\na,1.23E+80,1\nb,9.4E+79\nc,9.4e+79,Times, May\nd,{P},2\n");
        assert_eq!(outline(&text), ["invalid", "invalid", "invalid", P]);
    }

    #[test]
    fn a_lost_line_break_hides_no_record() {
        let text = format!("id,puzzle,n\na,{P},x\nb,{P},xc,{Q},x\nd,{Q},x,{P_SOLVED}\n");
        assert_eq!(outline(&text), [P, "invalid", Q]);
        assert_eq!(outline(&format!("puzzle,end\n{P},\n{P},{P_SOLVED}{Q},\n")), [P, "invalid"]);
    }

    #[test]
    fn a_solution_never_stands_in_for_the_first_puzzle() {
        assert_eq!(outline(&format!("start,end\n,{P_SOLVED}\n{P},{P_SOLVED}\n")), ["invalid", P]);
    }

    #[test]
    fn a_field_may_hold_rows_or_a_list() {
        let (packed, lists) = (rows(P, "", ".").join("\n"), rows(Q, ", ", "0").join("], ["));
        assert_eq!(outline(&format!("id,puzzle\n1,\"{packed}\"\n2,\"[[{lists}]]\"\n")), [P, Q]);
    }

    #[test]
    fn an_open_quote_hides_no_record() {
        let text = format!("id,name,puzzle\n1,a,{P}\n2,\"b,{P}\n3,\"c,{Q}\n");
        assert_eq!(outline(&text), [P, "invalid"]);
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
