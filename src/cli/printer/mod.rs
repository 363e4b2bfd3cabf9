//! Results on standard output, in the format that was asked for.

mod columns;
mod csv;
mod csv_header;
mod headline;
mod illustration;
mod json;
mod link;
mod svg;
mod text;
mod writer;

use std::fs::File;
use std::io::{IsTerminal, Write};

use anyhow::{Context, bail};

use super::output::{self, STDOUT_FAILED};
use super::printout::Printout;
use super::terminal;
use crate::format::printable_lines;
use csv::CsvOutput;
use json::JsonOutput;
use link::LinkOutput;
use svg::SvgOutput;
use text::{GridStyle, Spacing, TextOutput};
pub(super) use writer::OutputFormat;
use writer::Writer;

pub(super) struct Printer {
    out: File,
    is_terminal: bool,
    /// If neither the user nor a terminal decides it, the first printout does.
    format: Option<OutputFormat>,
    /// It is made for the first printout.
    writer: Option<Box<dyn Writer>>,
    spacing: Spacing,
    /// What the writer has ready, until it is flushed.
    buffer: String,
    is_in_list: bool,
    /// The first of the user's fields that could not be read as it was written.
    altered_field: Option<String>,
}

impl Printer {
    pub fn new(format: Option<OutputFormat>) -> anyhow::Result<Self> {
        let out = output::stdout()?;
        let is_terminal = out.is_terminal();
        Ok(Self {
            out,
            is_terminal,
            format: format.or(is_terminal.then_some(OutputFormat::Box)),
            writer: None,
            spacing: Spacing::EmptyLines,
            buffer: String::new(),
            is_in_list: false,
            altered_field: None,
        })
    }

    /// For results that are counts, which take one line each in every text format.
    pub fn for_counts(format: Option<OutputFormat>) -> anyhow::Result<Self> {
        Ok(Self { spacing: Spacing::Tight, ..Self::new(format)? })
    }

    /// `None` as long as the first printout can still choose the format.
    pub fn format(&self) -> Option<OutputFormat> {
        self.format
    }

    /// Prints the whole result for one puzzle.
    pub fn print(&mut self, printout: &Printout) -> anyhow::Result<()> {
        self.write(printout, |writer, out| writer.result(out, printout))
    }

    /// Prints one solution in a puzzle's list, which [`Self::end_list`] must close.
    pub fn list(&mut self, printout: &Printout) -> anyhow::Result<()> {
        let is_first = !self.is_in_list;
        self.is_in_list = true;
        self.write(printout, |writer, out| writer.list(out, printout, is_first))
    }

    /// Closes a list, which may be empty, with its puzzle's status.
    pub fn end_list(&mut self, printout: &Printout) -> anyhow::Result<()> {
        if self.is_in_list {
            self.is_in_list = false;
            self.write(printout, |writer, out| writer.end_list(out, printout))
        } else {
            self.write(printout, |writer, out| writer.empty_list(out, printout))
        }
    }

    /// Ends the output. It is an error if the format has had to leave anything out, or a field was altered.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        let Some(mut writer) = self.writer.take() else { return Ok(()) };
        writer.finish(&mut self.buffer);
        self.flush()?;
        if let Some(loss) = writer.loss() {
            bail!(loss);
        }
        if let Some(name) = &self.altered_field {
            bail!(
                "the field {name:?} has lost characters, as the input is not in UTF-8; convert it \
                 first, as with `iconv -f windows-1252 -t utf-8`"
            );
        }
        Ok(())
    }

    fn write(
        &mut self,
        printout: &Printout,
        write: impl FnOnce(&mut dyn Writer, &mut String),
    ) -> anyhow::Result<()> {
        if self.altered_field.is_none()
            && let Some(passthrough) = printout.passthrough()
        {
            self.altered_field = passthrough.field_with_lost_bytes().map(String::from);
        }
        let writer = match &mut self.writer {
            Some(writer) => writer,
            None => {
                let format = *self.format.get_or_insert(default_format(printout));
                let writer = self.new_writer(format);
                self.writer.insert(writer)
            }
        };
        write(&mut **writer, &mut self.buffer);
        // A full writer has left this result out. Finishing it reports that loss, and ends the command.
        if writer.is_full() { self.finish() } else { self.flush() }
    }

    fn new_writer(&self, format: OutputFormat) -> Box<dyn Writer> {
        let text = |style, spacing| Box::new(TextOutput::new(style, spacing));
        match format {
            OutputFormat::Line => text(GridStyle::Line, Spacing::Tight),
            OutputFormat::Grid => text(GridStyle::Native, self.spacing),
            OutputFormat::Box => {
                text(GridStyle::Boxes { styled: self.has_colours() }, self.spacing)
            }
            OutputFormat::Json => Box::new(JsonOutput::default()),
            OutputFormat::Csv => Box::new(CsvOutput::default()),
            OutputFormat::Svg => Box::new(SvgOutput::default()),
            OutputFormat::Link => Box::new(LinkOutput::default()),
        }
    }

    fn has_colours(&self) -> bool {
        self.is_terminal && anstream::AutoStream::choice(&self.out) != anstream::ColorChoice::Never
    }

    fn flush(&mut self) -> anyhow::Result<()> {
        let written = if self.is_terminal {
            self.escape_control_characters();
            terminal::with_clear_line(|| self.out.write_all(self.buffer.as_bytes()))
        } else {
            self.out.write_all(self.buffer.as_bytes())
        };
        self.buffer.clear();
        written.context(STDOUT_FAILED)
    }

    /// The user's fields reach a file as they are, but a terminal would obey their control characters.
    fn escape_control_characters(&mut self) {
        match self.format {
            Some(OutputFormat::Csv) => self.buffer = printable_lines(&self.buffer),
            Some(OutputFormat::Json) => self.buffer = json::escape_all_controls(&self.buffer),
            _ => {}
        }
    }
}

fn default_format(printout: &Printout) -> OutputFormat {
    if printout.prefers_one_line() { OutputFormat::Line } else { OutputFormat::Grid }
}
