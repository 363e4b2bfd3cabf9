//! `sudoku-explain clauses`: a formula in words. It is printed as it is made, like the formula itself.

use std::fmt::{self, Write as _};
use std::io::{self, BufWriter, Write};

use anyhow::{Context, bail};
use serde_json::json;

use crate::cli::advice;
use crate::cli::exit::Exit;
use crate::cli::message::Message;
use crate::cli::outcome::{Outcome, Summary};
use crate::cli::output::{self, STDOUT_FAILED};
use crate::cli::printer::OutputFormat;
use crate::encode::{Cnf, EncodeOptions};
use crate::format::{Record, csv_row, printable};
use crate::sat::{Flow, Formula, Halt, Lit, Sink};

const COLUMNS: [&str; 5] = ["source", "index", "group", "clause", "words"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum ClauseStyle {
    /// Each clause in DIMACS and in words, below a comment that names its group.
    Text,
    Json,
    Csv,
}

pub(super) fn print_all(
    records: impl Iterator<Item = anyhow::Result<Record>>,
    options: EncodeOptions,
    format: Option<OutputFormat>,
) -> anyhow::Result<Exit> {
    let style = match format {
        Some(OutputFormat::Svg | OutputFormat::Link) => {
            bail!("clauses have no picture and no link")
        }
        Some(OutputFormat::Json) => ClauseStyle::Json,
        Some(OutputFormat::Csv) => ClauseStyle::Csv,
        Some(OutputFormat::Line | OutputFormat::Grid | OutputFormat::Box) | None => {
            ClauseStyle::Text
        }
    };
    let mut out = BufWriter::new(output::stdout()?);
    let mut summary = Summary::default();
    if style == ClauseStyle::Csv {
        out.write_all(csv_row(&COLUMNS.map(String::from)).as_bytes()).context(STDOUT_FAILED)?;
    }
    for record in records {
        let record = match record {
            Ok(record) => record,
            Err(error) => {
                summary.add_bad_input(&error);
                continue;
            }
        };
        match encode(&record, options) {
            Ok(cnf) => print(&cnf, &record, style, &mut out).context(STDOUT_FAILED)?,
            Err(outcome) => summary.add(&outcome),
        }
    }
    out.flush().context(STDOUT_FAILED)?;
    Ok(summary.exit())
}

fn encode(record: &Record, options: EncodeOptions) -> Result<Cnf, Outcome> {
    let entry = record.entry.as_ref().map_err(|error| Outcome::unreadable(record, error))?;
    Cnf::new(&entry.puzzle, options).map_err(|error| {
        Outcome::invalid(Message::about(record, advice::explain_too_large(&error, options)))
    })
}

fn print(cnf: &Cnf, record: &Record, style: ClauseStyle, out: &mut dyn Write) -> io::Result<()> {
    if style == ClauseStyle::Text {
        let size = cnf.size().map_err(io::Error::other)?;
        let index = record.index;
        writeln!(out, "c puzzle {index}: {} variables, {} clauses", size.vars, size.clauses)?;
    }
    let mut printer = ClausePrinter {
        cnf,
        record,
        style,
        out,
        group: String::new(),
        is_group_shown: true,
        result: Ok(()),
    };
    // If a write fails, the printer halts the formula and keeps the error.
    let _ = cnf.emit(&mut printer);
    printer.result?;
    printer.out.flush()
}

struct ClausePrinter<'a> {
    cnf: &'a Cnf,
    record: &'a Record,
    style: ClauseStyle,
    out: &'a mut dyn Write,
    /// The label of the current group. It is shown only with the group's first clause, so that an empty
    /// group leaves no trace.
    group: String,
    is_group_shown: bool,
    result: io::Result<()>,
}

impl ClausePrinter<'_> {
    fn write_text(&mut self, clause: &[Lit]) -> io::Result<()> {
        if !self.is_group_shown {
            self.is_group_shown = true;
            writeln!(self.out, "c {}", self.group)?;
        }
        writeln!(self.out, "{:<14}  {}", in_dimacs(clause), in_words(clause, self.cnf))
    }

    fn write_json(&mut self, clause: &[Lit]) -> io::Result<()> {
        let numbers: Vec<_> = clause.iter().map(|lit| lit.to_dimacs()).collect();
        let values = [
            json!(self.record.path.to_string_lossy()),
            json!(self.record.index),
            json!(self.group),
            json!(numbers),
            json!(in_words(clause, self.cnf)),
        ];
        let members = COLUMNS.iter().zip(values).map(|(key, value)| format!("\"{key}\":{value}"));
        writeln!(self.out, "{{{}}}", members.collect::<Vec<_>>().join(","))
    }

    fn write_csv(&mut self, clause: &[Lit]) -> io::Result<()> {
        let row = csv_row(&[
            printable(&self.record.path.to_string_lossy()),
            self.record.index.to_string(),
            self.group.clone(),
            in_dimacs(clause),
            in_words(clause, self.cnf),
        ]);
        self.out.write_all(row.as_bytes())
    }
}

impl Sink for ClausePrinter<'_> {
    fn label(&mut self, label: fmt::Arguments) {
        self.group.clear();
        let _ = self.group.write_fmt(label);
        self.is_group_shown = false;
    }

    fn clause(&mut self, lits: &[Lit]) -> Flow {
        self.result = match self.style {
            ClauseStyle::Text => self.write_text(lits),
            ClauseStyle::Json => self.write_json(lits),
            ClauseStyle::Csv => self.write_csv(lits),
        };
        if self.result.is_ok() { Ok(()) } else { Err(Halt) }
    }
}

/// Such as `-1 -2 0`.
fn in_dimacs(clause: &[Lit]) -> String {
    let mut text = String::new();
    for lit in clause {
        let _ = write!(text, "{} ", lit.to_dimacs());
    }
    text + "0"
}

fn in_words(clause: &[Lit], cnf: &Cnf) -> String {
    let literals = clause.iter().map(|&lit| cnf.in_words(lit));
    literals.reduce(|text, literal| text + " or " + &literal).unwrap_or_else(|| "false".into())
}
