//! Cutting a CSV record into its fields.

use csv_core::ReadFieldResult;

use super::error::Cause;
use super::split::TOO_MANY_CELLS;

/// The mark that separates a line's fields: the one that occurs most often outside quotes. In a tie, a
/// comma wins, then a semicolon, then a tab.
pub(super) fn delimiter(text: &str) -> Option<u8> {
    let unquoted = || text.split('"').step_by(2).flat_map(str::bytes);
    let mut commonest = None;
    let mut highest_count = 0;
    for &mark in b",;\t|" {
        let count = unquoted().filter(|&byte| byte == mark).count();
        if count > highest_count {
            commonest = Some(mark);
            highest_count = count;
        }
    }
    commonest
}

pub(super) struct CsvSplitter {
    reader: csv_core::Reader,
}

impl CsvSplitter {
    pub fn new(delimiter: u8) -> Self {
        Self { reader: csv_core::ReaderBuilder::new().delimiter(delimiter).build() }
    }

    /// The fields of the record that starts with `line`. While a quote is open, the record goes on in
    /// the lines that `next_line` returns, and it is an error if they run out.
    pub fn fields(
        &mut self,
        line: &str,
        mut next_line: impl FnMut() -> Result<Option<String>, Cause>,
    ) -> Result<Vec<String>, Cause> {
        if line.is_empty() {
            return Ok(vec![String::new()]);
        }
        self.reader.reset();
        let mut text = format!("{line}\n");
        let mut position = 0;
        let mut fields = Vec::new();
        let mut field = Vec::new();
        // With room for a whole line, the reader stops only at the end of a field or of the line.
        let mut output = vec![0; text.len() + 1];
        loop {
            let (result, read, written) =
                self.reader.read_field(&text.as_bytes()[position..], &mut output);
            position += read;
            field.extend_from_slice(&output[..written]);
            let ReadFieldResult::Field { record_end } = result else {
                text = next_line()?.ok_or(Cause::OpenQuote)? + "\n";
                position = 0;
                output.resize(text.len() + 1, 0);
                continue;
            };
            fields.push(String::from_utf8_lossy(&field).into_owned());
            field.clear();
            if record_end || fields.len() == TOO_MANY_CELLS {
                return Ok(fields);
            }
        }
    }
}
