//! The lines below a CSV header: records, damaged records, and text that is no record.

use csv::StringRecord;

use super::{Columns, clean, is_empty, parser};
use crate::format::read::error::{Cause, excerpt};
use crate::format::read::event::{Event, Record};
use crate::format::read::input::Input;
use crate::format::read::options::StoredSolutions;
use crate::format::read::parts::{self, GridPart, Role};
use crate::format::read::{comment, line, plain, token, variant};

impl Columns {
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

    /// Whether a line break was lost, as in `1,PUZZLE,web2,PUZZLE,web`. Two fields have become one, so
    /// the second puzzle ends the field that is one less than a record's width further on.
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

#[cfg(test)]
mod tests {
    use crate::format::read::options::{ReadOptions, StoredSolutions};
    use crate::format::read::testing::*;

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
    fn a_field_may_hold_rows_or_a_list() {
        let (packed, lists) = (rows(P, "", ".").join("\n"), rows(Q, ", ", "0").join("], ["));
        assert_eq!(outline(&format!("id,puzzle\n1,\"{packed}\"\n2,\"[[{lists}]]\"\n")), [P, Q]);
    }

    #[test]
    fn an_open_quote_hides_no_record() {
        let text = format!("id,name,puzzle\n1,a,{P}\n2,\"b,{P}\n3,\"c,{Q}\n");
        assert_eq!(outline(&text), [P, "invalid"]);
    }
}
