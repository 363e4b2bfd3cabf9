//! One row of CSV output.

use std::borrow::Cow;

/// One CSV row with its line break. A field that a spreadsheet would run as a formula gets a leading
/// apostrophe.
pub(crate) fn csv_row(fields: &[String]) -> String {
    let mut row = Vec::new();
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(&mut row);
    let escaped = fields.iter().map(|field| escape_formula(field));
    writer.write_record(escaped).expect("memory takes every write");
    // Dropping the writer flushes it into `row`.
    drop(writer);
    String::from_utf8_lossy(&row).into()
}

fn escape_formula(field: &str) -> Cow<'_, [u8]> {
    if is_spreadsheet_formula(field) {
        Cow::Owned(format!("'{field}").into_bytes())
    } else {
        Cow::Borrowed(field.as_bytes())
    }
}

/// A field of our own CSV, without the apostrophe that [`csv_row`] has put before it.
pub(super) fn unescape_formula(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| is_spreadsheet_formula(rest)).unwrap_or(field)
}

/// `=A1` and `-A1` are formulas, but a negative number such as `-1.5` is not.
fn is_spreadsheet_formula(field: &str) -> bool {
    match field.strip_prefix('-') {
        Some(rest) => !rest.chars().all(|c| c.is_ascii_digit() || c == '.'),
        None => field.starts_with(['=', '+', '@', '\t', '\r']),
    }
}
