//! One row of CSV output.

use std::borrow::Cow;

/// One CSV row. A field that a spreadsheet would run as a formula gets a leading apostrophe.
pub(crate) fn csv_row(fields: &[String]) -> String {
    let is_number = |text: &str| text.chars().all(|c| c.is_ascii_digit() || c == '.');
    let is_formula = |field: &str| {
        field.starts_with(['=', '+', '@', '\t', '\r'])
            || field.strip_prefix('-').is_some_and(|rest| !is_number(rest))
    };
    let fields = fields.iter().map(|field| match is_formula(field) {
        true => Cow::Owned(format!("'{field}").into_bytes()),
        false => Cow::Borrowed(field.as_bytes()),
    });
    let mut row = Vec::new();
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(&mut row);
    writer.write_record(fields).expect("memory takes every write");
    drop(writer);
    String::from_utf8_lossy(&row).into()
}
