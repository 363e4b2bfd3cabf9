//! The `svg` format: one document, which is written once all its panels are known.

use super::figures::figures;
use super::writer::Writer;
use crate::cli::record::Record;
use crate::format::picture::{Panel, sheet};

/// The most results that a document holds.
const MAX_RECORDS: usize = 200;

#[derive(Default)]
pub(super) struct Svg {
    panels: Vec<Panel>,
    records: usize,
}

impl Writer for Svg {
    fn result(&mut self, _: &mut String, record: &Record) {
        self.records += 1;
        if self.is_full() {
            return;
        }
        let mut heading = Vec::new();
        for (key, text) in record.credits() {
            heading.push(if key == "author" { format!("by {text}") } else { text.to_owned() });
        }
        figures(record, false, &mut |caption, drawing, is_last| {
            let mut notes: Vec<_> =
                caption.lines().map(|line| line.trim_end_matches(':').to_owned()).collect();
            if is_last && let Some(message) = record.message {
                notes.extend(message.lines().map(String::from));
            }
            self.panels.push(Panel::new(&heading, drawing, &notes));
        });
    }

    fn list(&mut self, out: &mut String, record: &Record, _: bool) {
        self.result(out, record);
    }

    fn end_list(&mut self, _: &mut String, _: &Record) {}

    fn finish(&mut self, out: &mut String) {
        *out += &sheet(&self.panels);
    }

    fn is_full(&self) -> bool {
        self.records > MAX_RECORDS
    }

    fn loss(&self) -> Option<String> {
        self.is_full().then(|| {
            format!("a picture holds only the first {MAX_RECORDS} results; split the input")
        })
    }
}
