//! What a file says about a puzzle, beside its cells and rules.

use std::collections::HashMap;

use crate::grid::{Place, Rule, Rules, Shape};

/// A text that is not known is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Metadata {
    pub title: String,
    pub author: String,
    pub rules_text: RulesText,
    /// The drawings and fog that no rule holds, by what a message should call them.
    pub decorations: Vec<String>,
}

/// The rules in the setter's own words.
#[derive(Clone, Debug, Default)]
pub(crate) struct RulesText {
    pub text: String,
    /// How many of the puzzle's variant rules it explains, from the first. Later ones were added to the file's.
    pub explained: usize,
    /// The colour of each line, by its cells, since the text may name that.
    line_colours: HashMap<Vec<Place>, String>,
}

impl RulesText {
    pub(super) fn new(text: String, explained: usize) -> Self {
        Self { text, explained, line_colours: HashMap::new() }
    }

    /// Keeps a colour such as `#ff9a00`, without its opacity.
    pub(super) fn note_colour(&mut self, line: Vec<Place>, colour: Option<&str>) {
        let digits = colour.and_then(|colour| colour.strip_prefix('#')?.get(..6));
        if let Some(digits) = digits.filter(|digits| digits.chars().all(|c| c.is_ascii_hexdigit()))
        {
            self.line_colours.insert(line, format!("#{digits}"));
        }
    }

    pub(super) fn colour_of(&self, rule: &Rule, shape: Shape) -> Option<&str> {
        let line: Vec<Place> = rule.cells.iter().map(|&cell| shape.place(cell)).collect();
        self.line_colours.get(&line).map(String::as_str)
    }

    /// Whether it explains no rule of this name.
    pub(super) fn is_silent_on(&self, rules: &Rules, name: &str) -> bool {
        rules.variants().iter().take(self.explained).all(|rule| rule.name() != name)
    }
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
