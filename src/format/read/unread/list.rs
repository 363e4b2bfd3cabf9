//! The texts that were not read for one puzzle, though each may be a rule.

use std::fmt;
use std::sync::Arc;

use super::variant::Variant;
use crate::format::excerpt;
use crate::grid::Puzzle;

/// How many texts of one strength and variant are kept. More would change no verdict, and a file
/// may have a title for each of a million puzzles.
const MAX_ALIKE: usize = 8;

/// How surely some text is a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strength {
    /// It has a variant's name or a cell in it, as `# diagonal symmetry` has.
    Mentioned,
    /// It can hardly be anything else, as `Diagonals` or `cage 7 r1c1 r1c2`.
    Stated,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct UnreadText {
    /// The start of the text, for messages.
    quote: Arc<str>,
    strength: Strength,
    /// The variant whose rules would account for the text, if any would. A text that names two
    /// variants is listed once for each.
    variant: Option<Variant>,
}

/// What was not read, though it may be a rule.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unread {
    texts: Vec<UnreadText>,
}

impl Unread {
    /// Text that counts whatever rules the puzzle has.
    pub(in crate::format::read) fn new(text: &str, strength: Strength) -> Self {
        Self { texts: vec![UnreadText { quote: excerpt(text).into(), strength, variant: None }] }
    }

    /// Text that counts only for a puzzle that lacks one of these variants.
    pub(super) fn naming(text: &str, strength: Strength, variants: &[Variant]) -> Self {
        let quote: Arc<str> = excerpt(text).into();
        let mut unread = Self::default();
        for &variant in variants {
            // If no rules of ours make the variant, nothing can account for its name.
            let variant = variant.has_rules().then_some(variant);
            unread.push(UnreadText { quote: Arc::clone(&quote), strength, variant });
        }
        unread
    }

    pub(in crate::format::read) fn add(&mut self, more: &Self) {
        for text in &more.texts {
            self.push(text.clone());
        }
    }

    fn push(&mut self, text: UnreadText) {
        let is_alike =
            |other: &&UnreadText| other.strength == text.strength && other.variant == text.variant;
        let alike = self.texts.iter().filter(is_alike).count();
        if alike < MAX_ALIKE && !self.texts.contains(&text) {
            self.texts.push(text);
        }
    }

    /// Drops the names of variants whose rules this puzzle has.
    pub(in crate::format::read) fn drop_rules_of(&mut self, puzzle: &Puzzle) {
        let is_in_puzzle = |variant: Variant| variant.is_among_rules(puzzle);
        self.texts.retain(|text| !text.variant.is_some_and(is_in_puzzle));
    }

    /// The strength of the strongest text. `None` if everything was read.
    pub fn strength(&self) -> Option<Strength> {
        self.texts.iter().map(|text| text.strength).max()
    }

    /// Whether a rule is stated by more than its name, so that adding rules cannot account for it.
    pub fn states_more_than_names(&self) -> bool {
        self.texts.iter().any(|text| text.strength == Strength::Stated && text.variant.is_none())
    }

    /// Whether some text describes a board, which no added rule can account for.
    pub fn describes_board(&self) -> bool {
        self.texts.iter().any(|text| text.variant.is_some_and(|variant| !variant.can_be_added()))
    }

    /// Each text of at least this strength, once.
    pub fn quotes(&self, least: Strength) -> Vec<String> {
        let mut quotes = Vec::new();
        for text in &self.texts {
            let quote = text.quote.to_string();
            if text.strength >= least && !quotes.contains(&quote) {
                quotes.push(quote);
            }
        }
        quotes
    }
}

/// Quotes the strongest texts, as the first half of a message.
impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let strength = self.strength().unwrap_or(Strength::Mentioned);
        let quotes = self.quotes(strength);
        let verb = match (strength, quotes.len()) {
            (Strength::Mentioned, _) => "may state",
            (Strength::Stated, 1) => "states",
            (Strength::Stated, _) => "state",
        };
        write!(f, "`{}` {verb} a rule that was not read", quotes.join("`, `"))
    }
}
