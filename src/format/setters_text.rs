//! The rules in the setter's own words, and what a link has to know to keep them true.

use std::collections::HashMap;

use crate::grid::{Coordinates, Rules};

/// A puzzle's rules as its setter has worded them for a player.
#[derive(Clone, Debug, Default)]
pub(crate) struct RulesText {
    pub text: String,
    /// The sentences that an earlier link of ours put below the text, for rules that were added.
    pub(super) our_sentences: Vec<String>,
    /// How many of the puzzle's variant rules, from the first, the text and our sentences explain. Any
    /// later rule was added after the puzzle was read.
    explained: usize,
    /// The text may name the colour of a line or of shaded cells, so a link has to use the same.
    colours: HashMap<Coloured, String>,
}

/// Something in the grid to which the setter has given a colour.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Coloured {
    Line(Vec<Coordinates>),
    Cell(Coordinates),
}

impl RulesText {
    /// A text that is not known to explain any rule.
    pub(super) fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    /// Records that the text came with these rules, and so explains them.
    pub(super) fn set_explained(&mut self, rules: &Rules) {
        self.explained = rules.variants().len();
    }

    /// Forgets all but the text, which then explains no rule.
    pub(super) fn keep_only_text(&mut self) {
        *self = Self::new(std::mem::take(&mut self.text));
    }

    /// Whether the text explains the variant rule with this index. A link may then hold that rule even
    /// if its drawing alone would not tell a player enough.
    pub(super) fn explains(&self, index: usize) -> bool {
        index < self.explained
    }

    /// Whether the puzzle has variant rules, and the text explains them all.
    pub fn explains_all(&self, rules: &Rules) -> bool {
        self.explained > 0 && self.explained == rules.variants().len()
    }

    /// Records a colour such as `#ff9a00`, without any opacity after it. Other spellings are ignored.
    pub(super) fn note_colour(&mut self, what: Coloured, colour: Option<&str>) {
        if let Some(colour) = colour
            && let Some(digits) = colour.strip_prefix('#')
            && let Some(rgb) = digits.get(..6)
            && rgb.chars().all(|c| c.is_ascii_hexdigit())
        {
            self.colours.insert(what, format!("#{rgb}"));
        }
    }

    pub(super) fn colour_of(&self, what: &Coloured) -> Option<&str> {
        self.colours.get(what).map(String::as_str)
    }
}
