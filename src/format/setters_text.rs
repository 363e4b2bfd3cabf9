//! The rules in the setter's own words, and what a link has to know to keep them true.

use std::collections::HashMap;

use crate::grid::{Place, Rules};

#[derive(Clone, Debug, Default)]
pub(crate) struct RulesText {
    pub text: String,
    /// The sentences that an earlier link of ours put below the text, for rules that were added.
    pub(super) our_sentences: Vec<String>,
    /// How many of the puzzle's variant rules these explain, from the first. Later ones are new.
    explained: usize,
    /// The text may name the colour of a line or of shaded cells, so a link has to use the same.
    colours: HashMap<Coloured, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Coloured {
    Line(Vec<Place>),
    Cell(Place),
}

impl RulesText {
    /// A text that is not known to explain any rule.
    pub(super) fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    /// Says that the text came with these rules, and so explains them.
    pub(super) fn cover(&mut self, rules: &Rules) {
        self.explained = rules.variants().len();
    }

    pub(super) fn cover_nothing(&mut self) {
        *self = Self::new(std::mem::take(&mut self.text));
    }

    /// Whether it explains the variant rule with this index, even where the drawing does not.
    pub(super) fn explains(&self, index: usize) -> bool {
        index < self.explained
    }

    /// Whether the puzzle has variant rules, and the text explains them all.
    pub fn explains_all(&self, rules: &Rules) -> bool {
        self.explained > 0 && self.explained == rules.variants().len()
    }

    /// Keeps a colour such as `#ff9a00`, without its opacity.
    pub(super) fn note_colour(&mut self, what: Coloured, colour: Option<&str>) {
        let digits = colour.and_then(|colour| colour.strip_prefix('#')?.get(..6));
        if let Some(digits) = digits
            && digits.chars().all(|c| c.is_ascii_hexdigit())
        {
            self.colours.insert(what, format!("#{digits}"));
        }
    }

    pub(super) fn colour_of(&self, what: &Coloured) -> Option<&str> {
        self.colours.get(what).map(String::as_str)
    }
}
