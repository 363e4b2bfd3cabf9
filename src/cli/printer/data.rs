//! The formats for programs: `json` and `csv`.

use std::fmt::Write;

use serde_json::json;

use crate::cli::record::Record;

pub(super) const CSV_HEADER: &str =
    "source,index,box,puzzle,status,solver,solutions,count,complete\n";

/// One CSV row. A field that a spreadsheet would run as a formula gets a leading apostrophe.
pub(in crate::cli) fn csv_row(fields: &[String]) -> anyhow::Result<String> {
    let is_formula =
        |field: &str| field != "-" && field.starts_with(['=', '+', '-', '@', '\t', '\r']);
    let fields =
        fields.iter().map(|field| format!("{}{field}", if is_formula(field) { "'" } else { "" }));
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    writer.write_record(fields)?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

pub(super) fn push_csv(
    out: &mut String,
    record: &Record,
    solver: Option<&str>,
) -> anyhow::Result<()> {
    let fields = [
        record.source.map(|path| path.display().to_string()),
        Some(record.index.to_string()),
        record.shape().map(|shape| shape.to_string()),
        record.puzzle_line(),
        Some(record.status.word().into()),
        solver.map(Into::into),
        Some(record.solution_lines().collect::<Vec<_>>().join(" ")),
        record.count.map(|count| count.solutions.to_string()),
        record.count.map(|count| count.complete.to_string()),
    ];
    out.push_str(&csv_row(&fields.map(Option::unwrap_or_default))?);
    Ok(())
}

/// Fills in the last two fields of the row that ends `out`.
pub(super) fn add_csv_count(out: &mut String, record: &Record) {
    if let (Some(count), Some(rest)) = (record.count, out.strip_suffix(",\n")) {
        out.truncate(rest.len());
        let _ = writeln!(out, "{},{}", count.solutions, count.complete);
    }
}

/// An object is written in three parts, since its status is known only after its solutions.
pub(super) fn open_json(out: &mut String, record: &Record, solver: Option<&str>) {
    let _ = write!(
        out,
        r#"{{"source":{},"index":{},"box":{},"puzzle":{},"solver":{},"solutions":["#,
        json!(record.source.map(|path| path.to_string_lossy())),
        record.index,
        json!(record.shape().map(|shape| shape.to_string())),
        json!(record.puzzle_line()),
        json!(solver),
    );
}

pub(super) fn push_json_solutions(out: &mut String, record: &Record, written: u64) {
    for (position, line) in (written..).zip(record.solution_lines()) {
        let _ = write!(out, "{}{}", if position > 0 { "," } else { "" }, json!(line));
    }
}

pub(super) fn close_json(out: &mut String, record: &Record) {
    let _ = write!(out, r#"],"status":"{}""#, record.status.word());
    if let Some(count) = record.count {
        let _ = write!(out, r#","count":{},"complete":{}"#, count.solutions, count.complete);
    }
    if let Some(message) = record.message {
        let _ = write!(out, r#","message":{}"#, json!(message));
    }
    out.push_str("}\n");
}
