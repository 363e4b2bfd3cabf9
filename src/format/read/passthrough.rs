//! What a record keeps of its input under `--fields`, to be written out again beside the answer.

use super::error::MAX_RECORD;
use crate::format::{EarlierResult, Field};

/// A record's text is cut off at this many bytes. JSON may write six for each, and the output has to
/// stay within the limit for a record, or the next command could not read on.
const MAX_TEXT: usize = MAX_RECORD / 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Passthrough {
    /// The puzzle as it was written. Every record keeps it, since a puzzle that was read may still
    /// turn out to be invalid.
    text: Option<Field>,
    /// The rule lines that a record lists beside its puzzle, as they were written.
    pub rules: Option<Field>,
    /// The title and the author that our own JSON has outside its `fields`.
    pub credits: Vec<(String, Field)>,
    /// What earlier commands of ours found out.
    pub results: Vec<EarlierResult>,
    /// The user's other columns or keys.
    pub fields: Vec<(String, Field)>,
    /// The record is damaged and shows no fields, though the records after it may have some.
    pub may_lack_fields: bool,
}

impl Passthrough {
    /// `None` for a record that stands for a fault of the file, and for no part of its text.
    pub fn text(&self) -> Option<&Field> {
        self.text.as_ref()
    }

    pub(super) fn set_text(&mut self, text: Field) {
        let written = text.written();
        if written.len() > MAX_TEXT {
            let start = String::from_utf8_lossy(&written.as_bytes()[..MAX_TEXT]);
            self.text = Some(Field::Text(start.into()));
        } else {
            self.text = Some(text);
        }
    }

    /// Empties the earlier results, once the record's puzzle is no longer the one that they are about.
    /// Their names stay, so that all records have the same columns.
    pub(super) fn void_results(&mut self) {
        for earlier in &mut self.results {
            earlier.value = Field::json("null");
        }
    }

    /// The name of the first field in which bytes that were no UTF-8 have been replaced.
    pub fn field_with_lost_bytes(&self) -> Option<&str> {
        let has_loss = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
        let mut fields = self.fields.iter();
        let (name, _) = fields.find(|(name, field)| has_loss(name) || has_loss(field.written()))?;
        Some(name)
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let mut bytes = 0;
        for field in self.text.iter().chain(&self.rules) {
            bytes += field.written().len();
        }
        for (name, field) in self.fields.iter().chain(&self.credits) {
            bytes += name.len() + field.written().len();
        }
        for earlier in &self.results {
            bytes += earlier.value.written().len();
        }
        bytes
    }
}

/// The lines as one text. It stops taking them once it has more than a record keeps.
pub(super) fn join_lines(lines: impl Iterator<Item = impl AsRef<str>>) -> String {
    let mut text = String::new();
    for line in lines {
        text += line.as_ref();
        text.push('\n');
        if text.len() > MAX_TEXT {
            break;
        }
    }
    text.trim_matches('\n').to_owned()
}
