//! What a file says about a puzzle, beside its cells and rules.

use super::setters_text::RulesText;

/// A text that the file does not give is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Metadata {
    pub title: String,
    pub author: String,
    pub rules_text: RulesText,
    /// The drawings and fog that none of the puzzle's rules stands for, each named as in a message,
    /// such as `a drawn circle`.
    pub decorations: Vec<String>,
}

impl Metadata {
    /// The title or the author, if `key` is the word for one of them in any letter case.
    pub(super) fn credit_mut(&mut self, key: &str) -> Option<&mut String> {
        let key = key.trim();
        if key.eq_ignore_ascii_case("title") {
            Some(&mut self.title)
        } else if key.eq_ignore_ascii_case("author") {
            Some(&mut self.author)
        } else {
            None
        }
    }

    /// The title and the author, as far as they are known, each with its key.
    pub fn credits(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let both = [("title", self.title.as_str()), ("author", self.author.as_str())];
        both.into_iter().filter(|(_, text)| !text.is_empty())
    }

    pub(super) fn has_text(&self) -> bool {
        self.credits().next().is_some() || !self.rules_text.text.is_empty()
    }

    /// Takes each text from `other` that this lacks.
    pub(super) fn fill_from(&mut self, other: Self) {
        if self.title.is_empty() {
            self.title = other.title;
        }
        if self.author.is_empty() {
            self.author = other.author;
        }
        if self.rules_text.text.is_empty() {
            self.rules_text = other.rules_text;
        }
    }
}
