//! Records on standard output, in the format that was asked for.

mod csv;
mod figures;
mod json;
mod link;
mod svg;
mod text;
mod writer;

use std::fs::File;
use std::io::{IsTerminal, Write};

use anyhow::Context;

use super::output::{self, STDOUT_FAILED};
use super::printout::Printout;
use super::terminal;
use crate::format::printable_lines;
use csv::CsvOutput;
use json::JsonOutput;
use link::LinkOutput;
use svg::SvgOutput;
use text::TextOutput;
pub(super) use writer::OutputFormat;
use writer::Writer;

pub(super) struct Printer {
    out: File,
    format: Option<OutputFormat>,
    /// Made for the first record, whose layout is the default format.
    writer: Option<Box<dyn Writer>>,
    is_terminal: bool,
    text: String,
    is_in_list: bool,
    /// Whether results are counts, which take one line each in every format.
    pub prints_counts: bool,
}

impl Printer {
    pub fn new(format: Option<OutputFormat>) -> anyhow::Result<Self> {
        let out = output::stdout()?;
        let is_terminal = out.is_terminal();
        let format = format.or(is_terminal.then_some(OutputFormat::Box));
        let (writer, text, is_in_list, prints_counts) = Default::default();
        Ok(Self { out, format, writer, is_terminal, text, is_in_list, prints_counts })
    }

    /// The format, as it stands if the next record is or is not from one line.
    pub fn format(&self, on_one_line: bool) -> OutputFormat {
        self.format.unwrap_or(if on_one_line { OutputFormat::Line } else { OutputFormat::Grid })
    }

    /// Ends the output. It is an error if anything has had no place in it.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        let Some(mut writer) = self.writer.take() else { return Ok(()) };
        writer.finish(&mut self.text);
        self.flush()?;
        writer.loss().map_or(Ok(()), |loss| Err(anyhow::Error::msg(loss)))
    }

    /// Prints the whole result for one puzzle.
    pub fn print(&mut self, printout: &Printout) -> anyhow::Result<()> {
        self.write(printout.on_one_line, |writer, out| writer.result(out, printout))
    }

    /// Prints one solution in a puzzle's list, which [`Self::end_list`] must close.
    pub fn list(&mut self, printout: &Printout) -> anyhow::Result<()> {
        let is_first = !std::mem::replace(&mut self.is_in_list, true);
        self.write(printout.on_one_line, |writer, out| writer.list(out, printout, is_first))
    }

    /// Closes a list with its puzzle's status.
    pub fn end_list(&mut self, printout: Printout) -> anyhow::Result<()> {
        if std::mem::take(&mut self.is_in_list) {
            return self.write(printout.on_one_line, |writer, out| writer.end_list(out, &printout));
        }
        self.write(printout.on_one_line, |writer, out| writer.empty_list(out, printout))
    }

    fn write(
        &mut self,
        on_one_line: bool,
        write: impl FnOnce(&mut dyn Writer, &mut String),
    ) -> anyhow::Result<()> {
        let format = *self.format.insert(self.format(on_one_line));
        let writer = self.writer.get_or_insert_with(|| {
            let styled = self.is_terminal
                && anstream::AutoStream::choice(&self.out) != anstream::ColorChoice::Never;
            match format {
                OutputFormat::Json => Box::new(JsonOutput::default()),
                OutputFormat::Csv => Box::new(CsvOutput::default()),
                OutputFormat::Svg => Box::new(SvgOutput::default()),
                OutputFormat::Link => Box::new(LinkOutput::default()),
                _ => Box::new(TextOutput::new(format, styled, self.prints_counts)),
            }
        });
        write(&mut **writer, &mut self.text);
        if writer.is_full() { self.finish() } else { self.flush() }
    }

    fn flush(&mut self) -> anyhow::Result<()> {
        // The user's fields reach a file as they are, but a terminal would obey their control characters.
        match self.format {
            Some(OutputFormat::Csv) if self.is_terminal => self.text = printable_lines(&self.text),
            Some(OutputFormat::Json) if self.is_terminal => self.text = json::printable(&self.text),
            _ => {}
        }
        let mut flush = || self.out.write_all(self.text.as_bytes());
        let written = if self.is_terminal { terminal::with_clear_line(flush) } else { flush() };
        self.text.clear();
        written.context(STDOUT_FAILED)
    }
}
