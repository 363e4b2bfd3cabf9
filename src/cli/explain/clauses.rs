//! `sudoku-explain clauses`: a formula in words. It is printed as it is made, like the formula itself.

use std::fmt::{self, Write as _};
use std::io::{self, BufWriter, Write};

use anyhow::Context;
use serde_json::json;

use crate::cli::advice;
use crate::cli::exit::Exit;
use crate::cli::message::Message;
use crate::cli::outcome::{Outcome, Summary};
use crate::cli::output::{self, STDOUT_FAILED};
use crate::cli::printer::OutputFormat;
use crate::encode::{Cnf, EncodeOptions};
use crate::format::Record;
use crate::format::{csv_row, printable};
use crate::sat::{Flow, Formula, Halt, Lit, Sink};

const COLUMNS: [&str; 5] = ["source", "index", "group", "clause", "words"];

pub(super) fn print_all(
    records: impl Iterator<Item = anyhow::Result<Record>>,
    options: EncodeOptions,
    format: Option<OutputFormat>,
) -> anyhow::Result<Exit> {
    anyhow::ensure!(
        !matches!(format, Some(OutputFormat::Svg | OutputFormat::Link)),
        "clauses have no picture and no link"
    );
    let (mut out, mut summary) = (BufWriter::new(output::stdout()?), Summary::default());
    if format == Some(OutputFormat::Csv) {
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
            Ok(cnf) => print(&cnf, &record, format, &mut out).context(STDOUT_FAILED)?,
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

fn print(
    cnf: &Cnf,
    record: &Record,
    format: Option<OutputFormat>,
    out: &mut dyn Write,
) -> io::Result<()> {
    if !matches!(format, Some(OutputFormat::Json | OutputFormat::Csv)) {
        let size = cnf.size().map_err(io::Error::other)?;
        writeln!(
            out,
            "c puzzle {}: {} variables, {} clauses",
            record.index, size.vars, size.clauses
        )?;
    }
    let mut printer = ClausePrinter {
        cnf,
        record,
        format,
        out,
        label: String::new(),
        is_label_shown: true,
        result: Ok(()),
    };
    let _ = cnf.emit(&mut printer);
    printer.result.and_then(|()| printer.out.flush())
}

struct ClausePrinter<'a> {
    cnf: &'a Cnf,
    record: &'a Record,
    format: Option<OutputFormat>,
    out: &'a mut dyn Write,
    /// Shown above the first clause of its group, so that an empty group leaves no trace.
    label: String,
    is_label_shown: bool,
    result: io::Result<()>,
}

impl ClausePrinter<'_> {
    fn write(&mut self, lits: &[Lit]) -> io::Result<()> {
        let numbers: Vec<_> = lits.iter().map(|lit| lit.to_dimacs()).collect();
        let dimacs: String =
            numbers.iter().map(|number| format!("{number} ")).chain(["0".into()]).collect();
        let words = lits.iter().map(|&lit| self.cnf.in_words(lit)).reduce(|a, b| a + " or " + &b);
        let words = words.unwrap_or("false".into());
        let (source, index, group) =
            (self.record.path.to_string_lossy(), self.record.index, &self.label);
        match self.format {
            Some(OutputFormat::Json) => {
                let values =
                    [json!(source), json!(index), json!(group), json!(numbers), json!(words)];
                let members =
                    COLUMNS.iter().zip(values).map(|(key, value)| format!("\"{key}\":{value}"));
                writeln!(self.out, "{{{}}}", members.collect::<Vec<_>>().join(","))
            }
            Some(OutputFormat::Csv) => {
                let row =
                    csv_row(&[printable(&source), index.to_string(), group.clone(), dimacs, words]);
                self.out.write_all(row.as_bytes())
            }
            _ if std::mem::replace(&mut self.is_label_shown, true) => {
                writeln!(self.out, "{dimacs:<14}  {words}")
            }
            _ => writeln!(self.out, "c {group}\n{dimacs:<14}  {words}"),
        }
    }
}

impl Sink for ClausePrinter<'_> {
    fn label(&mut self, label: fmt::Arguments) {
        self.label.clear();
        let _ = self.label.write_fmt(label);
        self.is_label_shown = false;
    }

    fn clause(&mut self, lits: &[Lit]) -> Flow {
        self.result = self.write(lits);
        self.result.as_ref().map(drop).or(Err(Halt))
    }
}
