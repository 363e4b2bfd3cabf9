//! Records on standard output, in the format that was asked for.

mod data;
mod text;

use std::fs::File;
use std::io::{IsTerminal, Write};

use anyhow::Context;

use super::output::{self, STDOUT_FAILED};
use super::record::Record;
use super::terminal;

pub(super) use data::csv_row;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// One line a grid, in the input's symbols
    Line,
    /// The native format, in numbers
    Grid,
    /// Ruled boxes
    Box,
    /// JSON Lines
    Json,
    /// The same fields as json, under a header
    Csv,
}

/// A list of solutions is one JSON object. It is held back up to this size, so that an interrupted
/// run rarely leaves half a line.
const MAX_HELD_JSON: usize = 1 << 20;

pub(super) struct Printer {
    out: File,
    /// `None` until the first record's layout decides.
    format: Option<Format>,
    solver: Option<String>,
    is_terminal: bool,
    styled: bool,
    text: String,
    started: bool,
    /// Whether an empty line sets one grid apart from the next.
    has_gaps: bool,
    /// How many solutions of the current puzzle have been listed.
    listed: u64,
}

impl Printer {
    pub fn new(format: Option<Format>, solver: Option<String>) -> anyhow::Result<Self> {
        let out = output::stdout()?;
        let is_terminal = out.is_terminal();
        Ok(Self {
            format: format.or(is_terminal.then_some(Format::Box)),
            solver,
            is_terminal,
            styled: is_terminal
                && anstream::AutoStream::choice(&out) != anstream::ColorChoice::Never,
            out,
            text: String::new(),
            started: false,
            has_gaps: true,
            listed: 0,
        })
    }

    /// For counts, which take one line each in every format.
    pub fn without_gaps(self) -> Self {
        Self { has_gaps: false, ..self }
    }

    /// Settles the format, and sets what follows apart from what went before.
    fn begin(&mut self, record: &Record, blank_between_lines: bool) -> Format {
        let default = if record.on_one_line { Format::Line } else { Format::Grid };
        let format = *self.format.get_or_insert(default);
        match (format, std::mem::replace(&mut self.started, true)) {
            (Format::Csv, false) => self.text.push_str(data::CSV_HEADER),
            (Format::Line, true) if blank_between_lines => self.text.push('\n'),
            (Format::Grid | Format::Box, true) if self.has_gaps => self.text.push('\n'),
            _ => {}
        }
        format
    }

    fn push(&mut self, format: Format, record: &Record) -> anyhow::Result<()> {
        let (text, solver) = (&mut self.text, self.solver.as_deref());
        match format {
            Format::Line => text::push_line_record(text, record),
            Format::Grid => text::push_grid_record(text, record),
            Format::Box => text::push_box_record(text, record, self.styled),
            Format::Csv => data::push_csv(text, record, solver)?,
            Format::Json => {
                data::open_json(text, record, solver);
                data::push_json_solutions(text, record, 0);
                data::close_json(text, record);
            }
        }
        Ok(())
    }

    /// Prints the whole result for one puzzle.
    pub fn print(&mut self, record: &Record) -> anyhow::Result<()> {
        let format = self.begin(record, false);
        self.push(format, record)?;
        self.flush()
    }

    /// Prints one solution in a puzzle's list, which [`Self::end_list`] must close.
    pub fn list(&mut self, record: &Record) -> anyhow::Result<()> {
        if self.format == Some(Format::Csv) {
            self.flush()?;
        }
        let format = self.begin(record, self.listed == 0);
        if format != Format::Json {
            self.push(format, record)?;
        } else {
            if self.listed == 0 {
                data::open_json(&mut self.text, record, self.solver.as_deref());
            }
            data::push_json_solutions(&mut self.text, record, self.listed);
        }
        self.listed += 1;
        match format {
            Format::Json if self.text.len() < MAX_HELD_JSON => Ok(()),
            // The row is held back, since the last one gets the count.
            Format::Csv => Ok(()),
            _ => self.flush(),
        }
    }

    /// Closes a list with its puzzle's status. Formats without room for both show the status only
    /// in place of an empty list.
    pub fn end_list(&mut self, record: Record) -> anyhow::Result<()> {
        match (std::mem::take(&mut self.listed), self.format) {
            (1.., Some(Format::Json)) => data::close_json(&mut self.text, &record),
            (1.., Some(Format::Csv)) if !record.status.shows_grid() => {
                self.push(Format::Csv, &record)?
            }
            (1.., Some(Format::Csv)) => data::add_csv_count(&mut self.text, &record),
            (1.., _) => {}
            (0, format) => {
                let count =
                    record.count.filter(|_| matches!(format, Some(Format::Json | Format::Csv)));
                let record = Record { count, ..record };
                let format = self.begin(&record, true);
                self.push(format, &record)?;
            }
        }
        self.flush()
    }

    fn flush(&mut self) -> anyhow::Result<()> {
        let mut write = || self.out.write_all(self.text.as_bytes());
        let written = if self.is_terminal { terminal::with_clear_line(write) } else { write() };
        self.text.clear();
        written.context(STDOUT_FAILED)
    }
}
